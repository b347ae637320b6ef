"""A position within a round as one row of integers, and its moves."""

from __future__ import annotations

import numpy as np

from azul_records.core.drafting import FACTORY_SIZE, factory_count
from azul_records.games.classic.engine.jit import entry, helper, subroutine
from azul_records.games.classic.engine.kernel import (
    CENTER,
    FLOOR,
    FLOOR_AT,
    LINES_AT,
    MARKER_AT,
    count_of,
    floor_items,
    heap_of,
    line_count,
    longest_row,
    receive,
    room,
    row_fill,
    with_floor_items,
)
from azul_records.games.classic.engine.layout import (
    BAG,
    BOARDS,
    FACTORY_HASH,
    FLOOR_KIND,
    FULL_WIDTH,
    LONGEST,
    MARKER_FREE,
    PLAYER,
    SCORES,
    SEATS,
    SPECIAL,
    TABLE,
    WALL_KIND,
    WALLS,
    WIDTH,
    Array,
)
from azul_records.games.classic.engine.specials import (
    SPARE,
    SPREAD_AT,
    factory_of,
    is_plain,
    leave_rest,
    pack_kinds,
    source_of,
    with_spreads,
)
from azul_records.games.classic.engine.walls import WALL_KINDS, pack_wall
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.moves import MOVES, Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, printed_column
from azul_records.games.classic.rules.walls import FLOORS

MOST_MOVES = 400  # six targets for each of 37 tiles, and eight ways to spread what four of them leave: 390
NOBODY = -1
MOST_PLIES = 40  # each move takes at least one of at most 37 tiles
SPARE_AT = MARKER_AT + 1  # a board's bit for an empty spare slot
BOARD_BITS = SPARE_AT + 1
_SOURCES = "123456789C"
_TARGETS = "12345F"


def pack_heap(tiles: str) -> int:
    """Returns tiles as an integer, with a byte for each color."""
    return sum(tiles.count(color) << (8 * index) for index, color in enumerate(COLORS))


def pack_board(board: Board, has_marker: bool) -> int:
    """Returns a board's wall, lines and floor as an integer."""
    packed = 0
    for row, tiles in enumerate(board.wall):
        for color in tiles.replace(EMPTY, ""):
            packed |= 1 << (5 * row + printed_column(row + 1, color) - 1)
    for line, held in enumerate(board.lines):
        packed |= (len(held) | COLORS.index(held[0]) << 3) << (LINES_AT + 6 * line) if held else 0
    return packed | len(board.floor) << FLOOR_AT | has_marker << MARKER_AT | (board.spare == EMPTY) << SPARE_AT


def _pack_bag(position: ClassicPosition) -> int:
    """Where bag and lid are one heap, the bag is taken to be a fair share of it, as large as is usual by this round."""
    counts = position.supply.bag
    if position.supply.is_pooled and any(counts):
        dealt = position.round * FACTORY_SIZE * factory_count(len(position.boards))
        share = min(1, max(0, sum(position.rules.tiles) - dealt) / sum(counts))
        counts = tuple(round(share * count) for count in counts)
    return sum(count << (8 * color) for color, count in enumerate(counts))


def pack(position: ClassicPosition) -> Array:
    """Returns a position whose deal is known, with its setting.

    A board's marker bit says that it opens the next round. Where the opener is fixed, that is known from the start.
    """
    state = np.zeros(FULL_WIDTH, np.int64)
    for index, tiles in enumerate(position.factories or ()):
        state[index] = pack_heap(tiles)
    state[CENTER] = pack_heap(position.center)
    opener = position.marker_holder if position.rules.marker_holder_opens else position.opener
    for seat, board in enumerate(position.boards):
        state[BOARDS + seat] = pack_board(board, opener == seat + 1)
        state[SCORES + seat] = board.score
        state[WALLS + seat] = pack_wall(board.wall)
    state[PLAYER] = position.player - 1
    state[MARKER_FREE] = position.marker_holder is None
    state[SEATS] = len(position.boards)
    state[SPECIAL] = pack_kinds(position.special)
    state[BAG] = _pack_bag(position)
    state[WALL_KIND] = WALL_KINDS.index(position.rules.wall)
    state[FLOOR_KIND] = list(FLOORS).index(position.rules.floor)
    derive(state)
    return state


def move_code(move: str) -> int:
    """Returns a move as an integer."""
    code = _SOURCES.index(move[0]) << 6 | COLORS.index(move[1]) << 3 | _TARGETS.index(move[2])
    for color, number in MOVES[move].spread:
        code |= int(number) << (SPREAD_AT + 4 * COLORS.index(color))
    return code


def move_of(code: int) -> Move:
    """Returns the move that an integer stands for."""
    take = _SOURCES[code >> 6 & 15] + COLORS[code >> 3 & 7] + _TARGETS[code & 7]
    if not code >> SPREAD_AT:
        return MOVES[take]
    numbers = {color: code >> (SPREAD_AT + 4 * index) & 15 for index, color in enumerate(COLORS)}
    return MOVES[take + "/" + "".join(f"{color}{number}" for color, number in numbers.items() if number)]


