"""What each habit cost the engine against itself. docs/what-wins.md describes the matches."""

from __future__ import annotations

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

PLAIN = "plain"  # the engine without a habit


class Match(Struct, frozen=True):
    """`cost` is in points of margin a game, with its 95% interval. `choices` are the rates of the habit's player."""

    games: int
    cost: float
    low: float
    high: float
    win_rate: float
    choices: dict[str, float]


@cache
def _matches() -> dict[int, dict[str, Match]]:
    text = (files("azul_records.games.classic.stats") / "habit_costs.json").read_bytes()
    return msgspec.json.decode(text, type=dict[int, dict[str, Match]])


def match(habit: str, player_count: int) -> Match:
    """Returns a habit's match at a table of this size. Raises KeyError for a habit that has none."""
    return _matches()[player_count][habit]
