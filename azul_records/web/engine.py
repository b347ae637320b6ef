"""The engine at the board's service: its best moves in stages, and its moves as an opponent."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import TypeVar

import numba  # noqa: F401 - before any thread starts, since it fails when two threads import it at once

from azul_records import games
from azul_records.analysis.advice import Candidate
from azul_records.analysis.engine import check_searchable, engine_of, obstacle
from azul_records.core.position import Position
from azul_records.core.words import sentence_case
from azul_records.view.packing import Json
from azul_records.view.tree import Brancher
from azul_records.web.compiling import compile_apart
from azul_records.web.notes import Level
from azul_records.web.refusals import Refusal

T = TypeVar("T")
STAGES = (15_000, 250_000, 2_500_000)  # nodes: an answer at once, then two better ones
_BOTS = {"beginner": "greedy", "casual": "lookahead", "club": "engine:1k", "strong": "engine:300k"}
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
            for title in games.TITLES:
                if title.engine:
                    compile_apart(title, _TABLES)
                    for seats in _TABLES:
                        title.engine.prepare(seats, lambda remark: None)
                        self._deep.submit(title.engine.prepare, seats, lambda remark: None)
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

    def best_moves(self, position: Position, stage: int) -> Json:
        """Returns the three best moves at this stage. Raises UsageError for a position that cannot be searched."""
        if not self.is_ready.is_set():
            return {"isWaiting": True, "moves": []}
        check_searchable(position)
        moves = self.run(lambda: engine_of(position).advise(position, 3, STAGES[stage]), is_deep=stage > 0).moves
        is_final = all(move.exact for move in moves) or stage == len(STAGES) - 1
        return {"moves": [candidate_json(position, move) for move in moves], "isFinal": is_final}

    def choose_move(self, position: Position, level: Level) -> str:
        """Returns an opponent's move. Where the search cannot play, the best of the simple bots does."""
        play = games.of(position).play
        name = _BOTS[level]
        if name.startswith("engine") and not obstacle(position):
            return str(self.run(lambda: play.bot(name).move(position, self._random), is_deep=False))
        if name not in play.merits:
            name = list(play.merits)[-1]
        return str(play.bot(name).move(position, self._random))


def candidate_json(position: Position, candidate: Candidate) -> Json:
    """Returns one of the engine's moves as the page lists it."""
    view = games.of(position).view
    frames = Brancher(by_tile=False).line(position, candidate.line, "", 1)
    return {
        "words": sentence_case(games.of(position).referee.describe_move(position, candidate.move)),
        "parts": view.choice_of(position, candidate.move).parts,
        "margin": candidate.margin,
        "chance": candidate.win_chance,
        "isExact": candidate.exact,
        "line": [frame.chip._asdict() for frame in frames if frame.chip],
    }
