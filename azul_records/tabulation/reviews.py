"""The columns that reviews add, in any game. A review may be another program's, so each field is taken by itself."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.core.causes import CAUSES
from azul_records.core.record import Document, Record
from azul_records.core.review import GRADES, MISTAKE_KINDS
from azul_records.core.review_entries import reviews_in

REVIEW_WORDS: dict[str, Sequence[str]] = {
    "grade": GRADES,
    "mistake_kind": MISTAKE_KINDS,
    "mistake_cause": tuple(CAUSES),
}
REVIEW_NUMBERS = ("points_lost", "chance_lost", "win_chance")
REVIEW_COLUMNS = (*REVIEW_NUMBERS, *REVIEW_WORDS, "best_move", "exact")


def _number(value: object) -> float | None:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e9:
        return float(value)
    return None


def _of_seat(values: object, seat: int) -> float | None:
    return _number(values[seat - 1]) if isinstance(values, list) and len(values) >= seat else None


def review_row(review: Document, mover: int) -> Document:
    """Returns a move's REVIEW_COLUMNS, with None for what its `review` object does not tell."""
    best = review.get("best")
    exact = review.get("exact")
    row: Document = {
        "points_lost": _number(review.get("points_lost")),
        "chance_lost": _number(review.get("chance_lost")),
        "win_chance": _of_seat(review.get("win_chances"), mover),
        "best_move": best if isinstance(best, str) and best.isascii() else None,
        "exact": exact if isinstance(exact, bool) else None,
    }
    for column, words in REVIEW_WORDS.items():
        word = review.get(column.removeprefix("mistake_"))
        row[column] = word if word in words else None
    return row


def review_engine(record: Record) -> str | None:
    """Returns the engine that all of a record's reviews name, if there is one."""
    named = [review.get("engine") for review in reviews_in(record) if review]
    if named and isinstance(named[0], str) and named.count(named[0]) == len(named):
        return named[0]
    return None


def luck_of(record: Record, seat: int) -> float | None:
    """Returns what the deals were worth to a seat; None unless the reviews tell of every deal."""
    deals = [_of_seat(review["deal_luck"], seat) for review in reviews_in(record) if review and "deal_luck" in review]
    dealt_rounds = sum(1 for round_ in record.rounds if round_.heaps and round_.moves)
    if not deals or None in deals or len(deals) < dealt_rounds:
        return None
    return round(sum(filter(None, deals)), 2)
