"""A scoring and the end, spread out: a frame for each tile, floor and bonus."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from azul_records.core.tiles import with_item
from azul_records.games.classic.referee import narration
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.board import Board, Bonus, end_bonuses
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import LINES
from azul_records.games.classic.view.layout import cell_part
from azul_records.view.frame import Frame
from azul_records.view.marks import Marks, in_style


def _with_board(position: ClassicPosition, seat: int, board: Board) -> ClassicPosition:
    return replace(position, boards=with_item(position.boards, seat, board))


def of_tiling(position: ClassicPosition, step: Step) -> Iterator[Frame]:
    """Yields a frame for each tile and each floor of a scoring."""
    position = replace(position, phase="tiling")
    for seat, (name, tiling) in enumerate(zip(position.names, step.tilings, strict=True), 1):
        board = tiling.before
        for placed in tiling.placements:
            row = "".join(with_item(tuple(board.wall[placed.row - 1]), placed.column, placed.color))
            lines = with_item(board.lines, placed.row, "")
            board = replace(
                board, lines=lines, wall=with_item(board.wall, placed.row, row), score=board.score + placed.points
            )
            lit = [cell_part(placed.row, column) for column in placed.across]
            lit += [cell_part(row, placed.column) for row in placed.down]
            styles = (*in_style("lit", lit), (cell_part(placed.row, placed.column), "lit placed"))
            marks = Marks(seat, styles, placed.points)
            text = [f"{name}: {narration.describe_placement(placed)}."]
            yield Frame("", "tile", _with_board(position, seat, board), text, marks)
        position = _with_board(position, seat, tiling.after)
        if tiling.floor:
            reasons = [
                *narration.describe_fallen_lines(tiling, position.rules),
                narration.describe_floor(tiling, position.rules),
            ]
            text = [f"{name}: {'; '.join(reasons)}.", narration.describe_sum(tiling)]
            charged = _with_board(position, seat, replace(tiling.after, floor=tiling.floor))
            marks = Marks(seat, points=-tiling.floor_penalty, was=position)
            yield Frame("", "floor", charged, text, marks)


def _bonus_cells(board: Board, bonus: Bonus) -> list[str]:
    def place(row: int, column: int) -> int | str:
        return {"row": row, "column": column}.get(bonus.kind) or board.wall[row - 1][column - 1]

    return [cell_part(row, column) for row in LINES for column in LINES if place(row, column) == bonus.which]


def of_bonuses(position: ClassicPosition, final: ClassicPosition) -> Iterator[Frame]:
    """Yields a frame for each bonus of the end."""
    for seat, (name, board) in enumerate(zip(position.names, position.boards, strict=True), 1):
        for bonus in end_bonuses(board, final.rules):
            board = replace(board, score=board.score + bonus.points)
            position = _with_board(position, seat, board)
            text = [f"{name}: bonus for {narration.describe_bonus(bonus)}, {bonus.points} points."]
            yield Frame(
                "", "bonus", position, text, Marks(seat, in_style("lit", _bonus_cells(board, bonus)), bonus.points)
            )
