"""What a log shows of its engine, round by round. Nothing here is scored."""

from __future__ import annotations

from typing import NamedTuple

from msgspec import Struct

from azul_records.core.record import Result
from azul_records.games.classic.notation.record import ClassicRecord, Round
from azul_records.games.classic.rules.position import ClassicPosition


class Case(NamedTuple):
    """A readable game. `number` tells it from the others."""

    number: int
    place: str
    record: ClassicRecord
    start: ClassicPosition


class Fault(NamedTuple):
    """A move, or with `move` None the end of a round, that the mechanics do not allow."""

    code: str
    move: int | None


class SeatRound(Struct, gc=False):
    """One player's round."""

    wall_before: tuple[str, ...]
    wall: tuple[str, ...]
    placed: list[tuple[int, int]] = []  # rows and columns, as on the printed wall
    floor: str = ""  # every tile that fell, also past the last slot
    overflow: int = 0  # those of them that did not fit the line that was named
    marker_at: int | None = None  # the number of tiles on the floor when the marker came
    center_takes: int = 0
    claim: int | None = None


class RoundTrace(Struct, gc=False):
    number: int
    written: Round
    seats: list[SeatRound]
    opener: int
    holder: int | None = None
    last_mover: int | None = None
    last_center_taker: int | None = None
    taken: str = ""
    spare_tiles: str = ""  # of the lines that went to the wall
    stray_tiles: str = ""  # put out of play by mechanics that the rules lack: to the lid, or nowhere
    walled_tiles: str = ""
    tiles_on_boards: int = 0
    faults: list[Fault] = []
    is_scored: bool = False


class Trace(Struct, gc=False):
    case: Case
    rounds: list[RoundTrace]
    result: Result | None

    @property
    def fault_count(self) -> int:
        return sum(len(round_.faults) for round_ in self.rounds)

    @property
    def is_complete(self) -> bool:
        """Whether the log says that the game was played to its end."""
        if self.result is None or not self.rounds:
            return False
        return self.result.ending in (None, "complete") and self.rounds[-1].is_scored

    def before_first_fault(self) -> Trace:
        for index, round_ in enumerate(self.rounds):
            if round_.faults:
                return Trace(self.case, self.rounds[:index], None)
        return self

    def until(self, round_number: int) -> Trace:
        return Trace(self.case, [round_ for round_ in self.rounds if round_.number <= round_number], None)

    def place(self, round_number: int) -> str:
        return f"{self.case.place}, round {round_number}"
