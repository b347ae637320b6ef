"""The review that a move carries."""

from __future__ import annotations

import msgspec

from azul_records.core.review import MoveReview
from azul_records.games.classic.notation.record import MoveEntry
from azul_records.games.classic.rules.moves import MOVES


def review_of(move: object, seats: int) -> MoveReview | None:
    """Returns the move's review, where it has one of the shape that `review` writes."""
    if not isinstance(move, MoveEntry) or move.review is None:
        return None
    try:
        review = msgspec.convert(move.review, MoveReview)
    except msgspec.ValidationError:
        return None
    if not MOVES.keys() >= {review.best, *review.line, *(review.played_line or ())}:
        return None
    return review if len(review.win_chances) == seats == len(review.deal_luck or review.win_chances) else None
