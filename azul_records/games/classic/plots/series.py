"""A group's figures as the series of a chart."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.games.classic.stats.group import Group
from azul_records.reporting.plot import Series, well_founded


def series_of(group: Group, figure: str, name: str = "", size: int | None = None) -> Series:
    """Returns the first `size` bins of a figure, or all of them, where enough games bear them out."""
    return Series(name, well_founded(group.games, group.series(figure)[:size]))


def figures_of(group: Group, figures: Sequence[str]) -> list[Series]:
    """Returns one series, of these figures in turn."""
    return [Series("", well_founded(group.games, list(map(group.one, figures))))]
