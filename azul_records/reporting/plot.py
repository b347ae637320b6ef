"""A chart's values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from azul_records.reporting.numbers import Style
from azul_records.stats.estimates import FEWEST_GAMES, UNKNOWN, Estimate

if TYPE_CHECKING:
    from azul_records.reporting.figure import Figure
    from azul_records.reporting.group import Group

Mark = Literal["bars", "dots", "lines", "wall"]
IN_ALL = "in all"


class Series(NamedTuple):
    """An estimate for each of a plot's labels. A plot's only series needs no name."""

    name: str
    estimates: Sequence[Estimate]


class Reference(NamedTuple):
    """A value to compare with, drawn as a line."""

    value: float
    name: str


@dataclass(frozen=True)
class Plot:
    """`measure` says what the values are, and `heading` what the labels are. They come from `figure` in `groups`.

    `where` is a condition for `find` that gives the moves behind them. `fewest_games` must bear on a verdict.
    """

    name: str
    measure: str
    heading: str
    labels: Sequence[str]
    series: Sequence[Series]
    style: Style
    mark: Mark = "bars"
    reference: Reference | None = None
    figure: Figure | None = None
    groups: Sequence[Group] = ()
    where: str = ""
    fewest_games: int = FEWEST_GAMES

    def at(self, label: str, series: str | None = None) -> Estimate:
        """Returns the estimate at a label, of the first series unless one is named; unknown where there is none."""
        for each in self.series:
            if label in self.labels and series in (None, each.name):
                return each.estimates[self.labels.index(label)]
        return UNKNOWN

    def known(self, series: str | None = None) -> dict[str, Estimate]:
        """Returns the labels that have a value, each with its estimate."""
        return {label: found for label in self.labels if (found := self.at(label, series)).is_known}

    def only(self, labels: Sequence[str], series: Sequence[str] | None = None) -> Plot:
        """Returns the plot with these labels in this order, and perhaps only with these series."""
        names = [each.name for each in self.series if series is None or each.name in series]
        chosen = [Series(name, [self.at(label, name) for label in labels]) for name in names]
        return replace(self, labels=labels, series=chosen)

    @property
    def value_count(self) -> int:
        return sum(estimate.is_known for series in self.series for estimate in series.estimates)

    @property
    def is_worth_drawing(self) -> bool:
        """Whether it has values to compare, which are not all 0."""
        values = [estimate.value for series in self.series for estimate in series.estimates if estimate.is_known]
        return len(values) > 1 and any(values)


def series_of(rows: Mapping[tuple[str, str], Estimate]) -> tuple[list[str], list[Series]]:
    """Returns the labels and the series of rows that are by label and series."""
    labels = list(dict.fromkeys(label for label, _ in rows))
    names = dict.fromkeys(series for _, series in rows)
    return labels, [Series(name, [rows.get((label, name), UNKNOWN) for label in labels]) for name in names]
