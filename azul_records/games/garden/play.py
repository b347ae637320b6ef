"""The greedy bot of Queen's Garden. It takes what it could soon place, and places for groups and for the wheel."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.games.garden.rules.board import Board
from azul_records.games.garden.rules.garden import AREA_SIZE, FEATURES_AT, free_cells, group_through
from azul_records.games.garden.rules.hexagons import JOKER, VALUES, hexagon_of, is_expansion
from azul_records.games.garden.rules.moves import Placement, Purchase, Take, parsed
from azul_records.games.garden.rules.position import GardenPosition
from azul_records.games.garden.rules.scoring import SMALLEST_GROUP
from azul_records.games.garden.rules.taking import haul_of
from azul_records.play.sequel import SequelPlay

_A_JOKER = 0.8
_A_PAVILION = 2
_ROOMY = 3  # free cells, below which a garden needs an expansion
_A_LIGHT_STORE = 7  # items


def _merit(position: GardenPosition, text: str) -> float:
    """A pass has 0."""
    move = parsed(text)
    board = position.boards[position.player - 1]
    if isinstance(move, Take):
        return _of_take(position, board, move)
    if isinstance(move, Placement):
        return _of_placement(position, board, move)
    if isinstance(move, Purchase):
        is_stuck = not free_cells(board.cells, board.areas) and not any(map(is_expansion, board.store))
        return 0.5 if is_stuck and position.round < position.last_round else -1
    return 0


def _placeable(store: Sequence[str]) -> int:
    """Returns the greatest value that a store could pay for."""
    hexagons = {hexagon_of(item) for item in store if item != JOKER}
    traits = "".join(hexagons)
    jokers = store.count(JOKER)
    affordable = [each for each in hexagons if max(map(traits.count, each)) + jokers >= VALUES[each]]
    return max((VALUES[each] for each in affordable), default=0)


def _of_take(position: GardenPosition, board: Board, move: Take) -> float:
    items = haul_of(position.shown, move)
    store = [*board.store, *items]
    gain = _placeable(store) - _placeable(board.store)
    if position.round == position.last_round:  # what is left over will cost its value
        return 2 * gain + 1 - sum(VALUES[item] for item in items) / len(items) - max(0, len(store) - _A_LIGHT_STORE)
    merit = 1 + 0.4 * gain + 0.3 * len(items) - 0.5 * max(0, len(store) - _A_LIGHT_STORE)
    if any(map(is_expansion, items)) and len(free_cells(board.cells, board.areas)) < 2 * _ROOMY:
        merit += _A_PAVILION
    return merit


def _of_placement(position: GardenPosition, board: Board, move: Placement) -> float:
    hexagon = hexagon_of(move.item)
    merit = 1.0 - _A_JOKER * move.paid.count(JOKER)
    merit += sum(sector.points for sector in position.wheel if sector.trait in hexagon)
    for trait in hexagon:
        size = len(group_through(board.cells, move.cell, trait))
        merit += VALUES[hexagon] * min(size, SMALLEST_GROUP) / SMALLEST_GROUP + (size - 1)
    for feature in FEATURES_AT[move.cell]:
        merit += sum(bool(board.cells[cell]) for cell in feature.ring) / AREA_SIZE
    if is_expansion(move.item):
        merit += _A_PAVILION
    return merit - _A_PAVILION * sum(map(is_expansion, move.paid))


PLAY = SequelPlay("garden", _merit)
