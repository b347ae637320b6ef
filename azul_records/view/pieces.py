"""The parts of a scene that the games have in common: factories, the center, and the head of a board."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from azul_records.core.drafting import CENTER, source_name
from azul_records.core.supply import Supply
from azul_records.core.tiles import MARKER, Colors
from azul_records.core.words import counted, sentence_case
from azul_records.view.arranging import arrangements
from azul_records.view.scene import Box, Group, Item, Label, Outline, Panel, Scene, Tile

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
    """Returns the empty place for one."""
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


@lru_cache(maxsize=4096)
def factory_panel(colors: Colors, art_prefix: str, number: int, tiles: str) -> Panel:
    """Returns a factory. A tile's face is the prefix and its letter, and its part is its letter."""
    items: list[Item] = [Box(0, 0, *FACTORY, "plate", "plate"), Label(0, 0, 16, 16, "number", str(number), 13)]
    items += [tile(*at, art_prefix + color, "", color) for color, at in zip(tiles, on_plate(len(tiles)), strict=True)]
    outline = Outline(source_panel_name(str(number)), *FACTORY, "factory", heap_parts(colors, str(number), tiles))
    return Panel(outline, (Group(tuple(items), f"Factory {number}: {colors.describe(tiles)}"),))


@lru_cache(maxsize=4096)
def center_group(colors: Colors, art_prefix: str, tiles: str, has_marker: bool, size: Size) -> Group:
    """Returns the center's tray, at a panel's top left."""
    shown = [(art_prefix + color, color) for color in tiles]
    spoken = f"Center: {colors.describe(tiles)}"
    if has_marker:
        shown.insert(0, (MARKER, ""))
        spoken += ", and the marker"
    items: list[Item] = [Box(0, 0, *size, "tray", "plate")]
    items += [tile(*at, art, "", part) for (art, part), at in zip(shown, in_tray(len(shown), size), strict=True)]
    return Group(tuple(items), spoken)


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


def note_at(place: Sequence[float], points: int | None, note: str) -> Group:
    """Returns the points just scored, or else a word such as "wins", in this box."""
    x, y, width, height = place
    if points is not None:
        return Group((Label(x, y, width, height, "gain", f"{points:+}".replace("-", "−"), 24, "end"),))
    return Group((Label(x, y, width, height, "note", note, 16, "end"),) if note else (), note)


def corner_note(board_width: float, points: int | None, note: str) -> Group:
    """Returns the same beside the score of a sequel's board."""
    return note_at((board_width - PAD - 132, 5, 72, 30), points, note)


def tallies(supply: Supply) -> tuple[tuple[str, tuple[int, ...]], ...]:
    """Returns a scene's counts of the bag and the lid."""
    return ("Bag", supply.bag), (supply.lid_name.capitalize(), supply.lid)


def drafting_scene(position: Any, art_prefix: str, center: Panel, boards: Sequence[Panel]) -> Scene:
    """Returns the scene of a sequel whose factories stand around a center."""
    colors = position.supply.colors
    factories = [factory_panel(colors, art_prefix, *each) for each in enumerate(position.factories, 1)]
    ways = arrangements(len(factories), FACTORY, size_of(center), len(boards), size_of(boards[0]), _RING_APPEAL)
    return Scene((*factories, center, *boards), ways, tallies(position.supply))


def size_of(panel: Panel) -> Size:
    """Returns a panel's width and height."""
    return panel.outline.width, panel.outline.height
