"""Tiles are letters, and a heap of tiles is a string."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeVar

from azul_records.core.errors import BadPosition
from azul_records.core.words import listed, quoted, spelled

MARKER = "1"
Counts = tuple[int, ...]
T = TypeVar("T")


class Colors:
    """A game's colors: by letter, each one's name. Their order is that of sorted heaps and of counts.

    Where tiles differ in more than color, each kind counts as a color, and has a letter and a digit.
    """

    def __init__(self, names: Mapping[str, str], noun: str = "tile"):
        self.names = dict(names)
        self.letters = "".join(names)
        self.noun = noun
        self.sort = lru_cache(maxsize=2**16)(self._sort)
        self.counts = lru_cache(maxsize=8192)(self._counts)
        self.describe = lru_cache(maxsize=4096)(self._describe)

    def _sort(self, tiles: str) -> str:
        return "".join([color * tiles.count(color) for color in self.names])

    def _counts(self, tiles: str) -> Counts:
        return tuple(map(tiles.count, self.names))

    def _describe(self, tiles: str) -> str:
        """Returns a heap in words: "two blue and one red"."""
        words = [f"{spelled(tiles.count(color))} {name}" for color, name in self.names.items() if color in tiles]
        return listed(words) or f"no {self.noun}s"

    def heap(self, counts: Iterable[int]) -> str:
        """Returns the tiles that these counts by color stand for."""
        return "".join([color * count for color, count in zip(self.names, counts, strict=True)])

    def check_heaps(self, *heaps: str) -> None:
        """Raises BadPosition unless each of a code's heaps has only these colors, in their order."""
        for heap in heaps:
            if heap != self.sort(heap):
                raise BadPosition(f"{quoted(heap)} is no heap: its letters must be of {self.letters}, in that order.")

    def describe_counts(self, counts: Counts) -> str:
        """Returns words such as "12 blue and 3 red"."""
        words = [f"{count} {name}" for name, count in zip(self.names.values(), counts, strict=True) if count]
        return listed(words) or "nothing"


def with_item(items: tuple[T, ...], number: int, item: T) -> tuple[T, ...]:
    """Returns factories, lines, boards or the like with one of them replaced. They count from 1."""
    changed = list(items)
    changed[number - 1] = item
    return tuple(changed)


def without(heap: str, tiles: str) -> str | None:
    """Returns what is left of a heap once these tiles are gone; None where it lacks any of them."""
    for tile in tiles:
        if tile not in heap:
            return None
        heap = heap.replace(tile, "", 1)
    return heap
