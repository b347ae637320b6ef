"""The moves of a round of Azul Duel: the draft, and the decisions of the tiling."""

from __future__ import annotations

from bisect import insort
from typing import TYPE_CHECKING

from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.turns import Turns
from azul_records.core.words import listed
from azul_records.games.duel.rules import events, tiling
from azul_records.games.duel.rules.board import LINES, OTHER_SEAT, SEATS, Board
from azul_records.games.duel.rules.board_in_play import BoardInPlay
from azul_records.games.duel.rules.material import A_ROUND, COLORS
from azul_records.games.duel.rules.moves import Decision, Lay, Take, TakeChip, decision_of, parsed
from azul_records.games.duel.rules.table import FactoriesInPlay

if TYPE_CHECKING:
    from azul_records.games.duel.rules.position import DuelPosition


class DuelTurns(Turns["DuelPosition"]):
    def __init__(self, start: DuelPosition):
        super().__init__(start)
        self._line = start.line
        self._plates = start.plates
        self._factories = FactoriesInPlay(start.factories)
        self._boards = start.boards_in_play(self.happened, self.for_tower)

    def position(self) -> DuelPosition:
        factories = self._factories.frozen()
        boards = tuple(map(BoardInPlay.frozen, self._boards))
        return replace(super().position(), line=self._line, plates=self._plates, factories=factories, boards=boards)

    def play(self, move: str) -> None:
        found = parsed(move)
        board = self._boards[self.player - 1]
        if self.phase != "draft":
            if self.phase == "start":
                self._lay_first_plate(board, found)
            elif self.phase == "tiling" and found is None:
                self._decide(board, decision_of(move))
            else:
                raise self.position().no_more_moves()
            return
        if isinstance(found, Take):
            self._take(board, found)
        elif isinstance(found, Lay):
            self._lay_owed_plate(board, found)
        else:
            assert found
            self._take_chip(board, found)
        other = OTHER_SEAT[self.player]
        if self._factories.tile_count or self.can_act(other):
            self.player = other
        elif not self.can_act(self.player):
            self._go_to_decision(1, 1)

    def can_act(self, seat: int) -> bool:
        """Returns whether a player has any move in the draft."""
        board = self._boards[seat - 1]
        if self._factories.tile_count or board.plates_laid < self.start.plates_due:
            return True
        return board.chips_taken < A_ROUND and any(self._factories.chips)

    def _take(self, board: BoardInPlay, move: Take) -> None:
        count, brings_marker = self._factories.take(move)
        to_line = 0
        if move.line:
            held = board.lines[move.line - 1]
            if held and held[0] != move.color:
                raise _other_color(board.frozen(), move, held)
            room = move.line - len(held)
            if not room:
                self.warnings.append(("line-full", f"Line {move.line} is full, so every tile goes to the floor."))
            to_line = min(count, room)
            board.lines[move.line - 1] = held + move.color * to_line
        if to_line < count:
            board.drop(move.color * (count - to_line))
        self.happened.append(events.Took(self.player, 0, move, count, to_line))
        if brings_marker and self.marker_holder is None:
            self.marker_holder = self.player
            self.happened.append(events.TookMarker(self.player, 0))

    def _lay_first_plate(self, board: BoardInPlay, move: object) -> None:
        if not isinstance(move, Lay) or move.is_drawn:
            rule = f"The game begins with each player laying a plate from the display, now {board.name}."
            raise IllegalMove("start-plate", rule, f"The display has {listed(self._plates.display)}.")
        self._plates = self._plates.without(move).refilled()
        board.lay(move)
        if self.player == self.start.opener:
            self.phase = "draft"
        self.player = self.start.opener

    def _lay_owed_plate(self, board: BoardInPlay, move: Lay) -> None:
        if not self.start.plates_due:
            raise IllegalMove("plate-limit", "No plate is laid in the last round.")
        if board.plates_laid == A_ROUND:
            raise IllegalMove("plate-limit", f"{board.name} has laid this round's two plates already.")
        self._plates = self._plates.without(move)
        board.lay(move)
        board.plates_laid += 1

    def _take_chip(self, board: BoardInPlay, move: TakeChip) -> None:
        if board.chips_taken == A_ROUND:
            raise IllegalMove("chip-limit", f"{board.name} has taken this round's two chips already.")
        chip = self._factories.take_chip(move.factory)
        insort(board.chips, chip)
        board.chips_taken += 1
        self.happened.append(events.TookChip(self.player, 0, move.factory, chip))

    def _decide(self, board: BoardInPlay, decision: Decision | None) -> None:
        if decision is None:
            board.leave(self._line)
            self.happened.append(events.Stayed(self.player, 0, self._line))
        elif decision.line == self._line:
            board.tile(decision)
        else:
            raise IllegalMove("column-illegal", f"Line {self._line} is the one to decide on, not line {decision.line}.")
        self._go_to_decision(self.player, self._line + 1)

    def _go_to_decision(self, seat: int, line: int) -> None:
        """Go to the first decision from this seat's line on, or else to the scoring."""
        for player in SEATS[seat - 1 :]:
            board = self._boards[player - 1].frozen()
            for due in LINES[line - 1 :] if player == seat else LINES:
                if tiling.needs_decision(board, due):
                    self.phase = "tiling"
                    self.player = player
                    self._line = due
                    return
        self.phase = "scoring"
        self._line = 0


def _other_color(board: Board, move: Take, held: str) -> IllegalMove:
    name = COLORS.names[move.color]
    lines = listed(board.lines_for(move.color), "or")
    instead = f"{name.capitalize()} can go to line {lines}, or to the floor." if lines else "Only the floor is open."
    return IllegalMove("line-other-color", f"Line {move.line} holds {COLORS.describe(held)}.", instead, line=move.line)
