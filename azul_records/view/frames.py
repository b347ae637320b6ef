"""A game as the pictures of a replay. Scoring is spread out tile by tile, and faults get pictures of their own."""

from __future__ import annotations

from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.problems import Problem
from azul_records.core.words import listed
from azul_records.games.classic.notation.review import FAULTY_GRADES, review_of
from azul_records.games.classic.notation.start import round_at
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.narration import describe_instead, describe_move
from azul_records.games.classic.referee.reviewed import is_passed_over, review_warning
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.position import Position, is_legal, start_round
from azul_records.games.classic.rules.tiles import sort_tiles
from azul_records.games.classic.view.layout import Marks
from azul_records.games.classic.view.step_frames import Frame, frames_before, step_frame
from azul_records.view.notes import comment_on, entry_at
from azul_records.view.verdict import heading, pause_at

_AT_SCORING = ("marker-untaken", "stalled")
_ABOUT_CLAIMS = ("wrong-player", "count-mismatch")


def frames_of(game: Game) -> list[Frame]:
    """Returns the game's own line. For a game that is not unreadable."""
    before = game.at("start")
    frames = []
    errors = [error for error in game.errors if not is_passed_over(game, error)]
    by_round = [error for error in errors if error.round and error is not game._stopped_by]
    for step in game.steps:
        frames += frames_before(before, step, f"{step.round}.")
        frames.append(_of_step(game, before, step))
        before = step.position
        if step.kind == "scoring":
            frames += [_fault(game, error, before) for error in by_round if error.round == step.round]
    if not frames:
        frames.append(Frame("start", "start", before, ["No round has been dealt."]))
    frames += [_fault(game, error, before) for error in errors if error not in by_round]
    faults = [index for index, frame in enumerate(frames) if frame.kind == "fault"]
    for number, index in enumerate(faults, 1):
        frames[index] = replace(frames[index], label=f"fault{number if number > 1 else ''}")
    if game.status == "unfinished":
        frames[-1] = _as_last(game, frames[-1])
    if warning := review_warning(game):
        frames = [
            replace(frame, warnings=(warning,)) if _is_mistake(frame) or frame is frames[0] else frame
            for frame in frames
        ]
    return _with_warnings(game, frames)


def _is_mistake(frame: Frame) -> bool:
    return frame.review is not None and frame.review.grade in FAULTY_GRADES


def _as_last(game: Game, frame: Frame) -> Frame:
    assert game.record
    frame = replace(frame, text=[*frame.text, unfinished_note(game)])
    if game.record.result is None:
        return frame
    return replace(frame, marks=replace(frame.marks, winners=tuple(game.winners)))


def unfinished_note(game: Game) -> str:
    """Returns a sentence or two on why the record stops."""
    assert game.record
    ending = game.record.result and game.record.result.ending
    how = "stalled" if any(problem.code == "stalled" for problem in game.problems) else ending or "unfinished"
    note = f"The record stops here: the game is {how}."
    if game.winners:
        names = game.at("start").names
        note += f" The record gives the win to {listed(names[seat - 1] for seat in game.winners)}."
    return note


def _with_warnings(game: Game, frames: list[Frame]) -> list[Frame]:
    """Each warning goes to its step. One about the whole game goes to the first, and one past a fault to the last."""
    places = {frame.label: index for index, frame in enumerate(frames)}
    for problem in game.problems:
        if problem.severity != "warning" and not is_passed_over(game, problem):
            continue
        index = 0
        if problem.round is not None:
            within = "end" if problem.code in _AT_SCORING else problem.move or 0
            index = places.get(f"{problem.round}.{within}", len(frames) - 1)
        frames[index] = replace(frames[index], warnings=(*frames[index].warnings, problem.message))
    return frames


def _of_step(game: Game, before: Position, step: Step) -> Frame:
    frame = replace(step_frame(before, step, step.label), comment=comment_on(game, step))
    if not step.move:
        return frame
    entry = entry_at(game, step.round, step.move)
    review = review_of(entry, len(before.boards))
    if review and (review.played_line or review.line or [entry.move])[0][:2] != entry.move[:2]:
        review = None  # it is of a move that has been replaced
    text = list(frame.text)
    if review and review.grade in FAULTY_GRADES:
        exactly = ", exactly" if review.exact else ""
        text.append(f"{review.grade.capitalize()}: loses {review.loss.describe()}{exactly}.")
        if review.reason:
            text.append(f"It {review.reason}.")
        if is_legal(before, review.best):
            text.append(f"Better: {describe_move(before, review.best)} ({review.best}).")
    return replace(frame, text=text, entry=entry, review=review)


def _as_dealt(position: Position, factories: list[str] | None) -> Position:
    """A round that failed at its start, with its tiles on the table. An impossible deal leaves the bag as it was."""
    try:
        return replace(start_round(position, factories), phase="deal")
    except IllegalMove:
        table = None if factories is None else tuple(map(sort_tiles, factories[:9]))
        return replace(position, factories=table, round=position.round + 1, marker_holder=None)


def _legal_instead(position: Position, move: str) -> tuple[str, ...]:
    """The legal moves nearest to a refused one."""
    legal = list(map(str, position.legal_moves()))
    same_take = [other for other in legal if other[:2] == move[:2]]
    same_color = [other for other in legal if other[1] == move[1]]
    return tuple(same_take or same_color or legal)


def _fault(game: Game, error: Problem, position: Position) -> Frame:
    assert game.record
    text = [": ".join(filter(None, [heading(game, error), error.code])), *error.message.split("\n")]
    marks = Marks(error.player or 0, line=error.line, is_fault=True)
    entry = None
    if error.round and error.move:
        entry = entry_at(game, error.round, error.move)
        marks = replace(marks, move=entry.move)
        if error.code not in _ABOUT_CLAIMS and (legal := _legal_instead(position, entry.move)):
            marks = replace(marks, legal=legal)
            text.append(f"Legal instead: {describe_instead(legal)}.")
    elif pause := pause_at(game, error):
        position = pause.position
        if (pause.seat, pause.row) == (error.player, error.line):
            marks = replace(marks, cells=tuple((pause.row, column) for column in pause.legal))
    next_round = round_at(game.record, position.round + 1)
    if next_round and error.round == position.round + 1 and position.phase == "deal":
        position = _as_dealt(position, next_round.factories)
    return Frame("", "fault", position, text, marks, entry=entry)
