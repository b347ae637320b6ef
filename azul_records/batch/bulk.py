"""The compiled replay, which only the base game has."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from azul_records import games


class Bulk(NamedTuple):
    """The part "bulk". `replay` takes games and quirks, and doubts whatever is not its own game's."""

    prepare: Callable[[int, Callable[[str], None]], bool]
    replay: Callable[..., Any]


def bulk() -> Bulk:
    """Returns the base game's."""
    return games.BASE.part("bulk")  # type: ignore[no-any-return]
