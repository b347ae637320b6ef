"""Review games one after another, never computing one twice."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile

from azul_records.core.errors import positive
from azul_records.core.review import MoveReview, is_outdated
from azul_records.games.classic.analysis.review import DEFAULT_NODES, Review, assemble
from azul_records.games.classic.engine.cache import prepare_search
from azul_records.games.classic.notation.record import Record
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.reviewed import (
    fingerprint,
    legal_move_count,
    review_warning,
    reviewable,
    saved_reviews,
)


class Reviewer:
    """`nodes` None takes a saved review of any budget, and makes new ones at the default."""

    def __init__(self, nodes: int | None, jobs: int, remark: Callable[[str], None]):
        self._nodes = None if nodes is None else positive("nodes", nodes)
        self._remark = remark
        self._threads = ThreadPoolExecutor(jobs)
        self._saved: dict[str, list[MoveReview]] = {}
        self.computed = 0

    def remember(self, record: Record) -> None:
        """Take note of the review that a record holds, as far as it is deep enough and not outdated."""
        seats = len(record.players)

        def is_usable(review: MoveReview) -> bool:
            return review.nodes >= (self._nodes or 0) and not is_outdated(review.engine, seats)

        reviews = list(takewhile(is_usable, saved_reviews(record)))
        if reviews and reviews[0].game and len(reviews) >= len(self._saved.get(reviews[0].game, ())):
            self._saved[reviews[0].game] = reviews

    def review(self, game: Game, on_move: Callable[[float], None] = lambda fraction: None) -> Review:
        """Returns the review of the legal moves. For a game that `why_not` has nothing against."""
        from azul_records.games.classic.analysis.grading import grade_game

        game = reviewable(game)
        assert game.record
        self.remember(game.record)
        key = fingerprint(game)
        moves = legal_move_count(game)
        if len(self._saved.get(key, ())) < moves:
            if review_warning(game):
                self._remark("A saved review is outdated, so it is made again.")
            prepare_search(len(game.players), self._remark)
            self._saved[key] = grade_game(game, self._nodes or DEFAULT_NODES, self._threads, on_move)
            self.computed += 1
        return assemble(game, self._saved[key][:moves])

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
