"""The sequential probability ratio test: play on until one of two Elo differences is clearly the likelier."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Real

import numpy as np
from msgspec import Struct

from azul_records.core.errors import UsageError
from azul_records.stats.ratings import ELO

_WIDEST_ELO = 2000


class SequentialTest(Struct, frozen=True):
    """H0 is that a player is `elo0` stronger, and H1 `elo1`.

    H1 is wrongly accepted in at most `alpha` of the matches, and H0 in at most `beta`. Raises UsageError for bounds
    that cannot work.
    """

    elo0: float = 0
    elo1: float = 20
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not -_WIDEST_ELO < self.elo0 < self.elo1 < _WIDEST_ELO:
            raise UsageError(
                f"elo0 must be below elo1, both within {_WIDEST_ELO} of 0; they are {self.elo0:g} and {self.elo1:g}."
            )
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise UsageError(f"alpha and beta must lie between 0 and 0.5; they are {self.alpha:g} and {self.beta:g}.")

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def log_ratio(self, sets_by_score: Mapping[float, int]) -> float:
        """Returns the log of how much likelier H1 makes these scores, each from 0 to 1, than H0 does."""
        # One made-up set, which favors neither side, keeps an early run of equal scores from deciding too often.
        halfway = _expected_score((self.elo0 + self.elo1) / 2)
        scores = np.array([*sets_by_score, 0, 1], float)
        counts = np.array([*sets_by_score.values(), 1 - halfway, halfway])
        return _misfit(scores, counts, self.elo0) - _misfit(scores, counts, self.elo1)

    def verdict(self, log_ratio: float) -> str | None:
        """Returns "H0" or "H1", or None while the match must go on."""
        low, high = self.bounds
        if log_ratio <= low:
            return "H0"
        return "H1" if log_ratio >= high else None


def sequential_test(setting: object) -> SequentialTest | None:
    """Returns the test that a caller's `sprt` asks for. Raises UsageError where it is neither a flag nor bounds."""
    if setting is None or isinstance(setting, bool):
        return SequentialTest() if setting else None
    if (
        not isinstance(setting, tuple | list)
        or len(setting) not in (2, 4)
        or not all(isinstance(n, Real) for n in setting)
    ):
        raise UsageError("sprt is True, (elo0, elo1), or (elo0, elo1, alpha, beta).")
    return SequentialTest(*map(float, setting))


def _expected_score(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO))


def _misfit(scores: np.ndarray, counts: np.ndarray, elo: float) -> float:
    """Returns the log-likelihood lost when the scores' distribution must have the mean of this Elo difference."""
    from scipy.optimize import brentq

    mean = _expected_score(elo)
    gaps = scores - mean
    inside = 1 - 1e-12
    tilt = brentq(lambda tilt: counts @ (gaps / (1 + tilt * gaps)), -inside / (1 - mean), inside / mean)
    return float(counts @ np.log1p(tilt * gaps))
