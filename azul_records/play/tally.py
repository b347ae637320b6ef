"""Keep the score of a match, game by game, and say when it should stop."""

from __future__ import annotations

import hashlib
import math
from collections import Counter, deque
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import msgspec
import numpy as np

from azul_records.core.record import Record
from azul_records.play.results import Interval, MatchResult, Sprt, Standing
from azul_records.stats.estimates import TOP, Array, Estimate, mean, rate_of_sets, ratio_sums, trials_of_sets
from azul_records.stats.ratings import ELO
from azul_records.stats.sequential import SequentialTest

HOPELESS_AFTER = 6  # games, all forfeited
# A match stops after so many rotations in a row that add no set, or, if that is more, so many passes of its openings.
_STALE_ROTATIONS = 10
_STALE_PASSES = 3
_WIN, _ABOVE, _SCORE, _MARGIN = range(4)


class Outcome(NamedTuple):
    """A game's result. The lists are in the order of the entrants; `scores` is None for a game that stopped early."""

    ending: str
    winners: list[bool]
    scores: list[int] | None
    forfeit: str | None  # the game and the reason
    printed: str  # by the player who forfeited
    opening: str | None = None
    key: bytes | None = None  # of the seating, deals and moves, for a game from an opening: only those can repeat

    @classmethod
    def of(cls, record: Record, entrants: Sequence[int], printed: str) -> Outcome:
        """`entrants` says who had each seat."""
        result = record.result
        assert result
        seats = [entrants.index(entrant) + 1 for entrant in range(len(entrants))]
        winners = [seat in (result.winners or seats) for seat in seats]  # without winners it is a draw
        scores = [result.scores[seat - 1] for seat in seats] if result.scores and not result.ending else None
        forfeit = f"game {record.id}: {record.comment}" if result.ending == "forfeited" else None
        key = None
        opening = record.start
        if opening:
            key = hashlib.sha256(msgspec.json.encode([entrants, opening, record.rounds])).digest()[:8]
        return cls(result.ending or "complete", winners, scores, forfeit, printed, opening, key)

    def values(self) -> list[list[float]]:
        """Returns, by entrant: the share of the win and of the rivals placed below; the score, and its margin over
        theirs.
        """
        scores = self.scores or [0] * len(self.winners)
        ranks = [math.inf if won else score for won, score in zip(self.winners, scores, strict=True)]
        rivals = len(ranks) - 1
        values = []
        for won, rank, score in zip(self.winners, ranks, scores, strict=True):
            above = sum(other < rank for other in ranks) + (ranks.count(rank) - 1) / 2
            margin = score - (sum(scores) - score) / rivals
            values.append([1 / sum(self.winners) if won else 0, above / rivals, score, margin])
        return values


