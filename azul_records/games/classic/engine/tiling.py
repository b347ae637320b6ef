"""The end of a round on one board, on any wall and floor. Where columns are chosen, it tries every choice.

A board that can fill a row does so, which makes the game's end a fact about the boards. In the last round the columns
give the best final score. Before that they give the most points and `promise`.
"""

from __future__ import annotations

from itertools import accumulate
from typing import NamedTuple

import numpy as np

from azul_records.games.classic.engine.jit import entry, helper, subroutine
from azul_records.games.classic.engine.kernel import (
    FLOOR_AT,
    FLOOR_COST,
    LINES_AT,
    count_of,
    floor_items,
    heap_of,
    line_color,
    line_count,
    tile_board,
    tile_line,
)
from azul_records.games.classic.engine.layout import (
    BOARDS,
    FLOOR_KIND,
    FULL_WIDTH,
    LONGEST,
    SCORES,
    SEATS,
    WALL_KIND,
    WALLS,
    WIDTH,
    Array,
)
from azul_records.games.classic.engine.state import SPARE_AT, is_last_round, mix
from azul_records.games.classic.engine.walls import (
    STANDARD,
    bonus_of,
    full_rows,
    open_columns,
    points_at,
    promise,
    with_tile,
)
from azul_records.games.classic.rules.walls import FLOORS

_FLOOR_COSTS = np.array([[0, *accumulate(slots)] for slots in FLOORS.values()])
_SLOTS = 2**10  # choices cached for each seat
_MOST_WAITING = 32  # five lines with five columns each
_ENDING_MERIT = 10_000.0  # more than any score


class Tiled(NamedTuple):
    """A board after a round's scoring."""

    board: int
    wall: int
    gain: int  # wall points less the floor's cost


class Tiler(NamedTuple):
    """A position's setting, and the columns that were chosen in it."""

    setting: Array  # a position, of which only the fields from `WIDTH` on count
    keys: Array
    choices: Array  # three bits a line: its column from 1, or 0
    waiting: Array  # choices that are made down to some line: that line, the wall, the columns

    @classmethod
    def new(cls) -> Tiler:
        return cls(
            setting=np.full(FULL_WIDTH, -1, np.int64),
            keys=np.full(4 * _SLOTS, -1, np.int64),
            choices=np.zeros(4 * _SLOTS, np.int64),
            waiting=np.zeros((_MOST_WAITING, 3), np.int64),
        )


@subroutine
def adopt(tiler: Tiler, position: Array) -> bool:
    """Take over a position's setting. Returns whether it is a new one, in which nothing that was cached holds."""
    is_new = False
    for field in range(WIDTH, FULL_WIDTH):
        is_new |= tiler.setting[field] != position[field]
        tiler.setting[field] = position[field]
    if is_new and position[WALL_KIND] != STANDARD:
        for slot in range(len(tiler.keys)):
            tiler.keys[slot] = -1
    return is_new


@subroutine
def _tile_in(setting: Array, seat: int, board: int, columns: int) -> Tiled:
    wall = setting[WALLS + seat]
    gain = 0
    fallen = 0
    for row in range(5):
        column = ((columns >> (3 * row)) & 7) - 1
        if column >= 0:
            gain += points_at(setting[WALL_KIND], wall, row, column)
            wall = with_tile(wall, row, column, line_color(board, row))
            board = tile_line(board, row)
        elif line_count(board, row) == row + 1:
            fallen += row + 1
            board &= ~(63 << (LINES_AT + 6 * row))
    if fallen and (board >> SPARE_AT) & 1:
        fallen -= 1
    gain -= _FLOOR_COSTS[setting[FLOOR_KIND], min(7, floor_items(board) + fallen)]
    return Tiled(board & ((1 << FLOOR_AT) - 1), wall, gain)


@helper
def _merit(setting: Array, seat: int, tiled: Tiled, is_last: bool) -> float:
    score = max(0, setting[SCORES + seat] + tiled.gain)
    rows = full_rows(tiled.wall)
    if not (rows or is_last):
        return score + promise(setting[WALL_KIND], tiled.wall, tiled.board)
    merit: float = score + bonus_of(setting[WALL_KIND], tiled.wall, tiled.board) + rows / 10  # rows break a tie
    return merit + _ENDING_MERIT if rows else merit


