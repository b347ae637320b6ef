"""Gather the portions of a corpus, in order, into groups."""

from __future__ import annotations

from collections import Counter, defaultdict

import numpy as np

from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.portion import Focus, GroupKey, Portion
from azul_records.games.classic.stats.samples import GameRows
from azul_records.games.classic.stats.set_games import LEFT_OUT, SetGames
from azul_records.stats.estimates import Array

_LONGEST_MERGED = 2**19  # keys; merging longer runs would double the memory for a moment


class SeenKeys:
    """Sorted runs of 64-bit keys: the one thing that grows with the corpus, by 8 bytes a game."""

    def __init__(self) -> None:
        self._runs: list[Array] = []

    def repeats(self, keys: Array) -> Array:
        """Returns a flag for the keys met before, here or in an earlier call, and remembers the others."""
        fresh, places = np.unique(keys, return_index=True)
        for run in self._runs:
            is_new = run[np.minimum(np.searchsorted(run, fresh), len(run) - 1)] != fresh
            fresh = fresh[is_new]
            places = places[is_new]
        while self._runs and len(self._runs[-1]) <= min(len(fresh), _LONGEST_MERGED):
            fresh = np.sort(np.concatenate([self._runs.pop(), fresh]))
        if len(fresh):
            self._runs.append(fresh)
        flags = np.ones(len(keys), bool)
        flags[places] = False
        return flags


class Summary:
    def __init__(self, focus: Focus):
        self.focus = focus
        self.duplicates = 0
        self.left_out: Counter[str] = Counter()
        self.set_games: dict[GroupKey, SetGames] = defaultdict(SetGames)
        self._groups: dict[GroupKey, Group] = {}
        self._lone_game: GameRows | None = None

    def add(self, portion: Portion) -> None:
        for key, part in portion.groups.items():
            if key not in self._groups:
                self._groups[key] = Group(key, self.focus)
            self._groups[key].add(part)
        for key, sums in portion.set_games.items():
            self.set_games[key].add(sums)
        self.left_out.update(portion.left_out)
        self._lone_game = self._lone_game or portion.lone_game

    @property
    def groups(self) -> list[Group]:
        """Those with a finished game: the official rules first, then by player count."""
        played = [group for group in self._groups.values() if group.games]
        return sorted(played, key=lambda group: (not group.key.is_official, group.key))

    def same_rules(self) -> list[Group]:
        """Returns the groups, one a player count, that have the most common rules."""
        by_rules = defaultdict(list)
        for group in self.groups:
            by_rules[group.key.wall, group.key.rules].append(group)
        return max(by_rules.values(), key=lambda groups: sum(group.games for group in groups), default=[])

    @property
    def games(self) -> int:
        return sum(group.games for group in self._groups.values())

    @property
    def outdated_reviews(self) -> int:
        return sum(group.outdated_reviews for group in self._groups.values())

    @property
    def lone_game(self) -> GameRows | None:
        """The input's only game, finished or not."""
        if self.games + self.left_out["unfinished"] + self.set_game_count == 1:
            return self._lone_game
        return None

    @property
    def set_game_count(self) -> int:
        return self.left_out[LEFT_OUT]
