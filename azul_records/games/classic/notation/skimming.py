"""Decode records that have keys of an engine's own, such as "seed", at the speed of clean ones.

The keys are learned from a game that was read in full. A decoder that knows them then passes over their values.
Moves that spread tiles, which are too many for the clean decoder to list, are learned in the same way.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from azul_records import games
from azul_records.core import limits
from azul_records.core.dates import is_iso
from azul_records.core.errors import RecordError
from azul_records.core.notation import GAME_KEYS, check_game_named
from azul_records.core.record import Player, Record, Result
from azul_records.games.classic.notation.record import (
    ClassicRecord,
    MoveEntry,
    MoveText,
    RecordWithStrays,
    Round,
    SideEntry,
    factory_texts,
)
from azul_records.games.classic.notation.start import rules_of
from azul_records.games.classic.rules.ruleset import rule_set
from azul_records.sources.repeated_keys import has_every_key, may_repeat_keys
from azul_records.sources.skimmed import Key, Skimmed

_MOST_KEYS = 64
_LARGEST_FACTORY = rule_set(quirks="last-tiles-copied").largest_factory
_REQUIRED = ("players", "rounds", "moves", "move")
_DEEPEST_KEY = 5  # levels of nesting above the value of a move's key
# By the keys on the way to an object: its type.
_HOLDERS: dict[tuple[str, ...], type] = {
    (): ClassicRecord,
    ("players",): Player,
    ("result",): Result,
    ("rounds",): Round,
    ("rounds", "moves"): MoveEntry,
}


class _AnySideEntry(SideEntry, frozen=True):
    move: str
    variations: list[list[str | _AnySideEntry]] | None = None  # type: ignore[assignment]


class _Passed:
    """Stands for an unknown key's value. Being the field's default, it is left out when the record is encoded."""

    key: Key
    names_a_game: bool
    only: _Passed


def _with_keys(holder: type, keys: frozenset[Key], **changed: object) -> type:
    fields: list[Any] = []
    for name, kind in changed.items():
        fields.append((name, kind) if name in _REQUIRED else (name, kind, None))
    names = {}
    for number, key in enumerate(sorted(key.name for key in keys if key.holder is holder)):
        passed: Any = type("Passed", (_Passed,), {"key": Key(holder, key, holder in (ClassicRecord, Result))})
        passed.names_a_game = holder is ClassicRecord and key in GAME_KEYS
        passed.only = passed()
        fields.append((f"passed_{number}", passed, passed.only))
        names[f"passed_{number}"] = key
    return msgspec.defstruct(holder.__name__, fields, bases=(holder,), rename=names, kw_only=True, frozen=True)


@cache
def _factories_type() -> object:
    """Unlike the clean decoder's, it has the factories of five and six tiles that one quirk deals."""
    text: Any = Literal[factory_texts(_LARGEST_FACTORY)]
    return list[text] | None


@lru_cache(maxsize=16)
def _record_type(keys: frozenset[Key], may_spread: bool) -> type:
    text: Any = MoveText
    move: Any = _with_keys(MoveEntry, keys)
    if may_spread:
        text = str
        move = _with_keys(MoveEntry, keys, move=str, variations=list[list[str | _AnySideEntry]] | None)
    player: Any = _with_keys(Player, keys)
    result: Any = _with_keys(Result, keys)
    moves = Annotated[list[text | move], Meta(max_length=limits.MOVES_A_ROUND)]
    round_: Any = _with_keys(Round, keys, moves=moves, factories=_factories_type())
    return _with_keys(
        ClassicRecord,
        keys,
        id=str | int | None,
        players=Annotated[list[str | player], Meta(min_length=2, max_length=4)],
        rounds=Annotated[list[round_], Meta(max_length=limits.ROUNDS)],
        result=result | None,
    )


def _is_spelled_right(record: Record) -> bool:
    return all(games.BASE.notation.are_moves(round_.moves) for round_ in record.rounds)


class Skimmer:
    """Not for sharing between threads. A `strict` one takes no number as an id."""

    def __init__(self, *, strict: bool) -> None:
        self._strict = strict
        self._keys: frozenset[Key] = frozenset()
        self._met: dict[type[_Passed], None] = {}
        self._may_be_deep = False
        self._may_spread = False
        self._decoder: msgspec.json.Decoder[ClassicRecord] | None = None

    def _pass(self, kind: type[_Passed], value: object) -> _Passed:
        if self._may_be_deep and limits.is_too_deep(value, limits.NESTING - _DEEPEST_KEY):
            raise ValueError
        if kind.names_a_game:
            check_game_named(kind.key.name, value, games.BASE)
        self._met[kind] = None
        return kind.only

    def learn(self, record: object) -> None:
        """Take note of the unknown keys of a record that was read in full."""
        if not isinstance(record, ClassicRecord):
            return
        keys = set(self._keys)
        for stray in record.strays if isinstance(record, RecordWithStrays) else ():
            *way, name = (step for step in stray.path if isinstance(step, str))
            is_plain = name.isprintable() and not {'"', "\\"} & set(name)  # the decoder takes no others
            if stray.warning.code == "unknown-key" and tuple(way) in _HOLDERS and is_plain:
                holder = _HOLDERS[tuple(way)]
                keys.add(Key(holder, name, holder in (ClassicRecord, Result)))
        if len(keys) <= _MOST_KEYS:
            self._keys = frozenset(keys)
            self._may_spread = self._may_spread or rules_of(record).has_special_factories
            self._decoder = msgspec.json.Decoder(_record_type(self._keys, self._may_spread), dec_hook=self._pass)

    def skim(self, raw: msgspec.Raw, whole: Callable[[], Record | RecordError]) -> Skimmed | None:
        """Returns the game, if it is clean but for learned keys, a number as its id, large factories and spreads."""
        if self._decoder is None:
            return None
        data = bytes(raw)
        self._met = {}
        self._may_be_deep = bool(self._keys) and limits.has_deep_brackets(data)
        try:
            record = self._decoder.decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return None
        if (self._met or not has_every_key([record], data)) and may_repeat_keys(data):
            return None
        if record.date is not None and not is_iso(record.date):
            return None
        if self._may_spread and not _is_spelled_right(record):
            return None
        written_id: object = record.id
        if type(written_id) is int:
            if self._strict:
                return None
            record = replace(record, id=str(record.id))
        return Skimmed(record, tuple([kind.key for kind in self._met]), whole)
