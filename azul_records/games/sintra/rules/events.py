"""What can happen in Sintra."""

from __future__ import annotations

from azul_records.core.drafting import source_name
from azul_records.core.events import Event, describe_loss
from azul_records.core.words import counted, spelled
from azul_records.games.sintra.rules.board import Board
from azul_records.games.sintra.rules.material import COLORS, WINDOW_POINTS


class Returned(Event, frozen=True):
    column: int

    @property
    def lit(self) -> tuple[str, ...]:
        return ("glazier",)

    def describe(self) -> str:
        return f"returns the glazier to column {self.column}"

    def as_choice(self) -> str:
        return f"the glazier back to column {self.column}"


class Took(Event, frozen=True):
    """`column` is None where the glazier stays."""

    source: str
    color: str
    count: int
    column: int | None
    placed: int

    @property
    def broken(self) -> int:
        return self.count - self.placed

    @property
    def lit(self) -> tuple[str, ...]:
        return (f"strip{self.column}",) if self.column else ("track",)

    def describe(self) -> str:
        words = f"takes {COLORS.describe(self.color * self.count)} from {source_name(self.source)}"
        if not self.placed:
            moved = f"; the glazier goes to column {self.column}" if self.column else ""
            return f"{words}, and breaks {'it' if self.count == 1 else 'them'}{moved}"
        words += f" to column {self.column}"
        return f"{words}, and breaks {spelled(self.broken)}" if self.broken else words

    def as_choice(self) -> str:
        words = f"{COLORS.describe(self.color * self.count)} from {source_name(self.source)}"
        if self.column:
            words += f" to column {self.column}"
        return f"{words}, breaking {spelled(self.broken)}" if self.broken else words


class TookMarker(Event, frozen=True):
    def describe(self) -> str:
        return "gets the marker, which costs a step on the broken glass track"


class Lapped(Event, frozen=True):
    account = "lap_cost"
    due: int

    @property
    def lit(self) -> tuple[str, ...]:
        return ("track",)

    def describe(self) -> str:
        return f"reaches the end of the broken glass track and {describe_loss(self.due, self.points, 0)}"


class MatchedColor(Event, frozen=True):
    account = "color_points"
    color: str

    @property
    def cases(self) -> tuple[str, ...]:
        return (f"for {COLORS.names[self.color]} pieces",)

    def describe(self) -> str:
        return f"scores {self.points} for the strip's {COLORS.describe(self.color * self.points)}, this round's color"


class Glazed(Event, frozen=True):
    """`to_the_right` are the begun windows that score along with this one."""

    account = "window_points"
    column: int
    kept: str
    is_second: bool
    to_the_right: tuple[int, ...]

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(f"window{number}" for number in (self.column, *self.to_the_right))

    @property
    def cases(self) -> tuple[str, ...]:
        return f"in window {self.column}", f"for a window's {'second' if self.is_second else 'first'} piece"

    @property
    def counts(self) -> dict[str, int]:
        from_the_right = self.points - WINDOW_POINTS[self.column - 1]
        return {
            "begun windows to the right": len(self.to_the_right),
            "points from windows to the right": from_the_right,
        }

    def describe(self) -> str:
        fate = "leaves the game" if self.is_second else "is turned over"
        words = f"completes the strip, which {fate}, puts {COLORS.names[self.kept]} in window {self.column}"
        if not self.to_the_right:
            return f"{words} and scores {self.points}"
        terms = [f"{WINDOW_POINTS[number - 1]} (window {number})" for number in self.to_the_right]
        return f"{words} and scores {WINDOW_POINTS[self.column - 1]} + {' + '.join(terms)} = {self.points}"

    def as_choice(self) -> str:
        return f"keeping {COLORS.names[self.kept]}"


class LeftOnStrips(Event, frozen=True):
    account = "leftover_points"
    board: Board

    @property
    def counts(self) -> dict[str, int]:
        return {"pieces left": len(self.board.on_strips)}

    def describe(self) -> str:
        return f"scores {self.points} for {counted(len(self.board.on_strips), 'piece')} left on strips, 1 for every 3"


class PaidForTrack(Event, frozen=True):
    account = "track_cost"
    due: int
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return ("track",)

    @property
    def counts(self) -> dict[str, int]:
        return {"steps on the track": self.board.steps}

    def describe(self) -> str:
        return f"{describe_loss(self.due, self.points, 0)} for {counted(self.board.steps, 'step')} of broken glass"


class Ornament(Event, frozen=True):
    """It lies between the window `left` and the next."""

    account = "palace_bonus"
    left: int
    pieces: int
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return f"window{self.left}", f"window{self.left + 1}"

    @property
    def cases(self) -> tuple[str, ...]:
        return ("on side A",)

    @property
    def counts(self) -> dict[str, int]:
        return {"pieces around an ornament": self.pieces}

    def describe(self) -> str:
        ornament = f"the ornament of windows {self.left} and {self.left + 1}"
        return f"scores {self.points} for {self.pieces} pieces around {ornament}"


class FinishedWindows(Event, frozen=True):
    account = "palace_bonus"
    windows: tuple[int, ...]
    color: str
    pieces: int
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(f"window{number}" for number in self.windows)

    @property
    def cases(self) -> tuple[str, ...]:
        return ("on side B",)

    @property
    def counts(self) -> dict[str, int]:
        return {"finished windows": len(self.windows), "pieces of the chosen color": self.pieces}

    def describe(self) -> str:
        pieces = counted(self.pieces, f"{COLORS.names[self.color]} piece")
        return f"scores {counted(len(self.windows), 'finished window')} × {pieces} = {self.points}"
