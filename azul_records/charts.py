"""Each chart of the report on its own: `azul.charts.floor_losses(tables, ax=ax)` draws it and returns the Axes.

Games of different player counts or rules are never pooled. A chart shows the largest group, or the largest with
`player_count`, and its title says which. `player` and `versus` narrow it as they do the report, and as there a
game counts once, however many copies the tables have.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

from matplotlib.patches import Rectangle

from azul_records.core.errors import NoUsableGame, UsageError
from azul_records.core.words import did_you_mean, quoted
from azul_records.games import BY_NAME
from azul_records.reporting import drawing, single_games, style
from azul_records.reporting.duplicates import Duplicates, keys_of
from azul_records.reporting.figures import Picture
from azul_records.reporting.reporter import Focus, reporter_of
from azul_records.stats.game_rows import RowFinder
from azul_records.tabulation.files import only_games
from azul_records.tabulation.tabulation import Tabled

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from azul_records.tabulation.frames import Tables

__all__ = [
    "accuracy", "bonus_flips", "bonus_rates", "early_finish", "first_round", "floor_losses", "floor_timing", "habits",
    "lead_safety", "line_points", "marker_value", "mistake_kinds", "player_counts", "point_sources", "points_per_move",
    "ratings", "score_race", "stranded_tiles", "trend", "turn_order", "wall_heat_map", "winning_margin",
]  # fmt: skip


class _Chart(Protocol):
    def __call__(
        self,
        tables: Tables,
        ax: Axes | None = None,
        *,
        player_count: int | None = None,
        player: str | None = None,
        versus: str | None = None,
    ) -> Axes: ...


def _picture(name: str, tables: Tables, focus: Focus, player_count: int | None) -> Picture:
    tabled = _chartable(tables)
    names = set(tables.players["name"])
    for player in set(focus.names) - names:
        raise UsageError(f"No game has a player {quoted(player)}.{did_you_mean(player, sorted(names), 3)}")
    if not len(tables.games):
        raise NoUsableGame("These tables hold no finished game.")
    keys = keys_of(tabled.tables, focus.names)
    reviewed = keys.play[keys.is_reviewed].tolist()
    distinct = only_games(tabled.tables, ~Duplicates(reviewed).among(keys))
    chart = reporter_of(tabled.game).chart
    assert chart
    return chart(name, distinct, focus, player_count)


def _new_axes() -> Axes:
    from matplotlib import pyplot

    figure, ax = pyplot.subplots(figsize=style.SIZE, layout="constrained", facecolor="white")
    # A style may give a saved figure another face, so the paper is drawn as well.
    paper = Rectangle((0, 0), 1, 1, transform=figure.transFigure, color="white", zorder=-1, in_layout=False)
    figure.add_artist(paper)
    return ax


def _chartable(tables: Tables) -> Tabled:
    from azul_records.tabulation.frames import from_frames

    tabled = from_frames(tables)
    if reporter_of(tabled.game).chart is None:
        title = BY_NAME[tabled.game].title
        raise UsageError(f"These charts are of the base game. Those of {title} come from report(..., figures=FOLDER).")
    return tabled


def _drawn(picture: Picture, tables: Tables, ax: Axes | None) -> Axes:
    if ax is None:
        ax = _new_axes()
    with style.styled(tables.players["name"].unique()):
        drawing.draw(picture.plot, ax, picture.title, has_printed_wall=picture.has_printed_wall)
    return ax


def _public(name: str) -> _Chart:
    def chart(
        tables: Tables,
        ax: Axes | None = None,
        *,
        player_count: int | None = None,
        player: str | None = None,
        versus: str | None = None,
    ) -> Axes:
        if player is None and (versus is not None or name == "habits"):
            raise UsageError("This chart needs a player: give player=NAME.")
        return _drawn(_picture(name, tables, Focus(player, versus), player_count), tables, ax)

    chart.__name__ = chart.__qualname__ = name
    chart.__doc__ = (
        f"Draws the report's chart of {name.replace('_', ' ')} on `ax`, or on a new figure. Returns the Axes."
    )
    return chart


ratings = _public("ratings")
trend = _public("trend")
point_sources = _public("point_sources")
winning_margin = _public("winning_margin")
lead_safety = _public("lead_safety")
bonus_flips = _public("bonus_flips")
floor_losses = _public("floor_losses")
floor_timing = _public("floor_timing")
marker_value = _public("marker_value")
turn_order = _public("turn_order")
points_per_move = _public("points_per_move")
line_points = _public("line_points")
stranded_tiles = _public("stranded_tiles")
wall_heat_map = _public("wall_heat_map")
first_round = _public("first_round")
early_finish = _public("early_finish")
bonus_rates = _public("bonus_rates")
habits = _public("habits")
accuracy = _public("accuracy")
mistake_kinds = _public("mistake_kinds")


def player_counts(tables: Tables, ax: Axes | None = None) -> Axes:
    """The winner's points with two, three and four players, under the most common rules. Returns the Axes."""
    return _drawn(_picture("player_counts", tables, Focus(), None), tables, ax)


def score_race(tables: Tables, ax: Axes | None = None, *, game: int | None = None) -> Axes:
    """One game's scores round by round: the first game, or the one with that number. Returns the Axes."""
    whole = _chartable(tables).tables
    numbers = [number for number in tables.games["game"] if game in (None, number)]
    if not numbers:
        raise NoUsableGame("These tables hold no such game.")
    rows = RowFinder(whole, lambda game: None).numbered(numbers[0])
    return _drawn(Picture(single_games.score_race(rows), "The score race"), tables, ax)
