"""What a game's engine gives, and why it cannot work on a game. Asking that does not load its search."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from azul_records import games
from azul_records.analysis.endings import Comparison, Entry, Finding
from azul_records.analysis.outlook import Outlook
from azul_records.core.errors import UsageError
from azul_records.core.game import AnyGame, AnyStep
from azul_records.core.position import Position
from azul_records.core.record import Record
from azul_records.core.reviewed import position_hashes

P = TypeVar("P", bound=Position)
S = TypeVar("S", bound=AnyStep)
_NO_DEALS = "it has no deals, so the other moves on offer are unknown"


class Engine(Generic[P, S]):
    """A game's search, and what it can say of a mistake. It knows only what the player to move could know.

    It is asked only about positions without an `obstacle`. Under a budget of nodes, equal calls give equal results.
    """

    node_cost = 1  # how many nodes of a compiled search take as long as one of its own
    needs_processes = False  # to use several cores; a compiled search can do with threads
    accounts: Mapping[str, str]  # of its score sheets, each with its name as it stands after "your"

    def scaled(self, compiled_nodes: int) -> int:
        """Returns its own budget that stands for this one of a compiled search."""
        return max(1, compiled_nodes // self.node_cost)

    def obstacle(self, position: P) -> str | None:
        """Returns why it cannot search a game with this position's rules, if it cannot."""
        return None

    def is_compiled(self, seats: int) -> bool:
        """Returns whether the search for so many players would load at once."""
        return True

    def prepare(self, seats: int, remark: Callable[[str], None]) -> None:
        """Load this thread's search for so many players. If that means compiling it, say so."""

    def choose(self, position: P, nodes: int, seconds: float | None = None) -> str:
        """Returns the best move of `position.as_seen()` that it finds within both budgets."""
        raise NotImplementedError

    def outlooks(self, position: P, nodes: int, *, ranked: int = 1, also: str | None = None) -> list[Outlook]:
        """Returns up to `ranked` moves, best first, and then the legal move `also` unless it is among them."""
        raise NotImplementedError

    def margins(self, position: P, nodes: int) -> list[float]:
        """Returns by seat the final margin to expect."""
        raise NotImplementedError

    def other_deals(self, before: P, dealt: P, count: int) -> Sequence[P]:
        """Returns the round that `dealt` begins, as chance might have dealt it in so many other ways."""
        raise NotImplementedError

    def budget_for(self, position: P, nodes: int) -> int:
        """Returns what a review with this budget spends on a position."""
        return nodes

    def can_afford_rechecks(self, position: P) -> bool:
        """Returns whether a review searches a doubtful move again, on a larger budget."""
        return True

    def is_forced(self, position: P) -> bool:
        """Returns whether the player has no real choice."""
        return len(position.main_moves()) == 1

    def sheet_entries(self, before: P, step: S) -> Iterable[Entry]:
        """Returns what a step adds to the score sheet."""
        raise NotImplementedError

    def findings(self, comparison: Comparison[P, S]) -> Iterable[Finding]:
        """Returns the causes of a mistake that its two lines bear out."""
        raise NotImplementedError


AnyEngine = Engine[Any, Any]


def engine_of(thing: Position | Record) -> AnyEngine:
    """Returns the engine of the game that a position or a record is of."""
    return games.of(thing).engine


def obstacle(position: Position) -> str | None:
    """Returns why the engine cannot search a game with this position's rules, if it cannot."""
    return engine_of(position).obstacle(position) if position.shows_table else _NO_DEALS


def game_obstacle(game: AnyGame) -> str | None:
    """Returns why the engine cannot search the positions of a readable game, if it cannot."""
    assert game.record
    return obstacle(game.at("start")) if games.of(game.record).referee.has_deals(game.record) else _NO_DEALS


def check_searchable(position: Position) -> None:
    """Raises UsageError, with the reason, unless an engine can choose a move here."""
    if reason := obstacle(position):
        raise UsageError(f"This position cannot be analyzed: {reason}.")
    if not position.is_playing:
        raise UsageError(f"There is no move to analyze. {games.of(position).referee.describe_turn(position)}")
    if not position.main_moves():
        raise UsageError("This position cannot be analyzed: every move needs something that its record does not tell.")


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
