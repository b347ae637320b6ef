"""Where the factories, the plates and the goals lie."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from azul_records.core.drafting import FACTORY_SIZE
from azul_records.core.tiles import MARKER
from azul_records.core.words import counted, sentence_case
from azul_records.games.duel.rules.events import chip_words, source_words
from azul_records.games.duel.rules.goals import GOALS
from azul_records.games.duel.rules.material import COLORS, UNKNOWN_CHIP, UNKNOWN_PLATE
from azul_records.games.duel.rules.moves import LARGE, MOON
from azul_records.games.duel.rules.position import DuelPosition
from azul_records.games.duel.view.artwork import ART, chip, empty_cell, plate_words
from azul_records.view.arranging import Size, above, arrangement, beside, grid_of
from azul_records.view.marks import NO_MARKS, Marks, Taken
from azul_records.view.pieces import FACTORY, PITCH, TILE, on_plate, plate_tiles, tile
from azul_records.view.scene import Arrangement, Box, Group, Item, Label, Outline, Panel

NAME = "table"
_LARGE = (315, 124)
_ON_LARGE = ((31, 30), (64, 30), (15, 62), (47.5, 62), (80, 62))
_SMALL = (140, 126)  # a small factory, with its moon and its chip
_PLATE = 62
_PLATES = (3 * _PLATE + 16, _PLATE + 46)
_GOALS_WIDTH = 350
_CLOCKWISE = ((0, 0), (1, 0), (1, 1), (0, 1))


def take_part(source: str, color: str) -> str:
    """Returns the part of the table that is chosen for a take."""
    return f"take{source}-{color}"


def source_part(source: str) -> str:
    """Returns the part of the table that is a take's source."""
    return "moon" if source == MOON else f"sun{source}"


def _panel(size: Size, parts: Iterable[tuple[str, str]], items: Iterable[Item], spoken: str) -> Panel:
    """The table's panels share one name, since one take can be from the moons of several."""
    return Panel(Outline(NAME, *size, "center", tuple(parts)), (Group(tuple(items), spoken),))


def _take_parts(source: str, tiles: str) -> Iterator[tuple[str, str]]:
    yield source_part(source), sentence_case(source_words(source))
    for color in dict.fromkeys(tiles):
        words = f"{COLORS.describe(color * tiles.count(color))} from {source_words(source)}"
        yield take_part(source, color), sentence_case(words)


def _moon_box(x: float, y: float, width: float, height: float, part: str) -> list[Item]:
    return [Box(x, y, width, height, "patch", part), Label(x, y + height - 18, width, 16, "cost", "moon", 11)]


def _sun(source: str, tiles: str, taken: Taken, places: Sequence[tuple[float, float]]) -> list[Item]:
    shown = plate_tiles(ART, tiles, taken if taken.source == source else NO_MARKS.taken)
    return [
        tile(*at, art, style, color and take_part(source, color))
        for (art, style, color), at in zip(shown, places, strict=False)
    ]


@lru_cache(maxsize=2048)
def _large(sun: str, moon: str, on_all_moons: str, has_marker: bool, taken: Taken, ghosts: str) -> Panel:
    across = _LARGE[1]
    items: list[Item] = [Box(0, 0, across, across, "plate", source_part(LARGE))]
    items += [Label(0, 0, 16, 16, "number", LARGE, 13), *_sun(LARGE, sun, taken, _ON_LARGE)]
    left = across + 10
    items += _moon_box(left, 32, 5 * PITCH + 21, 62, source_part(MOON))
    shown = [(MARKER, "", "")] if has_marker else []
    shown += [(ART + color, "fresh" if taken.source == LARGE else "", take_part(MOON, color)) for color in moon]
    shown += [(ART + color, "taken", "") for color in ghosts]
    items += [tile(left + 12 + place * PITCH, 42, *each) for place, each in enumerate(shown)]
    spoken = f"Large factory: sun {COLORS.describe(sun)}; moon {COLORS.describe(moon)}"
    parts = [*_take_parts(LARGE, sun), *_take_parts(MOON, on_all_moons)]
    return _panel(_LARGE, parts, items, f"{spoken}, and the marker" if has_marker else spoken)


