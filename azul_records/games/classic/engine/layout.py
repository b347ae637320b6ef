"""The fields of the rows that compiled code and Python share. This module does not import numba."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

# A position, after its ten sources. TABLE is the tiles on offer; LONGEST is each board's longest row, 8 bits a seat.
BOARDS = 10
PLAYER = 14
TABLE = 15
MARKER_FREE = 16
LONGEST = 17
FACTORY_HASH = 18
SPECIAL = 19  # which factories are special, and 0 where none is
SEATS = 20
WIDTH = 21

# Its setting: what no move changes, so that a search keeps it once and not for each ply.
SCORES = 21
WALLS = 25  # by seat, where the tiles really are
BAG = 29
WALL_KIND = 30
FLOOR_KIND = 31
FULL_WIDTH = 32
