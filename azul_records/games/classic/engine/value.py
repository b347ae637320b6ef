"""What a two-player position is worth: the expected final margin, from a small network.

Its first layer sees one board, the next deal's expected colors, and how long the rival's longest row is. From it come
that board's heads: what the later rounds will add to the score that it would have if the round ended now, and a
correction for each color and size of heap on the table. A search meets few distinct boards, so these are cached. A
joint layer then sees both boards and the table, and adds what neither board shows alone.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from azul_records.games.classic.engine.inputs import (
    FACTS,
    FUTURE,
    HEADS,
    MOST_INPUTS,
    board_inputs,
    expect_deal,
    heap_head,
    table_facts,
    weigh_future,
)
from azul_records.games.classic.engine.jit import entry, helper, subroutine, wide
from azul_records.games.classic.engine.kernel import count_of
from azul_records.games.classic.engine.layout import BOARDS, LONGEST, SCORES, TABLE, WALL_KIND, Array
from azul_records.games.classic.engine.simd import ROW, aligned, aligned_zeros, rectified_dot, sum_rows
from azul_records.games.classic.engine.state import BOARD_BITS, is_over, mix, next_to_move
from azul_records.games.classic.engine.tiling import Tiler, adopt, settle, tile
from azul_records.games.classic.engine.walls import bonus_of, full_rows

POINT = 100  # values are in hundredths of a point
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
CHOSEN_COLUMNS_FILE = Path(__file__).with_name("weights_chosen_columns.npz")
JOINT = ROW
MOVING, WAITING = range(2)  # a board's role
_SLOTS = 2**14
# Once a board's heads for the later rounds are added up, their places in the cache hold these.
_EXPECTED = FUTURE
_FINAL = FUTURE + 1


class Network(NamedTuple):
    first: Array  # a board's inputs to the first layer
    second: Array  # by role: the first layer to the heads, and to the joint layer
    table: Array  # the table's facts to the joint layer
    joint: Array  # the joint layer to the margin of the seat to move

    @classmethod
    def load(cls, path: Path) -> Network:
        with np.load(path) as saved:
            return cls(*(saved[name].astype(np.float32) for name in cls._fields))


@cache
def shipped_network(chooses_columns: bool) -> Network:
    """Returns the network that comes with the package for the standard wall, or the one for the others."""
    return Network.load(CHOSEN_COLUMNS_FILE if chooses_columns else WEIGHTS_FILE)


class Evaluator(NamedTuple):
    """A network with its cache and scratch space, for one thread."""

    weights: Network
    tiler: Tiler
    surplus: Array
    future_shares: Array
    keys: Array
    rows: Array  # `weights.table`, then two for each cached board: its heads, and its term of the joint layer
    outputs: Array  # by slot, those two rows as one
    first_layer: Array
    joint_layer: Array
    picks: Array
    scales: Array
    ones: Array

    @classmethod
    def of(cls, network: Network) -> Evaluator:
        rows = aligned_zeros(FACTS + 2 * _SLOTS, JOINT)
        rows[:FACTS] = network.table
        return cls(
            weights=Network(*map(aligned, network)),
            tiler=Tiler.new(),
            surplus=np.zeros(5, np.float32),
            future_shares=np.zeros(HEADS, np.float32),
            keys=np.full(_SLOTS, -1, np.int64),
            rows=rows,
            outputs=rows[FACTS:].reshape(_SLOTS, HEADS + JOINT),
            first_layer=aligned_zeros(network.first.shape[1]),
            joint_layer=aligned_zeros(JOINT),
            picks=np.zeros(max(MOST_INPUTS, network.first.shape[1]), np.int32),
            scales=np.zeros(max(MOST_INPUTS, network.first.shape[1]), np.float32),
            ones=np.ones(MOST_INPUTS, np.float32),
        )


@entry
def prepare(net: Evaluator, position: Array) -> None:
    """Get ready to value the positions of this one's round."""
    if adopt(net.tiler, position):
        expect_deal(position, net.surplus)
        weigh_future(position, net.surplus, net.future_shares)
        for slot in range(_SLOTS):
            net.keys[slot] = -1


@subroutine
def _read_board(net: Evaluator, seat: int, role: int, board: int, rival_row: int, outputs: Array) -> None:
    setting = net.tiler.setting
    tiled = tile(net.tiler, seat, board, rival_row == 5)
    count = board_inputs(setting, net.surplus, seat, board, tiled, rival_row, net.picks, net.scales)
    sum_rows(net.first_layer, net.weights.first, net.picks, net.scales, count)
    firing = 0
    for unit in range(len(net.first_layer)):
        net.picks[firing] = unit
        net.scales[firing] = net.first_layer[unit]
        firing += net.first_layer[unit] > 0  # a branch here would be mispredicted half of the time
    sum_rows(outputs, net.weights.second[role], net.picks, net.scales, firing)
    secured = max(0, setting[SCORES + seat] + tiled.gain) + bonus_of(setting[WALL_KIND], tiled.wall, tiled.board)
    rows = full_rows(tiled.wall)
    to_come = np.float32(0)
    if rows == 0 and rival_row < 5:
        for head in range(FUTURE, HEADS):
            to_come += net.future_shares[head] * outputs[head]
    outputs[_EXPECTED] = secured + to_come
    outputs[_FINAL] = POINT * secured + rows  # a hundredth a full row breaks ties


@helper
def _board_slot(net: Evaluator, state: Array, seat: int, role: int) -> int:
    """Returns the place in the cache of a seat's board, which is read if it is not there."""
    board = state[BOARDS + seat]
    rival_row = count_of(state[LONGEST], 1 - seat)
    key = board | rival_row << BOARD_BITS
    slot = (mix(key) << 2 | seat << 1 | role) & (_SLOTS - 1)
    if net.keys[slot] != key:
        net.keys[slot] = key
        _read_board(net, seat, role, board, rival_row, net.outputs[slot])
    return slot


@helper
def _margin(net: Evaluator, state: Array, seat: int) -> int:
    settle(net.tiler, state)
    mover = next_to_move(state)
    moving = _board_slot(net, state, mover, MOVING)
    waiting = _board_slot(net, state, 1 - mover, WAITING)
    if is_over(state):
        lead = wide(net.outputs[moving, _FINAL] - net.outputs[waiting, _FINAL])
        return lead if seat == mover else -lead
    points = net.outputs[moving, _EXPECTED] - net.outputs[waiting, _EXPECTED]
    for color in range(5):
        size = count_of(state[TABLE], color)
        head = heap_head(color, size)
        points += (net.outputs[moving, head] - net.outputs[waiting, head]) * np.float32(size != 0)
    count = table_facts(state, net.picks)
    net.picks[count] = FACTS + 2 * moving + 1
    net.picks[count + 1] = FACTS + 2 * waiting + 1
    sum_rows(net.joint_layer, net.rows, net.picks, net.ones, count + 2)
    lead = wide(np.float32(POINT) * (points + rectified_dot(net.joint_layer, net.weights.joint)))
    return lead if seat == mover else -lead


@entry
def expected_margin(net: Evaluator, state: Array, seat: int) -> int:
    """Returns the network's estimate of a seat's final margin, for callers in plain Python."""
    return _margin(net, state, seat)


@helper
def worth(net: Evaluator, state: Array, seat: int, stake: int) -> int:
    """Returns the expected final margin of one of two players, moved by `stake` where the game is over, won or lost."""
    margin = _margin(net, state, seat)
    if margin == 0 or not is_over(state):
        return margin
    return margin + stake if margin > 0 else margin - stake
