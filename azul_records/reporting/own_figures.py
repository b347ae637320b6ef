"""A user's own figure, from columns of a sample. Each function raises UsageError for columns that do not line up."""

from __future__ import annotations

import pandas as pd

from azul_records.core.errors import UsageError
from azul_records.reporting.sample import FIRST_SEAT, SEAT
from azul_records.stats import tally
from azul_records.stats.tally import MOST_SEATS, Columns


def _checked(name: str, column: object) -> None:
    if not isinstance(column, pd.Series | pd.DataFrame) or column.index.name not in (SEAT, FIRST_SEAT):
        raise UsageError(f'{name} must be a column of azul.figures.sample(tables), such as sample.moves["taken"].')


def _beside(values: Columns, name: str, column: pd.Series) -> pd.Series:
    """Returns a column for each row of `values`. One of `players` or of `games` is repeated to fit."""
    _checked(name, column)
    if column.index.equals(values.index):
        return column
    if not column.index.is_unique:
        raise UsageError(f"{name} has other rows than the values. Take both from the same rows, or choose with among=.")
    seats = values.index
    if column.index.name == FIRST_SEAT:
        seats = seats - seats % MOST_SEATS
    return column.reindex(seats).set_axis(values.index)


def _lined_up(values: Columns, **columns: pd.Series | None) -> dict[str, pd.Series]:
    _checked("The values", values)
    return {name: _beside(values, name, column) for name, column in columns.items() if column is not None}


def mean(values: Columns, *, by: pd.Series | None = None, among: pd.Series | None = None) -> pd.DataFrame:
    """Returns the mean of each column, or for each value of `by`. `among` flags the rows that count."""
    given = _lined_up(values, by=by, among=among)
    return tally.mean(values, by=given.get("by"), among=given.get("among")).estimates()


def share(flags: Columns, *, by: pd.Series | None = None, among: pd.Series | None = None) -> pd.DataFrame:
    """Returns how often the flags are true, with an interval that suits a share. The rest is as in `mean`."""
    given = _lined_up(flags, by=by, among=among)
    return tally.share(flags, by=given.get("by"), among=given.get("among")).estimates()


def ratio(tops: Columns, bottoms: pd.Series, *, by: pd.Series | None = None) -> pd.DataFrame:
    """Returns the total of `tops` over that of `bottoms`, which have the same rows; or that for each value of `by`."""
    given = _lined_up(tops, bottoms=bottoms, by=by)
    if len(bottoms) != len(tops):
        raise UsageError("A ratio's two columns need the same rows. sample.by_seat adds a column up for each player.")
    return tally.ratio(tops, given["bottoms"], by=given.get("by")).estimates()
