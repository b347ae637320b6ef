"""What a worker makes of one chunk's tables: sums, and a few numbers a seat for what must be taken in order."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from azul_records.core.words import counted
from azul_records.games.classic.rules.walls import WALLS
from azul_records.games.classic.stats import associations, measures, set_games, sides
from azul_records.games.classic.stats.choices import BLAMES, Moves
from azul_records.games.classic.stats.facts import Facts, facts_of, of_games
from azul_records.games.classic.stats.rows import MOST_SEATS
from azul_records.games.classic.stats.samples import Example, Sampler, Telling
from azul_records.games.classic.tabulation.arrays import is_null, to_numpy
from azul_records.games.classic.tabulation.columns import CATEGORIES
from azul_records.reporting.reporter import FROM_SET_POSITION, Focus
from azul_records.stats.estimates import FEWEST_GAMES, Array, Measures, terms_of
from azul_records.stats.game_rows import GameRows
from azul_records.stats.pairing import NO_DEAL
from azul_records.stats.repeats import from_hex
from azul_records.stats.roster import NO_DAY
from azul_records.tabulation.columns import OFFICIAL_RULES, ArrowTables
from azul_records.tabulation.tabulation import RecordOf

_RESULTS = ("players", "day", "deal", "win_share", "place", "score", "margin")
_MICROSECONDS_A_DAY = 86_400_000_000
_NOBODY = -1


class GroupKey(NamedTuple):
    """Games are pooled only where all three agree."""

    player_count: int
    wall: str
    rules: str

    @property
    def is_official(self) -> bool:
        return self.wall == "standard" and self.rules == OFFICIAL_RULES

    def __str__(self) -> str:
        words = [counted(self.player_count, "player")]
        if self.wall != "standard":
            words.append(WALLS[self.wall].title)
        if self.rules != OFFICIAL_RULES:
            words.append(self.rules)
        return ", ".join(words)


class Seats(NamedTuple):
    """By game and seat. `players` points into `names`."""

    names: list[str]
    players: Array
    columns: dict[str, Array]


class Dated(NamedTuple):
    """Games for a timeline."""

    days: Array
    terms: Array


class Finished(NamedTuple):
    """Of a group's finished games with the focus."""

    measures: Measures
    traits: Seats
    endings: dict[str, Array]
    timelines: dict[str, Dated]
    telling: dict[str, Telling]
    examples: dict[str, list[Example]]
    games: list[GameRows]  # only where they are too few for statistics
    outdated_reviews: int


class GroupSums(NamedTuple):
    results: Seats  # of every game with a winner, also a forfeit or one without the focus
    finished: Finished | None
    everyone: Seats | None  # with a focus: the parts of every score, to compare with others against the same opponents
    has_all_deals: bool
    decided_early: int  # the focus's unfinished games that name a winner


class ChunkSums(NamedTuple):
    groups: dict[GroupKey, GroupSums]
    set_games: dict[GroupKey, dict[str, Array]]
    left_out: Counter[str]
    lone_game: GameRows | None  # the chunk's only game, where it has just one


def chunk_sums_of(tables: ArrowTables, focus: Focus, record_of: RecordOf = lambda game: None) -> ChunkSums:
    """Returns what these games add to a summary."""
    chunk = _Chunk(tables, focus, record_of)
    games = tables["games"]
    in_focus = chunk.in_focus
    is_finished = to_numpy(games, "status") == CATEGORIES["status"].index("valid")
    is_whole = is_null(games, "start")
    has_winner = is_whole & (is_finished | (np.nan_to_num(chunk.facts["win_share"]).sum(axis=1) > 0))
    reasons = {
        "filtered": ~in_focus,
        "unfinished": in_focus & is_whole & ~is_finished,
        FROM_SET_POSITION: in_focus & ~is_whole,
    }
    groups = {}
    from_set_positions = {}
    for key, is_alike in _groups_of(tables).items():
        if (is_set := is_alike & reasons[FROM_SET_POSITION]).any():
            facts = of_games(chunk.facts, is_set, key.player_count)
            from_set_positions[key] = set_games.sums_by_player(facts, chunk.names)
        if (is_decided := is_alike & has_winner).any():
            groups[key] = chunk.group(key.player_count, is_decided, is_decided & is_finished)
    return ChunkSums(
        groups=groups,
        set_games=from_set_positions,
        left_out=Counter({reason: int(flags.sum()) for reason, flags in reasons.items()}),
        lone_game=chunk.sampler.game(int(in_focus.argmax())) if in_focus.sum() == 1 else None,
    )


def _numbered(texts: list[str]) -> tuple[list[str], Array]:
    """Returns the distinct texts, and each text's place among them."""
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    return list(numbers), np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts))


def _groups_of(tables: ArrowTables) -> dict[GroupKey, Array]:
    """Returns a flag for each game of each group."""
    games = tables["games"]
    rule_names, rules = _numbered(games["rules"].to_pylist())
    features = np.stack([rules, to_numpy(games, "wall"), to_numpy(games, "player_count")], axis=1)
    kinds, kind_of_game = np.unique(features, axis=0, return_inverse=True)
    return {
        GroupKey(count, list(WALLS)[wall], rule_names[rule]): kind_of_game.ravel() == kind
        for kind, (rule, wall, count) in enumerate(kinds.tolist())
    }