@helper
def mix(value: int) -> int:
    """Returns an integer with its bits scrambled."""
    value = (value ^ (value >> 31)) * -0x61C8864680B583EB
    value = (value ^ (value >> 29)) * -0x40A7B892E31B1A47
    return value ^ ((value >> 32) & 0xFFFFFFFF)


@helper
def _factory_hash(state: Array) -> int:
    """Returns a sum, so that the order of factories does not matter, unless some are special."""
    key = state[SPECIAL]
    for source in range(CENTER):
        place = source << 40 if state[SPECIAL] else 0
        key += mix(state[source] + place)
    return key  # type: ignore[no-any-return]


@entry
def derive(state: Array) -> None:
    """Fill in the fields that follow from the sources and boards."""
    state[TABLE] = 0
    state[FACTORY_HASH] = _factory_hash(state)
    state[LONGEST] = 0
    for source in range(CENTER + 1):
        state[TABLE] += state[source]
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
def next_to_move(state: Array) -> int:
    """Returns the seat to move, or once the table is empty the one that opens the next round."""
    if state[TABLE] == 0 and next_opener(state) != NOBODY:
        return next_opener(state)
    return state[PLAYER]  # type: ignore[no-any-return]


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


@subroutine
def _clear_among_specials(state: Array, move: int, rest: int) -> None:
    """Clear a take's source, in a round with special factories."""
    source = source_of(move)
    if source == factory_of(state, SPARE):
        state[BOARDS + state[PLAYER]] |= 1 << SPARE_AT
    state[source] = 0
    leave_rest(state, move, rest)
    if state[TABLE] == 0:
        state[SPECIAL] = 0
    state[FACTORY_HASH] = _factory_hash(state)


@helper
def make(state: Array, move: int, after: Array) -> None:
    """Write into `after` the state after a move, unchecked, and without its setting."""
    source = source_of(move)
    color = (move >> 3) & 7
    target = move & 7
    for field in range(WIDTH):
        after[field] = state[field]
    seat = state[PLAYER]
    heap = state[source]
    marker = 0
    taken = count_of(heap, color)
    rest = heap - heap_of(color, taken)
    after[TABLE] -= heap_of(color, taken)
    if source == CENTER:
        marker = state[MARKER_FREE]
        after[MARKER_FREE] = 0
    if state[SPECIAL]:
        _clear_among_specials(after, move, rest)
    elif source == CENTER:
        after[CENTER] = rest
    else:
        after[source] = 0
        after[CENTER] += rest
        after[FACTORY_HASH] -= mix(heap)
    before = after[BOARDS + seat]
    board, to_line = receive(before, color, taken, target, marker)
    falling = marker + taken - to_line
    if (before >> SPARE_AT) & 1 and falling:
        board = with_floor_items(board, min(7, floor_items(before) + falling - 1)) & ~(1 << SPARE_AT)
    if marker and next_opener(state) not in (NOBODY, seat):
        board &= ~(1 << MARKER_AT)
    after[BOARDS + seat] = board
    after[PLAYER] = seat + 1 if seat + 1 < state[SEATS] else 0
    if target != FLOOR and line_count(board, target) == target + 1:
        longer = row_fill(board, target) + 1 - count_of(state[LONGEST], seat)
        after[LONGEST] += heap_of(seat, max(0, longer))


@helper
def _first_twin(state: Array, source: int) -> int:
    """Returns the first source that plays just like this one."""
    if source != CENTER:
        for earlier in range(source):
            if state[earlier] == state[source] and is_plain(state, earlier) and is_plain(state, source):
                return earlier
    return source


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
        if heap and not (merge and _first_twin(state, source) != source):
            for color in range(5):
                if count_of(heap, color):
                    targets = count_of(open_lines, color) | 1 << FLOOR
                    for target in range(6):
                        moves[count] = source << 6 | color << 3 | target
                        count += (targets >> target) & 1
    return with_spreads(state, moves, count) if state[SPECIAL] else count


@entry
def legal_moves(state: Array, moves: Array, merge: bool) -> int:
    """`generate`, for callers in plain Python. Returns the number of moves."""
    return generate(state, moves, merge)


@entry
def play(state: Array, move: int, after: Array) -> None:
    """`make`, for callers in plain Python."""
    make(state, move, after)


@entry
def first_twin(state: Array, move: int) -> int:
    """Returns a move with the source under which `distinct_moves` lists it."""
    return move & ~(15 << 6) | _first_twin(state, source_of(move)) << 6


def distinct_moves(state: Array) -> Array:
    """Returns the legal moves' codes, without those from a factory that is like an earlier one."""
    codes = np.empty(MOST_MOVES, np.int64)
    return codes[: legal_moves(state, codes, True)]


def after(state: Array, code: int) -> Array:
    """Returns the position after a legal move."""
    result = state.copy()
    play(state, code, result)
    return result


def can_end(state: Array) -> bool:
    """Returns whether some wall row lacks just one tile, so that this round could be the last."""
    boards = state[BOARDS : BOARDS + state[SEATS]].tolist()
    return any(((board >> (5 * row)) & 31).bit_count() >= 4 for board in boards for row in range(5))


def takes_left(state: Array) -> int:
    """Returns the colors in each source, summed: no more moves than this are left in the round."""
    return int(np.count_nonzero(state[: CENTER + 1].view(np.uint8)))
