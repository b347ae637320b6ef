"""The frames of one step, whether it is a game's own or a side line's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from azul_records.core.drafting import CENTER
from azul_records.games.classic.referee import narration
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.board import Board, Bonus, end_bonuses
from azul_records.games.classic.rules.moves import UNKNOWN
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.taking import Take
from azul_records.games.classic.rules.tiles import LINES
from azul_records.games.classic.view.layout import NO_MARKS, Cell, Marks
from azul_records.view.frame import Chip, Frame


def step_frame(before: ClassicPosition, step: Step, label: str) -> Frame:
    """Returns the frame that shows a step's result."""
    text = step.describe()
    if step.kind == "scoring":
        text = [line for line in text if not line.startswith("    ")]
    take = step.take
    if not take or not step.player:
        return Frame(label, step.kind, step.position, text, NO_MARKS)
    filled = len(step.position.boards[step.player - 1].floor) - len(before.boards[step.player - 1].floor)
    marks = Marks(step.player, str(take.move), _held(before, take.move.source), take.to_line, filled, take.leftovers)
    return Frame(label, step.kind, step.position, text, marks, chip=chip_of(before, take))


def chip_of(before: ClassicPosition, take: Take) -> Chip:
    """Returns a move as a list shows it: so many of this tile, to there."""
    target = f"line {take.move.line}" if take.to_line else "floor"
    return Chip(before.choice(take.move), take.move.color, f"×{take.count} → {target}")


def _held(position: ClassicPosition, source: str) -> str | None:
    if position.factories is None or source == UNKNOWN:
        return None
    if source == CENTER:
        return position.center
    return position.factories[int(source) - 1]


def frames_within(before: ClassicPosition, step: Step) -> list[Frame]:
    """Returns a frame for each tile and floor of a scoring, or for each bonus of the end."""
    return list(_tiling(before, step) if step.kind == "scoring" else _bonuses(before, step.position))


def _with_board(position: ClassicPosition, seat: int, board: Board) -> ClassicPosition:
    return replace(position, boards=(*position.boards[: seat - 1], board, *position.boards[seat:]))


def _put(items: Sequence[str], number: int, item: str) -> tuple[str, ...]:
    return (*items[: number - 1], item, *items[number:])


def _tiling(position: ClassicPosition, step: Step) -> Iterator[Frame]:
    position = replace(position, phase="tiling")
    for seat, (name, tiling) in enumerate(zip(position.names, step.tilings, strict=True), 1):
        board = tiling.before
        for placed in tiling.placements:
            row = "".join(_put(board.wall[placed.row - 1], placed.column, placed.color))
            lines = _put(board.lines, placed.row, "")
            board = replace(
                board, lines=lines, wall=_put(board.wall, placed.row, row), score=board.score + placed.points
            )
            lit = {(placed.row, column) for column in placed.across} | {(row, placed.column) for row in placed.down}
            marks = Marks(seat, lit=tuple(sorted(lit)), placed=(placed.row, placed.column), points=placed.points)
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
            marks = Marks(seat, to_floor=len(tiling.floor), points=-tiling.floor_penalty)
            yield Frame("", "floor", charged, text, marks)


def _bonus_cells(board: Board, bonus: Bonus) -> tuple[Cell, ...]:
    def place(row: int, column: int) -> int | str:
        return {"row": row, "column": column}.get(bonus.kind) or board.wall[row - 1][column - 1]

    return tuple((row, column) for row in LINES for column in LINES if place(row, column) == bonus.which)


def _bonuses(position: ClassicPosition, final: ClassicPosition) -> Iterator[Frame]:
    for seat, (name, board) in enumerate(zip(position.names, position.boards, strict=True), 1):
        for bonus in end_bonuses(board, final.rules):
            board = replace(board, score=board.score + bonus.points)
            position = _with_board(position, seat, board)
            text = [f"{name}: bonus for {narration.describe_bonus(bonus)}, {bonus.points} points."]
            yield Frame("", "bonus", position, text, Marks(seat, lit=_bonus_cells(board, bonus), points=bonus.points))
