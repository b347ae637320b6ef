"""How the records of Queen's Garden are read and written."""

from __future__ import annotations

import re

from azul_records import games
from azul_records.core import values
from azul_records.core.errors import unreadable
from azul_records.core.normalizing import Spelling, pointer_to
from azul_records.core.notation import Notation
from azul_records.core.record import Document, Record, Stray
from azul_records.core.words import quoted
from azul_records.games.garden.rules import moves
from azul_records.games.garden.rules.hexagons import COLORS
from azul_records.games.garden.rules.record import GardenRecord, Round, Rules, spaced

_VARIANT_KEYS = ("variant", "side")
_NO_VARIANT = (None, False, "", "standard", "front", "none", "basic")
_LETTERS = {name: letter for letter, name in COLORS.names.items()}


class _WithStrays(GardenRecord, frozen=True, kw_only=True):
    strays: tuple[Stray, ...] = ()


def _pile(value: object) -> object:
    """Returns tiles in capitals with a space between them, also from a list of them."""
    if isinstance(value, list) and all(isinstance(tile, str) for tile in value):
        value = "".join(value)
    if not isinstance(value, str):
        return value
    heap = re.sub(r"[\s,]", "", value).upper()
    return spaced(heap) if re.fullmatch(f"({moves.HEXAGON})*", heap) else value


def _wheel(value: object) -> object:
    if not isinstance(value, dict):
        return value
    traits = [_LETTERS.get(str(trait).strip().lower(), str(trait).strip().upper()) for trait in value]
    if len(set(traits)) < len(traits):
        return value
    return dict(zip(traits, map(values.whole_number, value.values()), strict=True))


def _jokers(value: object) -> object:
    if not isinstance(value, dict) or len(set(map(values.word, value))) < len(value):
        return value
    return {values.word(kind): values.whole_number(count) for kind, count in value.items()}


class _Notation(Notation):
    def from_document(self, document: Document) -> Record:
        for path in ((), ("rules",), ("setup",)):
            holder = document.get(path[0]) if path else document
            if isinstance(holder, dict):
                for key in _VARIANT_KEYS:
                    self._check_variant((*path, key), holder.get(key))
        return super().from_document(document)

    def _check_variant(self, path: tuple[str, ...], value: object) -> None:
        if values.word(value) in _NO_VARIANT or (isinstance(value, str) and games.meant_by(value)):
            return
        message = (
            f"The variant {quoted(value)} is not supported. Only the standard game of {self.title.title} is, "
            "and not the variant on the back of the scoring board."
        )
        raise unreadable(message, "unsupported", pointer=pointer_to(path))


_SPELLING = Spelling(
    move=moves.spelled,
    is_move=moves.is_move,
    move_form=moves.MOVE_FORM,
    colors=COLORS,
    of_round={"wheel": _wheel, "piles": [_pile], "faces": [values.letters]},
    of_record={"setup": {"jokers": _jokers}},
)
NOTATION = _Notation(GardenRecord, _WithStrays, Round, Rules, _SPELLING)
