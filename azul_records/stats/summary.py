"""Gather the portions of a corpus, in order, into estimates."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import numpy as np

from azul_records.stats import measures
from azul_records.stats.estimates import FEWEST_GAMES, UNKNOWN, Array, Estimate, change_in_rate, mean, rate, ratio_sums
from azul_records.stats.portion import Focus, GroupKey, GroupPortion, Portion, Seats, Telling
from azul_records.stats.roster import NAME_BITS, Roster, Standing
from azul_records.stats.set_games import LEFT_OUT, SetGames
from azul_records.stats.strata import Strata

MOST_LINE_UPS = 50_000


class Group:
    """The figures of the games that share a player count and rules."""

    def __init__(self, key: GroupKey, focus: Focus):
        self.key, self.focus, self.games = key, focus, 0
        self.decided_early, self._has_all_deals = 0, True
        self.outdated_reviews = 0
        self.roster = Roster(key.player_count, focus.names)
        self.telling: dict[str, Telling] = {}
        self._sums: measures.Sums = {}
        self._line_ups, self._endings, self._opponents = (Strata(MOST_LINE_UPS * factor) for factor in (1, 4, 1))

    def series(self, name: str) -> list[Estimate]:
        """A figure's estimates by bin; empty where these games do not have it."""
        # The roster numbers the focus first, and knows which of its games are paired.
        if name == "player-win-rate" and self.focus.player is not None:
            return [self.roster.win_rate(0)]
        if name == "player-margin" and name in self._sums:
            return [self.roster.margin(0, self._sums[name][0])]
        estimate: Callable[[Array], Estimate] = mean
        if "-rate" in name or "-share" in name:
            estimate = rate
        elif name.startswith("early-row"):
            estimate = change_in_rate
        elif measures.NEVER_NEGATIVE.match(name):
            estimate = partial(mean, least=0)
        return [estimate(sums) for sums in self._sums.get(name, ())]

    def one(self, name: str, index: int = 0) -> Estimate:
        return (self.series(name) or [UNKNOWN] * (index + 1))[index]

    @cached_property
    def standings(self) -> list[Standing]:
        return self.roster.standings()

    @property
    def games_beyond_line_ups(self) -> int:
        return self._line_ups.left_out

    @property
    def repeats_pairings(self) -> bool:
        return self._line_ups.compared > 0

    def by_habit(self, figure: str) -> dict[str, Estimate]:
        """Points by habit, and as "score". No figure rests on more games than the focus player has."""
        hidden = ["floor losses"] if self._has_all_deals else ["chosen floor losses", "forced floor losses"]
        own_games = self.one("player-margin").games
        return {
            name: found._replace(games=min(found.games, own_games))
            for name, found in zip((*measures.HABITS, "score"), self.series(figure), strict=False)
            if name not in hidden and found.is_known
        }

    def habits(self) -> tuple[dict[str, Estimate], bool]:
        """The focus player's points less others', and whether those met the same opponents."""
        matched, direct = self.by_habit("habits-matched"), self.by_habit("habits-head-to-head")
        score = matched.get("score", UNKNOWN)
        is_matched = score.has_interval and (score.games >= FEWEST_GAMES or not direct)
        return (matched if is_matched else direct), is_matched

    def _add_sums(self, sums: measures.Sums) -> None:
        for name, values in sums.items():
            self._sums[name] = self._sums.get(name, 0) + values

    def _ids(self, seats: Seats) -> Array:
        met = list(dict.fromkeys(seats.players.ravel().tolist()))
        numbers = np.full(len(seats.names), -1)
        numbers[met] = self.roster.names.of(seats.names[player] for player in met)
        return numbers[seats.players]

    def add(self, portion: GroupPortion) -> None:
        self.roster.add(self._ids(portion.results), **portion.results.columns)
        self.decided_early += portion.decided_early
        self.outdated_reviews += portion.outdated_reviews
        self._has_all_deals &= portion.has_all_deals
        self._add_sums(portion.sums)
        if portion.everyone:
            self._compare_with_others(self._ids(portion.everyone), portion.everyone.columns["habits"])
        if not len(portion.seats.players):
            return
        ids, columns = self._ids(portion.seats), portion.seats.columns
        self.games += len(ids)
        slots = np.argsort(ids, axis=1, kind="stable")  # a pairing is the same however its players are seated
        line_ups = _packed(np.sort(ids, axis=1))
        self._associate(
            line_ups, {name: np.take_along_axis(values, slots, 1) for name, values in portion.traits.items()}
        )
        self._compare_endings(
            line_ups, {name: np.take_along_axis(values, slots, 1) for name, values in columns.items()}
        )
        for kind, game in portion.telling.items():
            if kind not in self.telling or game.rank > self.telling[kind].rank:
                self.telling[kind] = game

    def _associate(self, line_ups: Array, traits: dict[str, Array]) -> None:
        values = np.stack(list(traits.values()), axis=1).astype(float)
        values -= values.mean(axis=2, keepdims=True)
        changes = self._line_ups.differences(line_ups, values.reshape(len(values), -1)).reshape(values.shape)
        change = dict(zip(traits, changes.transpose(1, 0, 2), strict=True))
        for name, pairs in measures.ASSOCIATIONS.items():
            top = sum(
                np.einsum("gs,gs->g", change[habit], change[outcome])
                for habit, outcomes in pairs
                for outcome in outcomes
            )
            bottom = sum(np.einsum("gs,gs->g", change[habit], change[habit]) for habit, _ in pairs)
            self._add_sums({name: ratio_sums(np.asarray(top), bottom)})

    def _compare_endings(self, line_ups: Array, columns: dict[str, Array]) -> None:
        """The same player, in the same pairing and with a like lead, finishing the row or not."""
        games, slots = np.nonzero(columns["could_end"] & (line_ups >= 0)[:, None])
        standing = columns["standing"][games, slots]
        values = np.column_stack([columns["did_end"][games, slots], columns["win_share"][games, slots]])
        ended, won = self._endings.differences((line_ups[games] * 4 + slots) * 8 + standing, values).T
        level = measures.STANDING_NAMES.index("level")
        for name, chosen in (("early-row-behind", standing < level), ("early-row-ahead", standing > level)):
            top, bottom = (np.bincount(games, part * chosen, len(line_ups)) for part in (ended * won, ended * ended))
            self._add_sums({name: ratio_sums(top, bottom)})

    def _compare_with_others(self, ids: Array, habits: Array) -> None:
        seats = range(self.key.player_count)
        opponents = np.stack([_packed(np.sort(np.delete(ids, seat, axis=1), axis=1)) for seat in seats], axis=1)
        is_own = ids == 0  # the roster numbers the focus first
        games, slots = np.nonzero(is_own | (ids == 1 if self.focus.versus is not None else True))
        changes = self._opponents.differences(
            opponents[games, slots], np.column_stack([is_own[games, slots], habits[games, slots]])
        )
        by_game = np.stack([np.bincount(games, changes[:, 0] * part, len(ids)) for part in changes.T], axis=1)
        self._add_sums({"habits-matched": ratio_sums(by_game[:, 1:], by_game[:, :1])})