@helper
def _wait(tiler: Tiler, place: int, row: int, wall: int, columns: int) -> None:
    tiler.waiting[place, 0] = row
    tiler.waiting[place, 1] = wall
    tiler.waiting[place, 2] = columns


@subroutine
def _try_all_columns(tiler: Tiler, seat: int, board: int, is_last: bool) -> int:
    setting = tiler.setting
    best = 0
    most = -_ENDING_MERIT
    _wait(tiler, 0, 0, setting[WALLS + seat], 0)
    count = 1
    while count:
        count -= 1
        row = tiler.waiting[count, 0]
        wall = tiler.waiting[count, 1]
        columns = tiler.waiting[count, 2]
        if row == 5:
            merit = _merit(setting, seat, _tile_in(setting, seat, board, columns), is_last)
            if merit > most:
                best = columns
                most = merit
            continue
        color = line_color(board, row)
        legal = open_columns(setting[WALL_KIND], wall, row, color) if line_count(board, row) == row + 1 else 0
        if legal == 0:
            _wait(tiler, count, row + 1, wall, columns)
            count += 1
        for column in range(5):
            if (legal >> column) & 1:
                _wait(tiler, count, row + 1, with_tile(wall, row, column, color), columns | (column + 1) << (3 * row))
                count += 1
    return best


@helper
def _without_idle_lines(board: int) -> int:
    """Returns a board without the unfinished lines that no choice can shut out, so that more boards share a choice."""
    placed_colors = 0
    for row in range(5):
        if line_count(board, row) == row + 1:
            placed_colors |= 1 << line_color(board, row)
    for row in range(5):
        if not (placed_colors >> line_color(board, row)) & 1:
            board &= ~(63 << (LINES_AT + 6 * row))
    return board


@subroutine
def _columns_of(tiler: Tiler, seat: int, board: int, is_last: bool) -> int:
    board = _without_idle_lines(board)
    key = 2 * board + is_last
    slot = seat * _SLOTS + (mix(key) & (_SLOTS - 1))
    if tiler.keys[slot] != key:
        tiler.keys[slot] = key
        tiler.choices[slot] = _try_all_columns(tiler, seat, board, is_last)
    return tiler.choices[slot]  # type: ignore[no-any-return]


@subroutine
def tile(tiler: Tiler, seat: int, board: int, is_last: bool) -> Tiled:
    """Returns how a seat's board scores. `is_last` says that a rival ends the game."""
    setting = tiler.setting
    if setting[WALL_KIND] != STANDARD:
        return _tile_in(setting, seat, board, _columns_of(tiler, seat, board, is_last))
    tiled, gain = tile_board(board)
    items = floor_items(board)
    return Tiled(
        tiled, tiled & ((1 << LINES_AT) - 1), gain + FLOOR_COST[items] - _FLOOR_COSTS[setting[FLOOR_KIND], items]
    )


@subroutine
def _withdraw_false_ends(tiler: Tiler, state: Array) -> None:
    for seat in range(state[SEATS]):
        if count_of(state[LONGEST], seat) == 5 and not full_rows(tile(tiler, seat, state[BOARDS + seat], True).wall):
            state[LONGEST] -= heap_of(seat, 1)


@helper
def settle(tiler: Tiler, state: Array) -> None:
    """Correct `LONGEST` where a row's fifth tile has no legal cell, which a move does not look at."""
    if tiler.setting[WALL_KIND] != STANDARD and is_last_round(state):
        _withdraw_false_ends(tiler, state)


@entry
def choose_columns(tiler: Tiler, position: Array, seat: int) -> int:
    """Returns three bits for each of a seat's lines: its column from 1, or 0. The position gets settled."""
    adopt(tiler, position)
    settle(tiler, position)
    return _columns_of(tiler, seat, position[BOARDS + seat], is_last_round(position))


def longest_rows(position: Array) -> int:
    """Returns a position's `LONGEST`, without a fifth tile that has no legal cell."""
    settled = position.copy()
    if position[WALL_KIND] != STANDARD:
        choose_columns(Tiler.new(), settled, 0)
    return int(settled[LONGEST])
