"""Playing a sequel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import UsageError
from azul_records.core.notation import notation_of
from azul_records.core.position import Position
from azul_records.core.record import Result
from azul_records.core.starting import new_record
from azul_records.play.bots import Bot, Choosy
from azul_records.play.table import Play, Table

if TYPE_CHECKING:
    from azul_records.play.match import Match


class SequelPlay(Play):
    """`merit` is what the greedy bot makes of a legal move."""

    def __init__(self, game: str, merit: Callable[[Any, str], float]):
        self._game = game
        self._merit = merit

    @property
    def _title(self) -> games.Title:
        return games.BY_NAME[self._game]

    def bot(self, spec: str) -> Bot:
        if spec != "greedy":
            name = spec.partition(":")[0]
            raise UsageError(f"{self._title.title} has no {name} bot: its players are random, greedy and cmd:COMMAND.")
        return Choosy(self._merit)

    def check(self, match: Match) -> None:
        if match.openings:
            raise UsageError(f"A game of {self._title.title} cannot start from a set position.")
        self.new_record(match, [entrant.name for entrant in match.entrants], None, Random(0))

    def new_record(self, match: Match, names: Sequence[str], opening: str | None, random: Random) -> Any:
        return new_record(self._title, names, match.wall, match.quirks, match.special_factories, random)

    def play_out(self, record: Any, table: Table, deal_seed: str) -> Result:
        position: Position = self._title.part("referee").position.start_of(record)
        notation = notation_of(record)
        while position.phase != "over":
            dealt = position.random_deal(Random(f"{deal_seed} {position.round}"))
            round_ = notation.round_from({**dealt, "moves": []})
            table.rounds.append(round_)
            position = position.start_round(round_)
            while position.is_playing:
                move, position = table.move(position)
                round_.moves.append(move)
            decisions = []
            while position.phase == "tiling":
                move, position = table.move(position)
                decisions.append((table.asked, move))
            scores = position.end_round()[0].scores
            table.rounds[-1] = replace(round_, **position.tiling_fields(decisions), scores=scores)
            position = position.score_round()
        return Result(scores=position.scores, winners=position.winners)

    def position_json(self, position: Position) -> dict[str, Any]:
        fields = msgspec.to_builtins(position)
        del fields["names"]
        letters = position.supply.colors.letters
        fields["supply"] = {name: dict(zip(letters, counts, strict=True)) for name, counts in fields["supply"].items()}
        return {"game": self._game, "code": position.code, **fields}
