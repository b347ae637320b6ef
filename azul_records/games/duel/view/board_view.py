"""Azul Duel's view."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.core.events import Step
from azul_records.core.words import spelled
from azul_records.games.duel.rules.board import EMPTY, FLOOR_COSTS, LINES
from azul_records.games.duel.rules.events import Laid, Took, TookChip
from azul_records.games.duel.rules.goals import GOALS
from azul_records.games.duel.rules.material import COLORS, UNTURNED
from azul_records.games.duel.rules.moves import Lay, Take, TakeChip, parsed
from azul_records.games.duel.rules.position import DuelPosition
from azul_records.games.duel.view import artwork, table
from azul_records.games.duel.view.board import player_panel
from azul_records.view.event_view import EventView
from azul_records.view.marks import Marks, Taken
from azul_records.view.pieces import board_panel_name, pictured, size_of, tallies
from azul_records.view.scene import Panel, Scene
from azul_records.view.text import cells


class _View(EventView[DuelPosition]):
    faces = artwork.FACES
    color_count = len(COLORS.letters)
    text_width = 39
    key = (
        "2Y1/RBK takes yellow from factory 2's sun to line 1, and stacks the rest on its moon, from the bottom up.",
        "L is the large factory's sun, M the moons, and F the floor. X1 takes the chip of factory 1.",
        "P7:BWRJ lays a plate from the display on slot 7, clockwise from its top left. D draws from the stack instead.",
        "A small square is an empty cell of a plate. A green one is a joker, and a purple one is for a special tile.",
        *(f"Goal {name}: {goal.rule}." for name, goal in GOALS.items()),
    )
    text_key = "B blue, Y yellow, R red, K black, W light blue, J joker, S special; lower case is an empty cell."

    def scene(self, position: DuelPosition, marks: Marks) -> Scene:
        panels = (*table.table_panels(position, marks), player_panel(position, 1), player_panel(position, 2))
        return Scene(panels, table.arrangements_of(tuple(map(size_of, panels))), tallies(position.supply))

    def board(self, position: DuelPosition, seat: int) -> Panel:
        return player_panel(position, seat)

    def taken_by(self, before: DuelPosition, step: Step) -> Taken | None:
        event = step.events[0]
        if not isinstance(event, Took):
            return None
        source = event.move.source
        return Taken(source, before.factories.offers()[source], event.move.color * event.count)

    def source_part(self, source: str) -> str:
        return f"{table.NAME}/{table.source_part(source)}"

    def rule_words(self, position: DuelPosition) -> list[str]:
        return [f"goals: {', '.join(position.goals)}"]

    def table_text(self, position: DuelPosition, color: bool) -> list[str]:
        factories = position.factories
        marker = "1" if position.is_playing and position.marker_holder is None else ""
        rows = {
            "Sun": [*factories.suns, factories.large_sun],
            "Moon": [*factories.moons, marker + factories.large_moon],
            "Chip": table.shown_chips(position),
        }
        lines = []
        for side, heaps in rows.items():
            shown = [
                f"{name}:{cells((heap or '-').ljust(6), color)}" for name, heap in zip("1234L", heaps, strict=False)
            ]
            lines.append(f"{side:<5}{' '.join(shown)}".rstrip())
        display = " ".join(cells(plate, color) for plate in position.plates.display) or "empty"
        return [
            *lines,
            f"Display: {display}   Stack: {len(position.plates.stack)}",
            f"Goals: {', '.join(position.goals)}",
        ]

    def board_lines(self, position: DuelPosition, seat: int, color: bool) -> list[str]:
        board = position.boards[seat - 1]
        lines = []
        for line, held, printed, tiles in zip(LINES, board.lines, board.printed, board.dome, strict=True):
            empty = printed.lower().replace(EMPTY, ".")
            row = "".join(shown if tile == EMPTY else tile for shown, tile in zip(empty, tiles, strict=True))
            plates = " ".join(cells(row[start : start + 2], color, " {}") for start in (0, 2, 4))
            lines.append(f"{line}{cells(held.rjust(line, '.').rjust(len(LINES)), color, ' {}')} |{plates}")
        marker = "  marker" if position.marker_holder == seat else ""
        lines.append(f"Floor:{cells(board.floor.ljust(len(FLOOR_COSTS), '.'), color, ' {}')}{marker}")
        return [*lines, f"Chips: {' '.join(cells(chip, color) for chip in board.chips) or '-'}"]

    def ways_to_choose(self, position: DuelPosition, move: str) -> list[Sequence[str]]:
        found = parsed(move)
        own = board_panel_name(position.player)
        if isinstance(found, TakeChip):
            return [[f"{table.NAME}/chip{found.factory}"]]
        if isinstance(found, Lay):
            turn = _showing("Lay", found.plate)
            return [[*_getting(found), f"{own}/slot{found.slot}", turn]]
        assert isinstance(found, Take)
        target = f"line{found.line}" if found.line else "floor"
        stack = [_showing("Top:", found.stack[::-1])] if found.stack else []
        return [[f"{table.NAME}/{table.take_part(found.source, found.color)}", f"{own}/{target}", *stack]]

    def chip_of(self, step: Step) -> tuple[str, str]:
        event = step.events[0]
        if isinstance(event, Took):
            target = f"line {event.move.line}" if event.to_line else "floor"
            return artwork.ART + event.move.color, f"×{event.count} → {target}"
        if isinstance(event, Laid):
            return "", f"plate → slot {event.move.slot}"
        assert isinstance(event, TookChip)
        return "", f"chip {event.chip}"


def _showing(lead: str, letters: str) -> str:
    return pictured(f"{lead} {artwork.plate_words(letters)}", lead, (artwork.ART + art for art in letters))


def _getting(move: Lay) -> list[str]:
    plate = UNTURNED[move.plate]
    if not move.is_drawn:
        return [f"{table.NAME}/display-{plate}"]
    parts = [f"{table.NAME}/stack", f"Draw {spelled(1 + len(move.under))}", _showing("Keep", plate)]
    return [*parts, _showing("Lowest", move.under[-1])] if move.under else parts


VIEW = _View()
