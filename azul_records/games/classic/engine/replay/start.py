"""Set a game up at its `start`, if `rules.setup` would surely allow that position.

The code's spelling is checked already, and the rules that it names are in the row: see `admission`. So a reader here
can go on after a fault. Each returns the place after what it read, where a separator stands.
"""

from __future__ import annotations

import numpy as np

from azul_records.core.drafting import FACTORY_SIZE
from azul_records.games.classic.engine.jit import helper, subroutine, wide
from azul_records.games.classic.engine.kernel import (
    CENTER,
    column_of,
    heap_of,
    heap_size,
    is_barred,
    line_color,
    line_count,
    receive,
    row_fill,
    with_floor_items,
)
from azul_records.games.classic.engine.layout import BOARDS, PLAYER, SCORES, SEATS, TABLE, Array
from azul_records.games.classic.engine.replay import fields, specials
from azul_records.games.classic.engine.replay.dealing import COLOR_OF, factory_count, heap_at, take_from_bag
from azul_records.games.classic.engine.replay.fields import BAG, CELLS, DOUBT, HOLDER, KINDS, LID, ROUND
from azul_records.games.classic.engine.replay.packed import byte, digit, read_text
from azul_records.games.classic.engine.replay.scoring import is_last_round, note_column, open_columns
from azul_records.games.classic.engine.replay.snapshots import extend_floor
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS

_FIELD, _GROUP, _ITEM, _SPARE, _NOTHING, _MARKER, _HOLDER_SIGN, _DEAL_SIGN = b"/:.+-1md"
# A key follows the code, and starts with a byte that is no ASCII.
_ENDS_WORD = np.array([code in b"/:.+" or code > 127 for code in range(256)])


@helper
def _demand(game: Array, condition: bool) -> None:
    if not condition:
        game[fields.IS_START_DOUBTED] = 1


@helper
def _word_end(data: Array, at: int) -> int:
    while not _ENDS_WORD[data[at]]:
        at += 1
    return at


@subroutine
def _read_number(data: Array, at: int) -> tuple[int, int]:
    number = 0
    while 0 <= digit(data, at) <= 9:
        number = 10 * number + digit(data, at)
        at += 1
    return number, at


@subroutine
def _read_heap(data: Array, at: int, game: Array) -> tuple[int, int]:
    """Like all tiles in sight these leave the bag, which in the end has the unseen ones."""
    if byte(data, at) == _NOTHING:
        return 0, at + 1
    end = _word_end(data, at)
    heap = heap_at(data, at, end - at)
    _demand(game, take_from_bag(game, heap))
    return heap, end


@helper
def _read_turn(data: Array, at: int, game: Array) -> int:
    game[fields.FIRST_ROUND], at = _read_number(data, at + 1)
    player, at = _read_number(data, at + 1)
    opener, at = _read_number(data, at + 1)
    if byte(data, at) == _HOLDER_SIGN:
        game[HOLDER], at = _read_number(data, at + 1)
    _demand(game, max(player, opener, game[HOLDER]) <= game[SEATS])
    game[PLAYER] = player - 1
    game[fields.OPENER] = opener - 1
    return at


@helper
def _read_table(data: Array, at: int, game: Array) -> int:
    factories = 0
    emptied = 0
    is_as_dealt = True
    while byte(data, at) != _GROUP:
        heap, at = _read_heap(data, at + 1, game)
        game[factories] = heap
        game[TABLE] += heap
        factories += 1
        if heap == 0:
            emptied += 1
        elif heap_size(heap) > FACTORY_SIZE or (heap_size(heap) < FACTORY_SIZE and game[fields.LEFTOVERS_TO_CENTER]):
            is_as_dealt = False
    game[CENTER], at = _read_heap(data, at + 1, game)
    game[TABLE] += game[CENTER]
    _demand(game, factories == factory_count(game) and game[TABLE] != 0)
    if not game[fields.HAS_SPECIALS]:
        _demand(game, is_as_dealt and heap_size(game[CENTER]) <= (FACTORY_SIZE - 1) * emptied)
    return at


@helper
def _read_line(data: Array, at: int, game: Array, seat: int, line: int) -> int:
    heap, end = _read_heap(data, at, game)
    if heap:
        color = wide(COLOR_OF[data[at]])
        most = line + 1 if game[TABLE] else line
        _demand(game, heap == heap_of(color, end - at) and end - at <= most)
        game[BOARDS + seat] = receive(game[BOARDS + seat], color, end - at, line, 0)[0]
    return end


@helper
def _read_row(data: Array, at: int, game: Array, seat: int, row: int) -> int:
    end = _word_end(data, at)
    if end == at + 1 and byte(data, at) == _NOTHING:
        return end
    if game[fields.CHOOSES_COLUMNS]:
        _demand(game, end - at == 5)
    for place in range(end - at):
        color = wide(COLOR_OF[data[at + place]])
        if color < 0:
            _demand(game, game[fields.CHOOSES_COLUMNS] != 0)
            continue
        printed = 1 << (5 * row + column_of(row, color))
        column = place if game[fields.CHOOSES_COLUMNS] else column_of(row, color)
        is_open = open_columns(game, seat, row, color) >> column & 1
        _demand(game, is_open != 0 and game[BOARDS + seat] & printed == 0)
        _demand(game, take_from_bag(game, heap_of(color, 1)))
        note_column(game, seat, row, color, column)
        game[BOARDS + seat] |= printed
        game[CELLS + seat] |= 1 << (5 * row + column)
    _demand(game, row_fill(game[CELLS + seat], row) < min(5, game[fields.FIRST_ROUND]))
    return end


