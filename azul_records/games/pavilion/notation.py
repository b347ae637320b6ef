"""How Summer Pavilion's records are read and written."""

from __future__ import annotations

from azul_records.core import values
from azul_records.core.normalizing import Spelling
from azul_records.core.notation import Notation
from azul_records.core.record import Stray
from azul_records.games.pavilion.rules import moves
from azul_records.games.pavilion.rules.board import SIDES
from azul_records.games.pavilion.rules.record import PavilionRecord, Round, Rules
from azul_records.games.pavilion.rules.tiles import COLORS


class _WithStrays(PavilionRecord, frozen=True, kw_only=True):
    strays: tuple[Stray, ...] = ()


_SPELLING = Spelling(
    move=moves.spelled,
    is_move=moves.parsed,
    move_form=moves.MOVE_FORM,
    colors=COLORS,
    of_round={"supply": values.letters, "bag": values.whole_number},
    rules={"wall": SIDES},
    other_headings={"side": "wall"},
)
NOTATION = Notation(PavilionRecord, _WithStrays, Round, Rules, _SPELLING)
