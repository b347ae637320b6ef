"""How the players stand after a round, for the areas `ending` and `winner`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from azul_records.games.classic.diagnosis.score_rules import Scorer, Scoring
from azul_records.games.classic.diagnosis.score_table import ScoreTable
from azul_records.games.classic.diagnosis.traces import Trace


class Standing(NamedTuple):
    """`score` is the log's own, where it gives one."""

    score: int
    rows: int
    columns: int = 0
    colors: int = 0
    tiles: int = 0


class Standings(NamedTuple):
    """A game's, by seat: after each scored round, and with the bonuses."""

    rounds: dict[int, list[Standing]]
    final: list[Standing]


def standings_of(traces: Sequence[Trace], scoring: Scoring) -> list[Standings]:
    """Returns each game's standings, with walls and unclaimed scores as this scoring has them."""
    table = ScoreTable(traces)
    scorer = Scorer(table)
    scores = scorer.scores(scoring)
    completed = scorer.completed(scoring)
    totals = (scores.after + scores.error).tolist()
    unpaid = (completed @ scoring.bonuses).tolist()
    found = [Standings({}, []) for _ in traces]
    for row, (rows, columns, colors) in enumerate(completed.tolist()):
        if table.is_final[row]:
            continue
        trace = traces[table.trace[row]]
        standings = found[table.trace[row]]
        standing = Standing(totals[row], rows, columns, colors, int(table.wall[row]).bit_count())
        standings.rounds.setdefault(int(table.round[row]), []).append(standing)
        if not table.is_last_round[row] or trace.result is None:
            continue
        if trace.result.scores:
            standing = standing._replace(score=trace.result.scores[table.seat[row] - 1])
        elif scoring.bonus_time.endswith("end"):
            standing = standing._replace(score=standing.score + unpaid[row])
        standings.final.append(standing)
    return found
