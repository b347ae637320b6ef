"""The row of integers that holds one replayed game. This module does not import numba."""

from __future__ import annotations

from dataclasses import replace
from functools import lru_cache

from azul_records.games.classic.engine.layout import WIDTH
from azul_records.games.classic.rules import runs
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS, OFFICIAL, RuleSet
from azul_records.games.classic.rules.tiles import LINES

# A game extends a position. A packed board's wall bits say which colors each row has, at their printed places.
BAG, LID, ROUND, SCORED, OPENER, FIRST_OPENER, HOLDER, IS_MARKER_FIRST, OVER, GAME = range(WIDTH, WIDTH + 10)
FLOORS = GAME + 1  # by seat, the floor's items in order; followed only where positions are asked for
CELLS = FLOORS + 4  # by seat, the wall's filled cells
COLOR_COLUMNS = CELLS + 4  # by seat, five bits a color for the columns that have it
GRAY_COLUMNS = COLOR_COLUMNS + 4  # by seat and row, three bits a color for its column from 1
STATUS, WINNERS, WARNINGS, COVERAGE, CLAIMED, REVIEWED, CHECKED = range(GRAY_COLUMNS + 20, GRAY_COLUMNS + 27)
# CHECKED is seven counts and COVERAGE a mask, both in the referee's order.
MOVES_CHECKED, DEALS, TURNS, COUNTS, ROUND_SCORES, FINAL_SCORES, WINNER_CLAIMS = range(CHECKED, CHECKED + 7)

# The game's rules come last, and are filled in by the caller.
RULES = CHECKED + 7
(
    TILES, IS_GRAY, LAST_MARKER_ROUND, STOPS_AT_ZERO, WALL_BEFORE_FLOOR, COUNTS_GAPS, COUNTS_CORNER_ONCE, TILES_UPWARD,
    SCORES_IN_TURN, KEEPS_LINES, ROW_BONUS, COLUMN_BONUS, COLOR_BONUS, ROWS_BREAK_TIES, TIE_BREAK_FOR_ALL, OPENER_RULE,
    HAS_LID, REFILLS_BY_FACTORY, KEEPS_FLOOR_TILES, COPIES_LAST_TILES, LEFTOVERS_TO_CENTER, LAST_ROUND, STALL_ENDS,
    LAST_SCORES_HAVE_BONUSES, FLOOR_COSTS,
) = range(RULES, RULES + 25)  # fmt: skip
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


@lru_cache(maxsize=2048)
def rule_values(rules: RuleSet) -> tuple[int, ...]:
    """Returns a row's fields from RULES on. Rules that it cannot hold get no tiles, so that their games are doubted."""
    if not _can_hold(rules):
        return (0,) * (GAME_WIDTH - RULES)
    values = {
        TILES: sum(count << 8 * color for color, count in enumerate(rules.tiles)),
        IS_GRAY: rules.wall == "gray",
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
        **{FLOOR_COSTS + items: rules.floor_cost(items) for items in range(FLOOR_SLOTS + 1)},
    }
    return tuple(int(values[field]) for field in range(RULES, GAME_WIDTH))
