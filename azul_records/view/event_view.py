"""The view of a game whose rules tell what happens as events. What to draw attention to comes from those."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from msgspec.structs import replace

from azul_records import games
from azul_records.core.event_position import EventPosition
from azul_records.core.events import Step
from azul_records.core.game import AnyGame
from azul_records.core.problems import Problem
from azul_records.view.frame import Frame
from azul_records.view.marks import Marks, Taken, in_style
from azul_records.view.pieces import source_panel_name, tallies
from azul_records.view.scene import Choice, Tallies
from azul_records.view.text import board_heading, padded, styled
from azul_records.view.views import GameView

P = TypeVar("P", bound=EventPosition)
_COLUMNS = 80


class EventView(GameView[P, Step]):
    text_width: int  # of a board in the terminal

    def table_text(self, position: P, color: bool) -> list[str]:
        """Returns what lies on the table, always in as many lines."""
        raise NotImplementedError

    def board_lines(self, position: P, seat: int, color: bool) -> list[str]:
        """Returns a board without its heading, always in as many lines."""
        raise NotImplementedError

    def ways_to_choose(self, position: P, move: str) -> Iterable[Sequence[str]]:
        """Returns each way to choose a legal move: parts of the scene in turn, or else words for a button.

        No way may be the start of another move's, and a button's words have no "/".
        """
        raise NotImplementedError

    def taken_by(self, before: P, step: Step) -> Taken | None:
        """Returns the tiles that a move took from the table, if it took any."""
        raise NotImplementedError

    def source_part(self, source: str) -> str:
        """Returns the part of the table that a take's source is."""
        return f"{source_panel_name(source)}/plate"

    def rule_words(self, position: P) -> list[str]:
        """Returns the side of the board and the like, where they are worth saying."""
        return []

    def tallies(self, position: P) -> Tallies:
        """Returns the counts by color of the bag and the lid."""
        return tallies(position.supply)

    def _board_text(self, position: P, seat: int, color: bool) -> list[str]:
        lines = [padded(line, self.text_width) for line in self.board_lines(position, seat, color)]
        return [board_heading(position, seat, self.text_width, color), *lines]

    def text(self, position: P, *, color: bool = False) -> list[str]:
        boards = [self._board_text(position, seat, color) for seat in range(1, len(position.boards) + 1)]
        across = (_COLUMNS + 2) // (self.text_width + 2)
        lines = self.table_text(position, color)
        for first in range(0, len(boards), across):
            rows = zip_longest(*boards[first : first + across], fillvalue="")
            lines += ["", *("  ".join(row).rstrip() for row in rows)]
        letters = games.of(position).notation.spelling.colors.letters
        counts = [f"{name}: {' '.join(map('{}{}'.format, letters, heap))}" for name, heap in self.tallies(position)]
        return [*lines, styled("   ".join(counts), "dim", color)]

    def picture_of(self, game: AnyGame, problem: Problem, color: bool) -> list[str]:
        if not game.steps or not (problem.player or problem.move or problem.code == "round-incomplete"):
            return []
        position = (
            game.at(problem.round, "end") if problem.code == "score-mismatch" and problem.round else game.at("end")
        )
        if not problem.player:
            return self.text(position, color=color)
        board = self._board_text(position, problem.player, color)
        return [*self.table_text(position, color), "", *board] if problem.move else board

    def about(self, position: P) -> list[str]:
        return [games.BY_NAME[position.game].title, *self.rule_words(position)]

    def choices(self, position: P) -> list[Choice]:
        moves = position.legal_moves() if position.is_playing else []
        return _shortened([Choice(move, tuple(way)) for move in moves for way in self.ways_to_choose(position, move)])

    def choice_of(self, position: P, move: str) -> Choice:
        name = position.choice(move)
        way = next(iter(self.ways_to_choose(position, name)))
        return Choice(name, tuple(part for part in way if "/" in part))

    def move_marks(self, before: P, step: Step) -> Marks:
        lit = in_style("lit", (part for event in step.events for part in event.lit))
        marks = Marks(before.player, lit, sum(event.points for event in step.events) or None)
        if taken := self.taken_by(before, step):
            return replace(marks, styles=(*lit, (self.source_part(taken.source), "source")), taken=taken, was=before)
        return marks

    def frames_within(self, before: P, step: Step) -> Iterator[Frame]:
        position = replace(before, phase="scoring")
        kind = "bonus" if step.kind == "end" else "tile"
        for event in step.events:
            if event.board_after is not None:
                position = replace(position, boards=position.with_board(event.seat, event.board_after))
            text = [f"{position.names[event.seat - 1]} {event.describe()}."]
            yield Frame("", kind, position, text, Marks(event.seat, in_style("lit", event.lit), event.points))


def _shortened(choices: list[Choice]) -> list[Choice]:
    """Without the buttons that would be the only one on offer."""
    next_parts: dict[tuple[str, ...], set[str]] = {}
    for choice in choices:
        for size, part in enumerate(choice.parts):
            next_parts.setdefault(choice.parts[:size], set()).add(part)

    def needed(parts: tuple[str, ...]) -> Iterator[str]:
        for size, part in enumerate(parts):
            if "/" in part or len(next_parts[parts[:size]]) > 1:
                yield part

    return [Choice(choice.name, tuple(needed(choice.parts))) for choice in choices]
