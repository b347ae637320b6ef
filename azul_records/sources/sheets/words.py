"""Single words that people write: numbers, and players' names."""

from __future__ import annotations

import re
from collections.abc import Sequence

from azul_records.core.values import whole_number

NOTHING = ("-", "–", "?")


def number_in(word: str) -> int | str | None:
    """Returns None for a dash, and the word itself where it is no number."""
    if re.fullmatch(r"-?[0-9]{1,4000}", word):
        return int(word)
    if word in NOTHING:
        return None
    number = whole_number(word)
    return number if isinstance(number, int) else word


def name_pattern(players: Sequence[str]) -> str:
    """Returns a pattern for any of these names, the longest first."""
    return "|".join(map(re.escape, sorted(filter(None, players), key=len, reverse=True))) or "(?!)"


def seat_named(name: str, players: Sequence[str]) -> int | None:
    """Returns the one seat of this name, in any letter case."""
    seats = [seat for seat, player in enumerate(players, 1) if player == name]
    seats = seats or [seat for seat, player in enumerate(players, 1) if player.casefold() == name.casefold()]
    return seats[0] if len(seats) == 1 else None


def leading_name(text: str, place: int, players: Sequence[str]) -> tuple[int, int] | None:
    """Returns the seat whose name stands at this place, and the place after it and its colon."""
    found = re.compile(rf"({name_pattern(players)})(?:\s*:|(?=\s))", re.IGNORECASE).match(text, place)
    seat = seat_named(found[1], players) if found else None
    return (seat, found.end()) if found and seat else None
