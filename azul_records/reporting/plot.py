"""A chart's values."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from azul_records.reporting.numbers import Style
from azul_records.stats.estimates import FEWEST_GAMES, UNKNOWN, Estimate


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
    """`measure` says what the values are, and `heading` what the labels are. `name` is that of its picture."""

    name: str
    measure: str
    heading: str
    labels: Sequence[str]
    series: Sequence[Series]
    style: Style
    mark: Literal["bars", "rows", "stack", "dots", "lines", "wall"] = "bars"
    reference: Reference | None = None

    def at(self, label: str, series: int = 0) -> Estimate:
        """Returns the estimate that is drawn at a label; unknown where the plot has no such label."""
        return self.series[series].estimates[self.labels.index(label)] if label in self.labels else UNKNOWN

    def known(self, series: int = 0) -> list[tuple[str, Estimate]]:
        """Returns the labels that have a value, each with its estimate."""
        rows = zip(self.labels, self.series[series].estimates, strict=True)
        return [(label, estimate) for label, estimate in rows if estimate.is_known]

    @property
    def is_empty(self) -> bool:
        return not any(estimate.is_known for series in self.series for estimate in series.estimates)


def well_founded(games: int, estimates: Sequence[Estimate]) -> list[Estimate]:
    """Returns the estimates of so many games. One that rests on a few of many, or on one of a few, loses its value."""
    fewest = FEWEST_GAMES if games >= FEWEST_GAMES else min(games, 2)
    return [each if each.games >= fewest else UNKNOWN._replace(games=each.games) for each in estimates]


def sideways(plot: Plot) -> Plot:
    """Returns the plot as the page has it: bars lie down, which leaves room for their labels."""
    return replace(plot, mark="rows") if plot.mark == "bars" else plot
