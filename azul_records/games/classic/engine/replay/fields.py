"""The row of integers that holds one replayed game. This module does not import numba."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import product

from azul_records.games.classic.engine.layout import FULL_WIDTH
from azul_records.games.classic.rules import runs
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS, OFFICIAL, RuleSet
from azul_records.games.classic.rules.tiles import COLORS, LINES

# A game extends a position. A packed board's wall bits say which colors each row has, at their printed places.
BAG, LID, ROUND, SCORED, OPENER, FIRST_OPENER, HOLDER, IS_MARKER_FIRST, OVER, GAME = range(FULL_WIDTH, FULL_WIDTH + 10)
# SIDE_LINES_AT is the place of a move's `variations`. IS_POOLED says that nobody knows which tiles the lid has.
SIDE_LINES_AT, FIRST_ROUND, IS_POOLED, IS_START_DOUBTED, MAY_HAVE_SPILLED, SPARES_SHOWN = range(GAME + 1, GAME + 7)
KINDS = SPARES_SHOWN + 1  # by source
SPARE_SLOTS = KINDS + 10  # by seat, 1 while it has a spare slot that is free
START_SCORES = SPARE_SLOTS + 4  # by seat
FLOORS = START_SCORES + 4  # by seat, the floor's items in order; followed only where positions are asked for
CELLS = FLOORS + 4  # by seat, the wall's filled cells
COLOR_COLUMNS = CELLS + 4  # by seat, five bits a color for the columns that have it
CHOSEN_COLUMNS = COLOR_COLUMNS + 4  # by seat and row, three bits a color for its column from 1
STATUS, WINNERS, WARNINGS, COVERAGE, CLAIMED, REVIEWED, CHECKED = range(CHOSEN_COLUMNS + 20, CHOSEN_COLUMNS + 27)
# CHECKED is seven counts and COVERAGE a mask, both in the referee's order.
MOVES_CHECKED, DEALS, TURNS, COUNTS, ROUND_SCORES, FINAL_SCORES, WINNER_CLAIMS = range(CHECKED, CHECKED + 7)

# The game's rules come last, and are filled in by the caller.
RULES = CHECKED + 7
(
    TILES, CHOOSES_COLUMNS, LAST_MARKER_ROUND, STOPS_AT_ZERO, WALL_BEFORE_FLOOR, COUNTS_GAPS, COUNTS_CORNER_ONCE,
    TILES_UPWARD, SCORES_IN_TURN, KEEPS_LINES, ROW_BONUS, COLUMN_BONUS, COLOR_BONUS, ROWS_BREAK_TIES, TIE_BREAK_FOR_ALL,
    OPENER_RULE, HAS_LID, REFILLS_BY_FACTORY, KEEPS_FLOOR_TILES, COPIES_LAST_TILES, LEFTOVERS_TO_CENTER, LAST_ROUND,
    STALL_ENDS, LAST_SCORES_HAVE_BONUSES, HAS_SPECIALS, LETTERED_CELLS, LETTERED_FACTOR, COLOR_CELLS,
) = range(RULES, RULES + 28)  # fmt: skip
FLOOR_COSTS = COLOR_CELLS + 5  # after the cells that take each color
GAME_WIDTH = FLOOR_COSTS + FLOOR_SLOTS + 1

DOUBT = -1  # in place of the place after what was read
DOUBTED, VALID, UNFINISHED = range(3)  # STATUS
# WARNINGS
LINE_FULL = 1
MARKER_UNTAKEN = 2
# CLAIMED
HAS_SCORES = 1
HAS_WINNERS = 2
_OPENER_RULES = ("marker", "same", "last-mover", "marker-if-first")
BY_MARKER, BY_SAME, BY_LAST_MOVE, BY_MARKER_IF_FIRST = range(len(_OPENER_RULES))
(
    REFILL, SHORT_DEAL, OVERFLOW, STOP_AT_ZERO, BOTH_WAYS, ROW, COLUMN, COLOR, TIE_BREAK, SHARED_WIN, MARKER_ON_TILES,
    MARKER_ON_FULL, SPLIT_FACTORY, SECOND_REFILL, EARLY_BONUS, TIE_OF_SOME,
) = (1 << bit for bit in range(16))  # fmt: skip

_NEVER = 10**6  # as a round
_MOST_OF_A_COLOR = 50  # so that a heap's size fits in its 8 bits
# The fields of a rule set that a row can hold. One that `RuleSet` gains is doubted until it is listed.
_HELD = (
    "wall", "tiles", "quirks", "floor_costs", "last_marker_round", "stops_at_zero", "wall_before_floor", "run",
    "tile_points", "tiling_order", "scores_each_in_turn", "keeps_unfinished_lines", "bonuses", "rows_break_ties",
    "tie_break_is_for_all", "opener", "has_lid", "refills_by_factory", "keeps_floor_tiles", "copies_last_tiles",
    "leftovers_to_center", "last_round", "stall_ends_game", "last_scores_have_bonuses",
    "floor", "has_special_factories",
    "may_decline_cell",  # a game in which a cell is declined is doubted
)  # fmt: skip


def _can_hold(rules: RuleSet) -> bool:
    return (
        replace(rules, **{name: getattr(OFFICIAL, name) for name in _HELD}) == OFFICIAL
        and max(rules.tiles) <= _MOST_OF_A_COLOR
        and rules.run in (runs.unbroken_run, runs.run_across_gaps)
        and rules.tile_points in (runs.both_runs, runs.corner_once)
        and rules.tiling_order in (LINES, LINES[::-1])
    )


def _cells(test: Callable[[int, int], bool]) -> int:
    """Returns a bit for each cell whose row and column pass the test."""
    return sum(1 << bit for bit, cell in enumerate(product(LINES, LINES)) if test(*cell))


@lru_cache(maxsize=2048)
def rule_values(rules: RuleSet) -> tuple[int, ...]:
    """Returns a row's fields from RULES on. Rules that it cannot hold get no tiles, so that their games are doubted."""
    if not _can_hold(rules):
        return (0,) * (GAME_WIDTH - RULES)
    values = {
        TILES: sum(count << 8 * color for color, count in enumerate(rules.tiles)),
        CHOOSES_COLUMNS: rules.chooses_columns,
        LAST_MARKER_ROUND: _NEVER if rules.last_marker_round is None else rules.last_marker_round,
        STOPS_AT_ZERO: rules.stops_at_zero,
        WALL_BEFORE_FLOOR: rules.wall_before_floor,
        COUNTS_GAPS: rules.run is runs.run_across_gaps,
        COUNTS_CORNER_ONCE: rules.tile_points is runs.corner_once,
        TILES_UPWARD: rules.tiling_order != LINES,
        SCORES_IN_TURN: rules.scores_each_in_turn,
        KEEPS_LINES: rules.keeps_unfinished_lines,
        **dict(zip((ROW_BONUS, COLUMN_BONUS, COLOR_BONUS), rules.bonuses, strict=True)),
        ROWS_BREAK_TIES: rules.rows_break_ties,
        TIE_BREAK_FOR_ALL: rules.tie_break_is_for_all,
        OPENER_RULE: _OPENER_RULES.index(rules.opener),
        HAS_LID: rules.has_lid,
        REFILLS_BY_FACTORY: rules.refills_by_factory,
        KEEPS_FLOOR_TILES: rules.keeps_floor_tiles,
        COPIES_LAST_TILES: rules.copies_last_tiles,
        LEFTOVERS_TO_CENTER: rules.leftovers_to_center,
        LAST_ROUND: rules.last_round or 0,
        STALL_ENDS: rules.stall_ends_game,
        LAST_SCORES_HAVE_BONUSES: rules.last_scores_have_bonuses,
        HAS_SPECIALS: rules.has_special_factories,
        LETTERED_CELLS: _cells(lambda row, column: rules.print.factor(row, column) > 1),
        LETTERED_FACTOR: rules.print.lettered_factor,
        **{COLOR_CELLS + at: _cells(partial(rules.print.takes, color=color)) for at, color in enumerate(COLORS)},
        **{FLOOR_COSTS + items: rules.floor_cost(items) for items in range(FLOOR_SLOTS + 1)},
    }
    return tuple(int(values[field]) for field in range(RULES, GAME_WIDTH))
