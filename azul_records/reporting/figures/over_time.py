"""One player's figures by period: by date where every game has one, and else by the games' order."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from azul_records.reporting import numbers
from azul_records.reporting.figure import FEWEST_OF_A_PLAYER, derived_figure
from azul_records.reporting.figures.of_reviews import MISTAKES, lost_by_habit, lost_by_kind, reviewed_moves
from azul_records.reporting.sample import Sample
from azul_records.stats import estimates
from azul_records.stats.tally import MOST_SEATS, amount, frame_of, games_of, mean, ratio, share

if TYPE_CHECKING:
    from azul_records.reporting.group import Group

_MOST_PERIODS = 5
_COST = "cost of "


class Period(NamedTuple):
    """`first` and `last` are ISO dates, or numbers of games from 1."""

    first: str | int
    last: str | int

    def __str__(self) -> str:
        if isinstance(self.first, str):
            return self.first if self.first == self.last else f"{self.first} to {self.last}"
        return f"game {self.first:,}" if self.first == self.last else f"games {self.first:,} to {self.last:,}"


class Timeline(NamedTuple):
    """A row for each game, with its `period` as a label. There is no period where there are fewer than two games."""

    games: pd.DataFrame
    periods: list[Period]

    @property
    def is_dated(self) -> bool:
        return any(isinstance(period.first, str) for period in self.periods)

    @property
    def has_other_opponents(self) -> bool:
        """Whether most games of the first or last period are against opponents whom the other hardly has."""
        first, *_, last = (games.value_counts(normalize=True) for _, games in self.games.groupby("period")["opponents"])
        return bool(first.sub(last, fill_value=0).abs().max() > 0.5)


def own_results(sample: Sample) -> pd.DataFrame:
    """Returns a row for each game of the player: its day, their share of the win, and a number for the opponents."""
    return _by_game(sample, sample.players[["win_share"]].assign(opponents=sample.opponents), sample.is_own)


def own_reviews(sample: Sample) -> pd.DataFrame:
    """Returns a row for each reviewed game of the player: its day, their decisions, and what those lost."""
    decisions = sample.by_seat(sample.once(reviewed_moves)[["points_lost", "was_free"]])
    losses = [decisions, sample.once(lost_by_kind), sample.once(lost_by_habit).add_prefix(_COST)]
    return _by_game(sample, pd.concat(losses, axis=1), sample.is_own & sample.reviews["counts"])


def _by_game(sample: Sample, values: pd.DataFrame, is_chosen: pd.Series) -> pd.DataFrame:
    rows = values.assign(day=sample.of_game("date").dt.floor("D"))[is_chosen]
    return rows.groupby(games_of(rows)).agg(dict.fromkeys(values.columns, "mean") | {"day": "first"})


def timeline_of(pieces: list[pd.DataFrame]) -> Timeline:
    """Returns the games in two to five periods of about equal size. One day is never split."""
    games = pd.concat(pieces, ignore_index=True) if pieces else pd.DataFrame()
    if len(games) < 2:
        return Timeline(games, [])
    is_dated = games["day"].notna().all() and games["day"].nunique() > 1
    moments = games["day"] if is_dated else pd.Series(games.index + 1)
    games_up_to = moments.value_counts().sort_index().cumsum().iloc[:-1]
    count = min(_MOST_PERIODS, max(2, len(games) // estimates.FEWEST_GAMES))
    ends = {(games_up_to - len(games) * part / count).abs().idxmin() for part in range(1, count)}
    places = pd.Index(list(ends)).sort_values().searchsorted(moments)
    bounds = moments.groupby(places).agg(["min", "max"])
    if is_dated:
        bounds = bounds.apply(lambda days: days.dt.strftime("%Y-%m-%d"))
    periods = [Period(*pair) for pair in bounds.to_numpy().tolist()]
    games["period"] = pd.Categorical.from_codes(places, pd.Index(map(str, periods)))
    return Timeline(games.set_axis(np.arange(len(games)) * MOST_SEATS), periods)


@derived_figure("Games won", "Period", numbers.share, needs="player", fewest_games=FEWEST_OF_A_PLAYER)
def wins_over_time(group: Group) -> pd.DataFrame:
    games, periods = group.timeline
    return share(games["win_share"], by=games["period"]).estimates() if periods else frame_of({})


@derived_figure("Points lost on each decision", "Period", numbers.fine, needs="player", fewest_games=FEWEST_OF_A_PLAYER)
def accuracy_over_time(group: Group) -> pd.DataFrame:
    games, periods = group.reviewed_timeline
    if not periods:
        return frame_of({})
    return ratio(games["points_lost"], games["was_free"], by=games["period"], kind=estimates.amount).estimates()


@derived_figure(
    "Points lost to mistakes, a game", "Kind", numbers.points, needs="player", fewest_games=FEWEST_OF_A_PLAYER
)
def mistakes_over_time(group: Group) -> pd.DataFrame:
    games, periods = group.reviewed_timeline
    return amount(games[list(MISTAKES.values())], series=games["period"]).estimates() if periods else frame_of({})


@derived_figure(
    "Points lost by each habit, a game",
    "Habit",
    numbers.points,
    rows="habits",
    needs="player",
    fewest_games=FEWEST_OF_A_PLAYER,
)
def habit_costs_over_time(group: Group) -> pd.DataFrame:
    games, periods = group.reviewed_timeline
    costs = games.filter(like=_COST).rename(columns=lambda name: name.removeprefix(_COST))
    return mean(costs, series=games["period"]).estimates() if periods else frame_of({})
