"""Where games start in JSON that cannot be parsed as a whole: a part of a stream, or one with a broken game."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from azul_records import games

# How the formats of games begin: ours, and one other program's.
FORMAT_STEMS = "|".join([*(title.format.partition("/")[0] for title in games.TITLES), "faience-game"])
# Every game has one, at its top level, whatever the order of its keys.
FORMAT_MARK = re.compile(rf'"format"\s*:\s*"\s*(?:{FORMAT_STEMS})/', re.IGNORECASE)
_SEQUEL_MARK = re.compile("|".join(f'"{title.format}"' for title in games.TITLES[1:]).encode())
_FARTHEST_SNIFF = 2**13
_PARSER = json.JSONDecoder()
_FARTHEST = 2**18  # from a game's start to its mark
_MOST_BRACES = 2000


def start_before(text: str, mark: int, earliest: int = 0) -> int | None:
    """Returns the start of the object that has a key at `mark`. None where the keys before that are broken."""
    earliest = max(earliest, mark - _FARTHEST)
    place = mark
    for _ in range(_MOST_BRACES):
        place = text.rfind("{", earliest, place)
        if place < 0:
            return None
        if _is_open_object(text[place:mark]):
            return place
    return None


def _is_open_object(text: str) -> bool:
    """Returns whether a key of this very object could come next."""
    completed = f'{text}"":0}}'
    try:
        return _PARSER.raw_decode(completed)[1] == len(completed)
    except (ValueError, RecursionError):
        return False


def game_starts(text: str, earliest: int = 0) -> Iterator[int]:
    """Yields the starts of the games whose keys are whole up to their format."""
    for mark in FORMAT_MARK.finditer(text, earliest):
        start = start_before(text, mark.start(), earliest)
        earliest = mark.end()
        if start is not None:
            yield start


def end_of_value(text: str, start: int) -> int | None:
    """Returns the place after the JSON value that starts here; None where it is broken."""
    try:
        return _PARSER.raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        return None


def title_in(data: bytes) -> games.Title:
    """Returns the game that the first record of some JSON is likely to be of."""
    found = _SEQUEL_MARK.search(data, 0, _FARTHEST_SNIFF)
    return games.BY_FORMAT[found[0].decode().strip('"')] if found else games.BASE
