"""What a game tells of a position. Each feature is a column for `find`, and some numbers of an observation."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Protocol, TypeVar

from azul_records.core.tiles import Colors, Counts

T = TypeVar("T", contravariant=True)


class Feature(Generic[T]):
    """A whole number that is read off a position, or off one of its boards."""

    kind = "int"

    def __init__(self, read: Callable[[T], int]):
        self._number = read

    def value(self, thing: T) -> int | str | None:
        """Returns the feature as its column has it."""
        return self._number(thing)

    def numbers(self, thing: T) -> Sequence[int]:
        """Returns it as an observation has it."""
        return (self._number(thing),)

    def labels(self, name: str) -> list[str]:
        """Returns a name for each of those numbers."""
        return [name]


class Flag(Feature[T]):
    kind = "bool"


class Heap(Feature[T]):
    """Tiles in no order: their letters in a column, and their counts by color in an observation."""

    kind = "text"

    def __init__(self, read: Callable[[T], str], colors: Colors):
        self._tiles = read
        self._colors = colors

    def value(self, thing: T) -> str | None:
        return self._tiles(thing) or None

    def numbers(self, thing: T) -> Sequence[int]:
        return self._colors.counts(self._tiles(thing))

    def labels(self, name: str) -> list[str]:
        return [f"{name}_{color}" for color in color_columns(self._colors)]


class Cells(Feature[T]):
    """Rows of letters, with "/" between them in a column. An observation has each one's place in `letters`, or 0."""

    kind = "text"

    def __init__(self, read: Callable[[T], Sequence[str]], letters: str, *, rows: int = 1, width: int = 1):
        self._rows = read
        self._letters = letters
        self._size = rows * width
        self._width = width

    def value(self, thing: T) -> str | None:
        return "/".join(self._rows(thing)) or None

    def numbers(self, thing: T) -> Sequence[int]:
        cells = "".join([row.ljust(self._width) for row in self._rows(thing)]).ljust(self._size)
        return [self._letters.find(cell) + 1 for cell in cells]

    def labels(self, name: str) -> list[str]:
        return [name] if self._size == 1 else [f"{name}_{cell}" for cell in range(1, self._size + 1)]


Features = Mapping[str, Feature[T]]


def color_columns(colors: Colors) -> list[str]:
    """Returns the colors' names as columns have them."""
    return [name.replace(" ", "_") for name in colors.names.values()]


def by_color(name: str, read: Callable[[T], str], colors: Colors) -> Features[T]:
    """Returns the features of some tiles: their number, as NAME_tiles, and that of each color, as NAME_blue."""

    return counted_by_color(name, lambda thing: colors.counts(read(thing)), colors)


def counted_by_color(name: str, read: Callable[[T], Counts], colors: Colors) -> Features[T]:
    """Returns the same features, of tiles that are counted already."""

    def count_at(place: int) -> Feature[T]:
        return Feature(lambda thing: read(thing)[place])

    total: Feature[T] = Feature(lambda thing: sum(read(thing)))
    each = {f"{name}_{color}": count_at(place) for place, color in enumerate(color_columns(colors))}
    return {f"{name}_tiles": total, **each}


def numbered(name: str, count: int, feature_at: Callable[[int], Feature[T]]) -> Features[T]:
    """Returns so many features, each made from its index. `name` has {} where their number goes."""
    return {name.format(index + 1): feature_at(index) for index in range(count)}


class Drafted(Protocol):
    @property
    def factories(self) -> tuple[str, ...]: ...

    @property
    def center(self) -> str: ...


def drafting_features(colors: Colors) -> Features[Drafted]:
    """Returns the features of up to nine factories and a center."""

    def factory(index: int) -> Feature[Drafted]:
        return Heap(lambda position: position.factories[index] if index < len(position.factories) else "", colors)

    return {
        **by_color("table", lambda position: "".join(position.factories) + position.center, colors),
        **by_color("center", lambda position: position.center, colors),
        **numbered("factory{}", 9, factory),
    }
