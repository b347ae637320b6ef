"""What bears on a player's final score in Queen's Garden, and which of its many moves deserve a look."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from azul_records.analysis.search.evaluation import Evaluation, Measures
from azul_records.games.garden.rules import placing, taking
from azul_records.games.garden.rules.board import EXPANSION_PRICE, Board
from azul_records.games.garden.rules.dealing import STACK_SIZES
from azul_records.games.garden.rules.events import FULL_GROUP, FULL_GROUP_BONUS
from azul_records.games.garden.rules.garden import (
    AREA_SIZE,
    AREAS,
    COLOR,
    EMPTY_AREA,
    FACE_UP,
    FEATURE_KINDS,
    FEATURES,
    FEATURES_AT,
    NEIGHBORS,
    PATTERN,
    cells_for_an_expansion,
    free_cells,
    group_through,
    groups_of,
    pavilions_in,
)
from azul_records.games.garden.rules.hexagons import JOKER, TRAITS, VALUES, hexagon_of, is_expansion
from azul_records.games.garden.rules.moves import Move, Pass, Placement, Purchase, Take, parsed
from azul_records.games.garden.rules.position import GardenPosition
from azul_records.games.garden.rules.scoring import SMALLEST_GROUP
from azul_records.games.garden.rules.wheel import MADE_UP_WHEEL, Wheel, wheel_of

_MOST_CELLS = 3  # for an item
_MOST_PAYMENTS = 3
_MOST_TAKES = 16


class _Group(NamedTuple):
    hexagons: list[str]
    gain: int  # what one more hexagon brings, beyond its own value


class _Garden(NamedTuple):
    points: int  # of the groups
    measures: Measures
    groups: dict[str, _Group]  # by trait, the best one that can grow to score
    has_room: bool


@lru_cache(maxsize=64)
def _wheel_to_come(wheel: Wheel, round_number: int, is_scored: bool) -> dict[str, float]:
    """Returns by trait what a hexagon will still score. Of an unknown wheel, only this round's sectors are known."""
    later = [(trait, points) for sectors in MADE_UP_WHEEL[round_number:] for trait, points in sectors.items()]
    if wheel == wheel_of(MADE_UP_WHEEL[round_number - 1]):
        to_come: dict[str, float] = {**dict.fromkeys(TRAITS, 0), **dict(later)}
    else:
        to_come = dict.fromkeys(TRAITS, sum(points for _, points in later) / len(TRAITS))
    if not is_scored:
        for sector in wheel:
            to_come[sector.trait] += sector.points
    return to_come


@lru_cache(maxsize=2**13)
def _garden(cells: tuple[str, ...], areas: str, jokers: tuple[int, ...]) -> _Garden:
    free = free_cells(cells, areas)
    open_cells = {*free, *cells_for_an_expansion(areas)}
    points = 0
    open_values = [0] * FULL_GROUP  # by the size of the groups that can grow, less one
    groups: dict[str, _Group] = {}
    for kind in (COLOR, PATTERN):
        for group in groups_of(cells, kind, 1):
            hexagons = [cells[cell] for cell in group]
            value = sum([VALUES[hexagon] for hexagon in hexagons])
            if len(group) >= SMALLEST_GROUP:
                points += value + FULL_GROUP_BONUS if len(group) == FULL_GROUP else value
            if all(open_cells.isdisjoint(NEIGHBORS[cell]) for cell in group):
                continue
            open_values[len(group) - 1] += value
            gain = {SMALLEST_GROUP - 1: value, FULL_GROUP - 1: FULL_GROUP_BONUS}.get(len(group), 0)
            trait = hexagons[0][kind]
            if len(group) >= SMALLEST_GROUP - 1 and (trait not in groups or gain > groups[trait].gain):
                groups[trait] = _Group(hexagons, gain)
    jokers_by_missing = [0] * AREA_SIZE
    for feature in FEATURES:
        if not feature.area or areas[feature.area - 1] in FACE_UP:
            missing = [cells[cell] for cell in feature.ring].count("")
            jokers_by_missing[missing] += jokers[FEATURE_KINDS.index(feature.kind)]
    measures = (
        *open_values[:5],
        *jokers_by_missing[1:5],
        len(groups),
        len(free),
        min(3, len(free)),
        pavilions_in(areas),
    )
    return _Garden(points, measures, groups, bool(free))


class _Store(NamedTuple):
    measures: Measures
    end_points: int
    shortfalls: dict[str, int]  # by item, how many more its price needs


