"""The tables as arrays with a row a game. A seat axis has four places, and a round axis ends with "7 and later"."""

from __future__ import annotations

import numpy as np
import pyarrow as pa

from azul_records.core.review import ENGINE, GRADES, MISTAKE_KINDS, is_outdated
from azul_records.games.classic.stats.choices import BLAMES, CHOICES, FLOOR, Moves
from azul_records.games.classic.stats.rows import MOST_SEATS, Axis, Cells, Rows
from azul_records.games.classic.tabulation.arrays import to_numpy
from azul_records.stats.estimates import Array
from azul_records.tabulation.columns import ArrowTables

Facts = dict[str, Array]
ROUNDS = 7
MOVES_LEFT = 10
_PLAYER_COLUMNS = (
    "score", "margin", "win_share", "place", "turn_order", "wall_points", "floor_penalty", "floor_forgiven",
    "row_bonus", "column_bonus", "color_bonus", "luck", "start_score",
)  # fmt: skip


def facts_of(tables: ArrowTables, moves: Moves) -> Facts:
    """Returns the arrays by name. Those of reviews are there only where some game has one."""
    games = tables["games"]
    players = Rows(tables, "players")
    facts = {name: to_numpy(games, name) for name in ("game", "has_deals", "round_count", "move_count")}
    for name in _PLAYER_COLUMNS:
        facts[name] = players.by_seat.total(players[name])
    facts["has_outdated_review"] = _outdated_reviews(games, moves)
    facts["luck"][facts["has_outdated_review"]] = np.nan
    facts |= _round_facts(Rows(tables, "rounds"))
    facts |= _move_facts(moves)
    facts |= _choice_facts(moves)
    facts |= _review_facts(moves, facts["has_outdated_review"])
    facts |= _wall_facts(Rows(tables, "placements"))
    return facts


def of_games(facts: Facts, chosen: Array, seats: int) -> Facts:
    """Returns the rows of some games of one player count, with the seat axis cut to it."""
    rows = slice(None) if chosen.all() else chosen
    cut = {}
    for name, values in facts.items():
        is_by_seat = values.shape[1:2] == (MOST_SEATS,)
        cut[name] = values[rows][:, :seats] if is_by_seat else values[rows]
    return cut


def _by_round(rows: Rows) -> Cells:
    return rows.by(rows.seat, Axis(np.minimum(rows["round_number"], ROUNDS) - 1, ROUNDS))


def _round_facts(rounds: Rows) -> Facts:
    cells = _by_round(rounds)
    return {
        "round_played": cells.total(),
        "round_gain": cells.total(rounds["wall_points"] - rounds["floor_penalty"] + rounds["floor_forgiven"]),
        "round_floor": cells.total(rounds["floor_penalty"]),
        "round_marker": cells.total(rounds["took_marker"]),
        "round_lead": cells.total(np.where(rounds["round_number"] < ROUNDS, rounds["lead"], 0)),
    }


def _move_facts(moves: Moves) -> Facts:
    net = moves.wall_points - moves["floor_penalty"]
    by_round = _by_round(moves)
    by_line = moves.by(Axis(moves.line - 1, FLOOR))
    by_moves_left = moves.by(Axis(np.minimum(moves.filled("moves_left", 0), MOVES_LEFT - 1), MOVES_LEFT))
    return {
        "round_moves": by_round.total(),
        "round_net": by_round.total(net),
        "round_marker_cost": by_round.total(moves["marker_penalty"]),
        "round_forced": by_round.total(moves.filled("forced_penalty", 0)),
        "round_long_lines": by_round.total(np.where(moves.line >= 4, moves["to_line"], 0)),
        "line_moves": by_line.total(),
        "line_net": by_line.total(net),
        "line_points": by_line.total(moves.wall_points),
        "line_tiles": by_line.total(moves["to_line"]),
        "late_moves": by_moves_left.total(),
        "late_floor": by_moves_left.total(moves["floor_penalty"] - moves["marker_penalty"]),
    }


def _choice_facts(moves: Moves) -> Facts:
    facts = {}
    for name, choice in CHOICES.items():
        facts[f"made {name}"] = moves.by_seat.total(choice.made(moves))
        if choice.among:
            facts[f"among {name}"] = moves.by_seat.total(choice.among(moves))
    return facts


def _outdated_reviews(games: pa.Table, moves: Moves) -> Array:
    """Returns, by game, whether it has a review that must not count: an untrusted one, or one of only some of its
    moves.
    """
    flags = np.zeros(len(games), bool)
    seats = to_numpy(games, "player_count")
    graded = np.bincount(moves.game[~np.isnan(moves["points_lost"])], minlength=len(games))
    is_partial = graded < to_numpy(games, "move_count")
    for game in np.flatnonzero(graded).tolist():
        engine = games["review_engine"][game].as_py()
        flags[game] = is_outdated(engine, seats[game]) or (engine == ENGINE and is_partial[game])
    return flags


def _review_facts(moves: Moves, is_outdated_game: Array) -> Facts:
    is_reviewed = ~np.isnan(moves["points_lost"])
    if not is_reviewed.any():
        return {}
    is_reviewed &= ~is_outdated_game[moves.game]
    lost = np.where(is_reviewed, moves["points_lost"], 0)
    by_round = _by_round(moves)
    by_kind = moves.by(moves.seat, Axis(moves.filled("mistake_kind", 0), len(MISTAKE_KINDS)))
    facts = {
        "round_lost": by_round.total(lost),
        "round_choices": by_round.total(is_reviewed & (moves["grade"] != GRADES.index("forced"))),
        "kind_lost": by_kind.total(np.where(np.isnan(moves["mistake_kind"]), 0, lost)),
    }
    for name, blame_of in BLAMES.items():
        blame = np.where(is_reviewed & moves.is_mistake, blame_of(moves), 0)
        facts[f"lost {name}"] = moves.by_seat.total(blame * lost)
        facts[f"mistakes {name}"] = moves.by_seat.total(blame)
    return facts


def _wall_facts(tiles: Rows) -> Facts:
    number = tiles["round_number"]
    row = Axis(tiles["row"] - 1, 5)
    column = Axis(tiles["column"] - 1, 5)
    by_cell = tiles.by(row, column)
    by_stage = tiles.by(tiles.seat, Axis(np.minimum(number, 3) - 1, 3))  # round 1, round 2, and later
    by_row = tiles.by(tiles.seat, row)
    facts = {
        "cell_tiles": by_cell.total(),
        "cell_points": by_cell.total(tiles["points"]),
        "early_tiles": by_stage.total(),
        "early_middle": by_stage.total((tiles["column"] > 1) & (tiles["column"] < 5)),
        "could_end": (by_row.total(number <= 4) == 4).any(axis=2),
        "did_end": (by_row.total(number <= 5) == 5).any(axis=2),
    }
    for name, axis in (("column", column), ("color", Axis(tiles["color"], 5))):
        cells = tiles.by(tiles.seat, axis)
        is_begun = cells.total(number <= 3) >= 3
        facts[f"{name}s_begun"] = is_begun.sum(axis=2)
        facts[f"{name}s_followed"] = (is_begun & (cells.total() == 5)).sum(axis=2)
    return facts
