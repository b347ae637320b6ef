"""Play and record games, refereed by our rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.errors import IllegalMove, UsageError
from azul_records.core.words import quoted
from azul_records.games.classic.notation.record import FORMAT, Record, Result, Round, Rules
from azul_records.games.classic.notation.start import is_mid_round, starting_position
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import Position, finish, is_last_round, score_round, written_scores
from azul_records.games.classic.rules.tiles import factory_count
from azul_records.games.classic.rules.tiling import legal_columns, tile
from azul_records.play.bots import Bot, Forfeit
from azul_records.play.entrants import Entrant

MOST_ROUNDS = 100  # a game need not ever end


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

    def __post_init__(self) -> None:
        if any(entrant.is_engine for entrant in self.entrants) and (self.quirks or self.wall != "standard"):
            raise UsageError("The engine plays only by the official rules, on the standard wall.")

    def play(self, numbers: Iterable[int]) -> Iterator[Record]:
        """Yields the games with these numbers, from 1."""
        with ExitStack() as stack:
            bots = [stack.enter_context(closing(bot)) for bot in self.seat_bots()]
            for number in numbers:
                yield self.game(number, bots)

    def seat_bots(self) -> list[Bot]:
        """Returns a bot for each entrant. The caller closes them."""
        return [entrant.start(self.move_seconds) for entrant in self.entrants]

    def seating(self, number: int) -> list[int]:
        """Returns for each seat of a game its entrant's index."""
        seats = len(self.entrants)
        return [(number - 1 + seat) % seats for seat in range(seats)]

    def game(self, number: int, bots: list[Bot]) -> Record:
        """Returns the game with this number, as the bots of `seat_bots` play it."""
        seats = len(bots)
        order = self.seating(number)
        # Equal bots on equal deals would only repeat each other's games.
        is_paired = self.paired and len({(entrant.spec, id(entrant.function)) for entrant in self.entrants}) > 1
        game = _Game([bots[index] for index in order], Random(f"{self.seed} moves {number}"))
        names = [self.entrants[index].name for index in order]
        rotation = (number - 1) // seats
        rules = Rules(wall=None if self.wall == "standard" else "gray", quirks=list(self.quirks) or None)
        header = Record(
            format=FORMAT,
            id=f"{self.seed}-{number}",
            source="azul-records",
            players=list(names),
            rules=None if rules == Rules() else rules,
            start=self.openings[rotation % len(self.openings)] if self.openings else None,
            rounds=[],
        )
        result, comment = game.play(starting_position(header), f"{self.seed} deals {rotation if is_paired else number}")
        return replace(header, comment=comment, rounds=game.rounds, result=result)


class _Game:
    def __init__(self, bots: list[Bot], random: Random):
        self.bots, self.random, self.asked = bots, random, 1
        self.rounds: list[Round] = []

    def play(self, position: Position, deal_seed: str) -> tuple[Result, str | None]:
        try:
            if is_mid_round(position):
                position = self._round(position, Round(moves=[]))
            while position.phase != "over":
                if not position.supply.total:
                    return Result("stalled", position.scores), None
                if len(self.rounds) == MOST_ROUNDS:
                    return Result("abandoned"), f"Stopped after {MOST_ROUNDS} rounds."
                dealer = Random(f"{deal_seed} {position.round}")
                position = position.deal(position.supply.draw(factory_count(len(self.bots)), dealer, position.rules))
                # Under these rules a reader cannot tell the opener without replaying the floors.
                first = position.opener if position.rules.opener == "marker-if-first" else None
                position = self._round(position, Round(first=first, factories=list(position.factories or ()), moves=[]))
        except Forfeit as reason:
            self.bots[self.asked - 1].close()
            others = [seat for seat in range(1, len(self.bots) + 1) if seat != self.asked]
            return Result("forfeited", winners=others), f"{position.names[self.asked - 1]} forfeits: it {reason}."
        return Result(scores=position.scores, winners=position.winners), None

    def _round(self, position: Position, round_: Round) -> Position:
        """Play out and score a round that is dealt."""
        self.rounds.append(round_)
        while position.phase == "draft":
            self.asked = position.player
            answer = self.bots[self.asked - 1].move(position, self.random)
            try:
                position = position.play(answer)
            except IllegalMove as error:
                raise Forfeit(f"played {Move(answer)}, which is illegal. {error.reason.removesuffix('.')}") from None
            except UsageError:
                raise Forfeit(f"answered {quoted(answer)}, which is not a move") from None
            round_.moves.append(str(Move(answer)))
        columns = (
            [self._columns(position, seat) for seat in range(1, len(self.bots) + 1)]
            if position.rules.wall == "gray"
            else None
        )
        scored = score_round(position, columns)[0]
        self.rounds[-1] = replace(round_, columns=columns, scores=written_scores(scored))
        return finish(scored) if is_last_round(scored) else scored

    def _columns(self, position: Position, seat: int) -> list[int | None]:
        self.asked = seat
        tiling = tile(position.boards[seat - 1], position.rules, partial(self._choose, position))
        chosen = {placed.row: placed.column for placed in tiling.placements}
        return [chosen.get(row) for row in range(1, 6)]

    def _choose(self, position: Position, wall: Sequence[str], line: int, color: str) -> int | None:
        legal = legal_columns(wall, line, color, position.rules)
        if len(legal) < 2:
            return legal[0] if legal else None
        return self.bots[self.asked - 1].column(position, self.asked, wall, line, legal, self.random)
