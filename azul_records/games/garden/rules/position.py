"""A position of Queen's Garden."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from random import Random
from typing import Self, final

from msgspec.structs import replace

from azul_records.core.event_position import EventPosition
from azul_records.core.events import Event, of_kind
from azul_records.core.record import Document, Record
from azul_records.core.words import listed, seat_labels
from azul_records.games.garden.rules import events, placing, scoring, taking
from azul_records.games.garden.rules.board import EXPANSION_PRICE, Board
from azul_records.games.garden.rules.checking import check_position
from azul_records.games.garden.rules.dealing import EXPANSION_COUNT, PILE_SIZE, ROUNDS, STACK_SIZES, Undecided
from azul_records.games.garden.rules.garden import AREAS, EMPTY_AREA, USUAL_JOKERS, printed_cells
from azul_records.games.garden.rules.hexagons import (
    COPIES,
    EXPANSIONS,
    FULL_BAG,
    HEXAGONS,
    ITEMS,
    JOKER,
    Bag,
    hexagon_of,
    hexagons_in,
    in_order,
    is_expansion,
)
from azul_records.games.garden.rules.moves import Chance, Move, Pass, Placement, Purchase, Take, parsed
from azul_records.games.garden.rules.record import GardenRecord, spaced
from azul_records.games.garden.rules.turns import GardenTurns
from azul_records.games.garden.rules.wheel import MADE_UP_WHEEL, Wheel, describe_wheel

Draw = Callable[[Undecided, "GardenPosition"], list[str]]  # is also given the table as it lies meanwhile


@final
class GardenPosition(EventPosition, frozen=True, kw_only=True):
    """`supply` is the bag and the tower. What the rulebook calls the supply is `spare_expansions`.

    `piles` and `faces` are the display's, by pile. What a record lists of those that are yet to come is in
    `hidden_piles` and `hidden_faces`, which the players cannot see. `jokers` are for the FEATURE_KINDS.
    """

    game = "garden"
    own_phases = ("play",)
    last_round = ROUNDS
    tiles_a_color = COPIES

    jokers: tuple[int, ...]
    wheel: Wheel = ()
    supply: Bag = FULL_BAG
    spare_expansions: int
    seen_faces: str = ""
    piles: tuple[str, ...] = ()
    faces: tuple[str, ...] = ()
    hidden_piles: tuple[str, ...] = ()
    hidden_faces: tuple[str, ...] = ()
    boards: tuple[Board, ...]

    @property
    def stack(self) -> int:
        """How many of this round's expansions have not been dealt."""
        return STACK_SIZES[len(self.boards)] - len(self.piles) if self.is_mid_round else 0

    @property
    def shown(self) -> list[str]:
        """By pile, its tiles or else its face-up expansion, as items."""
        return [EXPANSIONS[face] if face else tiles for tiles, face in zip(self.piles, self.faces, strict=True)]

    @property
    def rule_words(self) -> list[str]:
        """What sets its game apart from the usual one."""
        if self.jokers == tuple(USUAL_JOKERS.values()):
            return []
        return [f"jokers {'-'.join(map(str, self.jokers))}"]

    @classmethod
    def start_of(cls, record: Record) -> Self:
        assert isinstance(record, GardenRecord)
        seats = len(record.players)
        jokers = dict(USUAL_JOKERS)
        if record.setup and record.setup.jokers:
            jokers.update(record.setup.jokers.items())
        return cls(
            names=seat_labels(record.names),
            jokers=tuple(jokers.values()),
            spare_expansions=EXPANSION_COUNT - ROUNDS * STACK_SIZES[seats],
            boards=(Board(),) * seats,
        )

    @classmethod
    def random_setup(cls, seats: int, side: str | None, random: Random) -> Document:
        return {"setup": {"jokers": dict(USUAL_JOKERS)}}

    def tiles_to_deal(self) -> tuple[str, ...]:
        """Returns the tiles that the next pile is drawn from."""
        supply = self.supply if sum(self.supply.bag) >= PILE_SIZE else self.supply.refilled()
        return hexagons_in(HEXAGONS.heap(supply.bag))

    def unseen_faces(self) -> list[str]:
        """Returns the hexagons that an expansion may show when it is turned up."""
        return [hexagon for hexagon in HEXAGONS.names if hexagon not in self.seen_faces]

    def random_deal(self, random: Random) -> Document:
        """Returns only the first pile: what the bag holds for the others depends on the play."""
        tiles = self.tiles_to_deal()
        pile = in_order(random.sample(tiles, min(PILE_SIZE, len(tiles))))
        deal: Document = {"wheel": dict(MADE_UP_WHEEL[self.round]), "piles": [spaced("".join(pile))]}
        if not pile:
            size = STACK_SIZES[len(self.boards)]
            deal |= {"piles": [""] * size, "faces": random.sample(self.unseen_faces(), size)}
        return deal

    def without_lookahead(self) -> Self:
        return replace(self, hidden_piles=(), hidden_faces=())

    def describe_deal(self) -> str:
        return f"The wheel gives {describe_wheel(self.wheel)}. {self.names[self.opener - 1]} opens."

    def main_moves(self) -> list[str]:
        """Returns the legal moves without the passes that discard."""
        return list(map(str, self._main_moves())) if self.phase == "play" else []

    def _main_moves(self) -> Iterator[Move]:
        board = self.boards[self.player - 1]
        yield from taking.legal_takes(self.shown, board.store)
        yield from placing.legal_placements(board)
        if board.score >= EXPANSION_PRICE and self.spare_expansions:
            yield from (Purchase(area) for area in AREAS if board.areas[area - 1] == EMPTY_AREA)
        yield Pass()

    def legal_moves(self) -> list[str]:
        if self.phase != "play":
            return []
        store = self.boards[self.player - 1].store
        items = [item for item in dict.fromkeys(store) if item != JOKER]
        amounts = [[f" {item}" * count for count in range(store.count(item) + 1)] for item in items]
        discards = filter(None, map("".join, product(*amounts)))
        return [*self.main_moves(), *(f"X{discarded}" for discarded in discards)]

    def choice(self, move: str) -> str:
        found = parsed(move)
        if isinstance(found, Take):
            picks = sorted(found.picks, key=lambda pick: ITEMS.index(pick[0]))
            for hexagon, by_pile in taking.offer_of(self.shown, found.trait).items():
                needless = (hexagon, min(by_pile))
                if len(by_pile) == 1 and picks.count(needless) == 1:
                    picks.remove(needless)
            return str(Take(found.trait, tuple(picks)))
        if isinstance(found, Placement):
            return str(replace(found, paid=in_order(found.paid)))
        return str(Pass(in_order(found.discarded))) if isinstance(found, Pass) else move

    def written(self, move: str, random: Random | None = None) -> str:
        def draw(undecided: Undecided, shown: GardenPosition) -> list[str]:
            # Without a source of chance, the same position always draws the same.
            return (random or Random(shown.code)).sample(undecided.hexagons, undecided.count)

        return self.with_chance(self.spelled(move), draw)

    def with_chance(self, text: str, draw: Draw) -> str:
        """Returns a well-formed move with what it deals and turns up, as far as the record does not list that.

        Raises IllegalMove.
        """
        move = parsed(text)
        while isinstance(move, Take):
            turns = self.turns(with_events=False)
            try:
                turns.play(str(move))
            except Undecided as undecided:
                drawn = "".join(in_order(draw(undecided, turns.position())))
                if undecided.is_face:
                    chance = replace(move.chance, faces=(*move.chance.faces, (undecided.pile, drawn)))
                else:
                    chance = replace(move.chance, pile=undecided.pile, tiles=drawn)
                move = replace(move, chance=chance)
            else:
                break
        return str(move)

    def after_telling(self, text: str) -> tuple[Self, str]:
        """Returns the position after a record's move, and the move with all that it deals and turns up.

        Raises IllegalMove, and UsageError for what is no move.
        """
        text = self.spelled(text)
        after, happened = self.after_move(text)
        move = parsed(text)
        if not isinstance(move, Take):
            return after, text
        chance = Chance(faces=tuple((event.pile, event.face) for event in of_kind(happened, events.TurnedUp)))
        for event in of_kind(happened, events.Dealt):
            chance = replace(chance, pile=event.pile, tiles=event.tiles)
        return after, str(replace(move, chance=chance))

    def turns(self, with_events: bool = True) -> GardenTurns:
        return GardenTurns(self, with_events)

    def still_to_do(self) -> str:
        waiting = [name for name, board in zip(self.names, self.boards, strict=True) if not board.has_passed]
        return f"{listed(waiting)} {'has' if len(waiting) == 1 else 'have'} not passed. Every pass is written, as X."

    def finished_board(self, seat: int) -> tuple[Board, list[Event]]:
        return scoring.finish(self.boards[seat - 1], seat)

    def tiles_in_sight(self) -> str:
        tiles = list(self.piles)
        for board in self.boards:
            tiles += [item for item in board.store if item != JOKER and not is_expansion(item)]
            tiles += board.placed_tiles()
        return "".join(tiles)

    def faces_in_sight(self) -> list[str]:
        """Returns the hexagon of each expansion that lies face up."""
        faces = list(filter(None, self.faces))
        for board in self.boards:
            faces += [hexagon_of(item) for item in board.store if is_expansion(item)]
            faces += [board.cells[cell] for cell in printed_cells(board.areas)]
        return faces

    def expansions_to_come(self) -> int:
        """Returns how many lie face down, in the display or in a stack."""
        later_rounds = ROUNDS - self.round
        return sum(map(bool, self.piles)) + self.stack + later_rounds * STACK_SIZES[len(self.boards)]

    def expansions_in_play(self) -> int:
        """Returns how many are not in the supply."""
        stored = sum(is_expansion(item) for board in self.boards for item in board.store)
        placed = sum(kind != EMPTY_AREA for board in self.boards for kind in board.areas)
        return self.expansions_to_come() + sum(map(bool, self.faces)) + stored + placed

    def check(self) -> None:
        check_position(self)
