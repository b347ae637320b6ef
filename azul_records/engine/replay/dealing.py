"""A round's deal, and its claims of bag and lid."""

from __future__ import annotations

import numpy as np

from azul_records.engine.jit import helper, subroutine, wide
from azul_records.engine.kernel import ONE_OF_EACH, count_of, heap_of, heap_size
from azul_records.engine.layout import PLAYER, SEATS, TABLE, Array
from azul_records.engine.replay import fields
from azul_records.engine.replay.emitting import DEALS_AT, emit
from azul_records.engine.replay.fields import BAG, COVERAGE, DOUBT, GAME, LID, ROUND
from azul_records.engine.replay.packed import byte, is_map, read_int, read_size
from azul_records.events import Events
from azul_records.rules.tiles import COLORS, FACTORY_SIZE

COLOR_OF = np.array([COLORS.find(chr(code)) for code in range(256)], np.int8)
_HIGH_BITS = 0x80 * ONE_OF_EACH
_COPIED = FACTORY_SIZE - 1


@helper
def _contains(heap: int, part: int) -> bool:
    return ((heap | _HIGH_BITS) - part) & _HIGH_BITS == _HIGH_BITS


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
    if game[fields.COPIES_LAST_TILES] and total < wanted + _COPIED:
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
    if not _contains(game[BAG], dealt):
        return False
    game[BAG] -= dealt
    return True


@subroutine
def read_deal(data: Array, at: int, game: Array, events: Events, counts: Array) -> int:
    factories, at = read_size(data, at)
    if factories != 2 * game[SEATS] + 1:
        return DOUBT
    dealt = 0
    for factory in range(factories):
        size = byte(data, at) - 0xA0
        if size > FACTORY_SIZE:
            return DOUBT
        heap = 0
        for tile in range(size):
            heap += heap_of(wide(COLOR_OF[data[at + 1 + tile]]), 1)
        at += 1 + size
        game[factory] = heap
        dealt += heap
        if len(events.games):
            digits = 0
            for color in range(5):
                digits = 5 * digits + count_of(heap, color)
            emit(events.deals, counts, DEALS_AT, (game[GAME], game[ROUND], factory + 1, digits, game[PLAYER] + 1))
    if not _draw(game, dealt, FACTORY_SIZE * factories):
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
