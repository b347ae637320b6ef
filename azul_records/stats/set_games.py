"""Games that start from a set position. They are in no whole-game figure, and get these two of their own."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from azul_records.stats.estimates import Array, Estimate, mean, rate, ratio_sums
from azul_records.stats.facts import Facts

LEFT_OUT = "from a set position"
_MOST_PLAYERS = 1000


def sums_by_player(facts: Facts, names: Sequence[str]) -> dict[str, Array]:
    """Returns the sums behind each player's wins and points gained, for games of one player count."""
    won = np.nan_to_num(facts["win_share"])
    is_decided = won.sum(axis=1, keepdims=True) > 0
    is_finished = facts["place"] == facts["place"]
    gained = facts["score"] - facts["start_score"]
    sums = {}
    for player in dict.fromkeys(facts["players"].ravel().tolist()):
        own = facts["players"] == player
        tops = np.column_stack([(won * own).sum(axis=1), (gained * own * is_finished).sum(axis=1)])
        bottoms = np.column_stack([(own & is_decided).sum(axis=1), (own & is_finished).sum(axis=1)])
        sums[names[player]] = ratio_sums(tops, bottoms)
    return sums


class SetGames:
    """The results of one player count and rule set. Players beyond the first thousand are not followed."""

    def __init__(self) -> None:
        self._sums: dict[str, Array] = {}

    def add(self, sums: dict[str, Array]) -> None:
        for name, values in sums.items():
            if name in self._sums or len(self._sums) < _MOST_PLAYERS:
                self._sums[name] = self._sums.get(name, 0) + values

    def results(self) -> list[tuple[str, Estimate, Estimate]]:
        """Returns each player with a decided game, their win rate and their points gained, the best first."""
        found = [(name, rate(wins), mean(gains)) for name, (wins, gains) in self._sums.items()]
        return sorted((entry for entry in found if entry[1].is_known), key=lambda entry: -entry[1].value)
