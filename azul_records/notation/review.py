"""A move's `review` object, as the `review` command writes it."""

from __future__ import annotations

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from azul_records.notation.record import MoveEntry, MoveText

GRADES = ("forced", "best", "good", "inaccuracy", "mistake", "blunder")
FAULTY_GRADES = GRADES[3:]
MISTAKE_KINDS = ("floor", "gift", "marker", "wall", "ending", "later")
Points = Annotated[float, Meta(ge=-10_000, le=10_000)]


class MoveReview(Struct, frozen=True, omit_defaults=True, kw_only=True):
    best: MoveText
    points_lost: Points
    exact: bool
    grade: Literal["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
    kind: str | None = None
    reason: str | None = None
    line: list[MoveText]  # best play to the end of the round, from the best move on
    played_line: list[MoveText] | None = None  # the same from the move played, where that is another
    win_chances: list[Annotated[float, Meta(ge=0, le=1)]]  # by seat, after the move
    deal_luck: list[Points] | None = None  # by seat, on a round's first move
    nodes: int
    game: str | None = None  # on the game's first move: a hash of what was reviewed, to notice later edits


def review_of(move: str | MoveEntry, seats: int) -> MoveReview | None:
    """The move's review, where it has one of this shape."""
    if isinstance(move, str) or move.review is None:
        return None
    try:
        review = msgspec.convert(move.review, MoveReview)
    except msgspec.ValidationError:
        return None
    return review if len(review.win_chances) == seats == len(review.deal_luck or review.win_chances) else None
