"""The tiles, plates and chips. A plate is its four cells, clockwise from the top left."""

from __future__ import annotations

from azul_records.core.supply import Supply
from azul_records.core.tiles import Colors

COLORS = Colors({"B": "blue", "Y": "yellow", "R": "red", "K": "black", "W": "light blue"})
TILES_A_COLOR = 13
JOKER = "J"
SPECIAL = "S"
PLATES = (
    "YKSW", "KSRW", "SKBR", "YBSK", "WRSB", "YSRK", "BKWS", "SWBY", "SYRB",
    "JBKW", "WRJB", "KYJR", "WYKJ", "YRBJ", "WKJR", "RWJY", "WBYJ", "RJKB",
)  # fmt: skip
CELL_NAMES = {**COLORS.names, JOKER: "joker", SPECIAL: "special"}
UNKNOWN_PLATE = "????"  # one that an unfinished record does not list
CHIPS = tuple(sorted(2 * ("B", "Y", "R", "K", "W", "BR", "BK", "YK", "YW", "RW")))
UNKNOWN_CHIP = "?"
SMALL_FACTORIES = 4
LARGE_SIZE = 5
DISPLAY_SIZE = 3
A_ROUND = 2  # the plates, and the chips, that each player takes
LAST_ROUND = 5


class Bag(Supply, frozen=True):
    colors = COLORS
    lid_name = "tower"


FULL_BAG = Bag((TILES_A_COLOR,) * 5, (0,) * 5)


def plates_due(round_number: int) -> int:
    """Returns how many plates each player lays in a round, the very first aside."""
    return 0 if round_number == LAST_ROUND else A_ROUND


def turns_of(plate: str) -> list[str]:
    """Returns a plate turned each of the four ways."""
    return [plate[start:] + plate[:start] for start in range(4)]


# By each way to write a plate, the way in which `PLATES` has it.
UNTURNED = {turned: plate for plate in PLATES for turned in turns_of(plate)}
