"""The engine's reviews and best moves."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING

from azul_records.analysis import advice
from azul_records.analysis.engine import engine_of, obstacle, why_not
from azul_records.api.records import replay
from azul_records.api.remarks import log_remark
from azul_records.batch.workers import job_total
from azul_records.core.errors import NoUsableGame, UsageError, expect, positive
from azul_records.core.position import Position
from azul_records.sources.reader import Source

if TYPE_CHECKING:
    from azul_records.analysis.advice import BestMove
    from azul_records.analysis.review import Review


def review(
    source: Source,
    *,
    game: str | int | None = None,
    nodes: int | None = None,
    quirks: Iterable[str] = (),
    format: str | None = None,
    encoding: str | None = None,
    wall: str | None = None,
    jobs: int | None = None,
) -> Review:
    """Returns one game with every move graded. Raises NoUsableGame where the engine cannot review it.

    A review saved in the record is used if its budget was at least `nodes`.
    """
    from azul_records.batch.reviewer import Reviewer

    replayed = replay(source, game=game, quirks=quirks, format=format, encoding=encoding, wall=wall)
    if reason := why_not(replayed):
        raise NoUsableGame(f"This game cannot be reviewed: {reason}.")
    with closing(Reviewer(nodes, job_total(jobs), log_remark)) as reviewer:
        return reviewer.review(replayed)


def best_moves(position: Position, count: int = 3, *, nodes: int | None = None) -> list[BestMove]:
    """Returns the best moves, each with `.move`, `.margin`, `.line` and `.exact`. Equal factories count as one.

    The search stops after `nodes` positions, by default a million, or 5,000 in a sequel.
    """
    expect(Position, position, "a Position, such as game.at(3, 4)")
    count = positive("count", count)
    engine = engine_of(position)
    nodes = engine.scaled(advice.ANALYSIS_NODES) if nodes is None else positive("nodes", nodes)
    if reason := obstacle(position):
        raise UsageError(f"This position cannot be searched: {reason}.")
    if not position.is_playing or not position.main_moves():
        return []
    engine.prepare(len(position.boards), log_remark)
    return advice.best_moves(position, count, nodes)
