"""The hexagons, and what else a store can hold.

A hexagon is its two traits, a color and a pattern: "B3". A heap is hexagons run together: "B3L4". An item of a store
is a tile "B3", an expansion "EB3" or the joker "J".
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from azul_records.core.supply import Supply
from azul_records.core.tiles import Colors
from azul_records.core.words import counted, listed

COLORS = Colors({"B": "blue", "P": "dark purple", "L": "lilac", "Y": "yellow", "G": "light green", "D": "dark green"})
PATTERNS = "123456"
TRAITS = COLORS.letters + PATTERNS
HEXAGONS = Colors(
    {color + pattern: f"{name} {pattern}" for color, name in COLORS.names.items() for pattern in PATTERNS}
)
COPIES = 3  # of each tile
EXPANSION = "E"
JOKER = "J"
EXPANSIONS = {hexagon: EXPANSION + hexagon for hexagon in HEXAGONS.names}
ITEMS = (*HEXAGONS.names, *EXPANSIONS.values(), JOKER)  # in the order of a sorted store
VALUES = {item: int(item[-1]) for item in ITEMS if item != JOKER}
_ITEM_PLACES = {item: place for place, item in enumerate(ITEMS)}


class Bag(Supply, frozen=True):
    colors = HEXAGONS
    lid_name = "tower"


FULL_BAG = Bag((COPIES,) * len(HEXAGONS.names), (0,) * len(HEXAGONS.names))


@lru_cache(maxsize=2**14)
def hexagons_in(heap: str) -> tuple[str, ...]:
    """Returns a heap's hexagons."""
    return tuple([heap[place : place + 2] for place in range(0, len(heap), 2)])


def hexagon_of(item: str) -> str:
    """Returns the hexagon of a tile or an expansion."""
    return item[-2:]


def is_expansion(item: str) -> bool:
    """Returns whether an item is one."""
    return item.startswith(EXPANSION)


def in_order(items: Iterable[str]) -> tuple[str, ...]:
    """Returns items sorted: tiles by color and pattern, then expansions, then jokers."""
    return tuple(sorted(items, key=_ITEM_PLACES.__getitem__))


def trait_name(trait: str) -> str:
    """Returns "blue" or "pattern 3"."""
    return COLORS.names.get(trait) or f"pattern {trait}"


def item_name(item: str) -> str:
    """Returns "blue 3", "the blue 3 expansion" or "a joker"."""
    if item == JOKER:
        return "a joker"
    name = HEXAGONS.names[hexagon_of(item)]
    return f"the {name} expansion" if is_expansion(item) else name


def describe(items: Iterable[str]) -> str:
    """Returns items in words: "blue 3, lilac 3 and 2 jokers"."""
    items = list(items)
    words = [item_name(item) for item in items if item != JOKER]
    if jokers := items.count(JOKER):
        words.append(item_name(JOKER) if jokers == 1 else counted(jokers, "joker"))
    return listed(words) or "nothing"
