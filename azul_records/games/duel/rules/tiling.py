"""The end of a round and of the game, on one board."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.events import Event
from azul_records.core.tiles import with_item
from azul_records.core.words import counted, listed
from azul_records.games.duel.rules import events
from azul_records.games.duel.rules.board import (
    CELLS,
    EMPTY,
    FLOOR_COSTS,
    LINES,
    MARKER_COST,
    SLOT_OF,
    Board,
    run_lengths,
    with_letters,
)
from azul_records.games.duel.rules.goals import GOALS
from azul_records.games.duel.rules.material import COLORS, SPECIAL, UNKNOWN_CHIP
from azul_records.games.duel.rules.moves import Decision


def pays(chips: Sequence[str], color: str, missing: int) -> bool:
    """Returns whether exactly these chips pay for the missing tiles: each costs a matching pair, or any three."""
    pairs = 3 * missing - len(chips)
    return 0 <= pairs <= missing and sum([color in chip for chip in chips]) >= 2 * pairs


def _can_pay(chips: Sequence[str], color: str, missing: int) -> bool:
    pairs = min(missing, sum([color in chip for chip in chips]) // 2)
    return len(chips) >= 3 * missing - pairs


def _spendable(board: Board) -> list[str]:
    return [chip for chip in board.chips if chip != UNKNOWN_CHIP]


def needs_decision(board: Board, line: int) -> bool:
    """Returns whether a line must be tiled, or could be with chips."""
    held = board.lines[line - 1]
    if not held or not board.open_columns(line):
        return False
    return len(held) == line or _can_pay(_spendable(board), held[0], line - len(held))


def decisions(board: Board, line: int) -> Iterator[Decision]:
    """Yields every way to tile a line that needs a decision."""
    held = board.lines[line - 1]
    missing = line - len(held)
    for size in range(2 * missing, 3 * missing + 1):
        for chips in dict.fromkeys(combinations(_spendable(board), size)):
            if pays(chips, held[0], missing):
                yield from (Decision(line, column, chips) for column in board.open_columns(line))


class Tiler:
    """One board through the end of a round. `happened` and `for_tower` gather what is done."""

    def __init__(self, board: Board, seat: int, name: str):
        self.board = board
        self.happened: list[Event] = []
        self.for_tower = ""
        self._seat = seat
        self._name = name

    def _fault(self, code: str, line: int, rule: str, instead: str = "") -> IllegalMove:
        return IllegalMove(code, f"{self._name}'s line {line} {rule}", instead, self._seat, line)

    def follow(self, written: Sequence[Decision]) -> None:
        """Tile the lines as a record says. Raises IllegalMove, which points to the entry."""
        for index, (earlier, decision) in enumerate(pairwise(written), 1):
            if decision.line <= earlier.line:
                rule = f"is tiled after line {earlier.line}, but lines are tiled once each, from 1 to 6."
                raise self._fault("column-illegal", decision.line, rule).at("tiling", self._seat - 1, index)
        last = 0
        for index, decision in enumerate(written):
            try:
                for line in range(last + 1, decision.line):
                    self.leave(line)
                self.tile(decision)
            except IllegalMove as error:
                raise error.at("tiling", self._seat - 1, index) from None
            last = decision.line
        for line in LINES[last:]:
            self.leave(line)

    def leave(self, line: int) -> None:
        """Raises IllegalMove where a line may not stay."""
        if len(self.board.lines[line - 1]) == line and self.board.open_columns(line):
            rule = "is full and its row has an open cell, so it must be tiled."
            raise self._fault("column-illegal", line, rule, self._open_cells(line))

    def _open_cells(self, line: int) -> str:
        name = COLORS.names[self.board.lines[line - 1][0]]
        if columns := self.board.open_columns(line):
            return f"{name.capitalize()} can go to column {listed(columns, 'or')}."
        return f"No empty cell of row {line} takes {name}."

    def tile(self, decision: Decision) -> None:
        """Send one line to the dome. Raises IllegalMove."""
        board = self.board
        line = decision.line
        held = board.lines[line - 1]
        if not held:
            raise self._fault("column-illegal", line, "is empty, so it cannot be tiled.")
        if not board.takes(line, decision.column, held[0]):
            rule = f"cannot go to column {decision.column}: {self._why_closed(line, decision.column)}."
            raise self._fault("column-illegal", line, rule, self._open_cells(line))
        chips = board.chips
        if len(held) < line or decision.chips:
            chips = self._chips_after(decision, held)
        across, down = run_lengths(board.dome, line, decision.column)
        points = across + down if across > 1 and down > 1 else max(across, down)
        dome = with_letters(board.dome, line, decision.column, held[0])
        self.board = replace(
            board, score=board.score + points, lines=with_item(board.lines, line, ""), dome=dome, chips=chips
        )
        self.for_tower += held[1:]
        self.happened.append(events.Tiled(self._seat, points, decision, held[0], across, down, self.board))
        self._fill_special(SLOT_OF[line, decision.column])

    def _why_closed(self, row: int, column: int) -> str:
        shown = self.board.printed[row - 1][column - 1]
        if shown == EMPTY:
            return "no plate lies there"
        if self.board.dome[row - 1][column - 1] != EMPTY:
            return "that cell is filled"
        return "that is a special cell" if shown == SPECIAL else f"that cell is for {COLORS.names[shown]}"

    def _chips_after(self, decision: Decision, held: str) -> tuple[str, ...]:
        line = decision.line
        missing = line - len(held)
        left = list(self.board.chips)
        for chip in decision.chips:
            if chip not in left:
                rule = f"is paid with a chip {chip} that is not at hand."
                raise self._fault("chips-illegal", line, rule, self._chips_held())
            left.remove(chip)
        if not missing:
            raise self._fault("chips-illegal", line, "is full, so it takes no chips.")
        if not pays(decision.chips, held[0], missing):
            rule = (
                f"lacks {counted(missing, 'tile')}, and is paid with {listed(decision.chips) or 'no chips'}. "
                f"Each missing tile costs two chips that show {COLORS.names[held[0]]}, or any three."
            )
            raise self._fault("chips-illegal", line, rule, self._chips_held())
        return tuple(left)

    def _chips_held(self) -> str:
        return f"{self._name} holds {listed(self.board.chips) or 'no chips'}."

    def _fill_special(self, slot: int) -> None:
        board = self.board
        empty = None
        for row, column in CELLS[slot]:
            if board.dome[row - 1][column - 1] == EMPTY:
                if board.printed[row - 1][column - 1] != SPECIAL:
                    return
                empty = row, column
        if empty:
            row, column = empty
            self.board = replace(board, score=board.score + row, dome=with_letters(board.dome, row, column, SPECIAL))
            self.happened.append(events.Special(self._seat, row, empty, self.board))

    def clear(self, *, has_marker: bool) -> None:
        """Drop the lines that can never be tiled, and pay for the floor and the marker."""
        for line, held in enumerate(self.board.lines, 1):
            if held and EMPTY not in self.board.printed[line - 1] and not self.board.open_columns(line):
                floor, beyond = on_floor(self.board.floor, held)
                self.board = replace(self.board, lines=with_item(self.board.lines, line, ""), floor=floor)
                self.for_tower += beyond
                self.happened.append(events.Fell(self._seat, 0, line, held, self.board))
        if floor := self.board.floor:
            loss = self.board.loss(sum(FLOOR_COSTS[: len(floor)]))
            self.board = replace(self.board, score=self.board.score + loss)
            self.happened.append(events.PaidFloor(self._seat, loss, len(floor), self.board))
        self.for_tower += floor
        self.board = replace(self.board, floor="", plates_laid=0, chips_taken=0)
        if has_marker:
            loss = self.board.loss(MARKER_COST)
            self.board = replace(self.board, score=self.board.score + loss)
            self.happened.append(events.PaidMarker(self._seat, loss, self.board))


def on_floor(floor: str, dropped: str) -> tuple[str, str]:
    """Returns the floor with these tiles, and those that it has no room for."""
    tiles = floor + dropped
    return tiles[: len(FLOOR_COSTS)], tiles[len(FLOOR_COSTS) :]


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
