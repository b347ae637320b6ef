"""A reviewed game's mistakes, as puzzles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from msgspec import Struct

from azul_records.analysis.engine import game_obstacle
from azul_records.core.causes import CAUSES, UNEXPLAINED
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
    cause: str | None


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
            yield Puzzle(position.key, position.names[position.player - 1], id, step.label, review.loss, review.cause)


class Habit(Struct, frozen=True):
    """One cause of a player's mistakes, in words, with how many there are and the points that they lost."""

    cause: str
    words: str
    advice: str
    mistakes: int
    points: float


def habits_in(puzzles: Sequence[Puzzle]) -> list[Habit]:
    """Returns the causes of these mistakes, the costliest first. Those without a single cause come last."""
    habits = []
    for name, cause in CAUSES.items():
        if losses := [puzzle.loss.points for puzzle in puzzles if puzzle.cause == name]:
            habits.append(Habit(name, cause.habit, cause.advice, len(losses), round(sum(losses), 1)))
    return sorted(habits, key=lambda habit: (habit.cause == UNEXPLAINED, -habit.points))
