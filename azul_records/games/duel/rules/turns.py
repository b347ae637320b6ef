"""The moves of a round of Azul Duel: the draft, and the decisions of the tiling."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.tiles import with_item
from azul_records.core.turns import Turns
from azul_records.core.words import listed
from azul_records.games.duel.rules import events, tiling
from azul_records.games.duel.rules.board import LINES, SEATS, Board, other_seat
from azul_records.games.duel.rules.material import A_ROUND, COLORS
from azul_records.games.duel.rules.moves import Lay, Take, TakeChip, decision_of, parsed

if TYPE_CHECKING:
    from azul_records.games.duel.rules.position import DuelPosition


class DuelTurns(Turns["DuelPosition"]):
    def __init__(self, start: DuelPosition):
        super().__init__(start)
        self._line = start.line
        self._plates = start.plates
        self._factories = start.factories
        self._tiles_left = len(start.factories.tiles)
        self._boards = list(start.boards)

    def position(self) -> DuelPosition:
        boards = tuple(self._boards)
        return replace(
            super().position(), line=self._line, plates=self._plates, factories=self._factories, boards=boards
        )

    @property
    def _name(self) -> str:
        return self.start.names[self.player - 1]

    def play(self, move: str) -> None:
        found = parsed(move)
        if self.phase == "draft":
            self._draft(found)
        elif self.phase == "start":
            self._lay_first_plate(found)
        elif self.phase == "tiling" and found is None:
            self._decide(move)
        else:
            raise self.position().no_more_moves()

    def _draft(self, move: Take | Lay | TakeChip | None) -> None:
        seat = self.player
        board = self._boards[seat - 1]
        if isinstance(move, Take):
            self._boards[seat - 1] = self._take(board, move)
        elif isinstance(move, Lay):
            self._boards[seat - 1] = self._lay_owed_plate(board, move)
        else:
            assert move
            self._boards[seat - 1] = self._take_chip(board, move)
        other = other_seat(seat)
        if self.can_act(other):
            self.player = other
        elif not self.can_act(seat):
            self._go_to_decision(1, 1)

    def can_act(self, seat: int) -> bool:
        """Returns whether a player has any move in the draft."""
        if self._tiles_left:
            return True
        board = self._boards[seat - 1]
        return self.start.owed_plates(board) > 0 or (board.chips_taken < A_ROUND and any(self._factories.chips))

    def _take(self, board: Board, move: Take) -> Board:
        self._factories, count, brings_marker = self._factories.take(move)
        self._tiles_left -= count
        to_line = 0
        if move.line:
            held = board.lines[move.line - 1]
            if held and held[0] != move.color:
                raise _other_color(board, move, held)
            room = move.line - len(held)
            if not room:
                self.warnings.append(("line-full", f"Line {move.line} is full, so every tile goes to the floor."))
            to_line = min(count, room)
            board = replace(board, lines=with_item(board.lines, move.line, held + move.color * to_line))
        if to_line < count:
            floor, beyond = tiling.on_floor(board.floor, move.color * (count - to_line))
            board = replace(board, floor=floor)
            self.for_tower += beyond
        self.happened.append(events.Took(self.player, 0, move, count, to_line))
        if brings_marker and self.marker_holder is None:
            self.marker_holder = self.player
            self.happened.append(events.TookMarker(self.player, 0))
        return board

    def _lay(self, board: Board, move: Lay) -> Board:
        self._plates = self._plates.without(move)
        if board.has_plate(move.slot):
            instead = f"It can go to slot {listed(board.free_slots, 'or')}."
            raise IllegalMove("slot-taken", f"Slot {move.slot} has a plate already.", instead)
        loss = board.loss(1 + len(move.under)) if move.is_drawn else 0
        self.happened.append(events.Laid(self.player, loss, move))
        return replace(board, score=board.score + loss, printed=board.printed_with(move.slot, move.plate))

    def _lay_first_plate(self, move: object) -> None:
        if not isinstance(move, Lay) or move.is_drawn:
            rule = f"The game begins with each player laying a plate from the display, now {self._name}."
            raise IllegalMove("start-plate", rule, f"The display has {listed(self._plates.display)}.")
        self._boards[self.player - 1] = self._lay(self._boards[self.player - 1], move)
        self._plates = self._plates.refilled()
        if self.player == self.start.opener:
            self.phase = "draft"
        self.player = self.start.opener

    def _lay_owed_plate(self, board: Board, move: Lay) -> Board:
        if self.start.round == self.start.last_round:
            raise IllegalMove("plate-limit", "No plate is laid in the last round.")
        if board.plates_laid == A_ROUND:
            raise IllegalMove("plate-limit", f"{self._name} has laid this round's two plates already.")
        return replace(self._lay(board, move), plates_laid=board.plates_laid + 1)

    def _take_chip(self, board: Board, move: TakeChip) -> Board:
        if board.chips_taken == A_ROUND:
            raise IllegalMove("chip-limit", f"{self._name} has taken this round's two chips already.")
        self._factories, chip = self._factories.take_chip(move.factory)
        self.happened.append(events.TookChip(self.player, 0, move.factory, chip))
        return replace(board, chips=tuple(sorted((*board.chips, chip))), chips_taken=board.chips_taken + 1)

    def _decide(self, move: str) -> None:
        tiler = tiling.Tiler(self._boards[self.player - 1], self.player, self._name)
        decision = decision_of(move)
        if decision is None:
            tiler.leave(self._line)
            tiler.happened.append(events.Stayed(self.player, 0, self._line))
        elif decision.line == self._line:
            tiler.tile(decision)
        else:
            raise IllegalMove("column-illegal", f"Line {self._line} is the one to decide on, not line {decision.line}.")
        self._boards[self.player - 1] = tiler.board
        self.for_tower += tiler.for_tower
        self.happened += tiler.happened
        self._go_to_decision(self.player, self._line + 1)

    def _go_to_decision(self, seat: int, line: int) -> None:
        """Go to the first decision from this seat's line on, or else to the scoring."""
        for player in SEATS[seat - 1 :]:
            for due in LINES[line - 1 :] if player == seat else LINES:
                if tiling.needs_decision(self._boards[player - 1], due):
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
