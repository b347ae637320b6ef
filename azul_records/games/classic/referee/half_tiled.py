"""The gray wall's tiling, stopped at the first column that is missing or illegal."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.scoring import Columns
from azul_records.games.classic.rules.tiling import legal_columns, tile


class Pause(NamedTuple):
    """`position` has the earlier tiles on their walls, unscored. `legal` are the columns open to the seat's row."""

    position: ClassicPosition
    seat: int
    row: int
    legal: list[int]


class _Stop(Exception):
    pass


def first_pause(position: ClassicPosition, columns: Columns | None) -> Pause | None:
    """Returns where the tiling needs a column that `columns` lacks or has wrong; None where it can finish."""
    for seat in range(1, len(position.boards) + 1):
        position, waiting = _tile_board(position, seat, columns[seat - 1] if columns else [None] * 5)
        if waiting:
            return Pause(position, seat, *waiting)
    return None


def _tile_board(
    position: ClassicPosition, seat: int, columns: Sequence[int | None]
) -> tuple[ClassicPosition, tuple[int, list[int]] | None]:
    board = position.boards[seat - 1]
    lines = list(board.lines)
    waiting = None

    def choose(wall: Sequence[str], row: int, color: str) -> int | None:
        nonlocal waiting
        legal = legal_columns(wall, row, color, position.rules)
        is_wrong = columns[row - 1] not in legal if legal else columns[row - 1] is not None
        if is_wrong:
            waiting = row, legal
            raise _Stop(tuple(wall))
        if legal:
            lines[row - 1] = ""
        return columns[row - 1]

    try:
        wall = tile(board, position.rules, choose).after.wall
    except _Stop as stop:
        wall = stop.args[0]
    boards = list(position.boards)
    boards[seat - 1] = replace(board, lines=tuple(lines), wall=wall)
    return replace(position, boards=tuple(boards)), waiting
