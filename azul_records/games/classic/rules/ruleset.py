"""A rule set is a value. A quirk is a named edit of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from azul_records.core.drafting import FACTORY_SIZE
from azul_records.core.errors import UsageError
from azul_records.core.words import did_you_mean, listed, quoted
from azul_records.games.classic.rules import runs
from azul_records.games.classic.rules.tiles import COLORS, LINES
from azul_records.games.classic.rules.walls import FLOORS, WALLS, Wall

FLOOR_SLOTS = 7


@dataclass(frozen=True, slots=True, repr=False)
class RuleSet:
    wall: str = "standard"
    tiles: tuple[int, ...] = (20, 20, 20, 20, 20)
    lost_tiles: int = 0  # out of play, their colors unknown
    quirks: tuple[str, ...] = ()
    floor: str = "standard"
    has_special_factories: bool = False
    floor_costs: tuple[int, ...] = FLOORS["standard"]
    last_marker_round: int | None = None  # after it the marker fills no floor slot
    stops_at_zero: bool = True
    wall_before_floor: bool = True
    run: Callable[[str, int], tuple[int, ...]] = runs.unbroken_run
    tile_points: Callable[[int, int], int] = runs.both_runs
    tiling_order: tuple[int, ...] = LINES
    scores_each_in_turn: bool = True
    keeps_unfinished_lines: bool = True
    may_decline_cell: bool = False  # where columns are chosen
    bonuses: tuple[int, int, int] = WALLS["standard"].bonuses  # a row, a column, a color
    rows_break_ties: bool = True
    tie_break_is_for_all: bool = False  # and not only for the tied
    opener: Literal["marker", "same", "last-mover", "marker-if-first"] = "marker"
    has_lid: bool = True
    refills_by_factory: bool = False  # the lid is poured in when the bag cannot fill a factory
    keeps_floor_tiles: bool = True
    copies_last_tiles: bool = False
    leftovers_to_center: bool = True
    last_round: int | None = None  # None: the round in which a row is filled
    stall_ends_game: bool = False
    last_scores_have_bonuses: bool = False  # how the last round's scores are written; the play is the same

    @property
    def print(self) -> Wall:
        """What is printed on the wall."""
        return WALLS[self.wall]

    @property
    def chooses_columns(self) -> bool:
        """Whether the player says where a full line's tile goes."""
        return self.wall != "standard"

    @property
    def variants(self) -> list[str]:
        """The official variants in play, in words. The gray wall is part of the base game, and is none of them."""
        words = []
        if self.wall not in ("standard", "gray"):
            words.append(self.print.title)
        if self.floor != self.print.floor:
            words.append(f"{self.floor} floor")
        if self.has_special_factories:
            words.append("special factories")
        return words

    @property
    def marker_holder_opens(self) -> bool:
        return self.opener == "marker"

    @property
    def largest_factory(self) -> int:
        """A factory that has three tiles may get three copies too."""
        return 2 * (FACTORY_SIZE - 1) if self.copies_last_tiles else FACTORY_SIZE

    def marker_fills_slot(self, round_number: int) -> bool:
        return self.last_marker_round is None or round_number <= self.last_marker_round

    def floor_cost(self, items: int) -> int:
        return sum(self.floor_costs[:items])

    def score_after_round(self, score: int, wall_points: int, floor_cost: int) -> int:
        """Returns a player's score after a round."""
        if not self.stops_at_zero:
            return score + wall_points - floor_cost
        if self.wall_before_floor:
            return max(0, score + wall_points - floor_cost)
        return max(0, score - floor_cost) + wall_points

    def __repr__(self) -> str:
        return f"RuleSet(wall={self.wall!r}, tiles={self.tiles}, quirks={self.quirks})"


class Quirk(NamedTuple):
    clause: str  # completes "These games are explained if ..."
    edit: Mapping[str, Any]


