"""From parsed JSON to a typed record, of whichever game it names."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

import msgspec
from msgspec.structs import asdict, replace

from azul_records import games
from azul_records.core import limits
from azul_records.core.dates import is_iso
from azul_records.core.errors import BadPosition, UsageError, unreadable
from azul_records.core.handwriting import Handwriting
from azul_records.core.normalizing import Normalizer, Spelling
from azul_records.core.record import (
    AnyRound,
    Document,
    Entry,
    Record,
    SideEntry,
    Stray,
    entry_of,
    has_steps_between_moves,
    strays_of,
)
from azul_records.core.schemas import check_spelling, explain
from azul_records.core.words import did_you_mean, listed, quoted
from azul_records.core.writing import as_json_values, to_document

if TYPE_CHECKING:
    from azul_records.core.position import Position
    from azul_records.sources.skimmed import Skimmer

R = TypeVar("R", bound=Record)
GAME_KEYS = ("game", "variant", "edition")  # by which a log may say that it is of a sequel
_EVERYDAY_WORDS = ("duel", "garden")  # a base game of two may well be labelled "duel"


@dataclass(frozen=True)
class Notation:
    """`with_strays` is a subclass of `record` with one more field, `strays`."""

    record: type[Record]
    with_strays: type[Record]
    round: type[AnyRound]
    rules: type
    spelling: Spelling
    entry: type = Entry  # a move as an object

    @property
    def title(self) -> games.Title:
        return games.BY_NAME[self.record.game]

    @property
    def quirks(self) -> Sequence[str]:
        """The names of the game's quirks."""
        return self.words_for("quirks")

    @cached_property
    def scoring_keys(self) -> Sequence[str]:
        """The fields of a round that are about its scoring."""
        keys = [field.name for field in msgspec.structs.fields(self.round)]
        return tuple(key for key in keys[keys.index("moves") + 1 :] if key != "comment")

    @cached_property
    def handwriting(self) -> Handwriting:
        """How people write its moves."""
        return Handwriting(self.spelling)

    def words_for(self, rule: str) -> Sequence[str]:
        """Returns the words that this key of a record's `rules` takes, if it takes words."""
        words = self.spelling.rules.get(rule, ())
        return () if callable(words) else list(words)

    def set_position(self, start: object) -> Position | None:
        """Returns the position of a `start` value, or None where there is none or its code is wrong."""
        if not isinstance(start, str):
            return None
        try:
            return self.title.position.from_code(start)
        except BadPosition:
            return None

    def first_round(self, start: object) -> int:
        """Returns the number of the first entry of the rounds, in a record with this value as its `start`."""
        position = self.set_position(start)
        return position.first_round if position else 1

    def is_clean(self, record: Record) -> bool:
        """Returns whether a record that the typed decoder took needs nothing more."""
        is_dated = record.date is None or is_iso(record.date)
        return is_dated and all(self.are_moves(round_.moves) for round_ in record.rounds)

    def are_moves(self, moves: Iterable[str | Entry]) -> bool:
        """Returns whether these moves and those of their side lines are spelled right."""
        is_move = self.spelling.is_move
        for move in moves:
            if isinstance(move, str):
                if not is_move(move):
                    return False
            elif isinstance(move, SideEntry) and not move.move:
                continue
            elif not is_move(move.move) or not all(map(self.are_moves, move.variations or ())):
                return False
        return True

    def converted(self, normal: Document) -> Record:
        """Returns the record of a normalized document. Raises msgspec.ValidationError."""
        record = msgspec.convert(normal, self.record)
        if not self.is_clean(record):
            raise msgspec.ValidationError("A move is misspelled")
        return record

    def round_from(self, fields: Document) -> AnyRound:
        """Returns a round with these fields. Raises RecordError, also for a key that is no field."""
        record = self.from_document({"format": self.title.format, "players": ["", ""], "rounds": [fields]})
        if strays := strays_of(record):
            raise unreadable(strays[0].warning.message, "schema")
        return record.rounds[0]

    def is_round(self, value: object) -> bool:
        """Returns whether this entry of a normalized document's rounds has the right form."""
        try:
            round_ = msgspec.convert(value, self.round)
        except msgspec.ValidationError:
            return False
        return all(self.spelling.is_move(entry_of(move).move) for move in round_.moves)

    def from_document(self, document: Document) -> Record:
        """Returns the record. Raises RecordError with the place and cause where the document holds none."""
        _check_size(document.get("rounds"))
        for key in GAME_KEYS:
            check_game_named(key, document.get(key), self.title)
        first_round = self.first_round(document.get("start"))
        normalizer = Normalizer(self.spelling, self.round.heaps_key, first_round)
        normal = normalizer.record(document)
        try:
            record = self.converted(normal)
        except msgspec.ValidationError as error:
            raise explain(self.title.format, normal, self.is_round, normalizer.strays, first_round, error) from None
        return self.adding_strays(record, normalizer.strays)

    def adding_strays(self, record: Record, strays: Sequence[Stray]) -> Record:
        """Returns the record with these strays too."""
        if not strays:
            return record
        fields: Document = asdict(record) | {"strays": (*strays_of(record), *strays)}
        return self.with_strays(**fields)

    def check_spelling(self, record: Record, document: Document) -> None:
        """Raises RecordError where the record could be read from its document only by leniency."""
        is_unchecked = any(has_steps_between_moves(round_.moves) for round_ in record.rounds)
        if is_unchecked or to_document(record) != document:  # jsonschema takes milliseconds
            check_spelling(self.title.format, document, strays_of(record), self.first_round(document.get("start")))

    def skimmer(self, *, strict: bool) -> Skimmer | None:
        """Returns a decoder that passes over unknown keys, if the game has one."""
        return None


