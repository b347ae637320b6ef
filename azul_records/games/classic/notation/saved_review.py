"""The reviews that a record's moves carry, whether or not they still hold."""

from __future__ import annotations

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from azul_records.core.record import Document
from azul_records.core.review import MoveReview, with_names
from azul_records.core.words import seat_labels
from azul_records.games.classic.notation.record import ClassicRecord, MoveEntry, as_entry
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


def moves_of(record: ClassicRecord) -> list[str | MoveEntry]:
    """Returns the game's own moves, of all rounds."""
    return [move for round_ in record.rounds for move in round_.moves]


def reviews_in(record: ClassicRecord) -> list[Document | None]:
    """Returns each move's `review` object, as it is written."""
    return [getattr(move, "review", None) for move in moves_of(record)]


def with_reviews(record: ClassicRecord, reviews: Sequence[Document | None]) -> ClassicRecord:
    """Returns the record with these on its first moves. The moves beyond them stay as they are."""
    waiting = list(reversed(reviews))
    rounds = []
    for round_ in record.rounds:
        moves = [_with_review(move, waiting.pop()) if waiting else move for move in round_.moves]
        rounds.append(replace(round_, moves=moves))
    return replace(record, rounds=rounds)


def _with_review(move: str | MoveEntry, review: Document | None) -> str | MoveEntry:
    if isinstance(move, str) and review is None:
        return move
    return replace(as_entry(move), review=review)


def with_current_names(record: ClassicRecord) -> ClassicRecord:
    """Returns the record with reasons that call the players by the names that they have now."""
    names = seat_labels(record.names)
    reviews = reviews_in(record)
    for index, review in enumerate(reviews):
        if review and isinstance(review.get("reason_by_seat"), str):
            reviews[index] = review | {"reason": with_names(review["reason_by_seat"], names)}
    return with_reviews(record, reviews)
