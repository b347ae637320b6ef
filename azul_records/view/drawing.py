"""A scene as plain colored shapes, which the SVG writer and the painter both draw."""

from __future__ import annotations

import cmath
import math
import textwrap
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from azul_records.core.words import fitted, printable
from azul_records.view.palette import CARD, INK, MARKER_COLOR, MUTED, PAPER, PLATE, RULE
from azul_records.view.scene import RHOMB_WIDTH, Box, Face, Label, Panel, Polygon, Scene, Tile

_MARGIN = 14
_RINGS = {"fresh": "#d9770b", "lit": "#d9770b", "source": "#d9770b", "option": "#14843f", "wrong": "#c8202f"}
_FILLS = {"card": CARD, "plate": PLATE, "slot": PAPER, "disc": PLATE, "patch": PLATE}
_ANCHORS = {"start": ("start", 0), "center": ("middle", 0.5), "end": ("end", 1)}


class Rectangle(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    radius: float
    fill: str | None
    outline: str | None = None
    stroke: float = 1


class Shape(NamedTuple):
    corners: list[tuple[float, float]]
    fill: str


class Text(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    size: int
    color: str = INK
    anchor: str = "start"


Mark = Rectangle | Shape | Text


class Drawing(NamedTuple):
    width: int
    height: int
    marks: list[Mark]


def _faded(color: str) -> str:
    return "#" + "".join(f"{round(255 - (255 - channel) * 0.2):02x}" for channel in bytes.fromhex(color[1:]))


def _ring(styles: Sequence[str]) -> str | None:
    return next((_RINGS[style] for style in styles if style in _RINGS), None)


def _on_square(item: Tile | Box, x: float, y: float, polygon: Polygon) -> list[tuple[float, float]]:
    """Returns where the corners of a polygon on a 20 by 20 square lie in the picture."""
    corners = []
    for across, down in polygon:
        offset = complex(across - 10, down - 10) * item.width / 20
        if item.rhomb is not None:
            offset *= cmath.rect(1, math.radians(45))
            offset = complex(offset.real * RHOMB_WIDTH, offset.imag) * cmath.rect(1, math.radians(item.rhomb))
        corners.append((x + item.width / 2 + offset.real, y + item.width / 2 + offset.imag))
    return corners


def _square(margin: float) -> Polygon:
    return (-margin, -margin), (20 + margin, -margin), (20 + margin, 20 + margin), (-margin, 20 + margin)


def _tile(tile: Tile, face: Face | None, x: float, y: float) -> Iterator[Mark]:
    styles = tile.style.split()
    ring = _ring(styles)
    size = tile.width
    if face is None:
        yield Rectangle(x, y, size, size, 4, MARKER_COLOR, INK)
        yield Text(x + size / 2, y + 0.74 * size, tile.art, round(0.66 * size), INK, "middle")
    else:
        is_faded = bool({"faint", "taken", "gone"} & set(styles))
        color = _faded(face.color) if is_faded else face.color
        if face.shape:
            yield Shape(_on_square(tile, x, y, face.shape), color)
        elif tile.rhomb is None:
            yield Rectangle(x, y, size, size, min(4, size / 6), color)
        else:
            yield from [Shape(_on_square(tile, x, y, _square(2)), ring)] if ring else []
            yield Shape(_on_square(tile, x, y, _square(0)), color)
        yield from (Shape(_on_square(tile, x, y, polygon), CARD if is_faded else face.ink) for polygon in face.motif)
    if ring and tile.rhomb is None:
        yield Rectangle(
            x - 1.5, y - 1.5, size + 3, size + 3, size / 2 + 1.5 if "round" in styles else 5, None, ring, 2.5
        )


def _box(box: Box, panel: Panel, x: float, y: float) -> Iterator[Mark]:
    kind, *styles = box.style.split()
    if box.rhomb is not None:
        yield Shape(_on_square(box, x, y, _square(0)), _ring(styles) or RULE)
        yield Shape(_on_square(box, x, y, _square(-0.8)), PAPER)
        return
    radius = {"plate": box.width / 2, "disc": box.width / 2, "tray": box.width / 4, "slot": 4}.get(kind, 9)
    if "round" in styles:
        radius = box.width / 2
    if ring := _ring(styles):
        yield Rectangle(x, y, box.width, box.height, radius, _FILLS.get(kind), ring, 2.5)
    elif kind == "card":
        is_marked = bool({"active", "faulty"} & set(panel.outline.style.split()))
        yield Rectangle(x, y, box.width, box.height, radius, CARD, INK if is_marked else RULE, 1.5)
    elif kind in _FILLS:
        yield Rectangle(x, y, box.width, box.height, radius, _FILLS[kind], RULE if kind == "slot" else None)


def _label(label: Label, x: float, y: float) -> Text:
    anchor, share = _ANCHORS[label.align]
    text = fitted(label.text, 22, "…").rstrip() if label.style == "name" else label.text
    color = INK if label.style in ("name", "score", "strong") else MUTED
    return Text(x + share * label.width, y + label.height / 2 + 0.35 * label.size, text, label.size, color, anchor)


def drawing_of(scene: Scene, caption: Sequence[str] = (), caption_lines: int | None = None) -> Drawing:
    """Returns the picture. `caption_lines` fixes the caption's room, so that an animation's frames are of one size."""
    arrangement = scene.arrangements[0]
    faces = {face.art: face for face in scene.faces}
    width = round(arrangement.width) + 2 * _MARGIN
    body = round(arrangement.height) + 2 * _MARGIN
    lines = [part for line in caption for part in textwrap.wrap(printable(line), int(width / 7.8))]
    room = len(lines) if caption_lines is None else caption_lines
    height = body + 19 * room + (4 if room else 0)
    marks: list[Mark] = [Rectangle(0, 0, width, height, 0, PAPER)]
    for panel, place in zip(scene.panels, arrangement.places, strict=True):
        for item in (item for group in panel.groups for item in group.items):
            x = _MARGIN + place.x + item.x
            y = _MARGIN + place.y + item.y
            if isinstance(item, Tile):
                marks += _tile(item, faces.get(item.art), x, y)
            elif isinstance(item, Box):
                marks += _box(item, panel, x, y)
            elif item.style != "on-trigger":
                marks.append(_label(item, x, y))
    marks += [Text(_MARGIN, body + 10 + 19 * row, line, 13) for row, line in enumerate(lines[:room])]
    return Drawing(width, height, marks)
