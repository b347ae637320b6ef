"""What the network is told of a position besides the boards, and of a move. Each fact is an index into a table."""

from __future__ import annotations

from azul_records.games.classic.engine.jit import helper, subroutine
from azul_records.games.classic.engine.kernel import (
    CENTER,
    FLOOR,
    column_fill,
    column_of,
    count_of,
    heap_of,
    line_count,
    tile_points,
)
from azul_records.games.classic.engine.layout import BOARDS, MARKER_FREE, PLAYER, SEATS, TABLE, Array
from azul_records.games.classic.engine.specials import source_of
from azul_records.games.classic.engine.state import next_to_move

# Where each group of facts about a position starts.
_IN_CENTER = 0
_ON_TABLE = _IN_CENTER + 5 * 9
_IN_FACTORIES = _ON_TABLE + 5 * 13
_MARKER = _IN_FACTORIES + 5 * 5 * 4
_FACTORIES_LEFT = _MARKER + 2
_TURNS_LEFT = _FACTORIES_LEFT + 8 * 10
_NEAR_ZERO = _TURNS_LEFT + 8 * 15
_LEAD = _NEAR_ZERO + 12
CONTEXTS = _LEAD + 17
TABLE_FACTS = 16
SEAT_FACTS = 4

# The same for a move.
_COLOR_TAKEN = 0
_SOURCE = _COLOR_TAKEN + 5 * 7
_LEFT_OVER = _SOURCE + 3
_COLOR_PLACED = _LEFT_OVER + 5 * 3
_FIT = _COLOR_PLACED + 5 * 6
_MISSING = _FIT + 6 * 7
_POINTS = _MISSING + 5 * 5
_COLUMN = _POINTS + 3 * 8
MOVE_TRAITS = 192
MOST_TRAITS = 11


@helper
def factories_left(state: Array) -> int:
    """Returns how many factories still have tiles."""
    left = 0
    for source in range(CENTER):
        if state[source]:
            left += 1
    return left


@helper
def colors_in(heap: int) -> int:
    """Returns how many colors a packed heap has."""
    colors = 0
    for color in range(5):
        if count_of(heap, color):
            colors += 1
    return colors


@helper
def table_facts(state: Array, facts: Array) -> None:
    """Write the `TABLE_FACTS` facts that all seats share."""
    for color in range(5):
        largest = 0
        places = 0
        for source in range(CENTER):
            count = count_of(state[source], color)
            largest = max(largest, count)
            places += min(1, count)
        facts[3 * color] = _IN_CENTER + 9 * color + min(8, count_of(state[CENTER], color))
        facts[3 * color + 1] = _ON_TABLE + 13 * color + min(12, count_of(state[TABLE], color))
        facts[3 * color + 2] = _IN_FACTORIES + 20 * color + 4 * min(4, largest) + min(3, places)
    facts[15] = _MARKER + state[MARKER_FREE]


@helper
def seat_facts(state: Array, seat: int, round_score: int, lead: int, facts: Array) -> None:
    """Write one seat's `SEAT_FACTS` facts. `round_score` is its score if the round ended now, without the stop at 0."""
    wait = seat - next_to_move(state)
    if wait < 0:
        wait += state[SEATS]
    turn = 4 * (state[SEATS] - 3) + wait
    factories = factories_left(state)
    facts[0] = _FACTORIES_LEFT + 10 * turn + factories
    facts[1] = _TURNS_LEFT + 15 * turn + factories + colors_in(state[TABLE])
    facts[2] = _NEAR_ZERO + min(11, max(0, round_score + 4))
    facts[3] = _LEAD + min(16, max(0, lead + 28) // 3)


@subroutine
def move_traits(state: Array, move: int, traits: Array) -> int:
    """Write what a move takes, leaves and builds. Returns the number of traits."""
    source = source_of(move)
    color = (move >> 3) & 7
    target = move & 7
    board = state[BOARDS + state[PLAYER]]
    taken = count_of(state[source], color)
    size = min(7, taken) - 1
    free = 0
    if target != FLOOR:
        free = target + 1 - line_count(board, target)
    traits[0] = _COLOR_TAKEN + 7 * color + size
    traits[1] = _COLOR_PLACED + 6 * color + target
    traits[2] = _FIT + 7 * free + size
    count = 4
    if source == CENTER:
        traits[3] = _SOURCE + 1 + state[MARKER_FREE]
    else:
        traits[3] = _SOURCE
        left_over = state[source] - heap_of(color, taken)
        for other in range(5):
            if count_of(left_over, other):
                traits[count] = _LEFT_OVER + 3 * other + min(3, count_of(left_over, other)) - 1
                count += 1
    if target == FLOOR:
        return count
    column = column_of(target, color)
    missing = max(0, free - taken)
    traits[count] = _MISSING + 5 * target + missing
    traits[count + 1] = _POINTS + 8 * min(2, missing) + min(8, tile_points(board, target, column)) - 1
    traits[count + 2] = _COLUMN + 5 * min(2, missing) + column_fill(board, column)
    return count + 3
