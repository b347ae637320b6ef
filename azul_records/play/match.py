"""Play and record games, refereed by our rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.record import AnyRecord
from azul_records.core.words import seat_labels
from azul_records.games import BASE
from azul_records.play.bots import Bot, Forfeit
from azul_records.play.entrants import Entrant
from azul_records.play.table import Table, play_of


class Match(Struct, frozen=True):
    """A game depends only on the match and its number.

    Seats rotate; with `paired`, each rotation meets the same deals. Each rotation starts from the next of `openings`.
    """

    entrants: list[Entrant]
    seed: int = 0
    wall: str = "standard"
    quirks: tuple[str, ...] = ()
    paired: bool = True
    move_seconds: float = 10
    openings: tuple[str, ...] = ()
    game: str = BASE.name
    special_factories: bool = False

    def __post_init__(self) -> None:
        play_of(self.game).check(self)
        self.seat_bots()  # none starts a program before its first turn

    def play(self, numbers: Iterable[int]) -> Iterator[AnyRecord]:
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

    def may_have_played(self, record: AnyRecord, number: int) -> bool:
        """Returns whether a record has the id and the players of the game with this number."""
        names = [self.entrants[index].name for index in self.seating(number)]
        return (record.game, record.id, record.names) == (self.game, f"{self.seed}-{number}", names)

    def play_one(self, number: int, bots: list[Bot]) -> AnyRecord:
        """Returns the game with this number, as the bots of `seat_bots` play it."""
        seats = len(bots)
        order = self.seating(number)
        # Equal bots on equal deals would only repeat each other's games.
        is_paired = self.paired and len({(entrant.spec, id(entrant.function)) for entrant in self.entrants}) > 1
        table = Table([bots[index] for index in order], Random(f"{self.seed} moves {number}"))
        names = [self.entrants[index].name for index in order]
        rotation = (number - 1) // seats
        deal_seed = f"{self.seed} deals {rotation if is_paired else number}"
        opening = self.openings[rotation % len(self.openings)] if self.openings else None
        play = play_of(self.game)
        record = play.new_record(self, names, opening, Random(f"{deal_seed} setup"))
        try:
            outcome = play.play_out(record, table, deal_seed)
        except Forfeit as reason:
            outcome = table.forfeit(seat_labels(names), reason)
        result, comment = outcome if isinstance(outcome, tuple) else (outcome, None)
        header = {"id": f"{self.seed}-{number}", "source": "azul-records", "comment": comment}
        return replace(record, **header, rounds=table.rounds, result=result)  # type: ignore[no-any-return]