@helper
def _read_floor(data: Array, at: int, game: Array, seat: int) -> int:
    """Also reads the spare slot."""
    game[fields.IS_MARKER_FIRST] |= byte(data, at) == _MARKER
    floor_end = _word_end(data, at)
    end = floor_end
    if byte(data, floor_end) == _SPARE:
        end += 2
        game[fields.SPARE_SLOTS + seat] = byte(data, end - 1) == _NOTHING
        game[fields.SPARES_SHOWN] += 1
    markers = 0
    items = 0
    for place in range(at, end):
        color = wide(COLOR_OF[data[place]])
        marker = wide(byte(data, place) == _MARKER)
        markers += marker
        if color >= 0:
            _demand(game, take_from_bag(game, heap_of(color, 1)))
            if game[fields.KEEPS_FLOOR_TILES]:
                game[LID] += heap_of(color, 1)
        if place < floor_end and (marker or color >= 0):
            items += 1
            extend_floor(game, seat, max(color, 0), marker, 1)
    game[BOARDS + seat] = with_floor_items(game[BOARDS + seat], items)
    game[fields.MAY_HAVE_SPILLED] |= items == FLOOR_SLOTS
    shows_marker = game[TABLE] != 0 and game[HOLDER] == seat + 1 and game[ROUND] <= game[fields.LAST_MARKER_ROUND]
    _demand(game, markers == wide(shows_marker) or (markers == 0 and items == FLOOR_SLOTS))
    _demand(game, items == 0 or game[TABLE] != 0)
    return end


@helper
def _read_board(data: Array, at: int, game: Array, seat: int) -> int:
    game[SCORES + seat], at = _read_number(data, at)
    game[fields.START_SCORES + seat] = game[SCORES + seat]
    for line in range(5):
        at = _read_line(data, at + 1, game, seat, line)
    for row in range(5):
        at = _read_row(data, at + 1, game, seat, row)
    board = game[BOARDS + seat]
    for line in range(5):
        if line_count(board, line):
            _demand(game, not is_barred(board, line, line_color(board, line)))
    return _read_floor(data, at + 1, game, seat)


@subroutine
def _read_counts(data: Array, at: int, game: Array) -> tuple[int, int]:
    """Reads a field such as "/bag:7.10.6.8.9", whose tiles must be among the unseen."""
    at = _word_end(data, at + 1)
    heap = 0
    for color in range(5):
        count, at = _read_number(data, at + 1)
        heap += heap_of(color, count)
    _demand(game, take_from_bag(game, heap))
    return heap, at


@helper
def _read_supply(data: Array, at: int, end: int, game: Array) -> int:
    one_deal = FACTORY_SIZE * factory_count(game)
    most_dealt = game[ROUND] * (one_deal + game[fields.HAS_SPECIALS])
    in_sight = heap_size(game[fields.TILES] - game[BAG])
    _demand(game, in_sight <= most_dealt)
    if game[ROUND] == 1 and game[TABLE] and not game[fields.MAY_HAVE_SPILLED]:
        _demand(game, in_sight >= one_deal)
    if at == end or _word_end(data, at + 1) != at + len("/bag") or byte(data, at + len("/bag")) != _GROUP:
        game[fields.IS_POOLED] = in_sight < most_dealt
        return at
    bag, at = _read_counts(data, at, game)
    lid, at = _read_counts(data, at, game)
    _demand(game, game[BAG] == 0 or not game[fields.KEEPS_FLOOR_TILES])
    _demand(game, heap_size(game[fields.TILES] - bag) <= most_dealt)
    game[BAG] = bag
    game[LID] += lid
    return at


@helper
def _read_kinds(data: Array, at: int, end: int, game: Array) -> None:
    while at < end and byte(data, at) != _GROUP:
        at += 1
    factory = 0
    while at < end and byte(data, at) != _FIELD and factory < CENTER:
        kind_start = at + 1
        at = _word_end(data, kind_start)
        kind = specials.kind_at(data, kind_start, at)
        _demand(game, kind < specials.PLUS_TILE)
        if kind == specials.GONE:
            _demand(game, game[factory] == 0)
            game[fields.SPARES_SHOWN] -= 1
        game[KINDS + factory] = kind
        factory += 1
    _demand(game, factory == factory_count(game) and byte(data, at) != _ITEM)
    _demand(game, specials.are_kinds_possible(game))


@helper
def _check_round(game: Array) -> None:
    if game[TABLE]:
        _demand(game, game[fields.LAST_ROUND] == 0 or game[ROUND] <= game[fields.LAST_ROUND])
        return
    _demand(game, not is_last_round(game))
    if game[HOLDER]:
        _demand(game, game[ROUND] > 0)
        _demand(game, game[HOLDER] == game[PLAYER] + 1 or game[fields.OPENER_RULE] != fields.BY_MARKER)


@subroutine
def read_start(data: Array, at: int, game: Array) -> int:
    """Returns the place after the code, or DOUBT."""
    at, end = read_text(data, at)
    at = _read_turn(data, at, game)
    if byte(data, at + 1) == _DEAL_SIGN:
        game[ROUND] = game[fields.FIRST_ROUND] - 1
        at = _word_end(data, at + 1)
    else:
        game[ROUND] = game[fields.FIRST_ROUND]
        game[fields.FIRST_OPENER] = game[fields.OPENER] + 1
        at = _read_table(data, at, game)
    seats = 0
    while at < end and 0 <= digit(data, at + 1) <= 9:
        at = _read_board(data, at + 1, game, seats)
        seats += 1
    _demand(game, seats == game[SEATS])
    at = _read_supply(data, at, end, game)
    if game[TABLE] and game[fields.HAS_SPECIALS]:
        _read_kinds(data, at, end, game)
    _demand(game, game[fields.SPARES_SHOWN] <= 0)
    _check_round(game)
    return DOUBT if game[fields.IS_START_DOUBTED] else end
