"""How Sintra's records are read and written."""

from __future__ import annotations

from azul_records.core import values
from azul_records.core.normalizing import Shape, Spelling
from azul_records.core.notation import Notation
from azul_records.core.record import Stray
from azul_records.games.sintra.rules import moves
from azul_records.games.sintra.rules.material import COLORS, QUIRKS
from azul_records.games.sintra.rules.record import Round, Rules, SintraRecord


class _WithStrays(SintraRecord, frozen=True, kw_only=True):
    strays: tuple[Stray, ...] = ()


_SETUP: Shape = {
    "side": values.letters,
    "colors": values.letters,
    "track": [values.whole_number],
    "strips": [[values.letters]],
}
_SPELLING = Spelling(
    move=values.letters,
    is_move=moves.is_move,
    move_form=moves.MOVE_FORM,
    colors=COLORS,
    of_round={"bag": values.whole_number, "lid": values.whole_number},
    of_record={"setup": _SETUP},
    rules={"quirks": QUIRKS},
    other_headings={"colours": "colors", "round colors": "colors", "tower": "lid"},
)
NOTATION = Notation(SintraRecord, _WithStrays, Round, Rules, _SPELLING)
