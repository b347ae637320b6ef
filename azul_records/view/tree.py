"""A game's frames with their branches: side lines, and each mistake's two lines of best play.

A label is a path. `3.4~2.1` is the first move of the second side line at move 3.4, `3.4~b.1` of its better line,
and `3.4~p.1` of the best play that follows the move itself.
"""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.games.classic.notation.record import MoveEntry, as_entry
from azul_records.games.classic.notation.review import FAULTY_GRADES, MoveReview
from azul_records.games.classic.referee.claims import play_claimed
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.narration import describe_move
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.position import Position, finish, is_last_round, is_legal, score_round
from azul_records.games.classic.view.layout import Marks, move_choice
from azul_records.games.classic.view.step_frames import Branch, Frame, frames_before, step_frame
from azul_records.view.frames import frames_of
from azul_records.view.scene import Arrow

DECISION = "-before"  # ends the label of the frame that pauses before a mistake
_MOST_BRANCH_FRAMES = 5000


class Brancher:
    """Makes the frames of branches, within one budget for a game. `by_tile` spreads out their scoring."""

    def __init__(self, *, by_tile: bool):
        self._by_tile = by_tile
        self._left = _MOST_BRANCH_FRAMES

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def side_lines(self, before: Position, entry: MoveEntry, label: str, number: int) -> list[Branch]:
        """Returns the branches of a move that was made in `before`."""
        lines = enumerate(entry.variations or (), 1)
        branches = [Branch("side", self.line(before, line, f"{label}~{index}.", number)) for index, line in lines]
        return [branch for branch in branches if branch.frames]

    def review_lines(self, before: Position, review: MoveReview, label: str, number: int) -> list[Branch]:
        """Returns the two branches that a mistake's reason compares."""
        branches = [
            Branch("better", self.line(before, review.line, f"{label}~b.", number)),
            Branch("played", self.line(before, review.played_line or [], f"{label}~p.", number)),
        ]
        return [branch for branch in branches if branch.frames]

    def line(self, position: Position, moves: Sequence[str | MoveEntry], prefix: str, number: int) -> list[Frame]:
        """Returns the frames of these moves, the first being the round's move `number`, and of the scoring after."""
        frames: list[Frame] = []
        for place, entry in enumerate(map(as_entry, moves)):
            if self.is_spent:
                return frames
            self._left -= 1
            label = f"{prefix}{place + 1}"
            branches = tuple(self.side_lines(position, entry, label, number + place))
            try:
                after, take = play_claimed(position, entry, is_opening=False)
            except IllegalMove as error:
                text = [f"This line cannot go on with {entry.move}.", error.reason]
                marks = Marks(position.player, entry.move, line=error.line, is_fault=True)
                return [*frames, Frame(label, "fault", position, text, marks, entry=entry, branches=branches)]
            frame = step_frame(position, Step("move", after, number + place, position.player, take), label)
            frames.append(replace(frame, comment=entry.comment, entry=entry, branches=branches))
            position = after
        if frames and position.phase == "tiling" and position.rules.wall == "standard":
            frames += self._scoring(position, prefix)
        return frames

    def _scoring(self, position: Position, prefix: str) -> list[Frame]:
        scored, tilings = score_round(position)
        steps = {"scored": Step("scoring", scored, None, None, None, tilings)}
        if is_last_round(scored):
            steps["end"] = Step("end", finish(scored))
        frames = []
        for name, step in steps.items():
            if self._by_tile:
                frames += frames_before(position, step, prefix)
            frames.append(step_frame(position, step, prefix + name))
            position = step.position
        return frames


def _decision(before: Position, frame: Frame, review: MoveReview) -> Frame:
    """The position before a mistake, with the move played and the better one."""
    assert frame.take
    played = frame.take.move
    name = before.names[before.player - 1]
    article = "an" if review.grade == "inaccuracy" else "a"
    text = [
        f"{name} is about to make {article} {review.grade}, which loses {review.loss.describe()}.",
        f"Played: {describe_move(before, played)}.",
        f"Better: {describe_move(before, review.best)}.",
    ]
    arrows = (
        Arrow(move_choice(played, before.player), "played"),
        Arrow(move_choice(review.best, before.player), "better"),
    )
    return Frame(frame.label + DECISION, "decision", before, text, warnings=frame.warnings, arrows=arrows)


def tree_of(game: Game, *, with_review_lines: bool) -> list[Frame]:
    """Returns the game's own frames with their branches. For a game that is not unreadable."""
    brancher = Brancher(by_tile=False)
    before = game.at("start")
    number = 1
    frames = []
    for frame in frames_of(game):
        branches = []
        review = frame.review
        if review and review.grade in FAULTY_GRADES and is_legal(before, review.best):
            frames.append(_decision(before, frame, review))
            if with_review_lines:
                branches += brancher.review_lines(before, review, frame.label, number)
        if frame.entry and frame.entry.variations:
            branches += brancher.side_lines(before, frame.entry, f"{before.round}.{number}", number)
        frames.append(replace(frame, branches=tuple(branches)) if branches else frame)
        number = number + 1 if frame.kind == "move" else 1
        before = frame.position
    if brancher.is_spent:
        warning = f"Only the first {_MOST_BRANCH_FRAMES:,} moves of this game's side lines are shown."
        frames[0] = replace(frames[0], warnings=(*frames[0].warnings, warning))
    return frames
