"""The six colors, and the bag and tower that hold them."""

from __future__ import annotations

from azul_records.core.supply import Supply
from azul_records.core.tiles import Colors

# In the order in which they are wild.
COLORS = Colors({"P": "purple", "G": "green", "O": "orange", "Y": "yellow", "B": "blue", "R": "red"})
TILES_A_COLOR = 22
SUPPLY_SIZE = 10


class Bag(Supply, frozen=True):
    colors = COLORS
    lid_name = "tower"


FULL_BAG = Bag((TILES_A_COLOR,) * 6, (0,) * 6)
