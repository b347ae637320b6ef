"""Moves as text, and in their parts."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec import Struct

MOVE_FORM = (
    "A move is a source (1-9 or C), a color (B, Y, O, P or W) and a column (1-8, or F if nothing fits), such as 3B1. "
    "One that completes a strip names the piece kept: CP2=Y. G returns the glazier."
)
RETURN = "G"
_MOVE = re.compile("G|([1-9C])([BYOPW])([1-8F])(?:=([BYOPW]))?")


class Take(Struct, frozen=True, gc=False):
    """`column` is None where all the pieces break and the glazier stays."""

    source: str
    color: str
    column: int | None
    kept: str = ""

    def __str__(self) -> str:
        text = f"{self.source}{self.color}{self.column or 'F'}"
        return f"{text}={self.kept}" if self.kept else text


is_move = lru_cache(maxsize=4096)(_MOVE.fullmatch)


@lru_cache(maxsize=4096)
def take_of(move: str) -> Take:
    """Returns a well-formed move other than the return, in its parts."""
    return Take(move[0], move[1], None if move[2] == "F" else int(move[2]), move[4:])
