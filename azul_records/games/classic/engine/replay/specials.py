"""Special factories: their kinds, and what these do to a deal and to a take."""

from __future__ import annotations

import numpy as np

from azul_records.games.classic.engine.jit import helper, subroutine, wide
from azul_records.games.classic.engine.kernel import count_of, heap_of
from azul_records.games.classic.engine.layout import SEATS, TABLE, Array
from azul_records.games.classic.engine.replay.dealing import COLOR_OF, factory_count, take_from_bag
from azul_records.games.classic.engine.replay.fields import BAG, KINDS, LID
from azul_records.games.classic.engine.replay.packed import digit, read_size, read_text, word_at, word_of
from azul_records.games.classic.rules import specials
from azul_records.games.classic.rules.code import NOTHING
from azul_records.games.classic.rules.tiles import COLORS

# A kind is a place in this list. PULL and PLUS_TILE are the first of five, one for each color.
_NAMES = (NOTHING, *specials.KINDS, specials.GONE, *(f"{specials.PLUS}-{color}" for color in COLORS))
PLAIN, PULL, PLUS, STAY, SPREAD, SPARE, GONE, PLUS_TILE = map(
    _NAMES.index, (NOTHING, "pull-B", "plus", "stay", "spread", "spare", "gone", "plus-B")
)
NO_KIND = len(_NAMES)
_WORDS = np.array(list(map(word_of, _NAMES)))


@subroutine
def kind_at(data: Array, at: int, end: int) -> int:
    """Returns the kind that this text names, or NO_KIND."""
    word = word_at(data, at, end)
    for kind in range(NO_KIND):
        if _WORDS[kind] == word:
            return kind
    return NO_KIND


@subroutine
def are_kinds_possible(game: Array) -> bool:
    """Returns whether there is a special factory for each player, and no two are alike."""
    met = 0
    count = 0
    for factory in range(factory_count(game)):
        kind = game[KINDS + factory]
        if kind == GONE:
            kind = SPARE
        elif kind >= PLUS_TILE:
            kind = PLUS
        if kind != PLAIN:
            if met >> kind & 1:
                return False
            met |= 1 << kind
            count += 1
    return bool(count == game[SEATS])


@helper
def _neighbor(game: Array, factory: int, step: int) -> int:
    """Returns the next factory in the ring, in the direction of `step`."""
    factory = (factory + step) % factory_count(game)
    if game[KINDS + factory] == GONE:
        factory = (factory + step) % factory_count(game)
    return factory


@helper
def _pull(game: Array, factory: int, color: int) -> None:
    for step in (-1, 1):
        neighbor = _neighbor(game, factory, step)
        if count_of(game[neighbor], color):
            game[neighbor] -= heap_of(color, 1)
            game[factory] += heap_of(color, 1)


@helper
def _add_tile(game: Array, factory: int, color: int) -> bool:
    if game[BAG] == 0:
        game[BAG] = game[LID]
        game[LID] = 0
    game[factory] += heap_of(color, 1)
    game[TABLE] += heap_of(color, 1)
    return take_from_bag(game, heap_of(color, 1))


@helper
def _read_kinds(data: Array, at: int, game: Array) -> bool:
    for factory in range(factory_count(game)):
        game[KINDS + factory] = PLAIN
    size, at = read_size(data, at)
    for _ in range(size):
        number_at, at = read_text(data, at)
        factory = digit(data, number_at) - 1
        if at != number_at + 1 or not 0 <= factory < factory_count(game):
            return False
        kind_start, at = read_text(data, at)
        kind = kind_at(data, kind_start, at)
        if kind in (PLAIN, GONE, NO_KIND):
            return False
        game[KINDS + factory] = kind
    return are_kinds_possible(game)


@subroutine
def deal_specials(data: Array, at: int, game: Array) -> bool:
    """Put a round's `special` into effect. Returns whether it is legal."""
    if not _read_kinds(data, at, game):
        return False
    for factory in range(factory_count(game)):
        kind = game[KINDS + factory]
        if kind == PLUS and game[BAG] + game[LID]:  # it must name its tile
            return False
        if kind >= PLUS_TILE and not _add_tile(game, factory, kind - PLUS_TILE):
            return False
        if PULL <= kind < PULL + 5:
            _pull(game, factory, kind - PULL)
    return True


@subroutine
def spread(data: Array, at: int, end: int, game: Array, source: int) -> bool:
    """Send what is left on a factory where the text says, such as "Y5R2". Returns whether that is legal."""
    for pair in range(at, end, 2):
        color = wide(COLOR_OF[data[pair]])
        factory = digit(data, pair + 1) - 1
        tiles = heap_of(color, count_of(game[source], color))
        if tiles == 0 or factory not in (_neighbor(game, source, -1), _neighbor(game, source, 1)):
            return False
        game[source] -= tiles
        game[factory] += tiles
    return bool(game[source] == 0)


@subroutine
def further_ways(game: Array, color: int) -> int:
    """Returns how many more ways than one there are to take a color from the factory that spreads."""
    ways = 1
    for factory in range(factory_count(game)):
        if game[KINDS + factory] == SPREAD and count_of(game[factory], color):
            for other in range(5):
                if other != color and count_of(game[factory], other):
                    ways *= 2
    return ways - 1
