"""What can happen in Azul Duel."""

from __future__ import annotations

from azul_records.core.events import Event, describe_loss
from azul_records.core.words import counted, listed, spelled
from azul_records.games.duel.rules.board import FLOOR_COSTS, MARKER_COST, Board, Cell
from azul_records.games.duel.rules.goals import Outcome
from azul_records.games.duel.rules.material import CELL_NAMES, COLORS, UNKNOWN_CHIP
from azul_records.games.duel.rules.moves import LARGE, MOON, Decision, Lay, Take


def cell_part(cell: Cell) -> str:
    """Returns the name of a cell of the dome as a part of its board."""
    return f"cell{cell[0]}{cell[1]}"


def source_words(source: str) -> str:
    """Returns words such as "the moons" or "factory 2's sun"."""
    return {MOON: "the moons", LARGE: "the large factory's sun"}.get(source, f"factory {source}'s sun")


def chip_words(chip: str) -> str:
    """Returns words such as "blue-black"."""
    return "unrecorded" if chip == UNKNOWN_CHIP else "-".join(COLORS.names[color] for color in chip)


class Took(Event, frozen=True):
    move: Take
    count: int
    to_line: int

    @property
    def lit(self) -> tuple[str, ...]:
        parts = [f"line{self.move.line}"] if self.to_line else []
        return (*parts, "floor") if self.to_line < self.count else tuple(parts)

    def describe(self) -> str:
        words = f"takes {COLORS.describe(self.move.color * self.count)} from {source_words(self.move.source)}"
        if not self.to_line:
            return f"{words} to the floor"
        words += f" to line {self.move.line}"
        return f"{words}, and drops {spelled(self.count - self.to_line)}" if self.to_line < self.count else words

    def as_choice(self) -> str:
        move = self.move
        target = f"line {move.line}" if self.to_line else "the floor"
        words = f"{COLORS.describe(move.color * self.count)} from {source_words(move.source)} to {target}"
        if 0 < self.to_line < self.count:
            words += f", dropping {spelled(self.count - self.to_line)}"
        if len(set(move.stack)) > 1:
            words += f", stacking {' on '.join(COLORS.names[color] for color in reversed(move.stack))}"
        return words


class TookMarker(Event, frozen=True):
    def describe(self) -> str:
        return f"gets the marker, which will cost {MARKER_COST} points"


class Laid(Event, frozen=True):
    account = "draw_cost"
    move: Lay

    @property
    def drawn(self) -> int:
        return 1 + len(self.move.under) if self.move.is_drawn else 0

    @property
    def lit(self) -> tuple[str, ...]:
        return (f"slot{self.move.slot}",)

    def describe(self) -> str:
        if not self.drawn:
            return f"lays a plate from the display on slot {self.move.slot}"
        loss = describe_loss(self.drawn, self.points, 0)
        return f"draws {counted(self.drawn, 'plate')} from the stack, {loss}, and lays one on slot {self.move.slot}"

    def as_choice(self) -> str:
        cells = "/".join(CELL_NAMES[cell] for cell in self.move.plate)
        words = f"the {cells} plate on slot {self.move.slot}"
        return f"{words}, drawing {spelled(self.drawn)}" if self.drawn else words


class TookChip(Event, frozen=True):
    factory: int
    chip: str

    @property
    def lit(self) -> tuple[str, ...]:
        return ("chips",)

    def describe(self) -> str:
        return f"takes the {chip_words(self.chip)} chip of factory {self.factory}"

    def as_choice(self) -> str:
        return f"the {chip_words(self.chip)} chip of factory {self.factory}"


class Stayed(Event, frozen=True):
    line: int

    def describe(self) -> str:
        return f"leaves line {self.line} as it is"


class Tiled(Event, frozen=True):
    account = "dome_points"
    decision: Decision
    color: str
    across: int
    down: int
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return (cell_part((self.decision.line, self.decision.column)),)

    @property
    def cases(self) -> tuple[str, ...]:
        ways = "both ways" if min(self.across, self.down) > 1 else "one way or none"
        return f"for a tile with neighbors {ways}", f"in row {self.decision.line}"

    @property
    def counts(self) -> dict[str, int]:
        across = self.across if self.across > 1 else 0
        down = self.down if self.down > 1 else 0
        return {
            "tiles in the run across": across,
            "tiles in the run down": down,
            "tiles in the shorter of two runs": min(across, down),
            "chips spent": len(self.decision.chips),
        }

    def describe(self) -> str:
        decision = self.decision
        runs = [f"{size} {way}" for size, way in ((self.across, "across"), (self.down, "down")) if size > 1]
        why = f"a run of {' and '.join(runs)}" if runs else "a tile alone"
        words = f"puts {COLORS.names[self.color]} in row {decision.line}, column {decision.column}"
        if decision.chips:
            words = f"completes line {decision.line} with the chips {listed(decision.chips)}, {words}"
        return f"{words}, and scores {self.points} for {why}"


class Special(Event, frozen=True):
    account = "special_points"
    cell: Cell
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return (cell_part(self.cell),)

    def describe(self) -> str:
        return f"fills the plate, and scores {self.points} for its special tile in row {self.cell[0]}"


class Fell(Event, frozen=True):
    line: int
    tiles: str
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return ("floor",)

    def describe(self) -> str:
        return f"drops {COLORS.describe(self.tiles)} from line {self.line}, whose row can never take that color"


class PaidFloor(Event, frozen=True):
    account = "floor_cost"
    tiles: int
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return ("floor",)

    @property
    def counts(self) -> dict[str, int]:
        return {"tiles on the floor": self.tiles}

    def describe(self) -> str:
        costs = FLOOR_COSTS[: self.tiles]
        terms = f": {' + '.join(map(str, costs))}" if len(costs) > 1 else ""
        return f"{describe_loss(sum(costs), self.points, 0)} for {counted(self.tiles, 'tile')} on the floor{terms}"


class PaidMarker(Event, frozen=True):
    account = "marker_cost"
    board: Board

    def describe(self) -> str:
        return f"{describe_loss(MARKER_COST, self.points, 0)} for the marker"


class GoalPaid(Event, frozen=True):
    account = "goal_bonus"
    goal: str
    outcome: Outcome
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(map(cell_part, self.outcome.cells))

    @property
    def cases(self) -> tuple[str, ...]:
        return (f'for the goal "{self.goal}"',)

    @property
    def counts(self) -> dict[str, int]:
        return {"things that the goal counts": len(self.outcome.groups)}

    def describe(self) -> str:
        return f"scores {self.points} for {self.outcome.reason}"


class RaisedToZero(Event, frozen=True):
    account = "goal_forgiven"
    board: Board

    def describe(self) -> str:
        return f"is spared {counted(self.points, 'point')}, since a score stops at 0"
