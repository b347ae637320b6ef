"""A game's frames with their branches: side lines, and each mistake's two lines of best play.

A label is a path. `3.4~2.1` is the first move of the second side line at move 3.4, `3.4~b.1` of its better line,
and `3.4~p.1` of the best play that follows the move itself. In a line, a deal counts as a step.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import RecordError
from azul_records.core.game import AnyGame, AnyStep
from azul_records.core.position import Position
from azul_records.core.record import Entry, SideEntry, side_entry_of
from azul_records.core.review import MoveReview
from azul_records.core.side_lines import SideLine, step_words
from azul_records.view.frame import Branch, Frame
from azul_records.view.frames import frames_before, frames_of, step_frame
from azul_records.view.reviews import decision_frame

DECISION = "-before"  # ends the label of the frame that pauses before a mistake
Ending = Callable[[Position, Sequence[str | SideEntry], str], Frame]  # of a line's last position, steps and prefix
_MOST_BRANCH_FRAMES = 5000
_NOT_SCORED = "The line stops here, since the scoring depends on where the players put their tiles."


class Brancher:
    """Makes the frames of branches, within one budget for a game. `by_tile` spreads out their scoring.

    `ending` is asked for one more frame wherever a line could go on into another round.
    """

    def __init__(self, *, by_tile: bool, ending: Ending | None = None):
        self._ending = ending
        self._by_tile = by_tile
        self._left = _MOST_BRANCH_FRAMES

    @property
    def is_spent(self) -> bool:
        return self._left <= 0

    def side_lines(self, before: Position, entry: Entry, label: str, number: int) -> list[Branch]:
        """Returns the branches of a move that was made in `before`."""
        lines = enumerate(entry.variations or (), 1)
        branches = [Branch("side", self.line(before, line, f"{label}~{index}.", number)) for index, line in lines]
        return [branch for branch in branches if branch.frames]

    def review_lines(self, before: Position, review: MoveReview, label: str, number: int) -> list[Branch]:
        """Returns the two branches that a mistake's reason compares."""
        branches = [
            Branch("better", self.line(before, review.after_best.steps, f"{label}~b.", number)),
            Branch("played", self.line(before, review.after_played.steps, f"{label}~p.", number)),
        ]
        return [branch for branch in branches if branch.frames]

    def line(self, position: Position, steps: Sequence[str | SideEntry], prefix: str, number: int) -> list[Frame]:
        """Returns the frames of these steps, the first being the round's move `number`, and of the scoring after."""
        followed = SideLine(position, number)
        frames: list[Frame] = []
        for place, written in enumerate(steps, 1):
            if self.is_spent:
                return frames
            self._left -= 1
            entry = side_entry_of(written)
            label = f"{prefix}{place}"
            before = followed.position
            branches = tuple(self.side_lines(before, entry, label, number)) if entry.move else ()
            try:
                made = followed.follow(written)
            except RecordError as error:
                text = [f"This line cannot go on with {step_words(entry)}.", *error.problem.message.split("\n")]
                marks = games.of(before).view.refusal_marks(before, entry.move, error.problem)
                return [*frames, Frame(label, "fault", before, text, marks, entry=entry, branches=branches)]
            if entry.move:
                frame = step_frame(before, made[0], label)
                frames.append(replace(frame, comment=entry.comment, entry=entry, branches=branches))
                number += 1
            else:
                frames += self._between_moves(before, made, prefix, str(place))
                number = 1
        if not frames or followed.has_result:
            return frames
        frames += self._between_moves(followed.position, followed.close(), prefix, "")
        last = followed.position
        if last.is_playing or last.phase == "over" or last.is_stalled:
            return frames
        if self._ending:
            frames.append(self._ending(last, steps, prefix))
        elif last.is_mid_round:
            frames[-1] = replace(frames[-1], text=[*frames[-1].text, _NOT_SCORED])
        return frames

    def _between_moves(self, position: Position, steps: Sequence[AnyStep], prefix: str, place: str) -> list[Frame]:
        """`place` is that of the line's entry which these steps are, if there is one."""
        names = {"scoring": f"scored{place}", "end": "end", "deal": place}
        frames = []
        for step in steps:
            if self._by_tile:
                frames += frames_before(position, step, prefix)
            frames.append(step_frame(position, step, prefix + names[step.kind]))
            position = step.position
        return frames


def tree_of(game: AnyGame, *, with_review_lines: bool, ending: Ending | None = None) -> list[Frame]:
    """Returns the game's own frames with their branches. For a game that is not unreadable."""
    brancher = Brancher(by_tile=False, ending=ending)
    before = game.at("start")
    number = 1
    frames = []
    for frame in frames_of(game):
        branches = []
        review = frame.review
        if review and (decision := decision_frame(before, frame)):
            frames.append(replace(decision, label=frame.label + DECISION))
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
