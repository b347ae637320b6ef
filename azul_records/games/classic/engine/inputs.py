"""What the two-player network is told, besides `features`: the bag, the wall's dead ends and the table."""

from __future__ import annotations

from itertools import combinations_with_replacement

import numpy as np

from azul_records.games.classic.engine.features import FEATURES, features
from azul_records.games.classic.engine.jit import helper, subroutine, wide
from azul_records.games.classic.engine.kernel import (
    CENTER,
    FIRST_COLUMN,
    color_fill,
    column_cells,
    column_fill,
    count_of,
    heap_size,
    line_color,
    line_count,
    row_fill,
)
from azul_records.games.classic.engine.layout import BAG, BOARDS, MARKER_FREE, SCORES, TABLE, WALL_KIND, Array
from azul_records.games.classic.engine.state import is_last_round
from azul_records.games.classic.engine.tiling import Tiled
from azul_records.games.classic.engine.walls import STANDARD, dead_ends, promise

_DEAL = 20  # tiles
_USUAL = _DEAL / 5  # of each color

# Where each group of a board's inputs starts. Those up to `_SURPLUS` are 0 or 1.
_ROW_CELLS = FEATURES
_COLUMN_CELLS = _ROW_CELLS + 5 * 32
_NEAR_ZERO = _COLUMN_CELLS + 5 * 32
_DEALS_LEFT = _NEAR_ZERO + 12
_TOO_FEW = _DEALS_LEFT + 5 * 6
_WALL_KIND = _TOO_FEW + 4
_ROW_COLORS = _WALL_KIND + 4
_DEAD_ROW = _ROW_COLORS + 25
_DEAD_COLUMN = _DEAD_ROW + 5 * 5
_DEAD_COLOR = _DEAD_COLUMN + 5
_DOOMED_LINE = _DEAD_COLOR + 5
_SURPLUS = _DOOMED_LINE + 5
_SURPLUS_BY_FILL = _SURPLUS + 5
_SURPLUS_BY_MISSING = _SURPLUS_BY_FILL + 6
_PROMISE = _SURPLUS_BY_MISSING + 4
INPUTS = _PROMISE + 1
MOST_INPUTS = 176

# A board's heads. Its worth is the sum of those that apply, and the rest of its outputs go to the joint layer.
HEAP_SIZES = 6
_SIZE_CLASS = np.array([0, 0, 1, 2, 3, 4, 4] + [5] * 249, np.int8)
FUTURE = 5 * HEAP_SIZES
_BY_SURPLUS = FUTURE + 1
_BY_SHORTAGE = _BY_SURPLUS + 5
HEADS = 64

# The joint layer's facts about the table.
_ON_OFFER = 0
_FACTORY = _ON_OFFER + 5 * 7 * 7
_TURNS = _FACTORY + 71
_STAGE = _TURNS + 6 * 6
FACTS = _STAGE + 4
MOST_FACTS = 12
_FACTORY_NUMBER = np.full(5**5, 70, np.int8)  # by its counts in base 5. Only special factories hold other than 4 tiles.
_FACTORY_NUMBER[[sum(5**color for color in tiles) for tiles in combinations_with_replacement(range(5), 4)]] = range(70)


