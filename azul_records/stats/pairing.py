"""Games that are played on the same deals from different seats. Their luck cancels, so a set is one observation."""

from __future__ import annotations

from itertools import permutations

import numpy as np

from azul_records.stats.estimates import BOTTOM_SQUARED, CROSS, TOP_SQUARED, Array

NO_DEAL = 0  # the deal key of a game without deals


class Pairing:
    """Finds the sets among games that arrive in order, a few at a time.

    A set is a run of games with the same first deal and the same players, at most one game for each seat.
    """

    def __init__(self, seats: int):
        self._seats = seats
        self._open_set: dict[str, Array] = {}

    def couples(self, ids: Array, deals: Array, values: dict[str, Array]) -> tuple[dict[str, Array], dict[str, Array]]:
        """Returns every two games of one set, at least one of them new: the earlier ones, and the later ones.

        Each has `values` and "ids", by game and by player in the order of their ids.
        """
        order = np.argsort(ids, axis=1)
        games = {name: np.take_along_axis(by_seat, order, 1) for name, by_seat in {**values, "ids": ids}.items()}
        games["deal"] = deals
        known = len(self._open_set.get("deal", ()))
        if known:
            games = {name: np.concatenate([self._open_set[name], rows]) for name, rows in games.items()}
        place = self._places(games["ids"], games["deal"])
        self._open_set = {name: rows[len(rows) - 1 - place[-1] :] for name, rows in games.items()}
        is_new = np.arange(len(place)) >= known
        later = [np.flatnonzero(is_new & (place >= gap)) for gap in range(1, self._seats)]
        earlier = np.concatenate([rows - gap for gap, rows in enumerate(later, 1)])
        return _chosen(games, earlier), _chosen(games, np.concatenate(later))

    def _places(self, ids: Array, deals: Array) -> Array:
        """Returns each game's place in its set, from 0."""
        can_pair = (deals != NO_DEAL) & (ids[:, 0] >= 0) & (np.diff(ids, axis=1) != 0).all(axis=1)
        goes_on = np.zeros(len(ids), bool)
        goes_on[1:] = can_pair[1:] & (deals[1:] == deals[:-1]) & (ids[1:] == ids[:-1]).all(axis=1)
        rows = np.arange(len(ids))
        run_start = np.maximum.accumulate(np.where(goes_on, 0, rows))
        return (rows - run_start) % self._seats


def _chosen(games: dict[str, Array], rows: Array) -> dict[str, Array]:
    return {name: values[rows] for name, values in games.items()}


def add_couples(sums: Array, keys: Array, earlier: Array, later: Array) -> None:
    """Add to each key's six sums what turns them from sums over games into sums over sets. NaN is no value."""
    known = ~np.isnan(earlier + later) & (keys >= 0)
    added = {TOP_SQUARED: 2 * earlier * later, BOTTOM_SQUARED: np.full(earlier.shape, 2), CROSS: earlier + later}
    for column, products in added.items():
        np.add.at(sums[:, column], keys[known], products[known])


def placed_above(place: Array) -> Array:
    """Returns by game, for each ordered pair of seats, 1 if the first placed above the second, and 0.5 for a tie."""
    ours, theirs = seat_pairs(place.shape[1])
    return (np.sign(place[:, theirs] - place[:, ours]) + 1) / 2  # type: ignore[no-any-return]


def seat_pairs(seats: int) -> tuple[Array, Array]:
    """Returns the first and the second seat of every ordered pair."""
    pairs = np.array(list(permutations(range(seats), 2)))
    return pairs[:, 0], pairs[:, 1]
