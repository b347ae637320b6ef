"""A round of a sequel in play. Moves change it in place, so that many in a row need no position between them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec.structs import replace

from azul_records.core import drafting
from azul_records.core.drafting import Factories
from azul_records.core.events import Event

if TYPE_CHECKING:
    from azul_records.core.event_position import EventPosition

P = TypeVar("P", bound="EventPosition", covariant=True)


class Turns(Generic[P]):
    """The turns from the position `start` on. A game adds its table and its boards. After an error it is of no use."""

    def __init__(self, start: P):
        self.start = start
        self.phase = start.phase
        self.player = start.player
        self.marker_holder = start.marker_holder
        self.supply = start.supply
        self.for_tower: list[str] = []  # heaps that `supply` does not count yet
        self.happened: list[Event] = []
        self.warnings: list[tuple[str, str]] = []  # each with its code

    def play(self, move: str) -> None:
        """Make a well-formed move of a record. Raises IllegalMove."""
        raise NotImplementedError

    def position(self) -> P:
        """Returns the position after the moves so far."""
        supply = self.supply.discard("".join(self.for_tower))
        return replace(
            self.start, phase=self.phase, player=self.player, marker_holder=self.marker_holder, supply=supply
        )


class DraftTurns(Turns[P]):
    """Turns at factories and a center. `table` has their tiles by source, and the center's in no order."""

    def __init__(self, start: P, factories: Factories, center: str):
        super().__init__(start)
        self.table = drafting.sources(factories, center)

    def position(self) -> P:
        *factories, center = self.table.values()
        return replace(super().position(), factories=tuple(factories), center=self.supply.colors.sort(center))

    def pick_up(self, source: str, color: str) -> str:
        """Returns all the tiles of a source, which is then empty. Raises IllegalMove where it lacks the color."""
        tiles = self.table.get(source, "")
        if color not in tiles:
            *factories, center = self.table.values()
            raise drafting.not_on_offer(self.supply.colors, factories, center, source, color)
        self.table[source] = ""
        return tiles