@helper
def _deals_left(setting: Array) -> int:
    return min(4, (heap_size(setting[BAG]) + _DEAL // 2) // _DEAL)


@subroutine
def expect_deal(position: Array, surplus: Array) -> None:
    """Write by color how many more tiles than usual the next deal is expected to have, in pairs.

    What the bag cannot give is taken to come from all the other tiles that are on no wall.
    """
    in_bag = heap_size(position[BAG])
    from_bag = min(_DEAL, in_bag)
    others = 0.0
    for color in range(5):
        on_walls = color_fill(position[BOARDS], color) + color_fill(position[BOARDS + 1], color)
        surplus[color] = max(0, 20 - count_of(position[BAG], color) - on_walls)
        others += surplus[color]
    for color in range(5):
        expected = from_bag * count_of(position[BAG], color) / max(1, in_bag)
        expected += (_DEAL - from_bag) * surplus[color] / max(1.0, others)
        surplus[color] = (expected - _USUAL) / 2


@helper
def _dead_end_inputs(kind: int, tiled: Tiled, picks: Array, count: int) -> int:
    dead_cells, shut_out = dead_ends(kind, tiled.wall, tiled.board)
    picks[count] = _WALL_KIND + kind
    count += 1
    for cell in range(25):
        if (tiled.board >> cell) & 1:
            picks[count] = _ROW_COLORS + cell
            count += 1
    for index in range(5):
        if row_fill(dead_cells | shut_out, index):
            picks[count] = _DEAD_ROW + 5 * index + row_fill(tiled.wall, index)
            count += 1
        if column_cells(dead_cells, index):
            picks[count] = _DEAD_COLUMN + column_fill(tiled.wall, index)
            count += 1
        if (shut_out >> index) & FIRST_COLUMN:
            picks[count] = _DEAD_COLOR + color_fill(tiled.board, index)
            count += 1
        if line_count(tiled.board, index) and (shut_out >> (5 * index + line_color(tiled.board, index))) & 1:
            picks[count] = _DOOMED_LINE + index
            count += 1
    return count


@subroutine
def board_inputs(
    setting: Array, surplus: Array, seat: int, board: int, tiled: Tiled, rival_row: int, picks: Array, scales: Array
) -> int:
    """Write the inputs that are not zero, with their sizes, and return their number."""
    kind = setting[WALL_KIND]
    deals_left = _deals_left(setting)
    count = features(kind, board, tiled, rival_row, picks)
    longest = rival_row
    for index in range(5):
        longest = max(longest, row_fill(tiled.wall, index))
        picks[count] = _ROW_CELLS + 32 * index + ((tiled.wall >> (5 * index)) & 31)
        picks[count + 1] = _COLUMN_CELLS + 32 * index + column_cells(tiled.wall, index)
        count += 2
        held = line_count(tiled.board, index)
        if held and deals_left == 1 and count_of(setting[BAG], line_color(board, index)) <= index - held:
            picks[count] = _TOO_FEW + index - held
            count += 1
    picks[count] = _NEAR_ZERO + min(11, max(0, setting[SCORES + seat] + tiled.gain + 4))
    picks[count + 1] = _DEALS_LEFT + 6 * deals_left + longest
    count += 2
    if kind != STANDARD:
        count = _dead_end_inputs(kind, tiled, picks, count)
    for index in range(count):
        scales[index] = 1
    for index in range(5):
        picks[count] = _SURPLUS + index
        picks[count + 1] = _SURPLUS_BY_FILL + color_fill(tiled.board, index)
        scales[count] = scales[count + 1] = surplus[index]
        count += 2
        held = line_count(tiled.board, index)
        if held:
            picks[count] = _SURPLUS_BY_MISSING + index - held
            scales[count] = surplus[line_color(board, index)]
            count += 1
    if kind != STANDARD:
        picks[count] = _PROMISE
        scales[count] = promise(kind, tiled.wall, tiled.board) / 5
        count += 1
    return count


@subroutine
def weigh_future(setting: Array, surplus: Array, shares: Array) -> None:
    """Write how much each head counts towards what the later rounds add to a board's score."""
    for head in range(HEADS):
        shares[head] = 0
    shares[FUTURE] = 1
    for color in range(5):
        shares[_BY_SURPLUS + color] = surplus[color]
        if _deals_left(setting) == 1:  # the next deal's tiles are known
            shares[_BY_SHORTAGE + 5 * color + min(4, count_of(setting[BAG], color))] = 1


@helper
def heap_head(color: int, size: int) -> int:
    """Returns the head that corrects a board's worth for so many tiles of a color on the table."""
    return HEAP_SIZES * color + wide(_SIZE_CLASS[size])


@helper
def table_facts(state: Array, facts: Array) -> int:
    """Write the joint layer's facts, and return their number."""
    count = 0
    colors_in_center = 0
    for color in range(5):
        in_center = count_of(state[CENTER], color)
        in_factories = count_of(state[TABLE], color) - in_center
        facts[count] = _ON_OFFER + 49 * color + 7 * min(6, in_center) + min(6, in_factories)
        # Sums, since branches here would be mispredicted half of the time.
        count += in_center + in_factories > 0
        colors_in_center += in_center > 0
    factories = 0
    if state[TABLE] != state[CENTER]:
        for source in range(5):
            if state[source]:
                counts = 0
                for color in range(4, -1, -1):
                    counts = 5 * counts + min(4, count_of(state[source], color))
                facts[count + factories] = _FACTORY + _FACTORY_NUMBER[counts]
                factories += 1
    count += factories
    facts[count] = _TURNS + 6 * factories + colors_in_center
    facts[count + 1] = _STAGE + 2 * is_last_round(state) + state[MARKER_FREE]
    return count + 2
