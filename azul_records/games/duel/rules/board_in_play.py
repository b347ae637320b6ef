"""One board as a round changes it: its plates, its tiling and its floor."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from azul_records.core.errors import IllegalMove
from azul_records.core.events import Event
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
    first_open,
    row_with,
    run_length,
)
from azul_records.games.duel.rules.material import COLORS, SPECIAL
from azul_records.games.duel.rules.moves import Decision, Lay
from azul_records.games.duel.rules.tiling import pays


class BoardInPlay:
    """A board that is changed in place. It adds what is done to `happened`, if any, and its discards to `for_tower`."""

    def __init__(self, board: Board, seat: int, name: str, happened: list[Event] | None, for_tower: list[str]):
        self.score = board.score
        self.lines = list(board.lines)
        self.printed = list(board.printed)
        self.dome = list(board.dome)
        self.floor = board.floor
        self.chips = list(board.chips)
        self.plates_laid = board.plates_laid
        self.chips_taken = board.chips_taken
        self.name = name
        self._seat = seat
        self._happened = happened
        self._for_tower = for_tower

    def frozen(self) -> Board:
        return Board(
            self.score,
            tuple(self.lines),
            tuple(self.printed),
            tuple(self.dome),
            self.floor,
            tuple(self.chips),
            self.plates_laid,
            self.chips_taken,
        )

    def _lose(self, due: int) -> int:
        """Take so many points, as far as the score allows. Returns its change."""
        change = -min(due, self.score)
        self.score += change
        return change

    def drop(self, tiles: str) -> None:
        """Put tiles on the floor, or in the tower where it has no room."""
        floor = self.floor + tiles
        self.floor = floor[: len(FLOOR_COSTS)]
        self._for_tower.append(floor[len(FLOOR_COSTS) :])

    def lay(self, move: Lay) -> None:
        """Lay a plate, and pay for those drawn. Raises IllegalMove."""
        row, column = CELLS[move.slot][0]
        if self.printed[row - 1][column - 1] != EMPTY:
            instead = f"It can go to slot {listed(self.frozen().free_slots, 'or')}."
            raise IllegalMove("slot-taken", f"Slot {move.slot} has a plate already.", instead)
        self.printed[row - 1] = row_with(self.printed[row - 1], column, move.plate[:2])
        self.printed[row] = row_with(self.printed[row], column, move.plate[3] + move.plate[2])
        loss = self._lose(1 + len(move.under)) if move.is_drawn else 0
        if self._happened is not None:
            self._happened.append(events.Laid(self._seat, loss, move))

    def _fault(self, code: str, line: int, rule: str, instead: str = "") -> IllegalMove:
        return IllegalMove(code, f"{self.name}'s line {line} {rule}", instead, self._seat, line)

    def follow(self, written: Sequence[Decision]) -> None:
        """Tile the lines as a record says. Raises IllegalMove, which points to the entry."""
        done = 0
        try:
            for line in LINES:
                if done < len(written) and written[done].line == line:
                    self.tile(written[done])
                    done += 1
                elif self.lines[line - 1]:
                    self.leave(line)
        except IllegalMove as error:
            self._check_order(written)
            if done < len(written):
                error.at("tiling", self._seat - 1, done)
            raise
        if done < len(written):
            self._check_order(written)

    def _check_order(self, written: Sequence[Decision]) -> None:
        for index, (earlier, decision) in enumerate(pairwise(written), 1):
            if decision.line <= earlier.line:
                rule = f"is tiled after line {earlier.line}, but lines are tiled once each, from 1 to 6."
                raise self._fault("column-illegal", decision.line, rule).at("tiling", self._seat - 1, index)

    def leave(self, line: int) -> None:
        """Raises IllegalMove where a line may not stay."""
        held = self.lines[line - 1]
        if len(held) == line and first_open(self.printed[line - 1], self.dome[line - 1], held[0]):
            rule = "is full and its row has an open cell, so it must be tiled."
            raise self._fault("column-illegal", line, rule, self._open_cells(line))

    def _open_cells(self, line: int) -> str:
        name = COLORS.names[self.lines[line - 1][0]]
        if columns := self.frozen().open_columns(line):
            return f"{name.capitalize()} can go to column {listed(columns, 'or')}."
        return f"No empty cell of row {line} takes {name}."

    def tile(self, decision: Decision) -> None:
        """Send one line to the dome. Raises IllegalMove."""
        line = decision.line
        column = decision.column
        held = self.lines[line - 1]
        if not held:
            raise self._fault("column-illegal", line, "is empty, so it cannot be tiled.")
        color = held[0]
        row = self.dome[line - 1]
        if first_open(self.printed[line - 1], row, color, column) != column:
            rule = f"cannot go to column {column}: {self._why_closed(line, column)}."
            raise self._fault("column-illegal", line, rule, self._open_cells(line))
        if len(held) < line or decision.chips:
            self._spend_chips(decision, held)
        across = run_length(row, column)
        down = run_length("".join(self.dome)[column - 1 :: len(row)], line)
        points = across + down
        if across == 1 or down == 1:  # the tile counts twice only in two runs
            points -= 1
        self.score += points
        self.dome[line - 1] = row[: column - 1] + color + row[column:]
        self.lines[line - 1] = ""
        self._for_tower.append(held[1:])
        if self._happened is not None:
            self._happened.append(events.Tiled(self._seat, points, decision, color, across, down, self.frozen()))
        self._fill_special(SLOT_OF[line, column])

    def _why_closed(self, row: int, column: int) -> str:
        shown = self.printed[row - 1][column - 1]
        if shown == EMPTY:
            return "no plate lies there"
        if self.dome[row - 1][column - 1] != EMPTY:
            return "that cell is filled"
        return "that is a special cell" if shown == SPECIAL else f"that cell is for {COLORS.names[shown]}"

    def _spend_chips(self, decision: Decision, held: str) -> None:
        line = decision.line
        missing = line - len(held)
        left = self.chips.copy()
        for chip in decision.chips:
            if chip not in left:
                raise self._wrong_chips(line, f"is paid with a chip {chip} that is not at hand.")
            left.remove(chip)
        if not missing:
            raise self._fault("chips-illegal", line, "is full, so it takes no chips.")
        if not pays(decision.chips, held[0], missing):
            rule = (
                f"lacks {counted(missing, 'tile')}, and is paid with {listed(decision.chips) or 'no chips'}. "
                f"Each missing tile costs two chips that show {COLORS.names[held[0]]}, or any three."
            )
            raise self._wrong_chips(line, rule)
        self.chips = left

    def _wrong_chips(self, line: int, rule: str) -> IllegalMove:
        return self._fault("chips-illegal", line, rule, f"{self.name} holds {listed(self.chips) or 'no chips'}.")

    def _fill_special(self, slot: int) -> None:
        """Place the special tile of a plate that has no other empty cell."""
        special = None
        for row, column in CELLS[slot]:
            if self.dome[row - 1][column - 1] == EMPTY:
                if self.printed[row - 1][column - 1] != SPECIAL:
                    return
                special = row, column
        if special:
            row, column = special
            self.score += row
            self.dome[row - 1] = row_with(self.dome[row - 1], column, SPECIAL)
            if self._happened is not None:
                self._happened.append(events.Special(self._seat, row, special, self.frozen()))

    def clear(self, *, has_marker: bool) -> None:
        """Drop the lines that can never be tiled, and pay for the floor and the marker."""
        for line, held in enumerate(self.lines, 1):
            if not held or EMPTY in self.printed[line - 1]:
                continue
            if not first_open(self.printed[line - 1], self.dome[line - 1], held[0]):
                self.lines[line - 1] = ""
                self.drop(held)
                if self._happened is not None:
                    self._happened.append(events.Fell(self._seat, 0, line, held, self.frozen()))
        if self.floor:
            loss = self._lose(sum(FLOOR_COSTS[: len(self.floor)]))
            if self._happened is not None:
                self._happened.append(events.PaidFloor(self._seat, loss, len(self.floor), self.frozen()))
            self._for_tower.append(self.floor)
            self.floor = ""
        self.plates_laid = 0
        self.chips_taken = 0
        if has_marker:
            loss = self._lose(MARKER_COST)
            if self._happened is not None:
                self._happened.append(events.PaidMarker(self._seat, loss, self.frozen()))
