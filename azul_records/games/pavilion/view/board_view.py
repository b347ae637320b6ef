"""Summer Pavilion's view."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import permutations

from azul_records.core.events import Step
from azul_records.core.words import spelled
from azul_records.games.pavilion.rules.board import EMPTY, SIDES, STARS
from azul_records.games.pavilion.rules.events import Passed, Placed, Took
from azul_records.games.pavilion.rules.moves import Pass, Placement, Take, parsed
from azul_records.games.pavilion.rules.position import PavilionPosition
from azul_records.games.pavilion.rules.tiles import COLORS
from azul_records.games.pavilion.view import layout
from azul_records.view.event_view import EventView
from azul_records.view.marks import Marks, Taken
from azul_records.view.pieces import board_panel_name, drafted, source_panel_name
from azul_records.view.scene import Choice, Panel, Scene
from azul_records.view.text import cells, styled, table_lines


class _View(EventView[PavilionPosition]):
    faces = layout.FACES
    color_count = len(COLORS.letters)
    text_width = 18
    key = (
        "3Y takes yellow from factory 3, with one wild tile if there is one. C is the center.",
        "B4 fills the space of star B that costs 4, and B4w1 pays one wild tile for it. M3R puts red on the middle "
        "star, whose spaces count clockwise from the top.",
        "After + come the bonus tiles, and after / the tiles that refill the supply. pass:RG keeps a red and a green.",
        "A number on a space is its cost. +1, +2 and +3 are the tiles for surrounding a pillar, statue or window.",
    )
    text_key = "P purple, G green, O orange, Y yellow, B blue, R red. A row is a star; M is the middle one."

    def scene(self, position: PavilionPosition, marks: Marks) -> Scene:
        return layout.scene_of(position, marks.taken)

    def board(self, position: PavilionPosition, seat: int) -> Panel:
        return layout.board_of(position, seat)

    def taken_by(self, before: PavilionPosition, step: Step) -> Taken | None:
        event = step.events[0]
        if not isinstance(event, Took):
            return None
        return drafted(before.factories, before.center, event.source, event.tiles + event.wild)

    def rule_words(self, position: PavilionPosition) -> list[str]:
        return [] if SIDES[position.side].has_colors else ["gray side"]

    def table_text(self, position: PavilionPosition, color: bool) -> list[str]:
        has_marker = position.is_playing and position.marker_holder is None
        supply = f"Wild: {cells(position.wild, color)}   Supply: {cells(position.face_up, color) or 'empty'}"
        return [*table_lines(position.factories, position.center, has_marker, color), supply]

    def board_lines(self, position: PavilionPosition, seat: int, color: bool) -> list[str]:
        board = position.boards[seat - 1]
        lines = [styled("     1 2 3 4 5 6", "dim", color)]
        for star, spaces in zip(STARS, board.stars, strict=True):
            empty = SIDES[position.side].own_color(star) or "."
            lines.append(f"  {star} {cells(spaces.replace(EMPTY, empty.lower()), color, ' {}')}")
        held = [f"{board.hand.count(tile)}{cells(tile, color)}" for tile in dict.fromkeys(board.hand)]
        lines += [
            f"{'Kept' if board.has_passed else 'Hand'}: {' '.join(held[:3]) or '-'}",
            f"      {' '.join(held[3:])}",
        ]
        notes = {"passed": board.has_passed, "marker": position.marker_holder == seat}
        return [*lines, ", ".join(note for note, applies in notes.items() if applies)]

    def ways_to_choose(self, position: PavilionPosition, move: str) -> Iterator[Sequence[str]]:
        found = parsed(move)
        own = board_panel_name(position.player)
        if isinstance(found, Take):
            yield [f"{source_panel_name(found.source)}/{found.color}"]
        elif isinstance(found, Placement):
            yield from _placing(own, found)
        elif isinstance(found, Pass):
            yield from _passing(own, position.boards[position.player - 1].hand, found.kept)

    def choice_of(self, position: PavilionPosition, move: str) -> Choice:
        choice = super().choice_of(position, move)
        found = parsed(move)
        hand = f"{board_panel_name(position.player)}/hand"
        if isinstance(found, Take):
            return Choice(choice.name, (*choice.parts, hand))
        if not isinstance(found, Placement):
            return choice
        color = found.color or SIDES[position.side].own_color(found.space[0])
        return Choice(choice.name, (f"{hand}-{color}", choice.parts[0]))

    def chip_of(self, step: Step) -> tuple[str, str]:
        event = step.events[0]
        if isinstance(event, Took):
            wild = " + wild" if event.tiles and event.wild else ""
            tiles = event.tiles or event.wild
            return layout.ART + tiles[0], f"×{len(tiles)}{wild}"
        if isinstance(event, Placed):
            return layout.ART + event.color, f"→ {event.space}"
        assert isinstance(event, Passed)
        return "", "pass"


def _placing(own: str, move: Placement) -> Iterator[list[str]]:
    parts = [f"{own}/{move.space}"]
    if move.color:
        parts.append(f"{own}/hand-{move.color}")
    parts.append(f"Pay {spelled(move.wilds)} wild" if move.wilds else "Pay no wild")
    for order in dict.fromkeys(permutations(move.bonus)):
        yield [*parts, *(f"center/supply-{color}" for color in order)]


def _passing(own: str, hand: str, kept: str) -> Iterator[list[str]]:
    colors = dict.fromkeys(hand)
    if kept == hand and len(colors) > 1:
        yield [f"{own}/pass", "Keep all"]
    counts = [spelled(kept.count(color)) if color in kept else "no" for color in colors]
    yield [f"{own}/pass", *(f"Keep {count} {COLORS.names[color]}" for count, color in zip(counts, colors, strict=True))]


VIEW = _View()
