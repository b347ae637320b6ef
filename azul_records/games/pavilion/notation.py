"""How Summer Pavilion's records are read and written."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from msgspec import Meta

from azul_records.core import limits, values
from azul_records.core.normalizing import Spelling
from azul_records.core.notation import Notation
from azul_records.core.record import AnyRecord, AnyRound, Count, Moves, Part, Result, Stray
from azul_records.games.pavilion.rules import moves
from azul_records.games.pavilion.rules.board import SIDES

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


class PavilionRecord(AnyRecord, frozen=True, kw_only=True):
    """One game of Summer Pavilion as written."""

    game = "pavilion"
    format: Literal["azul-pavilion/1"]
    rules: Rules | None = None
    start: str | None = None
    rounds: Annotated[list[Round], Meta(max_length=limits.ROUNDS)]
    result: Result | None = None
    meta: dict[str, Any] | None = None


class _WithStrays(PavilionRecord, frozen=True, kw_only=True):
    strays: tuple[Stray, ...] = ()


_SPELLING = Spelling(
    move=moves.spelled,
    is_move=moves.parsed,
    move_form=moves.MOVE_FORM,
    of_round={"supply": values.letters, "bag": values.whole_number},
    rules={"wall": SIDES},
)
NOTATION = Notation(PavilionRecord, _WithStrays, Round, Rules, _SPELLING)
