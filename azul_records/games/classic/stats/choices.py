"""Kinds of choice that the moves show, and the habits of making one too often or too seldom."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from azul_records.core.drafting import CENTER
from azul_records.core.review import FAULTY_GRADES, GRADES, MISTAKE_KINDS
from azul_records.games.classic.rules.moves import MOVES
from azul_records.games.classic.rules.tiles import printed_column
from azul_records.games.classic.rules.walls import WALLS
from azul_records.games.classic.stats.rows import Rows
from azul_records.games.classic.tabulation.arrays import to_numpy
from azul_records.stats.estimates import Array
from azul_records.tabulation.columns import ArrowTables

FLOOR = 6  # as a line
EARLY_ROUNDS = 2
# By the code of a move in the tables.
_LINE = np.array([move.line or FLOOR for move in MOVES.values()], np.int8)
_IS_EDGE = np.array([bool(move.line and printed_column(move.line, move.color) in (1, 5)) for move in MOVES.values()])
_IS_FROM_CENTER = np.array([move.source == CENTER for move in MOVES.values()])


class Moves(Rows):
    """The moves table, with what the choices are made of."""

    def __init__(self, tables: ArrowTables):
        super().__init__(tables, "moves")
        self._seats = to_numpy(tables["games"], "player_count")[self.game]
        self._has_printed_wall = to_numpy(tables["games"], "wall") == list(WALLS).index("standard")

    @cached_property
    def line(self) -> Array:
        return self.filled("line", FLOOR)

    @cached_property
    def is_to_line(self) -> Array:
        return self.line != FLOOR  # type: ignore[no-any-return]

    @cached_property
    def wall_points(self) -> Array:
        return self.filled("wall_points", 0)

    @cached_property
    def spilled(self) -> Array:
        """The tiles dropped beyond the fewest that any move would have; 0 without deals."""
        return np.fmax(0, self["to_floor"] - self["least_to_floor"])  # type: ignore[no-any-return]

    @cached_property
    def leaves_line_open(self) -> Array:
        return self.is_to_line & (self.wall_points == 0)  # type: ignore[no-any-return]

    @cached_property
    def picks_early_column(self) -> Array:
        is_early = self["round_number"] <= EARLY_ROUNDS
        return self.is_to_line & is_early & self._has_printed_wall[self.game]  # type: ignore[no-any-return]

    @cached_property
    def picks_line_early(self) -> Array:
        """On a player's first two turns of a round."""
        return self.is_to_line & (self["move_number"] <= 2 * self._seats)

    @cached_property
    def is_to_edge(self) -> Array:
        return _IS_EDGE[self["notation"]]

    @cached_property
    def may_pass_marker(self) -> Array:
        """After a round's first move, while the marker is free and a factory is left."""
        number = self["move_number"]
        taken_before = np.cumsum(self["took_marker"], dtype=np.int32) - self["took_marker"]
        at_round_start = np.maximum.accumulate(np.where(number == 1, taken_before, 0))
        factories = 2 * self._seats + 1
        return (taken_before == at_round_start) & (number > 1) & (number <= factories)  # type: ignore[no-any-return]

    @cached_property
    def best(self) -> Array:
        """The code of the review's best move. It means nothing where there is no review."""
        return self.filled("best_move", 0)

    @cached_property
    def is_mistake(self) -> Array:
        return np.isin(self["grade"], [GRADES.index(grade) for grade in FAULTY_GRADES])

    def is_about(self, kind: str) -> Array:
        """Returns a flag for each mistake of this kind."""
        return self["mistake_kind"] == MISTAKE_KINDS.index(kind)  # type: ignore[no-any-return]


class Choice(NamedTuple):
    """`made` counts it in each move. It is a share of the moves that `among` flags, or without that a count a game."""

    made: Callable[[Moves], Array]
    among: Callable[[Moves], Array] | None


