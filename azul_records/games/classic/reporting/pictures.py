"""The charts of azul.charts, as `--figures` saves them."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core.words import counted
from azul_records.games.classic.plots import of_games, of_players
from azul_records.games.classic.plots.titles import CHARTS
from azul_records.games.classic.reporting.outline import slug_of
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting.figures import Picture
from azul_records.reporting.single_games import score_race

_OF_ONE_GAME = (
    of_games.point_sources, of_games.floor_losses, of_games.points_per_move, of_games.line_points,
    of_games.wall_heat_map, of_players.accuracy, of_players.mistake_kinds,
)  # fmt: skip


def of_azul_charts(summary: Summary) -> Iterator[tuple[str, Picture]]:
    """Yields each chart that these games bear, after the name of its group."""
    if summary.lone_game:
        yield "game", Picture(score_race(summary.lone_game), "The score race")
    for group in summary.groups:
        for plot_of, title in CHARTS.items():
            if summary.lone_game and plot_of not in _OF_ONE_GAME:
                continue
            if plot_of is of_players.habits and group.focus.player is None:
                continue
            plot = plot_of(group)
            if plot.is_empty and plot_of.__module__ != of_games.__name__:
                continue
            titled = f"{title} ({group.key}, {counted(group.games, 'game')})"
            yield "game" if summary.lone_game else slug_of(group), Picture(plot, titled, group.key.wall == "standard")
    if len(groups := summary.same_rules()) > 1:
        yield "all", Picture(of_games.player_counts(groups), "The winner's points by player count")
