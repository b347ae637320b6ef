"""The frames of one step, whether it is a game's own or a side line's."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from azul_records.games.classic.notation.record import MoveEntry
from azul_records.games.classic.notation.review import MoveReview
from azul_records.games.classic.referee import narration
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.board import Board, Bonus, end_bonuses
from azul_records.games.classic.rules.moves import CENTER, UNKNOWN
from azul_records.games.classic.rules.position import Position, Take
from azul_records.games.classic.rules.tiles import LINES
from azul_records.games.classic.view.layout import NO_MARKS, Cell, Marks
from azul_records.view.scene import Arrow


class Branch(Struct, frozen=True):
    """Frames that could follow instead of the one that holds them. `kind` is "side", "better" or "played"."""

    kind: str
    frames: list[Frame]


class Frame(Struct, frozen=True):
    """`kind` is a step's, or "tile", "floor", "bonus", "fault" or "decision". `label` is unique within the game."""

    label: str
    kind: str
    position: Position
    text: list[str]
    marks: Marks = NO_MARKS
    comment: str | None = None
    warnings: tuple[str, ...] = ()
    take: Take | None = None
    entry: MoveEntry | None = None
    review: MoveReview | None = None
    arrows: tuple[Arrow, ...] = ()
    branches: tuple[Branch, ...] = ()


def step_frame(before: Position, step: Step, label: str) -> Frame:
    """Returns the frame that shows a step's result."""
    text = narration.describe_step(step)
    if step.kind == "scoring":
        text = [line for line in text if not line.startswith("    ")]
    take = step._take
    if not take or not step.player:
        return Frame(label, step.kind, step.position, text)
    filled = len(step.position.boards[step.player - 1].floor) - len(before.boards[step.player - 1].floor)
    marks = Marks(step.player, str(take.move), _held(before, take.move.source), take.to_line, filled, take.leftovers)
    return Frame(label, step.kind, step.position, text, marks, take=take)


def _held(position: Position, source: str) -> str | None:
    if position.factories is None or source == UNKNOWN:
        return None
    if source == CENTER:
        return position.center
    return position.factories[int(source) - 1]


def frames_before(before: Position, step: Step, prefix: str) -> list[Frame]:
    """Returns the frames that lead up to a scoring or the end: one for each tile, floor and bonus."""
    if step.kind == "scoring":
        return _numbered(f"{prefix}t", _tiling(before, step))
    if step.kind == "end" and before.phase != "over":
        return _numbered(f"{prefix}bonus" if "~" in prefix else "bonus", _bonuses(before, step.position))
    return []


def _numbered(prefix: str, frames: Iterator[Frame]) -> list[Frame]:
    return [replace(frame, label=f"{prefix}{number}") for number, frame in enumerate(frames, 1)]


def _with_board(position: Position, seat: int, board: Board) -> Position:
    return replace(position, boards=(*position.boards[: seat - 1], board, *position.boards[seat:]))


def _put(items: Sequence[str], number: int, item: str) -> tuple[str, ...]:
    return (*items[: number - 1], item, *items[number:])


def _tiling(position: Position, step: Step) -> Iterator[Frame]:
    position = replace(position, phase="tiling")
    for seat, (name, tiling) in enumerate(zip(position.names, step._tilings, strict=True), 1):
        board = tiling.before
        for placed in tiling.placements:
            row = "".join(_put(board.wall[placed.row - 1], placed.column, placed.color))
            lines = _put(board.lines, placed.row, "")
            board = Board(lines, _put(board.wall, placed.row, row), board.floor, board.score + placed.points)
            lit = {(placed.row, column) for column in placed.across} | {(row, placed.column) for row in placed.down}
            marks = Marks(seat, lit=tuple(sorted(lit)), placed=(placed.row, placed.column), points=placed.points)
            text = [f"{name}: {narration.describe_placement(placed)}."]
            yield Frame("", "tile", _with_board(position, seat, board), text, marks)
        position = _with_board(position, seat, tiling.after)
        if tiling.floor:
            reasons = [
                *map(narration.describe_fallen_line, tiling.fallen_lines),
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


def _bonuses(position: Position, final: Position) -> Iterator[Frame]:
    for seat, (name, board) in enumerate(zip(position.names, position.boards, strict=True), 1):
        for bonus in end_bonuses(board, final.rules):
            board = replace(board, score=board.score + bonus.points)
            position = _with_board(position, seat, board)
            text = [f"{name}: bonus for {narration.describe_bonus(bonus)}, {bonus.points} points."]
            yield Frame("", "bonus", position, text, Marks(seat, lit=_bonus_cells(board, bonus), points=bonus.points))
