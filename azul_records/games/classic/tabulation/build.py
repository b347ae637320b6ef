"""From event arrays to the five tables. Each column is defined here, once, for both replays."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import pyarrow as pa

from azul_records.core.dates import moment_of
from azul_records.core.record import Player
from azul_records.games.classic.events import FIELDS, UNKNOWN, Events
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.notation.start import has_deals, rules_of, set_position
from azul_records.games.classic.rules.ruleset import OFFICIAL, RuleSet
from azul_records.games.classic.rules.walls import WALLS
from azul_records.games.classic.tabulation.arrays import Values, hex_texts, to_arrow
from azul_records.games.classic.tabulation.columns import SCHEMAS
from azul_records.games.classic.tabulation.keys import Columns, deal_keys, game_keys
from azul_records.games.classic.tabulation.reviews import review_columns, review_engines
from azul_records.tabulation.columns import OFFICIAL_RULES, Array, ArrowTables

_FLOOR = 5
_UNKNOWN_SOURCE = 10
_WINNING_RANK = 2**31 - 1


def build_tables(
    events: Events, games: Sequence[ClassicRecord], places: Sequence[tuple[str | None, int]], first_game: int
) -> ArrowTables:
    """Returns the five tables. `games` and `places` (path and index) are the list that the events point into."""
    named = {name: _columns(name, getattr(events, name)) for name in (*SCHEMAS, "deals")}
    chosen = named["games"]["game"]
    records: list[ClassicRecord] = [games[index] for index in chosen.tolist()]
    rows = np.zeros(len(games), np.intp)  # each game's row in the games table
    rows[chosen] = np.arange(len(chosen))
    for columns in named.values():
        columns["game_row"] = rows[columns["game"]]
    rules = list(map(rules_of, records))
    reviews, luck = review_columns(records, named["games"], named["moves"]["player"])
    tables: dict[str, dict[str, Values]] = {
        "games": _games(named, records, rules, [places[index] for index in chosen.tolist()]),
        "players": {**_players(named, records, rules), "luck": luck},
        "rounds": _rounds(named["rounds"]),
        "moves": {**_moves(named), **reviews},
        "placements": {"round_number": named["placements"]["round"], "move_number": None},
    }
    built = {}
    for name, schema in SCHEMAS.items():
        values = {**named[name], **tables[name], "game": named[name]["game"].astype(np.int64) + first_game}
        arrays = [to_arrow(values[field.name], field, len(named[name]["game"])) for field in schema]
        built[name] = pa.Table.from_arrays(arrays, schema=schema)
    return built


def _columns(name: str, table: Array) -> Columns:
    turned = np.empty(table.shape[::-1], np.int32)
    for start in range(0, len(table), 2048):  # in pieces that fit the processor's cache
        turned[:, start : start + 2048] = table[start : start + 2048].T
    return dict(zip(FIELDS[name], turned, strict=True))


def rules_label(rules: RuleSet) -> str:
    """Returns the name of a rule set, apart from its wall.

    Tiles count by their total, since one engine loses a different few each game.
    """
    words = [*(variant for variant in rules.variants if variant != rules.print.title), *rules.quirks]
    if rules.tiles != OFFICIAL.tiles or rules.lost_tiles:
        words.append(f"{sum(rules.tiles) - rules.lost_tiles} tiles")
    return ", ".join(words) or OFFICIAL_RULES


def _start_code(record: ClassicRecord) -> str | None:
    position = set_position(record.start)
    return position.code if position else None


@lru_cache(maxsize=1024)
def _moment(date: str | None) -> np.datetime64:
    return np.datetime64("NaT", "us") if date is None else np.datetime64(moment_of(date), "us")


def _games(
    named: dict[str, Columns], records: list[ClassicRecord], rules: list[RuleSet], places: list[tuple[str | None, int]]
) -> dict[str, Values]:
    games = named["games"]
    wall_numbers = {name: number for number, name in enumerate(WALLS)}
    walls = np.array([wall_numbers[each.wall] for each in rules], np.int32)
    starts = [record.start and _start_code(record) for record in records]
    keys = game_keys(
        games, named["deals"], named["moves"], named["placements"], walls != wall_numbers["standard"], starts
    )
    first_deals = deal_keys(games, named["deals"], starts)
    return {
        "game_key": hex_texts(keys),
        "path": [path for path, _ in places],
        "game_index": np.array([index for _, index in places], np.int64),
        **{name: [getattr(record, name) for record in records] for name in ("id", "source", "event")},
        "date": np.array([_moment(record.date) for record in records], "datetime64[us]"),
        "status": 1 - games["finished"],
        "wall": walls,
        "rules": list(map(rules_label, rules)),
        "has_deals": np.array(list(map(has_deals, records)), bool),
        "player_count": games["seats"],
        "round_count": games["rounds"],
        "move_count": games["moves"],
        "start": starts,
        "review_engine": review_engines(records, games),
        "deal_key": hex_texts(first_deals, present=first_deals != 0),
    }


def _seat_grid(player: Array, values: Array, absent: int) -> tuple[Array, Array]:
    """Returns, for rows that cycle through the seats: the four values of each row's group, and a mask of its rivals."""
    group = np.cumsum(player == 1) - 1
    grid = np.full((len(player) and group[-1] + 1, 4), absent, np.int64)
    grid[group, player - 1] = values
    return grid[group], np.arange(1, 5) != player[:, None]


