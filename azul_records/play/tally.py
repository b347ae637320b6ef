"""Keep the score of a match, game by game, and say when it should stop."""

from __future__ import annotations

import hashlib
import math
from collections import Counter
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import msgspec
import numpy as np

from azul_records.core.record import AnyRecord
from azul_records.play.results import Interval, MatchResult, Sprt, Standing
from azul_records.stats.estimates import TOP, Array, Estimate, mean, rate_of_sets, ratio_sums, trials_of_sets
from azul_records.stats.ratings import ELO
from azul_records.stats.sequential import SequentialTest

HOPELESS_AFTER = 6  # games, all forfeited
# A match stops after so many sets in a row with a repeat, or so many passes through its openings if that is more.
_STALE_SETS = 10
_STALE_PASSES = 3
_WIN, _ABOVE, _SCORE, _MARGIN = range(4)


class Outcome(NamedTuple):
    """A game's result. The lists are in the order of the entrants; `scores` is None for a game that stopped early."""

    ending: str
    winners: list[bool]
    scores: list[int] | None
    forfeit: str | None  # the game and the reason
    printed: str  # by the player who forfeited
    key: bytes | None = None  # of the seating, deals and moves, for a game from an opening: only those can repeat

    @classmethod
    def of(cls, record: AnyRecord, entrants: Sequence[int], printed: str) -> Outcome:
        """`entrants` says who had each seat."""
        result = record.result
        assert result
        seats = [entrants.index(entrant) + 1 for entrant in range(len(entrants))]
        winners = [seat in (result.winners or seats) for seat in seats]  # without winners it is a draw
        scores = [result.scores[seat - 1] for seat in seats] if result.scores and not result.ending else None
        forfeit = f"game {record.id}: {record.comment}" if result.ending == "forfeited" else None
        key = None
        if start := getattr(record, "start", None):
            key = hashlib.sha256(msgspec.json.encode([entrants, start, record.rounds])).digest()[:8]
        return cls(result.ending or "complete", winners, scores, forfeit, printed, key)

    def values(self) -> list[list[float]]:
        """By entrant: the share of the win and of the rivals placed below; the score, and its margin over theirs."""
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

    A set in which a game repeats an earlier one is not counted: its other games alone would favor a seat.
    """

    def __init__(self, names: Sequence[str], test: SequentialTest | None, openings: int = 0):
        self._names = list(names)
        self._test = test
        self.games = 0
        self._endings: Counter[str] = Counter()
        self._forfeits: Counter[int] = Counter()
        self._first_forfeits: dict[int, Outcome] = {}
        self._open_set: list[Outcome] = []
        self._sums: Array = np.zeros((len(names) * 4, 6))
        self._sets_by_score: Counter[float] = Counter()  # the first player's
        self._log_ratio = 0.0
        self._keys: set[bytes] = set()
        self._repeats = 0
        self._uncounted = 0
        self._open_set_has_repeat = False
        self._stale_sets = 0
        self._most_stale_sets = max(_STALE_SETS, _STALE_PASSES * openings)

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self._endings[outcome.ending] += 1
        if outcome.forfeit:
            self._forfeits[outcome.winners.index(False)] += 1
            self._first_forfeits.setdefault(outcome.winners.index(False), outcome)
        if outcome.key in self._keys:
            self._repeats += 1
            self._open_set_has_repeat = True
        elif outcome.key:
            self._keys.add(outcome.key)
        self._open_set.append(outcome)
        if len(self._open_set) < len(self._names):
            return
        if self._open_set_has_repeat:
            self._uncounted += len(self._open_set)
            self._stale_sets += 1
        else:
            self._count_open_set()
            self._stale_sets = 0
        self._open_set = []
        self._open_set_has_repeat = False

    def _count_open_set(self) -> None:
        sums = self._sums_of_open_set()
        self._sums += sums
        if self._test:
            self._sets_by_score[round(sums[_ABOVE, TOP] / len(self._names), 9)] += 1
            self._log_ratio = self._test.log_ratio(self._sets_by_score)

    def _sums_of_open_set(self) -> Array:
        totals = np.zeros((len(self._names), 4))
        games = np.zeros((len(self._names), 4))
        for outcome in self._open_set:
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
        if self._stale_sets >= self._most_stale_sets:
            return "repeats"
        return None

    def result(self, stopped: str | None, records: list[AnyRecord]) -> MatchResult:
        sums = self._sums
        counted = self.games - self._uncounted
        if self._open_set_has_repeat:
            counted -= len(self._open_set)
        else:
            sums = sums + self._sums_of_open_set()
        sums = sums.reshape(len(self._names), 4, 6)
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
            counted=counted,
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
