"""Write rows of the events."""

from __future__ import annotations

from azul_records.games.classic.engine.jit import helper
from azul_records.games.classic.engine.layout import Array
from azul_records.games.classic.events import FIELDS

GAMES_AT, PLAYERS_AT, ROUNDS_AT, MOVES_AT, PLACEMENTS_AT, DEALS_AT, POSITIONS_AT, BOARDS_AT = range(len(FIELDS))
BRANCHES_AT = len(FIELDS)  # one more count: see `side_lines`


@helper
def emit(table: Array, counts: Array, which: int, values: tuple[int, ...] | Array) -> None:
    """Add a row. Past the table's end rows are only counted, so that the caller can try again with room."""
    at = counts[which]
    counts[which] = at + 1
    if at < len(table):
        for index in range(len(values)):
            table[at, index] = values[index]
