"""A reviewed game's mistakes, as puzzles."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec import Struct

from azul_records.analysis.engine import game_obstacle
from azul_records.core.game import AnyGame
from azul_records.core.review import FAULTY_GRADES, Loss
from azul_records.core.reviewed import is_legal
from azul_records.core.saved_reviews import saved_reviews


class Puzzle(Struct, frozen=True, gc=False):
    """`key` is the position's, so that progress outlives a file's name. `label` is the mistake's."""

    key: str
    player: str
    game: str
    label: str
    loss: Loss


def puzzles_in(game: AnyGame, id: str) -> Iterator[Puzzle]:
    """Yields each reviewed mistake whose grade holds, and whose better move is legal."""
    if not game.start or game_obstacle(game):
        return
    saved = saved_reviews(game)
    if saved.is_outdated:
        return
    positions = [game.at("start"), *(step.position for step in game.steps)]
    moves = [(before, step) for before, step in zip(positions, game.steps, strict=False) if step.played]
    for (position, step), review in zip(moves, saved.by_move, strict=False):
        if review and review.grade in FAULTY_GRADES and is_legal(position, review.best):
            yield Puzzle(position.key, position.names[position.player - 1], id, step.label, review.loss)
