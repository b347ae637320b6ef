"""The engine's choice of columns, on the walls that leave one."""

from __future__ import annotations

from azul_records.games.classic.engine.state import pack
from azul_records.games.classic.engine.tiling import Tiler, choose_columns
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.scoring import Columns


def best_columns(position: ClassicPosition) -> Columns:
    """Returns by seat the column of each line, as the search values a position whose table is empty.

    A line that is not full, or has no legal cell, has None. `position.score_round` takes the result on any wall.
    """
    tiler = Tiler.new()
    packed = pack(position)
    choices = [choose_columns(tiler, packed, seat) for seat in range(len(position.boards))]
    return [[(choice >> (3 * row)) & 7 or None for row in range(5)] for choice in choices]
