"""A player's lines, dome and floor. Rows and columns count from 1."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from azul_records.core.tiles import with_item
from azul_records.games.duel.rules.material import JOKER

SEATS = (1, 2)
LINES = range(1, 7)
SLOTS = range(1, 10)
EMPTY = "_"
FLOOR_COSTS = (1, 2, 3, 4)
MARKER_COST = 2
Cell = tuple[int, int]
Grid = tuple[str, ...]
_BLANK: Grid = (EMPTY * 6,) * 6


def _cells_of(slot: int) -> tuple[Cell, ...]:
    band, place = divmod(slot - 1, 3)
    top = 2 * band + 1
    left = 2 * place + 1
    return (top, left), (top, left + 1), (top + 1, left + 1), (top + 1, left)


CELLS = {slot: _cells_of(slot) for slot in SLOTS}  # clockwise, as a plate is written
SLOT_OF = {cell: slot for slot, cells in CELLS.items() for cell in cells}


def letters_at(grid: Grid, cells: Sequence[Cell]) -> str:
    """Returns what a grid has in these cells."""
    return "".join([grid[row - 1][column - 1] for row, column in cells])


def with_letters(grid: Grid, row: int, column: int, letters: str) -> Grid:
    """Returns the grid with these letters in a row, from a column on."""
    cells = grid[row - 1]
    return with_item(grid, row, cells[: column - 1] + letters + cells[column - 1 + len(letters) :])


def other_seat(seat: int) -> int:
    """Returns the opponent's seat."""
    return 2 if seat == 1 else 1


class Board(Struct, frozen=True, gc=False):
    """`printed` has what the plates show, and `dome` the tiles on them. The two counts are of this round."""

    score: int = 5
    lines: tuple[str, ...] = ("",) * 6
    printed: Grid = _BLANK
    dome: Grid = _BLANK
    floor: str = ""
    chips: tuple[str, ...] = ()
    plates_laid: int = 0
    chips_taken: int = 0

    def plate(self, slot: int) -> str:
        """Returns the plate on a slot, as it lies; empty where there is none."""
        return letters_at(self.printed, CELLS[slot]).strip(EMPTY)

    def has_plate(self, slot: int) -> bool:
        row, column = CELLS[slot][0]
        return self.printed[row - 1][column - 1] != EMPTY

    def printed_with(self, slot: int, plate: str) -> Grid:
        """Returns what the plates show, with one more on a slot."""
        row, column = CELLS[slot][0]
        upper = with_letters(self.printed, row, column, plate[:2])
        return with_letters(upper, row + 1, column, plate[3] + plate[2])

    @property
    def free_slots(self) -> list[int]:
        return [slot for slot in SLOTS if not self.has_plate(slot)]

    def lines_for(self, color: str) -> list[int]:
        """Returns the lines that have room for a color."""
        return [line for line, held in enumerate(self.lines, 1) if not held or (held[0] == color and len(held) < line)]

    def open_columns(self, line: int) -> list[int]:
        """Returns the empty cells of a begun line's row that take its color."""
        return self.open_columns_for(line, self.lines[line - 1][0])

    def open_columns_for(self, line: int, color: str) -> list[int]:
        """Returns the empty cells of a row that take a color."""
        return [column for column in LINES if self.takes(line, column, color)]

    def takes(self, row: int, column: int, color: str) -> bool:
        """Returns whether a cell is empty, and for this color."""
        return self.dome[row - 1][column - 1] == EMPTY and self.printed[row - 1][column - 1] in (color, JOKER)

    def loss(self, due: int) -> int:
        """Returns the change of the score for a loss of so many points."""
        return -min(due, self.score)


def run_lengths(dome: Grid, row: int, column: int) -> tuple[int, int]:
    """Returns the unbroken runs across and down through a cell, itself included."""
    down = "".join(dome)[column - 1 :: len(LINES)]
    return _run(dome[row - 1], column), _run(down, row)


@lru_cache(maxsize=2**15)
def _run(cells: str, place: int) -> int:
    before = cells[: place - 1].rpartition(EMPTY)[2]
    after = cells[place:].partition(EMPTY)[0]
    return len(before) + 1 + len(after)
