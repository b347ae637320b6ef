"""Each chart of the report on its own: `azul.charts.floor_losses(tables, ax=ax)` draws it and returns the Axes.

Games of different player counts or rules are never pooled. A chart shows the largest group, or the largest with
`player_count`, and its title says which. `player` and `versus` narrow it as they do the report, and as there a
game counts once, however many copies the tables have.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from matplotlib.patches import Rectangle

from azul_records.core.errors import NoUsableGame, UsageError
from azul_records.core.words import counted, did_you_mean, quoted
from azul_records.games import BASE, BY_NAME
from azul_records.games.classic.plots import of_games, of_players
from azul_records.games.classic.plots.titles import CHARTS
from azul_records.games.classic.stats.chunk_sums import chunk_sums_of
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting import drawing, single_games, standings, style
from azul_records.reporting.duplicates import Duplicates, keys_of
from azul_records.reporting.plot import Plot
from azul_records.reporting.reporter import Focus
from azul_records.stats.game_rows import RowFinder
from azul_records.tabulation.columns import ArrowTables
from azul_records.tabulation.files import only_games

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


def _summary(tables: Tables, focus: Focus) -> Summary:
    whole = _of_base_game(tables)
    names = set(tables.players["name"])
    for name in set(focus.names) - names:
        raise UsageError(f"No game has a player {quoted(name)}.{did_you_mean(name, sorted(names), 3)}")
    summary = Summary(focus)
    if len(tables.games):
        keys = keys_of(whole, focus.names)
        reviewed = keys.play[keys.is_reviewed].tolist()
        summary.add(chunk_sums_of(only_games(whole, ~Duplicates(reviewed).among(keys)), focus))
    if not summary.games:
        kept_out = " Games from a set position are in no chart but score_race." if summary.set_game_count else ""
        raise NoUsableGame(f"These tables hold no finished game.{kept_out}")
    return summary


def _new_axes() -> Axes:
    from matplotlib import pyplot

    figure, ax = pyplot.subplots(figsize=style.SIZE, layout="constrained", facecolor="white")
    # A style may give a saved figure another face, so the paper is drawn as well.
    paper = Rectangle((0, 0), 1, 1, transform=figure.transFigure, color="white", zorder=-1, in_layout=False)
    figure.add_artist(paper)
    return ax


def _of_base_game(tables: Tables) -> ArrowTables:
    from azul_records.tabulation.frames import from_frames

    tabled = from_frames(tables)
    if tabled.game != BASE.name:
        title = BY_NAME[tabled.game].title
        raise UsageError(f"These charts are of the base game. Those of {title} come from report(..., figures=FOLDER).")
    return tabled.tables


def _drawn(plot: Plot, title: str, tables: Tables, ax: Axes | None, *, has_printed_wall: bool = False) -> Axes:
    if ax is None:
        ax = _new_axes()
    with style.styled(tables.players["name"].unique()):
        drawing.draw(plot, ax, title, has_printed_wall=has_printed_wall)
    return ax


def _public(plot_of: Callable[[Group], Plot]) -> _Chart:
    def chart(
        tables: Tables,
        ax: Axes | None = None,
        *,
        player_count: int | None = None,
        player: str | None = None,
        versus: str | None = None,
    ) -> Axes:
        if player is None and (versus is not None or plot_of is of_players.habits):
            raise UsageError("This chart needs a player: give player=NAME.")
        groups = _summary(tables, Focus(player, versus)).groups
        groups = [group for group in groups if player_count in (None, group.key.player_count)]
        if not groups:
            raise NoUsableGame(f"These tables hold no finished game of {player_count} players.")
        group = max(groups, key=lambda group: group.games)
        title = f"{CHARTS[plot_of]} ({group.key}, {counted(group.games, 'game')})"
        return _drawn(plot_of(group), title, tables, ax, has_printed_wall=group.key.wall == "standard")

    chart.__name__ = chart.__qualname__ = plot_of.__name__
    chart.__doc__ = f"{CHARTS[plot_of]}. Draws on `ax`, or on a new figure, and returns the Axes."
    return chart


ratings = _public(standings.ratings)
trend = _public(of_players.trend)
point_sources = _public(of_games.point_sources)
winning_margin = _public(of_games.winning_margin)
lead_safety = _public(of_games.lead_safety)
bonus_flips = _public(of_games.bonus_flips)
floor_losses = _public(of_games.floor_losses)
floor_timing = _public(of_games.floor_timing)
marker_value = _public(of_games.marker_value)
turn_order = _public(of_games.turn_order)
points_per_move = _public(of_games.points_per_move)
line_points = _public(of_games.line_points)
stranded_tiles = _public(of_games.stranded_tiles)
wall_heat_map = _public(of_games.wall_heat_map)
first_round = _public(of_games.first_round)
early_finish = _public(of_games.early_finish)
bonus_rates = _public(of_games.bonus_rates)
habits = _public(of_players.habits)
accuracy = _public(of_players.accuracy)
mistake_kinds = _public(of_players.mistake_kinds)


def player_counts(tables: Tables, ax: Axes | None = None) -> Axes:
    """The winner's points with two, three and four players, under the most common rules. Returns the Axes."""
    plot = of_games.player_counts(_summary(tables, Focus()).same_rules())
    return _drawn(plot, "The winner's points by player count", tables, ax)


def score_race(tables: Tables, ax: Axes | None = None, *, game: int | None = None) -> Axes:
    """One game's scores round by round: the first game, or the one with that number. Returns the Axes."""
    whole = _of_base_game(tables)
    numbers = [number for number in tables.games["game"] if game in (None, number)]
    if not numbers:
        raise NoUsableGame("These tables hold no such game.")
    rows = RowFinder(whole, lambda game: None).numbered(numbers[0])
    return _drawn(single_games.score_race(rows), "The score race", tables, ax)
