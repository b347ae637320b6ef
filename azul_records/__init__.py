"""Replay, validate, review and analyze records of the board game Azul. The names here are public.

A source is a path, folder or glob, an open stream, a record or its dict, a replayed game, or a list of these.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from azul_records import charts, figures
    from azul_records.api.engine import best_moves, review
    from azul_records.api.frames import deals, find, positions, report, tables
    from azul_records.api.matches import simulate
    from azul_records.api.records import diagnose, load, read, replay, validate, write
    from azul_records.api.training import action_to_move, move_to_action, observation
    from azul_records.core.errors import AzulError, IllegalMove, NoUsableGame, RecordError, UsageError
    from azul_records.core.game import Game
    from azul_records.core.position import Position
    from azul_records.core.problems import Problem
    from azul_records.core.record import Record
    from azul_records.recorder import Recorder
    from azul_records.tabulation.frames import Tables

__all__ = [
    "AzulError", "Game", "IllegalMove", "NoUsableGame", "Position", "Problem", "Record", "RecordError", "Recorder",
    "Tables", "UsageError",
    "action_to_move", "best_moves", "charts", "deals", "diagnose", "figures", "find", "load", "move_to_action",
    "observation", "positions", "read", "replay", "report", "review", "simulate", "tables", "validate", "write",
]  # fmt: skip

# Names load on first use, so that validating one game does not wait for pandas or matplotlib.
_NAMES_BY_MODULE = {
    "api.engine": ("best_moves", "review"),
    "api.frames": ("deals", "find", "positions", "report", "tables"),
    "api.matches": ("simulate",),
    "api.records": ("diagnose", "load", "read", "replay", "validate", "write"),
    "api.training": ("action_to_move", "move_to_action", "observation"),
    "core.errors": ("AzulError", "IllegalMove", "NoUsableGame", "RecordError", "UsageError"),
    "core.game": ("Game",),
    "core.position": ("Position",),
    "core.problems": ("Problem",),
    "core.record": ("Record",),
    "recorder": ("Recorder",),
    "tabulation.frames": ("Tables",),
}


def __getattr__(name: str) -> object:
    if name in ("charts", "figures"):
        return import_module(f"azul_records.{name}")
    if name == "__version__":
        return import_module("importlib.metadata").version("azul-records")
    for module, names in _NAMES_BY_MODULE.items():
        if name in names:
            return getattr(import_module(f"azul_records.{module}"), name)
    raise AttributeError(f"module 'azul_records' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
