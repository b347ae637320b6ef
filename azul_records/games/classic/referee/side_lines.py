"""Check a move's side lines. A fault in one is a warning, since the game itself is not touched."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from azul_records.core.errors import IllegalMove
from azul_records.core.problems import Problem
from azul_records.games.classic.notation.record import MoveEntry, as_entry
from azul_records.games.classic.referee.claims import play_claimed
from azul_records.games.classic.rules.position import Position


def side_line_problems(position: Position, entry: MoveEntry, number: int, pointer: str) -> Iterator[Problem]:
    """Yields the first fault of each line that branches from the game's move `number`, made in `position`."""
    for place, reason in _faults(position, entry, (), pointer):
        yield Problem("bad-variation", reason, position.round, number, place)


def _faults(position: Position, entry: MoveEntry, earlier: Sequence[str], pointer: str) -> Iterator[tuple[str, str]]:
    """`earlier` are the moves from the game itself to `position`."""
    for index, line in enumerate(entry.variations or ()):
        reached = position
        moves = list(earlier)
        for place, side_move in enumerate(map(as_entry, line)):
            here = f"{pointer}/variations/{index}/{place}"
            if reached.phase != "draft":
                yield here, _refusal(moves, side_move.move, "The round is over, and a side line stops there.")
                break
            yield from _faults(reached, side_move, moves, here)
            try:
                reached, _ = play_claimed(reached, side_move, is_opening=False)
            except IllegalMove as error:
                yield here, _refusal(moves, side_move.move, error.reason)
                break
            moves.append(side_move.move)


def _refusal(earlier: Sequence[str], move: str, reason: str) -> str:
    if earlier:
        return f"A side line cannot go on with {move} after {' '.join(earlier)}. {reason}"
    return f"A side line cannot start with {move}. {reason}"
