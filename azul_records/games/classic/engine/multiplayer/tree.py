"""A tree to the end of the round, grown best first (PUCT). Each seat chooses by its own margin and win chance.

A move's worth is a mean over the lines tried after it, not the value of one line. So a rival's choice between two
moves that are alike to them, and far apart for us, counts as the toss-up that it is.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from azul_records.games.classic.engine.jit import entry, helper, subroutine
from azul_records.games.classic.engine.layout import PLAYER, TABLE, WIDTH, Array
from azul_records.games.classic.engine.multiplayer.network import (
    CHANCE,
    MARGIN,
    OUTCOME,
    Evaluator,
    evaluate,
    rate_moves,
)
from azul_records.games.classic.engine.state import MOST_MOVES, MOST_PLIES, generate, make

# An edge is a move and the position after it. Edge 0 stands for the root, and the root's moves follow it.
MOVE, FIRST, COUNT, OPENED = range(4)  # `links`: the replies are COUNT edges from FIRST, of which OPENED were tried
PRIOR, VISITS, WORTH = range(3)  # `stats`: WORTH is to the seat that made the move
NODES, EDGES = range(2)  # `counters`
ANY_MOVE = 0
_UNTHINKABLE = 6.0  # below the root, a move rated this far under the best is left out


class Tuning(NamedTuple):
    exploration: float = 14.0  # in points
    doubt: float = 2.0  # a move not yet tried counts as this many points worse than those that were
    win_worth: float = 20.0  # a certain win, in points of margin
    recency: float = 1.5  # 1 is a plain mean; more lets later, better informed lines weigh more
    root_flatness: float = 1.5  # the root's ratings are divided by this, so that more of its moves get a look


class Tree(NamedTuple):
    links: Array
    stats: Array
    outcomes: Array  # for the root's edges, the mean outcome
    states: Array  # by ply
    path: Array  # by ply, the edge that led there
    leaf: Array
    moves: Array
    ratings: Array
    counters: Array

    @classmethod
    def new(cls, edges: int) -> Tree:
        return cls(
            links=np.empty((edges, 4), np.int32),
            stats=np.empty((edges, 3), np.float32),
            outcomes=np.zeros((MOST_MOVES + 1, *OUTCOME)),
            states=np.zeros((MOST_PLIES, WIDTH), np.int64),
            path=np.zeros(MOST_PLIES, np.int64),
            leaf=np.zeros(OUTCOME),
            moves=np.zeros(MOST_MOVES, np.int64),
            ratings=np.zeros(MOST_MOVES, np.float32),
            counters=np.zeros(2, np.int64),
        )


@helper
def _bring_forward(tree: Tree, edge: int) -> None:
    """Swap the likeliest reply that was not yet tried into the next place."""
    place = tree.links[edge, FIRST] + tree.links[edge, OPENED]
    end = tree.links[edge, FIRST] + tree.links[edge, COUNT]
    if place == end:
        return
    best = place
    for reply in range(place + 1, end):
        if tree.stats[reply, PRIOR] > tree.stats[best, PRIOR]:
            best = reply
    tree.links[place, MOVE], tree.links[best, MOVE] = tree.links[best, MOVE], tree.links[place, MOVE]
    tree.stats[place, PRIOR], tree.stats[best, PRIOR] = tree.stats[best, PRIOR], tree.stats[place, PRIOR]


@subroutine
def _expand(tree: Tree, net: Evaluator, edge: int, state: Array, flatness: float) -> None:
    count = generate(state, tree.moves, True)
    rate_moves(net, state, tree.moves, count, tree.ratings)
    top = tree.ratings[0]
    for index in range(count):
        top = max(top, tree.ratings[index])
    first = tree.counters[EDGES]
    end = first
    total = 0.0
    for index in range(count):
        if edge == 0 or tree.ratings[index] > top - _UNTHINKABLE:
            tree.links[end, MOVE] = tree.moves[index]
            tree.stats[end, PRIOR] = math.exp(np.float32((tree.ratings[index] - top) / flatness))
            total += tree.stats[end, PRIOR]
            end += 1
    for reply in range(first, end):
        tree.links[reply, COUNT] = 0
        tree.stats[reply, PRIOR] /= total
        tree.stats[reply, VISITS] = 0
        tree.stats[reply, WORTH] = 0
    tree.links[edge, FIRST] = first
    tree.links[edge, COUNT] = end - first
    tree.links[edge, OPENED] = 0
    tree.counters[EDGES] = end
    _bring_forward(tree, edge)


@helper
def _choose(tree: Tree, edge: int, tuning: Tuning) -> int:
    """Returns the reply to follow: the best mix of worth and of promise not yet looked into."""
    first = tree.links[edge, FIRST]
    untried = first + tree.links[edge, OPENED]
    urge = np.float32(tuning.exploration * math.sqrt(tree.stats[edge, VISITS]))
    best = untried
    most = -math.inf
    visits = np.float32(0)
    worth = np.float32(0)
    for reply in range(first, untried):
        stats = tree.stats[reply]
        appeal = stats[WORTH] + urge * stats[PRIOR] / (np.float32(1) + stats[VISITS])
        visits += stats[VISITS]
        worth += stats[VISITS] * stats[WORTH]
        if appeal > most:
            best = reply
            most = appeal
    if untried == first + tree.links[edge, COUNT]:
        return best  # type: ignore[no-any-return]
    if untried == first or worth / visits - tuning.doubt + urge * tree.stats[untried, PRIOR] > most:
        tree.links[edge, OPENED] += 1
        _bring_forward(tree, edge)
        return untried  # type: ignore[no-any-return]
    return best  # type: ignore[no-any-return]


@helper
def _learn(tree: Tree, plies: int, tuning: Tuning) -> None:
    """Fold the leaf's outcome into every move of the path."""
    tree.stats[0, VISITS] += 1
    for ply in range(1, plies + 1):
        edge = tree.path[ply]
        mover = tree.states[ply - 1, PLAYER]
        weight = tuning.recency / (tuning.recency + tree.stats[edge, VISITS])
        worth = tree.leaf[MARGIN, mover] + tuning.win_worth * tree.leaf[CHANCE, mover]
        tree.stats[edge, WORTH] += weight * (worth - tree.stats[edge, WORTH])
        tree.stats[edge, VISITS] += 1
        if ply == 1:
            for row in range(OUTCOME[0]):
                for seat in range(OUTCOME[1]):
                    tree.outcomes[edge, row, seat] += weight * (tree.leaf[row, seat] - tree.outcomes[edge, row, seat])


