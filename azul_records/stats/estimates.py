"""Every figure is a ratio of two sums over games. Six running sums give it, and its interval."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from azul_records.core.record import Document

Array = NDArray[Any]
FEWEST_GAMES = 10  # below this no difference is called clear, whatever its interval
# The six sums of a ratio of top to bottom, on an array's last axis.
GAMES, TOP, BOTTOM, TOP_SQUARED, BOTTOM_SQUARED, CROSS = range(6)
_Z = 1.959964
_NOTHING = 1e-12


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
        if not self.has_interval or self.games < 2:
            return False
        return self.games >= 4 or self.high - self.low <= 1

    @property
    def error(self) -> float:
        """The standard error, as the wider side of the interval has it."""
        return max(self.high - self.value, self.value - self.low) / _Z

    def scaled(self, factor: float) -> Estimate:
        """Returns the estimate of the figure times a factor, which may be negative."""
        bounds = (self.low * factor, self.high * factor)
        return Estimate(self.value * factor, min(bounds), max(bounds), self.games)

    def less(self, other: Estimate) -> Estimate:
        """Returns the estimate of the difference from an independent figure."""
        gap = self.value - other.value
        reach = _Z * math.hypot(self.error, other.error)
        return Estimate(gap, gap - reach, gap + reach, min(self.games, other.games))

    def is_clearly_positive(self, among: int) -> bool:
        """Returns whether the whole interval is above 0, once it allows for this being the largest of so many."""
        from scipy.special import stdtrit

        if not self.has_interval or self.games < 2:
            return False
        widening = stdtrit(self.games - 1, 1 - 0.025 / among) / stdtrit(self.games - 1, 0.975)
        return bool(self.value > widening * (self.value - self.low))


UNKNOWN = Estimate(math.nan, math.nan, math.nan, 0)


def _by_bin(values: Array) -> Array:
    return values if values.ndim == 2 else values[:, None]


def ratio_sums(top: Array, bottom: Array | float = 1.0) -> Array:
    """Returns the six sums for each bin. Both arguments have a row a game, and a column a bin if there are several."""
    tops, bottoms = map(_by_bin, np.broadcast_arrays(np.asarray(top, float), np.asarray(bottom, float)))
    sums = np.empty((tops.shape[1], 6))
    sums[:, GAMES] = np.einsum("gb->b", (bottoms > _NOTHING).astype(float))
    sums[:, TOP] = np.einsum("gb->b", tops)
    sums[:, BOTTOM] = np.einsum("gb->b", bottoms)
    sums[:, TOP_SQUARED] = np.einsum("gb,gb->b", tops, tops)
    sums[:, BOTTOM_SQUARED] = np.einsum("gb,gb->b", bottoms, bottoms)
    sums[:, CROSS] = np.einsum("gb,gb->b", tops, bottoms)
    return sums


class _Ratio(NamedTuple):
    value: float
    variance: float  # across games; NaN where one game has nearly all the weight
    games: int
    worth: float  # the number of equally weighted games that they are worth


def _ratio(sums: Array) -> _Ratio:
    games, top, bottom, top_squared, bottom_squared, cross = sums.tolist()
    value = top / bottom
    worth = bottom**2 / bottom_squared
    scatter = max(0.0, top_squared - 2 * value * cross + value**2 * bottom_squared) / bottom**2
    variance = scatter * worth / (worth - 1) if worth > 1.2 else math.nan
    return _Ratio(value, variance, round(games), worth)


def _rounded(value: float, low: float, high: float, games: int) -> Estimate:
    """Rounding hides the order in which floats were added. Adding 0.0 turns -0.0 into 0.0."""
    return Estimate(round(value, 6) + 0.0, round(low, 6) + 0.0, round(high, 6) + 0.0, games)


def mean(sums: Array, least: float = -math.inf, most: float = math.inf) -> Estimate:
    """Returns a mean with its t interval, cut to the values that the figure can have."""
    from scipy.special import stdtrit

    if not sums[GAMES]:
        return UNKNOWN
    ratio = _ratio(sums)
    reach = float(stdtrit(max(1.0, ratio.worth - 1), 0.975)) * math.sqrt(ratio.variance)
    return _rounded(ratio.value, max(ratio.value - reach, least), min(ratio.value + reach, most), ratio.games)


def amount(sums: Array) -> Estimate:
    """Returns a mean that cannot be negative."""
    return mean(sums, least=0)


def change_in_rate(sums: Array) -> Estimate:
    """Returns the slope of a win on a yes or no. One more upset each way keeps like games from looking certain."""
    with_upsets = sums.copy()
    with_upsets[TOP_SQUARED] += 2 * 0.5**2
    return mean(with_upsets, -1, 1)


def rate(sums: Array) -> Estimate:
    """Returns a share, with Wilson's interval for as many independent trials as the games are worth."""
    if not sums[GAMES]:
        return UNKNOWN
    ratio = _ratio(sums)
    spread = max(0.0, ratio.value * (1 - ratio.value))
    trials = ratio.worth
    if spread and ratio.variance > 1e-15:
        trials = min(float(sums[BOTTOM]), spread / ratio.variance)
    return _wilson(ratio.value, trials, ratio.games)


def trials_of_sets(sums: Array) -> float:
    """Returns how many independent trials a share is worth, from its sums over sets of games.

    Where luck cancels within a set, that is more than its games. One made-up set, whose games all went one way,
    keeps a few like sets from looking certain.
    """
    ratio = _ratio(sums)
    sets = ratio.worth
    spread = ratio.value * (1 - ratio.value)
    if math.isnan(ratio.variance) or spread <= 0:
        return sets
    return spread * sets / (ratio.variance * (sets - 1) + spread / sets)


def rate_of_sets(sums: Array) -> Estimate:
    """Returns a share with Wilson's interval, from its sums over sets of games."""
    if not sums[GAMES]:
        return UNKNOWN
    return _wilson(float(sums[TOP] / sums[BOTTOM]), trials_of_sets(sums), round(sums[GAMES]))


def _wilson(value: float, trials: float, games: int) -> Estimate:
    spread = max(0.0, value * (1 - value))
    center = (value + _Z**2 / (2 * trials)) / (1 + _Z**2 / trials)
    reach = _Z * math.sqrt(spread / trials + _Z**2 / (4 * trials**2)) / (1 + _Z**2 / trials)
    low = max(0.0, min(value, center - reach))
    high = min(1.0, max(value, center + reach))
    return _rounded(value, low, high, games)


def estimate_json(estimate: Estimate) -> Document:
    """Returns an estimate as a report's JSON has it."""
    return {"estimate": estimate.value, "low": estimate.low, "high": estimate.high, "games": estimate.games}
