"""The engine at the board's service: its best moves in stages, and its moves as an opponent."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import TypeVar

import numba  # noqa: F401 - before any thread starts, since it fails when two threads import it at once

from azul_records import games
from azul_records.analysis.advice import Candidate, advise
from azul_records.analysis.engine import check_searchable, engine_of, obstacle
from azul_records.core.position import Position
from azul_records.core.words import sentence_case
from azul_records.play.engine_bot import EngineBot
from azul_records.view.packing import Json
from azul_records.view.tree import Brancher
from azul_records.web.compiling import compile_apart
from azul_records.web.notes import Level
from azul_records.web.refusals import Refusal

T = TypeVar("T")
STAGES = (15_000, 250_000, 2_500_000)  # nodes: an answer at once, then two better ones
_ENGINE_NODES = {"club": 1000, "strong": 300_000}
_A_LOOK = "Draw from the stack, and see what you get"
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
        nodes = engine_of(position).scaled(STAGES[stage])
        moves = self.run(lambda: advise(position, 3, nodes), is_deep=stage > 0).moves
        is_final = all(move.exact for move in moves) or stage == len(STAGES) - 1
        return {"moves": [candidate_json(position, move) for move in moves], "isFinal": is_final}

    def choose_move(self, position: Position, level: Level) -> str:
        """Returns an opponent's move. Where the search cannot play, the best of the simple bots does."""
        title = games.of(position)
        if level in _ENGINE_NODES and not obstacle(position):
            bot = EngineBot(title.engine.scaled(_ENGINE_NODES[level]))
            return self.run(lambda: str(bot.choose(position, self._random)), is_deep=False)
        simple_bots = list(title.play.merits)
        name = simple_bots[0] if level == "beginner" else simple_bots[-1]
        return str(title.play.bot(name).choose(position, self._random))


def candidate_json(position: Position, candidate: Candidate) -> Json:
    """Returns one of the engine's moves as the page lists it. A hint tells nothing that is hidden."""
    title = games.of(position)
    line = position.known_part(candidate.line)
    if line:
        words = sentence_case(title.referee.describe_move(position, candidate.move))
        parts = title.view.choice_of(position, candidate.move).parts
    else:
        words = _A_LOOK
        parts = ()
    frames = Brancher(by_tile=False).line(position, line, "", 1)
    return {
        "words": words,
        "parts": parts,
        "margin": candidate.margin,
        "chance": candidate.win_chance,
        "isExact": candidate.exact,
        "line": [frame.chip._asdict() for frame in frames if frame.chip],
        "scoring": candidate.scoring if line == candidate.line else None,
    }
