"""Moves as numbers, for programs that learn: 30 x source + 6 x color + target, each counted from 0."""

from __future__ import annotations

from azul_records.core.errors import UsageError
from azul_records.games.classic.rules.moves import MOVES, UNKNOWN, Move

ACTIONS = tuple(move for move in MOVES.values() if move.source != UNKNOWN)
_NUMBERS = {move: number for number, move in enumerate(ACTIONS)}


def move_to_action(move: str) -> int:
    """Returns a move's place in a mask of legal moves, from 0 to 299. Raises UsageError for what is no move."""
    move = Move(move)
    if move not in _NUMBERS:
        raise UsageError(f"{move} has no action: only a move that names its source and spreads nothing has one.")
    return _NUMBERS[move]