CHOICES = {
    "spills": Choice(lambda moves: moves.spilled, None),
    "single-tiles": Choice(lambda moves: moves["taken"] == 1, lambda moves: moves["taken"] > 0),
    "open-lines": Choice(lambda moves: moves.leaves_line_open, lambda moves: moves.is_to_line),
    "short-lines": Choice(
        lambda moves: (moves.line <= 2) & moves.picks_line_early, lambda moves: moves.picks_line_early
    ),
    "line-5": Choice(lambda moves: moves.line == 5, lambda moves: moves.is_to_line),
    "lone-tiles": Choice(lambda moves: moves.wall_points == 1, lambda moves: moves.wall_points > 0),
    "edges": Choice(lambda moves: moves.is_to_edge & moves.picks_early_column, lambda moves: moves.picks_early_column),
    "marker": Choice(lambda moves: moves["took_marker"] & moves.may_pass_marker, lambda moves: moves.may_pass_marker),
}


class Habit(NamedTuple):
    """Making a `choice` too often (`direction` 1) or too seldom (-1). Without a choice only reviews show it.

    `blame` is 1 for a mistake that shows the habit, and -1 for one that shows its opposite. So mistakes that fall
    on both sides alike add up to no habit. Without it reviews cannot show the habit.
    """

    choice: str | None
    direction: int
    blame: Callable[[Moves], Array] | None


def _instead(played: Array, best: Array) -> Array:
    return played.astype(int) - best.astype(int)  # type: ignore[no-any-return]


def _line_5_instead(moves: Moves) -> Array:
    return _instead(moves.line == 5, _LINE[moves.best] == 5)


def _short_line_instead(moves: Moves) -> Array:
    both_to_lines = moves.picks_line_early & (_LINE[moves.best] != FLOOR)
    return np.where(both_to_lines, _instead(moves.line <= 2, _LINE[moves.best] <= 2), 0)


def _edge_instead(moves: Moves) -> Array:
    both_to_lines = moves.picks_early_column & (_LINE[moves.best] != FLOOR)
    return np.where(both_to_lines, _instead(moves.is_to_edge, _IS_EDGE[moves.best]), 0)


def _marker_instead(moves: Moves) -> Array:
    return np.where(moves.may_pass_marker, _instead(moves["took_marker"], _IS_FROM_CENTER[moves.best]), 0)


def _line_instead_of_floor(moves: Moves) -> Array:
    return _instead(moves.is_to_line, _LINE[moves.best] != FLOOR)


def _is_plain_gift(moves: Moves) -> Array:
    """Most bad moves also help a rival, so only those count that no other habit explains."""
    is_gift = moves.is_about("gift")
    for blame in BLAMES.values():
        if blame is not _is_plain_gift:
            is_gift = is_gift & (blame(moves) <= 0)
    return is_gift


# Each is named after the match that measures it.
HABITS = {
    "spills": Habit("spills", 1, lambda moves: moves.is_about("floor") & (moves.spilled > 0)),
    "never-spills": Habit("spills", -1, _line_instead_of_floor),
    "small-takes": Habit("single-tiles", 1, None),
    "unfinished-lines": Habit("open-lines", 1, lambda moves: moves.is_about("wall") & moves.leaves_line_open),
    "short-lines": Habit("short-lines", 1, _short_line_instead),
    "always-line-5": Habit("line-5", 1, _line_5_instead),
    "never-line-5": Habit("line-5", -1, lambda moves: -_line_5_instead(moves)),
    "scatters": Habit("lone-tiles", 1, lambda moves: moves.is_about("wall") & (moves.wall_points == 1)),
    "edges-first": Habit("edges", 1, _edge_instead),
    "always-marker": Habit("marker", 1, _marker_instead),
    "never-marker": Habit("marker", -1, lambda moves: -_marker_instead(moves)),
    "ignores-rivals": Habit(None, 1, _is_plain_gift),
}
BLAMES = {name: habit.blame for name, habit in HABITS.items() if habit.blame}
