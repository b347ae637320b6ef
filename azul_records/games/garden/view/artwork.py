"""The faces of Queen's Garden. A pattern is a figure of its own, with as many parts as its value."""

from __future__ import annotations

import math

from azul_records.games.garden.rules.hexagons import (
    COLORS,
    EXPANSIONS,
    HEXAGONS,
    JOKER,
    PATTERNS,
    item_name,
    trait_name,
)
from azul_records.view.scene import Face, Polygon

ART = "garden-"
LAWN = ART + "lawn"
PLOT = ART + "plot"  # a cell of an area without an expansion
ROOM = ART + "room"  # for an expansion
BACK = ART + "back"  # of an expansion
_LOOKS = {
    "B": ("#2f86c9", "#ffffff"),
    "P": ("#5b2a80", "#ffffff"),
    "L": ("#c9a3de", "#3d1a57"),
    "Y": ("#f0c92e", "#5c4200"),
    "G": ("#9bcf55", "#1f3d08"),
    "D": ("#1d6b45", "#ffffff"),
}
_STONE = ("#ddd6c4", "#3b3a36")


def _at(radius: float, degrees: float, middle: tuple[float, float] = (10, 10)) -> tuple[float, float]:
    """Returns a point of the 20 by 20 square. Angles run clockwise from the top."""
    angle = math.radians(degrees)
    return round(middle[0] + radius * math.sin(angle), 1), round(middle[1] - radius * math.cos(angle), 1)


def _regular(corners: int, radius: float, first: float = 0, middle: tuple[float, float] = (10, 10)) -> Polygon:
    return tuple(_at(radius, first + 360 * corner / corners, middle) for corner in range(corners))


def _around(count: int, part: Polygon, first: float = 0) -> tuple[Polygon, ...]:
    """Returns so many copies of a part around the middle. Its corners are a radius and an angle."""
    turns = [first + 360 * copy / count for copy in range(count)]
    return tuple(tuple(_at(radius, turn + angle) for radius, angle in part) for turn in turns)


_HEXAGON = _regular(6, 9.7, 30)
_RIM = (*_HEXAGON, _HEXAGON[0], *_regular(6, 8.2, 30)[:1], *reversed(_regular(6, 8.2, 30)))
# Seven hexagons, as an expansion has them.
_ROSETTE = tuple(corner for petal in _around(6, ((7.5, -30), (10, -11), (10, 11))) for corner in petal)
_MOTIFS: dict[str, tuple[Polygon, ...]] = {
    "1": (((10, 3.2), (14.6, 13), (11.1, 13), (11.1, 16.4), (8.9, 16.4), (8.9, 13), (5.4, 13)),),  # a tree
    "2": _around(2, ((0.6, 0), (6.8, -32), (6.8, 32)), 90),  # two wings
    "3": _around(3, ((0.4, 0), (4.6, -33), (7.2, 0), (4.6, 33))),  # three leaves
    "4": _around(4, ((1.3, 0), (4.7, -33), (7.1, 0), (4.7, 33)), 45),  # four squares
    "5": (tuple(corner for ray in _around(5, ((7.3, 0), (2.9, 36))) for corner in ray),),  # a star
    "6": tuple(_regular(8, 1.9, middle=spot) for spot in _regular(6, 5.2, 30)),  # six berries
}
_ROOF = ((10, 3.6), (16, 8.8), (4, 8.8))
_PILLARS = tuple(((left, 9.8), (left + 1.8, 9.8), (left + 1.8, 15), (left, 15)) for left in (5.6, 9.1, 12.6))
_BUST = (_regular(8, 2.3, middle=(10, 6)), ((8.2, 9), (11.8, 9), (11, 13), (13.4, 15.6), (6.6, 15.6), (9, 13)))
_SEAT = (
    ((4.5, 7), (15.5, 7), (15.5, 9), (4.5, 9)),
    ((4, 10), (16, 10), (16, 14), (14, 14), (14, 12), (6, 12), (6, 14), (4, 14)),
)
_SPRAY = (_regular(8, 1.8), *_around(8, ((3.2, 0), (6.4, -10), (6.4, 10))))

FACES = (
    *(Face(ART + color, name, *_LOOKS[color], (), _HEXAGON) for color, name in COLORS.names.items()),
    *(
        Face(ART + pattern, trait_name(pattern), "#6d675a", "#ffffff", _MOTIFS[pattern], _HEXAGON)
        for pattern in PATTERNS
    ),
    *(Face(ART + each, name, *_LOOKS[each[0]], _MOTIFS[each[1]], _HEXAGON) for each, name in HEXAGONS.names.items()),
    *(
        Face(ART + item, item_name(item), *_LOOKS[each[0]], _MOTIFS[each[1]], _ROSETTE)
        for each, item in EXPANSIONS.items()
    ),
    Face(
        ART + JOKER,
        "joker",
        "#8d9199",
        "#ffffff",
        ((*_regular(6, 5.6, 30), _at(5.6, 30), _at(3.6, 30), *reversed(_regular(6, 3.6, 30))),),
        _HEXAGON,
    ),
    Face(LAWN, "free cell", "#6f8f3c", "#6f8f3c", (), _HEXAGON),
    Face(PLOT, "no expansion", "#8a8a80", "#8a8a80", (), _RIM),
    Face(ROOM, "room for an expansion", "#8a7a4e", "#8a7a4e", (), _ROSETTE),
    Face(BACK, "expansion", "#cdbf98", "#cdbf98", (), _ROSETTE),
    Face(ART + "pavilion", "pavilion", "#c4623f", "#ffffff", (_ROOF, *_PILLARS), _HEXAGON),
    Face(ART + "fountain", "fountain", "#a9dde0", "#14565c", _SPRAY, _HEXAGON),
    Face(ART + "statue", "statue", *_STONE, _BUST, _HEXAGON),
    Face(ART + "bench", "bench", *_STONE, _SEAT, _HEXAGON),
)
