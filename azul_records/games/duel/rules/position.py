"""A position of Azul Duel."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from random import Random
from typing import Self, final

from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import UsageError
from azul_records.core.event_position import EventPosition
from azul_records.core.events import Event, Events
from azul_records.core.record import Document, Record
from azul_records.core.words import counted, quoted, seat_labels
from azul_records.games.duel.rules import dealing, events, guesses, tiling
from azul_records.games.duel.rules.board import EMPTY, SEATS, SLOTS, Board
from azul_records.games.duel.rules.checking import check_position
from azul_records.games.duel.rules.material import (
    A_ROUND,
    CHIPS,
    COLORS,
    FULL_BAG,
    LAST_ROUND,
    SPECIAL,
    TILES_A_COLOR,
    UNKNOWN_PLATE,
    UNTURNED,
    Bag,
    plates_due,
    turns_of,
)
from azul_records.games.duel.rules.moves import DECISION_FORM, STAY, Lay, Take, TakeChip, decision_of, parsed
from azul_records.games.duel.rules.record import DuelRecord
from azul_records.games.duel.rules.table import Factories, Plates
from azul_records.games.duel.rules.turns import DuelTurns


@final
class DuelPosition(EventPosition, frozen=True, kw_only=True):
    """In the phase "start" the first two plates are laid. In "tiling", `line` is the one that `player` decides on.

    In "draft" it is 0, or else the number of plates that `player` has `drawn` and is about to choose among.
    It holds what the players cannot see: the order of the stack, and the chips that lie face down.
    """

    game = "duel"
    player_counts = (2,)
    own_phases = ("start", "draft", "tiling")
    last_round = LAST_ROUND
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
    def start_of(cls, record: Record) -> Self:
        assert isinstance(record, DuelRecord) and record.setup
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

    def describe_deal(self) -> str:
        if self.round > 1:
            return super().describe_deal()
        other = self.names[1] if self.opener == 1 else self.names[0]
        return f"{other} lays the first plate. {self.names[self.opener - 1]} opens."

    @property
    def drawn(self) -> int:
        return self.line if self.phase == "draft" else 0

    def as_seen(self) -> Self:
        random = Random(f"{self.round} {self.plates.display}")
        laid = [board.plate(slot) for board in self.boards for slot in SLOTS]
        chips, undealt_chips = guesses.chips(self.factories, self.undealt_chips, random)
        return replace(
            self,
            plates=guesses.plates(self.plates, self.drawn, laid, random),
            factories=replace(self.factories, chips=chips),
            undealt_chips=undealt_chips,
        )

    def after_looking(self, move: str) -> Self | None:
        found = parsed(games.of(self).notation.spelling.move(move))
        if self.drawn or self.phase != "draft" or not isinstance(found, Lay) or not found.is_drawn:
            return None
        depth = 1 + len(found.under)
        if not self.owed_plates(self.boards[self.player - 1]) or depth > len(self.plates.stack):
            return None
        return replace(self, line=depth)

    def known_part(self, line: Sequence[str]) -> list[str]:
        return list(takewhile(self._is_in_sight, line))

    def _is_in_sight(self, text: str) -> bool:
        move = parsed(text)
        if isinstance(move, Lay):
            return not move.is_drawn and UNTURNED[move.plate] in self.plates.display
        return not isinstance(move, TakeChip) or self.factories.is_bare(move.factory)

    def owed_plates(self, board: Board) -> int:
        """Returns how many plates a player has yet to lay in this round."""
        return plates_due(self.round) - board.plates_laid

    def legal_moves(self) -> list[str]:
        board = self.boards[self.player - 1]
        if self.phase == "tiling":
            ways = list(map(str, tiling.decisions(board, self.line)))
            return ways if len(board.lines[self.line - 1]) == self.line else [*ways, STAY]
        if self.drawn:
            draws = self.plates.draws(self.drawn)
            return list(map(str, _lays(board, ((plate, True, under) for plate, under in draws))))
        if self.phase == "start":
            return list(map(str, _lays(board, self.plates.choices(may_draw=False))))
        return list(map(str, self._draft_moves(board))) if self.phase == "draft" else []

    def _draft_moves(self, board: Board) -> Iterator[Take | Lay | TakeChip]:
        for source, tiles in self.factories.offers().items():
            for color in dict.fromkeys(tiles):
                orders = self.factories.stack_orders(source, color)
                yield from (
                    Take(source, color, line, each) for line in (*board.lines_for(color), None) for each in orders
                )
        if self.owed_plates(board):
            yield from _lays(board, self.plates.choices(may_draw=True))
        if board.chips_taken < A_ROUND:
            yield from map(TakeChip, self.factories.open_chips())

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

    def turns(self, with_events: bool = True) -> DuelTurns:
        return DuelTurns(self, with_events)

    def after_move(self, move: str) -> tuple[Self, Events]:
        if self.phase != "tiling" or parsed(move):
            return super().after_move(move)
        turns = self.turns()
        turns.decide(decision_of(move))
        return turns.position(), tuple(turns.happened)

    def still_to_do(self) -> str:
        if self.phase == "tiling":
            return f"Line {self.line} has yet to be tiled, or left."
        undone = [f"{COLORS.describe(self.factories.tiles)} on the factories"] if self.factories.tiles else []
        if chips := sum(map(bool, self.factories.chips)):
            undone.append(counted(chips, "chip"))
        if plates := sum(map(self.owed_plates, self.boards)):
            undone.append(f"{counted(plates, 'plate')} to lay")
        return f"The draft is not over. Still left: {'; '.join(undone)}."

    @property
    def is_all_told(self) -> bool:
        return UNKNOWN_PLATE not in self.plates.display + self.plates.stack

    @property
    def is_half_tiled(self) -> bool:
        return self.phase in ("tiling", "scoring")

    def tiling_fields(self, decisions: list[tuple[int, str]]) -> Document:
        return {"tiling": [[move for mover, move in decisions if mover == seat and move != STAY] for seat in SEATS]}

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


def _lays(board: Board, choices: Iterable[tuple[str, bool, tuple[str, ...]]]) -> Iterator[Lay]:
    slots = board.free_slots
    for plate, is_drawn, under in choices:
        yield from (Lay(slot, turned, is_drawn, under) for slot in slots for turned in turns_of(plate))
