"""A table's rows, to be added up by game."""

from __future__ import annotations

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from azul_records.games.classic.tabulation.arrays import to_numpy
from azul_records.stats.estimates import Array
from azul_records.tabulation.columns import ArrowTables

MOST_SEATS = 4


class Axis(NamedTuple):
    """Each row's place on an axis, from 0."""

    place: Array
    size: int


class Cells(NamedTuple):
    """Each row's cell in an array by game and further axes."""

    cell: Array
    shape: tuple[int, ...]

    def total(self, values: Array | None = None) -> Array:
        """Returns the values added up in each cell, or without values the number of rows."""
        return np.bincount(self.cell, values, math.prod(self.shape)).reshape(self.shape).astype(float, copy=False)


class Rows:
    """One of the tables that have a `player`. `game` is each row's place in the games table."""

    def __init__(self, tables: ArrowTables, name: str):
        self._table = tables[name]
        self._columns: dict[str, Array] = {}
        numbers = to_numpy(tables["games"], "game")
        starts = np.searchsorted(self["game"], numbers)
        self._games = len(numbers)
        self.game = np.repeat(np.arange(len(numbers)), np.diff(starts, append=len(self._table)))
        self.seat = Axis(self["player"] - 1, MOST_SEATS)

    def __getitem__(self, name: str) -> Array:
        if name not in self._columns:
            self._columns[name] = to_numpy(self._table, name)
        return self._columns[name]

    def filled(self, name: str, fill: int) -> Array:
        """Returns a column of integers, with `fill` for its nulls."""
        values = self[name]
        if values.dtype.kind != "f":
            return values
        return np.where(np.isnan(values), fill, values).astype(np.int32)

    def by(self, *axes: Axis) -> Cells:
        """Returns the cells by game and these axes."""
        cell = self.game.copy()
        for axis in axes:
            cell *= axis.size
            cell += axis.place
        return Cells(cell, (self._games, *(axis.size for axis in axes)))

    @cached_property
    def by_seat(self) -> Cells:
        return self.by(self.seat)
