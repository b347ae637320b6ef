"""The charts of azul.charts, as `--figures` saves them."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from azul_records.core.errors import NoUsableGame
from azul_records.core.words import counted
from azul_records.games.classic.plots import of_games, of_players
from azul_records.games.classic.plots.titles import CHARTS
from azul_records.games.classic.reporting.outline import slug_of
from azul_records.games.classic.stats.chunk_sums import chunk_sums_of
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting.figures import Picture
from azul_records.reporting.plot import Plot
from azul_records.reporting.reporter import Focus
from azul_records.reporting.single_games import score_race
from azul_records.tabulation.columns import ArrowTables

_OF_ONE_GAME = (
    of_games.point_sources, of_games.floor_losses, of_games.points_per_move, of_games.line_points,
    of_games.wall_heat_map, of_players.accuracy, of_players.mistake_kinds,
)  # fmt: skip


def of_azul_charts(summary: Summary) -> Iterator[tuple[str, Picture]]:
    """Yields each chart that these games bear, after the name of its group."""
    if summary.lone_game:
        yield "game", Picture(score_race(summary.lone_game), "The score race")
    for group in summary.groups:
        for plot_of in CHARTS:
            if summary.lone_game and plot_of not in _OF_ONE_GAME:
                continue
            if plot_of is of_players.habits and group.focus.player is None:
                continue
            picture = _of_group(plot_of, group)
            if picture.plot.is_empty and plot_of.__module__ != of_games.__name__:
                continue
            yield "game" if summary.lone_game else slug_of(group), picture
    if len(groups := summary.same_rules()) > 1:
        yield "all", _by_player_count(groups)


def _of_group(plot_of: Callable[[Group], Plot], group: Group) -> Picture:
    title = f"{CHARTS[plot_of]} ({group.key}, {counted(group.games, 'game')})"
    return Picture(plot_of(group), title, group.key.wall == "standard")


def _by_player_count(groups: list[Group]) -> Picture:
    return Picture(of_games.player_counts(groups), "The winner's points by player count")


def chart(name: str, tables: ArrowTables, focus: Focus, player_count: int | None) -> Picture:
    """Returns the chart of this name, for the largest group of games. Raises NoUsableGame where there is none."""
    summary = Summary(focus)
    summary.add(chunk_sums_of(tables, focus))
    if not summary.games:
        kept_out = " Games from a set position are in no chart but score_race." if summary.set_game_count else ""
        raise NoUsableGame(f"These tables hold no finished game.{kept_out}")
    if name == "player_counts":
        return _by_player_count(summary.same_rules())
    groups = [group for group in summary.groups if player_count in (None, group.key.player_count)]
    if not groups:
        raise NoUsableGame(f"These tables hold no finished game of {player_count} players.")
    plot_of = next(plot_of for plot_of in CHARTS if plot_of.__name__ == name)
    return _of_group(plot_of, max(groups, key=lambda group: group.games))
