"""The moves of a round of Summer Pavilion."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from azul_records.core import drafting
from azul_records.core.drafting import CENTER
from azul_records.core.errors import IllegalMove
from azul_records.core.turns import Turns
from azul_records.core.words import listed, sentence_case
from azul_records.games.pavilion.rules import events, placing
from azul_records.games.pavilion.rules.board import SIDES, Board
from azul_records.games.pavilion.rules.moves import Pass, Placement, Take, parsed
from azul_records.games.pavilion.rules.tiles import COLORS, SUPPLY_SIZE

if TYPE_CHECKING:
    from azul_records.games.pavilion.rules.position import PavilionPosition


def choosable(tiles: str, wild: str) -> list[str]:
    """Returns the colors that a take from these tiles can name."""
    return list(dict.fromkeys(tiles.replace(wild, "") or tiles))


class PavilionTurns(Turns["PavilionPosition"]):
    """Hands are sorted only for a position."""

    def __init__(self, start: PavilionPosition):
        super().__init__(start)
        self._side = SIDES[start.side]
        self._wild = start.wild
        self._face_up = start.face_up
        self._factories = start.factories
        self._center = start.center
        self._boards = list(start.boards)

    def position(self) -> PavilionPosition:
        boards = tuple([replace(board, hand=COLORS.sort(board.hand)) for board in self._boards])
        return replace(
            super().position(), face_up=self._face_up, factories=self._factories, center=self._center, boards=boards
        )

    def play(self, move: str) -> None:
        found = parsed(move)
        if self.phase == "draft" and isinstance(found, Take):
            self._take(found)
            return
        if self.phase != "place" or isinstance(found, Take):
            raise self._wrong_phase()
        assert found
        self.place_or_pass(found)
        if found.refill or len(self._face_up) < SUPPLY_SIZE:
            self._refill(found.refill)
        for _ in self._boards:
            self.player = self.player % len(self._boards) + 1
            if not self._boards[self.player - 1].has_passed:
                return
        self.phase = "scoring"

    def _wrong_phase(self) -> IllegalMove:
        position = self.position()
        if self.phase == "draft":
            rule = "Nobody can place a tile or pass until the table is empty."
            return IllegalMove("wrong-phase", rule, position.still_to_do())
        if self.phase == "place":
            instead = f"{position.names[self.player - 1]} must place a tile or pass."
            return IllegalMove("wrong-phase", "The table is empty, so nothing can be taken.", instead)
        return position.no_more_moves()

    def _take(self, move: Take) -> None:
        seat = self.player
        wild = self._wild
        offer = drafting.offer(COLORS, self._factories, self._center, move.source, move.color)
        if move.color != wild:
            rest = offer.replace(move.color, "")
        elif offer.strip(wild):
            raise self._wild_take(move.source, offer)
        else:
            rest = offer
        tiles = move.color * (len(offer) - len(rest))
        along = ""
        if wild in rest:
            along = wild
            rest = rest.replace(wild, "", 1)
        self._factories, self._center = drafting.cleared(COLORS, self._factories, self._center, move.source, rest)
        self.happened.append(events.Took(seat, 0, move.source, tiles, along))
        taken = tiles + along
        board = self._boards[seat - 1]
        loss = 0
        if move.source == CENTER and self.marker_holder is None:
            self.marker_holder = seat
            loss = board.loss(len(taken))
            self.happened.append(events.TookMarker(seat, loss, len(taken)))
        self._boards[seat - 1] = Board(board.score + loss, board.stars, board.hand + taken)
        if self._center or any(self._factories):
            self.player = seat % len(self._boards) + 1
        else:
            self.phase = "place"
            self.player = self.marker_holder or self.start.opener

    def _wild_take(self, source: str, offer: str) -> IllegalMove:
        rule = (
            f"{sentence_case(drafting.source_name(source))} holds {COLORS.describe(offer)}. "
            f"{COLORS.names[self._wild].capitalize()} is wild, and can be named only where there is no other color."
        )
        takes = listed((source + color for color in choosable(offer, self._wild)), "or")
        return IllegalMove("wild-take", rule, f"One wild tile comes along with {takes}.")

    def place_or_pass(self, move: Placement | Pass) -> None:
        """Play a turn as far as its refill. Raises IllegalMove."""
        seat = self.player
        if isinstance(move, Pass):
            self._boards[seat - 1], passed = placing.pass_turn(self._boards[seat - 1], move, seat)
            self.happened.append(passed)
            self.for_tower += passed.discarded
            return
        board, placed, for_tower = placing.place(self._boards[seat - 1], self._side, self._wild, move, seat)
        self.happened.append(placed)
        self.for_tower += for_tower
        ornaments = self._side.surrounded(board, move.space)
        if ornaments or move.bonus:
            self._face_up = placing.after_bonus(move, ornaments, self._face_up)
            board = replace(board, hand=board.hand + move.bonus)
            self.happened.append(events.Surrounded(seat, 0, ornaments, move.bonus))
        self._boards[seat - 1] = board

    def _refill(self, tiles: str) -> None:
        supply = self.supply.discard(self.for_tower)
        self.for_tower = ""
        self.supply = supply.after_draw(tiles, SUPPLY_SIZE - len(self._face_up), "refill", "drawn")
        if tiles:
            self._face_up = COLORS.sort(self._face_up + tiles)
            self.happened.append(events.Refilled(self.player, 0, tiles))
