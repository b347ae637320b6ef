"""Each chart of the report on its own: `azul.charts.floor_losses(tables, ax=ax)` draws it and returns the Axes.

Games of different player counts or rules are never pooled. A chart shows the largest group, or the largest with
`player_count`, and its title says which. `player` and `versus` narrow it as they do the report.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from azul_records.charts import drawing, style
from azul_records.errors import NoUsableGame, UsageError
from azul_records.stats.portion import Focus, portion_of, rows_of_game
from azul_records.stats.summary import Group, Summary
from azul_records.words import counted, did_you_mean, quoted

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
    from azul_records.tabulation.frames import from_frames

    whole, names = from_frames(tables), set(tables.players["name"])
    for name in set(focus.names) - names:
        raise UsageError(f"No game has a player {quoted(name)}.{did_you_mean(name, sorted(names), 3)}")
    summary = Summary(focus)
    if len(tables.games):
        summary.add(portion_of(whole, focus))
    if not summary.games:
        kept_out = " Games from a set position are in no chart but score_race." if summary.set_game_count else ""
        raise NoUsableGame(f"These tables hold no finished game.{kept_out}")
    return summary


def _drawn(draw: Callable[[Any, Axes], None], subject: Any, title: str, tables: Tables, ax: Axes | None) -> Axes:
    with style.styled(tables.players["name"].unique()):
        if ax is None:
            from matplotlib import pyplot

            ax = pyplot.subplots(figsize=style.SIZE, layout="constrained")[1]
        draw(subject, ax)
        ax.set_title(title)
        ax.spines[["top", "right"]].set_visible(False)
        ax.set_axisbelow(True)
        for text in (
            *ax.get_xticklabels(),
            *ax.get_yticklabels(),
            ax.xaxis.label,
        ):  # the caller's Axes predate the style
            text.set(parse_math=False, fontfamily=style.font_families())
    return ax


def _public(draw: Callable[[Group, Axes], None], title: str) -> _Chart:
    def chart(
        tables: Tables,
        ax: Axes | None = None,
        *,
        player_count: int | None = None,
        player: str | None = None,
        versus: str | None = None,
    ) -> Axes:
        if player is None and (versus is not None or draw is drawing.habits):
            raise UsageError("This chart needs a player: give player=NAME.")
        groups = [
            group
            for group in _summary(tables, Focus(player, versus)).groups
            if player_count in (None, group.key.player_count)
        ]
        if not groups:
            raise NoUsableGame(f"These tables hold no finished game of {player_count} players.")
        group = max(groups, key=lambda group: group.games)
        return _drawn(draw, group, f"{title} ({group.key}, {counted(group.games, 'game')})", tables, ax)

    chart.__name__ = chart.__qualname__ = draw.__name__
    chart.__doc__ = f"{title}. Draws on `ax`, or on a new figure, and returns the Axes."
    return chart


ratings = _public(drawing.ratings, "Ratings")
trend = _public(drawing.trend, "Win rate over time")
point_sources = _public(drawing.point_sources, "Where points come from")
winning_margin = _public(drawing.winning_margin, "The winning margin")
lead_safety = _public(drawing.lead_safety, "How safe a lead is")
bonus_flips = _public(drawing.bonus_flips, "Bonuses that change the winner")
floor_losses = _public(drawing.floor_losses, "Floor losses by round and cause")
floor_timing = _public(drawing.floor_timing, "Floor losses within a round")
marker_value = _public(drawing.marker_value, "What goes with taking the marker")
turn_order = _public(drawing.turn_order, "Wins by turn order")
points_per_move = _public(drawing.points_per_move, "Points a move, by round")
line_points = _public(drawing.line_points, "Points by pattern line")
stranded_tiles = _public(drawing.stranded_tiles, "Stranded tiles by pattern line")
wall_heat_map = _public(drawing.wall_heat_map, "The wall at the end")
first_round = _public(drawing.first_round, "Round 1 and the final margin")
early_finish = _public(drawing.early_finish, "Finishing a row in round 5")
bonus_rates = _public(drawing.bonus_rates, "Who earns each bonus")
habits = _public(drawing.habits, "One player's habits")
accuracy = _public(drawing.accuracy, "Points lost a decision")
mistake_kinds = _public(drawing.mistake_kinds, "Points lost by kind of mistake")


def player_counts(tables: Tables, ax: Axes | None = None) -> Axes:
    """The winner's points with two, three and four players, under the most common rules. Returns the Axes."""
    return _drawn(
        drawing.player_counts, _summary(tables, Focus()).same_rules(), "The winner's points by player count", tables, ax
    )


def score_race(tables: Tables, ax: Axes | None = None, *, game: int | None = None) -> Axes:
    """One game's scores round by round: the first game, or the one with that number. Returns the Axes."""
    from azul_records.tabulation.frames import from_frames

    whole = from_frames(tables)
    numbers = [number for number in tables.games["game"] if game in (None, number)]
    if not numbers:
        raise NoUsableGame("These tables hold no such game.")
    return _drawn(drawing.score_race, rows_of_game(whole, numbers[0]), "The score race", tables, ax)
