"""A record of Sintra, as it is written."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta

from azul_records.core import limits
from azul_records.core.record import AnyRound, Count, Document, Moves, Part, Record, Result

Strip = Annotated[str, Meta(pattern=r"\A[BYOPWJ]{5}/[BYOPWJ]{5}\Z")]


class Setup(Part, frozen=True, kw_only=True):
    side: Literal["A", "B"]
    colors: Annotated[str, Meta(pattern=r"\A[BYOPW]{6}\Z")]
    track: Annotated[list[Count], Meta(min_length=2, max_length=20)] | None = None
    strips: list[list[Strip]]


class Round(AnyRound, frozen=True, kw_only=True):
    factories: list[Annotated[str, Meta(pattern=r"\A[BYOPW]{0,20}\Z")]] | None = None
    bag: Count | None = None
    lid: Count | None = None
    moves: Moves
    scores: list[int | None] | None = None
    comment: str | None = None


class Rules(Part, frozen=True):
    quirks: list[Literal["zero-floor", "last-lap-tie-break"]] | None = None


class SintraRecord(Record, frozen=True, kw_only=True):
    """One game of Stained Glass of Sintra as written."""

    game = "sintra"
    format: Literal["azul-sintra/1"]
    rules: Rules | None = None
    setup: Setup | None = None
    start: str | None = None
    rounds: Annotated[list[Round], Meta(max_length=limits.ROUNDS)]
    result: Result | None = None
    meta: Document | None = None
