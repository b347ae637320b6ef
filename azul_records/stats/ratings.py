"""Bradley-Terry ratings from pair counts, on the Elo scale."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from azul_records.stats.estimates import Array

ELO = 400 / math.log(10)
_PRIOR_SPREAD = 600 / ELO  # wide; it only keeps a player who never lost from an infinite rating


def bradley_terry(players: int, wins: Mapping[tuple[int, int], float], seats: int) -> tuple[Array, Array, Array]:
    """Ratings about the mean of each player's pool, their standard errors, and the pools.

    `wins[a, b]` is how often a placed above b, a tie as half.
    """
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
    pools, covariance = _pools(met), np.linalg.inv(information)
    pooling = (pools[:, None] == pools) / np.bincount(pools)[pools]
    centering = np.eye(players) - pooling
    variance = np.einsum("ij,ij->i", centering @ covariance, centering)
    return ELO * (centering @ strength), ELO * np.sqrt(np.maximum(variance, 0)), pools


def _pools(met: Array) -> Array:
    """Number the sets of players that games link, from 0 for the set that played most."""
    labels = np.arange(len(met))
    while ((linked := np.minimum(labels, np.where(met > 0, labels, len(met)).min(axis=1))) != labels).any():
        labels = linked
    by_games = np.argsort(-np.bincount(labels, met.sum(axis=1) + 1e-9), kind="stable")
    return np.argsort(by_games)[labels]
