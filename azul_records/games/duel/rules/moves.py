"""Moves and tiling decisions as text, and in their parts."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec import Struct

from azul_records.games.duel.rules.material import COLORS

MOVE_FORM = (
    "A move is a take (2Y1/RBK from a small sun, LB5 from the large one, MW2 from the moons), a plate (P7:BWRJ from "
    "the display, D3:WRSB/YSRK from the stack) or a chip (X1)."
)
DECISION_FORM = "A line is tiled with 5:1 (line 5 to column 1), or with chips 5:1+BK+BR. STAY leaves it as it is."
LARGE = "L"
MOON = "M"
STAY = "STAY"
_PLATE = "[BYRKWJS]{4}"
_TAKE = re.compile("[1-9][BYRKW][1-6F](?:/[BYRKW]{1,4})?|[LM][BYRKW][1-6F]")
_LAY = re.compile(f"P[1-9]:{_PLATE}|D[1-9]:{_PLATE}(?:/{_PLATE}){{0,17}}")
_CHIP = re.compile("X[1-9]")
DECISION = r"[1-6]:[1-6](\+[BYRKW]{1,2}){0,20}"


class Take(Struct, frozen=True, gc=False):
    """`line` is None for the floor. `stack` is what stays on a small factory, from the bottom up."""

    source: str
    color: str
    line: int | None
    stack: str = ""

    def __str__(self) -> str:
        text = f"{self.source}{self.color}{self.line or 'F'}"
        return f"{text}/{self.stack}" if self.stack else text


class Lay(Struct, frozen=True, gc=False):
    """`under` are the other plates drawn, in the order in which they go under the stack."""

    slot: int
    plate: str
    is_drawn: bool
    under: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{'D' if self.is_drawn else 'P'}{self.slot}:{'/'.join((self.plate, *self.under))}"


class TakeChip(Struct, frozen=True, gc=False):
    factory: int

    def __str__(self) -> str:
        return f"X{self.factory}"


class Decision(Struct, frozen=True, gc=False):
    """A line that is tiled, after these chips have completed it."""

    line: int
    column: int
    chips: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "+".join((f"{self.line}:{self.column}", *self.chips))


Move = Take | Lay | TakeChip


@lru_cache(maxsize=2**14)
def parsed(text: str) -> Move | None:
    """Returns a move in its parts; None for text that is no move."""
    if _TAKE.fullmatch(text):
        return Take(text[0], text[1], None if text[2] == "F" else int(text[2]), text[4:])
    if _LAY.fullmatch(text):
        plate, *under = text[3:].split("/")
        return Lay(int(text[1]), plate, text[0] == "D", tuple(under))
    return TakeChip(int(text[1])) if _CHIP.fullmatch(text) else None


@lru_cache(maxsize=2**14)
def decision_of(text: str) -> Decision | None:
    """Returns an entry of a round's tiling in its parts; None for other text."""
    if not re.fullmatch(DECISION, text):
        return None
    return Decision(int(text[0]), int(text[2]), tuple(sorted(map(COLORS.sort, text.split("+")[1:]))))
