"""What can happen in Summer Pavilion."""

from __future__ import annotations

from azul_records.core.drafting import source_name
from azul_records.core.events import Event, describe_loss
from azul_records.core.words import counted, listed, spelled
from azul_records.games.pavilion.rules.board import LEAST_SCORE, NUMBERS, Board, Ornament, star_name
from azul_records.games.pavilion.rules.tiles import COLORS


class Took(Event, frozen=True):
    """`tiles` are of one color. `wild` is the wild tile that came along or alone, if any."""

    source: str
    tiles: str
    wild: str

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(f"hand-{color}" for color in self.tiles[:1] + self.wild)

    def describe(self) -> str:
        return f"takes {self.as_choice()}"

    def as_choice(self) -> str:
        heaps = [COLORS.describe(self.tiles)] if self.tiles else []
        if self.wild:
            heaps.append(f"one wild {COLORS.names[self.wild]}")
        return f"{listed(heaps)} from {source_name(self.source)}"


class TookMarker(Event, frozen=True):
    account = "marker_cost"
    due: int

    def describe(self) -> str:
        return f"gets the marker and {describe_loss(self.due, self.points, LEAST_SCORE)}, one for each tile taken"


class Placed(Event, frozen=True):
    account = "star_points"
    space: str
    color: str
    cost: int
    wilds: int
    run: tuple[str, ...]

    @property
    def lit(self) -> tuple[str, ...]:
        return self.run

    @property
    def cases(self) -> tuple[str, ...]:
        return f"on {star_name(self.space[0])}", f"for {COLORS.names[self.color]} tiles"

    @property
    def counts(self) -> dict[str, int]:
        return {"tiles paid": self.cost, "wild tiles paid": self.wilds}

    def describe(self) -> str:
        paid = counted(self.cost, "tile")
        if self.wilds:
            paid += f", {spelled(self.wilds)} of them wild,"
        why = f"the run {' '.join(self.run)}" if len(self.run) > 1 else "a tile alone"
        return f"places {COLORS.names[self.color]} on {self.space} for {paid} and scores {self.points} for {why}"

    def as_choice(self) -> str:
        words = f"{COLORS.names[self.color]} on {self.space}"
        return f"{words}, paying {spelled(self.wilds)} wild" if self.wilds else words


class Surrounded(Event, frozen=True):
    ornaments: tuple[Ornament, ...]
    tiles: str

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(f"{ornament.kind}-{ornament.star}" for ornament in self.ornaments)

    def describe(self) -> str:
        kinds = listed(f"a {ornament.kind}" for ornament in self.ornaments)
        return f"surrounds {kinds}, and takes {COLORS.describe(self.tiles)} from the supply"

    def as_choice(self) -> str:
        return f"taking {COLORS.describe(self.tiles)} from the supply" if self.tiles else ""


class Passed(Event, frozen=True):
    account = "discard_cost"
    kept: str
    discarded: str

    @property
    def counts(self) -> dict[str, int]:
        return {"tiles kept": len(self.kept)}

    def describe(self) -> str:
        words = f"passes, keeping {COLORS.describe(self.kept)}" if self.kept else "passes"
        if not self.discarded:
            return words
        loss = describe_loss(len(self.discarded), self.points, LEAST_SCORE)
        return f"{words}, and {loss} for discarding {COLORS.describe(self.discarded)}"

    def as_choice(self) -> str:
        return f"a pass, keeping {COLORS.describe(self.kept)}" if self.kept else "a pass"


class Refilled(Event, frozen=True):
    tiles: str

    def describe(self) -> str:
        return f"refills the supply with {COLORS.describe(self.tiles)}"


class FullStar(Event, frozen=True):
    """`color` is None for a star of six colors."""

    account = "star_bonus"
    star: str
    color: str | None
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return tuple(f"{self.star}{number}" for number in NUMBERS)

    @property
    def cases(self) -> tuple[str, ...]:
        return (f"for a star of {COLORS.names[self.color] if self.color else 'six colors'}",)

    def describe(self) -> str:
        colors = COLORS.names[self.color] if self.color else "six colors"
        return f"scores {self.points} for filling {star_name(self.star)} with {colors}"


class FullCost(Event, frozen=True):
    account = "cost_bonus"
    cost: int
    spaces: tuple[str, ...]
    board: Board

    @property
    def lit(self) -> tuple[str, ...]:
        return self.spaces

    @property
    def cases(self) -> tuple[str, ...]:
        return (f"for the spaces that cost {self.cost}",)

    def describe(self) -> str:
        return f"scores {self.points} for filling every space that costs {self.cost}"


class LeftInCorners(Event, frozen=True):
    account = "corner_cost"
    board: Board

    def describe(self) -> str:
        kept = len(self.board.hand)
        return f"{describe_loss(kept, self.points, LEAST_SCORE)} for {counted(kept, 'tile')} left in the corners"
