"""Moves as text, and in their parts."""

from __future__ import annotations

import re
from functools import lru_cache

from msgspec import Struct

from azul_records.games.garden.rules.garden import CELL_NAMES, CELL_NUMBERS
from azul_records.games.garden.rules.hexagons import hexagons_in

MOVE_FORM = (
    "A move is a take (TP for a color, T3 for a pattern; T3 B3@4 names the pile of a twin), a placement with its cell "
    "and payment (L3:03 B3 J, or ED2:16 J for an expansion), a purchase with its area (E:5) or a pass with any "
    "discards (X, X B3 ED6)."
)
HEXAGON = "[BPLYGD][1-6]"
_ITEM = f"(?:E?{HEXAGON}|J)"
_ITEMS = f"(?: {_ITEM}){{0,20}}"
_PICKS = f"(?: {HEXAGON}@[1-9]){{0,9}}"
_CHANCE = f"(?: /[1-9]:{HEXAGON}(?: {HEXAGON}){{0,8}})?(?: /[1-9]={HEXAGON}){{0,9}}"
MOVE = f"T[BPLYGD1-6]{_PICKS}{_CHANCE}|E?{HEXAGON}:[0-6][0-6]{_ITEMS}|E:[0-6]|X{_ITEMS}"
_MOVE = re.compile(MOVE)
_WORD = re.compile(f"T.|X|E:.|/.[:=]{HEXAGON}|E?{HEXAGON}(?::..|@.)?|J")


class Chance(Struct, frozen=True, gc=False):
    """What a take brings to light: the `tiles` that are dealt to a `pile`, and by pile the `faces` that turn up."""

    pile: int = 0
    tiles: str = ""
    faces: tuple[tuple[int, str], ...] = ()

    def __str__(self) -> str:
        dealt = f" /{self.pile}:{' '.join(hexagons_in(self.tiles))}" if self.pile else ""
        return dealt + "".join(f" /{pile}={face}" for pile, face in self.faces)


NO_CHANCE = Chance()


class Take(Struct, frozen=True, gc=False):
    """`picks` name the pile of a hexagon. `chance` is only in a move whose round does not list it."""

    trait: str
    picks: tuple[tuple[str, int], ...] = ()
    chance: Chance = NO_CHANCE

    def __str__(self) -> str:
        picks = "".join(f" {hexagon}@{pile}" for hexagon, pile in self.picks)
        return f"T{self.trait}{picks}{self.chance}"


class Placement(Struct, frozen=True, gc=False):
    item: str
    cell: int
    paid: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([f"{self.item}:{CELL_NAMES[self.cell]}", *self.paid])


class Purchase(Struct, frozen=True, gc=False):
    area: int

    def __str__(self) -> str:
        return f"E:{self.area}"


class Pass(Struct, frozen=True, gc=False):
    discarded: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join(["X", *self.discarded])


Move = Take | Placement | Purchase | Pass


@lru_cache(maxsize=2**16)
def is_move(text: str) -> bool:
    """Returns whether a text is a well-formed move."""
    return bool(_MOVE.fullmatch(text))


@lru_cache(maxsize=2**16)
def parsed(text: str) -> Move:
    """Returns a well-formed move in its parts."""
    head, *words = text.split()
    if head[0] == "T":
        return _take(head[1], text)
    if head == "X":
        return Pass(tuple(words))
    if head[1] == ":":
        return Purchase(int(head[2]))
    return Placement(head[:-3], CELL_NUMBERS[head[-2:]], tuple(words))


def _take(trait: str, text: str) -> Take:
    choice, *revealed = text.split(" /")
    picks = tuple([(word[:2], int(word[3])) for word in choice.split()[1:]])
    if not revealed:
        return Take(trait, picks)
    faces = tuple((int(part[0]), part[2:]) for part in revealed if part[1] == "=")
    if revealed[0][1] == "=":
        return Take(trait, picks, Chance(faces=faces))
    return Take(trait, picks, Chance(int(revealed[0][0]), revealed[0][2:].replace(" ", ""), faces))


def spelled(text: str) -> str:
    """Returns a move in capitals, with one space between its words. What is no move keeps its own spaces."""
    joined = "".join(text.split()).upper()
    move = joined.rstrip("!?")
    words = _WORD.findall(move.replace("PASS", "X"))
    if "".join(words) != move.replace("PASS", "X"):
        return " ".join(text.upper().split())
    return " ".join(words) + joined.removeprefix(move)
