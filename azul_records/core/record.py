"""What the records of all games have: a header, moves that may carry notes, and a result."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeGuard

from msgspec import Meta, Struct, field

from azul_records.core import limits
from azul_records.core.problems import Problem

ENDINGS = ("complete", "conceded", "forfeited", "abandoned", "stalled")
MARKS = ("!", "!!", "?", "??", "!?", "?!")
REPEATED_KEY = "duplicate-key"
BETWEEN_MOVES = ("scoring", "deal", "result")  # the keys of a side line's step that is no move
Mark = Literal["!", "!!", "?", "??", "!?", "?!"]
Seat = Annotated[int, Meta(ge=1)]
Count = Annotated[int, Meta(ge=0, le=1000)]
Document = dict[str, Any]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, repr_omit_defaults=True, gc=False):
    pass


class Player(Part, frozen=True):
    name: str
    rating: int | float | None = None
    meta: Document | None = None


class Entry(Part, frozen=True):
    """A move with details."""

    move: str
    player: Seat | None = None
    seconds: Annotated[float, Meta(ge=0)] | None = None
    comment: str | None = None
    meta: Document | None = None
    review: Document | None = None
    mark: Mark | None = None
    variations: list[list[str | SideEntry]] | None = None


class SideEntry(Entry, frozen=True):
    """An object in a side line: a move, or else what comes between moves, in the order of these fields.

    `scoring` has a round's fields that follow its moves, `deal` the next round's others, and `result` a record's.
    """

    move: str = ""
    scoring: Document | None = None
    deal: Document | None = None
    result: Document | None = None


Moves = Annotated[list[str | Entry], Meta(max_length=limits.MOVES_A_ROUND)]


class AnyRound(Part, frozen=True, kw_only=True):
    """A game's own round declares these fields, in the order in which they are written."""

    heaps_key: ClassVar[str] = "factories"  # the field with the tiles that are dealt
    first: Seat | None = None
    if TYPE_CHECKING:
        moves: Moves
        scores: list[int | None] | None = None
        comment: str | None = None

    @property
    def claims_scoring(self) -> bool:
        """Whether the round says that it was scored."""
        return self.scores is not None

    @property
    def heaps(self) -> list[str] | None:
        """The tiles that are dealt, heap by heap."""
        return getattr(self, self.heaps_key, None)

    def with_chance_filed(self) -> Self:
        """Returns the round with what chance added to its moves in its own fields, if the format keeps it there."""
        return self


class Result(Part, frozen=True):
    ending: Literal["complete", "conceded", "forfeited", "abandoned", "stalled"] | None = None
    scores: list[int] | None = None
    bonuses: list[int] | None = None
    winners: list[Seat] | None = None


class Record(Part, frozen=True, kw_only=True):
    """One game as written. Its fields are those of the JSON; one that is left out is None.

    A game's own record names its game, narrows `format`, and adds its `rules`, `rounds`, `result` and `meta`.
    """

    game: ClassVar[str]
    schema: str | None = field(default=None, name="$schema")
    format: str
    id: str | None = None
    date: str | None = None
    event: str | None = None
    source: str | None = None
    comment: str | None = None
    players: Annotated[list[str | Player], Meta(min_length=2, max_length=4)]
    if TYPE_CHECKING:
        rules: Part | None = None
        start: str | None = None
        rounds: Sequence[AnyRound]
        result: Result | None = None
        meta: Document | None = None

    @property
    def names(self) -> list[str]:
        return [player if isinstance(player, str) else player.name for player in self.players]

    @property
    def quirks(self) -> Sequence[str]:
        """Those that its `rules` declare."""
        return getattr(self.rules, "quirks", None) or ()


class Stray(Struct, frozen=True):
    """A key or value that the format has no place for, with the warning that it earns."""

    path: tuple[str | int, ...]
    value: object
    warning: Problem


def strays_of(record: Record) -> tuple[Stray, ...]:
    """Returns what was set aside when the record was read. Writing puts it back where it stood."""
    return getattr(record, "strays", ())


def repeated_keys_of(record: Record) -> list[Problem]:
    """Returns a warning for each value that writing the record would lose, since its key came again."""
    return [stray.warning for stray in strays_of(record) if stray.warning.code == REPEATED_KEY]


def are_plain(moves: Sequence[object]) -> TypeGuard[Sequence[str]]:
    """Returns whether the moves are all written as text, and none as an object."""
    return set(map(type, moves)) <= {str}


def entry_of(move: str | Entry) -> Entry:
    """Returns a move of any game's record as an object."""
    return Entry(move) if isinstance(move, str) else move


def side_entry_of(step: str | SideEntry) -> SideEntry:
    """Returns a step of any game's side line as an object."""
    return SideEntry(step) if isinstance(step, str) else step


def line_text(line: Sequence[str | SideEntry]) -> str:
    """Returns a line as people write it, with marks, comments and its own side lines: `3Y2? (4B4! 1R2)`."""
    words = []
    for entry in map(side_entry_of, line):
        if entry.move:
            words.append(entry.move + (entry.mark or ""))
        elif entry.deal is not None:
            words.append("[next round]")
        if entry.comment:
            words.append(f'"{entry.comment}"')
        words += [f"({line_text(other)})" for other in entry.variations or ()]
    return " ".join(words)


def has_steps_between_moves(moves: Sequence[str | Entry]) -> bool:
    """Returns whether a side line of these moves has a scoring, a deal or a result, which are kept as written."""
    lines = [line for entry in moves if not isinstance(entry, str) for line in entry.variations or ()]
    is_here = any(not entry_of(step).move for line in lines for step in line)
    return is_here or any(map(has_steps_between_moves, lines))
