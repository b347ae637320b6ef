"""What the networks of both searches are told of one board. Each feature is an index into a table."""

from __future__ import annotations

from azul_records.games.classic.engine.jit import subroutine
from azul_records.games.classic.engine.kernel import (
    MARKER_AT,
    color_fill,
    column_fill,
    floor_items,
    line_color,
    line_count,
    room,
    row_fill,
    tile_points,
)
from azul_records.games.classic.engine.layout import Array
from azul_records.games.classic.engine.tiling import Tiled
from azul_records.games.classic.engine.walls import likely_column

FEATURES = 315
MOST_ACTIVE = 88


@subroutine
def features(kind: int, board: int, tiled: Tiled, rival_row: int, active: Array) -> int:
    """Write the indices of the inputs that are on, and return their number. `kind` is the wall's."""
    wall = tiled.wall
    longest = 0
    for row in range(5):
        longest = max(longest, row_fill(wall, row))
    active[0] = (board >> MARKER_AT) & 1
    active[1] = 2 + floor_items(board)
    active[2] = 10 + rival_row
    active[3] = 16 + longest
    active[4] = 22 + max(rival_row, longest)
    count = 5
    for index in range(5):
        held = line_count(board, index)
        most_room = 0
        for line in range(5):
            most_room = max(most_room, room(board, line, index))
            active[count] = 28 + 5 * index + line
            count += (wall >> (5 * index + line)) & 1
        active[count] = 53 + 6 * index + row_fill(wall, index)
        active[count + 1] = 83 + 6 * index + column_fill(wall, index)
        active[count + 2] = 113 + 6 * index + color_fill(tiled.board, index)
        active[count + 3] = 143 + 6 * index + most_room
        active[count + 4] = 173 + index * (index + 3) // 2 + held
        count += 5
        color = line_color(board, index)
        column = likely_column(kind, wall, index, color) if 0 < held <= index else -1
        if column >= 0:
            missing = index - held
            active[count] = 193 + 5 * index + column
            active[count + 1] = 218 + 5 * missing + color
            active[count + 2] = 238 + 8 * missing + min(7, tile_points(wall, index, column) - 1)
            active[count + 3] = 270 + 5 * missing + column_fill(wall, column)
            active[count + 4] = 290 + 5 * missing + color_fill(tiled.board, color)
            count += 5
    if floor_items(board) == 0:
        active[count] = 310 + min(4, longest)
        count += 1
    return count