class Tally:
    """A set is one game from each seat. Its games may share their deals, so a set is one observation.

    A game that repeats an earlier one is in no set. The other games of its rotation wait for a new one to take its
    place, since alone they would favor a seat.
    """

    def __init__(self, names: Sequence[str], test: SequentialTest | None, openings: int = 0):
        self._names = list(names)
        self._test = test
        self.games = 0
        self._endings: Counter[str] = Counter()
        self._forfeits: Counter[int] = Counter()
        self._first_forfeits: dict[int, Outcome] = {}
        self._waiting: dict[str | None, list[deque[Outcome]]] = {}  # by opening and seating
        self._sums: Array = np.zeros((len(names) * 4, 6))
        self._sets_by_score: Counter[float] = Counter()  # the first player's
        self._log_ratio = 0.0
        self._keys: set[bytes] = set()
        self._repeats = 0
        self._counted = 0
        self._games_since_a_set = 0
        self._most_games_without_a_set = len(names) * max(_STALE_ROTATIONS, _STALE_PASSES * openings)

    def add(self, outcome: Outcome) -> None:
        seating = self.games % len(self._names)
        self.games += 1
        self._games_since_a_set += 1
        self._endings[outcome.ending] += 1
        if outcome.forfeit:
            self._forfeits[outcome.winners.index(False)] += 1
            self._first_forfeits.setdefault(outcome.winners.index(False), outcome)
        if outcome.key in self._keys:
            self._repeats += 1
            return
        if outcome.key:
            self._keys.add(outcome.key)
        waiting = self._waiting.setdefault(outcome.opening, [deque() for _ in self._names])
        waiting[seating].append(outcome)
        if all(waiting):
            self._count_set([games.popleft() for games in waiting])

    def _count_set(self, outcomes: Sequence[Outcome]) -> None:
        self._counted += len(outcomes)
        self._games_since_a_set = 0
        sums = self._sums_of(outcomes)
        self._sums += sums
        if self._test:
            self._sets_by_score[round(sums[_ABOVE, TOP] / len(self._names), 9)] += 1
            self._log_ratio = self._test.log_ratio(self._sets_by_score)

    def _sums_of(self, outcomes: Sequence[Outcome]) -> Array:
        totals = np.zeros((len(self._names), 4))
        games = np.zeros((len(self._names), 4))
        for outcome in outcomes:
            totals += outcome.values()
            games[:, [_WIN, _ABOVE]] += 1
            if outcome.scores:
                games[:, [_SCORE, _MARGIN]] += 1
        return ratio_sums(totals.reshape(1, -1), games.reshape(1, -1))

    def reason_to_stop(self) -> str | None:
        """Returns "forfeits", "sprt" or "repeats" where more games would tell nothing new."""
        if self._forfeits.total() == self.games:
            return "forfeits" if self.games >= HOPELESS_AFTER else None
        if self._test and self._test.verdict(self._log_ratio):
            return "sprt"
        if self._games_since_a_set >= self._most_games_without_a_set:
            return "repeats"
        return None

    def result(self, stopped: str | None, records: list[Record]) -> MatchResult:
        last_set = []
        if not self._repeats:  # then only the match's end has cut it short
            last_set = [outcome for waiting in self._waiting.values() for games in waiting for outcome in games]
        sums = (self._sums + self._sums_of(last_set)).reshape(len(self._names), 4, 6)
        first = next(iter(self._first_forfeits.values()), None)
        if self.games and self._forfeits.total() == self.games and not stopped:
            stopped = "forfeits"
        sprt = None
        if test := self._test:
            log_ratio = round(self._log_ratio, 3)
            sprt = Sprt(test.elo0, test.elo1, test.alpha, test.beta, log_ratio, test.verdict(self._log_ratio))
        return MatchResult(
            games=self.games,
            repeats=self._repeats,
            counted=self._counted + len(last_set),
            endings=dict(self._endings),
            standings=[self._standing(player, sums[player]) for player in range(len(self._names))],
            sprt=sprt,
            stopped=stopped,
            first_forfeit=first.forfeit if first else None,
            printed=first.printed if first else "",
            records=records,
        )

    def _standing(self, player: int, sums: Array) -> Standing:
        above = rate_of_sets(sums[_ABOVE])
        trials = trials_of_sets(sums[_ABOVE])
        return Standing(
            name=self._names[player],
            win_rate=_interval(rate_of_sets(sums[_WIN])),
            elo=Interval(_elo(above.value), _elo(above.low), _elo(above.high)),
            superiority=round(NormalDist().cdf((above.value - 0.5) * 2 * math.sqrt(trials)), 4),
            score=_interval(mean(sums[_SCORE])),
            margin=_interval(mean(sums[_MARGIN])),
            forfeits=self._forfeits[player],
        )


def _interval(estimate: Estimate) -> Interval:
    return Interval(*(None if math.isnan(value) else value for value in estimate[:3]))


def _elo(share: float) -> float | None:
    if not 0 < share < 1:
        return None
    return round(ELO * math.log(share / (1 - share)), 1) + 0.0  # adding 0.0 turns -0.0 into 0.0
