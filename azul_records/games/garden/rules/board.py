"""A player's garden and store, as a position has them and as they change in play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from azul_records.games.garden.rules.garden import AREAS, EMPTY_AREA, NO_CELLS, printed_cells
from azul_records.games.garden.rules.hexagons import EXPANSION, JOKER, in_order

TILE_SPACES = 12  # of a store, which jokers take too
EXPANSION_SPACES = 2
EXPANSION_PRICE = 6


class Board(Struct, frozen=True, gc=False):
    """`areas` has a sign for each of areas 1 to 6, and `cells` each cell's hexagon, seven to an area."""

    score: int = 15
    has_passed: bool = False
    store: tuple[str, ...] = (JOKER,) * 3
    areas: str = EMPTY_AREA * len(AREAS)
    cells: tuple[str, ...] = NO_CELLS

    def placed_tiles(self) -> list[str]:
        """Returns the garden's hexagons that are not printed on an expansion."""
        printed = printed_cells(self.areas)
        return [hexagon for cell, hexagon in enumerate(self.cells) if hexagon and cell not in printed]


class Room(NamedTuple):
    """A store's free spaces. They are negative where it is too full."""

    tiles: int
    expansions: int


def room_in(store: Sequence[str]) -> Room:
    """Returns the free spaces of a store with these items."""
    expansions = "".join(store).count(EXPANSION)
    return Room(TILE_SPACES - len(store) + expansions, EXPANSION_SPACES - expansions)


def can_hold(items: Sequence[str]) -> bool:
    """Returns whether a store has a space for each of these."""
    expansions = "".join(items).count(EXPANSION)
    return expansions <= EXPANSION_SPACES and len(items) - expansions <= TILE_SPACES


class BoardInPlay:
    """A board that moves change in place. Its store is in no order."""

    __slots__ = ("areas", "cells", "has_passed", "score", "store")

    def __init__(self, board: Board):
        self.score = board.score
        self.has_passed = board.has_passed
        self.store = list(board.store)
        self.areas = board.areas
        self.cells = list(board.cells)

    def frozen(self) -> Board:
        return Board(self.score, self.has_passed, in_order(self.store), self.areas, tuple(self.cells))

    def lose(self, due: int) -> int:
        """Take points off the score, which stops at 0. Returns its change."""
        loss = min(due, self.score)
        self.score -= loss
        return -loss

    def fill_area(self, area: int, kind: str) -> None:
        self.areas = self.areas[: area - 1] + kind + self.areas[area:]
