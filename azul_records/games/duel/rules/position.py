"""A position of Azul Duel."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import Any, Self

from msgspec.structs import replace

from azul_records.core.errors import IllegalMove, UsageError
from azul_records.core.event_position import EventPosition
from azul_records.core.events import Event, Events
from azul_records.core.record import Document
from azul_records.core.words import counted, listed, quoted, seat_labels
from azul_records.games.duel.rules import dealing, events, tiling
from azul_records.games.duel.rules.board import CELLS, EMPTY, LINES, Board, with_letters
from azul_records.games.duel.rules.checking import check_position
from azul_records.games.duel.rules.material import (
    A_ROUND,
    CHIPS,
    COLORS,
    FULL_BAG,
    SPECIAL,
    TILES_A_COLOR,
    UNKNOWN_CHIP,
    UNTURNED,
    Bag,
    turns_of,
)
from azul_records.games.duel.rules.moves import DECISION_FORM, STAY, Lay, Take, TakeChip, decision_of, parsed
from azul_records.games.duel.rules.table import Factories, Plates

_SEATS = (1, 2)


class DuelPosition(EventPosition, frozen=True, kw_only=True):
    """In the phase "start" the first two plates are laid. In "tiling", `line` is the one that `player` decides on.

    It holds what the players cannot see: the order of the stack, and the chips that lie face down.
    """

    game = "duel"
    player_counts = (2,)
    own_phases = ("start", "draft", "tiling")
    last_round = 5
    tiles_a_color = TILES_A_COLOR
    tie_break = "they took the marker in the last round"
    scores_unasked = False

    line: int = 0
    goals: tuple[str, ...]
    supply: Bag
    undealt_chips: tuple[str, ...]
    plates: Plates
    factories: Factories
    boards: tuple[Board, ...]

    @classmethod
    def start_of(cls, record: Any) -> Self:
        dealing.check_goals(record.setup.goals)
        return cls(
            names=seat_labels(record.names),
            goals=tuple(record.setup.goals),
            supply=FULL_BAG,
            undealt_chips=CHIPS,
            plates=dealing.starting_plates(record.setup.plates),
            factories=Factories(),
            boards=(Board(), Board()),
        )

    @classmethod
    def random_setup(cls, seats: int, side: str | None, random: Random) -> Document:
        return {"setup": dealing.random_setup(random)}

    def random_deal(self, random: Random) -> Document:
        return dealing.random_deal(self.supply, self.undealt_chips, random)

    def after_deal(self, round_: Any) -> Self:
        supply = dealing.bag_after(self.supply, round_)
        undealt = dealing.chips_after(self.undealt_chips, round_.chips)
        supply.check_claims(round_.bag, round_.lid)
        factories = Factories(
            large_sun=COLORS.sort(round_.large),
            suns=tuple(map(COLORS.sort, round_.factories)),
            chips=tuple(COLORS.sort(chip) or UNKNOWN_CHIP for chip in round_.chips),
        )
        dealt = replace(self, supply=supply, undealt_chips=undealt, plates=self.plates.refilled(), factories=factories)
        if self.round == 1:
            return replace(dealt, phase="start", player=_other(self.opener))
        return replace(dealt, phase="draft")

    def describe_deal(self) -> str:
        if self.round > 1:
            return super().describe_deal()
        return f"{self.names[_other(self.opener) - 1]} lays the first plate. {self.names[self.opener - 1]} opens."

    def owed_plates(self, board: Board) -> int:
        """Returns how many plates a player has yet to lay in this round."""
        return 0 if self.round == self.last_round else A_ROUND - board.plates_laid

    def can_act(self, board: Board, factories: Factories) -> bool:
        """Returns whether a player has any move in the draft."""
        if factories.tiles or self.owed_plates(board):
            return True
        return board.chips_taken < A_ROUND and any(factories.chips)

    def legal_moves(self) -> list[str]:
        board = self.boards[self.player - 1]
        if self.phase == "tiling":
            ways = list(map(str, tiling.decisions(board, self.line)))
            return ways if len(board.lines[self.line - 1]) == self.line else [*ways, STAY]
        if self.phase == "start":
            return list(map(str, self._lays(board)))
        return list(map(str, self._draft_moves(board))) if self.phase == "draft" else []

    def _draft_moves(self, board: Board) -> Iterator[Take | Lay | TakeChip]:
        for source, tiles in self.factories.offers().items():
            for color in dict.fromkeys(tiles):
                orders = self.factories.stack_orders(source, color)
                yield from (
                    Take(source, color, line, each) for line in (*board.lines_for(color), None) for each in orders
                )
        if self.owed_plates(board):
            yield from self._lays(board)
        if board.chips_taken < A_ROUND:
            yield from map(TakeChip, self.factories.open_chips())

    def _lays(self, board: Board) -> Iterator[Lay]:
        slots = board.free_slots
        for plate, is_drawn, under in self.plates.choices(may_draw=self.phase == "draft"):
            yield from (Lay(slot, turned, is_drawn, under) for slot in slots for turned in turns_of(plate))

    def spelled(self, move: str) -> str:
        text = super().spelled(move)
        if self.phase == "tiling" and text != STAY and not decision_of(text) and not parsed(text):
            raise UsageError(f"{quoted(move)} is not a move. {DECISION_FORM}")
        return text

    def choice(self, move: str) -> str:
        found = parsed(move)
        if isinstance(found, Take) and len(set(found.stack)) == 1:
            return str(replace(found, stack=""))
        if isinstance(found, Lay):
            return str(replace(found, under=tuple(UNTURNED.get(plate, plate) for plate in found.under)))
        return str(decision_of(move) or move)

    def after_move(self, move: str) -> tuple[Self, Events]:
        found = parsed(move)
        if self.phase == "tiling" and not found:
            return self._after_decision(move)
        if not self.is_playing:
            raise self.no_more_moves()
        if self.phase == "start":
            return self._after_start_plate(found)
        if isinstance(found, Take):
            return self._after_take(found)
        if isinstance(found, Lay):
            return self._after_lay(found)
        assert found
        return self._after_chip(found)

    def _moved(self, board: Board, factories: Factories, **changes: Any) -> Self:
        """The position with the mover's new board, and the turn handed on."""
        seat = self.player
        boards = self.with_board(seat, board)
        for player in (_other(seat), seat):
            if self.can_act(board if player == seat else self.boards[player - 1], factories):
                return replace(self, player=player, factories=factories, boards=boards, **changes)
        return replace(self, factories=factories, boards=boards, **changes)._next_decision(1, 1)

    def _after_take(self, move: Take) -> tuple[Self, Events]:
        seat = self.player
        board = self.boards[seat - 1]
        factories, count, brings_marker = self.factories.take(move)
        lines = board.lines
        to_line = 0
        if move.line:
            held = lines[move.line - 1]
            if held and held[0] != move.color:
                raise _other_color(board, move, held)
            to_line = min(count, move.line - len(held))
            lines = board.lines_with(move.line, held + move.color * to_line)
        floor, beyond = tiling.on_floor(board.floor, move.color * (count - to_line))
        happened: Events = (events.Took(seat, 0, move, count, to_line),)
        holder = self.marker_holder
        if brings_marker and holder is None:
            holder = seat
            happened += (events.TookMarker(seat, 0),)
        board = replace(board, lines=lines, floor=floor)
        return self._moved(board, factories, marker_holder=holder, supply=self.supply.discard(beyond)), happened

    def _laid(self, move: Lay) -> tuple[Board, Plates, Events]:
        board = self.boards[self.player - 1]
        plates = self.plates.without(move)
        if board.plate(move.slot):
            instead = f"It can go to slot {listed(board.free_slots, 'or')}."
            raise IllegalMove("slot-taken", f"Slot {move.slot} has a plate already.", instead)
        loss = board.loss(1 + len(move.under)) if move.is_drawn else 0
        printed = with_letters(board.printed, CELLS[move.slot], move.plate)
        return (
            replace(board, score=board.score + loss, printed=printed),
            plates,
            (events.Laid(self.player, loss, move),),
        )

    def _after_start_plate(self, move: object) -> tuple[Self, Events]:
        if not isinstance(move, Lay) or move.is_drawn:
            rule = (
                f"The game begins with each player laying a plate from the display, now {self.names[self.player - 1]}."
            )
            raise IllegalMove("start-plate", rule, f"The display has {listed(self.plates.display)}.")
        board, plates, happened = self._laid(move)
        phase = "draft" if self.player == self.opener else "start"
        boards = self.with_board(self.player, board)
        return replace(self, phase=phase, player=self.opener, plates=plates.refilled(), boards=boards), happened

    def _after_lay(self, move: Lay) -> tuple[Self, Events]:
        if not self.owed_plates(self.boards[self.player - 1]):
            rule = f"{self.names[self.player - 1]} has laid this round's two plates already."
            raise IllegalMove(
                "plate-limit", "No plate is laid in the last round." if self.round == self.last_round else rule
            )
        board, plates, happened = self._laid(move)
        return self._moved(replace(board, plates_laid=board.plates_laid + 1), self.factories, plates=plates), happened

    def _after_chip(self, move: TakeChip) -> tuple[Self, Events]:
        board = self.boards[self.player - 1]
        if board.chips_taken == A_ROUND:
            raise IllegalMove("chip-limit", f"{self.names[self.player - 1]} has taken this round's two chips already.")
        factories = self.factories.without_chip(move.factory)
        chip = self.factories.chips[move.factory - 1]
        board = replace(board, chips=tuple(sorted((*board.chips, chip))), chips_taken=board.chips_taken + 1)
        return self._moved(board, factories), (events.TookChip(self.player, 0, move.factory, chip),)

    def still_to_do(self) -> str:
        if self.phase == "tiling":
            return f"Line {self.line} has yet to be tiled, or left."
        undone = [f"{COLORS.describe(self.factories.tiles)} on the factories"] if self.factories.tiles else []
        if chips := sum(map(bool, self.factories.chips)):
            undone.append(counted(chips, "chip"))
        if plates := sum(map(self.owed_plates, self.boards)):
            undone.append(f"{counted(plates, 'plate')} to lay")
        return f"The draft is not over. Still left: {'; '.join(undone)}."

    # The tiling.

    def _next_decision(self, seat: int, line: int) -> Self:
        """The position at the first decision from this seat's line on, or else ready to be scored."""
        for player in _SEATS[seat - 1 :]:
            for due in LINES[line - 1 :] if player == seat else LINES:
                if tiling.needs_decision(self.boards[player - 1], due):
                    return replace(self, phase="tiling", player=player, line=due)
        return replace(self, phase="scoring", line=0)

    @property
    def is_half_tiled(self) -> bool:
        return self.phase in ("tiling", "scoring")

    def _tiler(self, seat: int) -> tiling.Tiler:
        return tiling.Tiler(self.boards[seat - 1], seat, self.names[seat - 1])

    def _after_decision(self, move: str) -> tuple[Self, Events]:
        tiler = self._tiler(self.player)
        decision = decision_of(move)
        if decision is None:
            tiler.leave(self.line)
            tiler.happened.append(events.Stayed(self.player, 0, self.line))
        elif decision.line == self.line:
            tiler.tile(decision)
        else:
            raise IllegalMove("column-illegal", f"Line {self.line} is the one to decide on, not line {decision.line}.")
        boards = self.with_board(self.player, tiler.board)
        tiled = replace(self, supply=self.supply.discard(tiler.for_tower), boards=boards)
        return tiled._next_decision(self.player, self.line + 1), tuple(tiler.happened)

    def _after_both(self, tilers: list[tiling.Tiler]) -> tuple[Self, Events]:
        supply = self.supply.discard("".join(tiler.for_tower for tiler in tilers))
        happened: list[Event] = [event for tiler in tilers for event in tiler.happened]
        boards = tuple(tiler.board for tiler in tilers)
        return replace(self, phase="scoring", line=0, supply=supply, boards=boards), tuple(happened)

    def after_tiling(self, round_: Any) -> tuple[Self, Events]:
        tilers = list(map(self._tiler, _SEATS))
        by_seat: list[list[str]] = round_.tiling or [[], []]
        for tiler, written in zip(tilers, by_seat, strict=True):
            tiler.follow([decision for decision in map(decision_of, written) if decision])
        return self._after_both(tilers)

    def tiling_fields(self, decisions: list[tuple[int, str]]) -> Document:
        return {"tiling": [[move for mover, move in decisions if mover == seat and move != STAY] for seat in _SEATS]}

    def after_scoring(self) -> tuple[Self, Events]:
        tilers = list(map(self._tiler, _SEATS))
        for seat, tiler in enumerate(tilers, 1):
            tiler.clear(has_marker=seat == self.marker_holder)
        return self._after_both(tilers)

    def finished_board(self, seat: int) -> tuple[Board, list[Event]]:
        return tiling.finish(self.boards[seat - 1], self.goals, seat)

    def end_bonus(self, happened: Events) -> int:
        return sum(event.points for event in happened if isinstance(event, events.GoalPaid))

    def rank(self, seat: int) -> tuple[int, ...]:
        return self.boards[seat - 1].score, seat == (self.marker_holder or self.opener)

    def tiles_in_sight(self) -> str:
        owned = "".join(tiles for board in self.boards for tiles in (*board.lines, *board.dome, board.floor))
        return self.factories.tiles + owned.replace(EMPTY, "").replace(SPECIAL, "")

    def check(self) -> None:
        check_position(self)


def _other(seat: int) -> int:
    return 2 if seat == 1 else 1


def _other_color(board: Board, move: Take, held: str) -> IllegalMove:
    name = COLORS.names[move.color]
    lines = listed(board.lines_for(move.color), "or")
    instead = f"{name.capitalize()} can go to line {lines}, or to the floor." if lines else "Only the floor is open."
    return IllegalMove("line-other-color", f"Line {move.line} holds {COLORS.describe(held)}.", instead, line=move.line)
