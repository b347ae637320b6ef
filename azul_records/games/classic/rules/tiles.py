"""The five colors, and their places on the standard wall."""

from __future__ import annotations

from functools import lru_cache

from azul_records.core.tiles import MARKER, Colors

TILES = Colors({"B": "blue", "Y": "yellow", "R": "red", "K": "black", "W": "white"})
COLORS = TILES.letters
COLOR_NAMES = TILES.names
EMPTY = "."
LINES = (1, 2, 3, 4, 5)
sort_tiles = TILES.sort
tile_counts = TILES.counts
heap_of = TILES.heap
describe_tiles = TILES.describe


def printed_column(row: int, color: str) -> int:
    """Returns the column in which the standard wall has `color` in `row`."""
    return (COLORS.index(color) + row - 1) % 5 + 1


def printed_color(row: int, column: int) -> str:
    """Returns the color of a cell of the standard wall."""
    return COLORS[(column - row) % 5]


# Tiles in a row as one number: an octal digit each, the first tile highest. No digit is 0, so the length is kept.
TILE_DIGITS = "0" + COLORS + MARKER + EMPTY
_TO_DIGITS = str.maketrans(TILE_DIGITS, "01234567")
_FROM_DIGITS = str.maketrans("01234567", TILE_DIGITS)


@lru_cache(maxsize=8192)
def tiles_number(tiles: str) -> int:
    """Returns a factory, line, floor or wall row as a number; 0 for no tiles."""
    return int("0" + tiles.translate(_TO_DIGITS), 8)


def number_tiles(number: int) -> str:
    """Returns the tiles that `tiles_number` made this number of."""
    return f"{number:o}".lstrip("0").translate(_FROM_DIGITS)