@lru_cache(maxsize=8192)
def _small(number: str, sun: str, moon: str, shown_chip: str, taken: Taken, ghost: str) -> Panel:
    items: list[Item] = [Box(0, 0, *FACTORY, "plate", source_part(number)), Label(0, 0, 16, 16, "number", number, 13)]
    items += _sun(number, sun, taken, on_plate(FACTORY_SIZE))
    items += _moon_box(98, 2, TILE + 12, 90, f"moon{number}")
    for height, color in enumerate(moon, 1):
        part = take_part(MOON, color) if height == len(moon) else ""
        items.append(tile(104, 62 - 18 * height, ART + color, "fresh" if taken.source == number else "", part))
    if ghost:
        items.append(tile(104, 44 - 18 * len(moon), ART + ghost, "taken"))
    spoken = f"Factory {number}: sun {COLORS.describe(sun)}"
    if moon:
        spoken += f"; moon, from the top, {plate_words(moon[::-1])}"
    if shown_chip:
        items += chip(103, 95, shown_chip, f"chip{number}")
        spoken += "; a face-down chip" if shown_chip == UNKNOWN_CHIP else f"; a {chip_words(shown_chip)} chip"
    parts = [*_take_parts(number, sun), (f"moon{number}", f"Moon {number}"), (f"chip{number}", f"Chip {number}")]
    return _panel(_SMALL, parts, items, spoken)


@lru_cache(maxsize=2048)
def _plates(display: tuple[str, ...], in_stack: int) -> Panel:
    items: list[Item] = []
    parts = [("stack", "Draw from the stack")]
    for place, plate in enumerate(display):
        box = (place * (_PLATE + 8), 0, _PLATE, _PLATE)
        if plate == UNKNOWN_PLATE:
            items += [Box(*box, "patch"), Label(*box, "number", "?", 18)]
            continue
        items.append(Box(*box, "patch", f"display-{plate}"))
        parts.append((f"display-{plate}", f"Plate: {plate_words(plate)}"))
        for cell, (across, down) in zip(plate, _CLOCKWISE, strict=True):
            items += empty_cell(box[0] + 4 + 28 * across, 4 + 28 * down, cell)
    box = (0, _PLATE + 6, _PLATES[0], 40)
    items += [Box(*box, "patch", "stack"), Label(*box, "", f"Stack: {in_stack}", 14)]
    shown = "; ".join(plate_words(plate) for plate in display if plate != UNKNOWN_PLATE) or "empty"
    return _panel(_PLATES, parts, items, f"Display: {shown}. The stack has {counted(in_stack, 'plate')}")


@lru_cache(maxsize=256)
def _goals(goals: tuple[str, ...]) -> Panel:
    lines = [f"{goal.capitalize()}: {GOALS[goal].rule}" for goal in goals]
    labels = [Label(0, 19 * row, _GOALS_WIDTH, 19, "cost", line, 14) for row, line in enumerate(lines)]
    return _panel((_GOALS_WIDTH, 19 * len(lines)), (), labels, ". ".join(lines))


def shown_chips(position: DuelPosition) -> list[str]:
    """Returns each small factory's chip as the players see it."""
    factories = position.factories
    return [
        chip if factories.is_bare(number) or not chip else UNKNOWN_CHIP
        for number, chip in enumerate(factories.chips, 1)
    ]


def table_panels(position: DuelPosition, marks: Marks) -> list[Panel]:
    """Returns all that lies between the players: the goals, the large factory, the plates and the small factories."""
    table = position.factories
    taken = marks.taken
    ghosts = [""] * (1 + len(table.moons))
    if taken.source == MOON and isinstance(marks.was, DuelPosition):
        earlier = marks.was.factories
        color = taken.tiles[0]
        ghosts = [color * heap.count(color) for heap in (earlier.large_moon, *(moon[-1:] for moon in earlier.moons))]
    has_marker = position.is_playing and position.marker_holder is None
    small = zip("1234", table.suns, table.moons, shown_chips(position), ghosts[1:], strict=True)
    return [
        _goals(position.goals),
        _large(table.large_sun, table.large_moon, table.offers()[MOON], has_marker, taken, ghosts[0]),
        _plates(position.plates.display, len(position.plates.stack)),
        *(_small(number, sun, moon, shown, taken, ghost) for number, sun, moon, shown, ghost in small),
    ]


@lru_cache(maxsize=4)
def arrangements_of(sizes: tuple[Size, ...]) -> tuple[Arrangement, ...]:
    """Returns places for the table's panels and then the two boards, which have these sizes."""
    goals, large, plates = (grid_of(1, 1, size) for size in sizes[:3])
    side_by_side = grid_of(2, 2, sizes[-1])
    stacked = grid_of(2, 1, sizes[-1])
    tall = above(above(above(goals, large), plates), grid_of(4, 2, _SMALL))
    top = above(goals, beside(large, plates))
    wide = above(top, grid_of(4, 4, _SMALL))
    upright = above(top, beside(grid_of(4, 1, _SMALL), stacked))
    ways = (beside(tall, stacked), beside(tall, side_by_side), above(wide, side_by_side), upright)
    return tuple(arrangement(way, sizes) for way in ways)
