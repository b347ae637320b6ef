"""A round's deal, and its claims of bag and lid."""

from __future__ import annotations

import numpy as np

from azul_records.core.drafting import FACTORY_SIZE
from azul_records.games.classic.engine.jit import helper, subroutine, wide
from azul_records.games.classic.engine.kernel import ONE_OF_EACH, count_of, heap_of, heap_size
from azul_records.games.classic.engine.layout import PLAYER, SEATS, TABLE, Array
from azul_records.games.classic.engine.replay import fields
from azul_records.games.classic.engine.replay.emitting import DEALS_AT, emit
from azul_records.games.classic.engine.replay.fields import BAG, COVERAGE, DOUBT, GAME, LID, ROUND
from azul_records.games.classic.engine.replay.packed import byte, is_map, read_int, read_size
from azul_records.games.classic.engine.replay.snapshots import heap_number
from azul_records.games.classic.events import OVERSIZED_FACTORY, Events
from azul_records.games.classic.rules.tiles import COLORS

COLOR_OF = np.array([COLORS.find(chr(code)) for code in range(256)], np.int8)
_HIGH_BITS = 0x80 * ONE_OF_EACH
_COPIED = FACTORY_SIZE - 1


@helper
def _contains(heap: int, part: int) -> bool:
    return ((heap | _HIGH_BITS) - part) & _HIGH_BITS == _HIGH_BITS


@helper
def factory_count(game: Array) -> int:
    """Returns how many factories the game has."""
    return wide(2 * game[SEATS] + 1)


@helper
def take_from_bag(game: Array, tiles: int) -> bool:
    """Returns whether the bag had these tiles. If not, what it has left means nothing."""
    had_them = _contains(game[BAG], tiles)
    game[BAG] -= tiles
    return had_them


@helper
def _cover_refill(game: Array, wanted: int) -> None:
    if game[LID]:
        game[COVERAGE] |= fields.SECOND_REFILL if game[COVERAGE] & fields.REFILL else fields.REFILL
        if heap_size(game[BAG]) % FACTORY_SIZE:
            game[COVERAGE] |= fields.SPLIT_FACTORY
    if heap_size(game[BAG] + game[LID]) < wanted:
        game[COVERAGE] |= fields.SHORT_DEAL


@helper
def _draw(game: Array, dealt: int, wanted: int) -> bool:
    """Take the tiles from the bag, if it can give them."""
    total = heap_size(game[BAG] + game[LID])
    size = min(wanted, total)
    if dealt == 0 or heap_size(dealt) != size:
        return False
    before_refill = heap_size(game[BAG])
    if game[fields.REFILLS_BY_FACTORY]:
        before_refill -= before_refill % FACTORY_SIZE
    if before_refill < wanted:
        _cover_refill(game, wanted)
        from_lid = 0
        for color in range(5):
            from_lid += max(0, count_of(dealt, color) - count_of(game[BAG], color))
        if from_lid > size - before_refill:
            return False
        game[BAG] += game[LID]
        game[LID] = 0
    return take_from_bag(game, dealt)


@helper
def _draw_with_copies(game: Array, factories: int, copied: int) -> bool:
    """Deal all that is left, if the factories hold it, with its last tiles copied into those that are not full."""
    left = game[BAG] + game[LID]
    dealt_once = max(0, heap_size(left) - _COPIED)
    full = dealt_once // FACTORY_SIZE
    if heap_size(game[full]) != dealt_once % FACTORY_SIZE + heap_size(copied) or not _contains(game[full], copied):
        return False
    dealt = game[full]
    for factory in range(factories):
        if factory < full:
            dealt += game[factory]
            if heap_size(game[factory]) != FACTORY_SIZE:
                return False
        elif factory > full and game[factory] != copied:
            return False
    if dealt != left or left == 0:
        return False
    if heap_size(game[BAG]) < FACTORY_SIZE * factories:
        _cover_refill(game, FACTORY_SIZE * factories)
    game[BAG] = copied
    game[LID] = 0
    return True


@helper
def heap_at(data: Array, at: int, size: int) -> int:
    """Returns the heap of so many letters."""
    heap = 0
    for tile in range(size):
        heap += heap_of(wide(COLOR_OF[data[at + tile]]), 1)
    return heap


@helper
def _factory_event(heap: int) -> int:
    if heap_size(heap) > FACTORY_SIZE:
        return OVERSIZED_FACTORY + heap_number(heap)
    number = 0
    for color in range(5):
        number = 5 * number + count_of(heap, color)
    return number


@subroutine
def emit_deal(game: Array, events: Events, counts: Array) -> None:
    """Add a row for each factory."""
    for factory in range(factory_count(game)):
        event = (game[GAME], game[ROUND], factory + 1, _factory_event(game[factory]), game[PLAYER] + 1)
        emit(events.deals, counts, DEALS_AT, event)


@subroutine
def read_deal(data: Array, at: int, game: Array) -> int:
    """Deal a round's factories. Returns the place after them, or DOUBT."""
    factories, at = read_size(data, at)
    if factories != factory_count(game):
        return DOUBT
    wanted = FACTORY_SIZE * factories
    has_copies = game[fields.COPIES_LAST_TILES] and heap_size(game[BAG] + game[LID]) < wanted + _COPIED
    largest = 2 * _COPIED if has_copies else FACTORY_SIZE
    dealt = 0
    size = 0
    for factory in range(factories):
        size = byte(data, at) - 0xA0
        if size > largest:
            return DOUBT
        heap = heap_at(data, at + 1, size)
        at += 1 + size
        game[factory] = heap
        dealt += heap
    if has_copies:
        copies = min(size, _COPIED)
        is_possible = _draw_with_copies(game, factories, heap_at(data, at - copies, copies))
    else:
        is_possible = _draw(game, dealt, wanted)
    if not is_possible:
        return DOUBT
    game[TABLE] = dealt
    game[fields.DEALS] += 1
    return at


@subroutine
def read_supply(data: Array, at: int, heap: int) -> int:
    """Check a claim of the bag's tiles or the lid's, as a total or by color."""
    if not is_map(data, at):
        total, at = read_int(data, at)
        return at if total == heap_size(heap) else DOUBT
    colors, at = read_size(data, at)
    for _ in range(colors):
        color = wide(COLOR_OF[data[at + 1]])
        count, at = read_int(data, at + 2)
        if count != count_of(heap, color):
            return DOUBT
        heap -= heap_of(color, count)
    return DOUBT if heap else at
