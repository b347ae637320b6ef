"""`game_key` and `deal_key`, two 64-bit hashes of a game. Users store them, so their definitions must not change."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from azul_records.core.drafting import FACTORY_SIZE
from azul_records.games.classic.events import OVERSIZED_FACTORY
from azul_records.games.classic.rules.tiles import COLORS, heap_of, number_tiles, tile_counts, tiles_number
from azul_records.tabulation.columns import Array

Columns = dict[str, Array]


def factory_event(tiles: str) -> int:
    """Returns a factory as the deal events and the key have it: its counts by color, as a number in base five."""
    if len(tiles) > FACTORY_SIZE:  # a count may not fit a digit
        return OVERSIZED_FACTORY + tiles_number(tiles)
    return int("".join(map(str, tile_counts(tiles))), 5)


def factory_tiles(event: int) -> str:
    """Returns the tiles that `factory_event` made this number of."""
    if event >= OVERSIZED_FACTORY:
        return number_tiles(event - OVERSIZED_FACTORY)
    return heap_of(map(int, np.base_repr(event, 5).zfill(len(COLORS))))


def _mixed(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        values ^= values >> np.uint64(29)
        values *= np.uint64(factor)
    return values ^ (values >> np.uint64(32))


def _sums(games: Array, events: Columns, salt: int, fields: dict[str, int]) -> NDArray[np.uint64]:
    """Returns, for each game, the sum of its events' hashes. `fields` gives each field's width in bits."""
    packed = np.full(len(events["game"]), salt, np.int64)
    for name, bits in fields.items():
        packed <<= bits
        packed |= events[name]
    running = np.concatenate([np.zeros(1, np.uint64), np.cumsum(_mixed(packed.view(np.uint64)))])
    starts = np.searchsorted(events["game"], games)
    stops = np.searchsorted(events["game"], games, "right")
    sums: NDArray[np.uint64] = running[stops] - running[starts]
    return sums


def game_keys(
    games: Columns,
    deals: Columns,
    moves: Columns,
    placements: Columns,
    chooses_columns: Array,
    starts: Sequence[str | None],
) -> NDArray[np.uint64]:
    """Returns a hash of each game's start, deals and moves. Users store these, so they must not change."""
    total = games["seats"].astype(np.uint64)
    total += _sums(games["game"], deals, 1, {"round": 8, "factory": 4, "tiles": 12})
    total += _sums(games["game"], moves, 2, {"round": 8, "move": 10, "source": 4, "color": 3, "target": 3, "taken": 10})
    if chooses_columns.any():  # there the columns are moves too
        total += _sums(games["game"], placements, 3, {"round": 8, "player": 3, "row": 3, "column": 3}) * chooses_columns
    return _mixed(total + _start_terms(starts))


def deal_keys(games: Columns, deals: Columns, starts: Sequence[str | None]) -> NDArray[np.uint64]:
    """Returns a hash of each game's start and first deal, which games on the same deals share. 0 without either."""
    is_first = deals["round"] == games["first_round"][deals["game_row"]]
    first_deals = {name: values[is_first] for name, values in deals.items()}
    return _mixed(_sums(games["game"], first_deals, 1, {"factory": 4, "tiles": 12}) + _start_terms(starts))


def _start_terms(starts: Sequence[str | None]) -> NDArray[np.uint64]:
    if not any(starts):
        return np.zeros(len(starts), np.uint64)
    digests = [hashlib.sha256(code.encode()).digest()[:8] if code else bytes(8) for code in starts]
    return np.frombuffer(b"".join(digests), ">u8").astype(np.uint64)
