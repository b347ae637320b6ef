"""The migration of `azul-tables/1`: the first exports, all of the base game, have fewer columns."""

from __future__ import annotations

import pyarrow as pa

from azul_records.games import BASE

# By table, each column that they lack, with the value that it has for them.
_MISSING: dict[str, dict[str, int | None]] = {
    "games": {"start": None, "review_engine": None, "deal_key": None},
    "players": {"start_score": 0},
    "moves": {"chance_lost": None},
    "positions": {"chance_lost": None},
}


def migrated(game: str, name: str, table: pa.Table) -> pa.Table:
    """Returns a stored table with the columns of today. Those that it gains are yet to be cast to their types."""
    if game != BASE.name:
        return table
    for column, value in _MISSING.get(name, {}).items():
        if column not in table.column_names:
            table = table.append_column(column, pa.repeat(value, len(table)))
    return table