QUIRKS = {
    "negative-scores": Quirk("scores can go below zero", {"stops_at_zero": False}),
    "floor-before-wall": Quirk("the floor is charged before wall points are added", {"wall_before_floor": False}),
    "free-marker": Quirk("the marker costs nothing", {"last_marker_round": 0}),
    "flat-floor": Quirk("every floor slot costs 1", {"floor_costs": (1,) * FLOOR_SLOTS}),
    "gaps-counted": Quirk("runs are counted across gaps", {"run": runs.run_across_gaps}),
    "corner-counted-once": Quirk("a tile in two runs is counted once", {"tile_points": runs.corner_once}),
    "tiles-at-once": Quirk("all of a round's tiles are placed before any scores", {"scores_each_in_turn": False}),
    "bottom-up-tiling": Quirk("lines are tiled from 5 to 1", {"tiling_order": LINES[::-1]}),
    "lines-cleared": Quirk("unfinished lines are emptied each round", {"keeps_unfinished_lines": False}),
    "no-bonuses": Quirk("no end bonuses are paid", {"bonuses": (0, 0, 0)}),
    "no-tie-break": Quirk("equal scores share the win", {"rows_break_ties": False}),
    "fixed-opener": Quirk("the same player opens every round", {"opener": "same"}),
    "no-lid": Quirk("discards return to the bag each round", {"has_lid": False}),
    "leftovers-stay": Quirk("untaken tiles stay on their factory", {"leftovers_to_center": False}),
    "five-rounds": Quirk("the game ends after round 5", {"last_round": 5}),
    "stall-ends-game": Quirk("the game ends, with bonuses, when nothing is left to deal", {"stall_ends_game": True}),
    "marker-once": Quirk("the marker costs nothing after round 1", {"last_marker_round": 1}),
    "last-mover-opens": Quirk("a round's last mover opens the next", {"opener": "last-mover"}),
    "marker-missed": Quirk(
        "the last mover opens unless the marker is first on its floor", {"opener": "marker-if-first"}
    ),
    "early-refill": Quirk("the lid is poured in when the bag cannot fill a factory", {"refills_by_factory": True}),
    "floor-tiles-vanish": Quirk("floor tiles leave the game", {"keeps_floor_tiles": False}),
    "last-tiles-copied": Quirk(
        "the last three tiles are copied into every factory left to fill", {"copies_last_tiles": True}
    ),
    "tie-break-over-all": Quirk(
        "a tie goes to whoever has most full rows, tied or not", {"tie_break_is_for_all": True}
    ),
    "bonuses-in-last-round": Quirk(
        "the last round's scores include the end bonuses", {"last_scores_have_bonuses": True}
    ),
    "cells-declined": Quirk("a full line may fall to the floor though it has a legal cell", {"may_decline_cell": True}),
}

OFFICIAL = RuleSet()


def known_quirks(names: Iterable[str] | None) -> tuple[str, ...]:
    """Returns the names, each once, in the table's order. Raises UsageError for one that is not a quirk."""
    wanted = [names] if isinstance(names, str) else list(() if names is None else names)
    for name in wanted:
        if name not in QUIRKS:
            hint = did_you_mean(name, QUIRKS) or f" The quirks are: {', '.join(QUIRKS)}."
            raise UsageError(f"There is no quirk {quoted(name)}.{hint}")
    return tuple(name for name in QUIRKS if name in wanted)


def rule_set(
    wall: str = "standard",
    tiles: Mapping[str, int] | None = None,
    quirks: Iterable[str] = (),
    lost_tiles: int = 0,
    *,
    floor: str | None = None,
    special_factories: bool = False,
) -> RuleSet:
    """Returns these rules. The floor is by default the wall's own. Raises UsageError for an unknown name."""
    if wall not in WALLS:
        raise UsageError(f"The wall is {listed(map(quoted, WALLS), 'or')}, not {quoted(wall)}.")
    counts = tuple(tiles.get(color, 20) for color in COLORS) if tiles else OFFICIAL.tiles
    box = _Box(wall, floor or WALLS[wall].floor, special_factories, counts, lost_tiles)
    return _edited(box, (quirks,) if isinstance(quirks, str) else tuple(quirks))


def with_more_quirks(rules: RuleSet, quirks: Iterable[str]) -> RuleSet:
    """Returns these rules with the quirks added. Raises UsageError for one that is not a quirk."""
    box = _Box(rules.wall, rules.floor, rules.has_special_factories, rules.tiles, rules.lost_tiles)
    return _edited(box, (*rules.quirks, *quirks))


class _Box(NamedTuple):
    """The material that a game is played with."""

    wall: str
    floor: str
    has_special_factories: bool
    tiles: tuple[int, ...]
    lost_tiles: int


@lru_cache(maxsize=2048)
def _edited(box: _Box, quirks: tuple[str, ...]) -> RuleSet:
    names = known_quirks(quirks)
    printed = replace(OFFICIAL, **box._asdict(), floor_costs=FLOORS[box.floor], bonuses=WALLS[box.wall].bonuses)
    edits = {field: value for name in names for field, value in QUIRKS[name].edit.items()}
    return replace(printed, quirks=names, **edits)


# The engine can review games with these, which leave a round's moves and scoring alone.
PLAYABLE_QUIRKS = (
    "fixed-opener", "no-lid", "stall-ends-game", "early-refill", "floor-tiles-vanish", "bonuses-in-last-round",
)  # fmt: skip
