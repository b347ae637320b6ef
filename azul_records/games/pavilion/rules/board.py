"""A player's board: seven stars on one of two sides."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from azul_records.core.tiles import with_item
from azul_records.games.pavilion.rules.tiles import COLORS

MIDDLE = "M"
OUTER_STARS = "ORBYGP"  # clockwise from the top left
STARS = MIDDLE + OUTER_STARS
STAR_PLACES = {star: place for place, star in enumerate(STARS)}  # among a board's stars
NUMBERS = range(1, 7)
SPACES = tuple(f"{star}{number}" for star in STARS for number in NUMBERS)
EMPTY = "_"
MOST_KEPT = 4
LEAST_SCORE = 1
STAR_POINTS = {"P": 20, "G": 18, "O": 17, "Y": 16, "B": 15, "R": 14}
MIXED_STAR_POINTS = 12
COST_POINTS = {1: 4, 2: 8, 3: 12, 4: 16}
ORNAMENT_TILES = {"pillar": 1, "statue": 2, "window": 3}
PLACES = {space: (STARS.index(space[0]), int(space[1]) - 1) for space in SPACES}


class Board(Struct, frozen=True, gc=False):
    """`stars` has the spaces 1 to 6 of each of `STARS`. The hand of a player who has passed lies in the corners."""

    score: int = 5
    stars: tuple[str, ...] = (EMPTY * 6,) * 7
    hand: str = ""
    has_passed: bool = False

    def star(self, letter: str) -> str:
        """Returns the spaces of one star."""
        return self.stars[STARS.index(letter)]

    def at(self, space: str) -> str:
        """Returns the color on a space such as "B4", or `EMPTY`."""
        star, place = PLACES[space]
        return self.stars[star][place]

    def stars_with(self, space: str, color: str) -> tuple[str, ...]:
        """Returns the stars, with a tile on this space."""
        star, place = PLACES[space]
        spaces = self.stars[star]
        return with_item(self.stars, star + 1, spaces[:place] + color + spaces[place + 1 :])

    def is_filled(self, spaces: tuple[str, ...]) -> bool:
        """Returns whether each of the spaces has a tile."""
        for space in spaces:
            star, place = PLACES[space]
            if self.stars[star][place] == EMPTY:
                return False
        return True


class Ornament(NamedTuple):
    """`star` is the outer star that it belongs to."""

    kind: str
    star: str
    spaces: tuple[str, ...]


class Side:
    """A side of the board. `ring` has an outer star's numbers in the order in which they lie."""

    def __init__(self, ring: tuple[int, ...], middle_cost: int | None, *, has_colors: bool):
        self.has_colors = has_colors
        self.rings = {MIDDLE: tuple(NUMBERS), **dict.fromkeys(OUTER_STARS, ring)}
        self.costs = {space: int(space[1]) for space in SPACES}
        if middle_cost:
            self.costs |= {space: middle_cost for space in SPACES if space[0] == MIDDLE}
        self.spaces_of_cost = {cost: tuple(each for each in SPACES if self.costs[each] == cost) for cost in NUMBERS}
        self.ornaments = tuple(_ornaments(ring))
        self.ornaments_at = {space: [each for each in self.ornaments if space in each.spaces] for space in SPACES}
        self.run_through = lru_cache(maxsize=8192)(self._run_through)

    def own_color(self, star: str) -> str | None:
        """Returns the color that is printed on a star, if one is."""
        return star if self.has_colors and star != MIDDLE else None

    def open_colors(self, star: str, spaces: str) -> str:
        """Returns the colors that a star with these spaces takes."""
        if self.has_colors and star != MIDDLE:
            return star
        tiles = spaces.replace(EMPTY, "")
        if not self.has_colors and len(tiles) < 2:
            return COLORS.letters
        if not self.has_colors and tiles[0] == tiles[1]:
            return tiles[0]
        return "".join([color for color in COLORS.letters if color not in tiles])

    def _run_through(self, space: str, spaces: str) -> tuple[str, ...]:
        """Returns the unbroken run of tiles that a tile on this space is part of."""
        ring = self.rings[space[0]]
        start = ring.index(int(space[1]))
        run = {int(space[1])}
        for direction in (1, -1):
            for distance in range(1, len(ring)):
                number = ring[(start + direction * distance) % len(ring)]
                if spaces[number - 1] == EMPTY:
                    break
                run.add(number)
        return tuple(f"{space[0]}{number}" for number in sorted(run))


def _ornaments(ring: tuple[int, ...]) -> Iterator[Ornament]:
    first, second, third, fourth, fifth, sixth = ring
    for place, star in enumerate(OUTER_STARS):
        following = OUTER_STARS[(place + 1) % 6]
        inner = (f"{MIDDLE}{place or 6}", f"{MIDDLE}{place + 1}")
        yield Ornament("pillar", star, (f"{star}{second}", f"{star}{third}", *inner))
        beside = (f"{following}{third}", f"{following}{fourth}")
        yield Ornament("statue", star, (f"{star}{first}", f"{star}{second}", *beside))
        yield Ornament("window", star, (f"{star}{fifth}", f"{star}{sixth}"))


SIDES = {
    "standard": Side((1, 2, 3, 4, 5, 6), None, has_colors=True),
    "gray": Side((3, 2, 1, 4, 5, 6), 3, has_colors=False),
}


def star_name(star: str) -> str:
    """Returns "the middle star" or "star B"."""
    return "the middle star" if star == MIDDLE else f"star {star}"
