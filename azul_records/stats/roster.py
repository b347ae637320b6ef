"""Results by player: totals, who beat whom, and by day."""

from __future__ import annotations

from collections import Counter
from itertools import permutations
from typing import NamedTuple

import numpy as np

from azul_records.stats.estimates import UNKNOWN, Array, Estimate, mean, rate, sums_of
from azul_records.stats.ratings import bradley_terry
from azul_records.stats.strata import Numbering

NAME_BITS = 13
MOST_NAMES = 2**NAME_BITS
MOST_RATED, _MOST_PAIRS, _MOST_FOLLOWED, _PERIODS = 600, 400_000, 100, 10
NO_DAY = np.iinfo(np.int64).min


class Standing(NamedTuple):
    name: str
    rating: Estimate
    win_rate: Estimate
    score: Estimate
    pool: int  # ratings compare only within a pool; 1 is the one that played most


class Trend(NamedTuple):
    starts: list[str]
    win_rates: dict[str, list[Estimate]]


class Roster:
    def __init__(self, seats: int, favored: list[str]):
        self.seats, self._favored, self.games = seats, favored, 0
        self.names = Numbering(MOST_NAMES)
        self.names.of(favored)
        self._wins, self._scores = np.zeros((MOST_NAMES, 6)), np.zeros((MOST_NAMES, 6))
        self._pairs = Numbering(_MOST_PAIRS)
        self._pair_wins = np.zeros(_MOST_PAIRS)
        self._days: dict[tuple[int, int], Array] = {}

    def add(self, ids: Array, *, days: Array, win_share: Array, score: Array, place: Array) -> None:
        """Arrays by game and seat. A name that holds two seats of a game counts as one observation.

        The score is NaN in a game that stopped early.
        """
        self.games += len(ids)
        same = ids[:, :, None] == ids[:, None, :]
        held = same.sum(axis=2)
        counts = (ids >= 0) & (same.argmax(axis=2) == np.arange(self.seats))
        for sums, values in ((self._wins, win_share), (self._scores, score)):
            known = counts & (values == values)
            top, bottom = (same * values[:, None, :]).sum(axis=2)[known], held[known]
            for index, part in enumerate((None, top, bottom, top * top, bottom * bottom, top * bottom)):
                sums[:, index] += np.bincount(ids[known], part, MOST_NAMES)
        ours, theirs = np.array(list(permutations(range(self.seats), 2))).T
        first, second = ids[:, ours].ravel(), ids[:, theirs].ravel()
        pairs = self._pairs.of_values(
            np.where((first != second) & (first >= 0) & (second >= 0), first << NAME_BITS | second, -1)
        )
        above = (np.sign(place[:, theirs] - place[:, ours]).ravel() + 1) / 2
        np.add.at(self._pair_wins, pairs[pairs >= 0], above[pairs >= 0])
        followed = counts & (ids < _MOST_FOLLOWED) & (days != NO_DAY)[:, None]
        shares = ((same * win_share[:, None, :]).sum(axis=2) / held)[followed]
        keys, back = np.unique(
            np.broadcast_to(days[:, None], ids.shape)[followed] * _MOST_FOLLOWED + ids[followed], return_inverse=True
        )
        totals = np.stack([np.bincount(back, part, len(keys)) for part in (None, shares, shares**2)], axis=1)
        for key, total in zip(keys.tolist(), totals, strict=True):
            self._days[divmod(key, _MOST_FOLLOWED)] = self._days.get(divmod(key, _MOST_FOLLOWED), 0) + total

    def _active(self) -> list[tuple[str, int]]:
        """Names with their numbers: the favored ones, then by games played."""
        met = [(str(name), number) for name, number in self.names.numbers.items() if self._wins[number, 0]]
        return sorted(met, key=lambda entry: (entry[0] not in self._favored, -self._wins[entry[1], 0], entry[0]))

    def _wins_among(self, numbers: list[int]) -> dict[tuple[int, int], float]:
        place = {number: index for index, number in enumerate(numbers)}
        pairs = ((divmod(int(str(key)), MOST_NAMES), slot) for key, slot in self._pairs.numbers.items())
        return {(place[a], place[b]): self._pair_wins[slot] for (a, b), slot in pairs if a in place and b in place}

    def standings(self) -> list[Standing]:
        """The most active players, best first."""
        active = self._active()[:MOST_RATED]
        wins = self._wins_among([number for _, number in active])
        ratings, errors, pools = bradley_terry(len(active), wins, self.seats)
        standings = []
        for index, (name, number) in enumerate(active):
            rating = UNKNOWN
            if errors[index]:
                value, reach = float(ratings[index]), 1.96 * float(errors[index])
                rating = Estimate(
                    round(value, 1) + 0.0, round(value - reach, 1), round(value + reach, 1), int(self._wins[number, 0])
                )
            standings.append(
                Standing(name, rating, rate(self._wins[number]), mean(self._scores[number], 0), int(pools[index]) + 1)
            )
        return sorted(standings, key=lambda entry: (entry.pool, -np.nan_to_num(entry.rating.value), entry.name))

    def player_count(self) -> int:
        return int(np.count_nonzero(self._wins[:, 0]))

    def rivalries(self, limit: int) -> list[tuple[str, str, Estimate]]:
        """The pairs that met most, of the favored names if any, with how often the first placed above the second."""
        active = self._active()[:MOST_RATED]
        wins = self._wins_among([number for _, number in active])
        met = Counter(
            {
                (a, b): won + wins.get((b, a), 0)
                for (a, b), won in sorted(wins.items())
                if (won, b) > (wins.get((b, a), 0), a)
                and (not self._favored or active[a][0] in self._favored or active[b][0] in self._favored)
            }
        )
        return [
            (active[a][0], active[b][0], rate(sums_of(games, wins[a, b], wins[a, b])))
            for (a, b), games in met.most_common(limit)
        ]

    def trend(self, limit: int) -> Trend | None:
        days = {day for day, _ in self._days}
        if len(days) < 2:
            return None
        first = min(days)
        width = -(-(max(days) - first + 1) // _PERIODS)
        periods = (max(days) - first) // width + 1
        totals = np.zeros((_MOST_FOLLOWED, periods, 3))
        for (day, number), total in sorted(self._days.items()):
            totals[number, (day - first) // width] += total
        shown = [(name, number) for name, number in self._active() if number < _MOST_FOLLOWED and totals[number].any()][
            :limit
        ]
        starts = [str(np.datetime64(first + period * width, "D")) for period in range(periods)]
        return Trend(starts, {name: [rate(sums_of(*total)) for total in totals[number]] for name, number in shown})
