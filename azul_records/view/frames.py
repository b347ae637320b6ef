"""A game as the pictures of a replay. Scoring is spread out tile by tile, and faults get pictures of their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from azul_records.errors import IllegalMove
from azul_records.notation.review import FAULTY_GRADES, MoveReview, review_of
from azul_records.notation.start import round_at
from azul_records.problems import Problem
from azul_records.referee import narration
from azul_records.referee.game import Game
from azul_records.referee.steps import Step
from azul_records.rules.board import Board, Bonus, end_bonuses
from azul_records.rules.moves import CENTER, UNKNOWN
from azul_records.rules.position import Position, start_round
from azul_records.rules.tiles import LINES, sort_tiles
from azul_records.view.notes import comment_on, entry_at, opinions_on
from azul_records.view.verdict import heading
from azul_records.words import listed

Cells = list[tuple[int, int]]


class Marks(Struct, frozen=True, omit_defaults=True):
    """What to draw attention to. Everything is about `seat`."""

    seat: int = 0
    move: str | None = None
    was: str | None = None  # what the move's source held before it
    to_line: int = 0
    to_floor: int = 0  # floor slots just filled, or just charged
    to_center: str = ""
    lit: Cells = []
    placed: tuple[int, int] | None = None
    points: int | None = None
    line: int | None = None  # a line at fault
    legal: list[str] = []


class Frame(Struct, frozen=True):
    """`kind` is a step's, or "start", "tile", "floor", "bonus" or "fault". `label` is unique within the game."""

    label: str
    kind: str
    position: Position
    text: list[str]
    marks: Marks = Marks()
    comment: str | None = None
    review: MoveReview | None = None


def frames_of(game: Game) -> list[Frame]:
    """For a game that is not unreadable."""
    assert game._start and game.record
    before, frames = game._start, []
    by_round = [error for error in game.errors if error.round and error is not game._stopped_by]
    for step in game.steps:
        if step.kind == "scoring":
            frames += _numbered(f"{step.round}.t", _tiling(before, step))
        elif step.kind == "end" and before.phase != "over":
            frames += _numbered("bonus", _bonuses(before, step.position))
        frames.append(_of_step(game, before, step))
        before = step.position
        if step.kind == "scoring":
            frames += [_fault(game, error, before) for error in by_round if error.round == step.round]
    if not frames:
        frames.append(Frame("start", "start", before, ["No round has been dealt."]))
    frames += [_fault(game, error, before) for error in game.errors if error not in by_round]
    faults = [index for index, frame in enumerate(frames) if frame.kind == "fault"]
    for number, index in enumerate(faults, 1):
        frames[index] = replace(frames[index], label=f"fault{number if number > 1 else ''}")
    if game.status == "unfinished":
        frames[-1] = replace(frames[-1], text=[*frames[-1].text, unfinished_note(game)])
    return frames


def unfinished_note(game: Game) -> str:
    assert game._start and game.record
    ending = game.record.result and game.record.result.ending
    how = "stalled" if any(problem.code == "stalled" for problem in game.problems) else ending or "unfinished"
    winners = f" The record gives the win to {listed(game._start.names[seat - 1] for seat in game.winners)}."
    return f"The record stops here: the game is {how}.{winners * bool(game.winners)}"


def _numbered(prefix: str, frames: Iterator[Frame]) -> list[Frame]:
    return [replace(frame, label=f"{prefix}{number}") for number, frame in enumerate(frames, 1)]


