"""A position as text. Tiles are capital letters; an empty cell that takes one color only shows it in lower case."""

from __future__ import annotations

from itertools import zip_longest

from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES
from azul_records.view.text import board_heading, cells, styled, table_lines

_TABLE_ROWS = 3


def draw_board(position: ClassicPosition, seat: int, *, color: bool = False, wide: bool = True) -> list[str]:
    """Returns seven lines of equal width: 34 columns, or 18 where not `wide`."""
    board = position.boards[seat - 1]
    width = 34 if wide else 18
    line_cell = " {} " if wide else "{}"
    wall_cell = " {} " if wide else "{} "
    margin = " " if wide else ""
    lines = [board_heading(position, seat, width, color)]
    for row, held, tiles, printed in zip(LINES, board.lines, board.wall, position.rules.print.cells, strict=True):
        wall = "".join(letter.lower() if tile == EMPTY else tile for tile, letter in zip(tiles, printed, strict=True))
        line = held.rjust(row, EMPTY).rjust(5)
        lines.append(f"{row} {cells(line, color, line_cell)}|{cells(wall, color, wall_cell)}{margin}")
    cost = position.rules.floor_cost(len(board.floor))
    after_floor = f" {-cost}" if cost else ""
    if board.spare:
        after_floor += f" [{board.spare}]"
    floor = cells(board.floor.ljust(FLOOR_SLOTS, EMPTY), color, line_cell)
    return [*lines, f"F {floor}" + after_floor.ljust(width - 2 - FLOOR_SLOTS * len(line_cell.format(EMPTY)))]


def _table(position: ClassicPosition, color: bool) -> list[str]:
    if position.factories is None:
        return ["The table is unknown: this game has no deals.", ""]
    if position.phase in ("deal", "over"):
        return []
    kinds = [f"{number}: {kind}" for number, kind in enumerate(position.special, 1) if kind]
    lines = table_lines(position.factories, position.center, position.marker_holder is None, color)
    return [*lines, styled("   ".join(kinds), "dim", color)]


def draw_position(position: ClassicPosition, *, color: bool = False, is_steady: bool = False) -> list[str]:
    """Returns the table, the boards side by side, and the supply. If `is_steady`, the boards keep their rows."""
    seats = range(1, len(position.boards) + 1)
    boards = [draw_board(position, seat, color=color, wide=len(seats) == 2) for seat in seats]
    lines = _table(position, color)
    if is_steady:
        lines = [""] * (_TABLE_ROWS - len(lines)) + lines
    lines += ["  ".join(row).rstrip() for row in zip_longest(*boards, fillvalue="")]
    if position.factories is not None and position.phase != "over" and not position.supply.lost:
        heaps = [" ".join(map("{}{}".format, COLORS, counts)) for counts in (position.supply.bag, position.supply.lid)]
        supply = f"Bag and lid: {heaps[0]}" if position.supply.is_pooled else f"Bag: {heaps[0]}   Lid: {heaps[1]}"
        lines.append(styled(supply, "dim", color))
    return lines
