"""A move: source, color and target."""

from __future__ import annotations

from azul_records.core.errors import UsageError
from azul_records.core.words import quoted
from azul_records.games.classic.rules.tiles import COLORS

CENTER = "C"
UNKNOWN = "?"
FLOOR = "F"
SOURCES = "123456789C?"
TARGETS = "12345F"
MOVE_FORM = "A move is a source (1-9 or C), a color (B, Y, R, K or W) and a target (1-5 or F), such as 3Y2 or CRF."


class Move(str):
    """A move's three characters, such as `3Y2`. It equals that string, and names its parts."""

    __slots__ = ()

    def __new__(cls, text: str) -> Move:
        found = MOVES.get(text) or MOVES.get("".join(str(text).split()).upper())
        if found is None:
            raise UsageError(f"{quoted(text)} is not a move. {MOVE_FORM}")
        return found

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


MOVES: dict[str, Move] = {
    text: str.__new__(Move, text) for text in (s + c + t for s in SOURCES for c in COLORS for t in TARGETS)
}


def source_name(source: str) -> str:
    return {CENTER: "the center", UNKNOWN: "the table"}.get(source, f"factory {source}")


def target_name(target: str) -> str:
    return "the floor" if target == FLOOR else f"line {target}"
