"""A sequel's sums: what a worker makes of one chunk, and the groups that they are added to."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from azul_records.core.words import counted
from azul_records.reporting.reporter import Focus
from azul_records.reporting.sequel import common
from azul_records.reporting.sequel.questions import Frames, Question, sums_of_values
from azul_records.stats.estimates import FEWEST_GAMES, Array
from azul_records.stats.game_rows import GameRows, RowFinder
from azul_records.stats.repeats import from_hex
from azul_records.stats.roster import NO_DAY, Roster, Standing
from azul_records.tabulation.tabulation import Tabled

Sums = dict[str, dict[str, Array]]  # by question and label
WEAK_SPOT = "player-parts"
_RESULTS = ("name", "win_share", "score", "margin", "place")


class GroupKey(NamedTuple):
    """Games are pooled only where both agree."""

    player_count: int
    rules: str

    def __str__(self) -> str:
        players = counted(self.player_count, "player")
        return players if self.rules == "official" else f"{players}, {self.rules}"


class GroupSums(NamedTuple):
    """`results` are arrays by game and seat, of all finished games. The rest is of those with the focus."""

    results: dict[str, Array]
    games: int
    sums: Sums
    few_games: list[GameRows]  # only where they are too few for statistics
    closest: GameRows | None


class ChunkSums(NamedTuple):
    groups: dict[GroupKey, GroupSums]
    left_out: Counter[str]
    unfinished: GameRows | None  # the first with the focus


def chunk_sums_of(accounts: common.Accounts, questions: Sequence[Question], chunk: Tabled, focus: Focus) -> ChunkSums:
    """Returns what a chunk's games add to a report."""
    frames = Frames(*(chunk.tables[name].to_pandas().set_index("game") for name in Frames._fields))
    games = frames.games
    finder = RowFinder(chunk.tables, chunk.record_of)
    is_whole = games["start"].isna().to_numpy(bool)
    is_finished = is_whole & (games["status"] == "valid").to_numpy(bool)
    in_focus: Array = np.ones(len(games), bool)
    if focus.names:
        in_focus = games.index.isin(frames.players.index[frames.players["name"].isin(focus.names)])
    groups = {}
    for _, alike in games[is_finished].groupby(["player_count", "rules"]):
        key = GroupKey(int(alike["player_count"].iloc[0]), alike["rules"].iloc[0])
        results = _results(_only(frames, alike.index))
        own = _only(frames, alike.index.intersection(games.index[in_focus]))
        groups[key] = GroupSums(results, 0, {}, [], None)
        if len(own.games):
            few = list(map(finder.numbered, own.games.index)) if len(own.games) < FEWEST_GAMES else []
            closest = finder.numbered(_closest(own.players))
            groups[key] = GroupSums(results, len(own.games), _sums(own, accounts, questions, focus), few, closest)
    unfinished = games.index[in_focus & is_whole & ~is_finished]
    left_out = Counter(filtered=int((~in_focus).sum()), unfinished=len(unfinished))
    left_out["started from a set position"] = int((in_focus & ~is_whole).sum())
    return ChunkSums(groups, left_out, next(map(finder.numbered, unfinished), None))


def _only(frames: Frames, games: pd.Index[int]) -> Frames:
    return Frames(*(frame[frame.index.isin(games)] for frame in frames))


def _results(frames: Frames) -> dict[str, Array]:
    by_seat = {name: frames.players[name].to_numpy().reshape(-1, frames.seats) for name in _RESULTS}
    dates = frames.games["date"].to_numpy().astype("datetime64[D]")
    days = np.where(np.isnat(dates), NO_DAY, dates.astype(np.int64))
    return {**by_seat, "days": days, "deals": from_hex(frames.games["deal_key"].tolist())}


def _sums(frames: Frames, accounts: common.Accounts, questions: Sequence[Question], focus: Focus) -> Sums:
    sums = {question.name: sums_of_values(question.values(frames)) for question in questions}
    if focus.player is not None:
        names = frames.players["name"]
        rivals = names != focus.player if focus.versus is None else names == focus.versus
        sums[WEAK_SPOT] = sums_of_values(common.gaps(frames, accounts, names == focus.player, rivals))
    return sums


def _closest(players: pd.DataFrame) -> int:
    """Returns the game with the smallest winning margin, and of those the one with the highest score."""
    winners_first = players.sort_values(["place", "margin", "score"], ascending=[True, True, False], kind="stable")
    return int(winners_first.index[0])


def _closeness(rows: GameRows) -> tuple[int, int]:
    winner = min(rows.players, key=lambda player: player["place"])
    return winner["margin"], -winner["score"]


class Group:
    """Chunks' sums are added in order. `few_games` has every game while they are too few for statistics."""

    def __init__(self, key: GroupKey, focus: Focus):
        self.key = key
        self.focus = focus
        self.games = 0
        self.roster = Roster(key.player_count, focus.names)
        self.sums: Sums = {}
        self.few_games: list[GameRows] = []
        self.closest: GameRows | None = None

    @cached_property
    def standings(self) -> list[Standing]:
        return self.roster.standings()

    def add(self, chunk_sums: GroupSums) -> None:
        """Take in one chunk's games."""
        results = dict(chunk_sums.results)
        names = results.pop("name")
        self.roster.add(self.roster.names.of(names.ravel().tolist()).reshape(names.shape), **results)
        self.games += chunk_sums.games
        for question, by_label in chunk_sums.sums.items():
            totals = self.sums.setdefault(question, {})
            for label, sums in by_label.items():
                totals[label] = totals.get(label, 0) + sums
        self.few_games = self.few_games + chunk_sums.few_games if self.games < FEWEST_GAMES else []
        self.closest = min(filter(None, [self.closest, chunk_sums.closest]), key=_closeness, default=None)
