"""`simulate`: a match's games, played in chunks and written in order."""

from __future__ import annotations

from collections import Counter
from contextlib import closing
from functools import partial

from msgspec import Struct, field

from azul_records.batch.run import Settings
from azul_records.batch.workers import job_total, start_workers
from azul_records.engine.cache import prepare_search
from azul_records.play.match import Match
from azul_records.sources.output import Destination
from azul_records.sources.writer import Form, record_file


class Standings(Struct):
    """By name: win shares, and the points of finished games."""

    wins: dict[str, float] = {}
    points: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    first_forfeit: str | None = None


def _play(match: Match, form: Form, numbers: range) -> tuple[list[bytes], Standings]:
    records, standings = list(match.play(numbers)), Standings()
    for record in records:
        assert record.result
        result, names = record.result, record.names
        standings.endings[result.ending or "complete"] += 1
        for seat in result.winners or ():
            standings.wins[names[seat - 1]] = standings.wins.get(names[seat - 1], 0) + 1 / len(result.winners or ())
        if result.ending is None:
            standings.points.update(dict(zip(names, result.scores or (), strict=True)))
        elif result.ending == "forfeited":
            standings.first_forfeit = standings.first_forfeit or f"game {record.id}: {record.comment}"
    return form.encode(records, numbers), standings


def simulate(match: Match, games: int, destination: Destination, settings: Settings) -> Standings:
    form, total = Form.of(destination), Standings()
    if has_engine := any(entrant.is_engine for entrant in match.entrants):
        prepare_search(len(match.entrants), settings.listener.remark)
    has_program = any(entrant.spec.startswith("cmd:") for entrant in match.entrants)
    # A chunk starts its outside programs anew, which may be slow, so their chunks are long.
    size = min(50, -(-games // job_total(settings.jobs))) if has_program else 4 if has_engine else 100
    jobs = (range(first, min(first + size, games + 1)) for first in range(1, games + 1, size))
    with (
        closing(start_workers(settings.jobs, settings.scheduler, -(-games // size))) as workers,
        record_file(destination) as file,
    ):
        for encoded, standings in workers.in_order(partial(_play, match, form), jobs):
            file.add(encoded)
            for name, wins in standings.wins.items():
                total.wins[name] = total.wins.get(name, 0) + wins
            total.points.update(standings.points)
            total.endings.update(standings.endings)
            total.first_forfeit = total.first_forfeit or standings.first_forfeit
            settings.listener.progress(file.count, file.count / games)
    return total
