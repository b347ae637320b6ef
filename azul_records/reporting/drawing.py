"""A plot, drawn with matplotlib: for the page, the PDF and `azul.charts` alike.

Marks carry a `gid`, which says what they are: "bar", "dot", "whisker", "value" or "label".
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence

import matplotlib
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, Rectangle
from matplotlib.ticker import FuncFormatter, MaxNLocator
from matplotlib.transforms import blended_transform_factory

from azul_records.core.words import counted, width_of
from azul_records.reporting import style
from azul_records.reporting.plot import Plot
from azul_records.reporting.style import Theme
from azul_records.stats.estimates import Estimate

# In points.
LETTER = 5.2  # a letter's usual width
LINE = 11.5  # of text
_ROW_GAP = 5
_AXIS_HEIGHT = 2 * LINE + 6  # its labels and its title
_LINES_HEIGHT = 100
_CELL_HEIGHT = 24
_LABELS_SHARE = 0.42  # of the width, at most
_MARKERS = "osD^v"


class Layout:
    """How a plot's texts wrap, and the room that they need around its Axes, in a figure so many points wide."""

    def __init__(self, plot: Plot, width: float):
        self.labels = [_wrapped(label, _LABELS_SHARE * width) for label in plot.labels]
        self.left = LETTER * max((width_of(line) for label in self.labels for line in label.split("\n")), default=0) + 8
        self.right = LETTER * max((len(plot.style(each.value)) for each in _known(plot)), default=0) + 10
        self.bottom = 2.0
        self.row_heights = [LINE * max(label.count("\n") + 1, len(plot.series)) + _ROW_GAP for label in self.labels]
        self.height = sum(self.row_heights)
        if plot.mark == "lines":
            self.left = 30
            self.right = 14
            self.bottom = _AXIS_HEIGHT
            self.height = _LINES_HEIGHT
        elif plot.mark == "wall":
            self.right = 2
            self.bottom = _AXIS_HEIGHT
            self.height = _CELL_HEIGHT * len(plot.labels)

        names = [] if plot.mark == "wall" else _series_names(plot)
        names += [plot.reference.name] if plot.reference else []
        self.legend = [_wrapped(name, width - 24) for name in names]
        widest = LETTER * max(map(width_of, names), default=0) + 26
        self.legend_columns = max(1, min(len(names), int(width // widest)))
        lines = sum(name.count("\n") + 1 for name in self.legend)
        self.top = (LINE + 2) * math.ceil(lines / self.legend_columns) + 3


def _series_names(plot: Plot) -> list[str]:
    """A player and their rivals get their numbers of games, where those differ."""
    games = {each.name: max((found.games for found in each.estimates), default=0) for each in plot.series if each.name}
    if plot.figure and plot.figure.is_by_side and len(set(games.values())) > 1:
        return [f"{name} ({counted(count, 'game')})" for name, count in games.items()]
    return [each.name for each in plot.series if each.name]


def _wrapped(text: str, width: float) -> str:
    letters = width / LETTER * len(text) / max(1, width_of(text))  # fewer where they are wide ones
    return textwrap.fill(text, max(4, int(letters)))


def _known(plot: Plot) -> list[Estimate]:
    return [estimate for series in plot.series for estimate in series.estimates if estimate.is_known]


def draw(plot: Plot, ax: Axes, layout: Layout, cited: Sequence[str] = ()) -> None:
    """Draw the plot on the Axes, with the `cited` rows shaded. Call it within `style.styled`."""
    theme = style.theme_for(ax)
    ax.set(facecolor="none", xticks=[], yticks=[])
    ax.grid(False)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, labelcolor=theme.ink, labelsize=style.FONT_SIZE, grid_color=theme.rule)
    is_empty = plot.value_count < (2 if plot.mark == "lines" else 1)
    if is_empty:
        ax.text(0.5, 0.5, "These games do not show it", color=theme.muted, ha="center", transform=ax.transAxes)
    elif plot.mark == "wall":
        _wall(plot, ax, theme)
    elif plot.mark == "lines":
        _lines(plot, ax, theme)
    else:
        _rows(plot, ax, layout, theme, cited)
    if layout.legend and not is_empty:
        _legend(plot, ax, layout, theme)
    # The Axes may have been made under another style.
    families = list(matplotlib.rcParams["font.family"])
    for text in (*ax.get_xticklabels(), *ax.get_yticklabels(), ax.xaxis.label):
        text.set(parse_math=False, usetex=False, fontfamily=families, fontsize=style.FONT_SIZE)


def _legend(plot: Plot, ax: Axes, layout: Layout, theme: Theme) -> None:
    handles: list[Artist] = []
    for number, series in enumerate(plot.series):
        color = theme.color(number)
        if series.name and plot.mark == "lines":
            handles.append(Line2D([], [], color=color, marker=_MARKERS[number % len(_MARKERS)], markersize=4))
        elif series.name:
            handles.append(Patch(facecolor=color))
    if plot.reference:
        handles.append(Line2D([], [], color=theme.ink, linewidth=1, linestyle=":"))
    legend = ax.legend(
        handles,
        [
            f"\N{NO-BREAK SPACE}{name}" for name in layout.legend
        ],  # the space keeps a name that starts with "_" from being dropped
        ncols=layout.legend_columns,
        loc="lower left",
        frameon=False,
        labelcolor=theme.ink,
        borderpad=0.1,
        borderaxespad=0.1,
        handlelength=1.1,
        handletextpad=0.1,
        columnspacing=1,
        labelspacing=0.35,
    )
    legend.set_bbox_to_anchor((0, 1), style.moved(ax, ax.transAxes, left=layout.left - 2))


def _rows(plot: Plot, ax: Axes, layout: Layout, theme: Theme, cited: Sequence[str]) -> None:
    """The y axis counts points from the top."""
    middles = []
    top = 0.0
    for row, height in enumerate(layout.row_heights):
        middle = top + height / 2
        middles.append(middle)
        if plot.labels[row] in cited:
            across = blended_transform_factory(ax.figure.transFigure, ax.transData)
            ax.add_artist(
                Rectangle((0, top + 1), 1, height - 2, transform=across, facecolor=theme.wash, clip_on=False, zorder=0)
            )
        for number, series in enumerate(plot.series):
            y = middle + LINE * (number - (len(plot.series) - 1) / 2)
            _mark(plot, ax, theme, series.estimates[row], y, theme.color(number))
        top += height
    ax.axvline(0, color=theme.muted, linewidth=0.7, clip_on=False)
    if plot.reference:
        ax.axvline(plot.reference.value, color=theme.ink, linewidth=1, linestyle=":", clip_on=False)
    ax.set(xlim=_extent(plot), ylim=(top, 0))
    ax.set_yticks(middles, layout.labels, ha="left", gid="label")
    ax.tick_params(axis="y", pad=layout.left - 3)


def _mark(plot: Plot, ax: Axes, theme: Theme, estimate: Estimate, y: float, color: str) -> None:
    beside = ax.get_yaxis_transform()
    if not estimate.is_known:
        words = f" only {counted(estimate.games, 'game')}" if estimate.games else ""
        ax.text(0, y, words, color=theme.muted, va="center", style="italic", gid="value")
        return
    if plot.mark == "dots":
        ax.plot(
            estimate.value, y, "o", color=color, markersize=6.5, markeredgewidth=0, clip_on=False, zorder=3, gid="dot"
        )
    else:
        ax.barh(y, estimate.value, LINE - 2, color=color, linewidth=0, clip_on=False, gid="bar")
    if estimate.has_telling_interval and estimate.low < estimate.high:
        ends = [estimate.low, estimate.high]
        ax.plot(ends, [y, y], color=theme.ink, linewidth=1.2, solid_capstyle="butt", clip_on=False, gid="whisker")
    place = style.moved(ax, beside, left=-6)
    ax.text(1, y, plot.style(estimate.value), color=theme.ink, va="center", transform=place, gid="value")


def _extent(plot: Plot) -> tuple[float, float]:
    values = [0.0, plot.reference.value if plot.reference else 0.0]
    for estimate in _known(plot):
        values += [estimate.low, estimate.high] if estimate.has_telling_interval else [estimate.value]
    return min(values), max(values) if any(values) else 1


def _lines(plot: Plot, ax: Axes, theme: Theme) -> None:
    for number, series in enumerate(plot.series):
        color = theme.color(number)
        places = [place + 0.06 * (number - (len(plot.series) - 1) / 2) for place in range(len(plot.labels))]
        values = [estimate.value for estimate in series.estimates]
        ax.plot(places, values, color=color, marker=_MARKERS[number % len(_MARKERS)], markersize=3.5, gid="dot")
        for place, estimate in zip(places, series.estimates, strict=True):
            if estimate.has_telling_interval:
                ax.plot([place, place], [estimate.low, estimate.high], color=color, linewidth=0.7, gid="whisker")
    if plot.reference:
        ax.axhline(plot.reference.value, color=theme.ink, linewidth=1, linestyle=":")
    last = len(plot.labels) - 1
    stride = 1 + sum(map(len, plot.labels)) // 30
    ticks = [*range(0, last - stride + 1, stride), last]
    ax.set_xticks(ticks, [plot.labels[place] for place in ticks])
    ax.set_xlabel(plot.heading, color=theme.muted, labelpad=2)
    ax.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda value, _: plot.style(value)))
    ax.set_ylim(bottom=min(0, ax.get_ylim()[0]))
    ax.set_axisbelow(True)
    ax.grid(True, axis="y")


def _wall(plot: Plot, ax: Axes, theme: Theme) -> None:
    printed = [colors for group in plot.groups for colors in group.reporter.cell_colors(group.key)]
    for column, series in enumerate(plot.series):
        for row, estimate in enumerate(series.estimates):
            corner = (column - 0.47, row - 0.46)
            ax.add_patch(Rectangle(corner, 0.94, 0.92, facecolor=theme.color(0), alpha=0.7 * estimate.value, gid="bar"))
            ax.text(
                column, row - 0.04, plot.style(estimate.value), ha="center", va="center", color=theme.ink, gid="value"
            )
            if color := printed[row][column]:
                ax.add_patch(Rectangle((column - 0.47, row + 0.32), 0.94, 0.14, facecolor=color))
    ax.set(xlim=(-0.5, len(plot.series) - 0.5), ylim=(len(plot.labels) - 0.5, -0.5))
    ax.set_xticks(range(len(plot.series)), [str(column + 1) for column in range(len(plot.series))])
    ax.set_yticks(range(len(plot.labels)), plot.labels)
    ax.set_xlabel("Column", color=theme.muted, labelpad=2)