@lru_cache(maxsize=2**14)
def _store(store: tuple[str, ...]) -> _Store:
    items = [item for item in store if item != JOKER]
    jokers = len(store) - len(items)
    hexagons = sorted({hexagon_of(item) for item in items}, key=VALUES.__getitem__, reverse=True)
    traits = "".join(hexagons)
    shortfalls = {}
    backing = {}  # by item, the most value that placing it could clear from the store
    for item in items:
        own = hexagon_of(item)
        trait = max(own, key=traits.count)
        shortfalls[item] = max(0, VALUES[item] - traits.count(trait) - jokers)
        paid = [VALUES[other] for other in hexagons if trait in other and other != own]
        backing[item] = VALUES[item] + sum(paid[: VALUES[item] - 1])
    values = sum(VALUES[item] for item in items)
    cleared = max((backing[item] for item in items if not shortfalls[item]), default=0)
    measures = (
        jokers,
        len(items),
        max(0, len(store) - 8),
        sum(map(is_expansion, items)),
        len(items) - len(hexagons),
        values,
        values - cleared,
        max(map(traits.count, TRAITS)),
        sum(traits.count(trait) ** 2 for trait in TRAITS) / 10,
        sum(VALUES[item] for item in items if shortfalls[item] > 1),
    )
    return _Store(measures, jokers - values, shortfalls)


class GardenEvaluation(Evaluation[GardenPosition]):
    weights_file = Path(__file__).with_name("weights.npz")

    def round_left(self, position: GardenPosition) -> float:
        seats = len(position.boards)
        playing = sum(not board.has_passed for board in position.boards)
        return (0.3 + 0.7 * position.stack / STACK_SIZES[seats]) * playing / seats

    def measures(self, position: GardenPosition, seat: int) -> Measures:
        board = position.boards[seat - 1]
        garden = _garden(board.cells, board.areas, position.jokers)
        store = _store(board.store)
        to_come = _wheel_to_come(position.wheel, position.round, not position.is_mid_round)
        scorings = position.last_round - position.round
        if position.is_mid_round:
            scorings += 1
        by_wheel = sum(map(to_come.__getitem__, "".join(board.cells)))
        secured = board.score + garden.points + by_wheel + scorings * pavilions_in(board.areas)
        is_last = position.round == position.last_round
        if is_last:
            secured += store.end_points
        gains_by_shortfall: list[list[float]] = [[0], [0], [0]]
        for item, shortfall in store.shortfalls.items():
            if garden.has_room or is_expansion(item):
                gain = _gain(item, garden, to_come)
                if is_expansion(item):
                    gain += scorings
                gains_by_shortfall[min(2, shortfall)].append(gain)
        own = (*garden.measures, *store.measures, *map(max, gains_by_shortfall), *map(sum, gains_by_shortfall))
        if is_last and board.has_passed:
            own = (0,) * len(own)
        others_playing = sum(not other.has_passed for other in position.boards if other is not board)
        is_playing = position.is_mid_round and not board.has_passed
        on_offer = (len("".join(position.piles)) / 2, sum(map(bool, position.faces)), position.stack, others_playing)
        return (secured, *own, is_playing, is_last and is_playing, *(on_offer if is_playing else (0, 0, 0, 0)))

    def candidates(self, position: GardenPosition) -> Sequence[str]:
        board = position.boards[position.player - 1]
        moves: list[Move] = [Pass(), *islice(taking.legal_takes(position.shown, board.store), _MOST_TAKES)]
        moves += _placements(board)
        if board.score >= EXPANSION_PRICE and position.spare_expansions and not free_cells(board.cells, board.areas):
            moves += [Purchase(area) for area in AREAS if board.areas[area - 1] == EMPTY_AREA][:2]
        return list(map(str, moves))

    def draws_tiles(self, position: GardenPosition, move: str) -> bool:
        return isinstance(parsed(move), Take)

    def dealt_again(self, before: GardenPosition, dealt: GardenPosition, seed: int) -> GardenPosition:
        return replace(super().dealt_again(before, dealt, seed), wheel=dealt.wheel)


def _gain(item: str, garden: _Garden, to_come: dict[str, float]) -> float:
    """Returns about what an item would score in the garden."""
    hexagon = hexagon_of(item)
    gain = 0.0
    for trait in hexagon:
        gain += to_come[trait]
        group = garden.groups.get(trait)
        if group and hexagon not in group.hexagons:
            gain += VALUES[hexagon] + group.gain
    return gain


def _placements(board: Board) -> Iterator[Placement]:
    """Yields for each item its likeliest cells with the first payment, and other payments at the likeliest cell."""
    for item in dict.fromkeys(board.store):
        if item == JOKER:
            continue
        payments = list(islice(placing.payments(item, board.store), _MOST_PAYMENTS))
        cells = placing.cells_for(item, board) if payments else []
        cells.sort(key=lambda cell: _fit(board, cell, hexagon_of(item)), reverse=True)
        for cell in cells[:_MOST_CELLS]:
            yield Placement(item, cell, payments[0])
        for cell in cells[:1]:
            yield from (Placement(item, cell, paid) for paid in payments[1:])


def _fit(board: Board, cell: int, hexagon: str) -> float:
    """Returns a rough liking for a cell: for the groups that it joins, and for the rings that it fills."""
    joined = sum(len(group_through(board.cells, cell, trait)) for trait in hexagon)
    filled = sum(bool(board.cells[other]) for feature in FEATURES_AT[cell] for other in feature.ring)
    return joined + filled / AREA_SIZE + len(FEATURES_AT[cell]) / 10
