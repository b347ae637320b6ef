"""The moves of a round of Summer Pavilion."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING

from azul_records.core import drafting
from azul_records.core.drafting import CENTER
from azul_records.core.errors import IllegalMove, UsageError
from azul_records.core.record import AnyRound
from azul_records.core.turns import DraftTurns
from azul_records.core.words import listed, sentence_case
from azul_records.games.pavilion.rules import events, placing
from azul_records.games.pavilion.rules.board import SIDES, STAR_PLACES
from azul_records.games.pavilion.rules.moves import Pass, Placement, Take, parsed
from azul_records.games.pavilion.rules.placing import BoardInPlay, new_tile
from azul_records.games.pavilion.rules.record import Round
from azul_records.games.pavilion.rules.tiles import COLORS, SUPPLY_SIZE

if TYPE_CHECKING:
    from azul_records.games.pavilion.rules.position import PavilionPosition

_has_passed = attrgetter("has_passed")


def choosable(tiles: str, wild: str) -> list[str]:
    """Returns the colors that a take from these tiles can name."""
    return list(dict.fromkeys(tiles.replace(wild, "") or tiles))


class PavilionTurns(DraftTurns["PavilionPosition"]):
    boards: list[BoardInPlay]

    def __init__(self, start: PavilionPosition, with_events: bool):
        super().__init__(start, with_events, start.factories, start.center)
        self.boards = list(map(BoardInPlay, start.boards))
        self._side = SIDES[start.side]
        self._wild = start.wild
        self._face_up = start.face_up  # in no order

    def position(self) -> PavilionPosition:
        return self.position_with(
            supply=self.whole_supply(),
            face_up=COLORS.sort(self._face_up),
            factories=tuple(self.table[:-1]),
            center=COLORS.sort(self.table[-1]),
            boards=tuple(map(BoardInPlay.frozen, self.boards)),
        )

    def lay_out(self, round_: AnyRound) -> None:
        assert isinstance(round_, Round) and round_.factories is not None
        if self.round == 1:
            self._lay_out_supply(round_.supply)
        elif round_.supply is not None and COLORS.sort(round_.supply) != COLORS.sort(self._face_up):
            said = f"The record gives the supply as {COLORS.describe(round_.supply)}"
            raise IllegalMove("supply-mismatch", f"{said}, but it holds {COLORS.describe(self._face_up)}.").at("supply")
        self.fill_factories(round_.factories)
        self.supply.check_claims(round_.bag)
        self.phase = "draft" if any(self.table) else "place"
        self._wild = COLORS.letters[self.round - 1]
        for board in self.boards:
            board.has_passed = False

    def _lay_out_supply(self, tiles: str | None) -> None:
        if tiles is None:
            raise UsageError('Round 1 needs "supply": the ten tiles that are laid out face up.')
        try:
            self.supply = self.supply.after_draw(tiles, SUPPLY_SIZE, "supply", "drawn")
        except IllegalMove as error:
            raise error.at("supply") from None
        self._face_up = tiles

    def play(self, *moves: str) -> None:
        for move in map(parsed, moves):
            if self.phase == "draft" and isinstance(move, Take):
                self._take(move)
                continue
            if self.phase == "place" and isinstance(move, Placement):
                self.place(move)
            elif self.phase == "place" and isinstance(move, Pass):
                self.pass_turn(move)
            else:
                raise self._wrong_phase()
            if move.refill or len(self._face_up) < SUPPLY_SIZE:
                self._refill(move.refill)
            if self.phase == "place":
                self.player = self.next_seat[self.player]
                while self.boards[self.player - 1].has_passed:
                    self.player = self.next_seat[self.player]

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
        wild = self._wild
        offer = self.pick_up(move.source, move.color)
        if move.color != wild:
            tiles = move.color * offer.count(move.color)
            rest = offer.replace(move.color, "")
        elif offer.strip(wild):
            raise self._wild_take(move.source, offer)
        else:
            tiles = ""
            rest = offer
        along = ""
        if wild in rest:
            along = wild
            rest = rest.replace(wild, "", 1)
        self.table[-1] += rest
        self.boards[self.player - 1].hand += tiles + along
        if self.with_events:
            self.happened.append(events.Took(self.player, 0, move.source, tiles, along))
        if self.marker_holder is None and move.source == CENTER:
            self._take_marker(len(tiles + along))
        if rest or any(self.table):
            self.player = self.next_seat[self.player]
        else:
            self.phase = "place"
            self.player = self.marker_holder or self.opener

    def _take_marker(self, due: int) -> None:
        self.marker_holder = self.player
        loss = self.boards[self.player - 1].lose(due)
        if self.with_events:
            self.happened.append(events.TookMarker(self.player, loss, due))

    def _wild_take(self, source: str, offer: str) -> IllegalMove:
        rule = (
            f"{sentence_case(drafting.source_name(source))} holds {COLORS.describe(offer)}. "
            f"{COLORS.names[self._wild].capitalize()} is wild, and can be named only where there is no other color."
        )
        takes = listed((source + color for color in choosable(COLORS.sort(offer), self._wild)), "or")
        return IllegalMove("wild-take", rule, f"One wild tile comes along with {takes}.")

    def place(self, move: Placement) -> None:
        """Play a placement as far as its refill. Raises IllegalMove."""
        board = self.boards[self.player - 1]
        tile = new_tile(self._side, board.stars[STAR_PLACES[move.space[0]]], move.space, move.color)
        self.for_tower.append(board.place(move, tile, self._wild))
        if self.with_events:
            points = len(tile.run)
            self.happened.append(
                events.Placed(self.player, points, move.space, tile.color, tile.cost, move.wilds, tile.run)
            )
        ornaments = tile.surrounded(board.stars) if tile.ornaments else ()
        if ornaments or move.bonus:
            self._face_up = placing.after_bonus(move, ornaments, self._face_up)
            board.hand += move.bonus
            if self.with_events:
                self.happened.append(events.Surrounded(self.player, 0, ornaments, move.bonus))

    def pass_turn(self, move: Pass) -> None:
        """Play a pass as far as its refill. Raises IllegalMove."""
        board = self.boards[self.player - 1]
        discarded = board.pass_turn(move.kept)
        loss = board.lose(len(discarded))
        self.for_tower.append(discarded)
        if self.with_events:
            self.happened.append(events.Passed(self.player, loss, move.kept, COLORS.sort(discarded)))
        if all(map(_has_passed, self.boards)):
            self.phase = "scoring"

    def _refill(self, tiles: str) -> None:
        wanted = SUPPLY_SIZE - len(self._face_up)
        left = self.supply.from_bag(tiles)
        if left is None or len(tiles) != wanted:  # only then does the tower matter
            left = self.whole_supply().after_draw(tiles, wanted, "refill", "drawn")
        self.supply = left
        self._face_up += tiles
        if tiles and self.with_events:
            self.happened.append(events.Refilled(self.player, 0, tiles))
