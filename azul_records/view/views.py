"""What the terminal, the pages and the pictures need of a game."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from azul_records import games
from azul_records.core.game import AnyGame, AnyStep
from azul_records.core.position import Position
from azul_records.core.problems import Problem
from azul_records.view.frame import Frame
from azul_records.view.marks import NO_MARKS, Marks, standing, with_fresh_tiles, with_note, with_styles
from azul_records.view.pieces import PAD, board_panel_name, note_at
from azul_records.view.scene import Choice, Face, Panel, Scene

P = TypeVar("P", bound=Position)
S = TypeVar("S", bound=AnyStep)


class GameView(Generic[P, S]):
    """Its first `color_count` faces are its colors, in the order of their counts."""

    faces: tuple[Face, ...]
    color_count: int
    key: tuple[str, ...]  # sentences on how to read the board and the moves
    text_key: str  # the same for the terminal's letters

    def lay_out(self, position: P, marks: Marks = NO_MARKS) -> Scene:
        """Returns the scene of a position, with its marks."""
        scene = self.scene(position, marks)
        own = board_panel_name(marks.seat)
        styles = {part if "/" in part else f"{own}/{part}": style for part, style in marks.styles}
        first_board = len(scene.panels) - len(position.boards)
        panels = [with_styles(panel, styles) for panel in scene.panels[:first_board]]
        for seat, board in enumerate(scene.panels[first_board:], 1):
            points = marks.points if seat == marks.seat else None
            if seat == marks.seat and isinstance(marks.was, type(position)):
                board = with_fresh_tiles(board, self.board(marks.was, seat))
            note, style = standing(position, marks, seat)
            panels.append(with_note(with_styles(board, styles), note_at(self.corner(board), points, note), style))
        return replace(scene, panels=tuple(panels), faces=self.faces)

    def as_svg(self, position: P) -> str:
        """Returns a position as a picture."""
        from azul_records.view.svg import scene_svg

        return scene_svg(self.lay_out(position), f"{games.of(position).title}, round {position.round}")

    def as_notebook_cell(self, game: AnyGame) -> str:
        """Returns a readable game's page, as HTML that a notebook can show."""
        from azul_records.view.page import notebook_html

        return notebook_html(game)

    def scene(self, position: P, marks: Marks) -> Scene:
        """Returns the table's panels and then the boards. Of the marks it shows only what was taken."""
        raise NotImplementedError

    def board(self, position: P, seat: int) -> Panel:
        """Returns a seat's board, always in as many groups."""
        raise NotImplementedError

    def corner(self, board: Panel) -> tuple[float, float, float, float]:
        """Returns the box for the points that a board has just scored, or for a word such as "wins"."""
        return board.outline.width - PAD - 132, 5, 72, 30

    def text(self, position: P, *, color: bool = False) -> list[str]:
        """Returns a position as lines of at most 80 columns."""
        raise NotImplementedError

    def steady_text(self, position: P, *, color: bool = False) -> list[str]:
        """Returns a position's text, with the boards in the same rows from step to step."""
        return self.text(position, color=color)

    def picture_of(self, game: AnyGame, problem: Problem, color: bool) -> list[str]:
        """Returns the lines that `validate` draws under an error."""
        raise NotImplementedError

    def about(self, position: P) -> list[str]:
        """Returns words on the rules that a game is played by, beyond the base game's."""
        raise NotImplementedError

    def choices(self, position: P) -> list[Choice]:
        """Returns the legal moves, each with the parts that make it."""
        raise NotImplementedError

    def choice_of(self, position: P, move: str) -> Choice:
        """Returns a legal move with the parts for its arrow, which joins the first two, or rings an only one."""
        raise NotImplementedError

    def every_choice(self) -> list[Choice]:
        """Returns every move of every seat, where they are so few that a page can get them all at once."""
        return []

    def known_choices(self, position: P) -> list[int] | None:
        """Returns the legal moves as places in `every_choice`; None where the page must ask for them."""
        return None

    def chip_of(self, step: S) -> tuple[str, str]:
        """Returns a move's face, if any, and a few words."""
        raise NotImplementedError

    def move_marks(self, before: P, step: S) -> Marks:
        """Returns what to draw attention to after a move."""
        raise NotImplementedError

    def frames_within(self, before: P, step: S) -> Iterable[Frame]:
        """Returns the frames, without labels, that spread out a scoring or the end."""
        raise NotImplementedError

    def with_fault_shown(self, game: AnyGame, error: Problem, frame: Frame) -> Frame:
        """Returns the frame of an error, with what else the game can show of it."""
        return frame

    def refusal_marks(self, position: P, move: str, error: Problem) -> Marks:
        """Returns the marks for a side line's illegal step."""
        return Marks(position.player, is_fault=True)


View = GameView[Any, Any]