def _of_step(game: Game, before: Position, step: Step) -> Frame:
    text = narration.describe_step(step)
    if step.kind == "scoring":
        text = [line for line in text if not line.startswith("    ")]
    if not (take := step._take) or not step.player or not step.move:
        return Frame(step.label, step.kind, step.position, text, comment=comment_on(game, step))
    entry = entry_at(game, step.round, step.move)
    source = take.move.source
    was = (
        None
        if before.factories is None or source == UNKNOWN
        else before.center
        if source == CENTER
        else before.factories[int(source) - 1]
    )
    filled = len(step.position.boards[step.player - 1].floor) - len(before.boards[step.player - 1].floor)
    marks = Marks(step.player, str(take.move), was, take.to_line, filled, take.leftovers)
    review = review_of(entry, len(before.boards))
    if review and review.grade in FAULTY_GRADES:
        text.append(
            f"{review.grade.capitalize()}: loses {review.points_lost:g} points{', exactly' * review.exact}."
            + f" It {review.reason}." * bool(review.reason)
        )
        text.append(f"Better: {' '.join(review.line)}")
    text += opinions_on(game, step)
    return Frame(step.label, step.kind, step.position, text, marks, entry.comment, review)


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
            board = Board(
                _put(board.lines, placed.row, ""),
                _put(board.wall, placed.row, row),
                board.floor,
                board.score + placed.points,
            )
            lit = sorted(
                {(placed.row, column) for column in placed.across} | {(row, placed.column) for row in placed.down}
            )
            marks = Marks(seat, lit=lit, placed=(placed.row, placed.column), points=placed.points)
            yield Frame(
                "",
                "tile",
                _with_board(position, seat, board),
                [f"{name}: {narration.describe_placement(placed)}."],
                marks,
            )
        position = _with_board(position, seat, tiling.after)
        if tiling.floor:
            reasons = [
                *map(narration.describe_fallen_line, tiling.fallen_lines),
                narration.describe_floor(tiling, position.rules),
            ]
            text = [f"{name}: {'; '.join(reasons)}.", narration.describe_sum(tiling)]
            charged = _with_board(position, seat, replace(tiling.after, floor=tiling.floor))
            yield Frame(
                "", "floor", charged, text, Marks(seat, to_floor=len(tiling.floor), points=-tiling.floor_penalty)
            )


def _bonus_cells(board: Board, bonus: Bonus) -> Cells:
    def place(row: int, column: int) -> int | str:
        return row if bonus.kind == "row" else column if bonus.kind == "column" else board.wall[row - 1][column - 1]

    return [(row, column) for row in LINES for column in LINES if place(row, column) == bonus.which]


def _bonuses(position: Position, final: Position) -> Iterator[Frame]:
    for seat, (name, board) in enumerate(zip(position.names, position.boards, strict=True), 1):
        for bonus in end_bonuses(board, final.rules):
            board = replace(board, score=board.score + bonus.points)
            position = _with_board(position, seat, board)
            text = [f"{name}: bonus for {narration.describe_bonus(bonus)}, {bonus.points} points."]
            yield Frame("", "bonus", position, text, Marks(seat, lit=_bonus_cells(board, bonus), points=bonus.points))


def _as_dealt(position: Position, factories: list[str] | None) -> Position:
    """A round that failed at its start, with its tiles on the table. An impossible deal leaves the bag as it was."""
    try:
        return replace(start_round(position, factories), phase="deal")
    except IllegalMove:
        table = None if factories is None else tuple(map(sort_tiles, factories[:9]))
        return replace(position, factories=table, round=position.round + 1, marker_holder=None)


def _fault(game: Game, error: Problem, position: Position) -> Frame:
    assert game.record
    text = [": ".join(filter(None, [heading(game, error), error.code])), *error.message.split("\n")]
    move, legal = None, []
    if error.round and error.move:
        move = entry_at(game, error.round, error.move).move
        legal = list(map(str, position.legal_moves()))
        legal = (
            [other for other in legal if other[:2] == move[:2]]
            or [other for other in legal if other[1] == move[1]]
            or legal
        )
        text += [f"Legal instead: {' '.join(legal)}"] * bool(legal)
    next_round = round_at(game.record, position.round + 1)
    if next_round and error.round == position.round + 1 and position.phase == "deal":
        position = _as_dealt(position, next_round.factories)
    return Frame("", "fault", position, text, Marks(error.player or 0, move, line=error.line, legal=legal))
