"""The figures of the games that share a player count and rules."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np

from azul_records.games.classic.stats.associations import Comparisons
from azul_records.games.classic.stats.chunk_sums import Finished, GroupKey, GroupSums, Seats
from azul_records.games.classic.stats.samples import Example, Telling, most_striking
from azul_records.games.classic.stats.sides import EVERYONE, PARTS, PLAYER
from azul_records.games.classic.stats.timeline import Timeline
from azul_records.reporting.reporter import Focus
from azul_records.stats.estimates import FEWEST_GAMES, UNKNOWN, Array, Estimate, Measures
from azul_records.stats.game_rows import GameRows
from azul_records.stats.roster import Roster, Standing

# The roster numbers the focus first.
_PLAYER_ID = 0
_VERSUS_ID = 1


class Differences(NamedTuple):
    """A player's points less others', by part of the score. `is_matched`: the others met the same opponents."""

    parts: dict[str, Estimate]
    score: Estimate
    is_matched: bool


class Group:
    """Chunks' sums are added in order. `few_games` has every game while they are too few for statistics."""

    def __init__(self, key: GroupKey, focus: Focus):
        self.key = key
        self.focus = focus
        self.games = 0
        self.decided_early = 0
        self.outdated_reviews = 0
        self.roster = Roster(key.player_count, focus.names)
        self.timelines: dict[str, Timeline] = defaultdict(Timeline)
        self.telling: dict[str, Telling] = {}
        self.examples: dict[str, list[Example]] = defaultdict(list)
        self.few_games: list[GameRows] = []
        self._has_all_deals = True
        self._measures: Measures = {}
        self._comparisons = Comparisons()

    @property
    def side(self) -> str:
        """The prefix of the figures that the report is about."""
        return EVERYONE if self.focus.player is None else PLAYER

    def series(self, name: str) -> list[Estimate]:
        """Returns a figure's estimates by bin; none where these games do not have it."""
        # The roster knows which of the player's games are paired.
        if name == "player-win-rate" and self.focus.player is not None:
            return [self.roster.win_rate(_PLAYER_ID)]
        if name not in self._measures:
            return []
        if name == "player-margin":
            return [self.roster.margin(_PLAYER_ID, self._measures[name].sums[0])]
        return self._measures[name].estimates()

    def one(self, name: str) -> Estimate:
        """Returns a figure's first estimate, which is unknown where these games do not have it."""
        return next(iter(self.series(name)), UNKNOWN)

    @cached_property
    def standings(self) -> list[Standing]:
        return self.roster.standings()

    @property
    def games_beyond_line_ups(self) -> int:
        return self._comparisons.line_ups.left_out

    @property
    def repeats_line_ups(self) -> bool:
        return self._comparisons.line_ups.compared > 0

    def differences(self) -> Differences:
        """Returns the comparison with others against the same opponents, or with too few games that with the rivals."""
        matched = self._differences("parts-matched", is_matched=True)
        direct = self._differences("parts-head-to-head", is_matched=False)
        if matched.score.has_interval and (matched.score.games >= FEWEST_GAMES or not direct.parts):
            return matched
        return direct

    def _differences(self, figure: str, *, is_matched: bool) -> Differences:
        hidden = ["floor losses"] if self._has_all_deals else ["chosen floor losses", "forced floor losses"]
        own_games = self.one("player-margin").games
        parts = {}
        for name, found in zip(PARTS, self.series(figure), strict=False):
            if name not in hidden and found.is_known:
                parts[name] = found._replace(games=min(found.games, own_games))
        score = parts.pop("score", UNKNOWN)
        return Differences(parts, score, is_matched)

    def add(self, chunk_sums: GroupSums) -> None:
        self.roster.add(self._ids(chunk_sums.results), **chunk_sums.results.columns)
        self.decided_early += chunk_sums.decided_early
        self._has_all_deals &= chunk_sums.has_all_deals
        if chunk_sums.everyone:
            self._compare_with_others(chunk_sums.everyone)
        if chunk_sums.finished:
            self._add_figures(chunk_sums.finished)
            self._add_samples(chunk_sums.finished)

    def _add_measures(self, measures: Measures) -> None:
        for name, added in measures.items():
            self._measures[name] = self._measures[name].plus(added) if name in self._measures else added

    def _ids(self, seats: Seats) -> Array:
        """Returns the roster's number for each seat."""
        met = list(dict.fromkeys(seats.players.ravel().tolist()))
        numbers = np.full(len(seats.names), -1)
        numbers[met] = self.roster.names.of(seats.names[player] for player in met)
        return numbers[seats.players]

    def _compare_with_others(self, seats: Seats) -> None:
        ids = self._ids(seats)
        is_own = ids == _PLAYER_ID
        is_compared = ~is_own if self.focus.versus is None else ids == _VERSUS_ID
        self._add_measures(self._comparisons.against_same_opponents(ids, is_own, is_compared, seats.columns["parts"]))

    def _add_figures(self, finished: Finished) -> None:
        ids = self._ids(finished.traits)
        self.games += len(ids)
        self.outdated_reviews += finished.outdated_reviews
        self._add_measures(finished.measures)
        self._add_measures(self._comparisons.slopes(ids, finished.traits.columns))
        self._add_measures(self._comparisons.endings(ids, finished.endings))
        for name, dated in finished.timelines.items():
            self.timelines[name].add(dated.days, dated.terms)

    def _add_samples(self, finished: Finished) -> None:
        self.few_games = self.few_games + finished.games if self.games < FEWEST_GAMES else []
        for kind, game in finished.telling.items():
            if kind not in self.telling or game.rank > self.telling[kind].rank:
                self.telling[kind] = game
        for habit, examples in finished.examples.items():
            self.examples[habit] = most_striking(self.examples[habit] + examples)
