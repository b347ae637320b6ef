"""A scene: what to draw and where, with nothing of any one game in it.

The app, the offline page and the pictures all draw scenes, and none of them knows a rule. A scene is panels, each with
its own coordinates, and several arrangements of them, of which a screen takes the one that it can show largest. A move
names the parts that make it, so a page can offer moves without understanding them.
"""

from __future__ import annotations

from msgspec import Struct

RHOMB_WIDTH = 3**-0.5  # over its length, so that six of them make a star
Polygon = tuple[tuple[float, float], ...]
Tallies = tuple[tuple[str, tuple[int, ...]], ...]


class Face(Struct, frozen=True):
    """A kind of tile. Each has its own motif on a 20 by 20 square, so that it can be told apart without color.

    One with a `shape` fills only that polygon, within the square's circle. Its tiles need the style "round".
    """

    art: str
    name: str
    color: str
    ink: str
    motif: tuple[Polygon, ...]
    shape: Polygon = ()


class _Item(Struct, frozen=True, omit_defaults=True, tag=str.lower, tag_field="kind", gc=False):
    x: float
    y: float
    width: float
    height: float
    style: str  # words that the style sheet and the painter know, with spaces between them


class Box(_Item, frozen=True):
    part: str = ""
    rhomb: float | None = None  # see `Tile`


class Tile(_Item, frozen=True):
    art: str
    part: str = ""
    # With an angle, the square stands on a corner, is narrowed to a rhomb, and is turned clockwise by so many degrees.
    rhomb: float | None = None


class Label(_Item, frozen=True):
    text: str
    size: int
    align: str = "center"


Item = Box | Tile | Label


class Group(Struct, frozen=True, cache_hash=True):
    """Items that change together, such as a pattern line. `spoken` is for screen readers."""

    items: tuple[Item, ...]
    spoken: str = ""


class Outline(Struct, frozen=True, cache_hash=True):
    """What a panel is, apart from its content. `parts` names each part that can be chosen, in words."""

    name: str
    width: float
    height: float
    style: str
    parts: tuple[tuple[str, str], ...]


class Panel(Struct, frozen=True, cache_hash=True):
    outline: Outline
    groups: tuple[Group, ...]


class Place(Struct, frozen=True, array_like=True, gc=False):
    x: float
    y: float
    scale: float = 1


class Arrangement(Struct, frozen=True, cache_hash=True):
    """A place for each panel. Of two that fill a screen alike, the one with more `appeal` is better."""

    width: float
    height: float
    appeal: float
    places: tuple[Place, ...]


class Loose(Struct, frozen=True, array_like=True):
    """A choice's parts from index `start` up to `stop` may be chosen in any order. `hint` says what they are for."""

    start: int
    stop: int
    hint: str


class Choice(Struct, frozen=True, cache_hash=True, omit_defaults=True):
    """A move, with the parts to choose for it in order. A part is written "panel/part"."""

    name: str
    parts: tuple[str, ...]
    loose: Loose | None = None


class Arrow(Struct, frozen=True):
    choice: Choice
    style: str


class Scene(Struct, frozen=True):
    """The first arrangement is the one for pictures. `tallies` are named rows of counts, one for each kind of tile."""

    panels: tuple[Panel, ...]
    arrangements: tuple[Arrangement, ...]
    tallies: Tallies = ()
    faces: tuple[Face, ...] = ()
