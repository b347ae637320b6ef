"""Gather the chunks' sums of a corpus, in order, into groups."""

from __future__ import annotations

from collections import Counter, defaultdict

from azul_records.games.classic.stats.chunk_sums import ChunkSums, GroupKey
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.set_games import SetGames
from azul_records.reporting.reporter import FROM_SET_POSITION, Focus
from azul_records.stats.game_rows import GameRows


class Summary:
    def __init__(self, focus: Focus):
        self.focus = focus
        self.duplicates = 0
        self.left_out: Counter[str] = Counter()
        self.set_games: dict[GroupKey, SetGames] = defaultdict(SetGames)
        self._groups: dict[GroupKey, Group] = {}
        self._lone_game: GameRows | None = None

    def add(self, chunk_sums: ChunkSums) -> None:
        for key, part in chunk_sums.groups.items():
            if key not in self._groups:
                self._groups[key] = Group(key, self.focus)
            self._groups[key].add(part)
        for key, sums in chunk_sums.set_games.items():
            self.set_games[key].add(sums)
        self.left_out.update(chunk_sums.left_out)
        self._lone_game = self._lone_game or chunk_sums.lone_game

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
        return self.left_out[FROM_SET_POSITION]
