"""Tiles are letters, and a heap of tiles is a string."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from azul_records.core.words import listed, spelled

COLORS = "BYRKW"
COLOR_NAMES = {"B": "blue", "Y": "yellow", "R": "red", "K": "black", "W": "white"}
MARKER = "1"
EMPTY = "."
FACTORY_SIZE = 4
LINES = (1, 2, 3, 4, 5)


def factory_count(player_count: int) -> int:
    return 2 * player_count + 1


def printed_column(row: int, color: str) -> int:
    """The column in which the standard wall has `color` in `row`."""
    return (COLORS.index(color) + row - 1) % 5 + 1


def printed_color(row: int, column: int) -> str:
    return COLORS[(column - row) % 5]


@lru_cache(maxsize=4096)
def sort_tiles(tiles: str) -> str:
    return "".join([color * tiles.count(color) for color in COLORS])


def tile_counts(tiles: str) -> tuple[int, ...]:
    return tuple(map(tiles.count, COLORS))


def heap_of(counts: Iterable[int]) -> str:
    """Returns the tiles that these counts by color stand for."""
    return "".join([color * count for color, count in zip(COLORS, counts, strict=True)])


@lru_cache(maxsize=4096)
def describe_tiles(tiles: str) -> str:
    """A heap in words: "two blue and one red"."""
    return listed(f"{spelled(tiles.count(c))} {COLOR_NAMES[c]}" for c in COLORS if c in tiles) or "no tiles"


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