def _days(tables: ArrowTables) -> Array:
    moments = to_numpy(tables["games"], "date")
    days = (np.nan_to_num(moments) // _MICROSECONDS_A_DAY).astype(np.int64)
    days[np.isnan(moments)] = NO_DAY
    return days  # type: ignore[no-any-return]


class _Chunk:
    def __init__(self, tables: ArrowTables, focus: Focus, record_of: RecordOf):
        games = tables["games"]
        self._focus = focus
        self._moves = Moves(tables)
        self.sampler = Sampler(tables, record_of)
        self.names, listed = _numbered(tables["players"]["name"].to_pylist())
        players = np.full((len(games), MOST_SEATS), _NOBODY)
        players[np.arange(MOST_SEATS) < to_numpy(games, "player_count")[:, None]] = listed
        self.facts = facts_of(tables, self._moves)
        self.facts["players"] = players
        self.facts["day"] = _days(tables)
        self.facts["deal"] = from_hex([key or f"{NO_DEAL:016x}" for key in games["deal_key"].to_pylist()])
        self.facts["row"] = np.arange(len(games))
        self.in_focus: Array = np.ones(len(games), bool)
        if focus.names:
            self.in_focus = np.asarray(self._seats_of(self.facts, focus.names).any(axis=1))

    def _seats_of(self, facts: Facts, names: list[str]) -> Array:
        return np.isin(facts["players"], [self.names.index(name) for name in names if name in self.names])

    def _own_seats(self, facts: Facts) -> Array:
        """Returns the player's seats, or without a player all of them."""
        if self._focus.player is None:
            return facts["players"] != _NOBODY  # type: ignore[no-any-return]
        return self._seats_of(facts, [self._focus.player])

    def group(self, seats: int, is_decided: Array, is_finished: Array) -> GroupSums:
        results = of_games({name: self.facts[name] for name in _RESULTS}, is_decided, seats)
        everyone = None
        if self._focus.names and is_finished.any():
            facts = of_games(self.facts, is_finished, seats)
            everyone = Seats(self.names, facts["players"], {"parts": sides.score_parts(facts)})
        is_own = is_finished & self.in_focus
        return GroupSums(
            results=Seats(self.names, results["players"], _results(results)),
            finished=self._finished(is_own, seats) if is_own.any() else None,
            everyone=everyone,
            has_all_deals=bool(self.facts["has_deals"][is_finished].all()),
            decided_early=int((is_decided & ~is_finished & self.in_focus).sum()),
        )

    def _finished(self, chosen: Array, seats: int) -> Finished:
        facts = of_games(self.facts, chosen, seats)
        own = self._own_seats(facts)
        figures = measures.describe(facts) | sides.of_side(facts, np.ones_like(own), sides.EVERYONE)
        timelines = {}
        if self._focus.player is not None:
            rivals = ~own if self._focus.versus is None else self._seats_of(facts, [self._focus.versus])
            figures |= sides.of_side(facts, own, sides.PLAYER)
            figures |= sides.of_side(facts, rivals, sides.RIVALS)
            figures |= sides.head_to_head(facts, own, rivals)
            timelines = _timelines(facts, own)
        is_handful = len(own) < FEWEST_GAMES
        return Finished(
            measures=figures,
            traits=Seats(self.names, facts["players"], associations.traits_of(facts)),
            endings=associations.endings_of(facts),
            timelines=timelines,
            telling=self.sampler.telling(facts, own),
            examples=self._examples(chosen),
            games=[self.sampler.game(row) for row in facts["row"].tolist()] if is_handful else [],
            outdated_reviews=int(facts["has_outdated_review"].sum()),
        )

    def _examples(self, chosen: Array) -> dict[str, list[Example]]:
        """Without a review, only a player's own page shows moves."""
        moves = self._moves
        if self._focus.player is None and "round_lost" not in self.facts:
            return {}
        is_own = chosen[moves.game] & self._own_seats(self.facts)[moves.game, moves.seat.place]
        is_reviewed = ~np.isnan(moves["points_lost"]) & ~self.facts["has_outdated_review"][moves.game]
        is_unreviewed = is_own & ~is_reviewed & (self._focus.player is not None)
        return self.sampler.examples(moves, is_own & is_reviewed, is_unreviewed)


def _results(facts: Facts) -> dict[str, Array]:
    """A game that stopped early has no final score. Its winners come first, and the others share second."""
    won = np.nan_to_num(facts["win_share"])
    is_finished = ~np.isnan(facts["place"])
    return {
        "days": facts["day"],
        "deals": facts["deal"],
        "win_share": won,
        "place": np.where(is_finished, facts["place"], np.where(won > 0, 1, 2)),
        "score": np.where(is_finished, facts["score"], np.nan),
        "margin": np.where(is_finished, facts["margin"], np.nan),
    }


def _timelines(facts: Facts, own: Array) -> dict[str, Dated]:
    """The results hold the share of the win. The reviews hold the loss a decision, each kind's, and each habit's."""
    wins = terms_of(measures.over_seats(facts["win_share"][..., None], own), measures.seats_in(own))
    has_played = own.any(axis=1)
    timelines = {"results": Dated(facts["day"][has_played], wins[has_played])}
    if "round_lost" in facts:
        reviewed = sides.reviewed_seats(facts, own)
        lost = measures.over_seats(facts["round_lost"], own).sum(axis=1, keepdims=True)
        decisions = measures.over_seats(facts["round_choices"], own).sum(axis=1, keepdims=True)
        causes = np.dstack([facts["kind_lost"], *(facts[f"lost {habit}"] for habit in BLAMES)])
        kinds = terms_of(measures.over_seats(causes, own), measures.seats_in(reviewed))
        terms = np.concatenate([terms_of(lost, decisions), kinds], axis=1)
        is_reviewed = reviewed.any(axis=1)
        timelines["reviews"] = Dated(facts["day"][is_reviewed], terms[is_reviewed])
    return timelines
