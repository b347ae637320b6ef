"""Every figure is a ratio of two sums over games. Six running sums give it, and its interval."""

from __future__ import annotations

import math
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
FEWEST_GAMES = 10  # below this no difference is called clear, whatever its interval
_Z = 1.959964


class Estimate(NamedTuple):
    """A value with its 95% interval.

    The value is NaN without data, and the bounds are NaN where one game is all there is.
    """

    value: float
    low: float
    high: float
    games: int

    @property
    def is_known(self) -> bool:
        return not math.isnan(self.value)

    @property
    def has_interval(self) -> bool:
        return not math.isnan(self.low)

    @property
    def has_telling_interval(self) -> bool:
        """That of two or three games is mostly too wide to print or draw."""
        return self.has_interval and (self.games >= 4 or (self.games > 1 and self.high - self.low <= 1))

    def differs_from(self, reference: float = 0) -> bool:
        return self.games >= FEWEST_GAMES and self.has_interval and not self.low <= reference <= self.high

    def stands_out(self, among: int, sign: int) -> bool:
        """Whether it is clearly above 0 (sign 1) or below, allowing that the most extreme of many is so by chance."""
        needed = NormalDist().inv_cdf(1 - 0.025 / max(1, among))
        return self.differs_from(0) and sign * self.value > needed * (self.high - self.value) / _Z

    def scaled(self, factor: float) -> Estimate:
        low, high = sorted((self.low * factor, self.high * factor))
        return Estimate(self.value * factor, low, high, self.games)


UNKNOWN = Estimate(math.nan, math.nan, math.nan, 0)


def ratio_sums(top: Array, bottom: Array | float = 1.0) -> Array:
    """The six sums for each bin. Both arguments have a row a game, and a column a bin if there are several."""
    top = np.asarray(top, float)
    top, bottom = (
        part if part.ndim == 2 else part[:, None] for part in np.broadcast_arrays(top, np.asarray(bottom, float))
    )
    products = [np.einsum("gb,gb->b", first, second) for first, second in ((top, top), (bottom, bottom), (top, bottom))]
    return np.stack([(bottom > 1e-12).sum(axis=0), top.sum(axis=0), bottom.sum(axis=0), *products], axis=1)


def _ratio(sums: Array) -> tuple[int, float, float, float]:
    """Games, the ratio, its variance across games, and the number of equally weighted games that they are worth."""
    games, top, bottom, top2, bottom2, cross = sums.tolist()
    value, worth = top / bottom, bottom**2 / bottom2
    scatter = max(0.0, top2 - 2 * value * cross + value**2 * bottom2) / bottom**2
    return round(games), value, scatter * worth / (worth - 1) if worth > 1.2 else math.nan, worth


def _rounded(value: float, low: float, high: float, games: int) -> Estimate:
    """Rounding hides the order in which floats were added."""
    return Estimate(round(value, 6) + 0.0, round(low, 6) + 0.0, round(high, 6) + 0.0, games)


def mean(sums: Array, least: float = -math.inf, most: float = math.inf) -> Estimate:
    """With a t interval, cut to the values that the figure can have."""
    from scipy.special import stdtrit

    if not sums[0]:
        return UNKNOWN
    games, value, variance, worth = _ratio(sums)
    reach = float(stdtrit(max(1.0, worth - 1), 0.975)) * math.sqrt(variance)
    return _rounded(value, max(value - reach, least), min(value + reach, most), games)


def change_in_rate(sums: Array) -> Estimate:
    """The slope of a win on a yes or no. One more upset each way keeps a run of like games from looking certain."""
    return mean(sums + np.array([0, 0, 0, 2 * 0.5**2, 0, 0]), -1, 1)


def rate(sums: Array) -> Estimate:
    """A share, with Wilson's interval for as many independent trials as the games are worth."""
    if not sums[0]:
        return UNKNOWN
    games, value, variance, worth = _ratio(sums)
    spread = max(0.0, value * (1 - value))
    trials = min(float(sums[2]), spread / variance) if variance > 1e-15 and spread else worth
    return _wilson(value, trials, games)


def trials_of_sets(sums: Array) -> float:
    """Returns how many independent trials a share is worth, from its sums over sets of games.

    Where luck cancels within a set, that is more than its games. One made-up set, whose games all went one way,
    keeps a few like sets from looking certain.
    """
    _, value, variance, sets = _ratio(sums)
    spread = value * (1 - value)
    if math.isnan(variance) or spread <= 0:
        return sets
    return spread * sets / (variance * (sets - 1) + spread / sets)


def rate_of_sets(sums: Array) -> Estimate:
    """Returns a share with Wilson's interval, from its sums over sets of games."""
    if not sums[0]:
        return UNKNOWN
    return _wilson(float(sums[1] / sums[2]), trials_of_sets(sums), round(sums[0]))


def _wilson(value: float, trials: float, games: int) -> Estimate:
    spread = max(0.0, value * (1 - value))
    center = (value + _Z**2 / (2 * trials)) / (1 + _Z**2 / trials)
    reach = _Z * math.sqrt(spread / trials + _Z**2 / (4 * trials**2)) / (1 + _Z**2 / trials)
    return _rounded(value, max(0.0, min(value, center - reach)), min(1.0, max(value, center + reach)), games)


def sums_of(games: float, total: float, squares: float) -> Array:
    """The six sums of a plain mean."""
    return np.array([games, total, games, squares, games, total])
