"""Which of a record's saved reviews still hold. Whatever shows or counts a grade asks here."""

from __future__ import annotations

from itertools import zip_longest

from azul_records import games
from azul_records.core.game import AnyGame, judge
from azul_records.core.record import Document, Record
from azul_records.core.review import SavedReviews
from azul_records.core.review_entries import read_review, reviews_in, with_current_names, with_reviews
from azul_records.core.reviewed import position_hashes


def saved_reviews(game: AnyGame) -> SavedReviews:
    """Returns the reviews of a readable game that were made for the very position and move that they stand on."""
    assert game.record
    if not any(reviews_in(game.record)):
        return SavedReviews(game.record, [], 0)
    record = _brought_up_to_date(game)
    hashes = position_hashes(game)
    holding: list[Document | None] = []
    stale = 0
    for review, position in zip_longest(reviews_in(record), hashes):
        judged = review.get("position") if review else None
        is_ours = judged or read_review(review, record)  # what another program wrote there cannot be checked
        if is_ours and not (position and judged == position):
            holding.append(None)
            if position:
                stale += 1
        else:
            holding.append(review)
    by_move = [read_review(review, record) for review in holding[: len(hashes)]]
    return SavedReviews(with_reviews(record, holding), by_move, stale)


def with_current_reviews(record: Record) -> Record:
    """Returns the record with all its reviews in today's form, and under today's names. None is dropped."""
    if not any(reviews_in(record)):
        return record
    game = judge(record)
    return record if game.start is None else _brought_up_to_date(game)


def _brought_up_to_date(game: AnyGame) -> Record:
    return with_current_names(games.of(game.at("start")).referee.with_migrated_reviews(game))
