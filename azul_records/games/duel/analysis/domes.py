"""What a board of Azul Duel has after this round's tiling, and how near it is to more."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from azul_records.analysis.search.evaluation import Measures
from azul_records.games.duel.rules.board import (
    CELLS,
    EMPTY,
    LINES,
    SLOT_OF,
    SLOTS,
    Board,
    Grid,
    first_open,
    letters_at,
    run_length,
    with_letters,
)
from azul_records.games.duel.rules.goals import CORNER_POINTS, GOALS
from azul_records.games.duel.rules.material import COLORS, JOKER, SPECIAL


class Tiled(NamedTuple):
    points: int
    dome: Grid


@lru_cache(maxsize=2**14)
def best_tiling(printed: Grid, dome: Grid, line: int, color: str) -> Tiled | None:
    """Returns a line's tile in the cell that scores most at once, with any special tile; None where it has no cell."""
    best = None
    column = 0
    while column := first_open(printed[line - 1], dome[line - 1], color, column + 1):
        across = run_length(dome[line - 1], column)
        down = run_length("".join(dome)[column - 1 :: len(LINES)], line)
        points = across + down if across > 1 and down > 1 else max(across, down)
        tiled = with_letters(dome, line, column, color)
        empty = [(row, at) for row, at in CELLS[SLOT_OF[line, column]] if tiled[row - 1][at - 1] == EMPTY]
        if letters_at(printed, empty) == SPECIAL:
            points += empty[0][0]
            tiled = with_letters(tiled, *empty[0], SPECIAL)
        if best is None or points > best.points:
            best = Tiled(points, tiled)
    return best


@lru_cache(maxsize=2**13)
def dome_measures(printed: Grid, dome: Grid, goals: tuple[str, ...]) -> Measures:
    """Returns the goals' points so far, and then how far the dome is built towards more."""
    board = Board(printed=printed, dome=dome)
    shown = "".join(printed)
    tiles = "".join(dome)
    columns = [tiles[start :: len(LINES)] for start in range(len(LINES))]
    open_cells = [cell for cell, tile in enumerate(tiles) if tile == EMPTY and shown[cell] not in (EMPTY, SPECIAL)]
    open_by_row = [0] * len(LINES)
    runs_by_band = [0] * 3  # what the open cells of two rows would score beyond 1
    colors_by_row: list[set[str]] = [set() for _ in LINES]
    for cell in open_cells:
        row, column = divmod(cell, len(LINES))
        open_by_row[row] += 1
        colors_by_row[row].update(COLORS.letters if shown[cell] == JOKER else shown[cell])
        runs_by_band[row // 2] += run_length(dome[row], column + 1) + run_length(columns[column], row + 1) - 2
    special_points = [0] * 4  # by the tiles that their plates lack
    for slot in SLOTS:
        empty = [(row, column) for row, column in CELLS[slot] if dome[row - 1][column - 1] == EMPTY]
        for row, column in empty:
            if printed[row - 1][column - 1] == SPECIAL:
                special_points[len(empty) - 1] += row
    stacked = sum(EMPTY not in (shown[cell], shown[cell + 12]) for cell in (0, 2, 4, 12, 14, 16))
    return (
        sum(GOALS[goal].outcome(board).points for goal in goals),
        *open_by_row,
        *map(len, colors_by_row),
        *runs_by_band,
        *special_points[1:],
        stacked,
        shown.count(JOKER),
        *_towards_goals(printed, dome, columns, goals),
    )


def _nearness(groups: Sequence[str]) -> float:
    """Returns how many of these rows, columns or plates are begun, with those that are nearly full counting most."""
    return sum((1 - cells.count(EMPTY) / len(cells)) ** 3 for cells in groups if EMPTY in cells)


def _towards_goals(printed: Grid, dome: Grid, columns: list[str], goals: tuple[str, ...]) -> Measures:
    """Returns a measure for each of the game's goals, which is 0 where that is not in play."""
    tiles = "".join(dome)
    empty = "".join(shown for shown, tile in zip("".join(printed), tiles, strict=True) if tile == EMPTY)
    corners = [points * _nearness([letters_at(dome, CELLS[slot])]) for slot, points in CORNER_POINTS.items()]
    color_counts = [len(set(row).intersection(COLORS.letters)) for row in dome]
    towards = {
        "rows": _nearness(dome),
        "colors": sum((count / 5) ** 3 for count in color_counts if count < 5),
        "columns": _nearness(columns),
        "edge": 1,
        "diagonals": _nearness([tiles[::7], tiles[5:31:5]]),
        "corners": sum(corners),
        "jokers": "".join(printed).count(JOKER) / (1 + empty.count(JOKER)) if JOKER in empty else 0,
        "specials": empty.count(SPECIAL),
    }
    return tuple(measure if goal in goals else 0 for goal, measure in towards.items())
