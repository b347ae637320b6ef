"""Moves as text, and in their parts."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec import Struct

from azul_records.games.pavilion.rules.tiles import COLORS

MOVE_FORM = (
    "A move is a take (source and color: 3Y, CB), a placement (space, color, wild tiles paid and bonus tiles: B4, M3R, "
    'O6w1+PPY) or a pass (pass, pass:RRG). After "/" come the tiles that refill the supply.'
)
_HEAP = "[PGOYBR]{1,40}"
_TAKE = re.compile("([1-9C])([PGOYBR])")
_PLACEMENT = re.compile(rf"([MORBYGP][1-6])([PGOYBR])?(?:w([0-9]))?(?:\+({_HEAP}))?(?:/({_HEAP}))?")
_PASS = re.compile(f"pass(?::({_HEAP}))?(?:/({_HEAP}))?")


class Take(Struct, frozen=True, gc=False):
    source: str
    color: str

    def __str__(self) -> str:
        return self.source + self.color


class Placement(Struct, frozen=True, gc=False):
    """`color` is empty where it is left to the star."""

    space: str
    color: str = ""
    wilds: int = 0
    bonus: str = ""
    refill: str = ""

    def __str__(self) -> str:
        text = self.space + self.color
        if self.wilds:
            text += f"w{self.wilds}"
        return text + _after("+", self.bonus) + _after("/", self.refill)


class Pass(Struct, frozen=True, gc=False):
    kept: str = ""
    refill: str = ""

    def __str__(self) -> str:
        return "pass" + _after(":", self.kept) + _after("/", self.refill)


Move = Take | Placement | Pass


def _after(sign: str, tiles: str) -> str:
    return sign + tiles if tiles else ""


@lru_cache(maxsize=2**15)
def parsed(text: str) -> Move | None:
    """Returns a move in its parts, with its heaps sorted; None for text that is no move."""
    if found := _TAKE.fullmatch(text):
        return Take(*found.groups())
    if found := _PLACEMENT.fullmatch(text):
        space, color, wilds, bonus, refill = found.groups("")
        return Placement(space, color, int(wilds or 0), COLORS.sort(bonus), COLORS.sort(refill))
    if found := _PASS.fullmatch(text):
        return Pass(*map(COLORS.sort, found.groups("")))
    return None


def spelled(text: str) -> str:
    """Returns a move without spaces, and with each letter in its right case."""
    return "".join(text.split()).upper().replace("PASS", "pass").replace("W", "w")
