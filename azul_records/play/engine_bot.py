"""The engine as a player."""

from __future__ import annotations

import re
from random import Random

from azul_records.core.position import Position
from azul_records.games import BY_NAME
from azul_records.play.bots import Bot

ENGINE_NAME = re.compile(r"engine(?::([1-9]\d{0,11})(k|m|ms|s)?)?", re.IGNORECASE)
_USUAL_NODES = 100_000
_NODES_A_UNIT = {"": 1, "k": 1000, "m": 10**6}
_SECONDS_A_UNIT = {"ms": 0.001, "s": 1}
_UNLIMITED = 2**60


class EngineBot(Bot):
    def __init__(self, nodes: int, seconds: float | None = None):
        self._nodes = nodes
        self._seconds = seconds

    def move(self, position: Position, random: Random) -> str:
        return BY_NAME[position.game].engine.choose(position, self._nodes, self._seconds)


def engine_bot(spec: str, game: str) -> EngineBot:
    """Returns the player of a name such as "engine", "engine:20k" or "engine:100ms"."""
    found = ENGINE_NAME.fullmatch(spec)
    assert found
    if not found[1]:
        return EngineBot(BY_NAME[game].engine.scaled(_USUAL_NODES))
    unit = (found[2] or "").lower()
    if unit in _SECONDS_A_UNIT:
        return EngineBot(_UNLIMITED, int(found[1]) * _SECONDS_A_UNIT[unit])
    return EngineBot(int(found[1]) * _NODES_A_UNIT[unit])
