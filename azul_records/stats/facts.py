"""The tables as arrays with a row a game. A seat axis has four places, and a round axis ends with "7 and later"."""

from __future__ import annotations

import math

import numpy as np
import pyarrow as pa

from azul_records.notation.review import GRADES, MISTAKE_KINDS, is_outdated
from azul_records.stats.estimates import Array
from azul_records.tabulation.arrays import to_numpy
from azul_records.tabulation.build import ArrowTables

Facts = dict[str, Array]
ROUNDS, MOVES_LEFT = 7, 10
_PLAYER_COLUMNS = (
    "score", "margin", "win_share", "place", "turn_order", "wall_points", "floor_penalty", "floor_forgiven",
    "row_bonus", "column_bonus", "color_bonus", "luck", "start_score",
)  # fmt: skip


class _Rows:
    """One table's columns, to be added up by game and by further axes."""

    def __init__(self, tables: ArrowTables, name: str):
        numbers, self._table = to_numpy(tables["games"], "game"), tables[name]
        own = self["game"]
        self._games = len(numbers)
        self.game = np.repeat(np.arange(len(numbers)), np.diff(np.searchsorted(own, numbers), append=len(own)))
        self.seat = (self["player"] - 1, 4)

    def __getitem__(self, name: str) -> Array:
        return to_numpy(self._table, name)

    def totals(self, axes: list[tuple[Array, int]], *values: Array | None) -> list[Array]:
        """Each of `values` added up by game and `axes`; None counts rows."""
        cell, shape = self.game, (self._games, *(size for _, size in axes))
        for place, size in axes:
            cell = cell * size + place.astype(np.intp, copy=False)
        return [
            np.bincount(cell, weights, math.prod(shape)).reshape(shape).astype(float, copy=False) for weights in values
        ]


def _or(values: Array, fill: float) -> Array:
    return np.where(values == values, values, fill) if values.dtype.kind == "f" else values


def facts_of(tables: ArrowTables) -> Facts:
    games, players = tables["games"], _Rows(tables, "players")
    facts = {name: to_numpy(games, name) for name in ("game", "has_deals", "round_count", "move_count")}
    facts |= zip(
        _PLAYER_COLUMNS, players.totals([players.seat], *(players[name] for name in _PLAYER_COLUMNS)), strict=True
    )
    moves = _Rows(tables, "moves")
    facts["has_outdated_review"] = _outdated_reviews(games, moves)
    facts["luck"][facts["has_outdated_review"]] = np.nan
    return (
        facts
        | _round_facts(_Rows(tables, "rounds"))
        | _move_facts(moves)
        | _review_facts(moves, facts["has_outdated_review"])
        | _wall_facts(_Rows(tables, "placements"))
    )


def _by_round(rows: _Rows) -> list[tuple[Array, int]]:
    return [rows.seat, (np.minimum(rows["round_number"], ROUNDS) - 1, ROUNDS)]


def _round_facts(rounds: _Rows) -> Facts:
    number = rounds["round_number"]
    values = {
        "round_played": None,
        "round_gain": rounds["wall_points"] - rounds["floor_penalty"] + rounds["floor_forgiven"],
        "round_floor": rounds["floor_penalty"],
        "round_marker": rounds["took_marker"],
        "round_lead": rounds["lead"] * (number < ROUNDS),
    }
    return dict(
        zip(
            values,
            rounds.totals(_by_round(rounds), *values.values()),
            strict=True,
        )
    )


def _move_facts(moves: _Rows) -> Facts:
    wall, floor, marker = _or(moves["wall_points"], 0), moves["floor_penalty"], moves["marker_penalty"]
    line = _or(moves["line"], 6)
    to_line = moves["to_line"]
    net, long_lines = wall - floor, to_line * (line >= 4)
    sums = moves.totals(_by_round(moves), None, net, marker, _or(moves["forced_penalty"], 0), long_lines)
    facts = dict(
        zip(("round_moves", "round_net", "round_marker_cost", "round_forced", "round_long_lines"), sums, strict=True)
    )
    sums = moves.totals([(line - 1, 6)], None, net, wall, to_line)
    facts |= zip(("line_moves", "line_net", "line_points", "line_tiles"), sums, strict=True)
    late = (np.minimum(_or(moves["moves_left"], 0), MOVES_LEFT - 1), MOVES_LEFT)
    facts |= zip(("late_moves", "late_floor"), moves.totals([late], None, floor - marker), strict=True)
    return facts


def _outdated_reviews(games: pa.Table, moves: _Rows) -> Array:
    """By game, whether it has a review that must not count."""
    flags = np.zeros(len(games), bool)
    seats = to_numpy(games, "player_count")
    for game in np.unique(moves.game[~np.isnan(moves["points_lost"])]).tolist():
        flags[game] = is_outdated(games["review_engine"][game].as_py(), seats[game])
    return flags


def _review_facts(moves: _Rows, is_outdated_game: Array) -> Facts:
    counts = ~np.isnan(moves["points_lost"])
    if not counts.any():
        return {}
    counts &= ~is_outdated_game[moves.game]
    lost = np.where(counts, moves["points_lost"], 0)
    is_choice = counts & (moves["grade"] != GRADES.index("forced"))
    round_lost, round_choices = moves.totals(_by_round(moves), lost, is_choice)
    kind = moves["mistake_kind"]
    (kind_lost,) = moves.totals([moves.seat, (_or(kind, 0), len(MISTAKE_KINDS))], np.where(np.isnan(kind), 0, lost))
    return {"round_lost": round_lost, "round_choices": round_choices, "kind_lost": kind_lost}


def _wall_facts(tiles: _Rows) -> Facts:
    number, row, column = tiles["round_number"], tiles["row"] - 1, tiles["column"] - 1
    facts = dict(
        zip(("cell_tiles", "cell_points"), tiles.totals([(row, 5), (column, 5)], None, tiles["points"]), strict=True)
    )
    middle = (column > 0) & (column < 4)
    sums = tiles.totals([tiles.seat, (np.minimum(number, 3) - 1, 3)], None, middle)
    facts |= zip(("early_tiles", "early_middle"), sums, strict=True)
    after_four, after_five = tiles.totals([tiles.seat, (row, 5)], number <= 4, number <= 5)
    facts["could_end"], facts["did_end"] = (after_four == 4).any(axis=2), (after_five == 5).any(axis=2)
    for name, place in (("column", column), ("color", tiles["color"])):
        after_three, final = tiles.totals([tiles.seat, (place, 5)], number <= 3, None)
        facts[f"{name}s_begun"] = (after_three >= 3).sum(axis=2)
        facts[f"{name}s_followed"] = ((after_three >= 3) & (final == 5)).sum(axis=2)
    return facts


def of_games(facts: Facts, chosen: Array, seats: int) -> Facts:
    """The rows of some games of one player count, with the seat axis cut to it."""
    rows = slice(None) if chosen.all() else chosen
    return {
        name: values[rows][:, :seats] if values.shape[1:2] == (4,) else values[rows] for name, values in facts.items()
    }
