"""The migration of `azul-tables/1`: earlier exports have fewer columns."""

from __future__ import annotations

import pyarrow as pa

# By table, each column that they lack, with the value that it has for them.
_MISSING: dict[str, dict[str, int | None]] = {
    "games": {"start": None, "review_engine": None, "deal_key": None},
    "players": {"start_score": 0},
    "moves": {"chance_lost": None},
    "positions": {"chance_lost": None},
}


def migrated(name: str, table: pa.Table, schema: pa.Schema) -> pa.Table:
    """Returns a stored table with the columns of today's `schema`. Those that it gains are yet to be cast."""
    for column, value in _MISSING.get(name, {}).items():
        if column in schema.names and column not in table.column_names:
            table = table.append_column(column, pa.repeat(value, len(table)))
    return table
