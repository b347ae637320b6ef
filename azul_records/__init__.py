"""Replay, validate, review and analyze records of the board game Azul. The names here are public."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from azul_records import charts
    from azul_records.api import (
        best_moves,
        deals,
        diagnose,
        load,
        observation,
        positions,
        read,
        replay,
        report,
        review,
        simulate,
        tables,
        validate,
        write,
    )
    from azul_records.core.errors import AzulError, IllegalMove, NoUsableGame, RecordError, UsageError
    from azul_records.core.game import Game
    from azul_records.core.position import Position
    from azul_records.core.problems import Problem
    from azul_records.games.classic.notation.record import Record
    from azul_records.games.classic.rules.actions import action_to_move, move_to_action
    from azul_records.recorder import Recorder
    from azul_records.tabulation.frames import Tables

__all__ = [
    "AzulError", "Game", "IllegalMove", "NoUsableGame", "Position", "Problem", "Record", "RecordError", "Recorder",
    "Tables", "UsageError",
    "action_to_move", "best_moves", "charts", "deals", "diagnose", "load", "move_to_action", "observation", "positions",
    "read", "replay", "report", "review", "simulate", "tables", "validate", "write",
]  # fmt: skip

# Names load on first use, so that validating one game does not wait for pandas or matplotlib.
_HOMES = {
    **dict.fromkeys(("AzulError", "IllegalMove", "NoUsableGame", "RecordError", "UsageError"), "core.errors"),
    **dict.fromkeys(("action_to_move", "move_to_action"), "games.classic.rules.actions"),
    "Game": "core.game",
    "Position": "core.position",
    "Problem": "core.problems",
    "Record": "games.classic.notation.record",
    "Recorder": "recorder",
    "Tables": "tabulation.frames",
}


def __getattr__(name: str) -> Any:
    if name == "charts":
        return import_module("azul_records.charts")
    if name == "__version__":
        return import_module("importlib.metadata").version("azul-records")
    if name not in __all__:
        raise AttributeError(f"module 'azul_records' has no attribute {name!r}")
    return getattr(import_module(f"azul_records.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return __all__
