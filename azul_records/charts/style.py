"""One style for every chart, and the marks that several share."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from azul_records.fonts import characters_of, fonts_for
from azul_records.locks import fork_safe_lock
from azul_records.palette import INK, MUTED, RULE, TEAL, TILE_COLORS
from azul_records.stats.estimates import Estimate
from azul_records.words import fitted, printable

BLUE, YELLOW, RED, BLACK, WHITE = TILE_COLORS.values()
SIZE = (7.2, 3.1)
_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "text.color": INK,
    "text.parse_math": False,  # a name such as $x$ stays text
    "text.usetex": False,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.labelcolor": MUTED,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": RULE,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "azul-records",
}


def label(name: str, width: int = 24) -> str:
    return fitted(printable(name), width, "…").rstrip() or "(no name)"


_STYLING = fork_safe_lock()  # matplotlib's settings are global, so threads take turns


@contextmanager
def styled(texts: Iterable[str] = ()) -> Iterator[None]:
    """The style, with fonts for these texts."""
    with (
        _STYLING,
        matplotlib.rc_context({**_STYLE, "font.family": fonts_for(characters_of(texts))[0]}),
        warnings.catch_warnings(),
    ):
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the report says so once, in its own words
        yield


def font_families() -> list[str]:
    return list(matplotlib.rcParams["font.family"])


def values_of(estimates: Sequence[Estimate]) -> Any:
    return np.array([estimate.value for estimate in estimates])


def _reach(estimates: Sequence[Estimate], least: float = -np.inf) -> Any:
    """Error bars."""
    values, low, high, _ = np.array(estimates, float).reshape(-1, 4).T
    is_drawn = [estimate.has_telling_interval for estimate in estimates]
    return np.where(is_drawn, np.maximum(0, [values - np.maximum(low, least), high - values]), np.nan)


def bars(
    ax: Axes,
    labels: Sequence[str],
    series: dict[str, Sequence[Estimate]],
    colors: Sequence[Any],
    *,
    least: float = -np.inf,
) -> None:
    """Grouped bars with their intervals. `least` is the lowest value that the quantity can have."""
    width, places = 0.76 / len(series), np.arange(len(labels))
    for index, ((name, estimates), color) in enumerate(zip(series.items(), colors, strict=False)):
        offset = (index - (len(series) - 1) / 2) * width
        whiskers = {"ecolor": MUTED, "elinewidth": 1, "capsize": 2}
        ax.bar(
            places + offset,
            values_of(estimates),
            width * 0.94,
            yerr=_reach(estimates, least),
            color=color,
            error_kw=whiskers,
            label=name,
        )
    ax.set_xticks(places, labels)
    ax.set_xlim(-0.6, len(labels) - 0.4)
    ax.axhline(0, color=MUTED, linewidth=0.8)
    ax.grid(axis="y")
    if len(series) > 1:
        legend(ax, list(ax.containers[1::2]), list(series))


def lines(
    ax: Axes, labels: Sequence[str], series: Sequence[tuple[str, Sequence[Estimate]]], colors: Sequence[str]
) -> None:
    places, handles = np.arange(len(labels)), []
    for index, ((_, estimates), color, marker) in enumerate(zip(series, colors, "osD^v", strict=False)):
        offset = (index - (len(series) - 1) / 2) * 0.05
        handles.append(
            ax.errorbar(
                places + offset,
                values_of(estimates),
                _reach(estimates),
                color=color,
                marker=marker,
                markersize=4,
                elinewidth=0.8,
            )
        )
    ax.set_xticks(places, labels)
    ax.set_xlim(-0.4, len(labels) - 0.6)
    ax.grid(axis="y")
    legend(ax, handles, [name for name, _ in series])


def dots(ax: Axes, rows: Sequence[tuple[str, Estimate]], reference: float = 0) -> None:
    """A dot and interval a row: blue or red where it is clearly above or below the reference, else gray."""
    for place, (_, estimate) in enumerate(rows):
        color = (BLUE if estimate.value > reference else RED) if estimate.differs_from(reference) else MUTED
        if estimate.is_known:
            ax.plot(
                [estimate.low, estimate.high],
                [place, place],
                color=color,
                linewidth=2,
                alpha=0.55,
                solid_capstyle="butt",
            )
            ax.plot(estimate.value, place, "o", color=color, markersize=6)
    ax.set_yticks(range(len(rows)), [name for name, _ in rows])
    ax.set_ylim(max(1, len(rows)) - 0.4, -0.6)
    if any(estimate.is_known for _, estimate in rows):
        ax.axvline(reference, color=MUTED, linewidth=0.8)
        ax.grid(axis="x")
    else:
        ax.set_xticks([])
        ax.text(0.5, 0.5, "No games to compare", color=MUTED, ha="center", va="center", transform=ax.transAxes)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def legend(ax: Axes, handles: Sequence[Any], names: Sequence[str]) -> None:
    # The leading space keeps a name that starts with "_" from being dropped.
    ax.legend(handles, [f" {name}" for name in names], loc="upper left", bbox_to_anchor=(1, 1), handletextpad=0.3)


def percent(ax: Axes, title: str, *, whole: bool = False) -> None:
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_ylabel(title)
    ax.set_ylim(0, 1.04 if whole else min(1.04, max(0.05, ax.get_ylim()[1])))


SOURCE_COLORS = (BLUE, TEAL, YELLOW, BLACK, RED)
