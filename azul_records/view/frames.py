"""A game as the pictures of a replay. Scoring is spread out tile by tile, and faults get pictures of their own."""

from __future__ import annotations

from msgspec.structs import replace

from azul_records import games
from azul_records.core.game import AnyGame, AnyStep, entry_at
from azul_records.core.position import Position
from azul_records.core.problems import Problem
from azul_records.core.review_entries import read_review
from azul_records.core.reviewed import is_passed_over
from azul_records.core.saved_reviews import saved_reviews
from azul_records.core.words import listed
from azul_records.view.frame import Chip, Frame
from azul_records.view.marks import Marks
from azul_records.view.notes import comment_on
from azul_records.view.reviews import with_review
from azul_records.view.verdict import heading

_AT_SCORING = ("marker-untaken", "stalled")


def frames_of(game: AnyGame) -> list[Frame]:
    """Returns the game's own line. For a game that is not unreadable."""
    before = game.at("start")
    saved = saved_reviews(game)
    warning = saved.warning
    game = replace(game, record=saved.record)
    frames = []
    errors = [error for error in game.errors if not is_passed_over(game, error)]
    by_round = [error for error in errors if error.round and error is not game.stopped_by]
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
    if warning:
        frames = [
            replace(frame, warnings=(warning,)) if frame.is_mistake or frame is frames[0] else frame for frame in frames
        ]
    return _with_warnings(game, frames)


def _as_last(game: AnyGame, frame: Frame) -> Frame:
    assert game.record
    frame = replace(frame, text=[*frame.text, unfinished_note(game)])
    if game.record.result is None:
        return frame
    return replace(frame, marks=replace(frame.marks, winners=tuple(game.winners)))


def unfinished_note(game: AnyGame) -> str:
    """Returns a sentence or two on why the record stops."""
    assert game.record
    ending = game.record.result and game.record.result.ending
    how = "stalled" if any(problem.code == "stalled" for problem in game.problems) else ending or "unfinished"
    note = f"The record stops here: the game is {how}."
    if game.winners:
        names = game.at("start").names
        note += f" The record gives the win to {listed(names[seat - 1] for seat in game.winners)}."
    return note


def _with_warnings(game: AnyGame, frames: list[Frame]) -> list[Frame]:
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


def step_frame(before: Position, step: AnyStep, label: str) -> Frame:
    """Returns the frame that shows a step's result, without the details that `frames_before` spreads out."""
    text = [line for line in step.describe() if not line.startswith("    ")]
    if step.played is None:
        return Frame(label, step.kind, step.position, text)
    view = games.of(before).view
    chip = Chip(before.choice(step.played), str(step.played), *view.chip_of(step))
    return Frame(label, step.kind, step.position, text, view.move_marks(before, step), chip=chip)


def _of_step(game: AnyGame, before: Position, step: AnyStep) -> Frame:
    frame = replace(step_frame(before, step, step.label), comment=comment_on(game, step))
    if not step.move:
        return frame
    assert game.record
    entry = entry_at(game, step.round, step.move)
    frame = replace(frame, entry=entry)
    review = read_review(entry.review, game.record)
    return with_review(before, frame, review) if review else frame


def _fault(game: AnyGame, error: Problem, position: Position) -> Frame:
    text = [": ".join(filter(None, [heading(game, error), error.code])), *error.message.split("\n")]
    entry = entry_at(game, error.round, error.move) if error.round and error.move else None
    frame = Frame("", "fault", position, text, Marks(error.player or 0, is_fault=True), entry=entry)
    return games.of(position).view.with_fault_shown(game, error, frame)


def frames_before(before: Position, step: AnyStep, prefix: str) -> list[Frame]:
    """Returns the frames that lead up to a scoring or the end, with their labels."""
    if step.kind == "scoring":
        prefix += "t"
    elif step.kind == "end" and before.phase != "over":
        prefix = f"{prefix}bonus" if "~" in prefix else "bonus"
    else:
        return []
    frames = games.of(before).view.frames_within(before, step)
    return [replace(frame, label=f"{prefix}{number}") for number, frame in enumerate(frames, 1)]
