"""The view of a sequel. A game lays out its position; what to draw attention to comes from its events."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from azul_records import games
from azul_records.core.event_position import EventPosition
from azul_records.core.events import Event, Step
from azul_records.core.game import AnyGame, entry_at
from azul_records.core.problems import Problem
from azul_records.view.frame import Chip, Frame
from azul_records.view.pieces import board_panel_name, corner_note
from azul_records.view.scene import Box, Choice, Group, Item, Label, Panel, Scene
from azul_records.view.text import board_heading, padded, styled
from azul_records.view.views import View

_COLUMNS = 80


class Marks(Struct, frozen=True):
    """`lit` are parts of the seat's board, or of the table where they name their panel: "factory3/plate"."""

    seat: int = 0
    lit: tuple[str, ...] = ()
    points: int | None = None
    is_fault: bool = False
    winners: tuple[int, ...] | None = None  # of a game that stopped early, where nobody is to move any more


class SequelView(View):
    no_marks = Marks()
    text_width: int  # of a board in the terminal

    def scene(self, position: Any) -> Scene:
        """Returns the table's panels, and then a panel for each board."""
        raise NotImplementedError

    def table_text(self, position: Any, color: bool) -> list[str]:
        """Returns what lies on the table, always in as many lines."""
        raise NotImplementedError

    def board_lines(self, position: Any, seat: int, color: bool) -> list[str]:
        """Returns a board without its heading, always in as many lines."""
        raise NotImplementedError

    def ways_to_choose(self, position: Any, move: str) -> Iterable[Sequence[str]]:
        """Returns each way to choose a legal move: parts of the scene in turn, or else words for a button.

        No way may be the start of another move's, and a button's words have no "/".
        """
        raise NotImplementedError

    def chip_of(self, step: Step) -> tuple[str, str]:
        """Returns a move's face, if any, and a few words."""
        raise NotImplementedError

    def rule_words(self, position: Any) -> list[str]:
        """Returns the side of the board and the like, where they are worth saying."""
        return []

    def lay_out(self, position: EventPosition, marks: Marks) -> Scene:
        scene = self.scene(position)
        own = board_panel_name(marks.seat)
        lit = frozenset(part if "/" in part else f"{own}/{part}" for part in marks.lit)
        panels = [_lit(panel, lit) for panel in scene.panels]
        first_board = len(panels) - len(position.boards)
        for seat, panel in enumerate(panels[first_board:], 1):
            panels[first_board + seat - 1] = _noted(panel, *_standing(position, marks, seat))
        return replace(scene, panels=tuple(panels), faces=self.faces)

    def _board_text(self, position: EventPosition, seat: int, color: bool) -> list[str]:
        lines = [padded(line, self.text_width) for line in self.board_lines(position, seat, color)]
        return [board_heading(position, seat, self.text_width, color), *lines]

    def text(self, position: EventPosition, *, color: bool = False) -> list[str]:
        boards = [self._board_text(position, seat, color) for seat in range(1, len(position.boards) + 1)]
        across = (_COLUMNS + 2) // (self.text_width + 2)
        lines = self.table_text(position, color)
        for first in range(0, len(boards), across):
            rows = zip_longest(*boards[first : first + across], fillvalue="")
            lines += ["", *("  ".join(row).rstrip() for row in rows)]
        supply = position.supply
        bag, lid = (" ".join(map("{}{}".format, supply.colors.letters, heap)) for heap in (supply.bag, supply.lid))
        return [*lines, styled(f"Bag: {bag}   {supply.lid_name.capitalize()}: {lid}", "dim", color)]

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

    def about(self, position: EventPosition) -> list[str]:
        return [games.BY_NAME[position.game].title, *self.rule_words(position)]

    def choices(self, position: EventPosition) -> list[Choice]:
        moves = position.legal_moves() if position.is_playing else []
        return _shortened([Choice(move, tuple(way)) for move in moves for way in self.ways_to_choose(position, move)])

    def step_frame(self, before: EventPosition, step: Step, label: str) -> Frame:
        text = [line for line in step.describe() if not line.startswith("    ")]
        if step.text is None or step.player is None:
            return Frame(label, step.kind, step.position, text, self.no_marks)
        lit = tuple(part for event in step.events for part in event.lit)
        marks = Marks(step.player, lit, sum(event.points for event in step.events) or None)
        return Frame(
            label, step.kind, step.position, text, marks, chip=Chip(before.choice(step.text), *self.chip_of(step))
        )

    def frames_within(self, before: EventPosition, step: Step) -> list[Frame]:
        return list(
            _one_by_one(replace(before, phase="scoring"), step.events, "bonus" if step.kind == "end" else "tile")
        )

    def fault_frame(self, game: AnyGame, error: Problem, position: EventPosition, text: list[str]) -> Frame:
        entry = entry_at(game, error.round, error.move) if error.round and error.move else None
        return Frame("", "fault", position, text, Marks(error.player or 0, is_fault=True), entry=entry)

    def refusal_marks(self, position: EventPosition, move: str, error: Problem) -> Marks:
        return Marks(position.player, is_fault=True)


def _one_by_one(position: EventPosition, events: Sequence[Event], kind: str) -> Iterator[Frame]:
    for event in events:
        if event.board_after is not None:
            position = replace(position, boards=position.with_board(event.seat, event.board_after))
        text = [f"{position.names[event.seat - 1]} {event.describe()}."]
        yield Frame("", kind, position, text, Marks(event.seat, event.lit, event.points))


def _standing(position: EventPosition, marks: Marks, seat: int) -> tuple[int | None, str, str]:
    """What a board's corner says, as points or else words, and the style of its panel."""
    winners = position.winners if marks.winners is None else marks.winners
    is_due = position.is_playing and marks.winners is None and position.player == seat
    is_marked = marks.seat == seat
    note = ""
    if seat in winners:
        note = "wins"
    elif is_due:
        note = "to move"
    style = ""
    if is_marked and marks.is_fault:
        style = "faulty"
    elif seat in winners or is_marked or (is_due and not marks.seat):
        style = "active"
    return marks.points if is_marked else None, note, style


@lru_cache(maxsize=4096)
def _noted(panel: Panel, points: int | None, note: str, style: str) -> Panel:
    outline = replace(panel.outline, style=f"{panel.outline.style} {style}".strip())
    return Panel(outline, (*panel.groups, corner_note(outline.width, points, note)))


def _lit(panel: Panel, lit: frozenset[str]) -> Panel:
    prefix = f"{panel.outline.name}/"
    parts = {part.removeprefix(prefix) for part in lit if part.startswith(prefix)}
    if not parts:
        return panel

    def marked(item: Item) -> Item:
        if isinstance(item, Label) or item.part not in parts or "faint" in item.style:
            return item
        return replace(item, style=f"{item.style} {'source' if isinstance(item, Box) else 'lit'}".strip())

    return Panel(panel.outline, tuple(Group(tuple(map(marked, group.items)), group.spoken) for group in panel.groups))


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
