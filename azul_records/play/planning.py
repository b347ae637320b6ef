"""From the arguments of `simulate` to a match and its length."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from azul_records.play.match import Match

SPRT_GAMES = 20_000  # at most, where the caller names no number


def with_openings(match: Match, starts: Sequence[Any], remark: Callable[[str], None]) -> Match:
    """Returns the match as played from these positions."""
    if len({position.rules for position in starts}) > 1:
        remark("The openings have different walls or rules. The results below pool them; a report does not.")
    return replace(match, openings=tuple(position.code for position in starts))


def match_length(match: Match, games: int | None, is_sequential: bool, remark: Callable[[str], None]) -> int:
    """Returns the most games to play, given the number asked for, if any."""
    one_pass = len(match.openings) * len(match.entrants)
    if is_sequential:
        return games or SPRT_GAMES
    if games and one_pass and games % one_pass:
        remark(
            f"Playing each opening from every seat takes {one_pass:,} games. "
            f"With {games:,}, some openings or seats come up less often than others."
        )
    return games or one_pass or 1
