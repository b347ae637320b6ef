"""Setting up a position of Sintra."""

from __future__ import annotations

from msgspec.structs import replace

from azul_records.core.tiles import with_item
from azul_records.games.sintra.entering import SIDES
from azul_records.games.sintra.rules.board import EMPTY, NO_PIECES, Column
from azul_records.games.sintra.rules.material import COLORS, STRIP_SETS
from azul_records.games.sintra.rules.position import SintraPosition
from azul_records.view.editing import ERASER, EventEditor, for_seats, painted_draft, with_board
from azul_records.view.prompts import Field

_STRIPS = sorted({tuple(strip.split("/")) for own in STRIP_SETS for strip in own})


class _Editor(EventEditor[SintraPosition]):
    advice = (
        "Choose a piece below, then tap where it goes: a factory, the center, a strip, a window or the track. "
        "The three tools work on a strip."
    )
    tools = (("next", "Other strip"), ("turn", "Turn over"), ("glazier", "Glazier"))
    last_round = SintraPosition.last_round

    def fields(self, position: SintraPosition) -> list[Field]:
        rules = position.rules
        colors = Field("colors", "Colors of the rounds (B, Y, O, P, W)", rules.colors, pattern="[BYOPWbyopw]{6}")
        return [Field("side", "Side", rules.side, SIDES), *super().fields(position), colors]

    def with_field(self, position: SintraPosition, name: str, number: int, value: str) -> SintraPosition:
        if name in ("side", "colors"):
            return replace(position, rules=replace(position.rules, **{name: value.upper()}))
        return super().with_field(position, name, number, value)

    def painted_table(self, position: SintraPosition, panel: str, part: str, brush: str) -> SintraPosition:
        return painted_draft(position, position.factories, position.center, panel, part, brush)

    def painted_board(self, position: SintraPosition, seat: int, part: str, brush: str) -> SintraPosition:
        board = position.boards[seat - 1]
        if part == "track":
            steps = board.steps - 1 if brush == ERASER else board.steps + 1
            return with_board(position, seat, steps=steps) if 0 <= steps < len(position.rules.track) - 1 else position
        if part == "glazier":
            return position
        number = int(part[-1])
        if brush == "glazier":
            return with_board(position, seat, glazier=number)
        column = board.columns[number - 1]
        painted = _painted_strip(column, brush) if part.startswith("strip") else _painted_window(column, brush)
        return with_board(position, seat, columns=with_item(board.columns, number, painted))

    def in_phase(self, position: SintraPosition, number: int) -> SintraPosition:
        factories = for_seats(position.factories, len(position.boards))
        return replace(position, factories=factories, phase="draft" if position.center or any(factories) else "deal")


def _place_of(column: Column) -> int:
    """Among the printed strips, that of the last one which the column's could be."""
    faces = {column.face, column.back} - {""}
    return max((place for place, strip in enumerate(_STRIPS) if faces <= set(strip)), default=0)


def _painted_strip(column: Column, brush: str) -> Column:
    if brush == ERASER:
        return replace(column, pieces=column.pieces.rstrip(EMPTY)[:-1].ljust(len(NO_PIECES), EMPTY))
    if brush in COLORS.names:
        return replace(column, pieces=column.pieces_with(brush, 1))
    if column.window:  # it has one face left, which may be any
        faces = sorted({face for strip in _STRIPS for face in strip})
        return Column(next((face for face in faces if face > column.face), faces[0]), "", NO_PIECES, column.window)
    if brush == "turn":
        return Column(column.back, column.face)
    face, back = _STRIPS[(_place_of(column) + 1) % len(_STRIPS)]
    return Column(face, back)


def _painted_window(column: Column, brush: str) -> Column:
    """A piece in the window turns the strip, or takes it away. Erasing one brings back a face that fits."""
    if brush in COLORS.names and column.face:
        return Column(column.back, "", NO_PIECES, column.window + brush)
    if brush != ERASER or not column.window:
        return column
    earlier = next(face for face in _STRIPS[_place_of(column)] if face != column.face)
    return Column(earlier, column.face, NO_PIECES, column.window[:-1])


EDITOR = _Editor()
