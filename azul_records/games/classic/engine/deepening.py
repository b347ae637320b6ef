"""The two-player search: iterative deepening under a budget of nodes or time."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence

import numpy as np

from azul_records.games.classic.engine import search
from azul_records.games.classic.engine.layout import PLAYER, TABLE, WALL_KIND, WIDTH, Array
from azul_records.games.classic.engine.search import CODE, ESTIMATE, FLAGS, HORIZON, NODE_LIMIT, NODES, VALUE, WANTED
from azul_records.games.classic.engine.state import after, can_end, distinct_moves
from azul_records.games.classic.engine.thought import Scored, Thought
from azul_records.games.classic.engine.value import POINT, Evaluator, Network, expected_margin, prepare, shipped_network
from azul_records.games.classic.engine.walls import STANDARD

_WIN = 1000 * POINT  # more than any margin
_TABLE_ROWS = 2**21
_NODES_A_SECOND = 3_000_000  # roughly, for the table's size: one that is too large is slow
_MOST_DEPTH = 120  # reductions can need three plies of depth for each move


class TwoPlayerSearcher:
    """A `Searcher`."""

    def __init__(self, network: Network | None = None):
        self._work = search.Workspace.new(_TABLE_ROWS)
        self._network = network
        self._evaluators: dict[bool, Evaluator] = {}

    def _evaluator(self, position: Array) -> Evaluator:
        """Returns the one for a position's wall, ready for its round."""
        chooses_columns = bool(position[WALL_KIND] != STANDARD)
        if chooses_columns not in self._evaluators:
            self._evaluators[chooses_columns] = Evaluator.of(self._network or shipped_network(chooses_columns))
        net = self._evaluators[chooses_columns]
        prepare(net, position)
        return net

    def think(
        self,
        position: Array,
        nodes: int,
        *,
        seconds: float | None = None,
        ranked: int = 1,
        wanted: int = -1,
        among: Sequence[int] = (),
    ) -> Thought:
        """Rank by margin. Where that saw the whole round, and the game may or may not end, rank again by result.

        A search that is cut short must not chase results: the loser would pay anything to push the end out of sight.
        """
        started = time.perf_counter()
        codes = distinct_moves(position)
        if among:
            codes = codes[np.isin(codes, among)]
        by_margin, flags = self._deepen(position, codes, nodes, seconds, ranked, wanted, stake=0)
        if flags != ESTIMATE or not can_end(position):
            return by_margin
        if seconds:
            seconds = max(seconds / 100, seconds - (time.perf_counter() - started))
        by_result, _ = self._deepen(position, codes, 2 * nodes, seconds, ranked, wanted, stake=_WIN)
        if by_result.is_whole:
            return by_result._replace(nodes=by_margin.nodes + by_result.nodes)
        return by_margin._replace(nodes=by_margin.nodes + by_result.nodes, is_whole=False)

    def _deepen(
        self, position: Array, codes: Array, nodes: int, seconds: float | None, ranked: int, wanted: int, stake: int
    ) -> tuple[Thought, int]:
        """Returns the moves, and the flags of all that their values rest on."""
        started = time.perf_counter()
        self._reset(position, min(nodes, int(seconds * _NODES_A_SECOND)) if seconds else nodes, stake)
        net = self._evaluator(position)
        counters = self._work.counters

        def nodes_within(share: float) -> int:
            """Compiled code has no clock, so a share of the time is turned into nodes."""
            if not seconds:
                return nodes
            return min(nodes, int(counters[NODES] * share * seconds / (time.perf_counter() - started)))

        ranked = min(ranked, len(codes))
        root = np.zeros((len(codes), 4), np.int64)
        root[:, CODE] = codes
        root[:, WANTED] = codes == wanted
        leaders = min(len(root), ranked + int(root[:, WANTED].sum()))
        best = root
        for depth in range(1, _MOST_DEPTH):
            counters[NODE_LIMIT] = nodes_within(0.9) if depth > 1 else 2**62
            done = search.search_moves(self._work, net, root, depth, ranked)
            if done < len(root) and seconds and time.perf_counter() - started < 0.8 * seconds:
                counters[NODE_LIMIT] = nodes_within(0.95)
                done = max(done, search.search_moves(self._work, net, root, depth, ranked))
            if done >= leaders:  # the former leaders are done, so the rest can wait
                best = root[np.argsort(-root[:done, VALUE], kind="stable")]
            flags = int(np.bitwise_or.reduce(root[:, FLAGS])) if done == len(root) else HORIZON
            if done < len(root) or not flags & HORIZON:
                break
            root = best[np.argsort(~_are_asked_for(best, ranked), kind="stable")]
        moves = [_scored(row, position[PLAYER]) for row in best[_are_asked_for(best, ranked)].tolist()]
        return Thought(moves, int(counters[NODES]), is_whole=not flags & HORIZON), flags

    def _reset(self, position: Array, nodes: int, stake: int) -> None:
        work = self._work
        work.states[0] = position[:WIDTH]
        work.history[:] = 0
        work.counters[NODES] = 0
        work.counters[search.STAKE] = stake
        work.counters[search.SALT] += 1  # hides what earlier searches stored
        work.counters[search.TABLE_MASK] = min(_TABLE_ROWS, 1 << (nodes // 2 + 256).bit_length()) - 1

    def line(self, position: Array, first: int) -> list[int]:
        codes = [first]
        position = after(position, first)
        while position[TABLE]:
            code = search.known_move(self._work, position)
            if code not in distinct_moves(position):
                break
            codes.append(code)
            position = after(position, code)
        return codes

    def margin(self, position: Array, seat: int) -> float:
        return expected_margin(self._evaluator(position), position.copy(), seat) / POINT


def _are_asked_for(root: Array, ranked: int) -> Array:
    return (np.arange(len(root)) < ranked) | (root[:, WANTED] > 0)


def _scored(row: list[int], mover: int) -> Scored:
    value = row[VALUE]
    is_decided = abs(value) > _WIN
    if is_decided:
        value -= int(math.copysign(_WIN, value))
    if mover == 1:
        value = -value
    margin = value / POINT
    shares = None
    if is_decided or not row[FLAGS]:
        margin = float(round(margin))  # the hundredths only broke a tie
        shares = [0.5, 0.5]
        if value:
            shares = [float(value > 0), float(value < 0)]
    return Scored(row[CODE], [margin, 0.0 - margin], [margin, 0.0], shares)
