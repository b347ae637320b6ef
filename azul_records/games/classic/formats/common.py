"""What several importers share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from azul_records.core.drafting import CENTER
from azul_records.core.errors import unreadable
from azul_records.core.record import Document
from azul_records.games.classic.notation.record import FORMAT
from azul_records.sources.importing import mark_openers


def document(players: Sequence[object], rounds: list[Document], **fields: object) -> Document:
    """Returns a record, with `first` set wherever it is the record that decides who opens."""
    mark_openers(rounds)
    return {"format": FORMAT, "players": list(players), "rounds": rounds, **fields}


class Display:
    """The tiles on offer. It follows takes only to find where a round ends; judging them is the referee's job."""

    def __init__(self, factories: Sequence[str]):
        self.sources = {**{str(number): tiles for number, tiles in enumerate(factories, 1)}, CENTER: ""}

    @property
    def is_empty(self) -> bool:
        return not any(self.sources.values())

    def take(self, move: str) -> int:
        """Returns the number of tiles taken: 0 where the take is impossible."""
        tiles = self.sources.get(move[0], "")
        if move[1] in tiles:
            self.sources[move[0]] = ""
            self.sources[CENTER] += tiles.replace(move[1], "")
        return tiles.count(move[1])


def split_into_rounds(deals: Sequence[Sequence[str]], moves: Iterable[Document]) -> tuple[list[Document], bool]:
    """Rounds for a log that does not mark them, and whether the last one's table was emptied.

    Moves that come after an impossible take or after the last deal stay in that round, for the referee to find.
    """
    rounds: list[Document] = []
    table = Display(())
    is_lost = False
    for move in moves:
        if table.is_empty and not is_lost and len(rounds) < len(deals):
            table = Display(deals[len(rounds)])
            rounds.append({"factories": list(deals[len(rounds)]), "moves": []})
        if not rounds:
            raise unreadable("The log has moves but no deal.", "schema")
        rounds[-1]["moves"].append(move)
        is_lost = is_lost or not table.take(move["move"])
    return rounds, table.is_empty and not is_lost
