"""Bradley-Terry ratings from pair counts, on the Elo scale."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from azul_records.stats.estimates import Array

ELO = 400 / math.log(10)
_PRIOR_SPREAD = 600 / ELO  # wide; it only keeps a player who never lost from an infinite rating


class Ratings(NamedTuple):
    """By player. A rating is about the mean of the player's pool: those whom games link."""

    values: Array
    errors: Array
    pools: Array


def bradley_terry(players: int, wins: Mapping[tuple[int, int], float], seats: int) -> Ratings:
    """Returns the ratings. `wins[a, b]` is how often a placed above b, a tie as half."""
    won = np.zeros((players, players))
    for (winner, loser), count in wins.items():
        won[winner, loser] = count
    won *= 3 / (seats + 1)  # the pairs of one game are not independent: this restores the variance among equals
    met = won + won.T
    strength = np.zeros(players)
    for _ in range(100):  # Newton's method
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        weight = met * chance * (1 - chance)
        information = np.diag(weight.sum(axis=1) + _PRIOR_SPREAD**-2) - weight
        gradient = (won - met * chance).sum(axis=1) - strength / _PRIOR_SPREAD**2
        step = np.linalg.solve(information, gradient)
        strength += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-8:
            break
    pools = _pools(met)
    pool_means = (pools[:, None] == pools) / np.bincount(pools)[pools]
    centering = np.eye(players) - pool_means
    variance = np.einsum("ij,ij->i", centering @ np.linalg.inv(information), centering)
    return Ratings(ELO * (centering @ strength), ELO * np.sqrt(np.maximum(variance, 0)), pools)


def _pools(met: Array) -> Array:
    """Number the sets of players that games link, from 0 for the set that played most."""
    labels = np.arange(len(met))
    while True:
        lowest_met = np.where(met > 0, labels, len(met)).min(axis=1)
        if (lowest_met >= labels).all():
            break
        labels = np.minimum(labels, lowest_met)
    games = np.bincount(labels, met.sum(axis=1) + 1e-9)  # a pool without games still precedes an unused label
    return np.argsort(np.argsort(-games, kind="stable"))[labels]
