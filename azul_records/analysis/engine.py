"""What a game's engine gives, and why it cannot work on a game. Asking that does not load its search."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

from azul_records import games
from azul_records.analysis.advice import Advice, BestMove
from azul_records.core.errors import UsageError
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.record import Record
from azul_records.core.review import MoveReview
from azul_records.core.reviewed import position_hashes

P = TypeVar("P", bound=Position, contravariant=True)
_NO_DEALS = "it has no deals, so the other moves on offer are unknown"


class Engine(Protocol[P]):
    """A search. It is asked only about positions without an `obstacle`."""

    def obstacle(self, position: P) -> str | None:
        """Returns why it cannot search a game with this position's rules, if it cannot."""

    def is_compiled(self, seats: int) -> bool:
        """Returns whether the search for so many players would load at once."""

    def prepare(self, seats: int, remark: Callable[[str], None]) -> None:
        """Load this thread's search for so many players. If that means compiling it, say so."""

    def best_moves(self, position: P, count: int, nodes: int) -> list[BestMove]:
        """Returns up to `count` moves, best first."""

    def advise(self, position: P, count: int, nodes: int, played: str | None = None) -> Advice:
        """Returns the best moves with where they lead, and the same for `played`."""

    def grade(
        self, game: AnyGame, nodes: int, threads: ThreadPoolExecutor, on_move: Callable[[float], None]
    ) -> list[MoveReview]:
        """Returns a review of each move of a `reviewable` game. `on_move` hears which fraction is done."""


AnyEngine = Engine[Any]


def obstacle(position: Position) -> str | None:
    """Returns why no engine can search a game with this position's rules, if none can."""
    title = games.of(position)
    if title.engine is None:
        return f"the engine does not play {title.title}"
    return title.engine.obstacle(position) if position.shows_table else _NO_DEALS


def game_obstacle(game: AnyGame) -> str | None:
    """Returns why no engine can search the positions of a readable game, if none can."""
    assert game.record
    return obstacle(game.at("start")) if games.of(game.record).referee.has_deals(game.record) else _NO_DEALS


def engine_of(thing: Position | Record) -> AnyEngine:
    """Returns the engine of the game that a position or a record is of. Raises UsageError where that has none."""
    title = games.of(thing)
    if title.engine is None:
        raise UsageError(f"The engine does not play {title.title}.")
    return title.engine


def check_searchable(position: Position) -> None:
    """Raises UsageError, with the reason, unless an engine can choose a move here."""
    if reason := obstacle(position):
        raise UsageError(f"This position cannot be analyzed: {reason}.")
    if not position.is_playing:
        raise UsageError(f"There is no move to analyze. {games.of(position).referee.describe_turn(position)}")


def why_not(game: AnyGame) -> str | None:
    """Returns why no part of a game can be reviewed, if none can."""
    if game.start:
        if reason := game_obstacle(game):
            return reason
        if position_hashes(game):
            return None
    if not game.errors:
        return "it has no moves"
    first_line = str(game.errors[0]).partition("\n")[0]
    return f"it is {game.status} ({first_line})"
