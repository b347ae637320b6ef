"""The engine at the board's service: its best moves in stages, and its moves as an opponent.

It is imported here at the top, before any thread starts: numpy and numba fail when two threads import them at once.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any, TypeVar

from azul_records.core.words import sentence_case
from azul_records.games.classic.analysis.advice import Candidate, advise, check_searchable
from azul_records.games.classic.analysis.obstacles import obstacle
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.play.bots import Engine, greedy_merit, lookahead_merit
from azul_records.games.classic.referee.narration import describe_move
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.taking import make_move
from azul_records.games.classic.view.layout import move_choice
from azul_records.games.classic.view.step_frames import chip_of
from azul_records.play.bots import Choosy
from azul_records.view.packing import Json
from azul_records.web.compiling import compile_apart
from azul_records.web.notes import Level
from azul_records.web.refusals import Refusal

T = TypeVar("T")
STAGES = (15_000, 250_000, 2_500_000)  # nodes: an answer at once, then two better ones
_LEVEL_NODES = {"club": 1_000, "strong": 300_000}
_MOST_WAITING = 6
_TABLES = (2, 4)  # one for each search


class Thinker:
    """Two threads search, so that a quick answer never waits for a long one."""

    def __init__(self) -> None:
        self.is_ready = threading.Event()
        self._quick = ThreadPoolExecutor(1)
        self._deep = ThreadPoolExecutor(1)
        self._places = threading.Semaphore(_MOST_WAITING)
        self._random = Random()
        self._quick.submit(self._warm_up)

    def _warm_up(self) -> None:
        try:
            compile_apart(_TABLES)
            for seats in _TABLES:
                thread_searcher(seats)
                self._deep.submit(thread_searcher, seats)
        finally:
            self.is_ready.set()

    def run(self, search: Callable[[], T], *, is_deep: bool) -> T:
        """Returns the search's result. Raises Refusal where too many are waiting already."""
        if not self._places.acquire(blocking=False):
            raise Refusal("The engine is busy. Try again in a moment.", 429)
        try:
            return (self._deep if is_deep else self._quick).submit(search).result()
        finally:
            self._places.release()

    def best_moves(self, position: ClassicPosition, stage: int) -> Json:
        """Returns the three best moves at this stage. Raises UsageError for a position that cannot be searched."""
        if not self.is_ready.is_set():
            return {"isWaiting": True, "moves": []}
        check_searchable(position)
        moves = self.run(lambda: advise(position, 3, STAGES[stage]), is_deep=stage > 0).moves
        is_final = all(move.exact for move in moves) or stage == len(STAGES) - 1
        return {"moves": [candidate_json(position, move) for move in moves], "isFinal": is_final}

    def choose_move(self, position: ClassicPosition, level: Level) -> str:
        """Returns an opponent's move. Where the search cannot play, the best of the simple bots does."""
        if level == "beginner":
            return str(Choosy(greedy_merit).move(position, self._random))
        if level == "casual" or obstacle(position.rules, has_deals=True):
            return str(Choosy(lookahead_merit).move(position, self._random))
        return str(self.run(lambda: Engine(_LEVEL_NODES[level], None).move(position, self._random), is_deep=False))


def candidate_json(position: ClassicPosition, candidate: Candidate) -> dict[str, Any]:
    """Returns one of the engine's moves as the page lists it."""
    chips = []
    reached = position
    for move in candidate.line:
        after, take = make_move(reached, Move(move))
        chips.append(chip_of(reached, take)._asdict())
        reached = after
    return {
        "words": sentence_case(describe_move(position, candidate.move)),
        "parts": move_choice(candidate.move, position.player).parts,
        "margin": candidate.margin,
        "chance": candidate.win_chance,
        "isExact": candidate.exact,
        "line": chips,
    }
