"""What a record says about a step, besides the step itself: comments, marks and side lines."""

from __future__ import annotations

from azul_records.games.classic.notation.record import MoveEntry, as_entry
from azul_records.games.classic.notation.side_lines import line_text
from azul_records.games.classic.notation.start import round_at
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.steps import Step

_MEANINGS = {
    "!": "a good move",
    "!!": "an excellent move",
    "?": "a mistake",
    "??": "a blunder",
    "!?": "worth a try",
    "?!": "doubtful",
}


def entry_at(game: Game, round_number: int, move_number: int) -> MoveEntry:
    """Returns a move that the game's record is known to have."""
    assert game.record
    round_ = round_at(game.record, round_number)
    assert round_
    return as_entry(round_.moves[move_number - 1])


def comment_on(game: Game, step: Step) -> str | None:
    """Returns a move's comment, or a round's on its first step."""
    assert game.record
    if step.move:
        return entry_at(game, step.round, step.move).comment
    round_ = round_at(game.record, step.round)
    if round_ and step.kind in ("deal", "start"):
        return round_.comment
    return None


def mark_meaning(mark: str) -> str:
    return _MEANINGS[mark]


def opinions_on(entry: MoveEntry) -> list[str]:
    """Returns a line of text for a move's mark, and one for each of its side lines."""
    lines = [f"Instead: {line_text(line)}" for line in entry.variations or () if line]
    if entry.mark:
        lines.insert(0, f"Marked {entry.mark} ({mark_meaning(entry.mark)}).")
    return lines
