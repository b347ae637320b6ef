"""A tree to the end of the round, grown best first. Each seat wants its margin over the best of the others.

A position is worth a blend of its own estimate and of its best move's worth. So a value rests on every position along
a line, and one estimate that is far off does not decide it.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from azul_records.analysis.search.evaluation import AnyEvaluation
from azul_records.analysis.search.network import Network
from azul_records.analysis.standing import margin_of
from azul_records.core.event_position import EventPosition

_FORESIGHT = 0.7  # the best move's share in a position's worth
_CURIOSITY = 2.0  # in points: how much worse a move may look, and still be tried soon
_TIE_BREAK = 0.001  # added to a winner's final score
_DECIMALS = 6  # beyond them, processors differ


class Node:
    """The position after `move`. `scores` are the expected final ones, and `worth` the margin of the move's maker."""

    __slots__ = ("children", "estimate", "is_exact", "is_settled", "move", "position", "scores", "visits", "worth")

    def __init__(self, move: str, position: EventPosition, estimate: list[float]):
        self.move = move
        self.position = position
        self.estimate = estimate
        self.scores = estimate
        self.worth = 0.0
        self.visits = 0
        self.children: list[Node] = []
        self.is_settled = not position.is_mid_round  # every line from here was followed to the round's end
        self.is_exact = position.phase == "over"  # and to the game's, with no move left out and no chance

    @property
    def best(self) -> Node:
        return max(self.children, key=_worth)

    def line(self) -> list[Node]:
        """Returns this node, and the best ones that are known to follow it."""
        nodes = [self]
        while nodes[-1].children:
            nodes.append(nodes[-1].best)
        return nodes


def _worth(node: Node) -> float:
    return node.worth


class Tree:
    """The search of one position, which must hide nothing: see `Position.as_seen`. `nodes` counts the positions."""

    def __init__(self, evaluation: AnyEvaluation, network: Network, position: EventPosition, moves: Sequence[str]):
        self._evaluation = evaluation
        self._network = network
        self.nodes = 0
        self.root = Node("", position, [])
        self._expand(self.root, moves)

    @property
    def is_exact(self) -> bool:
        """Whether every way to play on was followed to the game's end."""
        return self._is_exact(self.root)

    def ranked(self) -> list[Node]:
        """Returns the first moves, best first."""
        return sorted(self.root.children, key=_worth, reverse=True)

    def grow(self, among: Sequence[Node] = ()) -> bool:
        """Look one move further along one line, which begins with one of `among` if any are given.

        Returns False where nothing is left to look at.
        """
        path = [self.root]
        choices = among or self.root.children
        while choices:
            unsettled = [node for node in choices if not node.is_settled]
            if not unsettled:
                return False
            path.append(_most_urgent(unsettled, path[-1].visits))
            choices = path[-1].children
        self._expand(path[-1], self._evaluation.candidates(path[-1].position))
        for parent, node in reversed(list(pairwise(path))):
            self._update(node, parent.position.player)
        self.root.visits += 1
        return True

    def play_out(self, node: Node) -> list[Node]:
        """Returns a node's best line, carried on at a glance to the round's end. No value changes."""
        line = node.line()
        while line[-1].position.is_mid_round:
            last = Node("", line[-1].position, [])
            self._expand(last, self._evaluation.candidates(last.position))
            line.append(last.best)
        return line

    def _expand(self, node: Node, moves: Sequence[str]) -> None:
        positions = [self._evaluation.after(node.position, move) for move in moves]
        for move, position, estimate in zip(moves, positions, self._estimates(positions), strict=True):
            child = Node(move, position, estimate)
            child.worth = margin_of(estimate, node.position.player)
            node.children.append(child)
        self.nodes += len(moves)

    def _estimates(self, positions: list[EventPosition]) -> list[list[float]]:
        inputs = np.array([self._evaluation.inputs(position) for position in positions], np.float64)
        estimates: list[list[float]] = self._network.final_scores(inputs).round(_DECIMALS).tolist()
        for index, position in enumerate(positions):
            if position.phase == "over":
                estimates[index] = _final_scores(position)
        return estimates

    def _update(self, node: Node, mover: int) -> None:
        node.visits += 1
        best = node.best
        node.is_settled = all(child.is_settled for child in node.children)
        if node.is_settled:
            node.scores = best.scores
            node.is_exact = self._is_exact(node)
        else:
            pairs = zip(node.estimate, best.scores, strict=True)
            node.scores = [(1 - _FORESIGHT) * own + _FORESIGHT * later for own, later in pairs]
        node.worth = margin_of(node.scores, mover)

    def _is_exact(self, node: Node) -> bool:
        if not all(child.is_exact for child in node.children):
            return False
        return self._evaluation.is_whole(node.position, [child.move for child in node.children])


def _most_urgent(nodes: list[Node], visits: int) -> Node:
    urge = _CURIOSITY * math.sqrt(math.log(visits + 2))
    return max(nodes, key=lambda node: node.worth + urge / math.sqrt(node.visits + 1))


def _final_scores(final: EventPosition) -> list[float]:
    scores = list(map(float, final.scores))
    for seat in final.winners:
        scores[seat - 1] += _TIE_BREAK
    return scores
