"""What a sequel's rules say has happened. Sentences, tables and the steps of a scoring are all made from these."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple, TypeVar

from msgspec import Struct

from azul_records.core.game import AnyStep
from azul_records.core.position import AnyBoard
from azul_records.core.words import counted, listed

if TYPE_CHECKING:
    from azul_records.core.event_position import EventPosition


class Account(NamedTuple):
    """A source of points, with a column of its own. A "loss" is counted as a positive number."""

    words: str
    kind: Literal["gain", "loss"] = "gain"
    is_at_end: bool = False
    is_stop: bool = False  # whether it has only the points that raise a final score to the least one

    def counted(self, points: int) -> int:
        """Returns a change of the score as this account's column has it, and the reverse."""
        return -points if self.kind == "loss" else points


class Event(Struct, frozen=True, gc=False):
    """One thing that happened to a seat. `points` is the change of its score.

    A move's first event is the move itself. An event of a scoring or of the end is shown by itself, with its `board`.
    """

    account: ClassVar[str] = ""  # the column of the tables in which its points are counted
    seat: int
    points: int

    @property
    def lit(self) -> tuple[str, ...]:
        """The parts of the seat's board to draw attention to."""
        return ()

    @property
    def cases(self) -> tuple[str, ...]:
        """What sets it apart within its account, for a diagnosis: "for a red star"."""
        return ()

    @property
    def counts(self) -> dict[str, int]:
        """The numbers that its points rest on, for a diagnosis: {"tiles on the floor": 3}."""
        return {}

    @property
    def board_after(self) -> AnyBoard | None:
        """The seat's board after it, where that is shown by itself."""
        return getattr(self, "board", None)

    def describe(self) -> str:
        """Returns words that follow the player's name, with any arithmetic: "takes two red from factory 3"."""
        raise NotImplementedError

    def as_choice(self) -> str:
        """Returns what the player chose, to stand after "Better: ". It is empty for what follows by itself."""
        return ""


Events = tuple[Event, ...]
_Kind = TypeVar("_Kind", bound=Event)


class Step(AnyStep, frozen=True):
    """A step of a sequel."""

    position: EventPosition
    text: str | None = None
    events: Events = ()

    @property
    def played(self) -> str | None:
        return self.text

    def describe(self) -> list[str]:
        position = self.position
        names = position.names
        if self.kind == "start":
            when = "in" if position.is_mid_round else "after"
            return [f"The record starts from a set position, {when} round {self.round}."]
        if self.kind == "deal":
            return [f"Round {self.round} is dealt. {position.describe_deal()}"]
        if self.kind == "move":
            first, *others = self.events
            lead = f"Round {self.round}, move {self.move} ({self.text}): {names[first.seat - 1]} {first.describe()}."
            return [lead, *(f"  {names[event.seat - 1]} {event.describe()}." for event in others)]
        lines = [f"Round {self.round} is over."]
        if self.kind == "end":
            lines = [f"The game is over. {describe_outcome(position)}"]
        for seat, name in enumerate(names, 1):
            own = [event for event in self.events if event.seat == seat]
            lines.append(f"  {name}: {describe_sum(own, position.scores[seat - 1])}")
            lines += [f"    {event.describe()}" for event in own]
        return lines


def describe_sum(events: list[Event], score: int) -> str:
    """Returns how a seat's events lead to its score: "12 before + 3 - 1 = 14"."""
    changes = [event.points for event in events if event.points]
    if not changes:
        return counted(score, "point")
    terms = "".join(f" + {points}" if points > 0 else f" - {-points}" for points in changes)
    return f"{score - sum(changes)} before{terms} = {score}"


def describe_outcome(final: EventPosition) -> str:
    """Returns a sentence on who has won, and why."""
    best = max(final.scores)
    names = listed(final.names[seat - 1] for seat in final.winners)
    if len(final.winners) > 1:
        return f"{names} share the win with {counted(best, 'point')} each."
    if final.scores.count(best) > 1:
        return f"{names} wins with {counted(best, 'point')}: {final.tie_break}."
    return f"{names} wins with {counted(best, 'point')}."


def describe_loss(due: int, points: int, least: int) -> str:
    """Returns words for a loss of `due` points, of which `points` could be taken before the score reached `least`."""
    if due == -points:
        return f"loses {counted(due, 'point')}"
    return f"loses {-points} of {counted(due, 'point')} (a score stops at {least})"


def of_kind(events: Iterable[Event], kind: type[_Kind]) -> list[_Kind]:
    """Returns the events of one class."""
    return [event for event in events if isinstance(event, kind)]
