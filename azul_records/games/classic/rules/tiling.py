"""The end of a round on one board: tiles to the wall, then the floor."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec import Struct

from azul_records.core.errors import IllegalMove
from azul_records.core.tiles import MARKER
from azul_records.core.words import listed
from azul_records.games.classic.rules.board import Board, onto_spare
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS, RuleSet
from azul_records.games.classic.rules.tiles import COLOR_NAMES, EMPTY, LINES, printed_column

# Given the wall so far, a full line and its color: the column, or None where there is no cell.
ColumnChooser = Callable[[Sequence[str], int, str], int | None]


class Placement(Struct, frozen=True, gc=False):
    row: int
    column: int
    color: str
    across: tuple[int, ...]  # the columns of its horizontal run
    down: tuple[int, ...]  # the rows of its vertical run
    points: int
    factor: int = 1  # of its cell; `points` include it


class Tiling(Struct, frozen=True, gc=False):
    """How one board scored a round."""

    before: Board
    after: Board
    placements: tuple[Placement, ...]
    fallen_lines: tuple[int, ...]  # full lines that got no cell
    floor: str  # as charged, fallen lines included
    wall_points: int
    floor_penalty: int
    discards: str

    @property
    def forgiven(self) -> int:
        """What the stop at zero spared."""
        return self.after.score - (self.before.score + self.wall_points - self.floor_penalty)


def printed_cell(wall: Sequence[str], row: int, color: str) -> int:
    """Returns the column that the standard wall has for a color in a row."""
    return printed_column(row, color)


def legal_columns(wall: Sequence[str], row: int, color: str, rules: RuleSet) -> list[int]:
    """Returns where a full line's tile may go."""
    if not rules.chooses_columns:
        return [printed_column(row, color)]
    return rules.print.open_columns(wall, row, color)


def may_fall(legal: Sequence[int], rules: RuleSet) -> bool:
    """Returns whether a full line with these legal columns may go to the floor."""
    return not legal or (rules.chooses_columns and rules.may_decline_cell)


def tile(board: Board, rules: RuleSet, choose: ColumnChooser = printed_cell) -> Tiling:
    """Returns how a board scores. `choose` is trusted; `checked_columns` makes one from a record's claims."""
    wall = list(board.wall)
    lines = list(board.lines)
    floor = board.floor
    spare = board.spare
    placements = []
    fallen = []
    discards = ""
    for row in rules.tiling_order:
        held = lines[row - 1]
        if len(held) == row:
            lines[row - 1] = ""
            column = choose(wall, row, held[0])
            if column is None:
                fallen.append(row)
                spare, falling = onto_spare(spare, held)
                floor += falling
                continue
            wall[row - 1] = wall[row - 1][: column - 1] + held[0] + wall[row - 1][column:]
            placements.append(_score(wall, row, column, rules))
            discards += held[1:]
        elif not rules.keeps_unfinished_lines:
            lines[row - 1] = ""
            discards += held
    if not rules.scores_each_in_turn:
        placements = [_score(wall, placed.row, placed.column, rules) for placed in placements]
    wall_points = sum([placed.points for placed in placements])
    penalty = rules.floor_cost(len(floor))
    after = Board(tuple(lines), tuple(wall), "", rules.score_after_round(board.score, wall_points, penalty))
    if rules.keeps_floor_tiles:
        discards += (floor + spare.strip(EMPTY)).replace(MARKER, "")
    return Tiling(board, after, tuple(placements), tuple(fallen), floor[:FLOOR_SLOTS], wall_points, penalty, discards)


def _score(wall: Sequence[str], row: int, column: int, rules: RuleSet) -> Placement:
    across = rules.run(wall[row - 1], column)
    down = rules.run("".join(wall)[column - 1 :: 5], row)
    factor = rules.print.factor(row, column)
    points = factor * rules.tile_points(len(across), len(down))
    return Placement(row, column, wall[row - 1][column - 1], across, down, points, factor)


def checked_columns(board: Board, rules: RuleSet, columns: Sequence[int | None], seat: int, name: str) -> ColumnChooser:
    """Returns a chooser that follows `columns`, and raises IllegalMove at the first that is illegal or missing."""

    def refuse(row: int, rule: str, instead: str = "") -> IllegalMove:
        return IllegalMove("column-illegal", rule, instead, seat, row)

    for row, column in enumerate(columns, 1):
        if column is not None and len(board.lines[row - 1]) < row:
            raise refuse(row, f"{name}'s line {row} is not full, so it sends no tile to column {column}.")

    def choose(wall: Sequence[str], row: int, color: str) -> int | None:
        column = columns[row - 1]
        legal = legal_columns(wall, row, color, rules)
        if column in legal or (column is None and may_fall(legal, rules)):
            return column
        tile_name = f"{COLOR_NAMES[color]} tile from {name}'s line {row}"
        if column is None:
            rule = f"No column is given for the {tile_name}, and a legal cell cannot be declined."
        elif not rules.chooses_columns:
            rule = f"On the standard wall the {tile_name} cannot go to column {column}."
        elif column not in LINES or wall[row - 1][column - 1] != EMPTY:
            rule = f"The {tile_name} cannot go to column {column}: that cell is not free."
        elif not rules.print.takes(row, column, color):
            only = COLOR_NAMES[rules.print.cells[row - 1][column - 1]]
            rule = f"The {tile_name} cannot go to column {column}: that cell takes only {only}."
        else:
            rule = f"The {tile_name} cannot go to column {column}, which already has {COLOR_NAMES[color]}."
        if not legal:
            raise refuse(row, rule, "No cell is legal, so the whole line falls to the floor: its column is null.")
        raise refuse(row, rule, f"It can go to column {listed(legal, 'or')}.")

    return choose
