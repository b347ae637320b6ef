"""Playing a sequel."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from azul_records import games
from azul_records.core.errors import UsageError
from azul_records.core.event_position import EventPosition
from azul_records.core.record import Document
from azul_records.play.bots import Bot, Choosy, Merit
from azul_records.play.engine_bot import ENGINE_NAME, engine_bot
from azul_records.play.match_loop import BotGame, Play

if TYPE_CHECKING:
    from azul_records.play.match import Match


class SequelPlay(Play[EventPosition]):
    """`merit` is what the greedy bot makes of a legal move."""

    def __init__(self, game: str, merit: Merit):
        self._game = game
        self.merits = {"greedy": merit}

    @property
    def _title(self) -> games.Title:
        return games.BY_NAME[self._game]

    def bot(self, spec: str) -> Bot:
        if ENGINE_NAME.fullmatch(spec):
            return engine_bot(spec, self._game)
        if spec not in self.merits:
            known = "random, greedy, engine and cmd:COMMAND"
            raise UsageError(f"{self._title.title} has no {spec} bot: its players are {known}.")
        return Choosy(self.merits[spec])

    def obstacle(self, opening: EventPosition, match: Match) -> str | None:
        if match.wall is not None:
            return "A position brings its own side of the board, so --wall cannot be given too."
        if not opening.is_all_told:
            return (
                "This position is from an unfinished record that omits what lies face down, so it cannot be played on."
            )
        return None

    def end_round(self, game: BotGame, position: EventPosition) -> tuple[Document, EventPosition]:
        decisions = []
        while position.phase == "tiling":
            move, position = game.move(position)
            decisions.append((game.asked, move))
        fields = position.tiling_fields(decisions) | {"scores": position.end_round()[0].scores}
        return fields, position.score_round()

    def position_json(self, position: EventPosition) -> Document:
        fields = msgspec.to_builtins(position)
        del fields["names"]
        kinds = position.supply.colors.names
        fields["supply"] = {name: dict(zip(kinds, counts, strict=True)) for name, counts in fields["supply"].items()}
        return {"game": self._game, "code": position.code, **fields}