@subroutine
def _try_line(tree: Tree, net: Evaluator, tuning: Tuning, first_edge: int) -> None:
    """Walk to a position not seen before, or to the round's end, and learn from its value."""
    edge = first_edge
    ply = 0
    while True:
        if ply > 0 or edge == ANY_MOVE:
            edge = _choose(tree, edge, tuning)
        make(tree.states[ply], tree.links[edge, MOVE], tree.states[ply + 1])
        ply += 1
        tree.path[ply] = edge
        if tree.states[ply, TABLE] == 0 or tree.stats[edge, VISITS] == 0:
            break
        if tree.links[edge, COUNT] == 0:
            if tree.counters[EDGES] + MOST_MOVES > len(tree.links):
                break
            _expand(tree, net, edge, tree.states[ply], 1.0)
    evaluate(net, tree.states[ply], tree.leaf)
    _learn(tree, ply, tuning)
    tree.counters[NODES] += ply


@entry
def plant(tree: Tree, net: Evaluator, tuning: Tuning) -> None:
    """Start a tree on `tree.states[0]`, and value each of its moves once."""
    tree.counters[NODES] = 0
    tree.counters[EDGES] = 1
    tree.stats[0, VISITS] = 0
    _expand(tree, net, 0, tree.states[0], tuning.root_flatness)
    tree.links[0, OPENED] = tree.links[0, COUNT]
    for edge in range(1, tree.links[0, COUNT] + 1):
        _try_line(tree, net, tuning, edge)


@entry
def grow(tree: Tree, net: Evaluator, tuning: Tuning, first_edge: int, node_limit: int, visit_limit: int) -> None:
    """Try lines that start with one of the root's edges, or with `ANY_MOVE`, until a limit is reached."""
    while tree.counters[NODES] < node_limit and tree.stats[first_edge, VISITS] < visit_limit:
        _try_line(tree, net, tuning, first_edge)
