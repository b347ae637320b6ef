"""The deals table, a row for each round that a record deals."""

from __future__ import annotations

import numpy as np
import pyarrow as pa

from azul_records.games.classic.events import FIELDS, Events
from azul_records.games.classic.rules.tiles import COLOR_NAMES, tiles_number
from azul_records.games.classic.tabulation.arrays import to_arrow, to_numpy
from azul_records.games.classic.tabulation.columns import POSITION_SCHEMAS
from azul_records.games.classic.tabulation.keys import factory_tiles
from azul_records.games.classic.tabulation.position_texts import joined, shape_texts, tiles_texts
from azul_records.games.classic.tabulation.snapshots import TILE_COUNTS
from azul_records.tabulation.columns import ArrowTables


def deals_table(events: Events, tables: ArrowTables) -> pa.Table:
    """Returns the deals of the games in `tables`, which were built from these events."""
    dealt = dict(zip(FIELDS["deals"], events.deals.T, strict=True))
    is_first = dealt["factory"] == 1
    deal = np.cumsum(is_first) - 1
    distinct, inverse = np.unique(dealt["tiles"], return_inverse=True)
    factories = np.zeros((is_first.sum(), 9), np.int32)
    numbers = [tiles_number(factory_tiles(event)) for event in distinct.tolist()]
    factories[deal, dealt["factory"] - 1] = np.array(numbers, np.int32)[inverse]
    sizes = np.bincount(deal, minlength=len(factories))
    game_row = np.searchsorted(events.games[:, 0], dealt["game"][is_first])
    columns = {
        "game": to_numpy(tables["games"], "game")[game_row],
        "round_number": dealt["round"][is_first],
        "opener": dealt["opener"][is_first],
        "factories": joined(" ", (tiles_texts(tiles, place < sizes) for place, tiles in enumerate(factories.T))),
        "factory_shapes": shape_texts(factories),
        **dict(zip(COLOR_NAMES.values(), TILE_COUNTS[factories].sum(axis=1).T, strict=True)),
    }
    schema = POSITION_SCHEMAS["deals"]
    return pa.Table.from_arrays([to_arrow(columns[field.name], field, len(sizes)) for field in schema], schema=schema)
