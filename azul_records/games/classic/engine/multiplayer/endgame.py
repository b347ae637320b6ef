"""Every way to play a round's last moves, each seat choosing its result first, then its margin, then its score."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from azul_records.games.classic.engine.jit import entry, helper
from azul_records.games.classic.engine.layout import PLAYER, TABLE, WIDTH, Array
from azul_records.games.classic.engine.multiplayer.network import CHANCE, MARGIN, OUTCOME, SCORE, Evaluator, evaluate
from azul_records.games.classic.engine.state import MOST_MOVES, MOST_PLIES, generate, is_over, make

_COUNT, _TRIED = range(2)
_WANTS = (CHANCE, MARGIN, SCORE)


class Endgame(NamedTuple):
    """All by ply. After `solve`, ply 0 of `outcomes`, `lines` and `is_final` holds the answer."""

    states: Array
    moves: Array
    frames: Array
    outcomes: Array
    lines: Array  # best play from that ply on, ended by -1
    is_final: Array  # whether that line ends the game

    @classmethod
    def new(cls) -> Endgame:
        return cls(
            states=np.zeros((MOST_PLIES, WIDTH), np.int64),
            moves=np.zeros((MOST_PLIES, MOST_MOVES), np.int64),
            frames=np.zeros((MOST_PLIES, 2), np.int64),
            outcomes=np.zeros((MOST_PLIES, *OUTCOME)),
            lines=np.zeros((MOST_PLIES, MOST_PLIES), np.int64),
            is_final=np.zeros(MOST_PLIES, np.bool_),
        )


def preference(outcome: Array, position: Array) -> list[float]:
    """Returns what the seat to move wants of an outcome, most important first."""
    return [outcome[row, position[PLAYER]] for row in _WANTS]


@helper
def _prefers(seat: int, outcome: Array, other: Array) -> bool:
    for row in _WANTS:
        if outcome[row, seat] != other[row, seat]:
            return outcome[row, seat] > other[row, seat]  # type: ignore[no-any-return]
    return False


@helper
def _adopt(work: Endgame, ply: int) -> None:
    """Make the move just tried the best one at this ply."""
    for row in range(OUTCOME[0]):
        for seat in range(OUTCOME[1]):
            work.outcomes[ply, row, seat] = work.outcomes[ply + 1, row, seat]
    work.is_final[ply] = work.is_final[ply + 1]
    work.lines[ply, 0] = work.moves[ply, work.frames[ply, _TRIED] - 1]
    for index in range(MOST_PLIES - 1):
        work.lines[ply, index + 1] = work.lines[ply + 1, index]
        if work.lines[ply + 1, index] < 0:
            break


@helper
def _enter(work: Endgame, net: Evaluator, ply: int) -> None:
    state = work.states[ply]
    work.frames[ply, _TRIED] = 0
    work.frames[ply, _COUNT] = generate(state, work.moves[ply], True)
    if state[TABLE] == 0:
        evaluate(net, state, work.outcomes[ply])
        work.is_final[ply] = is_over(state)
        work.lines[ply, 0] = -1


@entry
def solve(work: Endgame, net: Evaluator, node_limit: int) -> int:
    """Play out `work.states[0]`. Returns the positions visited: more than `node_limit` means that it gave up."""
    nodes = 1
    ply = 0
    _enter(work, net, ply)
    while nodes <= node_limit:
        tried = work.frames[ply, _TRIED]
        if tried < work.frames[ply, _COUNT]:
            make(work.states[ply], work.moves[ply, tried], work.states[ply + 1])
            work.frames[ply, _TRIED] += 1
            nodes += 1
            ply += 1
            _enter(work, net, ply)
        elif ply == 0:
            break
        else:
            ply -= 1
            mover = work.states[ply, PLAYER]
            if work.frames[ply, _TRIED] == 1 or _prefers(mover, work.outcomes[ply + 1], work.outcomes[ply]):
                _adopt(work, ply)
    return nodes
