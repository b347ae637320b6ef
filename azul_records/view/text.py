"""Tiles as text. A tile is a capital letter, and an empty place for one shows its letter in lower case."""

from __future__ import annotations

import re
from collections.abc import Sequence

from azul_records.core.position import Position
from azul_records.core.tiles import MARKER
from azul_records.core.words import fitted

_STYLE_CODE = re.compile("\x1b\\[[0-9;]*m")
_TILE_STYLES = {
    "B": "1;97;48;5;26",
    "Y": "1;30;48;5;220",
    "R": "1;97;48;5;160",
    "K": "1;97;48;5;238",
    "W": "1;30;48;5;159",
    "G": "1;97;48;5;28",
    "O": "1;30;48;5;208",
    "P": "1;97;48;5;127",
    "L": "1;30;48;5;183",
    "D": "1;97;48;5;22",
}
_STYLES = {
    **_TILE_STYLES,
    MARKER: "1;30;48;5;114",
    **{
        color.lower(): f"38;5;{shade}"
        for color, shade in zip(_TILE_STYLES, (67, 143, 131, 243, 109, 65, 173, 133, 146, 22), strict=True)
    },
    "bold": "1",
    "dim": "2",
    "error": "1;31",
    "warning": "1;33",
}


def styled(text: str, style: str, color: bool) -> str:
    """Returns text in the style of a tile's letter, or of a word such as "bold"; as it is without `color`."""
    return f"\x1b[{_STYLES.get(style, '2')}m{text}\x1b[0m" if color and text else text


def cells(tiles: str, color: bool, pattern: str = "{}") -> str:
    """Returns each tile in its color, set into the pattern."""
    return "".join([styled(pattern.format(tile), tile, color and tile != " ") for tile in tiles])


def padded(line: str, width: int) -> str:
    """Returns a line of styled ASCII text, filled to this width."""
    return line + " " * (width - len(_STYLE_CODE.sub("", line)))


def board_heading(position: Position, seat: int, width: int, color: bool) -> str:
    """Returns a line of this width with a player's name and score, and ">" if they are to move."""
    turn = ">" if position.is_playing and position.player == seat else " "
    score = f" {position.scores[seat - 1]}"
    return styled(f"{turn} {fitted(position.names[seat - 1], width - 3 - len(score))}{score} ", "bold", color)


def table_lines(factories: Sequence[str], center: str, has_marker: bool, color: bool) -> list[str]:
    """Returns a line for the factories and one for the center."""
    cell = " {} " if color and len(factories) == 5 and max(map(len, factories)) <= 4 else "{}"
    shown = [f"{number}:{cells(tiles.ljust(4, '.'), color, cell)}" for number, tiles in enumerate(factories, 1)]
    if has_marker:
        center = MARKER + center
    gap = "  " if cell == "{}" else " "
    return [gap.join(shown), f"C:{cells(center, color, cell if len(center) < 26 else '{}') or ' empty'}"]
