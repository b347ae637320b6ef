"""A reviewed game's mistakes, as puzzles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from azul_records.core.game import entry_at
from azul_records.core.review import FAULTY_GRADES, Loss
from azul_records.games.classic.analysis.obstacles import obstacle
from azul_records.games.classic.notation.saved_review import review_of
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.rules.taking import is_legal


class Puzzle(Struct, frozen=True, gc=False):
    """`key` is the position's, so that progress outlives a file's name. `label` is the mistake's."""

    key: str
    player: str
    game: str
    label: str
    loss: Loss


def puzzles_in(game: Game, id: str) -> Iterator[Puzzle]:
    """Yields each reviewed mistake whose better move is legal."""
    for before, step in pairwise(game.steps):
        if not step.move or not step.player:
            continue
        position = before.position
        review = review_of(entry_at(game, step.round, step.move), len(position.boards))
        if not review or review.grade not in FAULTY_GRADES or not is_legal(position, review.best):
            continue
        if not obstacle(position.rules, has_deals=True):
            yield Puzzle(position.key, position.names[step.player - 1], id, step.label, review.loss)
