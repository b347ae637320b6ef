"""How Azul Duel's records are read and written."""

from __future__ import annotations

from azul_records.core import values
from azul_records.core.normalizing import Spelling
from azul_records.core.notation import Notation
from azul_records.core.record import Stray
from azul_records.games.duel.rules import moves
from azul_records.games.duel.rules.material import COLORS, SMALL_FACTORIES
from azul_records.games.duel.rules.record import DuelRecord, Round, Rules


class _WithStrays(DuelRecord, frozen=True, kw_only=True):
    strays: tuple[Stray, ...] = ()


_SPELLING = Spelling(
    move=values.letters,
    is_move=moves.parsed,
    move_form=moves.MOVE_FORM,
    colors=COLORS,
    of_round={
        "large": values.letters,
        "chips": [values.letters],
        "bag": values.whole_number,
        "lid": values.whole_number,
        "tiling": [[values.letters]],
    },
    of_record={"setup": {"goals": [values.word], "plates": [values.letters]}},
    factory_counts=(SMALL_FACTORIES,),
    other_headings={"large factory": "large", "tower": "lid"},
)
NOTATION = Notation(DuelRecord, _WithStrays, Round, Rules, _SPELLING)
