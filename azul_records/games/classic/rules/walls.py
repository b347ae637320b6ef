"""A wall is a value: which cells take one color only, what they are worth, and the bonuses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from azul_records.games.classic.rules.tiles import EMPTY, LINES, printed_color

FLOORS = {"standard": (1, 1, 2, 2, 2, 3, 3), "crystal": (1, 0, 1, 2, 1, 2, 3)}


@dataclass(frozen=True, slots=True)
class Wall:
    """`cells` are five rows, with a color's letter where only that color may go."""

    title: str
    cells: tuple[str, ...]
    lettered_factor: int = 1  # for the points of a tile that is placed on a letter
    bonuses: tuple[int, int, int] = (2, 7, 10)  # a row, a column, a color
    floor: str = "standard"  # that is printed under it

    def factor(self, row: int, column: int) -> int:
        """Returns what the points of a tile in this cell are multiplied by."""
        return 1 if self.cells[row - 1][column - 1] == EMPTY else self.lettered_factor

    def takes(self, row: int, column: int, color: str) -> bool:
        """Returns whether the print allows a color in a cell."""
        return self.cells[row - 1][column - 1] in (EMPTY, color)

    def open_columns(self, tiles: Sequence[str], row: int, color: str) -> list[int]:
        """Returns where a row can take a color, with these five rows of tiles on the wall."""
        cells = "".join(tiles)
        free = [column for column in LINES if tiles[row - 1][column - 1] == EMPTY and self.takes(row, column, color)]
        return [column for column in free if color not in cells[column - 1 :: 5]]


# Tables store a wall by its place here.
WALLS = {
    "standard": Wall("standard wall", tuple("".join(printed_color(row, at) for at in LINES) for row in LINES)),
    "gray": Wall("gray wall", (EMPTY * 5,) * 5),
    "crystal-1": Wall(
        "Crystal Mosaic wall 1", ("...K.", "W....", "..Y..", "....B", ".R..."), lettered_factor=2, floor="crystal"
    ),
    "crystal-2": Wall(
        "Crystal Mosaic wall 2", (".....", ".B.R.", "..W..", ".K.Y.", "....."), bonuses=(3, 10, 12), floor="crystal"
    ),
}
