"""The ways in which a board can be tiled, and its points at the end."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec.structs import replace

from azul_records.core.events import Event
from azul_records.games.duel.rules import events
from azul_records.games.duel.rules.board import (
    Board,
    first_open,
)
from azul_records.games.duel.rules.goals import GOALS
from azul_records.games.duel.rules.material import UNKNOWN_CHIP
from azul_records.games.duel.rules.moves import Decision


def pays(chips: Sequence[str], color: str, missing: int) -> bool:
    """Returns whether exactly these chips pay for the missing tiles: each costs a matching pair, or any three."""
    pairs = 3 * missing - len(chips)
    return 0 <= pairs <= missing and sum([color in chip for chip in chips]) >= 2 * pairs


def can_pay(chips: Sequence[str], color: str, missing: int) -> bool:
    """Returns whether some of these chips pay for the missing tiles."""
    pairs = min(missing, sum([color in chip for chip in chips]) // 2)
    return len(chips) >= 3 * missing - pairs


def _spendable(board: Board) -> list[str]:
    return [chip for chip in board.chips if chip != UNKNOWN_CHIP]


def needs_decision(board: Board, line: int) -> bool:
    """Returns whether a line must be tiled, or could be with chips."""
    held = board.lines[line - 1]
    if not held or not first_open(board.printed[line - 1], board.dome[line - 1], held[0]):
        return False
    return len(held) == line or can_pay(_spendable(board), held[0], line - len(held))


def decisions(board: Board, line: int) -> Iterator[Decision]:
    """Yields every way to tile a line that needs a decision."""
    held = board.lines[line - 1]
    missing = line - len(held)
    for size in range(2 * missing, 3 * missing + 1):
        for chips in dict.fromkeys(combinations(_spendable(board), size)):
            if pays(chips, held[0], missing):
                yield from (Decision(line, column, chips) for column in board.open_columns(line))


def finish(board: Board, goals: Sequence[str], seat: int) -> tuple[Board, list[Event]]:
    """Returns a board with its final score, and the events that lead to it."""
    found: list[Event] = []
    for goal in goals:
        outcome = GOALS[goal].outcome(board)
        board = replace(board, score=board.score + outcome.points)
        found.append(events.GoalPaid(seat, outcome.points, goal, outcome, board))
    if board.score < 0:
        spared = -board.score
        board = replace(board, score=0)
        found.append(events.RaisedToZero(seat, spared, board))
    return board, found
