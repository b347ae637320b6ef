"""A plot, drawn with matplotlib."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.container import Container
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter

from azul_records.reporting import style
from azul_records.reporting.numbers import share
from azul_records.reporting.plot import Plot
from azul_records.reporting.style import Theme
from azul_records.stats.estimates import Array, Estimate
from azul_records.view.palette import INK, PAPER, TILE_COLORS

_MOST_TICKS = 14
_LETTERS_ACROSS = 72  # that fit side by side under a chart


def height_of(plot: Plot) -> float:
    """Returns the inches that the chart needs."""
    if plot.mark in ("dots", "rows"):
        return 0.7 + (0.12 + 0.12 * len(plot.series)) * max(1, len(plot.labels))
    return style.SIZE[1]


def draw(plot: Plot, ax: Axes, title: str = "", *, has_printed_wall: bool = False) -> None:
    """Draw the plot on the Axes. Call it within `style.styled`."""
    theme = style.theme_for(ax)
    if plot.is_empty:
        ax.text(0.5, 0.6, "Too few games", color=theme.muted, ha="center", va="center", transform=ax.transAxes)
    if not plot.series or not plot.labels:
        ax.set(xticks=[], yticks=[])
    elif plot.mark == "wall":
        _wall(plot, ax, has_printed_wall)
    elif plot.mark == "dots":
        _dots(plot, ax, theme)
        _frame_sideways(plot, ax, theme)
    elif plot.mark == "rows":
        _rows(plot, ax, theme)
        _frame_sideways(plot, ax, theme)
    else:
        _upright(plot, ax, theme)
    families = matplotlib.rcParams["font.family"]
    ax.set_title(title, loc="left", color=theme.ink, size=10, family=families, parse_math=False, usetex=False)
    style.dress(ax, theme)


def _values(estimates: Sequence[Estimate]) -> Array:
    return np.array([estimate.value for estimate in estimates])


def _whiskers(estimates: Sequence[Estimate]) -> Array:
    """Returns how far each reaches below its value, and above."""
    reaches = np.full((2, len(estimates)), np.nan)
    for place, estimate in enumerate(estimates):
        if estimate.has_telling_interval:
            reaches[:, place] = (estimate.value - estimate.low, estimate.high - estimate.value)
    return np.maximum(0, reaches)  # type: ignore[no-any-return]


def _legend(plot: Plot, ax: Axes, theme: Theme, handles: list[Artist | Container]) -> None:
    """`handles` are those of the series, and then of the reference."""
    names = [series.name for series in plot.series]
    if plot.reference:
        names.append(plot.reference.name)
    named = [(handle, name) for handle, name in zip(handles, names, strict=True) if name]
    if named:
        # The leading space keeps a name that starts with "_" from being dropped.
        texts = [" " + textwrap.fill(name, 24, subsequent_indent=" ") for _, name in named]
        ax.legend(
            [handle for handle, _ in named],
            texts,
            frameon=False,
            labelcolor=theme.ink,
            loc="upper left",
            bbox_to_anchor=(1, 1),
            handletextpad=0.3,
        )


def _upright(plot: Plot, ax: Axes, theme: Theme) -> None:
    marks = {"bars": _bars, "stack": _stack, "lines": _lines}
    handles = marks[plot.mark](plot, ax, theme)
    if plot.reference:
        handles.append(ax.axhline(plot.reference.value, color=theme.ink, linewidth=0.8, linestyle=":"))
    _legend(plot, ax, theme, handles)
    _label_ticks(plot.labels, ax)
    ax.set(xlabel=plot.heading, ylabel=textwrap.fill(plot.measure, 36), xlim=(-0.6, len(plot.labels) - 0.4))
    ax.grid(False)
    ax.grid(True, axis="y")
    if plot.style is share:
        ax.yaxis.set_major_formatter(PercentFormatter(1))
        ax.set_ylim(0, min(1.04, max(0.05, ax.get_ylim()[1])))


def _label_ticks(labels: Sequence[str], ax: Axes) -> None:
    places = [*range(0, len(labels) - 1, 1 + len(labels) // _MOST_TICKS), len(labels) - 1]
    width = _LETTERS_ACROSS // len(places)
    texts = [textwrap.fill(labels[place], width, break_long_words=False, break_on_hyphens=False) for place in places]
    ax.set_xticks(places, texts)
    if max(len(line) for text in texts for line in text.split("\n")) > width + 1:
        ax.tick_params(axis="x", labelrotation=30)


def _bars(plot: Plot, ax: Axes, theme: Theme) -> list[Artist | Container]:
    width = 0.76 / len(plot.series)
    whisker = {"ecolor": theme.ink, "elinewidth": 1, "capsize": 2}
    handles: list[Artist | Container] = []
    for number, (series, color) in enumerate(zip(plot.series, theme.series, strict=False)):
        places = np.arange(len(plot.labels)) + (number - (len(plot.series) - 1) / 2) * width
        reaches = _whiskers(series.estimates)
        handles.append(
            ax.bar(places, _values(series.estimates), 0.94 * width, yerr=reaches, color=color, error_kw=whisker)
        )
    ax.axhline(0, color=theme.muted, linewidth=0.8)
    return handles


def _stack(plot: Plot, ax: Axes, theme: Theme) -> list[Artist | Container]:
    bottoms = np.zeros(len(plot.labels))
    handles: list[Artist | Container] = []
    for series, color in zip(plot.series, theme.series, strict=False):
        heights = np.nan_to_num(_values(series.estimates))
        handles.append(ax.bar(range(len(heights)), heights, 0.62, bottom=bottoms, color=color))
        bottoms = bottoms + heights
    ax.set_ylim(0, max(0.5, bottoms.max() * 1.08))
    return handles


def _lines(plot: Plot, ax: Axes, theme: Theme) -> list[Artist | Container]:
    handles: list[Artist | Container] = []
    for number, (series, color, marker) in enumerate(zip(plot.series, theme.series, "osD^v", strict=False)):
        places = np.arange(len(plot.labels)) + (number - (len(plot.series) - 1) / 2) * 0.05
        values = _values(series.estimates)
        reaches = _whiskers(series.estimates)
        handles.append(ax.errorbar(places, values, reaches, color=color, marker=marker, markersize=4, elinewidth=0.8))
    return handles


def _dots(plot: Plot, ax: Axes, theme: Theme) -> None:
    """A row a label: blue or red where it is clearly above or below zero, else gray."""
    for place, estimate in enumerate(plot.series[0].estimates):
        color = theme.muted
        if estimate.differs_from(0):
            color = theme.series[0] if estimate.value > 0 else theme.series[2]
        if estimate.has_telling_interval:
            ax.hlines(place, estimate.low, estimate.high, color=color, linewidth=2, alpha=0.55)
        ax.plot(estimate.value, place, "o", color=color, markersize=6)


def _rows(plot: Plot, ax: Axes, theme: Theme) -> None:
    height = 0.76 / len(plot.series)
    whisker = {"ecolor": theme.ink, "elinewidth": 1, "capsize": 2}
    handles: list[Artist | Container] = []
    for number, (series, color) in enumerate(zip(plot.series, theme.series, strict=False)):
        places = np.arange(len(plot.labels)) + (number - (len(plot.series) - 1) / 2) * height
        reaches = _whiskers(series.estimates)
        handles.append(ax.barh(places, _values(series.estimates), height, xerr=reaches, color=color, error_kw=whisker))
    if plot.reference:
        handles.append(ax.axvline(plot.reference.value, color=theme.ink, linewidth=0.8, linestyle=":"))
    _legend(plot, ax, theme, handles)
    if plot.style is share:
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _frame_sideways(plot: Plot, ax: Axes, theme: Theme) -> None:
    for place in range(len(plot.labels)):
        if not plot.is_empty and not any(series.estimates[place].is_known for series in plot.series):
            ax.text(0, place, " too few games", color=theme.muted, va="center", style="italic")
    ax.axvline(0, color=theme.muted, linewidth=0.8)
    ax.set_yticks(range(len(plot.labels)), plot.labels)
    ax.set(xlabel=plot.measure, ylim=(len(plot.labels) - 0.4, -0.6))
    ax.grid(False)
    ax.grid(True, axis="x")
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def _wall(plot: Plot, ax: Axes, has_printed_wall: bool) -> None:
    shades = LinearSegmentedColormap.from_list("wall", [PAPER, TILE_COLORS["W"], TILE_COLORS["B"]])
    for column, series in enumerate(plot.series, 1):
        for row, estimate in enumerate(series.estimates, 1):
            ax.add_patch(Rectangle((column - 0.47, row - 0.46), 0.94, 0.92, color=shades(estimate.value), linewidth=0))
            ink = "white" if estimate.value > 0.78 else INK
            ax.text(column, row, plot.style(estimate.value), ha="center", va="center", color=ink)
            if has_printed_wall:
                tile = list(TILE_COLORS.values())[(column - row) % 5]
                ax.plot(column - 0.35, row, "s", color=tile, markersize=8, markeredgecolor="white")
    ax.set(xlim=(0.5, 5.5), ylim=(5.5, 0.5), xticks=range(1, 6), yticks=range(1, 6), ylabel="Row")
    ax.set_xlabel(f"Column ({plot.measure.lower()})")
    ax.grid(False)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
