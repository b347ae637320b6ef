"""The compiled replay, which a game may have beside its referee."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from azul_records import games


class Bulk(NamedTuple):
    """`replay` takes games and quirks, and doubts whatever is not its own game's."""

    prepare: Callable[[int, Callable[[str], None]], bool]
    replay: Callable[..., Any]


def bulk() -> Bulk:
    """Returns the compiled replay of the base game, which is the only one so far."""
    assert games.BASE.bulk
    return games.BASE.bulk
