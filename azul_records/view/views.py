"""What the terminal, the pages and the pictures need of a game."""

from __future__ import annotations

from typing import Any

from azul_records import games
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.problems import Problem
from azul_records.core.record import AnyRecord
from azul_records.view.frame import Frame
from azul_records.view.scene import Choice, Face, Scene


class View:
    """Its first `color_count` faces are its colors, in the order of their counts."""

    faces: tuple[Face, ...]
    color_count: int
    key: tuple[str, ...]  # sentences on how to read the board and the moves
    text_key: str  # the same for the terminal's letters
    no_marks: Any

    def lay_out(self, position: Any, marks: Any) -> Scene:
        """Returns the scene of a position."""
        raise NotImplementedError

    def text(self, position: Any, *, color: bool = False) -> list[str]:
        """Returns a position as lines of at most 80 columns."""
        raise NotImplementedError

    def steady_text(self, position: Any, *, color: bool = False) -> list[str]:
        """Returns the same, with the boards in the same rows from step to step."""
        return self.text(position, color=color)

    def picture_of(self, game: AnyGame, problem: Problem, color: bool) -> list[str]:
        """Returns the lines that `validate` draws under an error."""
        raise NotImplementedError

    def about(self, position: Any) -> list[str]:
        """Returns words on the rules that a game is played by, beyond the base game's."""
        raise NotImplementedError

    def choices(self, position: Any) -> list[Choice]:
        """Returns the legal moves, each with the parts that make it."""
        raise NotImplementedError

    def choice_of(self, position: Position, move: str) -> Choice:
        """Returns the parts that make a legal move."""
        return next(choice for choice in self.choices(position) if choice.name == position.choice(move))

    def known_choices(self, position: Any) -> list[int] | None:
        """Returns the same as places in a list that the page has; None where it must ask for them."""
        return None

    def step_frame(self, before: Any, step: Any, label: str) -> Frame:
        """Returns the frame that shows a step's result."""
        raise NotImplementedError

    def frames_within(self, before: Any, step: Any) -> list[Frame]:
        """Returns the frames, without labels, that spread out a scoring or the end."""
        raise NotImplementedError

    def fault_frame(self, game: AnyGame, error: Problem, position: Any, text: list[str]) -> Frame:
        """Returns the frame, without a label, of an error that arose in this position."""
        raise NotImplementedError

    def refusal_marks(self, position: Any, move: str, error: Problem) -> Any:
        """Returns the marks for a side line's illegal move."""
        raise NotImplementedError

    # Only a game with an engine has reviews.

    def with_holding_reviews(self, game: AnyGame) -> AnyGame:
        """Returns the game without the saved reviews that were made for other positions or moves."""
        return game

    def with_review(self, before: Any, frame: Frame) -> Frame:
        """Returns a move's frame with what its saved review says."""
        return frame

    def decision_frame(self, before: Any, frame: Frame) -> Frame | None:
        """Returns the frame, without a label, that pauses before a reviewed mistake."""
        return None

    def review_warning(self, game: AnyGame) -> str | None:
        """Returns why a saved review should be made again, if it should."""
        return None

    def review_remarks(self, game: AnyGame) -> list[str]:
        """Returns what else to know of a saved review."""
        return []

    def is_passed_over(self, game: AnyGame, problem: Problem) -> bool:
        """Returns whether a review went on past this error."""
        return False


def view_of(thing: AnyRecord | Position) -> View:
    """Returns the view of the game that a position or a record is of."""
    return games.of(thing).view
