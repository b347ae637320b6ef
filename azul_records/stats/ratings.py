"""Bradley-Terry ratings from pair counts, on the Elo scale."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from azul_records.stats.estimates import Array

ELO = 400 / math.log(10)
_PRIOR_SPREAD = 600 / ELO  # wide; it only keeps a player who never lost from an infinite rating


def bradley_terry(players: int, wins: Mapping[tuple[int, int], float], seats: int) -> tuple[Array, Array]:
    """Ratings about the mean, and their standard errors. `wins[a, b]` is how often a placed above b, a tie as half."""
    won = np.zeros((players, players))
    for (winner, loser), count in wins.items():
        won[winner, loser] = count
    won *= 3 / (seats + 1)  # the pairs of one game are not independent: this restores the variance among equals
    met, strength = won + won.T, np.zeros(players)
    for _ in range(100):
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weight = met * chance * (1 - chance)
        information = np.diag(weight.sum(axis=1) + _PRIOR_SPREAD**-2) - weight
        step = np.linalg.solve(information, (won - met * chance).sum(axis=1) - strength / _PRIOR_SPREAD**2)
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-8:
            break
    covariance = np.linalg.inv(information)
    variance = np.diag(covariance) - 2 * covariance.mean(axis=1) + covariance.mean()
    return ELO * (strength - strength.mean()), ELO * np.sqrt(np.maximum(variance, 0))
