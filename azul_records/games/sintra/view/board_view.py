"""Sintra's view."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.core.events import Step
from azul_records.games.sintra.rules.board import EMPTY, Column
from azul_records.games.sintra.rules.events import Took
from azul_records.games.sintra.rules.material import COLORS, COLUMNS, STRIP_SIZE
from azul_records.games.sintra.rules.moves import RETURN, take_of
from azul_records.games.sintra.rules.position import SintraPosition
from azul_records.games.sintra.view import layout
from azul_records.view.event_view import EventView
from azul_records.view.marks import Marks, Taken
from azul_records.view.pieces import board_panel_name, drafted, source_panel_name
from azul_records.view.scene import Panel, Scene
from azul_records.view.text import cells, styled, table_lines


class _View(EventView[SintraPosition]):
    faces = layout.FACES
    color_count = len(COLORS.letters)
    text_width = 18
    key = (
        "3B1 takes blue from factory 3 to the strip in column 1. C is the center, and F breaks all the pieces.",
        "=Y names the piece that is kept from a completed strip. G returns the glazier, which is shown as ▼.",
        "A small square is an empty space, and a dark one takes any color. The dots below a strip are its other face.",
        "Under each window stand its points. The bottom row is the broken glass track.",
    )
    text_key = "B blue, Y yellow, O orange, P pink, W clear; lower case is an empty space, j a joker, v the glazier."

    def scene(self, position: SintraPosition, marks: Marks) -> Scene:
        return layout.scene_of(position, marks)

    def board(self, position: SintraPosition, seat: int) -> Panel:
        return layout.board_of(position, seat)

    def taken_by(self, before: SintraPosition, step: Step) -> Taken | None:
        event = step.events[0]
        if not isinstance(event, Took):
            return None
        return drafted(before.factories, before.center, event.source, event.color * event.count)

    def rule_words(self, position: SintraPosition) -> list[str]:
        return [*position.rules.words, *position.rules.quirks]

    def table_text(self, position: SintraPosition, color: bool) -> list[str]:
        has_marker = position.is_playing and position.marker_holder is None
        colors = f"Colors of the rounds left: {cells(position.colors_to_come, color) or 'none'}"
        return [*table_lines(position.factories, position.center, has_marker, color), colors]

    def board_lines(self, position: SintraPosition, seat: int, color: bool) -> list[str]:
        board = position.boards[seat - 1]
        numbers = "".join(f"{'v' if number == board.glazier else ' '}{number}" for number in COLUMNS)
        strips = zip(*map(_strip_text, board.columns), strict=True)
        windows = zip(*(column.window.ljust(2, ".") for column in board.columns), strict=True)
        marker = ", marker" if position.marker_holder == seat else ""
        return [
            numbers,
            *(cells("".join(row), color, " {}") for row in strips),
            styled(" " + "-" * 15, "dim", color),
            *(cells("".join(row), color, " {}") for row in windows),
            f" Glass {-position.rules.track[board.steps]}{marker}",
        ]

    def ways_to_choose(self, position: SintraPosition, move: str) -> list[Sequence[str]]:
        own = board_panel_name(position.player)
        if move == RETURN:
            return [[f"{own}/glazier"]]
        take = take_of(move)
        target = f"strip{take.column}" if take.column else "track"
        kept = [f"Keep {COLORS.names[take.kept]}"] if take.kept else []
        return [[f"{source_panel_name(take.source)}/{take.color}", f"{own}/{target}", *kept]]

    def chip_of(self, step: Step) -> tuple[str, str]:
        event = step.events[0]
        if not isinstance(event, Took):
            return "", "return"
        target = f"strip {event.column}" if event.placed else "broken"
        return layout.ART + event.color, f"×{event.count} → {target}"


def _strip_text(column: Column) -> str:
    spaces = zip(column.face.lower().ljust(STRIP_SIZE), column.pieces, strict=True)
    return "".join(space if piece == EMPTY else piece for space, piece in spaces)


VIEW = _View()
