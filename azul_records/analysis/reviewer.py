"""Review games one after another, never computing one twice."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from azul_records.analysis.review import DEFAULT_NODES, Review, assemble
from azul_records.engine.cache import prepare_search
from azul_records.errors import positive
from azul_records.notation.record import Record
from azul_records.notation.review import MoveReview, review_of
from azul_records.referee.fingerprint import fingerprint
from azul_records.referee.game import Game


class Reviewer:
    """`nodes` None takes a saved review of any budget, and makes new ones at the default."""

    def __init__(self, nodes: int | None, jobs: int, remark: Callable[[str], None]):
        nodes = None if nodes is None else positive("nodes", nodes)
        self._nodes, self._remark, self._threads = nodes, remark, ThreadPoolExecutor(jobs)
        self._saved: dict[str, list[MoveReview]] = {}
        self.computed = 0

    def remember(self, record: Record) -> None:
        """Take note of the review that a record holds, if it is whole and deep enough."""
        found = [review_of(move, len(record.players)) for round_ in record.rounds for move in round_.moves]
        reviews = [review for review in found if review and review.nodes >= (self._nodes or 0)]
        if reviews and len(reviews) == len(found) and reviews[0].game:
            self._saved[reviews[0].game] = reviews

    def review(self, game: Game, on_move: Callable[[float], None] = lambda fraction: None) -> Review:
        """For a game that `why_not` has nothing against."""
        from azul_records.analysis.grading import grade_game

        assert game.record
        self.remember(game.record)
        key = fingerprint(game)
        if len(self._saved.get(key, ())) != sum(len(round_.moves) for round_ in game.record.rounds):
            prepare_search(self._remark)
            self._saved[key] = grade_game(game, self._nodes or DEFAULT_NODES, self._threads, on_move)
            self.computed += 1
        return assemble(game, self._saved[key])

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
