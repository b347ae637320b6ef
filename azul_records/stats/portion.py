"""What a worker makes of one chunk's tables: sums, and a few numbers a seat for what must be taken in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from azul_records.notation.record import Record
from azul_records.rules.ruleset import WALLS
from azul_records.stats import measures, set_games
from azul_records.stats.estimates import Array, ratio_sums
from azul_records.stats.facts import Facts, facts_of, of_games
from azul_records.stats.pairing import NO_DEAL
from azul_records.stats.roster import NO_DAY
from azul_records.tabulation.arrays import is_null, to_numpy
from azul_records.tabulation.build import OFFICIAL_RULES, ArrowTables
from azul_records.tabulation.keys import from_hex
from azul_records.words import counted

_RESULTS = ("players", "day", "deal", "win_share", "place", "score", "margin")


class GroupKey(NamedTuple):
    """Games are pooled only where all three agree."""

    player_count: int
    wall: str
    rules: str

    @property
    def is_official(self) -> bool:
        return (self.wall, self.rules) == ("standard", OFFICIAL_RULES)

    def __str__(self) -> str:
        variants = ["gray wall"] * (self.wall == "gray") + [self.rules] * (self.rules != OFFICIAL_RULES)
        return ", ".join([counted(self.player_count, "player"), *variants])


class Focus(NamedTuple):
    player: str | None = None
    versus: str | None = None

    @property
    def names(self) -> list[str]:
        return [name for name in self if name is not None]


class Telling(NamedTuple):
    """A game worth a look. The greatest `rank` is kept, and the first among equals."""

    rank: float
    figure: int
    player: str
    names: list[str]
    scores: list[int]
    path: str | None
    game_index: int
    record: Record | None


class Seats(NamedTuple):
    """By game and seat. `players` points into `names`."""

    names: list[str]
    players: Array
    columns: dict[str, Array]


class GroupPortion(NamedTuple):
    results: Seats  # of every game with a winner, also a forfeit or one without the focus
    sums: measures.Sums
    seats: Seats
    traits: dict[str, Array]
    telling: dict[str, Telling]
    everyone: Seats | None  # with a focus: the habits in all games, to compare with others against the same opponents
    has_all_deals: bool
    decided_early: int  # the focus's unfinished games that name a winner
    outdated_reviews: int


class Portion(NamedTuple):
    groups: dict[GroupKey, GroupPortion]
    set_games: dict[GroupKey, dict[str, Array]]
    keys: Array  # of the whole games that are finished or name a winner, in order
    in_focus: Array  # for each key
    left_out: Counter[str]
    lone_game: dict[str, list[dict[str, Any]]] | None  # the rows of the chunk's only game, where it has just one


def portion_of(
    tables: ArrowTables,
    focus: Focus,
    record_of: Callable[[int], Record | None] = lambda game: None,
    repeats: Array | None = None,
) -> Portion:
    """`repeats` flags, among the keys of an earlier call on the same tables, the games to drop as duplicates."""
    games, facts = tables["games"], facts_of(tables)
    counts, walls = to_numpy(games, "player_count"), to_numpy(games, "wall")
    rule_names, rules = _numbered(games["rules"].to_pylist())
    names, listed = _numbered(tables["players"]["name"].to_pylist())
    players = np.full((len(games), 4), -1)
    players[np.arange(4) < counts[:, None]] = listed
    facts["players"] = players
    micros = to_numpy(games, "date")
    facts["day"] = np.where(micros == micros, np.nan_to_num(micros) // 86_400_000_000, 0).astype(np.int64)
    facts["day"][micros != micros] = NO_DAY
    facts["deal"] = from_hex([key or f"{NO_DEAL:016x}" for key in games["deal_key"].to_pylist()])
    facts["row"] = np.arange(len(games))

    in_focus: Any = np.isin(players, [names.index(name) for name in focus.names if name in names]).any(axis=1) | (
        not focus.names
    )
    is_finished = to_numpy(games, "status") == 0
    is_whole = is_null(games, "start")
    counted_games = is_whole & (is_finished | (np.nan_to_num(facts["win_share"]).sum(axis=1) > 0))
    keys, keyed_in_focus = from_hex(games["game_key"].to_pylist())[counted_games], in_focus[counted_games]
    kept = is_whole.copy()
    if repeats is not None:
        kept[np.flatnonzero(counted_games)[repeats]] = False
    usable, decided = kept & is_finished, kept & counted_games & ~is_finished
    reasons = {
        "filtered": ~in_focus,
        "unfinished": in_focus & kept & ~is_finished,
        "duplicate": in_focus & is_whole & ~kept,
        set_games.LEFT_OUT: in_focus & ~is_whole,
    }
    left_out = Counter({reason: int(flags.sum()) for reason, flags in reasons.items()})
    kinds, kind_of_game = np.unique(np.stack([rules, walls, counts], axis=1), axis=0, return_inverse=True)
    groups = {}
    from_set_positions = {}
    for kind, (rule, wall, count) in enumerate(kinds.tolist()):
        key = GroupKey(count, WALLS[wall], rule_names[rule])
        alike = kind_of_game.ravel() == kind
        if (is_set := alike & reasons[set_games.LEFT_OUT]).any():
            from_set_positions[key] = set_games.sums_by_player(of_games(facts, is_set, count), names)
        if not (alike & (usable | decided)).any():
            continue
        everyone = of_games(facts, usable & alike, key.player_count) if focus.names else None
        own = of_games(facts, usable & in_focus & alike, key.player_count)
        results = of_games({name: facts[name] for name in _RESULTS}, (usable | decided) & alike, key.player_count)
        groups[key] = GroupPortion(
            _seats(results, names, _results(results)),
            (measures.describe(own) | _of_focus(own, names, focus)) if len(own["row"]) else {},
            _seats(own, names, _outcomes(own)),
            {name: values.astype(np.float32) for name, values in measures.traits(own).items()},
            _telling(own, names, focus, tables, record_of),
            _seats(everyone, names, {"habits": _scored_habits(everyone)}) if everyone else None,
            bool(facts["has_deals"][usable & alike].all()),
            int((decided & in_focus & alike).sum()),
            int(own["has_outdated_review"].sum()),
        )
    lone = rows_of_game(tables, facts["game"][in_focus][0]) if in_focus.sum() == 1 else None
    return Portion(groups, from_set_positions, keys, keyed_in_focus, left_out, lone)


def rows_of_game(tables: ArrowTables, game: int) -> dict[str, list[dict[str, Any]]]:
    spans = {
        name: np.searchsorted(to_numpy(tables[name], "game"), [game, game + 1])
        for name in ("games", "players", "rounds", "moves")
    }
    return {name: tables[name].slice(start, stop - start).to_pylist() for name, (start, stop) in spans.items()}


def _numbered(texts: list[str]) -> tuple[list[str], Array]:
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    return list(numbers), np.fromiter(map(numbers.__getitem__, texts), np.int64, len(texts))


def _seats(facts: Facts, names: list[str], columns: dict[str, Array]) -> Seats:
    return Seats(names, facts["players"], columns)


def _results(facts: Facts) -> dict[str, Array]:
    """A game that stopped early has no final score. Its winners come first, and the others share second."""
    won, is_finished = np.nan_to_num(facts["win_share"]), facts["place"] == facts["place"]
    return {
        "days": facts["day"],
        "deals": facts["deal"],
        "win_share": won,
        "place": np.where(is_finished, facts["place"], 2 - (won > 0)),
        "score": np.where(is_finished, facts["score"], np.nan),
        "margin": np.where(is_finished, facts["margin"], np.nan),
    }


def _outcomes(facts: Facts) -> dict[str, Array]:
    lead = facts["round_lead"][:, :, measures.SAFE_ROUNDS - 1]
    standing = np.searchsorted(measures.STANDING_STEPS, lead, "right") - 1
    return {
        **{name: facts[name] for name in ("win_share", "could_end", "did_end")},
        "standing": standing,
    }


def _scored_habits(facts: Facts) -> Array:
    return np.concatenate([measures.habits(facts), facts["score"][..., None]], axis=2)


def _seat_flags(facts: Facts, names: list[str], name: str | None) -> Array:
    return facts["players"] == (names.index(name) if name in names else -2)  # type: ignore[no-any-return]


def _of_focus(facts: Facts, names: list[str], focus: Focus) -> measures.Sums:
    if focus.player is None:
        return {}
    own = _seat_flags(facts, names, focus.player)
    rivals = ~own if focus.versus is None else _seat_flags(facts, names, focus.versus)
    met, habits = (own.sum(axis=1, keepdims=True) * rivals.sum(axis=1, keepdims=True) > 0), _scored_habits(facts)
    ours, theirs = (
        (habits * flags[..., None]).sum(axis=1) / np.maximum(1, flags.sum(axis=1, keepdims=True))
        for flags in (own, rivals)
    )
    return {
        "player-margin": ratio_sums((facts["margin"] * own).sum(axis=1), own.sum(axis=1)),
        "habits-head-to-head": ratio_sums((ours - theirs) * met, met),
        **measures.accuracy(facts, own, "player-"),
        **measures.accuracy(facts, rivals, "rival-"),
    }


def _telling(
    facts: Facts, names: list[str], focus: Focus, tables: ArrowTables, record_of: Callable[[int], Record | None]
) -> dict[str, Telling]:
    won, score = facts["win_share"] > 0, facts["score"]
    own = _seat_flags(facts, names, focus.player) if focus.player is not None else np.ones_like(won)
    deficit = -facts["round_lead"].min(axis=2)
    kinds = {
        "closest": (score / 1000 - facts["margin"], facts["margin"], won),
        "comeback": (deficit, deficit, won & own & (deficit > 0)),
        "floor": (facts["floor_penalty"], facts["floor_penalty"], own & (facts["floor_penalty"] > 0)),
    }
    telling = {}
    for kind, (ranks, figures, eligible) in kinds.items():
        if eligible.any():
            game, seat = divmod(int(np.where(eligible, ranks, -np.inf).argmax()), ranks.shape[1])
            row, seated = int(facts["row"][game]), [names[player] for player in facts["players"][game]]
            place = (tables["games"]["path"][row].as_py(), tables["games"]["game_index"][row].as_py())
            scores, record = score[game].astype(int).tolist(), record_of(int(facts["game"][game]))
            telling[kind] = Telling(
                float(ranks[game, seat]), int(figures[game, seat]), seated[seat], seated, scores, *place, record
            )
    return telling
