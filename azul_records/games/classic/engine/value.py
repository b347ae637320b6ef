"""What a two-player position is worth: each player's expected final score, from a small network over their board.

The network sees one board and how long the rivals' longest row is. Its first output is what the later rounds will add
to the score that the board would have if the round ended now. The others correct that for the tiles still on the
table: one for each color and size of heap, for the player to move and for a waiting one. A search meets few distinct
boards, so the outputs are cached, and most evaluations are a dozen look-ups.
"""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from azul_records.games.classic.engine.jit import entry, helper, subroutine
from azul_records.games.classic.engine.kernel import (
    MARKER_AT,
    color_fill,
    column_fill,
    column_of,
    completed,
    count_of,
    end_bonus,
    floor_items,
    line_color,
    line_count,
    longest_row,
    room,
    row_fill,
    tile_board,
    tile_points,
)
from azul_records.games.classic.engine.layout import BOARDS, LONGEST, PLAYER, SCORES, TABLE, Array
from azul_records.games.classic.engine.simd import ROW, sum_rows
from azul_records.games.classic.engine.state import mix

POINT = 100  # values are in hundredths of a point
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
FEATURES = 315
MOST_ACTIVE = 88
HIDDEN = ROW
OUTPUTS = ROW
HEAP_SIZES = 6
SIZE_CLASS = np.array([0, 0, 1, 2, 3, 4, 4] + [5] * 249, np.int8)
# A cache row is the network's outputs, of which the last three make room for these.
GAIN = 61
BONUS = 62
ROWS = 63
CACHE_ROWS = 2**15


class Network(NamedTuple):
    """Two layers. A `leak` of 1 makes the model linear."""

    first: Array
    second: Array
    leak: float = 0.0

    @classmethod
    def blank(cls) -> Network:
        return cls(np.zeros((FEATURES, HIDDEN), np.float32), np.zeros((HIDDEN, OUTPUTS), np.float32))

    @classmethod
    def load(cls, path: Path) -> Network:
        with np.load(path) as saved:
            return cls(saved["first"].astype(np.float32), saved["second"].astype(np.float32), float(saved["leak"]))


@cache
def shipped_network() -> Network:
    """Returns the network whose weights come with the package."""
    return Network.load(WEIGHTS_FILE)


class Evaluator(NamedTuple):
    first: Array
    second: Array
    leak: np.float32
    keys: Array
    rows: Array
    active: Array
    sums: Array

    @classmethod
    def of(cls, network: Network) -> Evaluator:
        keys = np.full(CACHE_ROWS, -1, np.int64)
        rows = np.zeros((CACHE_ROWS, OUTPUTS), np.int16)
        scratch = np.zeros(MOST_ACTIVE, np.int16), np.ones((3, MOST_ACTIVE), np.float32)
        first, second = (np.ascontiguousarray(layer, np.float32) for layer in network[:2])
        return cls(first, second, np.float32(network.leak), keys, rows, *scratch)


@subroutine
def features(board: int, rival_row: int, active: Array) -> int:
    """Write the indices of the inputs that are on, and return their number."""
    tiled = tile_board(board)[0]
    active[0] = (board >> MARKER_AT) & 1
    active[1] = 2 + floor_items(board)
    active[2] = 10 + rival_row
    active[3] = 16 + longest_row(board)
    active[4] = 22 + max(rival_row, longest_row(board))
    count = 5
    for index in range(5):
        held = line_count(board, index)
        most_room = 0
        for line in range(5):
            most_room = max(most_room, room(board, line, index))
            active[count] = 28 + 5 * index + line
            count += (tiled >> (5 * index + line)) & 1
        active[count] = 53 + 6 * index + row_fill(tiled, index)
        active[count + 1] = 83 + 6 * index + column_fill(tiled, index)
        active[count + 2] = 113 + 6 * index + color_fill(tiled, index)
        active[count + 3] = 143 + 6 * index + most_room
        active[count + 4] = 173 + index * (index + 3) // 2 + held
        count += 5
        if 0 < held <= index:
            color = line_color(board, index)
            missing = index - held
            column = column_of(index, color)
            active[count] = 193 + 5 * index + column
            active[count + 1] = 218 + 5 * missing + color
            active[count + 2] = 238 + 8 * missing + min(7, tile_points(tiled, index, column) - 1)
            active[count + 3] = 270 + 5 * missing + column_fill(tiled, column)
            active[count + 4] = 290 + 5 * missing + color_fill(tiled, color)
            count += 5
    if floor_items(board) == 0:
        active[count] = 310 + min(4, longest_row(board))
        count += 1
    return count


@subroutine
def _fill_row(net: Evaluator, board: int, rival_row: int, slot: int) -> None:
    hidden = net.sums[0]
    outputs = net.sums[1]
    ones = net.sums[2]
    sum_rows(hidden, net.first, net.active, ones, features(board, rival_row, net.active))
    firing = 0
    for unit in range(HIDDEN):
        level = max(hidden[unit], net.leak * hidden[unit])
        net.active[firing] = unit
        hidden[firing] = level
        firing += level != 0
    sum_rows(outputs, net.second, net.active, hidden, firing)
    row = net.rows[slot]
    for output in range(OUTPUTS):
        row[output] = np.int32(outputs[output] * np.float32(POINT))
    tiled, gain = tile_board(board)
    row[GAIN] = gain
    row[ROWS] = completed(tiled)[0]
    row[BONUS] = end_bonus(tiled)


@helper
def longest_rival_row(state: Array, seat: int) -> int:
    """Returns the most tiles that another seat has in one wall row."""
    rivals = state[LONGEST] & ~(255 << (8 * seat))
    return max(max(count_of(rivals, 0), count_of(rivals, 1)), max(count_of(rivals, 2), count_of(rivals, 3)))


@helper
def is_last_round(state: Array) -> bool:
    """Returns whether some full line is about to complete a wall row."""
    return (state[LONGEST] + 0x03030303) & 0x08080808 != 0  # type: ignore[no-any-return]


@helper
def is_over(state: Array) -> bool:
    """Returns whether the table is empty, and this round is the last."""
    return state[TABLE] == 0 and is_last_round(state)


@helper
def prospect(net: Evaluator, state: Array, seat: int) -> int:
    """Returns one player's expected final score.

    At the game's end it is exact, plus a hundredth a full row to break ties.
    """
    board = state[BOARDS + seat]
    rival_row = longest_rival_row(state, seat)
    key = board | rival_row << (MARKER_AT + 1)
    slot = mix(key) & (CACHE_ROWS - 1)
    if net.keys[slot] != key:
        net.keys[slot] = key
        _fill_row(net, board, rival_row, slot)
    row = net.rows[slot]
    value = POINT * max(0, state[SCORES + seat] + row[GAIN])
    value += POINT * row[BONUS] + row[ROWS] if is_last_round(state) else row[0]
    first = 1 if state[PLAYER] == seat else 1 + 5 * HEAP_SIZES
    for color in range(5):
        size = count_of(state[TABLE], color)
        value += row[first + HEAP_SIZES * color + SIZE_CLASS[size]] * (size != 0)
    return value  # type: ignore[no-any-return]


@helper
def _margin(net: Evaluator, state: Array, seat: int) -> int:
    return prospect(net, state, seat) - prospect(net, state, 1 - seat)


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
