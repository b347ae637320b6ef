"""A sequel in play. Deals, moves and scorings change it in place, so that many in a row need no position between."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec.structs import replace

from azul_records.core import drafting
from azul_records.core.claims import wrong_opener
from azul_records.core.drafting import CENTER, FACTORY_SIZE, Factories
from azul_records.core.events import Event
from azul_records.core.position import AnyBoard
from azul_records.core.record import AnyRound
from azul_records.core.supply import Supply

if TYPE_CHECKING:
    from azul_records.core.event_position import EventPosition

P = TypeVar("P", bound="EventPosition", covariant=True)
_NEXT_SEATS = {seats: {seat: seat % seats + 1 for seat in range(1, seats + 1)} for seats in (2, 3, 4)}
# By the number of factories, each source's place on the table.
_PLACES = {count: {str(place + 1): place for place in range(count)} | {CENTER: count} for count in (5, 7, 9)}


class Turns(Generic[P]):
    """The game from the position `start` on. Its actions raise IllegalMove, and after that it is of no use.

    Without `with_events`, a game need not add its events to `happened`.
    """

    boards: Sequence[AnyBoard]

    def __init__(self, start: P, with_events: bool):
        self.start = start
        self.with_events = with_events
        self.next_seat = _NEXT_SEATS[len(start.boards)]
        self.round = start.round
        self.phase = start.phase
        self.player = start.player
        self.opener = start.opener
        self.marker_holder = start.marker_holder
        self.supply = start.supply
        self.for_tower: list[str] = []  # heaps that `supply` does not count yet
        self.happened: list[Event] = []
        self.warnings: list[tuple[str, str]] = []  # each with its code

    def deal(self, round_: AnyRound) -> None:
        """Begin a record's round."""
        if self.phase != "deal" or self.round == self.start.last_round:
            raise self.position().wrong_phase()
        self.round += 1
        self.lay_out(round_)
        if round_.first is not None and round_.first != self.player:
            is_free = self.round == 1 or (self.start.frees_opener and self.marker_holder is None)
            if not is_free or round_.first > len(self.boards):
                who = "they" if self.marker_holder else "nobody"
                raise wrong_opener(self.position(), round_.first, f"{who} took the marker in round {self.round - 1}")
            self.player = round_.first
        self.opener = self.player
        self.marker_holder = None

    def end_round(self, round_: AnyRound | None) -> None:
        """Score the round. A record's `round_` has the decisions of the phase "tiling", all at once."""
        if self.phase != "scoring" and (self.phase != "tiling" or round_ is None):
            raise self.position().wrong_phase()
        self.clear_away(round_)
        self.phase = "deal"
        self.player = self.marker_holder or self.opener

    def whole_supply(self) -> Supply:
        """Returns `supply`, once it counts all that has gone to the tower."""
        if self.for_tower:
            self.supply = self.supply.discard("".join(self.for_tower))
            self.for_tower.clear()
        return self.supply

    def position_with(self, **fields: object) -> P:
        """Returns the position at this turn, given the game's own fields that may have changed."""
        return replace(
            self.start,
            round=self.round,
            phase=self.phase,
            player=self.player,
            opener=self.opener,
            marker_holder=self.marker_holder,
            **fields,
        )

    # A game's rules.

    def position(self) -> P:
        """Returns the position that is reached."""
        raise NotImplementedError

    def lay_out(self, round_: AnyRound) -> None:
        """Put a deal on the table, and begin the round's first phase."""
        raise NotImplementedError

    def play(self, *moves: str) -> None:
        """Make well-formed moves of a record."""
        raise NotImplementedError

    def clear_away(self, round_: AnyRound | None) -> None:
        """Do to the boards and the supply what the end of a round does."""


class DraftTurns(Turns[P]):
    """A game with factories and a center. `table` has each factory's tiles, and last the center's, in no order."""

    def __init__(self, start: P, with_events: bool, factories: Factories, center: str):
        super().__init__(start, with_events)
        self.table = [*factories, center]
        self._places = _PLACES[len(factories)]

    def fill_factories(self, factories: Sequence[str]) -> None:
        """Draw these factories' tiles from the bag. Raises IllegalMove."""
        colors = self.supply.colors
        drafting.check_factories(factories, len(self.boards), colors.noun)
        self.supply = self.whole_supply().after_draw("".join(factories), FACTORY_SIZE * len(factories))
        self.table = [*map(colors.sort, factories), ""]

    def pick_up(self, source: str, color: str) -> str:
        """Returns all the tiles of a source, which is then empty. Raises IllegalMove where it lacks the color."""
        place = self._places.get(source)
        if place is None or color not in (tiles := self.table[place]):
            raise drafting.not_on_offer(self.supply.colors, self.table[:-1], self.table[-1], source, color)
        self.table[place] = ""
        return tiles
