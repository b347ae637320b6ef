"""Results by player: totals, who beat whom, and by day."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from azul_records.stats.estimates import (
    GAMES,
    UNKNOWN,
    Array,
    Estimate,
    amount,
    mean,
    rate,
    rate_of_sets,
    sums_of,
    terms_of,
    trials_of_sets,
)
from azul_records.stats.pairing import Pairing, add_couples, placed_above, seat_pairs
from azul_records.stats.ratings import bradley_terry
from azul_records.stats.strata import Numbering

NO_DAY = np.iinfo(np.int64).min
NAME_BITS = 13
MOST_NAMES = 2**NAME_BITS
MOST_RATED = 600
_MOST_PAIRS = 400_000
_MOST_FOLLOWED = 100  # players whose results are kept by day
_PERIODS = 10


class Standing(NamedTuple):
    name: str
    rating: Estimate
    win_rate: Estimate
    score: Estimate
    pool: int  # ratings compare only within a pool; 1 is the one that played most


class Trend(NamedTuple):
    starts: list[str]
    win_rates: dict[str, list[Estimate]]


class Rivalry(NamedTuple):
    """`share` is how often the first placed above the second."""

    first: str
    second: str
    share: Estimate


class _Player(NamedTuple):
    name: str
    number: int


def _rate(sums: Array, coupled: Array) -> Estimate:
    return rate_of_sets(sums + coupled) if coupled.any() else rate(sums)


class Roster:
    """The `favored` names get the first numbers, and a place in every list."""

    def __init__(self, seats: int, favored: list[str]):
        self.seats = seats
        self.games = 0
        self._favored = favored
        self.names = Numbering(MOST_NAMES)
        self.names.of(favored)
        self._wins = np.zeros((MOST_NAMES, 6))
        self._scores = np.zeros((MOST_NAMES, 6))
        self._pairs = Numbering(_MOST_PAIRS)
        self._pair_wins = np.zeros(_MOST_PAIRS)
        self._days: dict[tuple[int, int], Array] = {}  # by day and player
        # What to add to sums over games to make them sums over sets of paired games.
        self._pairing = Pairing(seats)
        self._coupled = {name: np.zeros((MOST_NAMES, 6)) for name in ("win_share", "score", "margin")}
        self._coupled_pairs = np.zeros((_MOST_PAIRS, 6))

    def add(
        self, ids: Array, *, days: Array, deals: Array, win_share: Array, score: Array, margin: Array, place: Array
    ) -> None:
        """Arrays by game and seat. A name that holds two seats of a game counts as one observation.

        The score and the margin are NaN in a game that stopped early.
        """
        self.games += len(ids)
        is_same = ids[:, :, None] == ids[:, None, :]
        held = is_same.sum(axis=2)
        is_first_seat = (ids >= 0) & (is_same.argmax(axis=2) == np.arange(self.seats))
        wins = (is_same * win_share[:, None, :]).sum(axis=2)
        scores = (is_same * score[:, None, :]).sum(axis=2)
        for sums, totals in ((self._wins, wins), (self._scores, scores)):
            counts = is_first_seat & ~np.isnan(totals)
            for column, terms in enumerate(terms_of(totals[counts], held[counts]).T):
                sums[:, column] += np.bincount(ids[counts], terms, MOST_NAMES)
        pairs = self._pair_slots(ids)
        np.add.at(self._pair_wins, pairs[pairs >= 0], placed_above(place)[pairs >= 0])
        if len(ids):
            self._add_sets(ids, deals, {"win_share": win_share, "score": score, "margin": margin, "place": place})
        games, seats = np.nonzero(is_first_seat & (ids < _MOST_FOLLOWED) & (days != NO_DAY)[:, None])
        self._add_days(days[games], ids[games, seats], (wins / held)[games, seats])

    def _add_days(self, days: Array, ids: Array, shares: Array) -> None:
        # One number for a day and a player, since numpy finds distinct rows far more slowly.
        keys, back = np.unique(days * _MOST_FOLLOWED + ids, return_inverse=True)
        totals = np.zeros((len(keys), 6))
        np.add.at(totals, back, terms_of(shares, np.ones(len(shares))))
        for key, total in zip(keys.tolist(), totals, strict=True):
            day_and_player = divmod(key, _MOST_FOLLOWED)
            self._days[day_and_player] = self._days.get(day_and_player, 0) + total

    def _pair_slots(self, ids: Array) -> Array:
        """Returns, by game, the number of each ordered pair of its players; -1 for a name with itself, or beyond the
        roster.
        """
        ours, theirs = seat_pairs(self.seats)
        first = ids[:, ours]
        second = ids[:, theirs]
        keys = np.where((first != second) & (first >= 0) & (second >= 0), first << NAME_BITS | second, -1)
        return self._pairs.of_values(keys.ravel()).reshape(keys.shape)

    def _add_sets(self, ids: Array, deals: Array, values: dict[str, Array]) -> None:
        earlier, later = self._pairing.couples(ids, deals, values)
        if not len(later["ids"]):
            return
        for name, sums in self._coupled.items():
            add_couples(sums, later["ids"], earlier[name], later[name])
        pairs = self._pair_slots(later["ids"])
        add_couples(self._coupled_pairs, pairs, placed_above(earlier["place"]), placed_above(later["place"]))

    @property
    def has_sets(self) -> bool:
        return bool(self._coupled["win_share"].any())

    def win_rate(self, number: int) -> Estimate:
        """Returns the win rate of the player with this number."""
        return _rate(self._wins[number], self._coupled["win_share"][number])

    def margin(self, number: int, sums: Array) -> Estimate:
        """Returns the mean margin of the player with this number, given its sums over games."""
        return mean(sums + self._coupled["margin"][number])

    def _narrowing(self, number: int) -> float:
        """Returns the factor by which pairing changes the uncertainty of a player's results."""
        if not self._coupled["win_share"][number].any():
            return 1.0
        over_sets = self._wins[number] + self._coupled["win_share"][number]
        return math.sqrt(trials_of_sets(self._wins[number]) / trials_of_sets(over_sets))

    def _active(self) -> list[_Player]:
        """Returns the favored players, then the others by games played."""
        players = [_Player(str(name), number) for name, number in self.names.numbers.items()]
        players = [player for player in players if self._games_of(player)]
        return sorted(players, key=lambda each: (each.name not in self._favored, -self._games_of(each), each.name))

    def _games_of(self, player: _Player) -> int:
        return int(self._wins[player.number, GAMES])

    def _wins_among(self, players: list[_Player]) -> dict[tuple[int, int], float]:
        """Returns, by two places in the list, how often the first placed above the second."""
        places = {player.number: place for place, player in enumerate(players)}
        wins = {}
        for pair, slot in self._pairs.numbers.items():
            assert isinstance(pair, int)
            first, second = divmod(pair, MOST_NAMES)
            if first in places and second in places:
                wins[places[first], places[second]] = self._pair_wins[slot]
        return wins

    def standings(self) -> list[Standing]:
        """Returns the most active players, by pool and best first."""
        active = self._active()[:MOST_RATED]
        ratings = bradley_terry(len(active), self._wins_among(active), self.seats)
        standings = []
        for player, value, error, pool in zip(active, *(column.tolist() for column in ratings), strict=True):
            rating = UNKNOWN
            if error:
                reach = 1.96 * error * self._narrowing(player.number)
                low = round(value - reach, 1)
                high = round(value + reach, 1)
                rating = Estimate(round(value, 1) + 0.0, low, high, self._games_of(player))
            score = amount(self._scores[player.number] + self._coupled["score"][player.number])
            standings.append(Standing(player.name, rating, self.win_rate(player.number), score, pool + 1))
        return sorted(standings, key=lambda entry: (entry.pool, -np.nan_to_num(entry.rating.value), entry.name))

    def player_count(self) -> int:
        """Returns how many names have a game."""
        return int(np.count_nonzero(self._wins[:, GAMES]))

    def rivalries(self, limit: int) -> list[Rivalry]:
        """Returns the pairs that met most, the better first. Where names are favored, only their pairs."""
        active = self._active()[:MOST_RATED]
        wins = self._wins_among(active)
        met: Counter[tuple[int, int]] = Counter()
        for (first, second), won in sorted(wins.items()):
            lost = wins.get((second, first), 0)
            is_better = won > lost or (won == lost and first < second)
            is_wanted = not self._favored or active[first].name in self._favored or active[second].name in self._favored
            if is_better and is_wanted:
                met[first, second] = round(won + lost)
        rivalries = []
        for (first, second), games in met.most_common(limit):
            slot = self._pairs.numbers[active[first].number << NAME_BITS | active[second].number]
            sums = sums_of(games, wins[first, second], wins[first, second])
            rivalries.append(Rivalry(active[first].name, active[second].name, _rate(sums, self._coupled_pairs[slot])))
        return rivalries

    def trend(self, limit: int) -> Trend | None:
        """Returns the win rates of the most active players in equal periods. None without two dates."""
        days = {day for day, _ in self._days}
        if len(days) < 2:
            return None
        first = min(days)
        width = math.ceil((max(days) - first + 1) / _PERIODS)
        periods = (max(days) - first) // width + 1
        totals = np.zeros((_MOST_FOLLOWED, periods, 6))
        for (day, number), total in sorted(self._days.items()):
            totals[number, (day - first) // width] += total
        dated = [each for each in self._active() if each.number < _MOST_FOLLOWED and totals[each.number].any()]
        starts = [str(np.datetime64(first + period * width, "D")) for period in range(periods)]
        return Trend(starts, {player.name: list(map(rate, totals[player.number])) for player in dated[:limit]})
