"""The built-in players."""

from __future__ import annotations

import inspect
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from azul_records.games.classic.rules.board import Board, receive
from azul_records.games.classic.rules.moves import CENTER, Move
from azul_records.games.classic.rules.position import Position
from azul_records.games.classic.rules.ruleset import RuleSet
from azul_records.games.classic.rules.tiles import EMPTY, LINES, MARKER
from azul_records.games.classic.rules.tiling import legal_columns, tile


class Forfeit(Exception):
    """A player cannot go on; the argument says why."""


class Bot:
    """Plays any legal move."""

    def move(self, position: Position, random: Random) -> str:
        return random.choice(position.legal_moves())

    def column(
        self, position: Position, seat: int, wall: Sequence[str], line: int, legal: list[int], random: Random
    ) -> int:
        """Gray wall: where a full line's tile goes."""
        return random.choice(legal)

    def last_words(self) -> str:
        """Returns, once, what the player printed before it forfeited."""
        return ""

    def close(self) -> None:
        pass


class Greedy(Bot):
    """Puts as many tiles on lines, and as few on the floor, as it can."""

    def move(self, position: Position, random: Random) -> str:
        moves = position.legal_moves()
        merits = [self.merit(position, move) for move in moves]
        best = max(merits)
        return random.choice([move for move, merit in zip(moves, merits, strict=True) if merit == best])

    def merit(self, position: Position, move: Move) -> float:
        taken, line = _taken(position, move), move.line
        free = line - len(position.boards[position.player - 1].lines[line - 1]) if line else 0
        return min(taken, free) - max(0, taken - free) + (0 < free <= taken)

    def column(
        self, position: Position, seat: int, wall: Sequence[str], line: int, legal: list[int], random: Random
    ) -> int:
        def neighbors(column: int) -> int:
            cells = ((line - 1, column), (line + 1, column), (line, column - 1), (line, column + 1))
            return sum(row in LINES and at in LINES and wall[row - 1][at - 1] != EMPTY for row, at in cells)

        return max(random.sample(legal, len(legal)), key=neighbors)


class Lookahead(Greedy):
    """Plays the move that scores best if the round ended after it, with some credit for unfinished lines."""

    def merit(self, position: Position, move: Move) -> float:
        marker = MARKER if move.source == CENTER and position.marker_holder is None else ""
        board = receive(position.boards[position.player - 1], move.color, _taken(position, move), move.line, marker)[0]
        tiling = tile(board, position.rules, partial(_any_column, position.rules))
        return (
            tiling.wall_points
            - tiling.floor_penalty
            + _promise(tiling.after)
            + 0.8 * bool(marker)
            + 0.4 * sum(placed.row for placed in tiling.placements)
        )


def _any_column(rules: RuleSet, wall: Sequence[str], row: int, color: str) -> int | None:
    return next(iter(legal_columns(wall, row, color, rules)), None)


def _taken(position: Position, move: Move) -> int:
    return (position.center if move.source == CENTER else (position.factories or ())[int(move.source) - 1]).count(
        move.color
    )


def _promise(board: Board) -> float:
    return sum(2 * (len(held) / line) ** 2 for line, held in enumerate(board.lines, 1))


class Function(Greedy):
    """A Python function of a position, and perhaps of `random`. On the gray wall it gets a greedy player's columns."""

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


class Engine(Bot):
    def __init__(self, nodes: int, seconds: float | None):
        self._nodes = nodes
        self._seconds = seconds

    def move(self, position: Position, random: Random) -> str:
        from azul_records.games.classic.engine.searcher import thread_searcher
        from azul_records.games.classic.engine.state import move_of, pack

        searcher = thread_searcher(len(position.boards))
        return move_of(searcher.think(pack(position), self._nodes, seconds=self._seconds).moves[0].code)
