"""Review games one after another, never computing one twice."""

from __future__ import annotations

from collections.abc import Callable

from azul_records.analysis.engine import AnyEngine, engine_of
from azul_records.analysis.grading import grade_game
from azul_records.analysis.review import DEFAULT_NODES, Review, assemble
from azul_records.batch.workers import Processes, Threads, Workers, start_workers
from azul_records.core.errors import positive
from azul_records.core.game import AnyGame
from azul_records.core.review import ENGINE, MoveReview
from azul_records.core.reviewed import position_hashes, reviewable
from azul_records.core.saved_reviews import saved_reviews


class Reviewer:
    """`nodes` None takes a game's own saved review of any budget and engine, and makes new ones at the default.

    With `stays_responsive` no search in plain Python runs in this process, even for one job.
    """

    def __init__(self, nodes: int | None, jobs: int, remark: Callable[[str], None], *, stays_responsive: bool = False):
        self._nodes = None if nodes is None else positive("nodes", nodes)
        self._jobs = jobs
        self._remark = remark
        self._stays_responsive = stays_responsive
        self._threads = Threads(jobs)
        self._processes: Workers | None = None
        self._saved: dict[tuple[str, ...], list[MoveReview]] = {}  # by a game's position hashes
        self.computed = 0

    def _budget(self, game: AnyGame) -> int:
        return self._nodes or engine_of(game.at("start")).scaled(DEFAULT_NODES)

    def remember(self, game: AnyGame) -> None:
        """Take note of the review of an earlier run, if it is as good as a new one would be."""
        self._remember(game, lambda review: review.nodes >= self._budget(game) and review.engine == ENGINE)

    def _remember(self, game: AnyGame, will_do: Callable[[MoveReview], bool]) -> None:
        saved = saved_reviews(game)
        reviews = [review for review in saved.by_move if review and will_do(review)]
        if saved.is_complete and len(reviews) == len(saved.by_move):
            self._saved[position_hashes(game)] = reviews

    def _workers(self, engine: AnyEngine) -> Workers:
        if not engine.needs_processes:
            return self._threads
        if self._processes is None:
            self._processes = Processes(self._jobs) if self._stays_responsive else start_workers(self._jobs, None)
        return self._processes

    def review(self, game: AnyGame, on_move: Callable[[float], None] = lambda fraction: None) -> Review:
        """Returns the review of the legal moves. For a game that `why_not` has nothing against."""
        engine = engine_of(game.at("start"))
        game = reviewable(game)
        if self._nodes:
            self.remember(game)
        else:
            self._remember(game, lambda review: True)
        key = position_hashes(game)
        if key not in self._saved:
            if saved_reviews(game).warning:
                self._remark("A saved review is outdated, so it is made again.")
            engine.prepare(len(game.players), self._remark)
            self._saved[key] = grade_game(game, self._budget(game), self._workers(engine).submit, on_move)
            self.computed += 1
        return assemble(game, self._saved[key])

    def close(self) -> None:
        self._threads.close()
        if self._processes:
            self._processes.close()
