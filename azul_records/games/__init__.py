"""The games of the family, one folder each. A game's parts are imported when they are first asked for."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from azul_records.core.errors import UsageError
from azul_records.core.words import did_you_mean, listed, quoted


@dataclass(frozen=True)
class Title:
    """One game. `name` is that of its folder, and the word that users give for it."""

    name: str
    title: str
    format: str

    def part(self, name: str) -> Any:
        """Returns what the game gives one of the shared packages; None where it gives nothing.

        The part "view" is `VIEW` in the game's module `view`, or in `view.entry` where that is a package.
        """
        return _part(self.name, name)


TITLES = (
    Title("classic", "Azul", "azul-record/1"),
    Title("pavilion", "Summer Pavilion", "azul-pavilion/1"),
    Title("duel", "Azul Duel", "azul-duel/1"),
    Title("sintra", "Stained Glass of Sintra", "azul-sintra/1"),
)
BASE = TITLES[0]
BY_NAME = {title.name: title for title in TITLES}
BY_FORMAT = {title.format: title for title in TITLES}
_NOT_COVERED = "Queen's Garden"


@cache
def _part(game: str, name: str) -> Any:
    path = f"{__name__}.{game}.{name}"
    spec = find_spec(path)
    if spec is None:
        return None
    module = import_module(f"{path}.entry" if spec.submodule_search_locations else path)
    return getattr(module, name.upper())


def _letters(words: str) -> str:
    return re.sub(r"[^a-z]", "", words[:200].lower()).removeprefix("azul")


def meant_by(words: str) -> Title | None:
    """Returns the game that these words name, in any spelling, such as "Azul: Summer Pavilion"; None for other words.

    Raises UsageError for the game that is not covered.
    """
    letters = _letters(words)
    if letters in (_letters(_NOT_COVERED), "garden", "queens", "queen"):
        raise UsageError(f"{_NOT_COVERED} is not supported, since its rules could not be confirmed.")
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


def of_code(code: str) -> Title | None:
    """Returns the sequel that a position's code is of; None for the base game's."""
    title = BY_NAME.get(code.partition("/")[0].strip())
    return None if title is BASE else title


def part_for(thing: Any, name: str) -> Any:
    """Returns a part of the game that a record or a position is of."""
    return _part(thing.game, name)
