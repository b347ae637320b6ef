"""The moves of a round of Summer Pavilion."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from azul_records.core import drafting
from azul_records.core.drafting import CENTER
from azul_records.core.errors import IllegalMove
from azul_records.core.turns import DraftTurns
from azul_records.core.words import listed, sentence_case
from azul_records.games.pavilion.rules import events, placing
from azul_records.games.pavilion.rules.board import SIDES
from azul_records.games.pavilion.rules.moves import Pass, Placement, Take, parsed
from azul_records.games.pavilion.rules.placing import BoardInPlay
from azul_records.games.pavilion.rules.tiles import COLORS, SUPPLY_SIZE

if TYPE_CHECKING:
    from azul_records.games.pavilion.rules.position import PavilionPosition


def choosable(tiles: str, wild: str) -> list[str]:
    """Returns the colors that a take from these tiles can name."""
    return list(dict.fromkeys(tiles.replace(wild, "") or tiles))


class PavilionTurns(DraftTurns["PavilionPosition"]):
    def __init__(self, start: PavilionPosition):
        super().__init__(start, start.factories, start.center)
        self._side = SIDES[start.side]
        self._wild = start.wild
        self._face_up = start.face_up  # in no order
        self._boards = list(map(BoardInPlay, start.boards))

    def position(self) -> PavilionPosition:
        boards = tuple(map(BoardInPlay.frozen, self._boards))
        return replace(super().position(), face_up=COLORS.sort(self._face_up), boards=boards)

    def play(self, move: str) -> None:
        found = parsed(move)
        if isinstance(found, Take):
            self._take(found)
            return
        assert found
        self.place_or_pass(found)
        if found.refill or len(self._face_up) < SUPPLY_SIZE:
            self._refill(found.refill)
        seats = len(self._boards)
        for _ in self._boards:
            self.player = self.player % seats + 1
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
        if self.phase != "draft":
            raise self._wrong_phase()
        seat = self.player
        wild = self._wild
        offer = self.pick_up(move.source, move.color)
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
        self.table[CENTER] += rest
        self.happened.append(events.Took(seat, 0, move.source, tiles, along))
        board = self._boards[seat - 1]
        board.hand += tiles + along
        if self.marker_holder is None and move.source == CENTER:
            self.marker_holder = seat
            due = len(tiles + along)
            self.happened.append(events.TookMarker(seat, board.lose(due), due))
        if rest or any(self.table.values()):
            self.player = seat % len(self._boards) + 1
        else:
            self.phase = "place"
            self.player = self.marker_holder or self.start.opener

    def _wild_take(self, source: str, offer: str) -> IllegalMove:
        rule = (
            f"{sentence_case(drafting.source_name(source))} holds {COLORS.describe(offer)}. "
            f"{COLORS.names[self._wild].capitalize()} is wild, and can be named only where there is no other color."
        )
        takes = listed((source + color for color in choosable(COLORS.sort(offer), self._wild)), "or")
        return IllegalMove("wild-take", rule, f"One wild tile comes along with {takes}.")

    def place_or_pass(self, move: Placement | Pass) -> None:
        """Play a turn as far as its refill. Raises IllegalMove."""
        if self.phase != "place":
            raise self._wrong_phase()
        seat = self.player
        board = self._boards[seat - 1]
        if isinstance(move, Pass):
            discarded = board.pass_turn(move.kept)
            self.for_tower.append(discarded)
            self.happened.append(events.Passed(seat, board.lose(len(discarded)), move.kept, discarded))
            return
        tile = placing.new_tile(self._side, board.stars[move.space[0]], move.space, move.color)
        self.for_tower.append(board.place(move, tile, self._wild))
        self.happened.append(
            events.Placed(seat, len(tile.run), move.space, tile.color, tile.cost, move.wilds, tile.run)
        )
        ornaments = tile.surrounded(board.stars)
        if ornaments or move.bonus:
            self._face_up = placing.after_bonus(move, ornaments, self._face_up)
            board.hand += move.bonus
            self.happened.append(events.Surrounded(seat, 0, ornaments, move.bonus))

    def _refill(self, tiles: str) -> None:
        wanted = SUPPLY_SIZE - len(self._face_up)
        left = self.supply.from_bag(tiles)
        if left is None or len(tiles) != wanted:  # only then does the tower matter
            left = self.supply.discard("".join(self.for_tower)).after_draw(tiles, wanted, "refill", "drawn")
            self.for_tower.clear()
        self.supply = left
        if tiles:
            self._face_up += tiles
            self.happened.append(events.Refilled(self.player, 0, tiles))
