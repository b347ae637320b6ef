"""The parts of a scene that the games have in common: factories, the center, and the head of a board."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from string import digits

from azul_records.core.drafting import CENTER, source_name, sources
from azul_records.core.supply import Supply
from azul_records.core.tiles import MARKER, Colors, without
from azul_records.core.words import counted, sentence_case
from azul_records.view.arranging import arrangements
from azul_records.view.marks import NO_MARKS, Taken
from azul_records.view.scene import Box, Group, Item, Label, Outline, Panel, Scene, Tallies, Tile

TILE = 29
PITCH = 32
PAD = 10
HEAD = 38
FACTORY = (94, 94)
CENTER_ACROSS = 5
CLEAR_OF_THE_RING = 34  # under a center with square corners, which the nearest factories would cover
_RING_APPEAL = 1.1  # less than in the base game, since these boards have smaller print
Size = tuple[float, float]
Parts = tuple[tuple[str, str], ...]  # each part that can be chosen, with its name in words


def source_panel_name(source: str) -> str:
    """Returns the name of the panel of a move's source."""
    return "center" if source == CENTER else f"factory{source}"


def board_panel_name(seat: int) -> str:
    """Returns the name of a board's panel."""
    return f"board{seat}"


def tile(x: float, y: float, art: str, style: str = "", part: str = "", size: float = TILE) -> Tile:
    """Returns a square tile."""
    return Tile(x, y, size, size, style, art, part)


def slot(x: float, y: float, style: str = "", part: str = "", size: float = TILE) -> Box:
    """Returns the empty place for a tile."""
    return Box(x, y, size, size, f"slot {style}".strip(), part)


def swatch(x: float, y: float, art: str, size: float = TILE) -> tuple[Box, Tile]:
    """Returns an empty place, with a small picture of the tile that it takes."""
    margin = size / 4
    return slot(x, y, size=size), tile(x + margin, y + margin, art, "printed", size=size / 2)


def pictured(words: str, lead: str, arts: Iterable[str]) -> str:
    """Returns a button that shows `lead` and these tiles, four of them as a square. Screen readers get `words`."""
    return f"{words}|{lead}|{' '.join(arts)}"


def heap_parts(colors: Colors, source: str, tiles: str) -> Parts:
    """Returns the parts of a source: itself as "plate", and each color on it."""
    where = source_name(source)
    picks = [(color, f"{colors.describe(color * tiles.count(color))} from {where}") for color in dict.fromkeys(tiles)]
    return (("plate", sentence_case(where)), *((part, sentence_case(words)) for part, words in picks))


