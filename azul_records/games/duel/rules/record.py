"""A record of Azul Duel, as it is written."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from azul_records.core import limits
from azul_records.core.record import AnyRound, Count, Document, Moves, Part, Player, Record, Result
from azul_records.games.duel.rules import moves

Heap = Annotated[str, Meta(pattern=r"\A[BYRKW]{0,20}\Z")]
Chip = Annotated[str, Meta(pattern=r"\A[BYRKW]{0,2}\Z")]
Plate = Annotated[str, Meta(pattern=r"\A[BYRKWJS]{4}\Z")]


class Setup(Part, frozen=True):
    goals: list[Literal["rows", "colors", "columns", "edge", "diagonals", "corners", "jokers", "specials"]]
    plates: list[Plate]


class Round(AnyRound, frozen=True, kw_only=True):
    large: Heap | None = None
    factories: list[Heap] | None = None
    chips: list[Chip] | None = None
    bag: Count | None = None
    lid: Count | None = None
    moves: Moves
    tiling: list[list[Annotated[str, Meta(pattern=rf"\A{moves.DECISION}\Z")]]] | None = None
    scores: list[int | None] | None = None
    comment: str | None = None

    @property
    def claims_scoring(self) -> bool:
        return self.tiling is not None or self.scores is not None


class Rules(Part, frozen=True):
    """The game has no options."""


class DuelRecord(Record, frozen=True, kw_only=True):
    """One game of Azul Duel as written."""

    game = "duel"
    format: Literal["azul-duel/1"]
    players: Annotated[list[str | Player], Meta(min_length=2, max_length=2)]
    rules: Rules | None = None
    setup: Setup | None = None
    start: str | None = None
    rounds: Annotated[list[Round], Meta(max_length=limits.ROUNDS)]
    result: Result | None = None
    meta: Document | None = None
