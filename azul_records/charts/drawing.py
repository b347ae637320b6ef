"""Each chart, drawn from a group's estimates."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from azul_records.charts import style
from azul_records.charts.style import (
    BLACK,
    BLUE,
    RED,
    WHITE,
    YELLOW,
    bars,
    dots,
    label,
    legend,
    lines,
    percent,
    values_of,
)
from azul_records.palette import INK, MUTED, SEAT_COLORS, TEAL, TILE_COLORS
from azul_records.rules.tiles import printed_color
from azul_records.stats import labels, measures
from azul_records.stats.estimates import FEWEST_GAMES, UNKNOWN
from azul_records.stats.summary import Group
from azul_records.words import seat_labels

GameRows = dict[str, list[dict[str, Any]]]


def ratings(group: Group, ax: Axes) -> None:
    shown = labels.shown_standings(group, 14)
    if shown and shown[0].rating.is_known:
        dots(ax, [(label(entry.name) + labels.pool_mark(group, entry), entry.rating) for entry in shown])
        more = (
            f" ({len(shown)} of {group.roster.player_count():,} players)"
            if len(shown) < group.roster.player_count()
            else ""
        )
        ax.set_xlabel(f"Elo points above the average player{more}")
    else:
        dots(ax, [(label(entry.name), entry.score) for entry in shown])
        ax.set_xlabel("Mean score")


def trend(group: Group, ax: Axes) -> None:
    if found := group.roster.trend(4):
        lines(
            ax,
            found.starts,
            [(label(name, 18), rates) for name, rates in found.win_rates.items()],
            SEAT_COLORS,
        )
        ax.tick_params(axis="x", labelrotation=30, labelsize=8)
    ax.set_xlabel("Period, by its first day" if found else "These games do not have two dates")
    percent(ax, "Win rate", whole=True)


def point_sources(group: Group, ax: Axes) -> None:
    bars(
        ax,
        measures.SOURCES,
        {"winners": group.series("winner-sources"), "others": group.series("other-sources")},
        (BLUE, WHITE),
    )
    ax.set_ylabel("Points a game")


def winning_margin(group: Group, ax: Axes) -> None:
    parts, total = group.series("margin-sources"), group.one("winning-margin")
    steps, places = np.append(values_of(parts), total.value), np.arange(len(parts) + 1)
    bottoms = np.append(np.cumsum(steps[:-1]) - steps[:-1], 0)
    drawn = ax.bar(places, steps, 0.62, bottom=bottoms, color=[*style.SOURCE_COLORS, MUTED])
    ax.hlines((bottoms + steps)[:-1], places[:-1] + 0.31, places[1:] - 0.31, color=MUTED, linewidth=0.8)
    ax.bar_label(drawn, [f"{step:+.1f}".replace("-", "−") for step in steps], padding=2)
    ax.set_xticks(places, [*measures.SOURCES, "margin"])
    ax.axhline(0, color=MUTED, linewidth=0.8)
    ax.use_sticky_edges = False
    ax.margins(y=0.12)
    ax.set_ylabel("Points over the runner-up")
    ax.grid(axis="y")


def lead_safety(group: Group, ax: Axes) -> None:
    rates, sizes = group.series("leader-win-rate-by-lead"), measures.LEAD_NAMES
    if group.games >= 20 * FEWEST_GAMES:  # beside such firm points, one from a handful of games only distracts
        rates = [rate if rate.games >= FEWEST_GAMES else UNKNOWN for rate in rates]
    series = [(f"lead of {size}", rates[index :: len(sizes)]) for index, size in enumerate(sizes)]
    lines(ax, [f"after round {n + 1}" for n in range(measures.SAFE_ROUNDS)], series[::-1], (BLUE, TEAL, RED))
    ax.axhline(1 / group.key.player_count, color=MUTED, linewidth=0.8, linestyle=":")
    percent(ax, "Leader's win rate", whole=True)


def bonus_flips(group: Group, ax: Axes) -> None:
    rates = group.series("bonus-flip-rate-by-gap")
    bars(
        ax,
        [f"{gap}\n(n = {rate.games:,})" for gap, rate in zip(measures.GAP_NAMES, rates, strict=True)],
        {"": rates},
        (YELLOW,),
    )
    ax.set_xlabel("Lead before the bonuses, points")
    percent(ax, "Leader does not win")


def floor_losses(group: Group, ax: Axes) -> None:
    rounds = labels.round_names(group)
    bottom, handles = np.zeros(len(rounds)), {}
    for cause, color in (("marker", YELLOW), ("forced", BLACK), ("chosen", RED), ("unknown", WHITE)):
        heights = values_of(group.series(f"floor-{cause}-by-round")[: len(rounds)])
        if heights.any() or cause == "marker":
            handles["no deal known" if cause == "unknown" else cause] = ax.bar(
                rounds, heights, 0.62, bottom=bottom, color=color
            )
        bottom += heights
    legend(ax, list(handles.values())[::-1], list(handles)[::-1])
    ax.set(xlabel="Round", ylabel="Points lost a player", ylim=(0, max(0.5, bottom.max() * 1.08)))
    ax.grid(axis="y")


def floor_timing(group: Group, ax: Axes) -> None:
    bars(ax, labels.MOVES_LEFT[::-1], {"": group.series("floor-by-moves-left")[::-1]}, (RED,), least=0)
    ax.set(xlabel="Moves still to come in the round", ylabel="Floor cost a move")


def marker_value(group: Group, ax: Axes) -> None:
    dots(ax, [(name, group.one(figure)) for figure, name in labels.MARKER.items()])
    ax.set_xlabel("Points of the marker's taker less the others', within pairings")


def turn_order(group: Group, ax: Axes) -> None:
    bars(ax, labels.TURNS[: group.key.player_count], {"": group.series("turn-win-rate")}, (BLUE,))
    ax.axhline(1 / group.key.player_count, color=INK, linewidth=0.8, linestyle=":")
    ax.set_xlabel("Turn in round 1 (dotted: an even share)")
    percent(ax, "Win rate")


def points_per_move(group: Group, ax: Axes) -> None:
    rounds = labels.round_names(group)
    bars(ax, rounds, {"": group.series("move-points-by-round")[: len(rounds)]}, (BLUE,))
    ax.set(xlabel="Round", ylabel="Net points a move")


def line_points(group: Group, ax: Axes) -> None:
    per_tile = [*group.series("line-points-per-tile"), UNKNOWN]
    bars(
        ax,
        labels.TARGETS,
        {"a move, net\nof its floor": group.series("move-points-by-line"), "a tile": per_tile},
        (BLUE, YELLOW),
    )
    ax.set_ylabel("Points")


def stranded_tiles(group: Group, ax: Axes) -> None:
    bars(ax, labels.TARGETS[:5], {"": group.series("line-stranded-rate")}, (BLACK,))
    percent(ax, "Tiles that never scored")


def wall_heat_map(group: Group, ax: Axes) -> None:
    filled = values_of(group.series("cell-fill-rate")).reshape(5, 5)
    shades = LinearSegmentedColormap.from_list("wall", ["#f6f4ee", WHITE, BLUE])
    for (row, column), share in np.ndenumerate(filled):
        ax.add_patch(Rectangle((column + 0.53, row + 0.54), 0.94, 0.92, color=shades(share), linewidth=0))
        ax.text(column + 1, row + 1, f"{share:.0%}", ha="center", va="center", color="white" if share > 0.78 else INK)
        if group.key.wall == "standard":
            tile = TILE_COLORS[printed_color(row + 1, column + 1)]
            ax.plot(column + 0.65, row + 1, "s", color=tile, markersize=8, markeredgecolor="white")
    ax.set(xlim=(0.5, 5.5), ylim=(5.5, 0.5), xticks=range(1, 6), yticks=range(1, 6), ylabel="Row")
    ax.set_xlabel("Column (share of walls with the cell filled at the end)")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def first_round(group: Group, ax: Axes) -> None:
    dots(ax, [(name, group.one(figure)) for figure, name in labels.FIRST_ROUND.items()])
    ax.set_xlabel("Points of final margin, within pairings")


def early_finish(group: Group, ax: Axes) -> None:
    series = {
        "finished a row\nin round 5": group.series("ended-win-rate"),
        "could have,\nand did not": group.series("waited-win-rate"),
    }
    bars(ax, measures.STANDING_NAMES, {**series}, (BLUE, WHITE))
    ax.set_xlabel("Standing after round 4")
    percent(ax, "Win rate", whole=True)


def bonus_rates(group: Group, ax: Axes) -> None:
    bars(
        ax,
        labels.BONUSES,
        {"winners": group.series("winner-bonus-rate"), "others": group.series("other-bonus-rate")},
        (BLUE, WHITE),
    )
    percent(ax, "Players with the bonus", whole=True)


def habits(group: Group, ax: Axes) -> None:
    differences, _ = group.habits()
    dots(ax, sorted((row for row in differences.items() if row[0] != "score"), key=lambda row: row[1].value))
    ax.set_xlabel(f"Points a game that {label(group.focus.player or '', 20)} gains or loses")


def _reviewed(group: Group, figure: str, size: int) -> dict[str, Any]:
    return {
        label(name, 18) + " " * len(prefix): group.series(prefix + figure)[:size]
        for prefix, name in labels.reviewed_sides(group)
        if group.one(prefix + "loss").is_known
    }


def accuracy(group: Group, ax: Axes) -> None:
    rounds = labels.round_names(group)
    if series := _reviewed(group, "loss-by-round", len(rounds)):
        bars(ax, rounds, series, (BLUE, WHITE), least=0)
    ax.set(xlabel="Round" if series else "None of these games is reviewed", ylabel="Points lost a decision")


def mistake_kinds(group: Group, ax: Axes) -> None:
    if series := _reviewed(group, "loss-by-kind", len(labels.MISTAKES)):
        bars(ax, [name.replace(" ", "\n", 1) for name in labels.MISTAKES], series, (RED, WHITE), least=0)
    ax.set(xlabel="" if series else "None of these games is reviewed", ylabel="Points lost a game")


def player_counts(groups: Sequence[Group], ax: Axes) -> None:
    series = {f"{group.key.player_count} players": group.series("winner-sources") for group in groups}
    bars(ax, measures.SOURCES, {**series}, (BLUE, YELLOW, RED))
    ax.set_ylabel("The winner's points a game")


def score_race(game: GameRows, ax: Axes) -> None:
    players, handles = game["players"], []
    rounds = dict.fromkeys(str(row["round_number"]) for row in game["rounds"])
    is_finished = game["games"][0]["status"] == "valid"
    for player, color, marker in zip(players, SEAT_COLORS, "osD^", strict=False):
        scores = [
            player["start_score"],
            *(row["running_score"] for row in game["rounds"] if row["player"] == player["player"]),
        ]
        handles += ax.plot([*scores, *[player["score"]] * is_finished], color=color, marker=marker, markersize=5)
    ticks = ["start", *rounds, *["bonuses"] * is_finished]
    shown = [*range(0, len(ticks) - 1, 1 + len(ticks) // 14), len(ticks) - 1]
    ax.set_xticks(shown, [ticks[place] for place in shown])
    names = seat_labels(label(player["name"], 18) for player in players)
    legend(ax, handles, [f"{name}: {player['score']}" for name, player in zip(names, players, strict=True)])
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel="After round", ylabel="Score")
    ax.grid(axis="y")
