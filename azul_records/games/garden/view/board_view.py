"""The view of Queen's Garden."""

from __future__ import annotations

from msgspec.structs import replace

from azul_records.core.events import Step
from azul_records.games.garden.rules import events
from azul_records.games.garden.rules.garden import CELL_NAMES
from azul_records.games.garden.rules.hexagons import COLORS, HEXAGONS
from azul_records.games.garden.rules.moves import parsed
from azul_records.games.garden.rules.position import GardenPosition
from azul_records.games.garden.view import choosing, layout, text
from azul_records.games.garden.view.artwork import ART, BACK, FACES
from azul_records.view.event_view import EventView
from azul_records.view.marks import Marks, Taken, in_style
from azul_records.view.scene import Choice, Panel, Scene, Tallies


class _View(EventView[GardenPosition]):
    faces = FACES
    color_count = len(COLORS.letters)
    text_width = text.BOARD_WIDTH
    key = (
        "A hexagon's pattern is its value: a tree is 1, two wings 2, three leaves 3, four squares 4, a star 5 and six "
        "berries 6. Gray tiles are jokers.",
        "TB takes blue and T3 pattern 3; B3@4 says which pile a twin comes from. X passes, and X B3 discards too.",
        "L3:03 B3 J places lilac 3 on cell 03, and pays blue 3 and a joker. "
        "E marks an expansion, and E:5 buys one for area 5.",
        "A cell is its area and its place there. Both count clockwise from the top, and 0 is the middle.",
        "In a terminal ~~ is the fountain, /\\ a pavilion, st a statue and be a bench. A free cell shows its name.",
    )
    text_key = "B blue, P dark purple, L lilac, Y yellow, G light green, D dark green, J joker."

    def scene(self, position: GardenPosition, marks: Marks) -> Scene:
        return layout.scene_of(position, marks.taken, self.tallies(position))

    def board(self, position: GardenPosition, seat: int) -> Panel:
        return layout.board_of(position, seat)

    def tallies(self, position: GardenPosition) -> Tallies:
        heaps = {"Bag by color": position.supply.bag, "Tower": position.supply.lid}
        return tuple((name, COLORS.counts(HEXAGONS.heap(counts))) for name, counts in heaps.items())

    def taken_by(self, before: GardenPosition, step: Step) -> Taken | None:
        return None  # a take has several sources, which `move_marks` shows

    def move_marks(self, before: GardenPosition, step: Step) -> Marks:
        marks = super().move_marks(before, step)
        event = step.events[0]
        if not isinstance(event, events.Took):
            return marks
        sources = in_style("lit", (f"{layout.pile_name(pile)}/plate" for pile in dict.fromkeys(event.piles)))
        return replace(marks, styles=(*marks.styles, *sources), taken=layout.taken_from(event.items, event.piles))

    def rule_words(self, position: GardenPosition) -> list[str]:
        return position.rule_words

    def table_text(self, position: GardenPosition, color: bool) -> list[str]:
        return text.table_lines(position, color)

    def board_lines(self, position: GardenPosition, seat: int, color: bool) -> list[str]:
        return text.board_lines(position, seat, color)

    def choices(self, position: GardenPosition) -> list[Choice]:
        return list(choosing.choices_in(position))

    def choice_of(self, position: GardenPosition, move: str) -> Choice:
        name = position.choice(move)
        return Choice(name, choosing.pointed_parts(position, parsed(name)))

    def chip_of(self, step: Step) -> tuple[str, str]:
        event = step.events[0]
        if isinstance(event, events.Took):
            return ART + event.trait, f"×{len(event.items)}"
        if isinstance(event, events.Placed):
            return ART + event.item, f"→ {CELL_NAMES[event.cell]}"
        if isinstance(event, events.Bought):
            return BACK, f"→ {event.area}"
        return "", "pass"


VIEW = _View()
