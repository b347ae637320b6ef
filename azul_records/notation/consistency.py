"""The demands on a record's shape that span fields, which the schema does not state."""

from __future__ import annotations

from collections.abc import Sized

from azul_records.notation.record import Record, has_deals
from azul_records.problems import Problem


def shape_problem(record: Record) -> Problem | None:
    seats, dealt = len(record.players), has_deals(record)
    by_seat: list[tuple[str, str, Sized | None]] = []
    for index, round_ in enumerate(record.rounds):
        here, number = f"/rounds/{index}", index + 1
        if (round_.factories is not None) != dealt:
            message = (
                f'Round {number} has {"no " * dealt}"factories", unlike round 1. '
                "A record gives the deal of every round or of none."
            )
            return Problem("schema", message, pointer=here)
        for place, move in enumerate(round_.moves):
            if dealt and (move if isinstance(move, str) else move.move)[0] == "?":
                message = (
                    f'Move {place + 1} of round {number} has the source "?", which is only for games without deals.'
                )
                return Problem("schema", message, pointer=f"{here}/moves/{place}")
            if not dealt and (isinstance(move, str) or move.count is None):
                message = f'Round {number} has no "factories", so move {place + 1} needs a "count" of the tiles taken.'
                return Problem("schema", message, pointer=f"{here}/moves/{place}")
        by_seat += [(here, "scores", round_.scores), (here, "columns", round_.columns)]
    if result := record.result:
        by_seat += [("/result", "scores", result.scores), ("/result", "bonuses", result.bonuses)]
    for parent, key, entries in by_seat:
        if entries is not None and len(entries) != seats:
            message = f'"{key}" needs one entry for each of the {seats} players, but has {len(entries)}.'
            return Problem("schema", message, pointer=f"{parent}/{key}")
    return None
