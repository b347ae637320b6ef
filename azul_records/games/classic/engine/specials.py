"""The special factories that change a take. Those that pull or add tiles have done so before a search starts.

A position's `SPECIAL` has four bits for each kind here: its factory's number, from 1, or 0 if there is none.
"""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.games.classic.engine.jit import helper, subroutine
from azul_records.games.classic.engine.kernel import CENTER, count_of, heap_of
from azul_records.games.classic.engine.layout import SEATS, SPECIAL, Array
from azul_records.games.classic.rules import specials

STAY, SPREAD, SPARE, GONE = range(4)
_KINDS = (specials.STAY, specials.SPREAD, specials.SPARE, specials.GONE)
# A move has its source, color and target in ten bits. Then come four for each color: where it is spread to, from 1.
SPREAD_AT = 10
MOVE_BITS = 30


def pack_kinds(kinds: Sequence[str]) -> int:
    """Returns a position's `special` as an integer."""
    return sum(number << (4 * _KINDS.index(kind)) for number, kind in enumerate(kinds, 1) if kind in _KINDS)


@helper
def source_of(move: int) -> int:
    """Returns the source that a move takes from."""
    return (move >> 6) & 15


@helper
def factory_of(state: Array, kind: int) -> int:
    """Returns the source that is of this kind, or -1."""
    return ((state[SPECIAL] >> (4 * kind)) & 15) - 1  # type: ignore[no-any-return]


@helper
def is_plain(state: Array, source: int) -> bool:
    """Returns whether only its tiles tell a factory from another. While one can spread, its place does too."""
    spreading = factory_of(state, SPREAD)
    if spreading >= 0 and state[spreading]:
        return False
    return source != factory_of(state, STAY) and source != factory_of(state, SPARE)


@helper
def _neighbor(state: Array, source: int, step: int) -> int:
    ring = 2 * state[SEATS] + 1
    neighbor = (source + step) % ring
    if neighbor == factory_of(state, GONE):
        neighbor = (neighbor + step) % ring
    return neighbor  # type: ignore[no-any-return]


@subroutine
def with_spreads(state: Array, moves: Array, count: int) -> int:
    """Replace each take from the spreading factory by every way to spread the rest. Returns the number of moves."""
    source = factory_of(state, SPREAD)
    for color in range(5):
        if source < 0 or count_of(state[source], color) == 0:
            continue
        shift = SPREAD_AT + 4 * color
        for index in range(count):
            move = moves[index]
            if source_of(move) == source and (move >> 3) & 7 != color:
                moves[index] = move | (_neighbor(state, source, -1) + 1) << shift
                moves[count] = move | (_neighbor(state, source, 1) + 1) << shift
                count += 1
    return count


@helper
def leave_rest(state: Array, move: int, rest: int) -> None:
    """Put the tiles that a take leaves where its source's kind sends them. The source is empty by now."""
    source = source_of(move)
    if source == factory_of(state, STAY):
        state[source] = rest
    elif source == factory_of(state, SPREAD):
        for color in range(5):
            number = (move >> (SPREAD_AT + 4 * color)) & 15
            if number:
                state[number - 1] += heap_of(color, count_of(rest, color))
    else:
        state[CENTER] += rest
    if source == factory_of(state, SPARE):
        state[SPECIAL] += ((source + 1) << (4 * GONE)) - ((source + 1) << (4 * SPARE))
