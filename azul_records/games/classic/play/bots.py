"""The base game's built-in players."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from random import Random

from azul_records.core.drafting import CENTER
from azul_records.core.tiles import MARKER
from azul_records.games.classic.rules.board import Board, receive
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import RuleSet
from azul_records.games.classic.rules.tiles import EMPTY, LINES
from azul_records.games.classic.rules.tiling import legal_columns, tile


def greedy_merit(position: ClassicPosition, move: Move) -> float:
    """Returns the tiles that a move puts on a line, less those that it drops, and one more if it fills the line."""
    taken = _taken(position, move)
    line = move.line
    free = line - len(position.boards[position.player - 1].lines[line - 1]) if line else 0
    merit = min(taken, free) - max(0, taken - free)
    return merit + 1 if 0 < free <= taken else merit


def greedy_column(wall: Sequence[str], line: int, legal: list[int], random: Random) -> int:
    """Returns one of the columns with the most neighbors."""

    def neighbors(column: int) -> int:
        cells = ((line - 1, column), (line + 1, column), (line, column - 1), (line, column + 1))
        return sum(row in LINES and at in LINES and wall[row - 1][at - 1] != EMPTY for row, at in cells)

    return max(random.sample(legal, len(legal)), key=neighbors)


def lookahead_merit(position: ClassicPosition, move: Move) -> float:
    """Returns what the board scores if the round ended after a move, with some credit for unfinished lines."""
    marker = MARKER if move.source == CENTER and position.marker_holder is None else ""
    board = receive(position.boards[position.player - 1], move.color, _taken(position, move), move.line, marker)[0]
    tiling = tile(board, position.rules, partial(_any_column, position.rules))
    merit = tiling.wall_points - tiling.floor_penalty + _promise(tiling.after)
    if marker:
        merit += 0.8
    return merit + 0.4 * sum(placed.row for placed in tiling.placements)


def _any_column(rules: RuleSet, wall: Sequence[str], row: int, color: str) -> int | None:
    return next(iter(legal_columns(wall, row, color, rules)), None)


def _taken(position: ClassicPosition, move: Move) -> int:
    tiles = position.center if move.source == CENTER else (position.factories or ())[int(move.source) - 1]
    return tiles.count(move.color)


def _promise(board: Board) -> float:
    return sum(2 * (len(held) / line) ** 2 for line, held in enumerate(board.lines, 1))
