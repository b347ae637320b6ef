"""Comparing like with like, piece by piece.

Each row is compared with the mean of the earlier ones of its kind, and scaled by sqrt((k - 1) / k). These changes are
uncorrelated, and their products add up to exactly the sums of a regression with a fixed effect for each kind. So a
slope is a ratio of sums over games, and of earlier pieces only each kind's count and totals are kept.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.typing import DataFrameGroupBy

from azul_records.stats import estimates
from azul_records.stats.tally import Columns, Kind, Tally, ratio

MOST_KINDS = 100_000  # that are remembered; past that the oldest start afresh


@dataclass(frozen=True)
class Slope:
    """`rows` are the latest piece's: a column of ones, the traits, the outcomes. The rest is of the earlier pieces."""

    labels: pd.Index[str]
    traits: int
    kind: Kind
    rows: pd.DataFrame
    within: pd.Index[int]
    totals: pd.DataFrame | None = None
    tally: Tally = Tally({})  # noqa: RUF009

    def __add__(self, later: Slope) -> Slope:
        return replace(later, totals=self._all_totals().tail(MOST_KINDS), tally=self._tally())

    def _all_totals(self) -> pd.DataFrame:
        return pd.concat([self.totals, self._by_kind.sum()]).groupby(level=0, sort=False).sum()

    def rows_of_rarer_side(self) -> int:
        """Returns, for a trait of yes or no, how many rows have the rarer one, in the kinds that have both."""
        totals = self._all_totals()
        sides = pd.DataFrame({"yes": totals[1], "no": totals[0] - totals[1]})
        return int(sides[(sides > 0).all(axis=1)].sum().min())

    @cached_property
    def _by_kind(self) -> DataFrameGroupBy[Any, Any]:
        return self.rows.groupby(self.within, sort=False)

    def _tally(self) -> Tally:
        earlier = self._by_kind.cumsum().to_numpy() - self.rows.to_numpy()
        if self.totals is not None:
            earlier += self.totals.reindex(self.within, fill_value=0).to_numpy()
        count = earlier[:, :1]
        changes = (self.rows.to_numpy() - earlier / np.maximum(count, 1)) * np.sqrt(count / (count + 1))
        _, trait, outcome = np.hsplit(changes, [1, 1 + self.traits])
        products = pd.DataFrame(trait * outcome, self.rows.index, self.labels)
        return self.tally + ratio(products, pd.DataFrame(trait**2, self.rows.index), kind=self.kind)

    def estimates(self) -> pd.DataFrame:
        """Returns `estimate`, `low`, `high` and `games` for each trait that varies within some kind."""
        return self._tally().estimates()


def slope(outcomes: Columns, *, on: Columns, within: pd.Series, kind: Kind = estimates.mean) -> Slope:
    """Returns by how much an outcome changes for each unit of a trait, among rows with the same number `within`.

    It has a row for each column of the argument that is a DataFrame, or else one with the trait's name.
    Rows that lack a value are left out.
    """
    traits = pd.DataFrame(on)
    labels = outcomes.columns if isinstance(outcomes, pd.DataFrame) else traits.columns
    rows = np.column_stack([np.ones(len(traits)), traits.to_numpy(float), outcomes.to_numpy(float)])
    known = np.flatnonzero(~np.isnan(rows).any(axis=1))
    return Slope(labels, traits.shape[1], kind, pd.DataFrame(rows[known], traits.index[known]), pd.Index(within)[known])
