"""Iterative deepening under a budget of nodes or time."""

from __future__ import annotations

import threading
import time
from typing import NamedTuple

import numpy as np

from azul_records.engine import search, state
from azul_records.engine.layout import SEATS, TABLE, Array
from azul_records.engine.search import CODE, FLAGS, HORIZON, NODE_LIMIT, NODES, VALUE, WANTED
from azul_records.engine.value import POINT, Evaluator, Network, prospects, shipped_network
from azul_records.rules.position import Position

_TABLE_ROWS = 2**21
_MOST_DEPTH = 120  # reductions can need three plies of depth for each move


class Scored(NamedTuple):
    code: int
    value: int  # the mover's margin, in hundredths of a point
    flags: int


class Thought(NamedTuple):
    moves: list[Scored]  # best first; beyond those asked for, the values are upper bounds
    depth: int
    nodes: int
    is_exact: bool


class Searcher:
    """One thread's search. Under a node budget a result depends on nothing but its arguments."""

    def __init__(self, network: Network | None = None):
        self._work = search.Workspace.new(_TABLE_ROWS)
        self._net = Evaluator.of(network or shipped_network())
        self._codes = np.zeros(state.MOST_MOVES, np.int64)

    def moves(self, position: Array) -> Array:
        return self._codes[: state.legal_moves(position, self._codes, True)].copy()

    def think(
        self, position: Array, nodes: int, *, seconds: float | None = None, ranked: int = 1, wanted: int = -1
    ) -> Thought:
        """Rank the moves. The best `ranked` and the move `wanted` get true values."""
        work, counters, started = self._work, self._work.counters, time.perf_counter()
        work.states[0], work.history[:] = position, 0
        counters[NODES] = 0
        counters[search.SALT] += 1  # hides what earlier searches stored
        counters[search.TABLE_MASK] = (
            min(_TABLE_ROWS, 1 << (min(nodes, 2**19 if seconds else nodes) // 2 + 256).bit_length()) - 1
        )
        root = np.zeros((len(codes := self.moves(position)), 4), np.int64)
        root[:, CODE], root[:, WANTED], ranked = codes, codes == wanted, min(ranked, len(codes))
        best, reached, is_exact = root, 0, False
        for depth in range(1, _MOST_DEPTH):
            counters[NODE_LIMIT] = nodes if depth > 1 else 2**62
            if seconds and depth > 1:  # compiled code has no clock, so turn the time left into nodes
                counters[NODE_LIMIT] = min(nodes, counters[NODES] * 0.9 * seconds / (time.perf_counter() - started))
            done = search.search_moves(work, self._net, root, depth, ranked)
            if done < len(root) and seconds and time.perf_counter() - started < 0.8 * seconds:
                counters[NODE_LIMIT] = min(nodes, counters[NODES] * 0.95 * seconds / (time.perf_counter() - started))
                done = max(done, search.search_moves(work, self._net, root, depth, ranked))
            if done >= min(len(root), ranked + (wanted >= 0)):  # the former leaders are done, so the rest can wait
                best, reached = root[np.argsort(-root[:done, VALUE], kind="stable")], depth
            if done < len(root):
                break
            if not (flags := np.bitwise_or.reduce(root[:, FLAGS])) & HORIZON:
                is_exact = not flags
                break
            root = (
                best.copy()
                if wanted < 0
                else best[np.argsort(~((np.arange(done) < ranked) | (best[:, WANTED] > 0)), kind="stable")]
            )
        return Thought([Scored(*row) for row in best[:, :WANTED].tolist()], reached, int(counters[NODES]), is_exact)

    def line(self, position: Array, first: int) -> tuple[list[int], Array]:
        """As much of the last search's best line after `first` as is still known, and the position at its end."""
        codes = [first]
        while (position := after(position, codes[-1]))[TABLE]:
            if (code := search.known_move(self._work, position)) not in self.moves(position):
                break
            codes.append(code)
        return codes, position

    def prospects(self, position: Array) -> list[float]:
        """Each player's expected final score, without search."""
        values = np.zeros(position[SEATS], np.int64)
        prospects(self._net, position, values)
        return (values / POINT).tolist()  # type: ignore[no-any-return]


def after(position: Array, code: int) -> Array:
    result = np.empty_like(position)
    state.play(position, code, result)
    return result


_threads = threading.local()


def thread_searcher() -> Searcher:
    """This thread's searcher, with all its code loaded so that no clock runs during that."""
    if not hasattr(_threads, "searcher"):
        searcher, start = Searcher(), state.pack(Position.start(2).deal(["BYRK", "WBYR", "KWBY", "RKWB", "YRKW"]))
        searcher.prospects(start)
        searcher.line(start, searcher.think(start, 1).moves[0].code)
        _threads.searcher = searcher
    return _threads.searcher  # type: ignore[no-any-return]
