"""The public functions.

A source is a path, folder or glob, an open stream, a record or its dict, a replayed game, or a list of these.
"""

from azul_records.api.engine import best_moves, observation, review
from azul_records.api.frames import deals, positions, report, tables
from azul_records.api.matches import simulate
from azul_records.api.records import diagnose, load, read, replay, validate, write

__all__ = [
    "best_moves",
    "deals",
    "diagnose",
    "load",
    "observation",
    "positions",
    "read",
    "replay",
    "report",
    "review",
    "simulate",
    "tables",
    "validate",
    "write",
]
