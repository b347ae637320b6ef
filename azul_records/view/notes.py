"""What a record says about a step, besides the step itself: comments, marks and side lines."""

from __future__ import annotations

from azul_records.core.game import AnyGame, AnyStep, entry_at, round_entry
from azul_records.core.record import Entry, line_text

_MEANINGS = {
    "!": "a good move",
    "!!": "an excellent move",
    "?": "a mistake",
    "??": "a blunder",
    "!?": "worth a try",
    "?!": "doubtful",
}


def comment_on(game: AnyGame, step: AnyStep) -> str | None:
    """Returns a move's comment, or a round's on its first step."""
    if step.move:
        return entry_at(game, step.round, step.move).comment
    round_ = round_entry(game, step.round)
    if round_ and step.kind in ("deal", "start"):
        return round_.comment
    return None


def mark_meaning(mark: str) -> str:
    """Returns a mark such as "?!" in words."""
    return _MEANINGS[mark]


def opinions_on(entry: Entry) -> list[str]:
    """Returns a line of text for a move's mark, and one for each of its side lines."""
    lines = [f"Instead: {line_text(line)}" for line in entry.variations or () if line]
    if entry.mark:
        lines.insert(0, f"Marked {entry.mark} ({mark_meaning(entry.mark)}).")
    return lines
