"""Play and record games, refereed by our rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.record import Record
from azul_records.core.starting import Options, new_record
from azul_records.games import BASE, BY_NAME
from azul_records.play.bots import Bot
from azul_records.play.entrants import Entrant
from azul_records.play.match_loop import BotGame


class Match(Struct, frozen=True):
    """A game depends only on the match and its number.

    Seats rotate; with `paired`, each rotation meets the same deals. Each rotation starts from the next of `openings`.
    """

    entrants: list[Entrant]
    seed: int = 0
    wall: str | None = None
    quirks: tuple[str, ...] = ()
    paired: bool = True
    move_seconds: float = 10
    openings: tuple[str, ...] = ()
    game: str = BASE.name
    special_factories: bool = False

    def __post_init__(self) -> None:
        self.new_record([entrant.name for entrant in self.entrants], None, Random(0))
        BY_NAME[self.game].play.check(self)
        self.seat_bots()  # none starts a program before its first turn

    def new_record(self, names: Sequence[str], opening: str | None, random: Random) -> Record:
        """Returns a game's record before its first round. Raises UsageError for rules that the game does not have."""
        options = Options(self.wall or "standard", self.quirks, self.special_factories)
        return new_record(BY_NAME[self.game], names, options, random, opening)

    def play(self, numbers: Iterable[int]) -> Iterator[Record]:
        """Yields the games with these numbers, from 1."""
        with ExitStack() as stack:
            bots = [stack.enter_context(closing(bot)) for bot in self.seat_bots()]
            for number in numbers:
                yield self.play_one(number, bots)

    def seat_bots(self) -> list[Bot]:
        """Returns a bot for each entrant. The caller closes them."""
        return [entrant.start(self.game, self.move_seconds) for entrant in self.entrants]

    def seating(self, number: int) -> list[int]:
        """Returns for each seat of a game its entrant's index."""
        seats = len(self.entrants)
        return [(number - 1 + seat) % seats for seat in range(seats)]

    def may_have_played(self, record: Record, number: int) -> bool:
        """Returns whether a record has the id and the players of the game with this number."""
        names = [self.entrants[index].name for index in self.seating(number)]
        return (record.game, record.id, record.names) == (self.game, f"{self.seed}-{number}", names)

    def play_one(self, number: int, bots: list[Bot]) -> Record:
        """Returns the game with this number, as the bots of `seat_bots` play it."""
        seats = len(bots)
        order = self.seating(number)
        # Equal bots on equal deals would only repeat each other's games.
        is_paired = self.paired and len({(entrant.spec, id(entrant.function)) for entrant in self.entrants}) > 1
        game = BotGame([bots[index] for index in order], Random(f"{self.seed} moves {number}"))
        names = [self.entrants[index].name for index in order]
        rotation = (number - 1) // seats
        deal_seed = f"{self.seed} deals {rotation if is_paired else number}"
        opening = self.openings[rotation % len(self.openings)] if self.openings else None
        record = self.new_record(names, opening, Random(f"{deal_seed} setup"))
        result, comment = game.play_out(record, deal_seed)
        header = {"id": f"{self.seed}-{number}", "source": "azul-records", "comment": comment}
        return replace(record, **header, rounds=game.rounds, result=result)
