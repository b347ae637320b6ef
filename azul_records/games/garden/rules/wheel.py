"""The scoring wheel. Its printed values are not confirmed, so each round of a record gives its own."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from azul_records.core.words import listed
from azul_records.games.garden.rules.hexagons import TRAITS, trait_name

T = TypeVar("T", bound=str)
SECTORS = 3  # that a round scores
MOST_POINTS = 99
# By round, for games that are dealt by chance. It is not the printed one, but like that has each trait once.
MADE_UP_WHEEL = ({"B": 1, "G": 1, "1": 1}, {"Y": 1, "2": 2, "3": 2}, {"P": 2, "D": 2, "4": 3}, {"L": 2, "5": 3, "6": 3})


class Sector(Struct, frozen=True, gc=False):
    """Each hexagon with the trait scores so many points."""

    trait: str
    points: int


Wheel = tuple[Sector, ...]


def wheel_of(points: Mapping[T, int]) -> Wheel:
    """Returns the wheel of a record's round, with its colors and then its patterns."""
    return tuple([Sector(trait, points[trait]) for trait in sorted(points, key=TRAITS.index)])


def describe_wheel(wheel: Wheel) -> str:
    """Returns "1 for blue, 2 for pattern 3 and 2 for lilac"."""
    return listed(f"{sector.points} for {trait_name(sector.trait)}" for sector in wheel)
