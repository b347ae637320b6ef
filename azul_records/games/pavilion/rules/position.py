"""A position of Summer Pavilion."""

from __future__ import annotations

from random import Random
from typing import Any, Self

from msgspec.structs import replace

from azul_records.core import drafting
from azul_records.core.drafting import CENTER, FACTORY_SIZE, Factories
from azul_records.core.errors import BadPosition, IllegalMove
from azul_records.core.event_position import EventPosition
from azul_records.core.events import Event, Events
from azul_records.core.record import Document
from azul_records.core.words import counted, listed, quoted, seat_labels, sentence_case
from azul_records.games.pavilion.rules import events, placing
from azul_records.games.pavilion.rules.board import EMPTY, LEAST_SCORE, MOST_KEPT, SIDES, STARS, Board
from azul_records.games.pavilion.rules.moves import Pass, Placement, Take, parsed
from azul_records.games.pavilion.rules.tiles import COLORS, FULL_BAG, TILES_A_COLOR, Bag

SUPPLY_SIZE = 10


class PavilionPosition(EventPosition, frozen=True, kw_only=True):
    """`supply` is the bag and the tower. What the rulebook calls the supply is `face_up`."""

    game = "pavilion"
    sides = tuple(SIDES)
    own_phases = ("draft", "place")
    last_round = 6
    tiles_a_color = TILES_A_COLOR

    side: str
    supply: Bag
    face_up: str
    factories: Factories
    center: str
    boards: tuple[Board, ...]

    @property
    def wild(self) -> str:
        """This round's wild color."""
        return COLORS.letters[max(1, self.round) - 1]

    @classmethod
    def start_of(cls, record: Any) -> Self:
        seats = len(record.players)
        return cls(
            names=seat_labels(record.names),
            side=(record.rules and record.rules.wall) or "standard",
            supply=FULL_BAG,
            face_up="",
            factories=("",) * drafting.factory_count(seats),
            center="",
            boards=(Board(),) * seats,
        )

    def under_rules(self, rules: Any) -> Self:
        if rules.wall not in (None, self.side):
            raise BadPosition(
                f"The record's rules name the {rules.wall} side, but the start is on the {self.side} one."
            )
        return self

    @classmethod
    def random_setup(cls, seats: int, side: str | None, random: Random) -> Document:
        return {} if side == "standard" else {"rules": {"wall": side}}

    def random_deal(self, random: Random) -> Document:
        for_supply = 0 if self.round else SUPPLY_SIZE
        tiles = self.supply.random_draw(for_supply + FACTORY_SIZE * len(self.factories), random)
        factories = drafting.in_factories(tiles[for_supply:], len(self.factories))
        return {
            "supply": COLORS.sort(tiles[:for_supply] or self.face_up),
            "factories": list(map(COLORS.sort, factories)),
        }

    def after_deal(self, round_: Any) -> Self:
        drafting.check_factory_count(round_.factories, len(self.factories), f"{len(self.boards)} players use")
        supply, face_up = self._opening_supply(round_.supply)
        drafting.check_factory_sizes(round_.factories)
        dealt = "".join(round_.factories)
        supply = supply.after_draw(dealt, FACTORY_SIZE * len(self.factories))
        supply.check_claims(round_.bag)
        return replace(
            self,
            phase="draft" if dealt else "place",
            supply=supply,
            face_up=face_up,
            factories=tuple(map(COLORS.sort, round_.factories)),
            boards=tuple(replace(board, has_passed=False) for board in self.boards),
        )

    def _opening_supply(self, written: str | None) -> tuple[Bag, str]:
        if self.round > 1:
            if written is not None and COLORS.sort(written) != self.face_up:
                said = f"The record gives the supply as {COLORS.describe(written)}"
                raise IllegalMove("supply-mismatch", f"{said}, but it holds {COLORS.describe(self.face_up)}.").at(
                    "supply"
                )
            return self.supply, self.face_up
        if written is None:
            raise IllegalMove("supply-size", 'Round 1 needs "supply": the ten tiles that are laid out face up.')
        try:
            return self.supply.after_draw(written, SUPPLY_SIZE, "supply", "drawn"), COLORS.sort(written)
        except IllegalMove as error:
            raise error.at("supply") from None

    def describe_deal(self) -> str:
        return f"{COLORS.names[self.wild].capitalize()} is wild. {self.names[self.opener - 1]} opens."

    def legal_moves(self) -> list[str]:
        if self.phase == "place":
            turns = placing.legal_turns(self.boards[self.player - 1], SIDES[self.side], self.wild, self.face_up)
            return list(map(str, turns))
        heaps = drafting.sources(self.factories, self.center).items()
        return [source + color for source, tiles in heaps for color in self._choosable(tiles)]

    def _choosable(self, tiles: str) -> list[str]:
        return list(dict.fromkeys(tiles.replace(self.wild, "") or tiles))

    def choice(self, move: str) -> str:
        found = parsed(move)
        if isinstance(found, Placement) and found.color == SIDES[self.side].own_color(found.space[0]):
            found = replace(found, color="")
        return str(replace(found, refill="") if isinstance(found, Placement | Pass) else found)

    def written(self, move: str, random: Random | None = None) -> str:
        text = self.spelled(move)
        found = parsed(text)
        if not isinstance(found, Placement | Pass) or found.refill or self.phase != "place":
            return text
        _, supply, face_up, _ = self._turn(found)
        # Without a source of chance, the same move in the same position always draws the same.
        refill = supply.random_draw(SUPPLY_SIZE - len(face_up), random or Random(self.code))
        return str(replace(found, refill=COLORS.sort(refill)))

    def after_move(self, move: str) -> tuple[Self, Events]:
        if not self.is_playing:
            raise self.no_more_moves()
        found = parsed(move)
        assert found
        if isinstance(found, Take):
            return self._after_take(found)
        if self.phase == "draft":
            rule = "Nobody can place a tile or pass until the table is empty."
            raise IllegalMove("wrong-phase", rule, self.still_to_do())
        return self._after_turn(found)

    def _after_take(self, move: Take) -> tuple[Self, Events]:
        if self.phase != "draft":
            instead = f"{self.names[self.player - 1]} must place a tile or pass."
            raise IllegalMove("wrong-phase", "The table is empty, so nothing can be taken.", instead)
        seat = self.player
        wild = self.wild
        offer = drafting.offer(COLORS, self.factories, self.center, move.source, move.color)
        if move.color == wild and offer.strip(wild):
            raise self._wild_take(move.source, offer)
        tiles = "" if move.color == wild else move.color * offer.count(move.color)
        along = wild if wild in offer else ""
        rest = offer.replace(tiles, "").replace(along, "", 1)
        factories, center = drafting.cleared(COLORS, self.factories, self.center, move.source, rest)
        board = self.boards[seat - 1]
        happened: Events = (events.Took(seat, 0, move.source, tiles, along),)
        holder = self.marker_holder
        loss = 0
        if move.source == CENTER and holder is None:
            holder = seat
            loss = board.loss(len(tiles + along))
            happened += (events.TookMarker(seat, loss, len(tiles + along)),)
        boards = self.with_board(seat, Board(board.score + loss, board.stars, COLORS.sort(board.hand + tiles + along)))
        phase = "draft"
        player = seat % len(boards) + 1
        if not center and not any(factories):
            phase = "place"
            player = holder or self.opener
        after = replace(
            self, phase=phase, player=player, marker_holder=holder, factories=factories, center=center, boards=boards
        )
        return after, happened

    def _wild_take(self, source: str, offer: str) -> IllegalMove:
        rule = (
            f"{sentence_case(drafting.source_name(source))} holds {COLORS.describe(offer)}. "
            f"{COLORS.names[self.wild].capitalize()} is wild, and can be named only where there is no other color."
        )
        takes = listed((source + color for color in self._choosable(offer)), "or")
        return IllegalMove("wild-take", rule, f"One wild tile comes along with {takes}.")

    def _turn(self, move: Placement | Pass) -> tuple[Board, Bag, str, Events]:
        """The mover's board, the bag and the supply before the refill, and what happened."""
        seat = self.player
        board = self.boards[seat - 1]
        if isinstance(move, Pass):
            board, passed, for_tower = placing.pass_turn(board, move, seat)
            return board, self.supply.discard(for_tower), self.face_up, (passed,)
        side = SIDES[self.side]
        board, placed, for_tower = placing.place(board, side, self.wild, move, seat)
        ornaments = side.surrounded(board, move.space)
        if not ornaments and not move.bonus:
            return board, self.supply.discard(for_tower), self.face_up, (placed,)
        face_up = placing.after_bonus(move, ornaments, self.face_up)
        board = replace(board, hand=COLORS.sort(board.hand + move.bonus))
        surrounded = events.Surrounded(seat, 0, tuple(ornaments), move.bonus)
        return board, self.supply.discard(for_tower), face_up, (placed, surrounded)

    def _after_turn(self, move: Placement | Pass) -> tuple[Self, Events]:
        board, supply, face_up, happened = self._turn(move)
        if move.refill or len(face_up) < SUPPLY_SIZE:
            supply = supply.after_draw(move.refill, SUPPLY_SIZE - len(face_up), "refill", "drawn")
        if move.refill:
            face_up = COLORS.sort(face_up + move.refill)
            happened += (events.Refilled(self.player, 0, move.refill),)
        boards = self.with_board(self.player, board)
        phase = "scoring"
        player = self.player
        for _ in boards:
            player = player % len(boards) + 1
            if not (board if player == self.player else self.boards[player - 1]).has_passed:
                phase = "place"
                break
        return replace(self, phase=phase, player=player, supply=supply, face_up=face_up, boards=boards), happened

    def still_to_do(self) -> str:
        if self.phase == "draft":
            return drafting.left_on_table(COLORS, self.factories, self.center)
        waiting = [name for name, board in zip(self.names, self.boards, strict=True) if not board.has_passed]
        return f"{listed(waiting)} {'has' if len(waiting) == 1 else 'have'} not passed. An empty hand passes too."

    def finished_board(self, seat: int) -> tuple[Board, list[Event]]:
        return placing.finish(self.boards[seat - 1], SIDES[self.side], seat)

    def end_bonus(self, happened: Events) -> int:
        return sum(event.points for event in happened if not isinstance(event, events.LeftInCorners))

    def tiles_in_sight(self) -> str:
        owned = [board.hand + "".join(board.stars).replace(EMPTY, "") for board in self.boards]
        return "".join([self.face_up, *self.factories, self.center, *owned])

    def check(self) -> None:
        if self.side not in SIDES:
            raise BadPosition(f"The side is {listed(SIDES, 'or')}, not {quoted(self.side)}.")
        drafting.check_table(COLORS, self.factories, self.center, len(self.boards), is_drafting=self.phase == "draft")
        COLORS.check_heaps(self.face_up, *(board.hand for board in self.boards))
        if len(self.face_up) > SUPPLY_SIZE or (self.face_up and not self.round):
            raise BadPosition(f"The supply cannot hold {counted(len(self.face_up), 'tile')} here.")
        passed = [board.has_passed for board in self.boards]
        if (self.phase == "draft" and any(passed)) or (self.phase == "place" and passed[self.player - 1]):
            raise BadPosition("A player who has passed cannot be still to move.")
        for seat, board in enumerate(self.boards, 1):
            self._check_board(board, seat)

    def _check_board(self, board: Board, seat: int) -> None:
        if board.score < LEAST_SCORE or (board.has_passed and len(board.hand) > MOST_KEPT):
            raise BadPosition(f"Board {seat} has a score below {LEAST_SCORE}, or more tiles than its corners hold.")
        if [len(spaces) for spaces in board.stars] != [6] * len(STARS):
            raise BadPosition(f"Board {seat} needs seven stars of six spaces.")
        for star, spaces in zip(STARS, board.stars, strict=True):
            tiles = spaces.replace(EMPTY, "")
            if any(tile not in SIDES[self.side].open_colors(star, tiles[:count]) for count, tile in enumerate(tiles)):
                raise BadPosition(f"On board {seat}, star {star} cannot hold {quoted(spaces)}.")
