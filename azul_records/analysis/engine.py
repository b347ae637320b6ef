"""What a game's engine gives, and why it cannot work on a game. Asking that does not load its search."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

from azul_records import games
from azul_records.analysis.advice import Advice, BestMove
from azul_records.core.errors import IllegalMove, UsageError
from azul_records.core.game import AnyGame
from azul_records.core.position import Position
from azul_records.core.record import Document, Record
from azul_records.core.review import MoveReview, SavedReviews

P = TypeVar("P", bound=Position, contravariant=True)
R = TypeVar("R", bound=Record)
_NO_DEALS = "it has no deals, so the other moves on offer are unknown"


class Engine(Protocol[P, R]):
    """A search, and the reviews that it saves in records. It is asked only about positions without an `obstacle`."""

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

    def reviewable(self, game: AnyGame) -> AnyGame:
        """Returns the game as far as a review follows it, which may be past a harmless error."""

    def position_hashes(self, game: AnyGame) -> tuple[str, ...]:
        """Returns, for each move that a review covers, a hash of that move and the position before it."""

    def saved_reviews(self, game: AnyGame) -> SavedReviews:
        """Returns the reviews in a readable game's record that still hold."""

    def with_reviews(self, record: R, reviews: Sequence[Document]) -> R:
        """Returns the record with these reviews on its first moves."""

    def remarks_on(self, game: AnyGame) -> list[str]:
        """Returns what the reader of a game's review must know about the record."""

    def describe_move(self, position: P, move: str) -> str:
        """Returns a legal move in words, such as "two red from factory 2 to line 4"."""

    def describe_turn(self, position: P) -> str:
        """Returns a sentence on what happens next."""

    def describe_outcome(self, final: P) -> str:
        """Returns a sentence on who has won, and why."""


AnyEngine = Engine[Any, Any]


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
        raise UsageError(f"There is no move to analyze. {engine_of(position).describe_turn(position)}")


def why_not(game: AnyGame) -> str | None:
    """Returns why no part of a game can be reviewed, if none can."""
    if game.start:
        if reason := game_obstacle(game):
            return reason
        if engine_of(game.start).position_hashes(game):
            return None
    if not game.errors:
        return "it has no moves"
    first_line = str(game.errors[0]).partition("\n")[0]
    return f"it is {game.status} ({first_line})"


def is_legal(position: Position, move: str) -> bool:
    """Returns whether a move of a saved review, which anyone may have edited, can be played here."""
    try:
        position.play(move)
    except (IllegalMove, UsageError):
        return False
    return True
