"""Moves in words."""

from __future__ import annotations

from azul_records.core.words import spelled
from azul_records.games.classic.rules.moves import Move, source_name, target_name
from azul_records.games.classic.rules.tiles import COLOR_NAMES
from azul_records.reporting.numbers import points
from azul_records.stats.game_rows import Row


def _take(notation: str) -> str:
    move = Move(notation)
    return f"{COLOR_NAMES[move.color]} from {source_name(move.source)} to {target_name(move[2])}"


def step_of(move: Row) -> str:
    """Returns the label of a move's step in a replay."""
    return f"{move['round_number']}.{move['move_number']}"


def move_told(name: str, move: Row) -> str:
    """Returns what a player did, and for a reviewed move that lost points what was better."""
    text = f"Round {move['round_number']}, move {move['move_number']}: {name} took {spelled(move['taken'])} "
    text += _take(move["notation"])
    if move["to_line"] and move["to_floor"]:
        text += f", dropping {spelled(move['to_floor'])}"
    return f"{text}."


def better_move(move: Row) -> str:
    """Returns what a review says of a mistake."""
    gains = []
    if move["points_lost"]:
        gains.append(f"{points(move['points_lost'])} points")
    if (move["chance_lost"] or 0) >= 0.1:
        gains.append(f"{move['chance_lost']:.0%} of win chance")
    by = f", by {' and '.join(gains)}" if gains else ""
    return f"Better was {_take(move['best_move'])}{by}."
