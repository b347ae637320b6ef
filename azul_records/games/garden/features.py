"""What `find` and training data know of a position, and of a move."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from azul_records.games.garden.rules import garden
from azul_records.games.garden.rules.board import Board, room_in
from azul_records.games.garden.rules.dealing import STACK_SIZES
from azul_records.games.garden.rules.garden import AREA_SIZE, AREAS, BOUGHT, CELL_NAMES, FACE_UP
from azul_records.games.garden.rules.hexagons import (
    COLORS,
    EXPANSIONS,
    HEXAGONS,
    JOKER,
    PATTERNS,
    TRAITS,
    VALUES,
    hexagon_of,
    hexagons_in,
    is_expansion,
    trait_name,
)
from azul_records.games.garden.rules.moves import Pass, Placement, Purchase, Take
from azul_records.games.garden.rules.position import GardenPosition
from azul_records.games.garden.rules.scoring import scoring_groups
from azul_records.tabulation.features import Cells, Feature, Features, Flag, Heap, numbered

T = TypeVar("T")
_TRAIT_COLUMNS = {trait: trait_name(trait).replace(" ", "_") for trait in TRAITS}


class _Slots(Feature[T]):
    """So many places for hexagons: those in a column, and each one's color and pattern, or 0, in an observation."""

    kind = "text"

    def __init__(self, read: Callable[[T], Sequence[str]], names: Sequence[str]):
        self._hexagons = read
        self._names = names

    def value(self, thing: T) -> str | None:
        hexagons = self._hexagons(thing)
        return " ".join(hexagon or "-" for hexagon in hexagons) if any(hexagons) else None

    def numbers(self, thing: T) -> Sequence[int]:
        numbers = [0] * (2 * len(self._names))
        for place, hexagon in enumerate(self._hexagons(thing)):
            if hexagon:
                numbers[2 * place] = COLORS.letters.index(hexagon[0]) + 1
                numbers[2 * place + 1] = PATTERNS.index(hexagon[1]) + 1
        return numbers

    def labels(self, name: str) -> list[str]:
        return [f"{name}_{place}_{trait}" for place in self._names for trait in ("color", "pattern")]


def _on_wheel(trait: str) -> Feature[GardenPosition]:
    return Feature(lambda position: sum(sector.points for sector in position.wheel if sector.trait == trait))


def _by_trait(name: str, read: Callable[[T], str]) -> Features[T]:
    def count_of(trait: str) -> Feature[T]:
        return Feature(lambda thing: read(thing).count(trait))

    return {f"{name}_{column}": count_of(trait) for trait, column in _TRAIT_COLUMNS.items()}


def _pile(index: int) -> Feature[GardenPosition]:
    return _Slots(lambda position: hexagons_in("".join(position.piles[index : index + 1])), "1234")


def _stored(board: Board, *, expansions: bool) -> str:
    return "".join(hexagon_of(item) for item in board.store if item != JOKER and is_expansion(item) == expansions)


_MOST_PILES = max(STACK_SIZES.values())
OF_TABLE: Features[GardenPosition] = {
    **{f"wheel_{column}": _on_wheel(trait) for trait, column in _TRAIT_COLUMNS.items()},
    "stack": Feature(lambda position: position.stack),
    "spare_expansions": Feature(lambda position: position.spare_expansions),
    "table_tiles": Feature(lambda position: len(hexagons_in("".join(position.piles)))),
    **_by_trait("table", lambda position: "".join(position.piles + position.faces)),
    **numbered("pile{}", _MOST_PILES, _pile),
    "faces": _Slots(lambda position: position.faces, [str(pile + 1) for pile in range(_MOST_PILES)]),
    "seen_faces": Heap(lambda position: position.seen_faces, HEXAGONS),
}
OF_BOARD: Features[Board] = {
    "has_passed": Flag(lambda board: board.has_passed),
    "jokers": Feature(lambda board: board.store.count(JOKER)),
    "store_room": Feature(lambda board: room_in(board.store).tiles),
    "store_value": Feature(lambda board: sum(VALUES.get(item, 0) for item in board.store)),
    "store_tiles": Heap(lambda board: _stored(board, expansions=False), HEXAGONS),
    "store_expansions": _Slots(lambda board: hexagons_in(_stored(board, expansions=True)), "12"),
    "areas": Cells(lambda board: [board.areas], FACE_UP + BOUGHT, width=len(AREAS)),
    "pavilions": Feature(lambda board: garden.pavilions_in(board.areas)),
    "free_cells": Feature(lambda board: len(garden.free_cells(board.cells, board.areas))),
    "group_points": Feature(lambda board: sum(group.points for group in scoring_groups(board.cells))),
    "garden": _Slots(lambda board: board.cells, CELL_NAMES),
}

_CELLS = range(1, len(CELL_NAMES))
_RING_CELLS = [cell for cell in _CELLS if cell > AREA_SIZE and cell % AREA_SIZE]
ACTIONS = tuple(
    map(
        str,
        [
            *map(Take, TRAITS),
            *(Placement(tile, cell) for tile in HEXAGONS.names for cell in _CELLS),
            *(Placement(expansion, cell) for expansion in EXPANSIONS.values() for cell in _RING_CELLS),
            *map(Purchase, AREAS),
            Pass(),
        ],
    )
)


def action_name(move: str) -> str:
    """Returns a move without its choice among twins, its payment and its discards."""
    return move.split()[0]
