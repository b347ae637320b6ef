"""The fields of the rows that compiled code and Python share. This module does not import numba."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

# A position, after its ten sources. TABLE is the tiles on offer; LONGEST is each board's longest row, 8 bits a seat.
BOARDS, PLAYER, TABLE, MARKER_FREE, LONGEST, FACTORY_HASH, SCORES, SEATS, WIDTH = 10, 14, 15, 16, 17, 18, 19, 23, 24

# A replayed game extends the position. CHECKED is seven counts and COVERAGE a mask, both in the referee's order.
BAG, LID, ROUND, SCORED, OPENER, FIRST_OPENER, HOLDER, OVER, GAME = range(WIDTH, WIDTH + 9)
FLOORS = GAME + 1  # by seat, the floor's items in order; followed only where positions are asked for
STATUS, WINNERS, WARNINGS, COVERAGE, CLAIMED, REVIEWED, CHECKED = range(FLOORS + 4, FLOORS + 11)
GAME_WIDTH = CHECKED + 7

DOUBTED, VALID, UNFINISHED = range(3)  # STATUS
LINE_FULL, MARKER_UNTAKEN = 1, 2  # WARNINGS
HAS_SCORES, HAS_WINNERS = 1, 2  # CLAIMED
