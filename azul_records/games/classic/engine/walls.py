"""Any wall as an integer: 25 bits for its filled cells, then five bits a color for the columns that have it.

A packed board's own wall bits say only which colors each row has, each in its place on the standard wall. That is all
that a move needs, so a search carries no more.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from azul_records.games.classic.engine.jit import helper, subroutine
from azul_records.games.classic.engine.kernel import (
    FIRST_COLUMN,
    color_fill,
    column_cells,
    column_fill,
    column_of,
    line_color,
    line_count,
    row_fill,
    tile_points,
)
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES
from azul_records.games.classic.rules.walls import WALLS

WALL_KINDS = tuple(WALLS)
STANDARD = WALL_KINDS.index("standard")
ALL_CELLS = (1 << 25) - 1
_COLUMNS_AT = 25
_CELLS = [(row, column) for row in LINES for column in LINES]
# All by the kind of wall.
_TAKES = np.array(
    [
        [sum(wall.takes(*cell, color) << at for at, cell in enumerate(_CELLS)) for color in COLORS]
        for wall in WALLS.values()
    ]
)
_FACTORS = np.array([[wall.factor(*cell) for cell in _CELLS] for wall in WALLS.values()])
_BONUSES = np.array([wall.bonuses for wall in WALLS.values()])

# Guesses for `promise`.
_SHARE_BY_FILL = np.array([0.0, 0.04, 0.12, 0.3, 0.55, 1.0])  # of a bonus
_CHANCE_BY_ROW = np.array([1.0, 0.85, 0.6, 0.4, 0.3])  # that a cell is still filled, against one of the top row
_POINTS_SHARE = 0.3  # of what an open cell would score now
_SHUT_OUT_COST = 1.5  # for a color that a row lacks, and has no cell for
_DOOMED_TILE_COST = 2.0  # for each tile of a line that will fall


def pack_wall(rows: Sequence[str]) -> int:
    """Returns a board's wall as an integer."""
    packed = 0
    for cell, tile in enumerate("".join(rows)):
        if tile != EMPTY:
            packed |= 1 << cell | 1 << (_COLUMNS_AT + 5 * COLORS.index(tile) + cell % 5)
    return packed


@helper
def with_tile(wall: int, row: int, column: int, color: int) -> int:
    """Returns a wall with one more tile."""
    return wall | 1 << (5 * row + column) | 1 << (_COLUMNS_AT + 5 * color + column)


@helper
def open_columns(kind: int, wall: int, row: int, color: int) -> int:
    """Returns as five bits where a row that lacks a color can take it."""
    free = (_TAKES[kind, color] & ~wall) >> (5 * row)
    return free & ~(wall >> (_COLUMNS_AT + 5 * color)) & 31  # type: ignore[no-any-return]


@helper
def points_at(kind: int, wall: int, row: int, column: int) -> int:
    """Returns the wall points for a tile put in a cell."""
    return _FACTORS[kind, 5 * row + column] * tile_points(wall, row, column)  # type: ignore[no-any-return]


@helper
def likely_column(kind: int, wall: int, row: int, color: int) -> int:
    """Returns the open column in which a color scores most, or -1 if it has none."""
    if kind == STANDARD:
        return column_of(row, color)
    columns = open_columns(kind, wall, row, color)
    best = -1
    most = 0
    for column in range(5):
        if (columns >> column) & 1 and points_at(kind, wall, row, column) > most:
            best = column
            most = points_at(kind, wall, row, column)
    return best


@helper
def full_rows(wall: int) -> int:
    """Returns how many rows are full."""
    rows = 0
    for row in range(5):
        rows += row_fill(wall, row) == 5
    return rows


@helper
def bonus_of(kind: int, wall: int, board: int) -> int:
    """Returns the bonuses of a wall, added up. `board` has the same tiles."""
    bonus = _BONUSES[kind, 0] * full_rows(wall)
    for index in range(5):
        if column_fill(wall, index) == 5:
            bonus += _BONUSES[kind, 1]
        if color_fill(board, index) == 5:
            bonus += _BONUSES[kind, 2]
    return bonus  # type: ignore[no-any-return]


@subroutine
def dead_ends(kind: int, wall: int, board: int) -> tuple[int, int]:
    """Returns the empty cells that no color can fill, and five bits a row for the colors that it can never get."""
    open_cells = 0
    shut_out = 0
    for row in range(5):
        for color in range(5):
            if not (board >> (5 * row + column_of(row, color))) & 1:
                columns = open_columns(kind, wall, row, color)
                open_cells |= columns << (5 * row)
                if columns == 0:
                    shut_out |= 1 << (5 * row + color)
    return ALL_CELLS & ~wall & ~open_cells, shut_out


@subroutine
def promise(kind: int, wall: int, board: int) -> float:
    """Returns a guess, in points, at what the places of a wall's tiles are worth in the rounds to come."""
    dead_cells, shut_out = dead_ends(kind, wall, board)
    worth = 0.0
    for index in range(5):
        if column_cells(dead_cells, index) == 0:
            worth += _BONUSES[kind, 1] * _SHARE_BY_FILL[column_fill(wall, index)]
        if (shut_out >> index) & FIRST_COLUMN == 0:
            worth += _BONUSES[kind, 2] * _SHARE_BY_FILL[color_fill(board, index)] ** 2
    for row in range(5):
        in_row = -_SHUT_OUT_COST * row_fill(shut_out, row)
        if row_fill(dead_cells | shut_out, row) == 0:
            in_row += _BONUSES[kind, 0] * _SHARE_BY_FILL[row_fill(wall, row)]
        for column in range(5):
            if not ((wall | dead_cells) >> (5 * row + column)) & 1:
                in_row += _POINTS_SHARE * points_at(kind, wall, row, column)
        worth += _CHANCE_BY_ROW[row] * in_row
        if line_count(board, row) and (shut_out >> (5 * row + line_color(board, row))) & 1:
            worth -= _DOOMED_TILE_COST * (row + 1)
    return worth
