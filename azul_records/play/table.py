"""One game between bots, and what a game gives for playing it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from azul_records import games
from azul_records.core.errors import IllegalMove, UsageError
from azul_records.core.record import Result
from azul_records.core.words import quoted
from azul_records.play.bots import Bot, Forfeit

if TYPE_CHECKING:
    from azul_records.play.match import Match


class Table:
    """The bots in their seats. `rounds` gathers the record, and `asked` is the seat that was asked last."""

    def __init__(self, bots: Sequence[Bot], random: Random):
        self.bots = bots
        self.random = random
        self.asked = 1
        self.rounds: list[Any] = []

    def move(self, position: Any) -> tuple[str, Any]:
        """Returns the move of the seat whose turn it is, as it is written, and the next position. Raises Forfeit."""
        self.asked = position.player
        answer = self.bots[self.asked - 1].move(position, self.random)
        try:
            choice = position.choice(position.spelled(answer))  # what chance adds is not the player's to say
        except UsageError:
            raise Forfeit(f"answered {quoted(answer)}, which is not a move") from None
        try:
            move = position.written(choice, self.random)
            return move, position.play(move)
        except IllegalMove as error:
            raise Forfeit(f"played {choice}, which is illegal. {error.reason.removesuffix('.')}") from None

    def forfeit(self, names: Sequence[str], reason: Forfeit) -> tuple[Result, str]:
        """Returns the result and the comment of a game that the seat asked last has lost."""
        self.bots[self.asked - 1].close()
        others = [seat for seat in range(1, len(self.bots) + 1) if seat != self.asked]
        return Result("forfeited", winners=others), f"{names[self.asked - 1]} forfeits: it {reason}."


class Play:
    """A game's part "play"."""

    def bot(self, spec: str) -> Bot:
        """Returns the built-in player of this name, but for "random". Raises UsageError where the game lacks it."""
        raise NotImplementedError

    def check(self, match: Match) -> None:
        """Raises UsageError for a match that cannot be played."""
        raise NotImplementedError

    def prepare(self, match: Match, remark: Callable[[str], None]) -> None:
        """Do once what every worker would need."""

    def new_record(self, match: Match, names: Sequence[str], opening: str | None, random: Random) -> Any:
        """Returns a game's record before its first round."""
        raise NotImplementedError

    def play_out(self, record: Any, table: Table, deal_seed: str) -> Result | tuple[Result, str]:
        """Play the game into `table.rounds`. Returns the result, perhaps with a comment. Raises Forfeit."""
        raise NotImplementedError

    def position_json(self, position: Any) -> dict[str, Any]:
        """Returns a position as an outside program gets it."""
        raise NotImplementedError


def play_of(game: str) -> Play:
    """Returns the part "play" of the game with this name."""
    return games.BY_NAME[game].part("play")  # type: ignore[no-any-return]
