"""A round of a sequel in play. Moves change it in place, so that many in a row need no position between them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, TypeVar

from msgspec.structs import replace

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
        self.for_tower = ""  # tiles that `supply` does not count yet
        self.happened: list[Event] = []
        self.warnings: list[tuple[str, str]] = []  # each with its code

    def play(self, move: str) -> None:
        """Make a well-formed move of a record. Raises IllegalMove."""
        raise NotImplementedError

    def position(self) -> P:
        """Returns the position after the moves so far."""
        supply = self.supply.discard(self.for_tower)
        return replace(
            self.start, phase=self.phase, player=self.player, marker_holder=self.marker_holder, supply=supply
        )