def notation_of(record: Record) -> Notation:
    """Returns the notation of a record's game."""
    return games.of(record).notation


def is_everyday_word(words: str) -> bool:
    """Returns whether words that name a game may well be meant otherwise."""
    return words.strip().lower() in _EVERYDAY_WORDS


def check_game_named(key: str, value: object, own: games.Title) -> None:
    """Raises RecordError where a key of the user's own says that a record is of another game than its format."""
    if not isinstance(value, str) or is_everyday_word(value):
        return
    title = games.meant_by(value)
    if title not in (None, own, games.BASE):
        assert title
        message = f'This record says that it is of {title.title}, which needs "format": "{title.format}"'
        raise unreadable(f"{message} and that game's notation.", "unsupported", pointer=f"/{key}")


def _title_of(document: Document) -> games.Title:
    stated = document.get("format")
    if not isinstance(stated, str):
        sequels = (quoted(title.format) for title in games.TITLES if title is not games.BASE)
        message = f'A record needs "format": "{games.BASE.format}", or for a sequel {listed(sequels, "or")}.'
        raise unreadable(message, "schema", pointer="/format" if stated else "")
    if title := games.BY_FORMAT.get(stated.strip().lower()):
        return title
    message = f"The format {quoted(stated)} is not supported: this version reads {listed(games.BY_FORMAT)}."
    raise unreadable(message, "unsupported", pointer="/format")


def from_document(document: object) -> Record:
    """Returns the record that a JSON value holds. Raises RecordError with the place and cause where it holds none."""
    limits.check_parsed(document)
    if not isinstance(document, dict):
        raise unreadable(f"A game is a JSON object, but this is {quoted(document)}.", "schema", pointer="")
    return _title_of(document).notation.from_document(document)


def from_python(record: Record | Document) -> Record:
    """Returns a record that was built in Python, where no decoder has seen its fields. Raises RecordError."""
    try:
        document = to_document(record) if isinstance(record, Record) else as_json_values(record)
    except RecursionError:
        raise limits.too_deep() from None
    except TypeError as error:
        raise unreadable(f"{error}.", "schema", pointer="") from None
    if isinstance(record, Record) and type(record) is (notation := notation_of(record)).record:
        with suppress(msgspec.ValidationError, UnicodeError):
            typed = msgspec.convert(document, notation.record)
            if notation.is_clean(typed):
                return typed
    return from_document(document)


def _check_size(rounds: object) -> None:
    if not isinstance(rounds, list):
        return
    if len(rounds) > limits.ROUNDS:
        raise limits.too_many_rounds()
    for index, round_ in enumerate(rounds):
        moves = round_.get("moves") if isinstance(round_, dict) else None
        if isinstance(moves, list) and len(moves) > limits.MOVES_A_ROUND:
            raise limits.too_many_moves(f"/rounds/{index}/moves")


def any_quirks(names: Iterable[str] | None) -> tuple[str, ...]:
    """Returns the names, each once, in their games' order. Raises UsageError for one that is no game's quirk."""
    wanted = [names] if isinstance(names, str) else list(() if names is None else names)
    if not wanted:
        return ()
    known = [quirk for title in games.TITLES for quirk in title.notation.quirks]
    for name in wanted:
        if name not in known:
            hint = did_you_mean(str(name), known) or f" The quirks are: {', '.join(known)}."
            raise UsageError(f"There is no quirk {quoted(name)}.{hint}")
    return tuple(name for name in known if name in wanted)


def own_quirks(title: games.Title, quirks: Iterable[str]) -> tuple[str, ...]:
    """Returns those of the quirks that are this game's."""
    return tuple(quirk for quirk in quirks if quirk in title.notation.quirks)


def with_quirks(record: R, quirks: Sequence[str]) -> R:
    """Returns the record, declaring those of the quirks too that are its game's."""
    own = quirks and own_quirks(games.BY_NAME[record.game], quirks)
    if not own:
        return record
    rules = record.rules or notation_of(record).rules()
    return replace(record, rules=replace(rules, quirks=list(dict.fromkeys([*record.quirks, *own]))))
