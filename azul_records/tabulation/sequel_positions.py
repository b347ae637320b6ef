"""The positions and deals of a sequel's games. A column is computed only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from azul_records.core.position import Position
from azul_records.tabulation.columns import BOARD_PREFIXES, Array, ArrowTables
from azul_records.tabulation.observing import Observer
from azul_records.tabulation.tabulation import Tabulation

_OF_ANY_POSITION: dict[str, Callable[[Position], int | str | None]] = {
    "code": lambda position: position.code,
    "key": lambda position: position.key,
    "phase": lambda position: position.phase,
    "lead": lambda position: lead_of(position.scores, position.player),
    "legal_moves": lambda position: len(position.legal_moves()),
}
_NAME_PLACES = {f"{prefix}name": place for place, prefix in enumerate(BOARD_PREFIXES)}
_OUTCOMES = {"final_score": "score", "final_margin": "margin"}


def lead_of(scores: Sequence[int], seat: int) -> int:
    """Returns a seat's score less the best of the others'."""
    return scores[seat - 1] - max(score for other, score in enumerate(scores, 1) if other != seat)


class SequelPositions:
    """`before` has the position before each row of `tables["moves"]`."""

    def __init__(
        self, tabulation: Tabulation, observer: Observer, tables: ArrowTables, before: list[Position], deals: pa.Table
    ):
        self._tabulation = tabulation
        self._observer = observer
        self._computed = _OF_ANY_POSITION | observer.columns
        self._tables = tables
        self._before = before
        self._deals = deals

    def _chosen(self, rows: Array | None) -> Array:
        return np.arange(len(self._before)) if rows is None else rows

    def table(self, names: Sequence[str], rows: Array | None = None) -> pa.Table:
        """Returns these columns of the positions table, in these rows or all."""
        schema = pa.schema(map(self._tabulation.schema("positions").field, names))
        return pa.Table.from_arrays([self._column(field, self._chosen(rows)) for field in schema], schema=schema)

    def _column(self, field: pa.Field, rows: Array) -> pa.Array:
        name = field.name
        moves = self._tables["moves"]
        if name in self._computed:
            return pa.array([self._computed[name](self._before[row]) for row in rows], field.type)
        if name in moves.column_names:
            return moves[name].take(rows)
        game_numbers = moves["game"].to_numpy()[rows]
        games = self._tables["games"].take(np.searchsorted(self._tables["games"]["game"].to_numpy(), game_numbers))
        if name in games.column_names:
            return games[name]
        place = _NAME_PLACES.get(name, 0)
        seats = games["player_count"].to_numpy()
        players = self._tables["players"]
        first_row = np.searchsorted(players["game"].to_numpy(), game_numbers)
        players = players.take(first_row + (moves["player"].to_numpy()[rows] - 1 + place) % seats)
        if name in _NAME_PLACES:
            return pc.if_else(place < seats, players["name"], None)
        if name in _OUTCOMES:
            return pc.if_else(pc.equal(games["status"], "valid"), players[_OUTCOMES[name]], None)
        return players[name]

    def deals(self) -> pa.Table:
        """Returns the deals table."""
        return self._deals

    def training_arrays(self, rows: Array | None) -> dict[str, Array]:
        """Returns the arrays of these rows or all. `notation` is the move with the details that its action lacks."""
        tabulation = self._tabulation
        positions = [self._before[row] for row in self._chosen(rows)]
        played = self.table(["notation"], rows)["notation"].to_pylist()
        legal = np.zeros((len(positions), len(tabulation.actions)), bool)
        for mask, position in zip(legal, positions, strict=True):
            mask[list(map(tabulation.action_of, position.main_moves()))] = True
        return {
            "observation": np.array(list(map(self._observer.observation, positions)), np.int16),
            "legal": legal,
            "action": np.array(list(map(tabulation.action_of, played)), np.int16),
            "notation": np.array(played),
        }
