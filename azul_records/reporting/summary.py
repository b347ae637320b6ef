"""One game's part of a report: the pieces of the input, gathered in order into groups."""

from __future__ import annotations

from collections import Counter, defaultdict

import pandas as pd

from azul_records.batch.selection import Census
from azul_records.games import BY_NAME
from azul_records.reporting.group import Group
from azul_records.reporting.pieces import ReportPiece
from azul_records.reporting.reporter import FROM_SET_POSITION, GroupKey, reporter_of
from azul_records.reporting.sample import Focus
from azul_records.stats.game_rows import GameRows

_MOST_PLAYERS_OF_SET_GAMES = 1000


class Summary:
    def __init__(self, game: str, focus: Focus):
        self.reporter = reporter_of(game)
        self.title = BY_NAME[game].title
        self.focus = focus
        self.duplicates = 0
        self._left_out: Counter[str] = Counter()
        self._set_games: dict[GroupKey, pd.DataFrame] = {}
        self._groups: dict[GroupKey, Group] = {}
        self._lone_game: GameRows | None = None

    def add(self, piece: ReportPiece) -> None:
        """Take in one piece's games."""
        for key, part in piece.groups.items():
            if key not in self._groups:
                self._groups[key] = Group(self.reporter, key, self.focus)
            self._groups[key].add(part)
        for key, sums in piece.set_games.items():
            totals = pd.concat([self._set_games.get(key), sums]).groupby(level=0, sort=False).sum()
            self._set_games[key] = totals.head(_MOST_PLAYERS_OF_SET_GAMES)
        self._left_out.update(piece.left_out)
        self._lone_game = self._lone_game or piece.lone_game

    def count_games(self, census: Census) -> int:
        """Count in the census the games that were left out. Returns how many there is something to say of."""
        game = self.reporter.game
        census.left_out.update(self._left_out)
        census.of_other_players += self._left_out["filtered"]
        census.by_game[game] = self.count("games")
        if self.lone_game and self._left_out["unfinished"]:  # one unfinished game still has a story
            census.by_game[game] = 1
            census.left_out["unfinished"] -= 1
        return census.by_game[game] + self.set_game_count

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

    def count(self, what: str) -> int:
        """Returns the total of one of the groups' counts."""
        return sum(group.counts[what] for group in self._groups.values())

    @property
    def lone_game(self) -> GameRows | None:
        """The input's only game, finished or not."""
        if self.count("games") + self._left_out["unfinished"] + self.set_game_count == 1:
            return self._lone_game
        return None

    @property
    def set_game_count(self) -> int:
        return self._left_out[FROM_SET_POSITION]

    def from_set_positions(self) -> dict[GroupKey, pd.DataFrame]:
        """Returns, by name and best first, `games` with a winner, `wins`, and the mean `points_gained` when finished.

        They get no intervals: many may be cut from one game, or start from one position.
        """
        found = {}
        for key, sums in sorted(self._set_games.items()):
            sums = sums[sums["games"] > 0]
            results = sums[["games", "wins"]].assign(points_gained=sums["gained"] / sums["finished"]).round(3)
            best_first = (sums["wins"] / sums["games"]).sort_values(ascending=False, kind="stable")
            found[key] = results.loc[best_first.index]
        return found
