"""Write the position before a move into the `positions` and `boards` events."""

from __future__ import annotations

import numpy as np

from azul_records.core.tiles import MARKER
from azul_records.games.classic.engine.jit import helper, subroutine, wide
from azul_records.games.classic.engine.kernel import (
    CENTER,
    count_of,
    floor_items,
    heap_of,
    line_color,
    line_count,
    room,
)
from azul_records.games.classic.engine.layout import BOARDS, PLAYER, SCORES, SEATS, Array
from azul_records.games.classic.engine.replay.emitting import BOARDS_AT, POSITIONS_AT
from azul_records.games.classic.engine.replay.fields import (
    BAG,
    CHOOSES_COLUMNS,
    CHOSEN_COLUMNS,
    FLOORS,
    GAME,
    HOLDER,
    KEEPS_FLOOR_TILES,
    LID,
    OPENER,
)
from azul_records.games.classic.events import FIELDS, Events
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES, printed_color, tiles_number

_OPENER, _HOLDER, _OPEN_LINES, _IS_POOLED, _FACTORIES, _CENTER, _BAG, _LID = map(
    FIELDS["positions"].index,
    ("opener", "marker_holder", "open_lines", "is_pooled", "factory1", "center_B", "bag_B", "lid_B"),
)
_SCORE, _FLOOR, _LINES, _ROWS = map(FIELDS["boards"].index, ("score", "floor", "line1", "row1"))
_MARKER_DIGIT = tiles_number(MARKER)
_RUN_NUMBER = np.array([[tiles_number(color * count) for count in range(9)] for color in COLORS])


def _row_number(row: int, cells: int) -> int:
    return tiles_number("".join(printed_color(row, at) if cells >> (at - 1) & 1 else EMPTY for at in LINES))


_ROW_NUMBER = np.array([[_row_number(row, cells) for cells in range(32)] for row in LINES])


@helper
def _appended(number: int, color: int, count: int) -> int:
    return number << (3 * count) | wide(_RUN_NUMBER[color, count])


@helper
def heap_number(heap: int) -> int:
    """Returns what `tiles_number` gives for a factory's sorted tiles."""
    number = 0
    if heap:
        for color in range(5):
            number = _appended(number, color, count_of(heap, color))
    return number


@helper
def extend_floor(game: Array, seat: int, color: int, marker: int, new_items: int) -> None:
    """Follow which tiles a move puts on the floor, since the packed board only counts them."""
    if marker and new_items:
        game[FLOORS + seat] = game[FLOORS + seat] << 3 | _MARKER_DIGIT
        new_items -= 1
    game[FLOORS + seat] = _appended(game[FLOORS + seat], color, new_items)


@helper
def _floor_heap(floor: int) -> int:
    heap = 0
    while floor:
        if floor & 7 != _MARKER_DIGIT:
            heap += heap_of((floor & 7) - 1, 1)
        floor >>= 3
    return heap


@helper
def _chosen_row_number(columns: int) -> int:
    number = wide(_ROW_NUMBER[0, 0])
    for color in range(5):
        column = columns >> 3 * color & 7
        if column:
            shift = 3 * (5 - column)
            number = number & ~(7 << shift) | _RUN_NUMBER[color, 1] << shift
    return number


@helper
def _write_board(game: Array, seat: int, row: Array) -> None:
    board = game[BOARDS + seat]
    row[0] = game[GAME]
    row[_SCORE] = game[SCORES + seat]
    row[_FLOOR] = game[FLOORS + seat]
    for line in range(5):
        row[_LINES + line] = _RUN_NUMBER[line_color(board, line), line_count(board, line)]
        if game[CHOOSES_COLUMNS]:
            row[_ROWS + line] = _chosen_row_number(game[CHOSEN_COLUMNS + 5 * seat + line])
        else:
            row[_ROWS + line] = _ROW_NUMBER[line, (board >> (5 * line)) & 31]


@helper
def _write_position(game: Array, lid: int, row: Array) -> None:
    row[0] = game[GAME]
    row[_OPENER] = game[OPENER] + 1
    row[_HOLDER] = game[HOLDER]
    row[_IS_POOLED] = 0
    for factory in range(CENTER):
        row[_FACTORIES + factory] = heap_number(game[factory])
    open_lines = 0
    for color in range(5):
        row[_CENTER + color] = count_of(game[CENTER], color)
        row[_BAG + color] = count_of(game[BAG], color)
        row[_LID + color] = count_of(lid, color)
        for line in range(5):
            if room(game[BOARDS + game[PLAYER]], line, color):
                open_lines |= 1 << (5 * color + line)
    row[_OPEN_LINES] = open_lines


@subroutine
def emit_position(game: Array, events: Events, counts: Array) -> None:
    """Past a table's end rows are only counted, as for the other events."""
    lid = game[LID]
    for seat in range(game[SEATS]):
        if floor_items(game[BOARDS + seat]) == 0:
            game[FLOORS + seat] = 0
        if game[KEEPS_FLOOR_TILES]:
            lid -= _floor_heap(game[FLOORS + seat])  # the replay discards a floor's tiles as they fall
        if counts[BOARDS_AT] < len(events.boards):
            _write_board(game, seat, events.boards[counts[BOARDS_AT]])
        counts[BOARDS_AT] += 1
    if counts[POSITIONS_AT] < len(events.positions):
        _write_position(game, lid, events.positions[counts[POSITIONS_AT]])
    counts[POSITIONS_AT] += 1
