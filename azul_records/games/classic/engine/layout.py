"""The fields of the rows that compiled code and Python share. This module does not import numba."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

# A position, after its ten sources. TABLE is the tiles on offer; LONGEST is each board's longest row, 8 bits a seat.
BOARDS, PLAYER, TABLE, MARKER_FREE, LONGEST, FACTORY_HASH, SCORES, SEATS, WIDTH = 10, 14, 15, 16, 17, 18, 19, 23, 24
