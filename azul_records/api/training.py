"""Positions and moves as training data has them."""

from __future__ import annotations

from numbers import Integral
from typing import TYPE_CHECKING

from azul_records import games
from azul_records.core.errors import UsageError, expect
from azul_records.core.position import Position

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def observation(position: Position) -> NDArray[np.int16]:
    """Returns a position as a row of `export --format npz` has it. Raises UsageError where nobody is to move."""
    expect(Position, position, "a Position, such as game.at(3, 4)")
    if not position.is_playing or not position.shows_table:
        raise UsageError("Only a position with tiles on the table, and someone to move, has an observation.")
    return games.of(position).tabulation.observation(position)


def move_to_action(move: str, *, game: str | None = None) -> int:
    """Returns a move's place in a mask of legal moves, in the base game or in `game`. Raises UsageError for no move."""
    return games.named(game).tabulation.action_of(move)


def action_to_move(action: int, *, game: str | None = None) -> str:
    """Returns the move with this number, in the base game or in `game`. Raises UsageError where none has it."""
    actions = games.named(game).tabulation.actions
    if not isinstance(action, Integral) or not 0 <= action < len(actions):
        raise UsageError(f"An action is a whole number from 0 to {len(actions) - 1}, not {action!r}.")
    return actions[action]
