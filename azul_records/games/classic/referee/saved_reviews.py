"""Which of a record's saved reviews still hold. Whatever shows or counts a grade asks here."""

from __future__ import annotations

from itertools import zip_longest

from msgspec.structs import replace

from azul_records.core.game import judge
from azul_records.core.record import Document
from azul_records.core.review import SavedReviews
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.notation.saved_review import (
    moves_of,
    review_of,
    reviews_in,
    with_current_names,
    with_reviews,
)
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.review_migration import migrated
from azul_records.games.classic.referee.reviewed import position_hashes


def saved_reviews(game: Game) -> SavedReviews:
    """Returns the reviews of a readable game that were made for the very position and move that they stand on."""
    assert game.record
    if not any(reviews_in(game.record)):
        return SavedReviews(game.record, [], 0)
    record = with_current_names(migrated(game))
    seats = len(record.players)
    hashes = position_hashes(game)
    holding: list[Document | None] = []
    stale = 0
    for move, review, position in zip_longest(moves_of(record), reviews_in(record), hashes):
        judged = review.get("position") if review else None
        is_ours = judged or review_of(move, seats)  # what another program wrote there cannot be checked
        if is_ours and not (position and judged == position):
            holding.append(None)
            if position:
                stale += 1
        else:
            holding.append(review)
    record = with_reviews(record, holding)
    return SavedReviews(record, [review_of(move, seats) for move in moves_of(record)[: len(hashes)]], stale)


def with_holding_reviews(game: Game) -> Game:
    """Returns a readable game with only the reviews that hold."""
    return replace(game, record=saved_reviews(game).record)


def with_current_reviews(record: ClassicRecord) -> ClassicRecord:
    """Returns the record with all its reviews in today's form, and under today's names. None is dropped."""
    if not any(reviews_in(record)):
        return record
    game = judge(record)
    return record if game.start is None else with_current_names(migrated(game))
