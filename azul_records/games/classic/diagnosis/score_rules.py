"""A way of scoring, as a value, and the scores that it gives."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from azul_records.games.classic.diagnosis import walls
from azul_records.games.classic.diagnosis.score_table import ScoreTable
from azul_records.games.classic.rules.ruleset import OFFICIAL
from azul_records.games.classic.rules.runs import both_runs
from azul_records.games.classic.rules.tiles import LINES
from azul_records.stats.estimates import Array

MOST_FLOOR_ITEMS = 30


def points_table(points: Callable[[int, int], int]) -> tuple[int, ...]:
    """Returns a tile's points for each run across, and within that for each run down."""
    return tuple(points(across, down) for across in LINES for down in LINES)


def floor_slots(*costs: int, then: int = 0) -> tuple[int, ...]:
    """Returns the cost of every item on a floor: these, and `then` for each later one."""
    return (*costs, *[then] * (MOST_FLOOR_ITEMS - len(costs)))


class Scoring(Struct, frozen=True):
    """The defaults are the official rules. `score_changes` has the other values, and says what each means."""

    layout: walls.Layout = walls.PRINTED
    order: str = "top down"
    measures: tuple[str, str] = ("unbroken", "unbroken")
    points: tuple[int, ...] = points_table(both_runs)
    extra_points: str = "none"
    slots: tuple[int, ...] = floor_slots(*OFFICIAL.floor_costs)
    marker: str = "slot"
    charged_tiles: str = "all"
    settling: str = "stop at zero"
    charges_last_floor: bool = True
    bonuses: tuple[int, ...] = OFFICIAL.bonuses
    most_bonuses: tuple[int, ...] = (5, 5, 5)
    bonuses_need_a_row: bool = False
    bonus_time: str = "end"
    written: str = "totals"


class Scores(NamedTuple):
    """By row of the table. `unstopped` is the score without any stop at zero."""

    before: Array
    wall: Array
    floor: Array
    bonus: Array
    after: Array
    unstopped: Array
    error: Array  # the claim less `after`; 0 where nothing is claimed

    @property
    def is_wrong(self) -> Array:
        return self.error != 0  # type: ignore[no-any-return]


