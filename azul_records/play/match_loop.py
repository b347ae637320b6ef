"""One game between bots, and what a game gives for playing it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import IllegalMove, UsageError
from azul_records.core.position import Position
from azul_records.core.record import AnyRound, Document, Record, Result
from azul_records.core.words import quoted, seat_labels
from azul_records.play.bots import Bot, Forfeit, Merit

if TYPE_CHECKING:
    from azul_records.play.match import Match

P = TypeVar("P", bound=Position)
MOST_ROUNDS = 100  # a game need not ever end


class BotGame:
    """The bots in their seats. `rounds` gathers the record, and `asked` is the seat that was asked last."""

    def __init__(self, bots: Sequence[Bot], random: Random):
        self.bots = bots
        self.random = random
        self.asked = 1
        self.rounds: list[AnyRound] = []

    def move(self, position: P) -> tuple[str, P]:
        """Returns the move of the seat whose turn it is, as it is written, and the next position. Raises Forfeit."""
        self.asked = position.player
        answer = self.bots[self.asked - 1].choose(position, self.random)
        try:
            choice = position.choice(position.spelled(answer))  # what chance adds is not the player's to say
        except UsageError:
            raise Forfeit(f"answered {quoted(answer)}, which is not a move") from None
        try:
            move = position.written(choice, self.random)
            return move, position.play(move)
        except IllegalMove as error:
            raise Forfeit(f"played {choice}, which is illegal. {error.reason.removesuffix('.')}") from None

    def play_out(self, record: Record, deal_seed: str) -> tuple[Result, str | None]:
        """Play a new record's game into `rounds`. Returns its result, and perhaps a comment."""
        try:
            return self._play_rounds(games.of(record), games.of(record).referee.starting_position(record), deal_seed)
        except Forfeit as reason:
            self.bots[self.asked - 1].close()
            self.rounds[-1] = self.rounds[-1].with_chance_filed()
            others = [seat for seat in range(1, len(self.bots) + 1) if seat != self.asked]
            name = seat_labels(record.names)[self.asked - 1]
            return Result("forfeited", winners=others), f"{name} forfeits: it {reason}."

    def _play_rounds(self, title: games.Title, position: Position, deal_seed: str) -> tuple[Result, str | None]:
        while position.phase != "over":
            if position.is_stalled:
                return Result("stalled", position.scores), None
            if len(self.rounds) == MOST_ROUNDS:
                return Result("abandoned"), f"Stopped after {MOST_ROUNDS} rounds."
            if position.is_mid_round:
                round_ = title.notation.round(moves=[])
            else:
                round_ = title.notation.round(**position.random_deal(Random(f"{deal_seed} {position.round}")), moves=[])
                position = position.start_round(round_)
            self.rounds.append(round_)
            while position.is_playing:
                move, position = self.move(position)
                round_.moves.append(move)
            fields, position = title.play.end_round(self, position)
            self.rounds[-1] = replace(round_, **fields).with_chance_filed()
        return Result(scores=position.scores, winners=position.winners), None


class Play(Generic[P]):
    """What a game gives for matches. `merits` has what each simple bot makes of a legal move, the weakest bot first."""

    merits: Mapping[str, Merit]

    def bot(self, spec: str) -> Bot:
        """Returns the built-in player of this name, but for "random". Raises UsageError where the game lacks it."""
        raise NotImplementedError

    def check(self, match: Match) -> None:
        """Raises UsageError where the players cannot play by the match's rules."""

    def obstacle(self, opening: P, match: Match) -> str | None:
        """Returns why the match cannot be played from this position, if it cannot."""
        raise NotImplementedError

    def prepare(self, match: Match, remark: Callable[[str], None]) -> None:
        """Do once what every worker would need."""

    def end_round(self, game: BotGame, position: P) -> tuple[Document, P]:
        """Ask what the players choose after a round's last move, and score it. Raises Forfeit.

        Returns the further fields of the record's round, and the next position.
        """
        raise NotImplementedError

    def position_json(self, position: P) -> Document:
        """Returns a position as an outside program gets it."""
        raise NotImplementedError


AnyPlay = Play[Any]
