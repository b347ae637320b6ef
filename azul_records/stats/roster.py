"""Results by player: totals, who beat whom, and by day."""

from __future__ import annotations

import math
from collections import Counter
from typing import NamedTuple

import numpy as np

from azul_records.stats.estimates import UNKNOWN, Array, Estimate, mean, rate, rate_of_sets, sums_of, trials_of_sets
from azul_records.stats.pairing import Pairing, add_couples, placed_above, seat_pairs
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


def _rate(sums: Array, coupled: Array) -> Estimate:
    return rate_of_sets(sums + coupled) if coupled.any() else rate(sums)


class Roster:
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
        self._days: dict[tuple[int, int], Array] = {}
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
        same = ids[:, :, None] == ids[:, None, :]
        held = same.sum(axis=2)
        counts = (ids >= 0) & (same.argmax(axis=2) == np.arange(self.seats))
        for sums, values in ((self._wins, win_share), (self._scores, score)):
            known = counts & (values == values)
            top, bottom = (same * values[:, None, :]).sum(axis=2)[known], held[known]
            for index, part in enumerate((None, top, bottom, top * top, bottom * bottom, top * bottom)):
                sums[:, index] += np.bincount(ids[known], part, MOST_NAMES)
        pairs = self._pair_slots(ids)
        np.add.at(self._pair_wins, pairs[pairs >= 0], placed_above(place)[pairs >= 0])
        if len(ids):
            self._add_sets(ids, deals, {"win_share": win_share, "score": score, "margin": margin, "place": place})
        followed = counts & (ids < _MOST_FOLLOWED) & (days != NO_DAY)[:, None]
        shares = ((same * win_share[:, None, :]).sum(axis=2) / held)[followed]
        keys, back = np.unique(
            np.broadcast_to(days[:, None], ids.shape)[followed] * _MOST_FOLLOWED + ids[followed], return_inverse=True
        )
        totals = np.stack([np.bincount(back, part, len(keys)) for part in (None, shares, shares**2)], axis=1)
        for key, total in zip(keys.tolist(), totals, strict=True):
            self._days[divmod(key, _MOST_FOLLOWED)] = self._days.get(divmod(key, _MOST_FOLLOWED), 0) + total

    def _pair_slots(self, ids: Array) -> Array:
        """By game, the number of each ordered pair of its players; -1 for a name with itself, or beyond the roster."""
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
        """The factor by which pairing changes the uncertainty of a player's results."""
        if not self._coupled["win_share"][number].any():
            return 1.0
        over_sets = self._wins[number] + self._coupled["win_share"][number]
        return math.sqrt(trials_of_sets(self._wins[number]) / trials_of_sets(over_sets))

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
                value = float(ratings[index])
                reach = 1.96 * float(errors[index]) * self._narrowing(number)
                rating = Estimate(
                    round(value, 1) + 0.0, round(value - reach, 1), round(value + reach, 1), int(self._wins[number, 0])
                )
            score = mean(self._scores[number] + self._coupled["score"][number], 0)
            standings.append(Standing(name, rating, self.win_rate(number), score, int(pools[index]) + 1))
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
        found = []
        for (a, b), games in met.most_common(limit):
            slot = self._pairs.numbers[active[a][1] << NAME_BITS | active[b][1]]
            share = _rate(sums_of(games, wins[a, b], wins[a, b]), self._coupled_pairs[slot])
            found.append((active[a][0], active[b][0], share))
        return found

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