def _packed(ids: Array) -> Array:
    """One number for each row of sorted ids; -1 where a name is beyond the roster."""
    return np.where(ids[:, 0] < 0, -1, (ids << NAME_BITS * np.arange(ids.shape[1])).sum(axis=1))


class SeenKeys:
    """Sorted runs of 64-bit keys: the one thing that grows with the corpus, by 8 bytes a game."""

    def __init__(self) -> None:
        self._runs: list[Array] = []

    def repeats(self, keys: Array) -> Array:
        """Flag the keys met before, here or in an earlier call, and remember the others."""
        fresh, first = np.unique(keys, return_index=True)
        for run in self._runs:
            is_new = run[np.minimum(np.searchsorted(run, fresh), len(run) - 1)] != fresh
            fresh, first = fresh[is_new], first[is_new]
        while self._runs and len(self._runs[-1]) <= min(len(fresh), 2**19):
            fresh = np.sort(np.concatenate([self._runs.pop(), fresh]))
        self._runs += [fresh] if len(fresh) else []
        flags = np.ones(len(keys), bool)
        flags[first] = False
        return flags


class Summary:
    def __init__(self, focus: Focus):
        self.focus, self.duplicates = focus, 0
        self.left_out: Counter[str] = Counter()
        self.set_games: dict[GroupKey, SetGames] = defaultdict(SetGames)
        self._groups: dict[GroupKey, Group] = {}
        self._lone_game: dict[str, list[dict[str, Any]]] | None = None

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
        """The official rules first, then by player count."""
        return sorted(
            (group for group in self._groups.values() if group.games),
            key=lambda group: (not group.key.is_official, group.key),
        )

    def same_rules(self) -> list[Group]:
        """The groups, one a player count, that have the most common rules."""
        games: Counter[tuple[str, str]] = Counter()
        for group in self.groups:
            games[group.key[1:]] += group.games
        return [group for group in self.groups if group.key[1:] == games.most_common(1)[0][0]]

    @property
    def games(self) -> int:
        return sum(group.games for group in self._groups.values())

    @property
    def outdated_reviews(self) -> int:
        return sum(group.outdated_reviews for group in self._groups.values())

    @property
    def lone_game(self) -> dict[str, list[dict[str, Any]]] | None:
        """The rows of the input's only game, finished or not."""
        return self._lone_game if self.games + self.left_out["unfinished"] + self.set_game_count == 1 else None

    @property
    def set_game_count(self) -> int:
        return self.left_out[LEFT_OUT]
