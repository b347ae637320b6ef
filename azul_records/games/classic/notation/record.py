"""The record's types. They mirror the schema, and a property test holds the two in agreement."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import TYPE_CHECKING, Annotated, Any, Final, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from azul_records.core import limits
from azul_records.core.problems import Problem
from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.ruleset import QUIRKS
from azul_records.games.classic.rules.tiles import COLORS, FACTORY_SIZE

FORMAT: Final = "azul-record/1"
ENDINGS = ("complete", "conceded", "forfeited", "abandoned", "stalled")
MARKS = ("!", "!!", "?", "??", "!?", "?!")


def factory_texts(most_tiles: int) -> tuple[str, ...]:
    """Returns every way to write a factory of up to so many tiles."""
    return tuple("".join(tiles) for size in range(most_tiles + 1) for tiles in product(COLORS, repeat=size))


if TYPE_CHECKING:
    MoveText = str
    FactoryText = str
    QuirkName = str
    ColorLetter = str
    Mark = str
else:
    # Listing every value lets the decoder look a string up instead of allocating it and running a pattern.
    MoveText = Literal[tuple(MOVES)]
    FactoryText = Literal[factory_texts(FACTORY_SIZE)]
    QuirkName = Literal[tuple(QUIRKS)]
    ColorLetter = Literal[tuple(COLORS)]
    Mark = Literal[MARKS]

Seat = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0, le=1000)]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, repr_omit_defaults=True, gc=False):
    pass


class Player(Part, frozen=True):
    name: str
    rating: int | float | None = None
    meta: dict[str, Any] | None = None


class MoveEntry(Part, frozen=True):
    move: MoveText
    player: Seat | None = None
    count: Count | None = None
    to_floor: Count | None = None
    seconds: Annotated[float, Meta(ge=0)] | None = None
    comment: str | None = None
    meta: dict[str, Any] | None = None
    review: dict[str, Any] | None = None
    mark: Mark | None = None
    variations: list[list[MoveText | MoveEntry]] | None = None


class Round(Part, frozen=True, kw_only=True):
    first: Seat | None = None
    factories: list[FactoryText] | None = None
    bag: Count | dict[ColorLetter, Count] | None = None
    lid: Count | dict[ColorLetter, Count] | None = None
    moves: Annotated[list[MoveText | MoveEntry], Meta(max_length=limits.MOVES_A_ROUND)]
    columns: list[Annotated[list[int | None], Meta(min_length=5, max_length=5)]] | None = None
    scores: list[int | None] | None = None
    comment: str | None = None


class Rules(Part, frozen=True):
    wall: Literal["standard", "gray"] | None = None
    tiles: dict[ColorLetter, Count] | None = None
    lost_tiles: Count | None = None
    quirks: list[QuirkName] | None = None


class Result(Part, frozen=True):
    ending: Literal["complete", "conceded", "forfeited", "abandoned", "stalled"] | None = None
    scores: list[int] | None = None
    bonuses: list[int] | None = None
    winners: list[Seat] | None = None


class Record(Part, frozen=True, kw_only=True):
    """One game as written. Its fields are those of the JSON; one that is left out is None."""

    schema: str | None = field(default=None, name="$schema")
    format: Literal["azul-record/1"]
    id: str | None = None
    date: str | None = None
    event: str | None = None
    source: str | None = None
    comment: str | None = None
    players: Annotated[list[str | Player], Meta(min_length=2, max_length=4)]
    rules: Rules | None = None
    start: str | None = None
    rounds: Annotated[list[Round], Meta(max_length=limits.ROUNDS)]
    result: Result | None = None
    meta: dict[str, Any] | None = None

    @property
    def names(self) -> list[str]:
        return [player if isinstance(player, str) else player.name for player in self.players]


class Stray(Struct, frozen=True):
    """A key or value that the format has no place for, with the warning that it earns."""

    path: tuple[str | int, ...]
    value: Any
    warning: Problem


class RecordWithStrays(Record, frozen=True, kw_only=True):
    """A record read with warnings. Writing puts its strays back where they stood."""

    strays: tuple[Stray, ...] = ()


def without_strays(record: RecordWithStrays) -> Record:
    return Record(**{name: getattr(record, name) for name in Record.__struct_fields__})


def as_entry(move: str | MoveEntry) -> MoveEntry:
    return MoveEntry(move) if isinstance(move, str) else move


def with_quirks(record: Record, quirks: Sequence[str]) -> Record:
    """The record, declaring these quirks too."""
    if not quirks:
        return record
    rules = record.rules or Rules()
    return replace(record, rules=replace(rules, quirks=list(dict.fromkeys([*(rules.quirks or ()), *quirks]))))
