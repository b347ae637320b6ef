"""The pieces, the strips and the numbers that are printed on the boards."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache

from azul_records.core.supply import Supply
from azul_records.core.tiles import Colors

COLORS = Colors({"B": "blue", "Y": "yellow", "O": "orange", "P": "pink", "W": "clear"}, "piece")
PIECES_A_COLOR = 20
JOKER = "J"
STRIP_SIZE = 5
COLUMNS = range(1, 9)
WINDOW_POINTS = (4, 3, 3, 2, 2, 1, 1, 2)
ORNAMENT_POINTS = (0, 0, 3, 6, 10)  # by the pieces in its two windows
TRACK = (0, 1, 2, 4, 5, 8, 10, 12, 15, 18)
ZERO_FLOOR = "zero-floor"
LAST_LAP = "last-lap-tie-break"
QUIRKS = {
    ZERO_FLOOR: "a score never falls below 0",
    LAST_LAP: "a tie is decided by the final place on the track alone",
}
_IN_EVERY_SET = "WWWWW/WWYYY BBBBB/BBPPP YYYYY/YYOOO PPPPP/PPWWW OOOOO/OOBBB"
_BY_PLAYER_COLOR = (
    "POOOO/OWWWW BYYYY/WBBBB YPPPP/BWOJJ",
    "POOOO/OWWWW BYYYY/YPPPP WBBBB/OPYJJ",
    "POOOO/YPPPP BYYYY/WBBBB OWWWW/PYBJJ",
    "POOOO/YPPPP WBBBB/OWWWW BYYYY/WOPJJ",
)
STRIP_SETS = tuple(tuple(f"{_IN_EVERY_SET} {own}".split()) for own in _BY_PLAYER_COLOR)


class Bag(Supply, frozen=True):
    colors = COLORS
    lid_name = "tower"


@lru_cache(maxsize=1024)
def _unordered(strip: str) -> tuple[str, ...]:
    return tuple(sorted("".join(sorted(face)) for face in strip.split("/")))


_KNOWN_SETS = [sorted(map(_unordered, strips)) for strips in STRIP_SETS]


def is_printed_set(strips: Iterable[str]) -> bool:
    """Returns whether these strips, in any order and either way up, are those of one of the four player colors."""
    return sorted(map(_unordered, strips)) in _KNOWN_SETS