class Scorer:
    """Scores one table in many ways, and keeps the parts that those share."""

    def __init__(self, table: ScoreTable):
        self.table = table
        self._runs = lru_cache(maxsize=8)(self._measure_runs)
        self._full_lines = lru_cache(maxsize=4)(self._count_full_lines)

    def _measure_runs(self, layout: walls.Layout, order: str, measures: tuple[str, str]) -> tuple[Array, Array]:
        return walls.tile_runs(self.table, layout, order, measures)

    def _count_full_lines(self, layout: walls.Layout) -> tuple[Array, Array]:
        table = self.table
        after = np.column_stack([*walls.full_lines(table.wall, layout), table.colors])
        before = np.column_stack([*walls.full_lines(table.wall_before, layout), table.colors_before])
        return before, after

    def runs(self, scoring: Scoring) -> tuple[Array, Array]:
        """Returns each placed tile's run across and its run down."""
        return self._runs(scoring.layout, scoring.order, scoring.measures)

    def cells(self, scoring: Scoring) -> Array:
        """Returns each placed tile's place in `Scoring.points`."""
        across, down = self.runs(scoring)
        return 5 * (across - 1) + down - 1  # type: ignore[no-any-return]

    def completed(self, scoring: Scoring) -> Array:
        """Returns by row the wall's full rows, full columns and complete colors."""
        return self._full_lines(scoring.layout)[1]

    def wall_points(self, scoring: Scoring) -> Array:
        table = self.table
        points = np.array(scoring.points)[self.cells(scoring)]
        if scoring.extra_points == "spare tiles":
            points = points + table.tile_row
        elif scoring.extra_points == "times line":
            points = points * (table.tile_row + 1)
        elif scoring.extra_points == "diagonals":
            points = points + walls.diagonal_neighbors(table, scoring.layout, scoring.order)
        return np.bincount(table.tile_owner, points, len(table)).astype(np.int64)

    def floor_items(self, scoring: Scoring) -> Array:
        """Returns by row how many slots are charged."""
        table = self.table
        tiles = {
            "all": table.floor_tiles,
            "chosen": table.floor_tiles - table.overflow,
            "overflow": table.overflow,
            "never cleared": table.floor_tiles + table.earlier_floor_items,
        }[scoring.charged_tiles]
        markers: Array | int = {
            "slot": table.has_marker,
            "slot and a point": table.has_marker,
            "two slots": 2 * table.has_marker,
            "round 1": table.has_marker & (table.round == 1),
            "on an empty floor": table.marker_at == 0,
            "every take": table.center_takes,
            "every taker": table.center_takes > 0,
            "last taker": table.took_last_from_center,
            "opener": table.opened,
        }.get(scoring.marker, 0)
        return np.minimum(tiles + markers, MOST_FLOOR_ITEMS)

    def floor_cost(self, scoring: Scoring) -> Array:
        cost = np.cumsum([0, *scoring.slots])[self.floor_items(scoring)]
        surcharge = {"a point": 1, "slot and a point": 1, "two points": 2}.get(scoring.marker, 0)
        return np.where(self.table.has_marker, cost + surcharge, cost)

    def bonus_counts(self, scoring: Scoring) -> Array:
        """Returns by row how many row, column and color bonuses are paid in it."""
        table = self.table
        before, after = self._full_lines(scoring.layout)
        before = np.minimum(before, scoring.most_bonuses)
        after = np.minimum(after, scoring.most_bonuses)
        if scoring.bonuses_need_a_row:
            after = np.where(after[:, :1] > 0, after, 0)
        if scoring.bonus_time == "when earned":
            return after - before
        if scoring.bonus_time == "when earned and end":
            return np.where(table.is_final[:, None], after, after - before)
        is_paid = {
            "end": table.is_final,
            "last round": table.is_last_round,
            "last round and end": table.is_last_round | table.is_final,
            "every round": ~table.is_final,
            "every round and end": np.ones(len(table), bool),
        }[scoring.bonus_time]
        return np.where(is_paid[:, None], after, 0)

    def scores(self, scoring: Scoring) -> Scores:
        """Returns each score, counted on from the log's own score before it."""
        table = self.table
        wall = self.wall_points(scoring)
        floor = self.floor_cost(scoring)
        bonus = self.bonus_counts(scoring) @ np.array(scoring.bonuses)
        if not scoring.charges_last_floor:
            floor = np.where(table.is_last_round, 0, floor)
        before = table.start.copy()
        after = np.zeros(len(table), np.int64)
        # Claims that are not running totals give nothing to count on from.
        for depth, rows in enumerate(table.rows_by_depth if scoring.written == "totals" else table.rows_by_turn):
            if depth:
                before[rows] = after[rows - 1]
            settled = _settled(scoring.settling, before[rows], wall[rows], floor[rows])
            after[rows] = np.where(table.is_final[rows], before[rows], settled) + bonus[rows]
        of_rounds = {"totals": after, "gains": after - before, "late": before}[scoring.written]
        expected = np.where(table.is_final, after, of_rounds)
        error = np.where(table.is_claimed, table.claim - expected, 0)
        return Scores(before, wall, floor, bonus, after, before + wall - floor + bonus, error)


def _settled(settling: str, before: Array, wall: Array, floor: Array) -> Array:
    total: Array = before + wall - floor
    if settling == "below zero":
        return total
    if settling == "floor first":
        return np.maximum(0, before - floor) + wall  # type: ignore[no-any-return]
    if settling == "round stops at zero":
        return np.maximum(before, total)
    if settling == "waived":
        return np.where(total < 0, before + wall, total)
    return np.maximum(0, total)
