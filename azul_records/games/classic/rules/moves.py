"""A move: source, color and target."""

from __future__ import annotations

import re
from itertools import product

from azul_records.core import drafting
from azul_records.core.errors import UsageError
from azul_records.core.words import quoted
from azul_records.games.classic.rules.tiles import COLORS

UNKNOWN = "?"
FLOOR = "F"
SOURCES = "123456789C?"
TARGETS = "12345F"
MOVE_FORM = "A move is a source (1-9 or C), a color (B, Y, R, K or W) and a target (1-5 or F), such as 3Y2 or CRF."


SPREADING_MOVE = re.compile(r"[1-9C][BYRKW][1-5F]/(?:[BYRKW][1-9]){1,9}")


class Move(str):
    """A move's text, such as `3Y2`, or `3Y2/R2K4` from a factory that spreads. It equals that string."""

    __slots__ = ()

    def __new__(cls, text: str) -> Move:
        plain = text if text in MOVES else "".join(str(text).split()).upper()
        if not is_move(plain):
            raise UsageError(f"{quoted(text)} is not a move. {MOVE_FORM}")
        return MOVES[plain]

    @property
    def source(self) -> str:
        """A factory's digit, `C` for the center, or `?` where the record does not say."""
        return self[0]

    @property
    def color(self) -> str:
        return self[1]

    @property
    def line(self) -> int | None:
        """The pattern line, or None for the floor."""
        return None if self[2] == FLOOR else int(self[2])

    @property
    def spread(self) -> list[tuple[str, str]]:
        """Each color that is left over, with the factory that it is sent to."""
        return list(zip(self[4::2], self[5::2], strict=True))


class _Moves(dict[str, Move]):
    """Holds the moves of three characters. One that spreads can be looked up too."""

    def __missing__(self, text: str) -> Move:
        if not SPREADING_MOVE.fullmatch(text):
            raise KeyError(text)
        return str.__new__(Move, text)


MOVES = _Moves({text: str.__new__(Move, text) for text in map("".join, product(SOURCES, COLORS, TARGETS))})


def is_move(text: str) -> bool:
    """Returns whether this is a move, spelled as a record has it."""
    return text in MOVES or bool(SPREADING_MOVE.fullmatch(text))


def source_name(source: str) -> str:
    """Returns a move's first character in words."""
    return "the table" if source == UNKNOWN else drafting.source_name(source)


def target_name(target: str) -> str:
    """Returns a move's third character in words."""
    return "the floor" if target == FLOOR else f"line {target}"
