"""The positions and deals of an exported folder."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from azul_records.games.classic.tabulation.arrays import Array, to_numpy
from azul_records.games.classic.tabulation.columns import BOARD_PREFIXES, POSITION_SCHEMAS
from azul_records.games.classic.tabulation.position_texts import only_where
from azul_records.tabulation import files
from azul_records.tabulation.columns import ArrowTables


class StoredPositions:
    """One part, for the games in `tables` and under their names there, since filters and aliases may have run."""

    def __init__(self, folder: Path, part: str, tables: ArrowTables):
        self._folder = folder
        self._part = part
        self._tables = tables

    def table(self, names: Sequence[str], rows: Array | None = None) -> pa.Table:
        """Returns these columns of the positions table, in these rows or all. Raises UsageError for a damaged file."""
        table = self._read("positions", list(dict.fromkeys(["game", "player", "player_count", *names])))
        if rows is not None:
            table = table.take(rows)
        players = self._tables["players"]
        first_row = np.searchsorted(to_numpy(players, "game"), to_numpy(table, "game"))
        seats = to_numpy(table, "player_count")
        for place, prefix in enumerate(BOARD_PREFIXES):
            if (column := f"{prefix}name") in names:
                renamed = players["name"].take(first_row + (to_numpy(table, "player") - 1 + place) % seats)
                index = table.schema.get_field_index(column)
                table = table.set_column(index, table.field(column), only_where(place < seats, renamed))
        return table.select(names)

    def deals(self) -> pa.Table:
        """Returns the deals table. Raises UsageError for a damaged file."""
        return self._read("deals", POSITION_SCHEMAS["deals"].names)

    def _read(self, name: str, columns: Sequence[str]) -> pa.Table:
        table = files.read_table(self._folder, name, self._part, columns, "classic")
        is_chosen = pc.is_in(table["game"], self._tables["games"]["game"].combine_chunks())
        return table if pc.all(is_chosen).as_py() else table.filter(is_chosen)
