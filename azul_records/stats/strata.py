"""Comparing like with like in one pass.

Each observation is compared with the mean of the earlier ones in its stratum, and scaled by sqrt((k - 1) / k). These
differences are uncorrelated, and their products add up to exactly the within-stratum sums of a fixed-effects
regression. So a slope is a ratio of sums over games, and only each stratum's count and totals are kept.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable

import numpy as np

from azul_records.stats.estimates import Array


class Numbering:
    """Numbers keys in the order met. Past the limit a new key gets -1, which bounds the memory."""

    def __init__(self, limit: int):
        self.numbers: dict[Hashable, int] = {}
        self._limit = limit

    def _number(self, key: Hashable) -> int:
        if key not in self.numbers and len(self.numbers) < self._limit:
            self.numbers[key] = len(self.numbers)
        return self.numbers.get(key, -1)

    def of(self, keys: Iterable[Hashable]) -> Array:
        """Returns each key's number."""
        return np.array(list(map(self._number, keys)), np.int64)

    def of_values(self, values: Array) -> Array:
        """Returns each integer's number. A negative one gets -1."""
        distinct, first_places, back = np.unique(values, return_index=True, return_inverse=True)
        as_met = np.argsort(first_places)
        as_met = as_met[distinct[as_met] >= 0]
        numbers = np.full(len(distinct), -1)
        numbers[as_met] = self.of(distinct[as_met].tolist())
        return numbers[back]


class Strata:
    """`left_out` counts observations without a stratum, and `compared` those with an earlier one in theirs."""

    def __init__(self, limit: int):
        self.left_out = 0
        self.compared = 0
        self._numbering = Numbering(limit)
        self._totals = np.zeros((0, 0))  # a row a stratum: its count, then its totals

    def differences(self, keys: Array, values: Array) -> Array:
        """Returns a row for each observation, in order. It is zero for a stratum's first, and without a stratum."""
        strata = self._numbering.of_values(keys)
        without_stratum = int(np.count_nonzero(strata < 0))
        self.left_out += without_stratum
        order = np.argsort(strata, kind="stable")[without_stratum:]
        result = np.zeros(values.shape)
        if not len(order):
            return result
        rows = np.column_stack([np.ones(len(order)), values[order]])
        earlier = self._totals_before(strata[order], rows)
        count = earlier[:, :1]
        self.compared += int(np.count_nonzero(count))
        earlier_mean = earlier[:, 1:] / np.maximum(count, 1)
        result[order] = (rows[:, 1:] - earlier_mean) * np.sqrt(count / (count + 1))
        return result

    def _totals_before(self, strata: Array, rows: Array) -> Array:
        """Returns, for rows sorted by stratum, the total of the stratum's earlier rows. The new totals are kept."""
        self._make_room(strata[-1], rows.shape[1])
        starts = np.flatnonzero(np.diff(strata, prepend=-1))
        sizes = np.diff(starts, append=len(strata))
        ends = starts + sizes - 1
        earlier = np.cumsum(rows, axis=0) - rows
        earlier += np.repeat(self._totals[strata[starts]] - earlier[starts], sizes, axis=0)
        self._totals[strata[starts]] = earlier[ends] + rows[ends]
        return earlier  # type: ignore[no-any-return]

    def _make_room(self, stratum: int, width: int) -> None:
        kept = self._totals
        if stratum >= len(kept):
            self._totals = np.zeros((stratum * 5 // 4 + 1, width))
            self._totals[: len(kept), : kept.shape[1]] = kept
