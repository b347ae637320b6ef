"""A reviewed game's mistakes, as puzzles."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from azul_records.core.review import FAULTY_GRADES, Loss
from azul_records.games.classic.analysis.obstacles import obstacle
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.saved_reviews import saved_reviews
from azul_records.games.classic.rules.taking import is_legal


class Puzzle(Struct, frozen=True, gc=False):
    """`key` is the position's, so that progress outlives a file's name. `label` is the mistake's."""

    key: str
    player: str
    game: str
    label: str
    loss: Loss


def puzzles_in(game: Game, id: str) -> Iterator[Puzzle]:
    """Yields each reviewed mistake whose grade holds, and whose better move is legal."""
    saved = saved_reviews(game)
    if saved.is_outdated:
        return
    positions = [game.at("start"), *(step.position for step in game.steps)]
    moves = [(before, step) for before, step in zip(positions, game.steps, strict=False) if step.played]
    for (position, step), review in zip(moves, saved.by_move, strict=False):
        if not review or review.grade not in FAULTY_GRADES or not is_legal(position, review.best):
            continue
        if not obstacle(position.rules, has_deals=True):
            yield Puzzle(position.key, position.names[position.player - 1], id, step.label, review.loss)
