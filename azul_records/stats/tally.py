"""Means and shares of pandas columns, kept as sums that add up over the pieces of a large input.

Every column here is indexed by seat: four times the game's place in its piece, plus the player's number less one.
So columns of different tables line up, and each value knows its game, which is the unit of every interval.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise, product
from typing import NamedTuple, Protocol, Self

import numpy as np
import pandas as pd

from azul_records.stats import estimates
from azul_records.stats.estimates import Array, Estimate, ratio_sums

MOST_SEATS = 4
Columns = pd.Series | pd.DataFrame
Kind = Callable[[Array], Estimate]  # makes a value and its interval of the six sums
_MANY_GROUPS = 32  # from here on most of them have no row in a game
_MOST_ROWS = 2**16  # of one figure; only one with rows for each name has more


class Piece(Protocol):
    """What a figure keeps of some games."""

    def __add__(self, later: Self) -> Self:
        """Returns the figure over these games and the later ones."""

    def estimates(self) -> pd.DataFrame:
        """Returns `estimate`, `low`, `high` and `games` for each row that some game bears on."""


class _Row(NamedTuple):
    series: str
    label: str
    kind: Kind


class Tally:
    """The six sums of each row of a figure. Adding two joins their rows, and adds up those that both have."""

    def __init__(self, rows: Mapping[_Row, Array]):
        self._rows = rows

    def __add__(self, later: Tally) -> Tally:
        rows = dict(self._rows)
        for row, sums in later._rows.items():
            if row in rows or len(rows) < _MOST_ROWS:
                rows[row] = rows.get(row, 0) + sums
        return Tally(rows)

    def estimates(self) -> pd.DataFrame:
        """Returns `estimate`, `low`, `high` and `games` for each row that some game bears on."""
        return frame_of({(row.label, row.series): row.kind(sums) for row, sums in self._rows.items()})


def frame_of(found: Mapping[tuple[str, str], Estimate]) -> pd.DataFrame:
    """Returns the known ones of estimates by label and series. A figure's only series may go without a name."""
    places = {label: place for place, label in enumerate(dict.fromkeys(label for label, _ in found))}
    rows = sorted((row for row in found if found[row].is_known), key=lambda row: places[row[0]])
    index = pd.MultiIndex.from_tuples(rows, names=["label", "series"])
    frame = pd.DataFrame([tuple(found[row]) for row in rows], index, ["estimate", "low", "high", "games"])
    return frame if any(series for _, series in rows) else frame.droplevel("series")


def estimates_in(frame: pd.DataFrame) -> dict[tuple[str, str], Estimate]:
    """Returns a figure's rows by label and series: the reverse of `frame_of`."""
    rows = frame.index if frame.index.nlevels > 1 else [(label, "") for label in frame.index]
    return dict(zip(rows, map(Estimate._make, frame.itertuples(index=False)), strict=True))


def games_of(values: Columns) -> Array:
    """Returns, for each row, its game's place in the piece."""
    return values.index.to_numpy() // MOST_SEATS  # type: ignore[no-any-return]


def totals(cells: Array, values: Array, cell_count: int) -> Array:
    """Returns the sum of the values in each cell, by its number from 0. NaN counts as 0.

    This is a groupby, which takes pandas several times as long, since it hashes the keys.
    """
    if values.dtype.kind == "f" and np.isnan(values.sum()):
        values = np.where(np.isnan(values), 0, values)
    return np.bincount(cells, values, cell_count)


def six_sums(tops: Array, bottoms: Array, units: Array, groups: Array, group_count: int) -> Array:
    """Returns, by group and column of `tops`, the six sums over the totals of each unit. NaN counts as 0.

    `bottoms` has the same columns, or one for all. Units and groups are numbers from 0.
    """
    unit_count = units.max(initial=0) + 1
    cells = groups * unit_count + units
    if group_count < _MANY_GROUPS:
        distinct = np.arange(group_count * unit_count)
    else:
        distinct, cells = np.unique(cells, return_inverse=True)
    top = np.array([totals(cells, column, len(distinct)) for column in tops.T])
    bottom = np.array([totals(cells, column, len(distinct)) for column in bottoms.T])
    starts = np.searchsorted(distinct, np.arange(group_count + 1) * unit_count)
    return np.array([ratio_sums(top[:, start:stop].T, bottom[:, start:stop].T) for start, stop in pairwise(starts)])


def _coded(keys: pd.Series | str) -> tuple[Array | int, list[str | None]]:
    """Returns each row's place among the keys' names, and those names. None is the name of a missing key."""
    if isinstance(keys, str):
        return 0, [keys]
    categorical = pd.Categorical(keys)
    return categorical.codes.astype(np.int32) + 1, [None, *map(str, categorical.categories)]


def _columns(values: Columns) -> Array:
    array = values.to_numpy(float)
    return array if array.ndim == 2 else array[:, None]


def _tally(
    values: Columns, tops: Array, bottoms: Array, by: pd.Series | None, series: pd.Series | str, kind: Kind
) -> Tally:
    if not tops.shape[1]:
        return Tally({})
    label_codes, labels = _coded("" if by is None else by)
    series_codes, names = _coded(series)
    groups = np.asarray(series_codes * len(labels) + label_codes)
    sums = six_sums(tops, bottoms, games_of(values), groups, len(names) * len(labels))
    is_frame = isinstance(values, pd.DataFrame)
    columns = list(map(str, values.columns)) if isinstance(values, pd.DataFrame) else [str(values.name)]
    rows = {}
    for (name, label, column), row in zip(product(names, labels, columns), sums.reshape(-1, 6), strict=True):
        if name is None or label is None:
            continue
        if by is None:
            rows[_Row(name, column, kind)] = row
        else:
            rows[_Row(column if is_frame else name, label, kind)] = row
    return Tally(rows)


def ratio(
    tops: Columns,
    bottoms: Columns,
    *,
    by: pd.Series | None = None,
    series: pd.Series | str = "",
    kind: Kind = estimates.mean,
) -> Tally:
    """Returns the total of `tops` over that of `bottoms`. All arguments have the same rows.

    It has a row for each column, or for each value of `by`, and then several columns are its series. `series` splits
    it further, or names it. Rows where `by` or `series` is missing are left out.
    """
    return _tally(tops, _columns(tops), _columns(bottoms), by, series, kind)


def mean(
    values: Columns,
    *,
    among: pd.Series | None = None,
    by: pd.Series | None = None,
    series: pd.Series | str = "",
    kind: Kind = estimates.mean,
) -> Tally:
    """Returns the mean of the values that are not missing. `among` flags the rows that count, or weighs them.

    The other arguments are those of `ratio`.
    """
    tops = _columns(values)
    counts = ~np.isnan(tops)
    if counts.all():  # then one column counts for all
        counts = counts[:, :1]
    if among is not None:
        tops = tops * _columns(among)
        counts = counts * _columns(among)
    return _tally(values, tops, counts, by, series, kind)


amount = partial(mean, kind=estimates.amount)  # a mean that cannot be negative
share = partial(mean, kind=estimates.rate)  # a mean of flags, or of shares of a win
