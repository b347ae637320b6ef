"""From the arguments of `simulate` to a match and its length."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from azul_records import games
from azul_records.play.match import Match
from azul_records.play.openings import PlacedCode

SPRT_GAMES = 20_000  # at most, where the caller names no number


def game_to_play(named: str | None, openings: Sequence[PlacedCode]) -> str:
    """Returns the name of the game that was asked for, or else that of the first opening."""
    if named is None and openings:
        return games.of_code(openings[0][1]).name
    return games.named(named).name


def match_length(match: Match, asked: int | None, is_sequential: bool, remark: Callable[[str], None]) -> int:
    """Returns the most games to play, given the number asked for, if any."""
    one_pass = len(match.openings) * len(match.entrants)
    if is_sequential:
        return asked or SPRT_GAMES
    if asked and one_pass and asked % one_pass:
        remark(
            f"Playing each opening from every seat takes {one_pass:,} games. "
            f"With {asked:,}, some openings or seats come up less often than others."
        )
    return asked or one_pass or 1
