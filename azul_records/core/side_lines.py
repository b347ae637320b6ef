"""Check a move's side lines. A fault in one is a warning, since the game itself is not touched."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from azul_records.core.errors import IllegalMove
from azul_records.core.position import Position
from azul_records.core.problems import Problem
from azul_records.core.record import entry_of

Play = Callable[[Any, Any], tuple[Any, Any]]  # from a position and a move object to the next position, and more


def side_line_problems(position: Position, entry: Any, number: int, pointer: str, play: Play) -> Iterator[Problem]:
    """Yields the first fault of each line that branches from the game's move `number`, made in `position`."""
    for place, reason in _faults(position, entry, (), pointer, play):
        yield Problem("bad-variation", reason, position.round, number, place)


def _faults(
    position: Position, entry: Any, earlier: Sequence[str], pointer: str, play: Play
) -> Iterator[tuple[str, str]]:
    """`earlier` are the moves from the game itself to `position`."""
    for index, line in enumerate(entry.variations or ()):
        reached = position
        moves = list(earlier)
        for place, side_move in enumerate(map(entry_of, line)):
            here = f"{pointer}/variations/{index}/{place}"
            if not reached.is_playing:
                yield here, _refusal(moves, side_move.move, "The round is over, and a side line stops there.")
                break
            yield from _faults(reached, side_move, moves, here, play)
            try:
                reached, _ = play(reached, side_move)
            except IllegalMove as error:
                yield here, _refusal(moves, side_move.move, error.reason)
                break
            moves.append(side_move.move)


def _refusal(earlier: Sequence[str], move: str, reason: str) -> str:
    if earlier:
        return f"A side line cannot go on with {move} after {' '.join(earlier)}. {reason}"
    return f"A side line cannot start with {move}. {reason}"
