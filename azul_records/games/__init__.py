"""The games of the family, one folder each."""

from __future__ import annotations

import re
from importlib import import_module
from typing import TYPE_CHECKING

from azul_records.core.errors import UsageError
from azul_records.core.title import Title
from azul_records.core.words import did_you_mean, listed, quoted

if TYPE_CHECKING:
    from azul_records.core.position import Position
    from azul_records.core.record import Record

__all__ = ["BASE", "BY_FORMAT", "BY_NAME", "TITLES", "Title", "meant_by", "named", "of", "of_code"]

_FOLDERS = ("classic", "pavilion", "duel", "sintra", "garden")
TITLES: tuple[Title, ...] = tuple(import_module(f"{__name__}.{folder}").GAME for folder in _FOLDERS)
BASE = TITLES[0]
BY_NAME = {title.name: title for title in TITLES}
BY_FORMAT = {title.format: title for title in TITLES}


def _letters(words: str) -> str:
    return re.sub(r"[^a-z]", "", words[:200].lower()).removeprefix("azul")


def meant_by(words: str) -> Title | None:
    """Returns the game that these words name, in any spelling, such as "Azul: Summer Pavilion"; or None."""
    letters = _letters(words)
    if words.strip().lower() in ("azul", "base"):
        return BASE
    return next((title for title in TITLES if letters and letters in (title.name, _letters(title.title))), None)


def named(words: str | None) -> Title:
    """Returns the game that a user names, or without a name the base game. Raises UsageError for any other."""
    if words is None:
        return BASE
    if not isinstance(words, str) or (title := meant_by(words)) is None:
        hint = did_you_mean(str(words), BY_NAME)
        raise UsageError(f"There is no game {quoted(words)}.{hint} The games are {listed(BY_NAME)}.")
    return title


def of_code(code: str) -> Title:
    """Returns the game that a position's code is of. Only the base game's does not begin with its name."""
    return BY_NAME.get(code.partition("/")[0].strip(), BASE)


def of(thing: Record | Position) -> Title:
    """Returns the game that a record or a position is of."""
    return BY_NAME[thing.game]
