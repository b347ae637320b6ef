"""One game's rows of the tables."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable
from typing import NamedTuple

import pyarrow as pa

from azul_records.core.record import Document, Record

Row = Document
_TABLES = ("games", "players", "rounds", "moves")


class GameRows(NamedTuple):
    """`record` is None where only tables are at hand."""

    game: Row
    players: list[Row]
    rounds: list[Row]
    moves: list[Row]
    record: Record | None

    @property
    def is_finished(self) -> bool:
        return bool(self.game["status"] == "valid")


class RowFinder:
    """Picks games from one chunk's tables. `record_of` gets a number of the `game` column."""

    def __init__(self, tables: dict[str, pa.Table], record_of: Callable[[int], Record | None]):
        self._tables = tables
        self._record_of = record_of

    def rows(self, name: str, number: int) -> list[Row]:
        """Returns a table's rows of the game with this number in the `game` column."""
        table = self._tables[name]
        start, stop = (
            bisect_left(table["game"], bound, key=lambda cell: cell.as_py()) for bound in (number, number + 1)
        )
        return table.slice(start, stop - start).to_pylist()  # type: ignore[no-any-return]

    def numbered(self, number: int) -> GameRows:
        """Returns all that is known of one game."""
        (game,), players, rounds, moves = (self.rows(table, number) for table in _TABLES)
        return GameRows(game, players, rounds, moves, self._record_of(game["game"]))
