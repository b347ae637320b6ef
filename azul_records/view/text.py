"""A position as text. Tiles are capital letters; on the standard wall an empty cell shows its color in lower case."""

from __future__ import annotations

from itertools import zip_longest

from azul_records.core.words import fitted
from azul_records.games.classic.rules.position import Position
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES, MARKER, printed_color

_TILE_STYLES = {
    "B": "1;97;48;5;26",
    "Y": "1;30;48;5;220",
    "R": "1;97;48;5;160",
    "K": "1;97;48;5;238",
    "W": "1;30;48;5;159",
}
_STYLES = {
    **_TILE_STYLES,
    MARKER: "1;30;48;5;114",
    **{color.lower(): f"38;5;{shade}" for color, shade in zip(COLORS, (67, 143, 131, 243, 109), strict=True)},
    "bold": "1",
    "dim": "2",
    "error": "1;31",
    "warning": "1;33",
}


def styled(text: str, style: str, color: bool) -> str:
    return f"\x1b[{_STYLES.get(style, '2')}m{text}\x1b[0m" if color and text else text


def _cells(tiles: str, pattern: str, color: bool) -> str:
    return "".join([styled(pattern.format(tile), tile, color and tile != " ") for tile in tiles])


def draw_board(position: Position, seat: int, *, color: bool = False, wide: bool = True) -> list[str]:
    """Seven lines of equal width: 34 columns, or 18 where not `wide`."""
    board, width = position.boards[seat - 1], 34 if wide else 18
    line_cell, wall_cell = (" {} ", " {} ") if wide else ("{}", "{} ")
    turn = ">" if position.phase == "draft" and position.player == seat else " "
    score = f" {board.score}"
    lines = [styled(f"{turn} {fitted(position.names[seat - 1], width - 3 - len(score))}{score} ", "bold", color)]
    for row, held, cells in zip(LINES, board.lines, board.wall, strict=True):
        if position.rules.wall == "standard":
            cells = "".join(
                [printed_color(row, at).lower() if cell == EMPTY else cell for at, cell in enumerate(cells, 1)]
            )
        lines.append(
            f"{row} {_cells(held.rjust(row, EMPTY).rjust(5), line_cell, color)}|{_cells(cells, wall_cell, color)}"
            + " " * wide
        )
    cost = position.rules.floor_cost(len(board.floor))
    floor = _cells(board.floor.ljust(FLOOR_SLOTS, EMPTY), line_cell, color)
    return [
        *lines,
        f"F {floor}" + f" {-cost if cost else ''}".ljust(width - 2 - FLOOR_SLOTS * len(line_cell.format(EMPTY))),
    ]


def _table(position: Position, color: bool) -> list[str]:
    if position.factories is None:
        return ["The table is unknown: this game has no deals."]
    if position.phase in ("deal", "over"):
        return []
    cell = " {} " if color and len(position.factories) == 5 else "{}"
    factories = [f"{n}:{_cells(tiles.ljust(4, EMPTY), cell, color)}" for n, tiles in enumerate(position.factories, 1)]
    center = MARKER * (position.marker_holder is None) + position.center
    return [
        ("  " if cell == "{}" else " ").join(factories),
        f"C:{_cells(center, cell if len(center) < 26 else '{}', color) or ' empty'}",
    ]


def draw_position(position: Position, *, color: bool = False) -> list[str]:
    """The table, the boards side by side, and the supply, within 80 columns."""
    seats = range(1, len(position.boards) + 1)
    boards = [draw_board(position, seat, color=color, wide=len(seats) == 2) for seat in seats]
    table = _table(position, color)
    lines = [*table, *[""] * bool(table), *("  ".join(row).rstrip() for row in zip_longest(*boards, fillvalue=""))]
    if position.factories is not None and position.phase != "over" and not position.supply.lost:
        heaps = [" ".join(map("{}{}".format, COLORS, counts)) for counts in (position.supply.bag, position.supply.lid)]
        supply = f"Bag and lid: {heaps[0]}" if position.supply.is_pooled else f"Bag: {heaps[0]}   Lid: {heaps[1]}"
        lines.append(styled(supply, "dim", color))
    return lines
