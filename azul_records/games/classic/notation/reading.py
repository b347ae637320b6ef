"""How the base game's records are read and written."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec.structs import force_setattr

from azul_records.core import limits, values
from azul_records.core.dates import is_iso
from azul_records.core.drafting import FACTORY_SIZE
from azul_records.core.handwriting import Handwriting
from azul_records.core.normalizing import Shape, Spelling, unsupported
from azul_records.core.notation import Notation
from azul_records.core.record import Document, Record
from azul_records.games.classic.notation.record import ClassicRecord, MoveEntry, RecordWithStrays, Round, Rules
from azul_records.games.classic.rules.moves import MOVE_FORM, SPREADING_MOVE, is_move
from azul_records.games.classic.rules.ruleset import QUIRKS
from azul_records.games.classic.rules.tiles import COLORS, TILES
from azul_records.games.classic.rules.walls import FLOORS, WALLS

if TYPE_CHECKING:
    from azul_records.sources.skimmed import Skimmer

E = TypeVar("E", bound=MoveEntry)


def _by_color(counts: Document) -> Document:
    return {(key if key.upper() in counts else key.upper()): values.whole_number(counts[key]) for key in counts}


def _supply(value: object) -> object:
    return _by_color(value) if isinstance(value, dict) else values.whole_number(value)


def _tiles_in_play(value: object) -> object:
    if not isinstance(value, dict):
        return value
    counts = _by_color(value)
    if strange := sorted(counts.keys() - set(COLORS)):
        raise unsupported("tiles", "tile color", strange[0], ())
    return counts


def _special(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {str(number): _kind(kind) for number, kind in value.items()}


def _kind(value: object) -> object:
    if not isinstance(value, str):
        return value
    name, dash, color = value.strip().partition("-")
    return name.lower() + dash + color.upper()


_SHOWN: Shape = {
    "factories": [values.letters],
    "center": values.letters,
    "lines": [[values.letters]],
    "walls": [[values.letters]],
    "floors": [lambda floor: values.letters(values.whole_number(floor))],
}
_SPELLING = Spelling(
    move=values.letters,
    is_move=is_move,
    move_form=MOVE_FORM,
    colors=TILES,
    of_round={"special": _special, "bag": _supply, "lid": _supply, "columns": [[values.whole_number]], "shows": _SHOWN},
    of_move={"count": values.whole_number, "to_floor": values.whole_number, "shows": _SHOWN},
    rules={
        "wall": WALLS,
        "floor": FLOORS,
        "special_factories": values.as_it_is,
        "tiles": _tiles_in_play,
        "lost_tiles": values.whole_number,
        "quirks": QUIRKS,
    },
)


def _listable(round_: object) -> object:
    """Returns a round whose large factories and spreading moves are cut short.

    The decoder lists the texts that it takes.
    """
    if not isinstance(round_, dict):
        return round_
    shortened = dict(round_)
    if isinstance(round_.get("factories"), list):
        shortened["factories"] = list(map(_listable_factory, round_["factories"]))
    if isinstance(round_.get("moves"), list):
        shortened["moves"] = list(map(_listable_move, round_["moves"]))
    return shortened


def _listable_factory(tiles: object) -> object:
    if isinstance(tiles, str) and len(tiles) <= limits.FACTORY_TILES and not tiles.strip(COLORS):
        return tiles[:FACTORY_SIZE]
    return tiles


def _listable_move(move: object) -> object:
    if isinstance(move, str):
        return move[:3] if len(move) > 3 and SPREADING_MOVE.fullmatch(move) else move
    if not isinstance(move, dict) or "move" not in move:
        return move
    shortened: Document = {**move, "move": _listable_move(move["move"])}
    if move.get("variations"):
        shortened["variations"] = [list(map(_listable_move, line)) for line in move["variations"]]
    return shortened


def _restore(moves: list[str | E], written: list[str | Document]) -> None:
    """Give decoded moves their whole texts again."""
    for place, (move, whole) in enumerate(zip(moves, written, strict=True)):
        if isinstance(whole, str):
            if move != whole:
                moves[place] = whole
        elif not isinstance(move, str):
            force_setattr(move, "move", whole.get("move", ""))
            for line, whole_line in zip(move.variations or (), whole.get("variations") or (), strict=True):
                _restore(line, whole_line)


class _ClassicNotation(Notation):
    def is_clean(self, record: Record) -> bool:
        return record.date is None or is_iso(record.date)

    def converted(self, normal: Document) -> ClassicRecord:
        rounds = normal.get("rounds")
        if not isinstance(rounds, list):
            return msgspec.convert(normal, ClassicRecord)
        record = msgspec.convert({**normal, "rounds": list(map(_listable, rounds))}, ClassicRecord)
        for round_, written in zip(record.rounds, rounds, strict=True):
            if round_.factories:
                round_.factories[:] = written["factories"]
            _restore(round_.moves, written["moves"])
        return record

    def is_round(self, value: object) -> bool:
        return super().is_round(_listable(value))

    def skimmer(self, *, strict: bool) -> Skimmer:
        from azul_records.games.classic.notation import skimming

        return skimming.Skimmer(strict=strict)

    @cached_property
    def handwriting(self) -> Handwriting:
        from azul_records.games.classic.notation.handwriting import ClassicHandwriting

        return ClassicHandwriting(self.spelling)


NOTATION = _ClassicNotation(ClassicRecord, RecordWithStrays, Round, Rules, _SPELLING, MoveEntry)
