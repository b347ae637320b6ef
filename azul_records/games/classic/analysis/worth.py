"""What one more tile would bring on a wall as it stands, in a few words."""

from __future__ import annotations

from msgspec.structs import replace

from azul_records.core.tiles import with_item
from azul_records.core.words import counted
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.ruleset import RuleSet
from azul_records.games.classic.rules.tiles import COLOR_NAMES, EMPTY
from azul_records.games.classic.rules.tiling import Placement, legal_columns, tile

_ORDINALS = {3: "third", 4: "fourth"}


def tile_worth(board: Board, rules: RuleSet, line: int, color: str) -> str:
    """Returns words such as "5 points and a full column". Where there is a choice, the tile goes where it scores most.

    Other lines that are full do not count, since what they add cannot be read off the wall.
    """
    alone = replace(board, lines=with_item(("",) * len(board.lines), line, color * line))
    ways = [_placed(alone, rules, column) for column in legal_columns(board.wall, line, color, rules)]
    if not ways:
        return "it has no cell"
    placed = max(ways, key=lambda way: way.points)
    points = counted(placed.points, "point")
    in_column = 1 + sum(row[placed.column - 1] != EMPTY for row in board.wall)
    of_color = 1 + "".join(board.wall).count(color)
    if of_color == len(board.wall):
        return f"{points} and all five {COLOR_NAMES[color]}"
    if in_column == len(board.wall):
        return f"{points} and a full column"
    if in_column in _ORDINALS:
        return f"{points}, {_ORDINALS[in_column]} in its column"
    if placed.column in (1, len(board.wall)) and placed.points == 1:
        return f"{points} at the edge"
    return points


def _placed(board: Board, rules: RuleSet, column: int) -> Placement:
    return tile(board, rules, lambda wall, row, color: column).placements[0]
