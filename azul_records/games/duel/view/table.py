"""Where the factories, the plates and the goals lie."""

from __future__ import annotations

from functools import lru_cache

from azul_records.core.tiles import MARKER
from azul_records.core.words import counted, sentence_case
from azul_records.games.duel.rules.events import chip_words, source_words
from azul_records.games.duel.rules.goals import GOALS
from azul_records.games.duel.rules.material import COLORS, UNKNOWN_CHIP, UNKNOWN_PLATE
from azul_records.games.duel.rules.moves import LARGE, MOON
from azul_records.games.duel.rules.position import DuelPosition
from azul_records.games.duel.rules.table import Plates
from azul_records.games.duel.view.artwork import ART, chip, plate_words
from azul_records.view.pieces import FACTORY, PITCH, TILE, on_plate, swatch, tile
from azul_records.view.scene import Box, Group, Item, Label, Outline, Panel

NAME = "table"
_WIDTH = 350
_LARGE = 124
_ON_LARGE = ((31, 22), (64, 22), (15, 54), (47.5, 54), (80, 54))
_SMALL = (180, 100)  # the room of a small factory, with its moon and its chip
_PLATES_TOP = _LARGE + 2 * _SMALL[1] + 10
_PLATE = 62
_GOALS_TOP = _PLATES_TOP + _PLATE + 6
_CLOCKWISE = ((0, 0), (1, 0), (1, 1), (0, 1))


def take_part(source: str, color: str) -> str:
    """Returns the part of the table that is chosen for a take."""
    return f"take{source}-{color}"


def _moon_box(x: float, y: float, width: float, height: float) -> list[Item]:
    return [Box(x, y, width, height, "patch"), Label(x, y + height - 18, width, 16, "cost", "moon", 11)]


@lru_cache(maxsize=2048)
def _large(sun: str, moon: str, has_marker: bool) -> Group:
    items: list[Item] = [Box(0, 0, _LARGE, _LARGE, "plate"), Label(0, 0, 16, 16, "number", LARGE, 13)]
    items += [
        tile(x, y + 8, ART + color, "", take_part(LARGE, color)) for color, (x, y) in zip(sun, _ON_LARGE, strict=False)
    ]
    left = _LARGE + 10
    items += _moon_box(left, 32, 5 * PITCH + 21, 62)
    shown = [(MARKER, "")] if has_marker else []
    shown += [(ART + color, take_part(MOON, color)) for color in moon]
    items += [tile(left + 12 + place * PITCH, 42, art, "", part) for place, (art, part) in enumerate(shown)]
    spoken = f"Large factory: sun {COLORS.describe(sun)}; moon {COLORS.describe(moon)}"
    return Group(tuple(items), f"{spoken}, and the marker" if has_marker else spoken)


@lru_cache(maxsize=8192)
def _small(number: int, sun: str, moon: str, shown_chip: str) -> Group:
    row, column = divmod(number - 1, 2)
    left = column * _SMALL[0]
    top = _LARGE + 4 + row * _SMALL[1]
    items: list[Item] = [Box(left, top, *FACTORY, "plate"), Label(left, top, 16, 16, "number", str(number), 13)]
    for color, (x, y) in zip(sun, on_plate(len(sun)), strict=True):
        items.append(tile(left + x, top + y, ART + color, "", take_part(str(number), color)))
    items += _moon_box(left + 96, top + 2, TILE + 12, 90)
    for height, color in enumerate(moon, 1):
        part = take_part(MOON, color) if height == len(moon) else ""
        items.append(tile(left + 102, top + 62 - 18 * height, ART + color, "", part))
    spoken = f"Factory {number}: sun {COLORS.describe(sun)}"
    if moon:
        spoken += f"; moon, from the top, {plate_words(moon[::-1])}"
    if shown_chip:
        items += chip(left + 140, top + 32, shown_chip, f"chip{number}")
        spoken += "; a face-down chip" if shown_chip == UNKNOWN_CHIP else f"; a {chip_words(shown_chip)} chip"
    return Group(tuple(items), spoken)


@lru_cache(maxsize=2048)
def _plates(display: tuple[str, ...], in_stack: int) -> Group:
    items: list[Item] = []
    for place, plate in enumerate(display):
        box = (place * (_PLATE + 14), _PLATES_TOP, _PLATE, _PLATE)
        if plate == UNKNOWN_PLATE:
            items += [Box(*box, "patch"), Label(*box, "number", "?", 18)]
            continue
        items.append(Box(*box, "patch", f"display-{plate}"))
        for cell, (across, down) in zip(plate, _CLOCKWISE, strict=True):
            items += swatch(box[0] + 4 + 28 * across, _PLATES_TOP + 4 + 28 * down, ART + cell, 26)
    box = (_WIDTH - 110, _PLATES_TOP, 110, _PLATE)
    items += [Box(*box, "patch", "stack"), Label(*box, "", f"Stack: {in_stack}", 14)]
    shown = "; ".join(plate_words(plate) for plate in display if plate != UNKNOWN_PLATE) or "empty"
    return Group(tuple(items), f"Display: {shown}. The stack has {counted(in_stack, 'plate')}")


@lru_cache(maxsize=256)
def _goals(goals: tuple[str, ...]) -> Group:
    lines = [f"{goal.capitalize()}: {GOALS[goal].rule}" for goal in goals]
    labels = [Label(0, _GOALS_TOP + 19 * row, _WIDTH, 19, "cost", line, 14) for row, line in enumerate(lines)]
    return Group(tuple(labels), ". ".join(lines))


def _parts(position: DuelPosition, plates: Plates) -> tuple[tuple[str, str], ...]:
    parts = [("stack", "Draw from the stack"), *((f"chip{number}", f"Chip {number}") for number in range(1, 5))]
    parts += [
        (f"display-{plate}", f"Plate: {plate_words(plate)}") for plate in plates.display if plate != UNKNOWN_PLATE
    ]
    for source, tiles in position.factories.offers().items():
        for color in dict.fromkeys(tiles):
            words = f"{COLORS.describe(color * tiles.count(color))} from {source_words(source)}"
            parts.append((take_part(source, color), sentence_case(words)))
    return tuple(parts)


def shown_chips(position: DuelPosition) -> list[str]:
    """Returns each small factory's chip as the players see it."""
    factories = position.factories
    return [
        chip if factories.is_bare(number) or not chip else UNKNOWN_CHIP
        for number, chip in enumerate(factories.chips, 1)
    ]


def table_panel(position: DuelPosition) -> Panel:
    """Returns all that lies between the players."""
    factories = position.factories
    plates = position.plates
    has_marker = position.is_playing and position.marker_holder is None
    small = zip(factories.suns, factories.moons, shown_chips(position), strict=True)
    groups = (
        _large(factories.large_sun, factories.large_moon, has_marker),
        *(_small(number, *each) for number, each in enumerate(small, 1)),
        _plates(plates.display, len(plates.stack)),
        _goals(position.goals),
    )
    height = _GOALS_TOP + 19 * len(position.goals)
    return Panel(Outline(NAME, _WIDTH, height, "center", _parts(position, plates)), groups)
