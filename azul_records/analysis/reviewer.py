"""Review games one after another, never computing one twice."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from azul_records.analysis.engine import engine_of
from azul_records.analysis.review import DEFAULT_NODES, Review, assemble
from azul_records.core.errors import positive
from azul_records.core.game import AnyGame
from azul_records.core.review import MoveReview
from azul_records.core.reviewed import position_hashes, reviewable
from azul_records.core.saved_reviews import saved_reviews


class Reviewer:
    """`nodes` None takes a game's own saved review of any budget, and makes new ones at the default."""

    def __init__(self, nodes: int | None, jobs: int, remark: Callable[[str], None]):
        self._nodes = None if nodes is None else positive("nodes", nodes)
        self._remark = remark
        self._threads = ThreadPoolExecutor(jobs)
        self._saved: dict[tuple[str, ...], list[MoveReview]] = {}  # by a game's position hashes
        self.computed = 0

    def remember(self, game: AnyGame) -> None:
        """Take note of the review of an earlier run, if it is as deep as a new one would be."""
        self._remember(game, self._nodes or DEFAULT_NODES)

    def _remember(self, game: AnyGame, least_nodes: int) -> None:
        saved = saved_reviews(game)
        reviews = [review for review in saved.by_move if review and review.nodes >= least_nodes]
        if saved.is_complete and len(reviews) == len(saved.by_move):
            self._saved[position_hashes(game)] = reviews

    def review(self, game: AnyGame, on_move: Callable[[float], None] = lambda fraction: None) -> Review:
        """Returns the review of the legal moves. For a game that `why_not` has nothing against."""
        engine = engine_of(game.at("start"))
        game = reviewable(game)
        self._remember(game, self._nodes or 0)
        key = position_hashes(game)
        if key not in self._saved:
            if saved_reviews(game).warning:
                self._remark("A saved review is outdated, so it is made again.")
            engine.prepare(len(game.players), self._remark)
            self._saved[key] = engine.grade(game, self._nodes or DEFAULT_NODES, self._threads, on_move)
            self.computed += 1
        return assemble(game, self._saved[key])

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
