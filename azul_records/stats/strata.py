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

    def of(self, keys: Iterable[Hashable]) -> Array:
        numbers = self.numbers
        return np.array(
            [numbers.setdefault(k, len(numbers)) if len(numbers) < self._limit else numbers.get(k, -1) for k in keys],
            np.int64,
        )

    def of_values(self, values: Array) -> Array:
        """For integers, of which a negative one stays out."""
        distinct, first, back = np.unique(values, return_index=True, return_inverse=True)
        order = np.argsort(first)
        order, numbers = order[distinct[order] >= 0], np.full(len(distinct), -1)
        numbers[order] = self.of(distinct[order].tolist())
        return numbers[back]


class Strata:
    def __init__(self, limit: int):
        self._numbering = Numbering(limit)
        self._totals = np.zeros((0, 0))  # a row a stratum: its count, then its totals
        self.left_out = self.compared = 0

    def differences(self, keys: Array, values: Array) -> Array:
        """For observations in order, a row each. A row is zero where it is its stratum's first, or has no stratum."""
        strata, result = self._numbering.of_values(keys), np.zeros(values.shape)
        order = np.argsort(strata, kind="stable")[np.count_nonzero(strata < 0) :]
        self.left_out += len(keys) - len(order)
        if not len(order):
            return result
        strata, rows = strata[order], np.column_stack([np.ones(len(order)), values[order]])
        if strata[-1] >= len(self._totals):
            kept, self._totals = self._totals, np.zeros((strata[-1] * 5 // 4 + 1, rows.shape[1]))
            self._totals[: len(kept), : kept.shape[1]] = kept
        starts = np.flatnonzero(np.diff(strata, prepend=-1))
        sizes, earlier = np.diff(starts, append=len(strata)), np.cumsum(rows, axis=0) - rows
        earlier += np.repeat(self._totals[strata[starts]] - earlier[starts], sizes, axis=0)
        self._totals[strata[starts]] = (earlier + rows)[starts + sizes - 1]
        count = earlier[:, :1]
        self.compared += int(np.count_nonzero(count))
        result[order] = (rows[:, 1:] - earlier[:, 1:] / np.maximum(count, 1)) * np.sqrt(count / (count + 1))
        return result
