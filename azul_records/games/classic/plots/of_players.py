"""The plots that tell players apart. Each function returns the plot of its name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from azul_records.games.classic.plots.of_games import round_labels
from azul_records.games.classic.plots.series import figures_of
from azul_records.games.classic.stats import sides
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.timeline import KINDS, Period
from azul_records.reporting.numbers import better_or_worse, fine, name_label, points, share, signed
from azul_records.reporting.plot import Plot, Reference, Series, well_founded
from azul_records.stats.estimates import UNKNOWN, Estimate, amount, rate

MISTAKES = (
    "dropping tiles", "helping rivals", "misjudging the marker", "missing wall points", "misjudging the ending",
    "spoiling later rounds",
)  # fmt: skip
FEWEST_IN_A_PERIOD = 4
_PARTS = {
    "chosen floor losses": "tiles dropped by choice",
    "forced floor losses": "tiles dropped with no way out",
    "points from neighbors": "points from adjacent tiles",
    "floor losses": "dropped tiles",
    "marker costs": "the marker's cost",
}


def side_names(group: Group) -> dict[str, str]:
    """Returns the name of each side by its figures' prefix: everyone, or the player and then the rivals."""
    player, versus = group.focus
    if player is None:
        return {sides.EVERYONE: "these players"}
    name = name_label(player)
    rivals = "the opponents" if versus is None else name_label(versus)
    return {sides.PLAYER: name, sides.RIVALS: "the others" if rivals == name else rivals}


def _of_periods(estimates: Sequence[Estimate]) -> list[Estimate]:
    return [each if each.games >= FEWEST_IN_A_PERIOD else UNKNOWN._replace(games=each.games) for each in estimates]


def trend(group: Group) -> Plot:
    """Returns the most active players' wins by period."""
    found = group.roster.trend(4)
    labels = found.starts if found else []
    rates = found.win_rates if found else {}
    series = [Series(name_label(name), _of_periods(estimates)) for name, estimates in rates.items()]
    return Plot("trend", "Games won", "Period, by its first day", labels, series, share, "lines")


def player_wins(group: Group) -> Plot:
    """Returns the focus's wins, against an even share."""
    labels = [side_names(group)[sides.PLAYER]]
    even = Reference(1 / group.key.player_count, "an even share")
    return Plot(
        "player-wins", "Games won", "Player", labels, figures_of(group, ["player-win-rate"]), share, "bars", even
    )


def habits(group: Group) -> Plot:
    """The worst part comes first."""
    rows = sorted(group.differences().parts.items(), key=lambda row: row[1].value)
    labels = [_PARTS.get(part, part) for part, _ in rows]
    series = [Series("", [estimate for _, estimate in rows])]
    measure = f"Points a game by which {side_names(group)[sides.PLAYER]} does better or worse"
    return Plot("habits", measure, "Part of the score", labels, series, better_or_worse, "dots")


def _reviewed_sides(group: Group) -> dict[str, str]:
    return {prefix: name for prefix, name in side_names(group).items() if group.one(f"{prefix}loss").is_known}


def reviewed_losses(group: Group) -> Plot:
    """Returns each side's points lost a decision."""
    names = _reviewed_sides(group)
    series = [Series("", [group.one(f"{prefix}loss") for prefix in names])]
    return Plot("reviewed-losses", "Points lost a decision", "Player", list(names.values()), series, fine)


def accuracy(group: Group) -> Plot:
    """Returns the points lost a decision, by round."""
    by_side = {name: group.series(f"{prefix}loss-by-round") for prefix, name in _reviewed_sides(group).items()}
    reached = max((sum(each.is_known for each in by_round) for by_round in by_side.values()), default=0)
    series = [Series(name, well_founded(by_round[0].games, by_round[:reached])) for name, by_round in by_side.items()]
    return Plot("accuracy", "Points lost a decision", "Round", round_labels(group)[:reached], series, fine)


def mistake_kinds(group: Group) -> Plot:
    """Returns each side's points lost by kind of mistake."""
    series = [Series(name, group.series(f"{prefix}loss-by-kind")) for prefix, name in _reviewed_sides(group).items()]
    return Plot("mistake-kinds", "Points lost to mistakes, a game", "Kind", MISTAKES, series, points)


def luck(group: Group) -> Plot:
    """Returns what the deals were worth to the focus."""
    series = [Series("", [group.one("player-luck")])]
    labels = [side_names(group)[sides.PLAYER]]
    return Plot("luck", "Points a game that the deals were worth", "Player", labels, series, signed, "dots")


def _period_labels(periods: Sequence[Period]) -> list[str]:
    labels = []
    for first, last, _ in periods:
        if isinstance(first, str):
            labels.append(first if first == last else f"{first} to {last}")
        else:
            labels.append(f"game {first:,}" if first == last else f"games {first:,} to {last:,}")
    return labels


def wins_over_time(group: Group) -> Plot:
    """Returns the focus's wins by period."""
    periods = group.timelines["results"].periods()
    series = [Series("", _of_periods([rate(period.sums[0]) for period in periods]))]
    return Plot("wins-over-time", "Games won", "Period", _period_labels(periods), series, share)


def accuracy_over_time(group: Group) -> Plot:
    """Returns the focus's points lost a decision, by period."""
    periods = group.timelines["reviews"].periods()
    series = [Series("", _of_periods([amount(period.sums[0]) for period in periods]))]
    return Plot("accuracy-over-time", "Points lost a decision", "Period", _period_labels(periods), series, fine)


def mistakes_over_time(group: Group) -> Plot:
    """Returns the focus's points lost by kind of mistake, for each period."""
    periods = group.timelines["reviews"].periods()
    series = [
        Series(label, _of_periods([amount(sums) for sums in period.sums[KINDS]]))
        for label, period in zip(_period_labels(periods), periods, strict=True)
    ]
    return Plot("mistakes-over-time", "Points lost to mistakes, a game", "Kind", MISTAKES, series, points)


def first_and_last(by_period: Plot) -> Plot:
    """Returns a plot that has a series a period, with only its first and its last."""
    return replace(by_period, name="mistakes-then-and-now", series=[by_period.series[0], by_period.series[-1]])
