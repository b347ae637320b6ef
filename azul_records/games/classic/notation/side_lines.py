"""Side lines as people write them: `3Y2? (4B4! 1R2 (CRF))`."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.games.classic.notation.record import MoveEntry, as_entry


def marked(move: str | MoveEntry) -> str:
    """Returns a move with its mark."""
    entry = as_entry(move)
    return entry.move + (entry.mark or "")


def line_text(line: Sequence[str | MoveEntry]) -> str:
    """Returns a line's moves, each followed by its comment in quotes and its own side lines in brackets."""
    words = []
    for entry in map(as_entry, line):
        words.append(marked(entry))
        if entry.comment:
            words.append(f'"{entry.comment}"')
        words += [f"({line_text(other)})" for other in entry.variations or ()]
    return " ".join(words)
