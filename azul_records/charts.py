"""Each chart of the report on its own: `azul.charts.floor_losses(tables, ax=ax)` draws it and returns the Axes.

A chart has the name and the options of its function in `azul.figures`, and its title says which games it is of. Each
raises UsageError for an option that cannot work, and NoUsableGame where the tables lack such games.
"""

from __future__ import annotations

import textwrap
from functools import cache
from typing import TYPE_CHECKING, Protocol, Unpack

import matplotlib
from matplotlib.patches import Rectangle

from azul_records.reporting import drawing, single_games, style
from azul_records.reporting.catalog import every_figure
from azul_records.reporting.of_tables import Which, figure_named, game_of, group_of, summary_of
from azul_records.reporting.plot import Plot
from azul_records.reporting.questions.of_games import by_player_count
from azul_records.reporting.titled import titled_plot

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from azul_records.tabulation.frames import Tables

__all__ = [*(name for name, figure in every_figure().items() if figure.mark), "player_counts", "score_race"]
_WIDTH = 480  # points
_TITLE_LETTER = 5.8


class _Chart(Protocol):
    def __call__(self, tables: Tables, ax: Axes | None = None, **which: Unpack[Which]) -> Axes: ...


def _new_axes(height: float) -> Axes:
    from matplotlib import pyplot

    figure, ax = pyplot.subplots(figsize=(_WIDTH / 72, height / 72), layout="constrained", facecolor="white")
    # A style may give a saved figure another face, so the paper is drawn as well.
    paper = Rectangle((0, 0), 1, 1, transform=figure.transFigure, color="white", zorder=-1, in_layout=False)
    figure.add_artist(paper)
    return ax


def _room_of(ax: Axes | None) -> float:
    """Returns the points that a chart may take across: in a grid, its share of the figure."""
    if ax is None:
        return _WIDTH
    cell = ax.get_subplotspec()
    share = len(cell.colspan) / cell.get_gridspec().ncols if cell else ax.get_position().width
    return min(_WIDTH, 0.92 * share * ax.figure.bbox.width * 72 / ax.figure.dpi)


def _drawn(plot: Plot, title: str, tables: Tables, ax: Axes | None) -> Axes:
    width = _room_of(ax)
    layout = drawing.Layout(plot, width)
    if ax is None:
        ax = _new_axes(layout.top + max(40, layout.height) + layout.bottom + 45)
    with style.styled(tables.players["name"].unique()):
        drawing.draw(plot, ax, layout)
        looks = {"color": style.theme_for(ax).ink, "size": 10, "family": matplotlib.rcParams["font.family"]}
        lines = textwrap.fill(title, max(12, int((width - layout.left) / _TITLE_LETTER)))
        ax.set_title(lines, looks, "left", layout.top + 3, y=1, parse_math=False, usetex=False)
    return ax


def player_counts(tables: Tables, ax: Axes | None = None) -> Axes:
    """The winner's points with two, three and four players, under the most common rules. Returns the Axes."""
    plot = by_player_count(summary_of(tables, figure_named(tables, "point_sources")).same_rules())
    return _drawn(plot, plot.measure, tables, ax)


def score_race(tables: Tables, ax: Axes | None = None, *, game: int | str | None = None) -> Axes:
    """One game's scores round by round: the first game, or the one with that number or key. Returns the Axes."""
    return _drawn(single_games.score_race(game_of(tables, game)), "The score race", tables, ax)


@cache  # so that each is one object, which can be pickled
def __getattr__(name: str) -> _Chart:
    if name not in __all__:
        raise AttributeError(f"module 'azul_records.charts' has no attribute {name!r}")

    def chart(tables: Tables, ax: Axes | None = None, **which: Unpack[Which]) -> Axes:
        figure = figure_named(tables, name)
        return _drawn(*titled_plot(group_of(tables, figure, **which), figure), tables, ax)

    chart.__name__ = chart.__qualname__ = name
    chart.__doc__ = (
        f"Draws the report's chart of {name.replace('_', ' ')} on `ax`, or on a new figure. Returns the Axes."
    )
    return chart


def __dir__() -> list[str]:
    return __all__
