"""The positions and deals of an exported folder."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from azul_records.core.errors import UsageError
from azul_records.core.words import printable
from azul_records.tabulation import files
from azul_records.tabulation.columns import BOARD_PREFIXES, Array, ArrowTables
from azul_records.tabulation.tabulation import tabulation_of


class StoredPositions:
    """One part, for the games in `tables` and under their names there, since filters and aliases may have run."""

    def __init__(self, folder: Path, part: str, game: str, tables: ArrowTables):
        self._folder = folder
        self._part = part
        self._game = game
        self._tables = tables

    def table(self, names: Sequence[str], rows: Array | None = None) -> pa.Table:
        """Returns these columns of the positions table, in these rows or all. Raises UsageError for a damaged file."""
        table = self._read("positions", list(dict.fromkeys(["game", "player", "player_count", *names])))
        if rows is not None:
            table = table.take(rows)
        players = self._tables["players"]
        first_row = np.searchsorted(players["game"].to_numpy(), table["game"].to_numpy())
        seats = table["player_count"].to_numpy()
        for place, prefix in enumerate(BOARD_PREFIXES):
            if (column := f"{prefix}name") in names:
                renamed = players["name"].take(first_row + (table["player"].to_numpy() - 1 + place) % seats)
                index = table.schema.get_field_index(column)
                table = table.set_column(index, table.field(column), pc.if_else(place < seats, renamed, None))
        return table.select(names)

    def deals(self) -> pa.Table:
        """Returns the deals table. Raises UsageError for a damaged file."""
        return self._read("deals", tabulation_of(self._game).schema("deals").names)

    def training_arrays(self, rows: Array | None) -> dict[str, Array]:
        """Raises UsageError, since tables do not hold all that training data has."""
        shown = printable(str(self._folder))
        raise UsageError(f"{shown} holds tables. Training data is made from the records themselves.")

    def _read(self, name: str, columns: Sequence[str]) -> pa.Table:
        schema = pa.schema(map(tabulation_of(self._game).schema(name).field, columns))
        table = files.read_table(self._folder / name / self._part, schema, self._tables)
        is_chosen = pc.is_in(table["game"], self._tables["games"]["game"].combine_chunks())
        return table if pc.all(is_chosen).as_py() else table.filter(is_chosen)
