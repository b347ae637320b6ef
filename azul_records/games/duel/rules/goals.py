"""The goals that are paid at the end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, product
from typing import NamedTuple

from msgspec import Struct

from azul_records.core.words import counted, listed
from azul_records.games.duel.rules.board import CELLS, EMPTY, LINES, Board, Cell
from azul_records.games.duel.rules.material import COLORS, JOKER, SPECIAL

TABLETS = (("rows", "colors"), ("columns", "edge"), ("diagonals", "corners"), ("jokers", "specials"))
_ALL_CELLS = list(product(LINES, LINES))
_ROWS = [[(row, column) for column in LINES] for row in LINES]
_COLUMNS = [[(row, column) for row in LINES] for column in LINES]
_DIAGONALS = [[(row, row) for row in LINES], [(row, 7 - row) for row in LINES]]
_EDGE = [[(row, column)] for row, column in _ALL_CELLS if row in (1, 6) or column in (1, 6)]
_ALL_COLORS = frozenset(COLORS.letters)
CORNER_POINTS = {1: 3, 3: 3, 7: 8, 9: 8}


class Outcome(Struct, frozen=True, gc=False):
    """`reason` follows the words "scores 6 for". `groups` are the cells that count."""

    points: int
    reason: str
    groups: Sequence[Sequence[Cell]]

    @property
    def cells(self) -> list[Cell]:
        return [cell for cells in self.groups for cell in cells]


class Goal(NamedTuple):
    rule: str
    outcome: Callable[[Board], Outcome]


def _each(groups: Sequence[Sequence[Cell]], points: int, noun: str, plural: str = "") -> Outcome:
    reason = counted(len(groups), noun, plural)
    if groups:
        reason += f" at {points} each"
    return Outcome(points * len(groups), reason, groups)


def _full(board: Board, groups: Iterable[Sequence[Cell]]) -> list[Sequence[Cell]]:
    full = []
    for cells in groups:
        for row, column in cells:
            if board.dome[row - 1][column - 1] == EMPTY:
                break
        else:
            full.append(cells)
    return full


def _showing(board: Board, letter: str) -> list[list[Cell]]:
    return [[cell] for cell in compress(_ALL_CELLS, map(letter.__eq__, "".join(board.printed)))]


def _colors(board: Board) -> Outcome:
    rows = [cells for cells, tiles in zip(_ROWS, board.dome, strict=True) if _ALL_COLORS.issubset(tiles)]
    return _each(rows, 4, "row with all five colors", "rows with all five colors")


def _corners(board: Board) -> Outcome:
    slots = [slot for slot in CORNER_POINTS if _full(board, [CELLS[slot]])]
    reason = listed(f"the full corner on slot {slot} ({CORNER_POINTS[slot]})" for slot in slots) or "no full corner"
    return Outcome(sum(CORNER_POINTS[slot] for slot in slots), reason, [CELLS[slot] for slot in slots])


def _jokers(board: Board) -> Outcome:
    jokers = _showing(board, JOKER)
    filled = _full(board, jokers)
    if len(filled) < len(jokers):
        return Outcome(0, f"jokers, since only {len(filled)} of {len(jokers)} are filled", [])
    return _each(jokers, 2, "filled joker")


def _specials(board: Board) -> Outcome:
    specials = _showing(board, SPECIAL)
    filled = _full(board, specials)
    return _each([cells for cells in specials if cells not in filled], -3, "empty special cell")


GOALS = {
    "rows": Goal("3 points for each full row", lambda board: _each(_full(board, _ROWS), 3, "full row")),
    "colors": Goal("4 points for each row of five colors", _colors),
    "columns": Goal("7 points for each full column", lambda board: _each(_full(board, _COLUMNS), 7, "full column")),
    "edge": Goal("1 point a tile on the edge", lambda board: _each(_full(board, _EDGE), 1, "edge tile")),
    "diagonals": Goal(
        "10 points for each full diagonal", lambda board: _each(_full(board, _DIAGONALS), 10, "full diagonal")
    ),
    "corners": Goal("3 points for an upper, 8 for a lower", _corners),
    "jokers": Goal("2 points each, if all are filled", _jokers),
    "specials": Goal("−3 points for each empty one", _specials),
}
