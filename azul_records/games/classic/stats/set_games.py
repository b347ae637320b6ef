"""Games that start from a set position. They are in no whole-game figure, and get plain counts of their own.

They get no intervals: many may be cut from one game, or start from one position.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from azul_records.games.classic.stats.facts import Facts
from azul_records.stats.estimates import Array

_MOST_PLAYERS = 1000


class Results(NamedTuple):
    """`games` counts the player's seats in games with a winner. `points_gained` is a mean over finished games."""

    name: str
    games: int
    wins: float
    points_gained: float | None


def sums_by_player(facts: Facts, names: Sequence[str]) -> dict[str, Array]:
    """Returns each player's decided games, wins, finished games and points gained, for games of one player count."""
    won = np.nan_to_num(facts["win_share"])
    is_decided = np.broadcast_to(won.sum(axis=1, keepdims=True) > 0, won.shape)
    is_finished = ~np.isnan(facts["place"])
    gained = np.where(is_finished, facts["score"] - facts["start_score"], 0)
    by_seat = np.stack([is_decided, won, is_finished, gained], axis=2)
    players = dict.fromkeys(facts["players"].ravel().tolist())
    return {names[player]: by_seat[facts["players"] == player].sum(axis=0) for player in players}


class SetGames:
    """The results of one player count and rule set. Players beyond the first thousand are not followed."""

    def __init__(self) -> None:
        self._sums: dict[str, Array] = {}

    def add(self, sums: dict[str, Array]) -> None:
        for name, values in sums.items():
            if name in self._sums or len(self._sums) < _MOST_PLAYERS:
                self._sums[name] = self._sums.get(name, 0) + values

    def results(self) -> list[Results]:
        """Returns each player with a decided game, the best first."""
        found = []
        for name, sums in self._sums.items():
            games, wins, finished, gained = sums.tolist()
            if games:
                mean_gain = round(gained / finished, 3) if finished else None
                found.append(Results(name, int(games), round(wins, 3), mean_gain))
        return sorted(found, key=lambda player: -player.wins / player.games)
