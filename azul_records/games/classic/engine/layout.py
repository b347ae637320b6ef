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
SCORES = 19
SEATS = 23
WIDTH = 24
