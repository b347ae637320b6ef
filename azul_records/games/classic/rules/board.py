"""One player's board: pattern lines, wall, floor and score."""

from __future__ import annotations

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.tiles import MARKER
from azul_records.games.classic.rules.moves import FLOOR
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS, RuleSet
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES


class Bonus(Struct, frozen=True, gc=False):
    kind: str  # "row", "column" or "color"
    which: int | str
    points: int


class Board(Struct, frozen=True, gc=False, repr_omit_defaults=True):
    """`lines` and `floor` are strings of tiles (`1` is the marker); `wall` is five rows, with `.` for an empty cell.

    `spare` is the free floor slot that one special factory gives: "" without it, `.` while it is empty, or its item.
    """

    lines: tuple[str, ...] = ("",) * 5
    wall: tuple[str, ...] = (EMPTY * 5,) * 5
    floor: str = ""
    score: int = 0
    spare: str = ""


def room(board: Board, line: int, color: str) -> int:
    """Returns how many tiles of `color` a pattern line can take: 0 where it is barred or full."""
    held = board.lines[line - 1]
    return 0 if color in board.wall[line - 1] or (held and held[0] != color) else line - len(held)


def open_targets(board: Board, color: str) -> str:
    """Returns the targets that can take `color`, as move characters. The floor always can."""
    return "".join([str(line) for line in LINES if room(board, line, color)]) + FLOOR


def receive(board: Board, color: str, count: int, line: int | None, marker: str = "") -> tuple[Board, int, str]:
    """Put a take on a board, unchecked. Returns the board, the number that went to the line, and the tiles spilled."""
    lines = board.lines
    to_line = 0
    if line is not None:
        held = lines[line - 1]
        to_line = min(count, line - len(held))
        lines = (*lines[: line - 1], held + color * to_line, *lines[line:])
    if to_line == count and not marker:
        return replace(board, lines=lines), to_line, ""
    spare, falling = onto_spare(board.spare, marker + color * (count - to_line))
    floor = board.floor + falling
    spilled = floor[FLOOR_SLOTS:].replace(MARKER, "")
    return replace(board, lines=lines, floor=floor[:FLOOR_SLOTS], spare=spare), to_line, spilled


def onto_spare(spare: str, falling: str) -> tuple[str, str]:
    """Returns the spare slot after these items fall, and those of them that reach the floor."""
    if spare == EMPTY and falling:
        return falling[0], falling[1:]
    return spare, falling


def full_rows(board: Board) -> int:
    """Returns how many rows of the wall are full."""
    return sum([EMPTY not in row for row in board.wall])


def end_bonuses(board: Board, rules: RuleSet) -> tuple[Bonus, ...]:
    """Returns the bonuses that a board would get if the game ended."""
    cells = "".join(board.wall)
    per_row, per_column, per_color = rules.bonuses
    earned = [Bonus("row", row, per_row) for row in LINES if EMPTY not in board.wall[row - 1]]
    earned += [Bonus("column", column, per_column) for column in LINES if EMPTY not in cells[column - 1 :: 5]]
    earned += [Bonus("color", color, per_color) for color in COLORS if cells.count(color) == 5]
    return tuple(bonus for bonus in earned if bonus.points)
