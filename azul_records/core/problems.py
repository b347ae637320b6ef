"""What can be wrong with a record."""

from __future__ import annotations

import msgspec

UNREADABLE_CODES = ("not-readable", "schema", "limit", "unsupported", "bad-start")
WARNING_CODES = (
    "line-full", "marker-untaken", "stalled", "house-rules", "no-deals", "unknown-key", "bad-metadata", "bad-variation",
    "duplicate-key", "deal-unused",
)  # fmt: skip


class Problem(msgspec.Struct, frozen=True):
    """One finding. Fields that do not apply are None; `line` is a pattern line, `file_line` a line of the file."""

    code: str
    message: str
    round: int | None = None
    move: int | None = None
    pointer: str | None = None
    player: int | None = None
    line: int | None = None
    file_line: int | None = None

    @property
    def severity(self) -> str:
        return "warning" if self.code in WARNING_CODES else "error"

    @property
    def location(self) -> str:
        """The place within the game, in words."""
        if self.round is not None:
            return f"round {self.round}" + (f", move {self.move}" if self.move is not None else "")
        if self.pointer and self.pointer.startswith("/result") and self.code not in UNREADABLE_CODES:
            return "result"
        return self.pointer or ""

    def __str__(self) -> str:
        return ": ".join(part for part in (self.location, self.code, self.message) if part)
