"""The players of any game."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Callable
from random import Random
from typing import Any

from azul_records.core.position import Position

Merit = Callable[[Any, Any], float]  # of a game's own position and move


class Forfeit(Exception):
    """A player cannot go on; the argument says why."""


class Bot:
    """Plays any legal move."""

    def choose(self, position: Position, random: Random) -> str:
        """Returns the player's move, who is shown only what a player may see. Raises Forfeit."""
        answer = self.move(position.as_seen(), random)
        if looking := position.after_looking(answer):
            return self.move(looking.as_seen(), random)
        return answer

    def move(self, position: Position, random: Random) -> str:
        """Returns the answer to a position. Raises Forfeit."""
        return random.choice(position.main_moves())

    def last_words(self) -> str:
        """Returns, once, what the player printed before it forfeited."""
        return ""

    def close(self) -> None:
        """End what the player has started."""


class Choosy(Bot):
    """Plays one of the moves with the most merit."""

    def __init__(self, merit: Merit):
        self._merit = merit

    def move(self, position: Position, random: Random) -> str:
        moves = position.main_moves()
        merits = [self._merit(position, move) for move in moves]
        best = max(merits)
        return random.choice([move for move, merit in zip(moves, merits, strict=True) if merit == best])


class Function(Bot):
    """A Python function of a position, and perhaps of `random`."""

    def __init__(self, function: Callable[..., object]):
        self._function = function
        self._traceback = ""
        try:
            self._takes_random = "random" in inspect.signature(function).parameters
        except (TypeError, ValueError):  # a compiled function may have no signature
            self._takes_random = False

    def move(self, position: Position, random: Random) -> str:
        try:
            return str(self._function(position, random=random) if self._takes_random else self._function(position))
        except Exception as error:
            inside = error.__traceback__ and error.__traceback__.tb_next
            self._traceback = "".join(traceback.format_exception(type(error), error, inside))
            raise Forfeit(f"raised {type(error).__name__}") from None

    def last_words(self) -> str:
        words = self._traceback
        self._traceback = ""
        return words
