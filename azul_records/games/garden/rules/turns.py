"""The moves of a round of Queen's Garden. Here items are sliced in place, since a call for each would show in bulk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from azul_records.core.errors import IllegalMove, UsageError
from azul_records.core.record import AnyRound
from azul_records.core.turns import Turns
from azul_records.core.words import counted, listed
from azul_records.games.garden.rules import events, placing, scoring, taking
from azul_records.games.garden.rules.board import EXPANSION_PRICE, BoardInPlay, can_hold, room_in
from azul_records.games.garden.rules.dealing import Display, trimmed
from azul_records.games.garden.rules.garden import AREA_SIZE, BOUGHT, FEATURE_KINDS, NEIGHBORS, Feature
from azul_records.games.garden.rules.hexagons import (
    EXPANSION,
    HEXAGONS,
    JOKER,
    VALUES,
    hexagon_of,
    in_order,
    trait_name,
)
from azul_records.games.garden.rules.moves import NO_CHANCE, Chance, Pass, Placement, Purchase, Take, parsed
from azul_records.games.garden.rules.record import Round
from azul_records.games.garden.rules.wheel import wheel_of

if TYPE_CHECKING:
    from azul_records.games.garden.rules.position import GardenPosition


class GardenTurns(Turns["GardenPosition"]):
    boards: list[BoardInPlay]

    def __init__(self, start: GardenPosition, with_events: bool):
        super().__init__(start, with_events)
        self.boards = list(map(BoardInPlay, start.boards))
        self._display = Display(start)
        self._wheel = start.wheel

    def position(self) -> GardenPosition:
        display = self._display
        return self.position_with(
            wheel=self._wheel,
            supply=display.supply,
            spare_expansions=display.spare_expansions,
            seen_faces=HEXAGONS.sort(display.seen_faces),
            piles=tuple(map(HEXAGONS.sort, display.piles)),
            faces=display.faces,
            hidden_piles=tuple(map(HEXAGONS.sort, trimmed(display.hidden_piles))),
            hidden_faces=trimmed(display.hidden_faces),
            boards=tuple(map(BoardInPlay.frozen, self.boards)),
        )

    def lay_out(self, round_: AnyRound) -> None:
        assert isinstance(round_, Round)
        if round_.wheel is None or round_.piles is None:
            raise UsageError('A round needs its "wheel" and its "piles", of which the first is enough to begin.')
        display = self._display
        display.hidden_piles = [tiles.replace(" ", "") for tiles in round_.piles]
        display.hidden_faces = list(round_.faces or ())
        for key, listed_piles in (("piles", display.hidden_piles), ("faces", display.hidden_faces)):
            if len(listed_piles) > display.stack_size:
                stack = f"with {len(self.boards)} players a round has {display.stack_size} expansions"
                raise IllegalMove("deal-size", f'"{key}" has {len(listed_piles)} entries, but {stack}.').at(key)
        self._wheel = wheel_of(round_.wheel)
        self.phase = "play"
        for board in self.boards:
            board.has_passed = False
        try:
            for pile in display.deal_next(""):
                display.turn_up(pile, "")
        except IllegalMove as error:
            raise error.at("faces" if error.code.startswith("face") else "piles") from None

    def play(self, *moves: str) -> None:
        boards = self.boards
        for move in map(parsed, moves):
            if self.phase != "play":
                raise self.position().no_more_moves()
            board = boards[self.player - 1]
            if isinstance(move, Take):
                self._take(move, board)
            elif isinstance(move, Placement):
                self._place(move, board)
            elif isinstance(move, Purchase):
                self._buy(move, board)
            else:
                self._pass(move, board)
            if self.phase == "play":
                self.player = self.next_seat[self.player]
                while boards[self.player - 1].has_passed:
                    self.player = self.next_seat[self.player]

    def _take(self, move: Take, board: BoardInPlay) -> None:
        shown = self._display.shown
        haul = taking.haul_of(shown, move)
        if not haul:
            rule = f"The display shows no {trait_name(move.trait)}."
            raise IllegalMove("nothing-to-take", rule, taking.takes_instead(shown, board.store))
        store = [*board.store, *haul]
        if not can_hold(store):
            rule = taking.why_too_full(board.store, haul)
            raise IllegalMove("storage-full", rule, taking.takes_instead(shown, board.store))
        board.store = store
        if self.with_events:
            items = in_order(haul)
            had_a_choice = any(len(by_pile) > 1 for by_pile in taking.offer_of(shown, move.trait).values())
            piles = tuple(haul[item] for item in items)
            self.happened.append(events.Took(self.player, 0, move.trait, items, piles, had_a_choice))
        emptied = []
        for item, pile in haul.items():
            shown[pile - 1] = shown[pile - 1].replace(item, "", 1)
            if not shown[pile - 1] and item[0] != EXPANSION:
                emptied.append(pile)
        is_off_the_stack = len(shown) < self._display.stack_size and len(shown) in haul.values()
        if is_off_the_stack or emptied or move.chance is not NO_CHANCE:
            self._reveal(move.chance, emptied, deals=is_off_the_stack)

    def _reveal(self, told: Chance, emptied: list[int], *, deals: bool) -> None:
        """Deal the next pile if a tile came off the stack, and turn up the expansions that have no tile on them."""
        display = self._display
        if told.pile and (not deals or told.pile != len(display.shown) + 1):
            raise IllegalMove("deal-size", f"The move gives the tiles of pile {told.pile}, which it does not deal.")
        if deals:
            emptied += display.deal_next(told.tiles)
            if self.with_events and display.shown[-1]:
                self.happened.append(events.Dealt(self.player, 0, len(display.shown), HEXAGONS.sort(display.shown[-1])))
        told_faces = dict(told.faces)
        if told_faces and (len(told_faces) < len(told.faces) or told_faces.keys() - emptied):
            turned = f"the expansion of pile {listed(sorted(emptied))}" if emptied else "no expansion"
            raise IllegalMove("face-impossible", f"The move gives other faces than it should: it turns up {turned}.")
        for pile in sorted(emptied):
            display.turn_up(pile, told_faces.get(pile, ""))
            if self.with_events:
                self.happened.append(events.TurnedUp(self.player, 0, pile, hexagon_of(display.shown[pile - 1])))
        if display.overruled:
            message = f"The move and the round's lists differ on pile {display.overruled[0]}. The move is followed."
            self.warnings.append(("deal-unused", message))
            display.overruled.clear()

    def _place(self, move: Placement, board: BoardInPlay) -> None:
        hexagon = move.item[-2:]
        store = placing.store_without(board.store, (move.item, *move.paid))
        if placing.payment_fault(hexagon, move.paid):
            raise placing.wrong_payment(move, board.store)
        placing.check_cell(move, board)
        board.store = store
        self._put_away(move.paid)
        board.cells[move.cell] = hexagon
        if hexagon != move.item:
            board.fill_area(move.cell // AREA_SIZE, str(move.cell % AREA_SIZE))
        if self.with_events:
            touching = "".join(board.cells[cell] for cell in NEIGHBORS[move.cell])
            joins = sum(trait in touching for trait in hexagon)
            self.happened.append(events.Placed(self.player, 0, move.item, move.cell, in_order(move.paid), joins))
        if features := placing.surrounded_by(move.cell, board):
            self._give_jokers(features, board)

    def _put_away(self, items: Sequence[str]) -> None:
        for item in items:
            if item[0] == EXPANSION:
                self._display.spare_expansions += 1
            elif item != JOKER:
                self._display.tower += item

    def _give_jokers(self, features: tuple[Feature, ...], board: BoardInPlay) -> None:
        due = sum([self.start.jokers[FEATURE_KINDS.index(feature.kind)] for feature in features])
        stored = min(due, room_in(board.store).tiles)
        board.store += [JOKER] * stored
        if self.with_events:
            self.happened.append(events.Surrounded(self.player, 0, features, due, stored))

    def _buy(self, move: Purchase, board: BoardInPlay) -> None:
        placing.check_area(move.area, board.areas)
        if board.score < EXPANSION_PRICE:
            has = f"{self.start.names[self.player - 1]} has {board.score}"
            raise IllegalMove("cannot-buy", f"An expansion from the supply costs {EXPANSION_PRICE} points, and {has}.")
        if not self._display.spare_expansions:
            raise IllegalMove("cannot-buy", "The supply has no expansion left.")
        self._display.spare_expansions -= 1
        board.score -= EXPANSION_PRICE
        board.fill_area(move.area, BOUGHT)
        if self.with_events:
            self.happened.append(events.Bought(self.player, -EXPANSION_PRICE, move.area))

    def _pass(self, move: Pass, board: BoardInPlay) -> None:
        board.store = placing.store_without(board.store, move.discarded)
        if JOKER in move.discarded:
            raise IllegalMove("payment-illegal", "A pass may discard tiles and expansions, but no joker.")
        self._put_away(move.discarded)
        board.has_passed = True
        loss = board.lose(sum([VALUES[item] for item in move.discarded]))
        if self.with_events:
            self.happened.append(events.Passed(self.player, loss, in_order(move.discarded)))
        if self.marker_holder is None:
            self.marker_holder = self.player
            loss = board.lose(1)
            if self.with_events:
                self.happened.append(events.PassedFirst(self.player, loss))
        if all(each.has_passed for each in self.boards):
            self.phase = "scoring"
            self._warn_of_undealt_piles()

    def _warn_of_undealt_piles(self) -> None:
        if any(self._display.hidden_piles):
            listed_piles = counted(len(trimmed(self._display.hidden_piles)), "pile")
            message = f"The round lists {listed_piles}, but ends after {len(self._display.shown)} were dealt."
            self.warnings.append(("deal-unused", f"{message} The other tiles stay in the bag."))
        elif any(self._display.hidden_faces):
            pile = len(trimmed(self._display.hidden_faces))
            self.warnings.append(("deal-unused", f"The round lists a face for pile {pile}, which was never turned up."))

    def clear_away(self, round_: AnyRound | None) -> None:
        for seat, board in enumerate(self.boards, 1):
            if self.with_events:
                self.happened += scoring.round_events(board.frozen(), self._wheel, seat)
            board.score += scoring.round_points(board, self._wheel)
        self._display.clear()
