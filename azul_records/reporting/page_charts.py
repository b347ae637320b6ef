"""A plot, laid out for the page. Its words stay the page's own text, so they wrap, scale and follow the theme."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from azul_records.core.words import counted
from azul_records.reporting.plot import Plot
from azul_records.stats.estimates import Estimate

# The score race's drawing, in its own units.
RACE_WIDTH = 320
RACE_HEIGHT = 150
_RACE_LEFT = 30
_RACE_RIGHT = RACE_WIDTH - 28
_RACE_TOP = 8
_RACE_BOTTOM = RACE_HEIGHT - 22
_MOST_RACE_TICKS = 9


class Span(NamedTuple):
    """A stretch of a row's track, in percent of it."""

    left: float
    width: float


class Mark(NamedTuple):
    """One value. `place` is None for a value that is not drawn, and `text` then says why."""

    series: int
    text: str
    place: float | None = None
    bar: Span | None = None
    whisker: Span | None = None


class Row(NamedTuple):
    label: str
    is_cited: bool
    marks: Sequence[Mark]


class Rows(NamedTuple):
    """A chart with a row a label. `zero` and `reference` are places on the tracks."""

    rows: Sequence[Row]
    zero: float
    reference: float | None

    @property
    def value_letters(self) -> int:
        """The length of the longest value."""
        return max(len(mark.text) for row in self.rows for mark in row.marks if mark.place is not None)


class _Scale:
    def __init__(self, plot: Plot):
        values = [0.0, plot.reference.value if plot.reference else 0.0]
        for series in plot.series:
            values += [each.value for each in series.estimates if each.is_known]
            values += [end for each in series.estimates if each.has_telling_interval for end in (each.low, each.high)]
        if plot.mark == "dots":  # so that the side of zero is seen at a glance
            values += [-value for value in values]
        self._low = min(values)
        self._range = max(values) - self._low or 1

    def place(self, value: float) -> float:
        return round(100 * (value - self._low) / self._range, 2)

    def span(self, first: float, second: float) -> Span:
        left = self.place(min(first, second))
        return Span(left, round(self.place(max(first, second)) - left, 2))


def _mark(plot: Plot, scale: _Scale, series: int, estimate: Estimate) -> Mark:
    if not estimate.is_known:
        return Mark(series, f"only {counted(estimate.games, 'game')}" if estimate.games else "no games")
    bar = None if plot.mark == "dots" else scale.span(0, estimate.value)
    has_whisker = estimate.has_telling_interval and estimate.low < estimate.high
    whisker = scale.span(estimate.low, estimate.high) if has_whisker else None
    return Mark(series, plot.style(estimate.value), scale.place(estimate.value), bar, whisker)


def rows_of(plot: Plot, cited: Sequence[str]) -> Rows:
    """Returns the plot as rows. Those `cited` are the ones that the sentence above it is about."""
    scale = _Scale(plot)
    rows = []
    for place, label in enumerate(plot.labels):
        marks = [_mark(plot, scale, number, series.estimates[place]) for number, series in enumerate(plot.series, 1)]
        rows.append(Row(label, label in cited, marks))
    return Rows(rows, scale.place(0), scale.place(plot.reference.value) if plot.reference else None)


class Tick(NamedTuple):
    place: float
    text: str


class Race(NamedTuple):
    """`lines` has each seat's points, as SVG lists them."""

    lines: Sequence[str]
    rounds: Sequence[Tick]
    scores: Sequence[Tick]


def race_of(plot: Plot) -> Race:
    """Returns the drawing of a score race."""
    values = [estimate.value for series in plot.series for estimate in series.estimates]
    low = min(0, *values)
    high = max(10, *values)
    last = len(plot.labels) - 1

    def across(place: int) -> float:
        return round(_RACE_LEFT + (_RACE_RIGHT - _RACE_LEFT) * place / max(1, last), 1)

    def down(score: float) -> float:
        return round(_RACE_BOTTOM - (_RACE_BOTTOM - _RACE_TOP) * (score - low) / (high - low), 1)

    lines = [
        " ".join(f"{across(place)},{down(estimate.value)}" for place, estimate in enumerate(series.estimates))
        for series in plot.series
    ]
    stride = 1 + last // _MOST_RACE_TICKS
    places = [*range(0, last - stride + 1, stride), last]
    step = next((step for step in (5, 10, 20, 50, 100) if high - low <= 6 * step), round(high - low, -2))
    scores = [Tick(down(score), str(score)) for score in range(0, int(high) + 1, int(step))]
    return Race(lines, [Tick(across(place), plot.labels[place]) for place in places], scores)
