"""The moves of a round of Azul Duel: the draft, and the decisions of the tiling."""

from __future__ import annotations

from bisect import insort
from typing import TYPE_CHECKING

from azul_records.core.errors import IllegalMove, UsageError
from azul_records.core.record import AnyRound
from azul_records.core.turns import Turns
from azul_records.core.words import counted, listed
from azul_records.games.duel.rules import dealing, events, tiling
from azul_records.games.duel.rules.board import LINES, SEATS, Board
from azul_records.games.duel.rules.board_in_play import BoardInPlay
from azul_records.games.duel.rules.material import A_ROUND, COLORS, plates_due
from azul_records.games.duel.rules.moves import Decision, Lay, Take, TakeChip, decision_of, parsed
from azul_records.games.duel.rules.record import Round
from azul_records.games.duel.rules.table import FactoriesInPlay

if TYPE_CHECKING:
    from azul_records.games.duel.rules.position import DuelPosition


class DuelTurns(Turns["DuelPosition"]):
    boards: tuple[BoardInPlay, BoardInPlay]

    def __init__(self, start: DuelPosition, with_events: bool):
        super().__init__(start, with_events)
        happened = self.happened if with_events else None
        self.boards = (
            BoardInPlay(start.boards[0], 1, start.names[0], happened, self.for_tower),
            BoardInPlay(start.boards[1], 2, start.names[1], happened, self.for_tower),
        )
        self._line = start.line
        self._undealt_chips = start.undealt_chips
        self._plates = start.plates
        self._factories = FactoriesInPlay(start.factories)

    def position(self) -> DuelPosition:
        return self.position_with(
            supply=self.whole_supply(),
            line=self._line,
            undealt_chips=self._undealt_chips,
            plates=self._plates,
            factories=self._factories.frozen(),
            boards=tuple(map(BoardInPlay.frozen, self.boards)),
        )

    def deal(self, round_: AnyRound) -> None:
        super().deal(round_)
        if self.round == 1:
            self.phase = "start"
            self.player = self.next_seat[self.opener]

    def lay_out(self, round_: AnyRound) -> None:
        assert isinstance(round_, Round) and round_.factories is not None
        if round_.large is None or round_.chips is None:
            raise UsageError('A deal of Azul Duel needs "large" and "chips" too.')
        self.supply = dealing.bag_after(self.whole_supply(), round_.large, round_.factories)
        self._undealt_chips = dealing.chips_after(self._undealt_chips, round_.chips)
        self.supply.check_claims(round_.bag, round_.lid)
        self._factories.fill(round_.large, round_.factories, round_.chips)
        self._plates = self._plates.refilled()
        self.phase = "draft"

    def clear_away(self, round_: AnyRound | None) -> None:
        first, second = self.boards
        if isinstance(round_, Round):
            of_first, of_second = round_.tiling or ([], [])
            first.follow(list(filter(None, map(decision_of, of_first))))
            second.follow(list(filter(None, map(decision_of, of_second))))
        first.clear(has_marker=self.marker_holder == 1)
        second.clear(has_marker=self.marker_holder == 2)
        self._line = 0

    def play(self, *moves: str) -> None:
        for move in map(parsed, moves):
            board = self.boards[self.player - 1]
            if self.phase != "draft":
                self._lay_first_plate(board, move)
                continue
            if self._line:
                self._check_draw(move)
            if isinstance(move, Take):
                self._take(board, move)
            elif isinstance(move, Lay):
                self._lay_owed_plate(board, move)
            else:
                assert move
                self._take_chip(board, move)
            other = self.next_seat[self.player]
            if self._factories.tile_count or self.can_act(other):
                self.player = other
            elif not self.can_act(self.player):
                self._go_to_decision(1, 1)

    def _check_draw(self, move: object) -> None:
        """Raises IllegalMove unless the move lays one of the plates that the player has drawn."""
        if not isinstance(move, Lay) or not move.is_drawn or 1 + len(move.under) != self._line:
            name = self.start.names[self.player - 1]
            raise IllegalMove("plate-absent", f"{name} has drawn {counted(self._line, 'plate')}, and must lay one.")
        self._line = 0

    def can_act(self, seat: int) -> bool:
        """Returns whether a player has any move in the draft."""
        board = self.boards[seat - 1]
        if self._factories.tile_count or board.plates_laid < plates_due(self.round):
            return True
        return board.chips_taken < A_ROUND and any(self._factories.chips)

    def _take(self, board: BoardInPlay, move: Take) -> None:
        count, brings_marker = self._factories.take(move)
        to_line = 0
        if move.line:
            held = board.lines[move.line - 1]
            if held and held[0] != move.color:
                raise _other_color(board.frozen(), move, held)
            to_line = move.line - len(held)
            if count < to_line:
                to_line = count
            elif not to_line:
                self.warnings.append(("line-full", f"Line {move.line} is full, so every tile goes to the floor."))
            board.lines[move.line - 1] = held + move.color * to_line
        if to_line < count:
            board.drop(move.color * (count - to_line))
        if self.with_events:
            self.happened.append(events.Took(self.player, 0, move, count, to_line))
        if brings_marker and self.marker_holder is None:
            self.marker_holder = self.player
            self.happened.append(events.TookMarker(self.player, 0))

    def _lay_first_plate(self, board: BoardInPlay, move: object) -> None:
        if self.phase != "start":
            raise self.position().no_more_moves()
        if not isinstance(move, Lay) or move.is_drawn:
            rule = f"The game begins with each player laying a plate from the display, now {board.name}."
            raise IllegalMove("start-plate", rule, f"The display has {listed(self._plates.display)}.")
        self._plates = self._plates.without(move).refilled()
        board.lay(move)
        if self.player == self.opener:
            self.phase = "draft"
        self.player = self.opener

    def _lay_owed_plate(self, board: BoardInPlay, move: Lay) -> None:
        due = plates_due(self.round)
        if board.plates_laid >= due:
            rule = f"{board.name} has laid this round's two plates already."
            raise IllegalMove("plate-limit", rule if due else "No plate is laid in the last round.")
        self._plates = self._plates.without(move)
        board.lay(move)
        board.plates_laid += 1

    def _take_chip(self, board: BoardInPlay, move: TakeChip) -> None:
        if board.chips_taken == A_ROUND:
            raise IllegalMove("chip-limit", f"{board.name} has taken this round's two chips already.")
        chip = self._factories.take_chip(move.factory)
        insort(board.chips, chip)
        board.chips_taken += 1
        if self.with_events:
            self.happened.append(events.TookChip(self.player, 0, move.factory, chip))

    def decide(self, decision: Decision | None) -> None:
        """Tile the line that is due, or with None leave it. Raises IllegalMove."""
        board = self.boards[self.player - 1]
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
            board = self.boards[player - 1].frozen()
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
