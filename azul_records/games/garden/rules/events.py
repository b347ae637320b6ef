"""What can happen in Queen's Garden."""

from __future__ import annotations

from azul_records.core.events import Event, describe_loss
from azul_records.core.words import counted, listed
from azul_records.games.garden.rules.board import Board
from azul_records.games.garden.rules.garden import AREAS, CELL_NAMES, FACE_UP, FEATURES, Feature, cells_of
from azul_records.games.garden.rules.hexagons import (
    HEXAGONS,
    JOKER,
    VALUES,
    describe,
    hexagons_in,
    is_expansion,
    item_name,
    trait_name,
)

FULL_GROUP = 6
FULL_GROUP_BONUS = 6


class Took(Event, frozen=True):
    """`items` came from these `piles`, in the same order."""

    trait: str
    items: tuple[str, ...]
    piles: tuple[int, ...]
    had_a_choice: bool

    @property
    def lit(self) -> tuple[str, ...]:
        return self.items

    def describe(self) -> str:
        taken = (f"{item_name(item)} from pile {pile}" for item, pile in zip(self.items, self.piles, strict=True))
        return f"takes {trait_name(self.trait)}: {listed(taken)}"

    def as_choice(self) -> str:
        if not self.had_a_choice:
            return f"{describe(self.items)} from the display"
        return listed(f"{item_name(item)} from pile {pile}" for item, pile in zip(self.items, self.piles, strict=True))


class Dealt(Event, frozen=True):
    pile: int
    tiles: str

    def describe(self) -> str:
        return f"deals pile {self.pile}: {describe(hexagons_in(self.tiles))}"


class TurnedUp(Event, frozen=True):
    pile: int
    face: str

    def describe(self) -> str:
        return f"turns up the expansion of pile {self.pile}, which shows {HEXAGONS.names[self.face]}"


class Placed(Event, frozen=True):
    """`joins` is how many of its two groups it has joined."""

    item: str
    cell: int
    paid: tuple[str, ...]
    joins: int

    @property
    def lit(self) -> tuple[str, ...]:
        return (CELL_NAMES[self.cell],)

    def describe(self) -> str:
        name = CELL_NAMES[self.cell]
        where = f"in area {name[0]}, with its hexagon on {name}" if is_expansion(self.item) else f"on {name}"
        return f"places {item_name(self.item)} {where}, and pays {describe(self.paid)}"

    def as_choice(self) -> str:
        words = f"{item_name(self.item)} on {CELL_NAMES[self.cell]}"
        return f"{words}, paying {describe(self.paid)}" if self.paid else words


class Surrounded(Event, frozen=True):
    """Of the jokers that are `due`, so many were `stored`."""

    features: tuple[Feature, ...]
    due: int
    stored: int

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(feature.part for feature in self.features)

    def describe(self) -> str:
        names = ("the fountain" if each.kind == "fountain" else f"a {each.kind}" for each in self.features)
        words = f"surrounds {listed(names)}, and gets {counted(self.stored, 'joker')}"
        return words if self.stored == self.due else f"{words} of {self.due}, since the store is full"


class Bought(Event, frozen=True):
    account = "purchase_cost"
    area: int

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(CELL_NAMES[cell] for cell in cells_of(self.area))

    def describe(self) -> str:
        return f"buys an expansion for area {self.area}, and pays {-self.points} points"

    def as_choice(self) -> str:
        return f"a bought expansion in area {self.area}"


class Passed(Event, frozen=True):
    account = "discard_cost"
    discarded: tuple[str, ...]

    @property
    def counts(self) -> dict[str, int]:
        return {"hexagons discarded": len(self.discarded)}

    def describe(self) -> str:
        if not self.discarded:
            return "passes"
        due = sum(VALUES[item] for item in self.discarded)
        return f"passes, and {describe_loss(due, self.points, 0)} for discarding {describe(self.discarded)}"

    def as_choice(self) -> str:
        return f"a pass, discarding {describe(self.discarded)}" if self.discarded else "a pass"


class PassedFirst(Event, frozen=True):
    account = "marker_cost"

    def describe(self) -> str:
        return f"gets the marker for passing first, and {describe_loss(1, self.points, 0)}"


class WheelScored(Event, frozen=True):
    account = "wheel_points"
    trait: str
    each: int
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(name for name, hexagon in zip(CELL_NAMES, self.board.cells, strict=True) if self.trait in hexagon)

    @property
    def cases(self) -> tuple[str, ...]:
        return (f"for a {'pattern' if self.trait.isdigit() else 'color'}", f"for {trait_name(self.trait)}")

    @property
    def counts(self) -> dict[str, int]:
        return {"hexagons": self.points // self.each}

    def describe(self) -> str:
        hexagons = counted(len(self.lit), "hexagon")
        return f"scores {self.points} for {trait_name(self.trait)} on the wheel: {hexagons} at {self.each}"


class PavilionsScored(Event, frozen=True):
    account = "pavilion_points"
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        built = [area for area in AREAS if self.board.areas[area - 1] in FACE_UP]
        return tuple(feature.part for feature in FEATURES if feature.area in built)

    def describe(self) -> str:
        return f"scores {self.points} for {counted(self.points, 'pavilion')}"


class JokersLeft(Event, frozen=True):
    account = "joker_bonus"
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return (JOKER,)

    def describe(self) -> str:
        return f"scores {self.points} for {counted(self.points, 'joker')} left in the store"


class LeftInStore(Event, frozen=True):
    account = "store_cost"
    items: tuple[str, ...]
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return self.items

    @property
    def counts(self) -> dict[str, int]:
        return {"hexagons left": len(self.items)}

    def describe(self) -> str:
        due = sum(VALUES[item] for item in self.items)
        return f"{describe_loss(due, self.points, 0)} for {describe(self.items)}, left in the store"


class GroupScored(Event, frozen=True):
    trait: str
    cells: tuple[int, ...]
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(CELL_NAMES[cell] for cell in self.cells)

    @property
    def cases(self) -> tuple[str, ...]:
        return (f"for {trait_name(self.trait)}",)

    @property
    def counts(self) -> dict[str, int]:
        return {"hexagons in the group": len(self.cells)}

    def describe(self) -> str:
        terms = " + ".join(sorted(self.board.cells[cell][1] for cell in self.cells))
        if len(self.cells) == FULL_GROUP:
            terms += f", and {FULL_GROUP_BONUS} for all six"
        return f"scores {self.points} for a group of {trait_name(self.trait)}: {terms}"


class ColorGroupScored(GroupScored, frozen=True):
    account = "color_group_bonus"


class PatternGroupScored(GroupScored, frozen=True):
    account = "pattern_group_bonus"
