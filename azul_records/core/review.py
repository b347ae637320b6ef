"""A move's `review` object, as the `review` command writes it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from azul_records.core.record import Document, Record, SideEntry
from azul_records.core.words import counted

ENGINE = "azul-engine/3"  # reviews of the first engine name none
GRADES = ("forced", "best", "good", "inaccuracy", "mistake", "blunder")
FAULTY_GRADES = GRADES[3:]
MISTAKE_KINDS = ("floor", "gift", "marker", "wall", "ending", "later")
LATER = "later"
Grade = Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
Points = Annotated[float, Meta(ge=-10_000, le=10_000)]
Chance = Annotated[float, Meta(ge=0, le=1)]


class Loss(NamedTuple):
    """What a move gave up against the best one: points of final margin, and win chance."""

    points: float
    chance: float

    @property
    def grade(self) -> Grade:
        """The worse of the grades that the points and the chance earn."""
        for grade, least in LEAST_LOSSES.items():
            if self.points >= least.points or self.chance >= least.chance:
                return grade
        return "best"

    @property
    def severity(self) -> tuple[int, float]:
        """Orders mistakes by grade, and then by their size on both scales."""
        blunder = LEAST_LOSSES["blunder"]
        return GRADES.index(self.grade), self.points / blunder.points + self.chance / blunder.chance

    def describe(self) -> str:
        """Returns words such as "4.2 points and 12% of win chance". A chance that hardly moved is left out."""
        points = _points(self.points)
        chance = f"{self.chance:.0%} of win chance"
        if self.chance < _LEAST_CHANCE_SHOWN:
            return points
        return f"{points} and {chance}" if self.points else chance

    def in_brief(self) -> list[str]:
        """Returns the loss for a narrow column, such as "−4.2 points" and "−12% to win"."""
        parts = [f"−{_points(self.points)}"] if self.points else []
        if self.chance >= _LEAST_CHANCE_SHOWN:
            parts.append(f"−{self.chance:.0%} to win")
        return parts


def _points(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


LEAST_LOSSES: dict[Grade, Loss] = {
    "blunder": Loss(6.0, 0.35),
    "mistake": Loss(3.0, 0.2),
    "inaccuracy": Loss(1.5, 0.1),
    "good": Loss(0.05, 0.01),
}
_LEAST_CHANCE_SHOWN = LEAST_LOSSES["good"].chance


class CostPart(Struct, frozen=True):
    """A share of a mistake's cost: how a seat's points on one account change the mover's margin. A loss is negative.

    `account` is a column of the tables. What the round's score sheet lacks has no seat, and the account `LATER`.
    """

    seat: int | None
    account: str
    points: Points


class BestPlay(Struct, frozen=True):
    """Moves to the end of a round, and the round's choices after them, where it has any."""

    moves: list[str]
    scoring: Document | None = None

    @property
    def steps(self) -> list[str | SideEntry]:
        """The same as a side line has it."""
        return [*self.moves, SideEntry(scoring=self.scoring)] if self.moves and self.scoring else [*self.moves]


class MoveReview(Struct, frozen=True, omit_defaults=True, kw_only=True):
    best: str
    points_lost: Points
    chance_lost: Chance | None = None
    exact: bool
    grade: Grade
    kind: str | None = None
    cause: str | None = None  # one of CAUSES; an earlier engine's review has none
    reason: str | None = None
    reason_by_seat: str | None = None  # where the reason names a player: the same with "{2}" for seat 2
    parts: list[CostPart] | None = None  # they add up to minus `points_lost`
    marked: list[str] | None = None  # the parts of the scene before the move that the reason speaks of: "center/R"
    line: list[str]  # best play to the end of the round, from the best move on
    played_line: list[str] | None = None  # the same from the move played, where that is another
    scoring: Document | None = None  # the round's choices after `line`, such as its `columns`, where it has any
    played_scoring: Document | None = None  # the same after `played_line`
    win_chances: list[Chance]  # by seat, after the move
    best_win_chances: list[Chance] | None = None  # the same after the best move, where that is another
    deal_luck: list[Points] | None = None  # by seat, on a round's first move
    nodes: int
    engine: str | None = None
    position: str | None = None  # a hash of the position and the move that were judged

    @property
    def loss(self) -> Loss:
        return Loss(self.points_lost, self.chance_lost or 0.0)

    @property
    def after_best(self) -> BestPlay:
        return BestPlay(self.line, self.scoring)

    @property
    def after_played(self) -> BestPlay:
        return BestPlay(self.played_line or [], self.played_scoring)


def is_outdated(engine: str | None, seats: int) -> bool:
    """Returns whether a review is not to be trusted: the first engine took all the others for the mover's enemies."""
    return engine is None and seats > 2


def seat_marks(seats: int) -> tuple[str, ...]:
    """Returns what stands for each player in a `reason_by_seat`."""
    return tuple(f"{{{seat}}}" for seat in range(1, seats + 1))


def with_names(reason_by_seat: str, names: Sequence[str]) -> str:
    """Returns a reason as it is shown."""
    by_mark = dict(zip(seat_marks(len(names)), names, strict=True))
    return re.sub(r"\{\d\}", lambda mark: by_mark.get(mark[0], mark[0]), reason_by_seat)


_OLD_ENGINE = "This review is outdated: its engine misjudged games of three or four players. Review the game again."


class SavedReviews(NamedTuple):
    """`record` has only the reviews that hold. `stale` counts the legal moves whose review is of something else."""

    record: Record
    by_move: list[MoveReview | None]  # for each legal move
    stale: int

    @property
    def is_outdated(self) -> bool:
        return any(review and is_outdated(review.engine, len(self.record.players)) for review in self.by_move)

    @property
    def is_complete(self) -> bool:
        """Whether every legal move has a review to be trusted."""
        return bool(self.by_move) and None not in self.by_move and not self.is_outdated

    @property
    def warning(self) -> str | None:
        """Why the game should be reviewed again, if it should."""
        if self.is_outdated:
            return _OLD_ENGINE
        if not self.stale:
            return None
        grades = counted(self.stale, "grade no longer holds", "grades no longer hold")
        return f"The game has changed since its review, so {grades}. Review it again."
