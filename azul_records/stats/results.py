"""Results by player: wins, scores, who placed above whom, and ratings.

Games that are played on the same deals from different seats are a set. Their luck cancels, so a set is one observation.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from azul_records.stats.estimates import (
    BOTTOM,
    GAMES,
    TOP,
    UNKNOWN,
    Array,
    Estimate,
    amount,
    mean,
    rate,
    rate_of_sets,
    trials_of_sets,
)
from azul_records.stats.ratings import bradley_terry
from azul_records.stats.tally import six_sums

MOST_NAMES = 2**13
MOST_RATED = 600
_MOST_PAIRS = 400_000
_MOST_FOLLOWED = 100  # players whose results are kept by day
_PERIODS = 10
_OUTCOMES = ["win_share", "score", "margin"]


class Standing(NamedTuple):
    name: str
    rating: Estimate
    win_rate: Estimate
    score: Estimate
    margin: Estimate
    pool: int  # ratings compare only within a pool; 1 is the one that played most


class Rivalry(NamedTuple):
    """`share` is how often the first placed above the second."""

    first: str
    second: str
    share: Estimate


def _share(by_set: Array, games: float) -> Estimate:
    found = rate_of_sets(by_set) if by_set[GAMES] < games else rate(by_set)
    return found._replace(games=round(games))


class Results:
    """Takes games in order, piece by piece. The `favored` names have a place in every list."""

    def __init__(self, seats: int, favored: Sequence[str]):
        self.seats = seats
        self._favored = favored
        self._numbers = {name: number for number, name in enumerate(favored)}
        self._open_set: pd.DataFrame | None = None  # the next piece may go on with it
        self._sums: dict[str, pd.DataFrame] = {}

    def add(self, players: pd.DataFrame) -> None:
        """Take in a row for each seat: `name`, `day`, `place`, the outcomes, and `meeting`.

        That is equal for games of the same players on the same first deal, and missing where a game is in no set.
        """
        for name in players["name"].unique():
            if len(self._numbers) < MOST_NAMES:
                self._numbers.setdefault(name, len(self._numbers))
        rows = players.assign(name=players["name"].map(self._numbers).astype(float))
        rows = pd.concat([self._open_set, rows], ignore_index=True)
        meetings = rows["meeting"].iloc[:: self.seats]
        runs = meetings.ne(meetings.shift()).fillna(True).cumsum()
        starts_set = runs.groupby(runs).cumcount() % self.seats == 0
        rows["set"] = starts_set.cumsum().repeat(self.seats).to_numpy()
        is_open = rows["set"] == rows["set"].iloc[-1]
        self._open_set = rows[is_open]
        self._count(rows[~is_open])

    def _count(self, rows: pd.DataFrame) -> None:
        rows = rows.assign(game=rows.index // self.seats).dropna(subset="name").astype({"name": int})
        for unit in ("game", "set"):
            self._add_sums(unit, rows[_OUTCOMES], rows[unit], rows["name"])

        places = rows[["game", "set", "name", "place"]]
        pairs = places.merge(places, on=["game", "set"], suffixes=("", "_rival"))
        pairs = pairs[pairs["name"] != pairs["name_rival"]]
        is_tie = pairs["place"] == pairs["place_rival"]
        above = (pairs["place"] < pairs["place_rival"]).astype(float).mask(is_tie, 0.5)
        self._add_sums("pairs", pd.DataFrame(above), pairs["set"], pairs["name"] * MOST_NAMES + pairs["name_rival"])

        dated = rows[rows["day"].notna() & (rows["name"] < _MOST_FOLLOWED)]
        days = dated["day"].to_numpy().astype("datetime64[D]").astype(np.int64)
        self._add_sums("days", dated[["win_share"]], dated["game"], dated["name"] + days * _MOST_FOLLOWED)

    def _add_sums(self, name: str, values: pd.DataFrame, units: pd.Series, keys: pd.Series) -> None:
        codes, distinct = keys.factorize(sort=True)
        found = six_sums(values.to_numpy(float), values.notna().to_numpy(), units.to_numpy(), codes, len(distinct))
        sums = pd.DataFrame(found.reshape(len(distinct), 6 * values.shape[1]), distinct)
        if name in self._sums:
            sums = pd.concat([self._sums[name], sums]).groupby(level=0, sort=False).sum()
        self._sums[name] = sums.head(_MOST_PAIRS)

    @cached_property
    def _totals(self) -> dict[str, pd.DataFrame]:
        """The sums of all games. No more can be added once they are asked for."""
        assert self._open_set is not None
        self._count(self._open_set)
        return self._sums

    @property
    def player_count(self) -> int:
        """How many names have a game."""
        return len(self._totals["game"])

    def has_player(self, name: str) -> bool:
        return name in self._numbers

    @property
    def most_active(self) -> str:
        """The name of the player with the most games, or of the first favored one."""
        return next(iter(self._active.values()))

    @property
    def has_sets(self) -> bool:
        return bool(self._totals["set"][GAMES].sum() < self._totals["game"][GAMES].sum())

    @cached_property
    def _active(self) -> dict[int, str]:
        """The players who get a rating, by number: the favored, and then those with the most games."""
        games = self._totals["game"][GAMES].to_dict()
        played = [(name, number) for name, number in self._numbers.items() if number in games]
        played.sort(key=lambda player: (player[0] not in self._favored, -games[player[1]], player[0]))
        return {number: name for name, number in played[:MOST_RATED]}

    @cached_property
    def _pairs(self) -> pd.DataFrame:
        """The six sums of placing above a rival, with both players' places among the active as `first` and `second`."""
        pairs = self._totals["pairs"]
        active = pd.Index(self._active)
        first, second = map(active.get_indexer, divmod(pairs.index, MOST_NAMES))
        return pairs.assign(first=first, second=second)[(first >= 0) & (second >= 0)]

    @cached_property
    def standings(self) -> list[Standing]:
        """The most active players, by pool and best first."""
        wins = {(first, second): won for first, second, won in self._pairs[["first", "second", TOP]].itertuples(False)}
        ratings = bradley_terry(len(self._active), wins, self.seats)
        by_player = zip(self._active, *(column.tolist() for column in ratings), strict=True)
        standings = [self._standing(*player) for player in by_player]
        return sorted(standings, key=lambda entry: (entry.pool, -np.nan_to_num(entry.rating.value), entry.name))

    def _standing(self, number: int, value: float, error: float, pool: int) -> Standing:
        wins, scores, _ = self._totals["game"].loc[number].to_numpy().reshape(-1, 6)
        set_wins, set_scores, set_margins = self._totals["set"].loc[number].to_numpy().reshape(-1, 6)
        rating = UNKNOWN
        if error:
            reach = 1.96 * error * math.sqrt(trials_of_sets(wins) / trials_of_sets(set_wins))
            rating = Estimate(round(value, 1) + 0.0, round(value - reach, 1), round(value + reach, 1), int(wins[GAMES]))
        score = amount(set_scores)._replace(games=int(scores[GAMES]))
        margin = mean(set_margins)._replace(games=int(scores[GAMES]))
        return Standing(self._active[number], rating, _share(set_wins, wins[GAMES]), score, margin, pool + 1)

    def rivalries(self, limit: int) -> list[Rivalry]:
        """Returns the pairs that met most, the better first. Where names are favored, only their pairs."""
        names = list(self._active.values())
        pairs = self._pairs.iloc[np.lexsort([self._pairs["second"], self._pairs["first"], -self._pairs[BOTTOM]])]
        lead = 2 * pairs[TOP] - pairs[BOTTOM]
        pairs = pairs[(lead > 0) | ((lead == 0) & (pairs["first"] < pairs["second"]))]
        if favored := [place for place, name in enumerate(names) if name in self._favored]:
            pairs = pairs[pairs["first"].isin(favored) | pairs["second"].isin(favored)]
        return [
            Rivalry(names[first], names[second], _share(np.array(sums), sums[BOTTOM]))
            for *sums, first, second in pairs.head(limit).itertuples(index=False)
        ]

    def trend(self, limit: int) -> dict[tuple[str, str], Estimate]:
        """Returns the most active players' win rates, by the first day of each of some equal periods, and by name."""
        sums = self._totals["days"]
        days, numbers = divmod(sums.index, _MOST_FOLLOWED)
        if days.nunique() < 2:
            return {}
        width = math.ceil((days.max() - days.min() + 1) / _PERIODS)
        by_period = sums.groupby([days - (days - days.min()) % width, numbers]).sum()
        shown = [number for number in self._active if number in numbers][:limit]
        return {
            (str(np.datetime64(start, "D")), self._active[number]): rate(by_period.loc[start, number].to_numpy())
            for start in by_period.index.unique(0)
            for number in shown
            if (start, number) in by_period.index
        }
