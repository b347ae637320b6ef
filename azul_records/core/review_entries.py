"""The reviews that a record's moves carry, whether or not they still hold."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from azul_records import games
from azul_records.core.record import Document, Entry, Record
from azul_records.core.review import MoveReview, with_names
from azul_records.core.words import seat_labels

R = TypeVar("R", bound=Record)


def moves_of(record: Record) -> list[str | Entry]:
    """Returns the game's own moves, of all rounds."""
    return [move for round_ in record.rounds for move in round_.moves]


def reviews_in(record: Record) -> list[Document | None]:
    """Returns each move's `review` object, as it is written."""
    return [None if isinstance(move, str) else move.review for move in moves_of(record)]


def read_review(written: Document | None, record: Record) -> MoveReview | None:
    """Returns one of a record's `review` objects, where it has the shape that the `review` command writes."""
    if written is None:
        return None
    try:
        review = msgspec.convert(written, MoveReview)
    except msgspec.ValidationError:
        return None
    is_move = games.of(record).notation.spelling.is_move
    if not all(map(is_move, [review.best, *review.line, *(review.played_line or ())])):
        return None
    by_seat = [review.win_chances, *filter(None, [review.best_win_chances, review.deal_luck])]
    return review if all(len(values) == len(record.players) for values in by_seat) else None


def with_reviews(record: R, reviews: Sequence[Document | None]) -> R:
    """Returns the record with these on its first moves. The moves beyond them stay as they are."""
    entry = games.of(record).notation.entry

    def with_review(move: str | Entry, review: Document | None) -> str | Entry:
        if not isinstance(move, str):
            return replace(move, review=review)
        return move if review is None else entry(move, review=review)

    waiting = list(reversed(reviews))
    rounds = []
    for round_ in record.rounds:
        moves = [with_review(move, waiting.pop()) if waiting else move for move in round_.moves]
        rounds.append(replace(round_, moves=moves))
    return replace(record, rounds=rounds)


def with_current_names(record: R) -> R:
    """Returns the record with reasons that call the players by the names that they have now."""
    names = seat_labels(record.names)
    reviews = reviews_in(record)
    for index, review in enumerate(reviews):
        if review and isinstance(review.get("reason_by_seat"), str):
            reviews[index] = review | {"reason": with_names(review["reason_by_seat"], names)}
    return with_reviews(record, reviews)
