"""Which of a record's saved reviews still hold. Whatever shows or counts a grade asks here."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from azul_records.core.game import judge
from azul_records.core.record import Document
from azul_records.core.review import MoveReview, is_outdated
from azul_records.core.words import counted
from azul_records.games.classic.notation.record import Record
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


def with_current_reviews(record: Record) -> Record:
    """Returns the record with all its reviews in today's form, and under today's names. None is dropped."""
    if not any(reviews_in(record)):
        return record
    game = judge(record)
    return record if game.start is None else with_current_names(migrated(game))
