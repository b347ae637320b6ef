"""The standard rules on packed integers, shared by the bulk replay and the search. Everything counts from 0.

A heap of tiles is 8 bits a color. A board is 25 wall bits (row by row), then 3 bits of count and 3 of color for
each line, 3 bits of floor items and the marker. Scores are kept beside the boards.
"""

from __future__ import annotations

import numpy as np

from azul_records.games.classic.engine.jit import helper, wide

CENTER = 9  # the sources are factories 0 to 8, then the center
FLOOR = 5  # the targets are lines 0 to 4, then the floor
LINES_AT = 25
FLOOR_AT = 55
MARKER_AT = 58
ONE_OF_EACH = 0x0101010101
FIRST_COLUMN = 0b00001_00001_00001_00001_00001

FLOOR_COST = np.array([0, 1, 2, 4, 6, 8, 11, 14])
COLOR_CELLS = np.array([sum(1 << (5 * row + (row + color) % 5) for row in range(5)) for color in range(5)])
_BITS_SET = np.array([bin(cells).count("1") for cells in range(32)], np.int8)


def _run_length(cells: int, place: int) -> int:
    marks = format(cells | 1 << place, "05b")[::-1]
    return len(marks[:place].rpartition("0")[2]) + len(marks[place:].partition("0")[0])


_RUN = np.array([[_run_length(cells, place) for place in range(5)] for cells in range(32)], np.int8)


@helper
def count_of(heap: int, color: int) -> int:
    """Returns how many tiles of a color a packed heap has."""
    return (heap >> (8 * color)) & 255


@helper
def heap_of(color: int, count: int) -> int:
    """Returns a packed heap of one color."""
    return count << (8 * color)


@helper
def heap_size(heap: int) -> int:
    """Returns how many tiles a packed heap has."""
    return ((heap * ONE_OF_EACH) >> 32) & 255


@helper
def line_count(board: int, line: int) -> int:
    """Returns how many tiles a pattern line holds."""
    return (board >> (LINES_AT + 6 * line)) & 7


@helper
def line_color(board: int, line: int) -> int:
    """Returns the color of a pattern line that is not empty."""
    return (board >> (LINES_AT + 6 * line + 3)) & 7


@helper
def floor_items(board: int) -> int:
    """Returns how many floor slots are filled."""
    return (board >> FLOOR_AT) & 7


@helper
def with_floor_items(board: int, items: int) -> int:
    """Returns a board with so many floor slots filled."""
    return board & ~(7 << FLOOR_AT) | items << FLOOR_AT


@helper
def column_of(row: int, color: int) -> int:
    """Returns where the standard wall has a color in a row."""
    return row + color - (5 if row + color > 4 else 0)


@helper
def is_barred(board: int, line: int, color: int) -> bool:
    """Returns whether a line's row has the color, or the line holds another."""
    on_wall = (board >> (5 * line + column_of(line, color))) & 1
    return on_wall != 0 or (line_count(board, line) != 0 and line_color(board, line) != color)


@helper
def room(board: int, line: int, color: int) -> int:
    """Returns how many tiles of a color a line can take."""
    return 0 if is_barred(board, line, color) else line + 1 - line_count(board, line)


@helper
def receive(board: int, color: int, taken: int, target: int, marker: int) -> tuple[int, int]:
    """Put a take on a target that is not barred. Returns the board and the number that went to the line."""
    to_line = 0
    if target != FLOOR:
        to_line = min(taken, target + 1 - line_count(board, target))
        board = (board + (to_line << (LINES_AT + 6 * target))) | (color << (LINES_AT + 6 * target + 3))
    items = floor_items(board)
    return (board + ((min(7, items + marker + taken - to_line) - items) << FLOOR_AT)) | (marker << MARKER_AT), to_line


@helper
def column_cells(board: int, column: int) -> int:
    """Returns a wall column's filled cells as five bits."""
    cells = (board >> column) & FIRST_COLUMN
    return (cells | cells >> 4 | cells >> 8 | cells >> 12 | cells >> 16) & 31


@helper
def runs(board: int, row: int, column: int) -> tuple[int, int]:
    """Returns the horizontal and vertical runs through a cell, were it filled."""
    return wide(_RUN[(board >> (5 * row)) & 31, column]), wide(_RUN[column_cells(board, column), row])


@helper
def tile_points(board: int, row: int, column: int) -> int:
    """Returns the wall points for a tile put on each line."""
    across, down = runs(board, row, column)
    return across + down if across > 1 and down > 1 else max(across, down)


@helper
def tile_line(board: int, row: int) -> int:
    """Move a full line's tile to the wall, and empty the line."""
    return (board | 1 << (5 * row + column_of(row, line_color(board, row)))) & ~(63 << (LINES_AT + 6 * row))


@helper
def tile_board(board: int) -> tuple[int, int]:
    """Returns the board after a round's scoring, and its wall points less its floor cost."""
    gain = -FLOOR_COST[floor_items(board)]
    for row in range(5):
        if line_count(board, row) == row + 1:
            gain += tile_points(board, row, column_of(row, line_color(board, row)))
            board = tile_line(board, row)
    return board & ((1 << FLOOR_AT) - 1), gain


@helper
def row_fill(board: int, row: int) -> int:
    """Returns how many tiles a wall row has."""
    return wide(_BITS_SET[(board >> (5 * row)) & 31])


@helper
def column_fill(board: int, column: int) -> int:
    """Returns how many tiles a wall column has."""
    return wide(_BITS_SET[column_cells(board, column)])


@helper
def color_fill(board: int, color: int) -> int:
    """Returns how many tiles of a color the standard wall has."""
    cells = board & COLOR_CELLS[color]
    return wide(_BITS_SET[(cells | cells >> 5 | cells >> 10 | cells >> 15 | cells >> 20) & 31])


@helper
def completed(board: int) -> tuple[int, int, int]:
    """Returns the wall's full rows, columns and colors."""
    rows = columns = colors = 0
    for index in range(5):
        rows += row_fill(board, index) == 5
        columns += column_fill(board, index) == 5
        colors += color_fill(board, index) == 5
    return rows, columns, colors


@helper
def bonuses(board: int) -> tuple[int, int, int]:
    """Returns the points for rows, columns and colors."""
    rows, columns, colors = completed(board)
    return 2 * rows, 7 * columns, 10 * colors


@helper
def end_bonus(board: int) -> int:
    """Returns a board's bonuses, added up."""
    for_rows, for_columns, for_colors = bonuses(board)
    return for_rows + for_columns + for_colors


@helper
def longest_row(board: int) -> int:
    """Returns the most tiles in a wall row, counting the tile that a full line is about to send."""
    longest = 0
    for row in range(5):
        longest = max(longest, row_fill(board, row) + (line_count(board, row) == row + 1))
    return longest
