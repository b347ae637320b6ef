"""Spend a budget of nodes or time on a position of three or four players."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence

import numpy as np

from azul_records.games.classic.engine.layout import SEATS, WIDTH, Array
from azul_records.games.classic.engine.multiplayer import endgame, tree
from azul_records.games.classic.engine.multiplayer.network import (
    CHANCE,
    MARGIN,
    Evaluator,
    Network,
    prepare,
    shipped_network,
)
from azul_records.games.classic.engine.multiplayer.tree import (
    ANY_MOVE,
    COUNT,
    FIRST,
    MOVE,
    NODES,
    OPENED,
    VISITS,
    WORTH,
    Tree,
    Tuning,
)
from azul_records.games.classic.engine.state import MOST_MOVES, after, can_end, distinct_moves, takes_left
from azul_records.games.classic.engine.thought import Scored, Thought

_UNLIMITED = 2**23  # float32 counts visits exactly up to twice this
_MOST_EDGES = 2**23  # 235 MB; a full tree still refines its means
_EDGES_A_NODE = 4
_SURVEY_SHARE = 0.6  # of the budget, for all moves; the rest goes to the finalists
_CLOCK_NODES = 3000  # between looks at the clock
_ALWAYS_SOLVED = 2000  # nodes, whatever the budget: a game's very last moves must not be guessed
_SURE_VISITS = 100  # a line is followed while its moves were tried this often


class MultiplayerSearcher:
    """A `Searcher`."""

    def __init__(self, network: Network | None = None, tuning: Tuning | None = None):
        self._net = Evaluator.of(network or shipped_network())
        self._tuning = tuning or Tuning()
        self._tree = Tree.new(2 * MOST_MOVES)
        self._endgame = endgame.Endgame.new()
        self._solved_lines: dict[int, list[int]] = {}

    def loaded(self, position: Array) -> MultiplayerSearcher:
        """Returns this searcher, once it has run all its compiled code on a position."""
        self._solve(position, 0)
        self.think(position, 1)
        return self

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
        started = time.perf_counter()
        if seconds:
            nodes = min(nodes, int(seconds * 10**7))
        self._solved_lines = {}
        takes = takes_left(position)
        solving_nodes = max(_ALWAYS_SOLVED, nodes // 8 if seconds else nodes)
        thought = None
        if can_end(position) and math.factorial(takes) * 2**takes <= solving_nodes:
            thought = self._solve(position, solving_nodes)
        if thought is None:
            nodes = min(nodes, 40 * 5**takes)  # few takes leave few lines
            deadline = started + _SURVEY_SHARE * seconds if seconds else None
            self.survey(position, int(_SURVEY_SHARE * nodes), deadline, among)
            thought = self._final(position, max(2, ranked), wanted)
        moves = [scored for scored in thought.moves if not among or scored.code in among]
        chosen = [scored for rank, scored in enumerate(moves) if rank < ranked or scored.code == wanted]
        return thought._replace(moves=chosen)

    def survey(self, position: Array, nodes: int, deadline: float | None = None, among: Sequence[int] = ()) -> Tree:
        """Returns a new tree over the moves. It is this searcher's own, and lasts until its next search."""
        edges = min(_MOST_EDGES, _EDGES_A_NODE * int(nodes / _SURVEY_SHARE) + 32 * MOST_MOVES)
        if len(self._tree.links) != edges:
            self._tree = Tree.new(edges)
        prepare(self._net, position)
        self._tree.states[0] = position[:WIDTH]
        tree.plant(self._tree, self._net, self._tuning)
        if among:
            self._keep_only(among)
        if deadline is None:
            self._grow(ANY_MOVE, nodes, _UNLIMITED)
            return self._tree
        while self._tree.counters[NODES] < nodes and time.perf_counter() < deadline:
            self._grow(ANY_MOVE, int(self._tree.counters[NODES]) + _CLOCK_NODES, _UNLIMITED)
            if self._tree.stats[0, VISITS] >= _UNLIMITED:
                break
        return self._tree

    def _keep_only(self, codes: Sequence[int]) -> None:
        """Drop the other moves from the root of a tree that was just planted."""
        edges = np.arange(1, self._tree.links[0, COUNT] + 1)
        kept = edges[np.isin(self._tree.links[edges, MOVE], codes)]
        for table in (self._tree.links, self._tree.stats, self._tree.outcomes):
            table[1 : len(kept) + 1] = table[kept]
        self._tree.links[0, [COUNT, OPENED]] = len(kept)
        priors = self._tree.stats[1 : len(kept) + 1, tree.PRIOR]
        priors /= priors.sum()

    def _grow(self, edge: int, node_limit: int, visit_limit: int) -> None:
        tree.grow(self._tree, self._net, self._tuning, edge, node_limit, visit_limit)

    def _final(self, position: Array, count: int, wanted: int) -> Thought:
        """Search the survey's leaders and the wanted move about equally, so that their values can be compared."""
        stats = self._tree.stats
        edges = np.arange(1, self._tree.links[0, COUNT] + 1)
        by_promise = edges[np.lexsort((-stats[edges, WORTH], -stats[edges, VISITS]))].tolist()
        finalists = by_promise[:count]
        finalists += [edge for edge in by_promise[count:] if self._tree.links[edge, MOVE] == wanted]
        spare = stats[0, VISITS] * (1 - _SURVEY_SHARE) / _SURVEY_SHARE
        level = min(_UNLIMITED, _level(stats[finalists, VISITS].tolist(), 0.9 * spare))  # later lines are longer
        for edge in finalists:
            self._grow(edge, 2**62, level)
        finalists.sort(key=lambda edge: -stats[edge, WORTH])
        moves = [_scored(self._tree.links[edge, MOVE], self._tree.outcomes[edge], position) for edge in finalists]
        return Thought(moves, int(self._tree.counters[NODES]), is_whole=False)

    def _solve(self, position: Array, node_limit: int) -> Thought | None:
        """Returns every move in order, or None if that takes too many nodes."""
        prepare(self._net, position)
        work = self._endgame
        nodes = 0
        found = []
        lines = {}
        for code in distinct_moves(position).tolist():
            work.states[0] = after(position, code)[:WIDTH]
            nodes += endgame.solve(work, self._net, node_limit - nodes)
            if nodes > node_limit:
                return None
            replies = work.lines[0].tolist()
            lines[code] = [code, *replies[: replies.index(-1)]]
            scored = _scored(code, work.outcomes[0], position, is_proven=bool(work.is_final[0]))
            found.append((endgame.preference(work.outcomes[0], position), scored))
        self._solved_lines = lines
        found.sort(key=lambda pair: pair[0], reverse=True)
        return Thought([scored for _, scored in found], nodes, is_whole=True)

    def line(self, position: Array, first: int) -> list[int]:
        if self._solved_lines:
            return list(self._solved_lines[first])
        links = self._tree.links
        stats = self._tree.stats
        edge = 1 + links[1 : links[0, COUNT] + 1, MOVE].tolist().index(first)
        codes = [first]
        while links[edge, COUNT]:
            replies = links[edge, FIRST]
            edge = replies + int(stats[replies : replies + links[edge, OPENED], VISITS].argmax())
            if stats[edge, VISITS] < _SURE_VISITS:
                break
            codes.append(int(links[edge, MOVE]))
        return codes

    def margin(self, position: Array, seat: int) -> float:
        prepare(self._net, position)
        self._endgame.states[0] = position[:WIDTH]
        endgame.solve(self._endgame, self._net, 1)
        return float(self._endgame.outcomes[0, MARGIN, seat])


def _level(visits: list[float], spare: float) -> int:
    """Returns the number of visits to which `spare` more can bring the least visited moves."""
    ordered = sorted(visits)
    return int(min((sum(ordered[:count]) + spare) / count for count in range(1, len(ordered) + 1)))


def _scored(code: int, outcome: Array, position: Array, *, is_proven: bool = False) -> Scored:
    chances = outcome[CHANCE, : position[SEATS]].tolist()
    strengths = [math.log(max(chance, 1e-9)) for chance in chances]
    return Scored(int(code), outcome[MARGIN, : position[SEATS]].tolist(), strengths, chances if is_proven else None)
