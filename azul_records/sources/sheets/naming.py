"""Which game of the family a score sheet or a move list is of."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import RecordError
from azul_records.core.handwriting import WORD
from azul_records.sources.sheets.fields import fields_by_heading

_MOST_WORDS = 2000
_PLAIN_LEAD = 2  # words; one may be a slip of the pen


def lead_of(title: games.Title, texts: list[str]) -> int:
    """Returns how many more signs of this game than of the base game these lines or cells have."""
    return _signs_of(title, texts) - _signs_of(games.BASE, texts)


def _signs_of(title: games.Title, texts: Iterable[str]) -> int:
    """Returns how many words are a move, a factory, a heading or a code of this game."""
    handwriting = title.notation.handwriting
    headings = {f"{heading}:" for heading in fields_by_heading(title)}
    signs = 0
    for word in islice((found[0] for text in texts for found in WORD.finditer(text)), _MOST_WORDS):
        if re.match(rf"{title.name}/\d/", word):
            signs += _PLAIN_LEAD
        elif handwriting.is_heap(word) or handwriting.move_at(word, 0) or word.lower() in headings:
            signs += 1
    return signs


def with_game_hint(error: RecordError, texts: list[str], advice: str) -> RecordError:
    """Returns the error of a game that was read as the base game, with advice if it is plainly a sequel.

    `advice` has {} for the sequel's title.
    """
    if error.code == "limit":
        return error
    likeliest = max(games.TITLES, key=lambda title: _signs_of(title, texts))
    if lead_of(likeliest, texts) < _PLAIN_LEAD:
        return error
    hint = f"This looks like a game of {likeliest.title}. If so, {advice.format(likeliest.title)}"
    return RecordError(replace(error.problem, message=f"{error.problem.message} {hint}"))
