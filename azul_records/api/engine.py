"""The engine's reviews and best moves, and a position as its training data has it."""

from __future__ import annotations

from contextlib import closing
from typing import TYPE_CHECKING

from azul_records import games as family
from azul_records.analysis.engine import engine_of, obstacle, why_not
from azul_records.api.records import replay
from azul_records.api.remarks import log_remark
from azul_records.batch.workers import job_total
from azul_records.core.errors import NoUsableGame, UsageError, expect, positive
from azul_records.core.position import Position
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.sources.reader import Source

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from azul_records.analysis.advice import BestMove
    from azul_records.analysis.review import Review


def _expect_base_game(position: ClassicPosition) -> None:
    sequel = family.BY_NAME.get(getattr(position, "game", ""), family.BASE)
    if sequel is not family.BASE:
        raise UsageError(f"The engine and its training data are for the base game, and not for {sequel.title}.")
    expect(ClassicPosition, position, "a Position, such as game.at(3, 4)")


def observation(position: ClassicPosition) -> NDArray[np.int16]:
    """A position as a row of `export --format npz` has it. Raises UsageError where nobody is to move."""
    from azul_records.games.classic.tabulation.training import observation_of

    _expect_base_game(position)
    if variants := position.rules.variants:
        raise UsageError(f"Training data has no place for the variant: {variants[0]}.")
    return observation_of(position)


def review(
    source: Source,
    *,
    game: int | None = None,
    nodes: int | None = None,
    format: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
) -> Review:
    """Grade every move of one game. A review saved in the record is used if its budget was at least `nodes`."""
    from azul_records.analysis.reviewer import Reviewer

    replayed = replay(source, game=game, format=format, encoding=encoding)
    if reason := why_not(replayed):
        raise NoUsableGame(f"This game cannot be reviewed: {reason}.")
    with closing(Reviewer(nodes, job_total(jobs), log_remark)) as reviewer:
        return reviewer.review(replayed)


def best_moves(position: Position, count: int = 3, *, nodes: int | None = None) -> list[BestMove]:
    """The best moves, each with `.move`, `.margin`, `.line` and `.exact`. Equal factories count as one.

    The search stops after `nodes` positions, by default a million.
    """
    expect(Position, position, "a Position, such as game.at(3, 4)")
    count = positive("count", count)
    nodes = 1_000_000 if nodes is None else positive("nodes", nodes)
    if reason := obstacle(position):
        raise UsageError(f"This position cannot be searched: {reason}.")
    if not position.is_playing:
        return []
    engine = engine_of(position)
    engine.prepare(len(position.boards), log_remark)
    return engine.best_moves(position, count, nodes)
