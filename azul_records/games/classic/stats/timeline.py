"""Figures by period: by date where every game has one, and else by the games' order."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from azul_records.core.review import MISTAKE_KINDS
from azul_records.stats.estimates import FEWEST_GAMES, GAMES, Array
from azul_records.stats.roster import NO_DAY

# The figures of a timeline of reviews, after the loss a decision.
KINDS = slice(1, 1 + len(MISTAKE_KINDS))
HABIT_COSTS = slice(KINDS.stop, None)
_MOST_RUNS = 512
_MOST_PERIODS = 5


class Period(NamedTuple):
    """`first` and `last` are ISO dates, or numbers of games from 1. `sums` has the six sums of each figure."""

    first: str | int
    last: str | int
    sums: Array


def _add_by_key(sums: dict[int, Array], keys: Array, terms: Array) -> None:
    distinct, back = np.unique(keys, return_inverse=True)
    totals = np.zeros((len(distinct), *terms.shape[1:]))
    np.add.at(totals, back, terms)
    for key, total in zip(distinct.tolist(), totals, strict=True):
        sums[key] = sums.get(key, 0) + total


class Timeline:
    """Sums by day, and by runs of games that grow longer as games come, so that the memory is bounded."""

    def __init__(self) -> None:
        self._games = 0
        self._run_length = 1
        self._by_run: dict[int, Array] = {}
        self._by_day: dict[int, Array] = {}

    def add(self, days: Array, terms: Array) -> None:
        """Add games in order. `terms` is by game and figure, as from `terms_of`; the first figure counts games."""
        numbers = self._games + np.arange(len(days))
        self._games += len(days)
        while self._games > _MOST_RUNS * self._run_length:
            self._double_runs()
        _add_by_key(self._by_run, numbers // self._run_length, terms)
        _add_by_key(self._by_day, days, terms)

    def _double_runs(self) -> None:
        self._run_length *= 2
        doubled: dict[int, Array] = {}
        for run, sums in self._by_run.items():
            doubled[run // 2] = doubled.get(run // 2, 0) + sums
        self._by_run = doubled

    @property
    def is_dated(self) -> bool:
        return NO_DAY not in self._by_day and len(self._by_day) > 1

    def periods(self) -> list[Period]:
        """Returns two to five periods with about equally many games. None for fewer than two games."""
        sums = self._by_day if self.is_dated else self._by_run
        keys = sorted(sums)
        if len(keys) < 2:
            return []
        count = min(_MOST_PERIODS, max(2, self._games // FEWEST_GAMES))
        games_before = np.cumsum([sums[key][0, GAMES] for key in keys[:-1]])
        cuts = {1 + int(np.abs(games_before - self._games * part / count).argmin()) for part in range(1, count)}
        periods = []
        for start, stop in pairwise([0, *sorted(cuts), len(keys)]):
            total = np.sum([sums[key] for key in keys[start:stop]], axis=0)
            periods.append(self._period(keys[start], keys[stop - 1], total))
        return periods

    def _period(self, first: int, last: int, sums: Array) -> Period:
        if self.is_dated:
            return Period(str(np.datetime64(first, "D")), str(np.datetime64(last, "D")), sums)
        return Period(first * self._run_length + 1, min(self._games, (last + 1) * self._run_length), sums)
