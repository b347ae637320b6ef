"""Two-player alpha-beta to the round's end, with a transposition table, history ordering and late-move reductions.

A line ends early where the network's estimate is far outside the window. The search keeps its own stack, since numba
cannot cache a recursive function reliably.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from azul_records.games.classic.engine.jit import entry, helper, subroutine
from azul_records.games.classic.engine.kernel import CENTER, FLOOR, count_of, line_count
from azul_records.games.classic.engine.layout import BOARDS, PLAYER, TABLE, WIDTH, Array
from azul_records.games.classic.engine.specials import MOVE_BITS, source_of
from azul_records.games.classic.engine.state import MOST_MOVES, MOST_PLIES, generate, is_last_round, make, state_hash
from azul_records.games.classic.engine.value import Evaluator, worth

INFINITE = 10**6
# What a value rests on: a line cut short of the round's end, or a guess at later rounds. Neither: it is exact.
HORIZON = 1
ESTIMATE = 2
ABORTED = 4
NODES, NODE_LIMIT, SALT, TABLE_MASK, ROOT_SEAT, STAKE = range(6)  # the fields of `Workspace.counters`
CODE, VALUE, FLAGS, WANTED = range(4)  # the fields of a root move. Only a WANTED move's value is more than a bound.
_DEPTH, _ALPHA, _BETA, _FIRST_ALPHA, _BEST, _BEST_MOVE, _FLAGS, _TRIED, _COUNT, _STAGE, _KEY, _SIDE = range(12)
_PRUNING_DEPTH = 8
_REACH_A_PLY = 75  # hundredths of a point
_FULL, _SCOUT, _REDUCED = range(3)
_EXACT, _LOWER, _UPPER = range(3)
_NO_MOVE = _MOVE_MASK = (1 << MOVE_BITS) - 1
# A table row is a key, and these above the best move.
_FLAGS_AT = MOVE_BITS
_BOUND_AT = _FLAGS_AT + 2
_DEPTH_AT = _BOUND_AT + 2
_VALUE_AT = _DEPTH_AT + 8


class Workspace(NamedTuple):
    states: Array
    frames: Array
    moves: Array
    table: Array
    history: Array
    counters: Array

    @classmethod
    def new(cls, table_rows: int) -> Workspace:
        shapes = (MOST_PLIES, WIDTH), (MOST_PLIES, 12), (MOST_PLIES, MOST_MOVES), (table_rows, 2), 2 * 2 * 8 * 64, 6
        return cls(*(np.zeros(shape, np.int64) for shape in shapes))


@helper
def _history_slot(state: Array, move: int) -> int:
    taken = min(7, count_of(state[source_of(move)], (move >> 3) & 7))
    return ((state[PLAYER] * 2 + (source_of(move) == CENTER)) * 8 + taken) * 64 + (move & 63)  # type: ignore[no-any-return]


@helper
def _ordered_moves(work: Workspace, state: Array, moves: Array, first: int) -> int:
    """Generate the moves, each with its promise in the bits above it."""
    count = generate(state, moves, True)
    board = state[BOARDS + state[PLAYER]]
    for index in range(count):
        move = moves[index]
        taken = count_of(state[source_of(move)], (move >> 3) & 7)
        target = move & 7
        free = 0 if target == FLOOR else target + 1 - line_count(board, target)
        promise = 3 * min(taken, free) - 3 * max(0, taken - free) + 4 * (0 < free <= taken)
        promise = (1 << 30) if move == first else 64 * promise + work.history[_history_slot(state, move)]
        moves[index] = promise << MOVE_BITS | move
    return count


@helper
def _pick(moves: Array, tried: int, count: int) -> int:
    """Swap the most promising move not yet tried into place."""
    best = tried
    most = moves[tried]
    for index in range(tried + 1, count):
        if moves[index] > most:
            best = index
            most = moves[index]
    moves[best] = moves[tried]
    moves[tried] = most
    return most & _MOVE_MASK  # type: ignore[no-any-return]


@helper
def _reward(work: Workspace, state: Array, move: int, amount: int) -> None:
    slot = _history_slot(state, move & _MOVE_MASK)
    work.history[slot] += amount - ((work.history[slot] * abs(amount)) >> 11)  # stays within 2048 of zero


@helper
def _store(work: Workspace, frame: Array) -> None:
    bound = _LOWER if frame[_BEST] >= frame[_BETA] else _UPPER if frame[_BEST] <= frame[_FIRST_ALPHA] else _EXACT
    depth = frame[_DEPTH] if frame[_FLAGS] & HORIZON else 255
    row = work.table[frame[_KEY] & work.counters[TABLE_MASK]]
    row[0] = frame[_KEY] ^ work.counters[SALT]
    row[1] = frame[_BEST] << _VALUE_AT | depth << _DEPTH_AT | bound << _BOUND_AT
    row[1] |= frame[_FLAGS] << _FLAGS_AT | frame[_BEST_MOVE]


@helper
def _open(work: Workspace, ply: int, depth: int, alpha: int, beta: int) -> None:
    """Set up a frame. The window is given from the root player's side, and kept from the mover's."""
    frame = work.frames[ply]
    side = 1 if work.states[ply, PLAYER] == work.counters[ROOT_SEAT] else -1
    frame[_SIDE] = side
    frame[_DEPTH] = depth
    frame[_ALPHA], frame[_BETA] = (alpha, beta) if side > 0 else (-beta, -alpha)


@helper
def _descend(work: Workspace, ply: int, stage: int) -> None:
    frame = work.frames[ply]
    frame[_STAGE] = stage
    depth = frame[_DEPTH] - 1
    alpha = frame[_ALPHA]
    beta = frame[_BETA] if stage == _FULL else alpha + 1
    if stage == _REDUCED:
        depth -= 1 + (frame[_TRIED] > 8 and depth > 2)
    _open(work, ply + 1, depth, alpha if frame[_SIDE] > 0 else -beta, beta if frame[_SIDE] > 0 else -alpha)


@helper
def _is_far_from_window(frame: Array, estimate: int) -> bool:
    """Returns whether a search to the frame's depth is unlikely to bring the network's estimate into the window."""
    reach = _REACH_A_PLY * (frame[_DEPTH] + 1)
    return estimate - reach >= frame[_BETA] or estimate + reach <= frame[_ALPHA]  # type: ignore[no-any-return]


@subroutine
def _alpha_beta(work: Workspace, net: Evaluator) -> tuple[int, int]:
    """Returns the value for the root player of the position opened at ply 1, and its flags."""
    ply = 1
    value = 0
    flags = 0
    entering = True
    while ply:
        state = work.states[ply]
        frame = work.frames[ply]
        moves = work.moves[ply]
        if entering:
            work.counters[NODES] += 1
            is_leaf = state[TABLE] == 0 or frame[_DEPTH] <= 0
            # With a stake, a window can lie beyond every estimate, so that none says anything about it.
            if is_leaf or (frame[_DEPTH] <= _PRUNING_DEPTH and not work.counters[STAKE]):
                value = worth(net, state, work.counters[ROOT_SEAT], work.counters[STAKE])
                is_leaf = is_leaf or _is_far_from_window(frame, value * frame[_SIDE])
            if is_leaf:
                flags = HORIZON if state[TABLE] else 0 if is_last_round(state) else ESTIMATE
                ply = ply - 1
                entering = False
                continue
            if work.counters[NODES] > work.counters[NODE_LIMIT]:
                return 0, ABORTED
            frame[_KEY] = state_hash(state)
            first = _NO_MOVE
            row = work.table[frame[_KEY] & work.counters[TABLE_MASK]]
            if row[0] == frame[_KEY] ^ work.counters[SALT]:
                known = row[1] >> _VALUE_AT
                bound = (row[1] >> _BOUND_AT) & 3
                first = row[1] & _MOVE_MASK
                settles = bound == _EXACT or (known >= frame[_BETA] if bound == _LOWER else known <= frame[_ALPHA])
                if settles and (row[1] >> _DEPTH_AT) & 255 >= frame[_DEPTH]:
                    value = known * frame[_SIDE]
                    flags = (row[1] >> _FLAGS_AT) & 3
                    ply = ply - 1
                    entering = False
                    continue
            frame[_COUNT] = _ordered_moves(work, state, moves, first)
            frame[_FIRST_ALPHA] = frame[_ALPHA]
            frame[_BEST] = -INFINITE
            frame[_BEST_MOVE] = first
            frame[_FLAGS] = frame[_TRIED] = 0
        else:
            found = value * frame[_SIDE]
            move = moves[frame[_TRIED] - 1] & _MOVE_MASK
            if found > frame[_ALPHA] and (
                frame[_STAGE] == _REDUCED or (frame[_STAGE] == _SCOUT and found < frame[_BETA])
            ):
                _descend(work, ply, frame[_STAGE] - 1)
                ply = ply + 1
                entering = True
                continue
            frame[_FLAGS] |= flags
            frame[_BEST] = max(frame[_BEST], found)
            if found > frame[_ALPHA]:
                frame[_ALPHA] = found
                frame[_BEST_MOVE] = move
            if found >= frame[_BETA]:
                amount = min(400, 16 * frame[_DEPTH] * frame[_DEPTH])
                _reward(work, state, move, amount)
                for index in range(frame[_TRIED] - 1):
                    _reward(work, state, moves[index], -amount)
                # this move alone proves the bound
                frame[_FLAGS] = flags
                frame[_COUNT] = 0
            elif frame[_DEPTH] <= 2 and 6 + 6 * frame[_DEPTH] <= frame[_TRIED] < frame[_COUNT]:
                # near the horizon, skip the least promising
                frame[_FLAGS] = frame[_FLAGS] | HORIZON
                frame[_COUNT] = 0
            if frame[_TRIED] >= frame[_COUNT]:
                _store(work, frame)
                value = frame[_BEST] * frame[_SIDE]
                flags = frame[_FLAGS]
                ply = ply - 1
                continue
        make(state, _pick(moves, frame[_TRIED], frame[_COUNT]), work.states[ply + 1])
        frame[_TRIED] += 1
        is_late = frame[_TRIED] > 3 and frame[_DEPTH] > 2
        _descend(work, ply, _FULL if frame[_TRIED] == 1 or frame[_DEPTH] == 1 else _REDUCED if is_late else _SCOUT)
        ply = ply + 1
        entering = True
    return value, flags


@entry
def search_moves(work: Workspace, net: Evaluator, root: Array, depth: int, ranked: int) -> int:
    """Search the root's moves in order, and return how many were done before the node limit.

    The position is `work.states[0]`. The best `ranked` moves and the WANTED ones get true values, the others bounds.
    """
    work.counters[ROOT_SEAT] = work.states[0, PLAYER]
    leaders = work.moves[0]  # the best values so far, in order
    for rank in range(ranked):
        leaders[rank] = -INFINITE
    for index in range(len(root)):
        make(work.states[0], root[index, CODE], work.states[1])
        alpha = -INFINITE if root[index, WANTED] else leaders[ranked - 1]
        stage = _FULL if alpha == -INFINITE else _REDUCED if index > 5 + ranked and depth > 3 else _SCOUT
        while True:
            _open(work, 1, depth - 1 - (stage == _REDUCED), alpha, INFINITE if stage == _FULL else alpha + 1)
            value, flags = _alpha_beta(work, net)
            if flags == ABORTED:
                return index
            if stage == _FULL or value <= alpha:
                break
            stage -= 1
        # A bound that equals the last leader's value must sort after it.
        root[index, VALUE] = min(value, alpha - 1) if value <= alpha else value
        root[index, FLAGS] = flags
        for rank in range(ranked):
            if value > leaders[rank]:
                leaders[rank], value = value, leaders[rank]
    return len(root)


@entry
def known_move(work: Workspace, state: Array) -> int:
    """Returns the best move that the last search found in a position, or -1."""
    key = state_hash(state)
    row = work.table[key & work.counters[TABLE_MASK]]
    is_known = row[0] == key ^ work.counters[SALT] and (row[1] >> _BOUND_AT) & 3 == _EXACT
    return row[1] & _MOVE_MASK if is_known else -1
