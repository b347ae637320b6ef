"""A line of play followed to the end of its round, and two of them side by side."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from azul_records.analysis.outlook import Outlook
from azul_records.core.game import AnyStep
from azul_records.core.position import Position
from azul_records.core.record import SideEntry
from azul_records.core.side_lines import SideLine

P = TypeVar("P", bound=Position)
S = TypeVar("S", bound=AnyStep)


class Entry(NamedTuple):
    """A line of a score sheet. A loss `is_stopped` where it brings the score down as far as that can go."""

    seat: int
    account: str
    points: int
    is_stopped: bool = False


class Turn(NamedTuple, Generic[P, S]):
    before: P
    step: S

    @property
    def seat(self) -> int:
        return self.before.player


class Ending(Generic[P, S]):
    """`turns` are the line's moves. `drafted` is the position after them, and `scored` that after any scoring."""

    def __init__(self, start: P, outlook: Outlook, entries_of: Callable[[Any, Any], Iterable[Entry]]):
        if outlook.supposed:
            start = replace(outlook.supposed, names=start.names)  # type: ignore[assignment]
        line = SideLine(start)
        steps: list[Any] = [step for move in outlook.line for step in line.follow(move)]
        steps += line.follow(SideEntry(scoring=outlook.scoring)) if outlook.scoring else line.close()
        positions: list[P] = [start, *(step.position for step in steps)]
        all_turns: list[Turn[P, S]] = list(map(Turn, positions, steps))
        self.turns = all_turns[: len(outlook.line)]
        self.drafted = positions[len(outlook.line)]
        self.scored = positions[-1]
        self.scoring_steps = [turn.step for turn in all_turns[len(outlook.line) :]]
        self.points = Counter[tuple[int, str]]()  # by seat and account
        self.stopped = set[tuple[int, str]]()
        for turn in all_turns:
            for entry in entries_of(turn.before, turn.step):
                self.points[entry.seat, entry.account] += entry.points
                if entry.is_stopped:
                    self.stopped.add((entry.seat, entry.account))

    @property
    def first(self) -> S:
        """The move that the line begins with."""
        return self.turns[0].step

    @property
    def after_first(self) -> P:
        position: Any = self.first.position
        return position  # type: ignore[no-any-return]

    @property
    def ends_game(self) -> bool:
        return self.scored.phase == "over"

    def later_turns(self, seat: int) -> Iterator[Turn[P, S]]:
        """Yields a seat's moves after the line's first."""
        return (turn for turn in self.turns[1:] if turn.seat == seat)


class Comparison(NamedTuple, Generic[P, S]):
    """A mistake beside the better move. The names in `position` are marks for the seats."""

    position: P
    played: Ending[P, S]
    better: Ending[P, S]

    @property
    def mover(self) -> int:
        return self.position.player

    def name(self, seat: int) -> str:
        return self.position.names[seat - 1]

    def swing(self, seat: int, *accounts: str) -> int:
        """Returns how many more points a seat has on these accounts after the line played than after the better one."""
        return sum(self.played.points[seat, account] - self.better.points[seat, account] for account in accounts)


class Finding(NamedTuple):
    """A fact that a player could have seen before the move. `clause` follows "It", and speaks of the `marked` parts.

    `weight` is about how many points it explains.
    """

    cause: str
    weight: float
    clause: str
    marked: list[str]