def _lead(player: Array, scores: Array) -> Array:
    grid, is_rival = _seat_grid(player, scores, UNKNOWN)
    return scores - np.where(is_rival, grid, UNKNOWN).max(axis=1, initial=UNKNOWN)  # type: ignore[no-any-return]


def _rounds(rounds: Columns) -> dict[str, Values]:
    return {"round_number": rounds["round"], "lead": _lead(rounds["player"], rounds["running_score"])}


def _starts(sizes: Array) -> Array:
    return np.cumsum(sizes) - sizes  # type: ignore[no-any-return]


def _rating(player: str | Player) -> float:
    rating = getattr(player, "rating", None)
    return np.nan if rating is None or abs(rating) > 1e300 else float(rating)


def _players(named: dict[str, Columns], records: list[ClassicRecord], rules: list[RuleSet]) -> dict[str, Values]:
    games = named["games"]
    players = named["players"]
    rounds = named["rounds"]
    row = players["game_row"]
    seat = players["player"]
    finished, opener, winners = (games[name][row] for name in ("finished", "opener", "winners"))
    won = winners >> (seat - 1) & 1
    sharing = np.bitwise_count(winners)
    breaks_ties = np.array([each.rows_break_ties for each in rules], bool)
    rank = 8 * players["score"] + players["full_rows"] * breaks_ties[row]
    rank = np.where(won, _WINNING_RANK, rank)  # a quirk's winner need not have the best score
    place = 1 + (_seat_grid(seat, rank, UNKNOWN)[0] > rank[:, None]).sum(axis=1)
    player_row = _starts(games["seats"])[rounds["game_row"]] + rounds["player"] - 1
    return {
        "name": [player if isinstance(player, str) else player.name for record in records for player in record.players],
        "rating": np.array([_rating(player) for record in records for player in record.players], float),
        "turn_order": np.where(opener == UNKNOWN, UNKNOWN, (seat - np.maximum(opener, 1)) % games["seats"][row] + 1),
        "margin": _lead(seat, players["score"]),
        "place": np.where(finished, place, UNKNOWN),
        "win_share": np.where(winners, won / np.maximum(sharing, 1), np.nan),
        "ended_game": (players["full_rows"] > 0) & (finished == 1),
        **{
            name: np.bincount(player_row, rounds[name], len(seat))
            for name in ("wall_points", "floor_penalty", "floor_forgiven")
        },
        "stranded_tiles": np.where(finished, players["stranded_tiles"], UNKNOWN),
    }


def _moves(named: dict[str, Columns]) -> dict[str, Values]:
    games = named["games"]
    moves = named["moves"]
    placements = named["placements"]
    first_rounds = _starts(games["seats"] * games["scored_rounds"])

    def cell(events: Columns, line: Array, chosen: Array | slice) -> Array:
        """Returns a number for each player's line in each scored round."""
        row = events["game_row"][chosen]
        earlier_rounds = events["round"][chosen] - games["first_round"][row]
        seat_row = first_rounds[row] + earlier_rounds * games["seats"][row] + events["player"][chosen] - 1
        return 5 * seat_row + line[chosen]  # type: ignore[no-any-return]

    points = np.zeros(5 * len(named["rounds"]["game"]), np.int32)
    points[cell(placements, placements["row"] - 1, slice(None))] = placements["points"]
    is_scored = moves["round"] < (games["first_round"] + games["scored_rounds"])[moves["game_row"]]
    wall_points = np.where(moves["fills_line"], np.int32(UNKNOWN), np.int32(0))
    paid = np.flatnonzero(moves["fills_line"] & is_scored)
    wall_points[paid] = points[cell(moves, moves["target"], paid)]
    lengths = np.diff(np.flatnonzero(moves["move"] == 1), append=len(is_scored)).astype(np.int32)
    moves_left = np.repeat(lengths, lengths) - moves["move"]
    return {
        "round_number": moves["round"],
        "move_number": moves["move"],
        "moves_left": np.where(is_scored, moves_left, UNKNOWN),
        "notation": (moves["source"] * 5 + moves["color"]) * 6 + moves["target"],
        "taken_from": np.where(moves["source"] == _UNKNOWN_SOURCE, UNKNOWN, moves["source"]),
        "line": np.where(moves["target"] == _FLOOR, UNKNOWN, moves["target"] + 1),
        "to_floor": moves["taken"] - moves["to_line"],
        "wall_points": wall_points,
        # Every move is a take, and changes no score before the round is over.
        **dict.fromkeys(("action", "gained", "lost"), np.zeros(len(is_scored), np.int32)),
        "running_score": _scores_so_far(named, first_rounds),
    }


def _scores_so_far(named: dict[str, Columns], first_rounds: Array) -> Array:
    """Returns, for each move, the mover's score after the round before, or else at the record's start."""
    games = named["games"]
    moves = named["moves"]
    row = moves["game_row"]
    scores: Array = named["players"]["start_score"][_starts(games["seats"])[row] + moves["player"] - 1]
    earlier_rounds = moves["round"] - games["first_round"][row]
    round_row = first_rounds[row] + (earlier_rounds - 1) * games["seats"][row] + moves["player"] - 1
    is_later = earlier_rounds > 0
    scores[is_later] = named["rounds"]["running_score"][round_row[is_later]]
    return scores
