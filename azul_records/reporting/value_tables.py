"""The folded tables: a plot's values with their ranges."""

from __future__ import annotations

from azul_records.reporting.numbers import Style, fine, points, share, signed
from azul_records.reporting.plot import Plot
from azul_records.reporting.sections import Section, TextTable
from azul_records.stats.estimates import Estimate

_FINER: dict[Style, Style] = {share: "{:.1%}".format, points: fine, signed: fine}


def cell(estimate: Estimate, style: Style) -> str:
    """Returns the value and its range, with more digits where the bounds would read the same."""
    if not estimate.is_known:
        return "–"
    if not estimate.has_telling_interval or estimate.low == estimate.high:
        return style(estimate.value)
    if style(estimate.low) == style(estimate.high):
        style = _FINER.get(style, style)
    return f"{style(estimate.value)} ({style(estimate.low)} to {style(estimate.high)})"


def table_of(plot: Plot) -> TextTable:
    """Returns a row a label. The last column counts the games behind each figure."""
    rows = []
    for place, label in enumerate(plot.labels):
        estimates = [series.estimates[place] for series in plot.series]
        games = [f"{estimate.games:,}" for estimate in estimates]
        if len(set(games)) == 1:
            games = games[:1]
        rows.append([label, *(cell(estimate, plot.style) for estimate in estimates), " / ".join(games)])
    names = [series.name or "Value (likely range)" for series in plot.series]
    return TextTable(plot.measure, [plot.heading, *names, "Games"], rows)


def tables_of(section: Section) -> list[TextTable]:
    """Returns all of a section's numbers, those of its answer first."""
    plots = [plot for plot in section.plots if plot.value_count]
    return [*map(table_of, plots), *section.tables]
