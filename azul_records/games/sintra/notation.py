"""How Sintra's records are read and written."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from msgspec import Meta

from azul_records.core import limits, values
from azul_records.core.normalizing import Spelling
from azul_records.core.notation import Notation
from azul_records.core.record import AnyRecord, AnyRound, Count, Moves, Part, Result, Stray
from azul_records.games.sintra.rules import moves
from azul_records.games.sintra.rules.material import QUIRKS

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


class SintraRecord(AnyRecord, frozen=True, kw_only=True):
    """One game of Stained Glass of Sintra as written."""

    game = "sintra"
    format: Literal["azul-sintra/1"]
    rules: Rules | None = None
    setup: Setup | None = None
    start: str | None = None
    rounds: Annotated[list[Round], Meta(max_length=limits.ROUNDS)]
    result: Result | None = None
    meta: dict[str, Any] | None = None


class _WithStrays(SintraRecord, frozen=True, kw_only=True):
    strays: tuple[Stray, ...] = ()


_SETUP = {
    "side": values.letters,
    "colors": values.letters,
    "track": [values.whole_number],
    "strips": [[values.letters]],
}
_SPELLING = Spelling(
    move=values.letters,
    is_move=moves.is_move,
    move_form=moves.MOVE_FORM,
    of_round={"bag": values.whole_number, "lid": values.whole_number},
    of_record={"setup": _SETUP},
    rules={"quirks": QUIRKS},
)
NOTATION = Notation(SintraRecord, _WithStrays, Round, Rules, _SPELLING)
