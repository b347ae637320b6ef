"""A position within a round as one row of integers, and its moves."""

from __future__ import annotations

import numpy as np

from azul_records.games.classic.engine.jit import entry, helper
from azul_records.games.classic.engine.kernel import (
    CENTER,
    FLOOR,
    FLOOR_AT,
    LINES_AT,
    MARKER_AT,
    count_of,
    heap_of,
    line_count,
    longest_row,
    receive,
    room,
    row_fill,
)
from azul_records.games.classic.engine.layout import (
    BOARDS,
    FACTORY_HASH,
    LONGEST,
    MARKER_FREE,
    PLAYER,
    SCORES,
    SEATS,
    TABLE,
    WIDTH,
    Array,
)
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.moves import MOVES, Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import COLORS, EMPTY

MOST_MOVES = 256  # nine factories of four colors, the center's five, and six targets: 246
NOBODY = -1
MOST_PLIES = 40  # each move takes at least one of at most 36 tiles


def pack_heap(tiles: str) -> int:
    """Returns tiles as an integer, with a byte for each color."""
    return sum(tiles.count(color) << (8 * index) for index, color in enumerate(COLORS))


def pack_board(board: Board, has_marker: bool) -> int:
    """Returns a board's wall, lines and floor as an integer."""
    packed = sum(1 << cell for cell, tile in enumerate("".join(board.wall)) if tile != EMPTY)
    for line, held in enumerate(board.lines):
        packed |= (len(held) | COLORS.index(held[0]) << 3) << (LINES_AT + 6 * line) if held else 0
    return packed | len(board.floor) << FLOOR_AT | has_marker << MARKER_AT


def pack(position: ClassicPosition) -> Array:
    """Returns a position on the standard wall, with its deal known.

    A board's marker bit says that it opens the next round. Where the opener is fixed, that is known from the start.
    """
    state = np.zeros(WIDTH, np.int64)
    for index, tiles in enumerate(position.factories or ()):
        state[index] = pack_heap(tiles)
    state[CENTER] = pack_heap(position.center)
    opener = position.marker_holder if position.rules.marker_holder_opens else position.opener
    for seat, board in enumerate(position.boards):
        state[BOARDS + seat] = pack_board(board, opener == seat + 1)
        state[SCORES + seat] = board.score
    state[PLAYER] = position.player - 1
    state[MARKER_FREE] = position.marker_holder is None
    state[SEATS] = len(position.boards)
    derive(state)
    return state


def move_code(move: str) -> int:
    """Returns a move as an integer."""
    return "123456789C".index(move[0]) << 6 | COLORS.index(move[1]) << 3 | "12345F".index(move[2])


def move_of(code: int) -> Move:
    """Returns the move that an integer stands for."""
    return MOVES["123456789C"[code >> 6] + COLORS[code >> 3 & 7] + "12345F"[code & 7]]


@helper
def mix(value: int) -> int:
    """Returns an integer with its bits scrambled."""
    value = (value ^ (value >> 31)) * -0x61C8864680B583EB
    value = (value ^ (value >> 29)) * -0x40A7B892E31B1A47
    return value ^ ((value >> 32) & 0xFFFFFFFF)


@entry
def derive(state: Array) -> None:
    """Fill in the fields that follow from the sources and boards."""
    state[TABLE] = state[CENTER]
    state[FACTORY_HASH] = 0
    state[LONGEST] = 0
    for source in range(CENTER):
        state[TABLE] += state[source]
        state[FACTORY_HASH] += mix(state[source])  # a sum, so that the order of factories does not matter
    for seat in range(state[SEATS]):
        state[LONGEST] |= longest_row(state[BOARDS + seat]) << (8 * seat)


@helper
def state_hash(state: Array) -> int:
    """Returns a hash of the table, the turn and the boards."""
    key = state[FACTORY_HASH] + mix(state[CENTER] + ((state[PLAYER] + 1) << 48) + (state[MARKER_FREE] << 52))
    for seat in range(state[SEATS]):
        key = mix(key + state[BOARDS + seat])
    return key  # type: ignore[no-any-return]


@helper
def next_opener(state: Array) -> int:
    """Returns the seat that is known to open the next round, or `NOBODY`."""
    for seat in range(state[SEATS]):
        if (state[BOARDS + seat] >> MARKER_AT) & 1:
            return seat
    return NOBODY


@helper
def make(state: Array, move: int, after: Array) -> None:
    """Write into `after` the state after a move, unchecked."""
    source = move >> 6
    color = (move >> 3) & 7
    target = move & 7
    for field in range(WIDTH):
        after[field] = state[field]
    seat = state[PLAYER]
    heap = state[source]
    marker = 0
    taken = count_of(heap, color)
    if source == CENTER:
        marker = state[MARKER_FREE]
        after[MARKER_FREE] = 0
    else:
        after[source] = 0
        after[CENTER] += heap
        after[FACTORY_HASH] -= mix(heap)
    after[CENTER] -= heap_of(color, taken)
    after[TABLE] -= heap_of(color, taken)
    board = receive(state[BOARDS + seat], color, taken, target, marker)[0]
    if marker and next_opener(state) not in (NOBODY, seat):
        board &= ~(1 << MARKER_AT)
    after[BOARDS + seat] = board
    after[PLAYER] = seat + 1 if seat + 1 < state[SEATS] else 0
    if target != FLOOR and line_count(board, target) == target + 1:
        longer = row_fill(board, target) + 1 - count_of(state[LONGEST], seat)
        after[LONGEST] += heap_of(seat, max(0, longer))


@helper
def generate(state: Array, moves: Array, merge: bool) -> int:
    """Write the legal moves and return their number. With `merge`, a factory like an earlier one is left out."""
    board = state[BOARDS + state[PLAYER]]
    count = 0
    open_lines = 0
    for color in range(5):
        if count_of(state[TABLE], color):
            for line in range(5):
                open_lines |= (room(board, line, color) > 0) << (8 * color + line)
    for source in range(CENTER + 1):
        heap = state[source]
        if merge and heap and source != CENTER:
            for earlier in range(source):
                heap = 0 if state[earlier] == heap else heap
        if heap:
            for color in range(5):
                if count_of(heap, color):
                    targets = count_of(open_lines, color) | 1 << FLOOR
                    for target in range(6):
                        moves[count] = source << 6 | color << 3 | target
                        count += (targets >> target) & 1
    return count


@entry
def legal_moves(state: Array, moves: Array, merge: bool) -> int:
    """`generate`, for callers in plain Python. Returns the number of moves."""
    return generate(state, moves, merge)


@entry
def play(state: Array, move: int, after: Array) -> None:
    """`make`, for callers in plain Python."""
    make(state, move, after)


def distinct_moves(state: Array) -> Array:
    """Returns the legal moves' codes, without those from a factory that is like an earlier one."""
    codes = np.empty(MOST_MOVES, np.int64)
    return codes[: legal_moves(state, codes, True)]


def after(state: Array, code: int) -> Array:
    """Returns the position after a legal move."""
    result = np.empty_like(state)
    play(state, code, result)
    return result


def can_end(state: Array) -> bool:
    """Returns whether some wall row lacks just one tile, so that this round could be the last."""
    boards = state[BOARDS : BOARDS + state[SEATS]].tolist()
    return any(((board >> (5 * row)) & 31).bit_count() >= 4 for board in boards for row in range(5))


def takes_left(state: Array) -> int:
    """Returns the colors in each source, summed: no more moves than this are left in the round."""
    return int(np.count_nonzero(state[: CENTER + 1].view(np.uint8)))
