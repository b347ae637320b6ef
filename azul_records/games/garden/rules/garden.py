"""The shape of a garden, and the groups in it.

A garden is seven areas of seven cells. At both scales 0 is the middle, and 1 to 6 go round it like a clock's hours.
A record writes area and place as two digits, "14", and the code counts them as 7 * area + place.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

Cells = Sequence[str]  # by cell, its hexagon or ""
Spot = tuple[int, int]  # axial coordinates
AREAS = range(1, 7)
AREA_SIZE = 7
EMPTY_AREA = "_"
BOUGHT = "B"  # an area whose expansion lies face down
FACE_UP = "123456"  # one with a pavilion, by the place of its printed hexagon
COLOR = 0  # the places of the traits in a hexagon
PATTERN = 1
FEATURE_KINDS = ("fountain", "statue", "bench", "pavilion")
USUAL_JOKERS = dict(zip(FEATURE_KINDS, (1, 2, 2, 3), strict=True))  # for surrounding each
_STEPS = ((0, 0), (0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))

CELL_NAMES = tuple(f"{area}{place}" for area in range(AREA_SIZE) for place in range(AREA_SIZE))
CELL_NUMBERS = {name: cell for cell, name in enumerate(CELL_NAMES)}
SPOTS = tuple((3 * area[0] + place[0], 3 * area[1] + place[1]) for area in _STEPS for place in _STEPS)
NO_CELLS = ("",) * len(CELL_NAMES)


def _around(spot: Spot) -> tuple[int, ...]:
    touching = [(spot[0] + across, spot[1] + down) for across, down in _STEPS[1:]]
    return tuple(SPOTS.index(other) for other in touching if other in SPOTS)


NEIGHBORS = tuple(map(_around, SPOTS))
_NEIGHBORS_IN = tuple(itemgetter(*cells) for cells in NEIGHBORS)


class Feature(NamedTuple):
    """What gives jokers once the six cells around it are filled. A pavilion's `area` needs to have one."""

    kind: str
    spot: Spot
    ring: tuple[int, ...]
    area: int = 0

    @property
    def part(self) -> str:
        """Its name in a picture of the board."""
        return f"{self.kind}-{CELL_NAMES[self.ring[0]]}"


def center_of(area: int) -> int:
    """Returns the cell in an area's middle."""
    return AREA_SIZE * area


def cells_of(area: int) -> range:
    """Returns an area's center and its ring."""
    return range(center_of(area), center_of(area + 1))


def _features() -> Iterator[Feature]:
    yield Feature("fountain", SPOTS[0], NEIGHBORS[0])
    for area in AREAS:
        here = _STEPS[area]
        following = _STEPS[area % len(AREAS) + 1]
        gap = (here[0] + following[0], here[1] + following[1])
        yield Feature("statue" if area % 2 else "bench", gap, _around(gap))
        yield Feature("pavilion", SPOTS[center_of(area)], NEIGHBORS[center_of(area)], area)


FEATURES = tuple(_features())
FEATURES_AT = tuple(tuple(each for each in FEATURES if cell in each.ring) for cell in range(len(SPOTS)))


@lru_cache(maxsize=1024)
def open_cells(areas: str) -> frozenset[int]:
    """Returns the cells that can hold a hexagon, in a garden with these areas 1 to 6."""
    cells = list(cells_of(0)[1:])
    for area, kind in zip(AREAS, areas, strict=True):
        if kind == BOUGHT:
            cells += cells_of(area)
        elif kind in FACE_UP:
            cells += cells_of(area)[1:]
    return frozenset(cells)


def group_through(cells: Cells, cell: int, trait: str) -> list[int]:
    """Returns a cell, and those that are joined to it by hexagons with this trait."""
    group = [cell]
    for member in group:
        for neighbor in NEIGHBORS[member]:
            if trait in cells[neighbor] and neighbor not in group:
                group.append(neighbor)
    return group


def groups_of(cells: Cells, kind: int, smallest: int = 2) -> Iterator[list[int]]:
    """Yields each group of one COLOR, or of one PATTERN, that has at least so many hexagons."""
    garden = "".join(cells)
    seen: set[int] = set()
    for cell, hexagon in enumerate(cells):
        if hexagon and cell not in seen and garden.count(hexagon[kind]) >= smallest:
            group = group_through(cells, cell, hexagon[kind])
            seen.update(group)
            if len(group) >= smallest:
                yield group


class Clash(NamedTuple):
    """Why a hexagon cannot lie on a cell: the `trait` of its group with two `twin`, or without those no match."""

    trait: str = ""
    twin: str = ""


def clash_at(cells: Cells, cell: int, hexagon: str) -> Clash | None:
    """Returns why a hexagon cannot lie on a cell beside its neighbors, or None where it can."""
    touching = "".join(_NEIGHBORS_IN[cell](cells))
    if not touching:
        return None
    if hexagon[COLOR] not in touching and hexagon[PATTERN] not in touching:
        return Clash()
    for trait in hexagon:
        # A single group that it joins has no twins, so only its own could be one.
        if trait in touching and (hexagon in cells or touching.count(trait) > 1):
            members = [hexagon]
            for member in group_through(cells, cell, trait)[1:]:
                if cells[member] in members:
                    return Clash(trait, cells[member])
                members.append(cells[member])
    return None


def free_cells(cells: Cells, areas: str) -> list[int]:
    """Returns the cells that a tile could be placed on, in order."""
    return [cell for cell in sorted(open_cells(areas)) if not cells[cell]]


def cells_for_an_expansion(areas: str) -> list[int]:
    """Returns the cells that an expansion's hexagon could come to lie on."""
    return [cell for area in AREAS if areas[area - 1] == EMPTY_AREA for cell in cells_of(area)[1:]]


def pavilions_in(areas: str) -> int:
    """Returns how many of the areas have one."""
    return len(areas) - areas.count(EMPTY_AREA) - areas.count(BOUGHT)


def printed_cells(areas: str) -> list[int]:
    """Returns the cells whose hexagon is part of an expansion."""
    return [center_of(area) + int(kind) for area, kind in zip(AREAS, areas, strict=False) if kind in FACE_UP]