def on_plate(count: int) -> list[tuple[float, float]]:
    """Returns where so many tiles lie on a factory. More than four overlap."""
    corner = (FACTORY[0] - PITCH - TILE) / 2
    rows = max(2, math.ceil(count / 2))
    return [(corner + place % 2 * PITCH, corner + place // 2 * PITCH / (rows - 1)) for place in range(count)]


def in_tray(count: int, size: Size, across: int = CENTER_ACROSS) -> list[tuple[float, float]]:
    """Returns where so many tiles lie in the middle of a tray."""
    width, height = size
    rows = math.ceil(count / across)
    row_pitch = min(PITCH, (height - TILE - 6) / max(1, rows - 1))
    top = (height - (rows - 1) * row_pitch - TILE) / 2
    left = (width - min(count, across) * PITCH + 3) / 2
    return [(left + place % across * PITCH, top + place // across * row_pitch) for place in range(count)]


def center_size(seats: int) -> tuple[int, int]:
    """Returns the size of a center that holds all that so many players can leave in it."""
    return CENTER_ACROSS * PITCH + 9, (seats + 2) * PITCH + 9


def plate_tiles(art_prefix: str, tiles: str, taken: Taken) -> list[tuple[str, str, str]]:
    """Returns the face, style and part of each tile on a factory. What it held before a take stays as ghosts."""
    shown = []
    left = Counter(tiles)
    gone_to_taker = Counter(taken.tiles)
    for color in taken.was or tiles:
        if left[color]:
            left[color] -= 1
            shown.append((art_prefix + color, "", color))
        elif gone_to_taker[color]:
            gone_to_taker[color] -= 1
            shown.append((art_prefix + color, "taken", ""))
        else:
            shown.append((art_prefix + color, "gone", ""))
    return shown


@lru_cache(maxsize=4096)
def _factory_panel(colors: Colors, art_prefix: str, number: str, tiles: str, taken: Taken) -> Panel:
    items: list[Item] = [Box(0, 0, *FACTORY, "plate", "plate"), Label(0, 0, 16, 16, "number", number, 13)]
    shown = plate_tiles(art_prefix, tiles, taken)
    items += [tile(*at, *each) for each, at in zip(shown, on_plate(len(shown)), strict=True)]
    outline = Outline(source_panel_name(number), *FACTORY, "factory", heap_parts(colors, number, tiles))
    return Panel(outline, (Group(tuple(items), f"Factory {number}: {colors.describe(tiles)}"),))


def factory_panels(colors: Colors, art_prefix: str, factories: Sequence[str], taken: Taken) -> list[Panel]:
    """Returns the factories. A tile's face is the prefix and its letter, and its part is its letter."""
    return [
        _factory_panel(colors, art_prefix, number, tiles, taken if taken.source == number else NO_MARKS.taken)
        for number, tiles in zip(digits[1:], factories, strict=False)
    ]


@lru_cache(maxsize=4096)
def center_group(colors: Colors, art_prefix: str, tiles: str, has_marker: bool, size: Size, taken: Taken) -> Group:
    """Returns the center's tray, at a panel's top left."""
    shown = [(MARKER, "", "")] if has_marker else []
    old = Counter(tiles) - Counter(taken.leftovers)
    for color in tiles:
        shown.append((art_prefix + color, "" if old[color] > 0 else "fresh", color))
        old[color] -= 1
    if taken.source == CENTER:
        shown += [(art_prefix + color, "taken", "") for color in taken.tiles]
    items: list[Item] = [Box(0, 0, *size, "tray", "plate")]
    items += [tile(*at, *each) for each, at in zip(shown, in_tray(len(shown), size), strict=True)]
    spoken = f"Center: {colors.describe(tiles)}"
    return Group(tuple(items), f"{spoken}, and the marker" if has_marker else spoken)


def drafted(factories: Sequence[str], center: str, source: str, tiles: str) -> Taken:
    """Returns a take of these tiles from this table, where a factory's other tiles go to the center."""
    was = sources(factories, center)[source]
    leftovers = "" if source == CENTER else without(was, tiles)
    return Taken(source, was, tiles, leftovers or "")


@lru_cache(maxsize=4096)
def board_head(name: str, score: int, size: Size, name_width: float) -> Group:
    """Returns a board's card, with the player's name and score."""
    width, height = size
    items = (
        Box(0, 0, width, height, "card"),
        Label(PAD, 4, name_width, 30, "name", name, 19, "start"),
        Label(width - PAD - 66, 4, 66, 30, "score", str(score), 26, "end"),
    )
    return Group(items, f"{name}, {counted(score, 'point')}")


def board_panel(seat: int, name: str, score: int, size: Size, parts: Parts, groups: Iterable[Group]) -> Panel:
    """Returns a sequel's board. Its own groups start at the height `HEAD`."""
    outline = Outline(board_panel_name(seat), *size, f"board seat-{seat}", parts)
    return Panel(outline, (board_head(name, score, size, size[0] - 150), *groups))


@lru_cache(maxsize=1024)
def note_at(place: tuple[float, float, float, float], points: int | None, note: str) -> Group:
    """Returns the points just scored, or else a word such as "wins", in this box."""
    x, y, width, height = place
    if points is not None:
        return Group((Label(x, y, width, height, "gain", f"{points:+}".replace("-", "−"), 24, "end"),))
    return Group((Label(x, y, width, height, "note", note, 16, "end"),) if note else (), note)


def tallies(supply: Supply) -> Tallies:
    """Returns a scene's counts of the bag and the lid."""
    return ("Bag", supply.bag), (supply.lid_name.capitalize(), supply.lid)


def drafting_scene(factories: Sequence[Panel], center: Panel, boards: Sequence[Panel], supply: Supply) -> Scene:
    """Returns the scene of a sequel whose factories stand around a center."""
    ways = arrangements(len(factories), FACTORY, size_of(center), len(boards), size_of(boards[0]), _RING_APPEAL)
    return Scene((*factories, center, *boards), ways, tallies(supply))


def size_of(panel: Panel) -> Size:
    """Returns a panel's width and height."""
    return panel.outline.width, panel.outline.height
