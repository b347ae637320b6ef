"""A record of Summer Pavilion, as it is written."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from azul_records.core import limits
from azul_records.core.record import AnyRound, Count, Document, Moves, Part, Record, Result

Heap = Annotated[str, Meta(pattern=r"\A[PGOYBR]{0,20}\Z")]


class Round(AnyRound, frozen=True, kw_only=True):
    supply: Heap | None = None
    factories: list[Heap] | None = None
    bag: Count | None = None
    moves: Moves
    scores: list[int | None] | None = None
    comment: str | None = None


class Rules(Part, frozen=True):
    wall: Literal["standard", "gray"] | None = None


class PavilionRecord(Record, frozen=True, kw_only=True):
    """One game of Summer Pavilion as written."""

    game = "pavilion"
    format: Literal["azul-pavilion/1"]
    rules: Rules | None = None
    start: str | None = None
    rounds: Annotated[list[Round], Meta(max_length=limits.ROUNDS)]
    result: Result | None = None
    meta: Document | None = None
