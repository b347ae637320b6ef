"""How the records of Queen's Garden are read and written."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from azul_records import games
from azul_records.core import values
from azul_records.core.errors import unreadable
from azul_records.core.handwriting import Handwriting
from azul_records.core.normalizing import Spelling, pointer_to
from azul_records.core.notation import Notation
from azul_records.core.record import Document, Record, Stray
from azul_records.core.words import listed, quoted
from azul_records.games.garden.rules import moves
from azul_records.games.garden.rules.dealing import PILE_SIZE
from azul_records.games.garden.rules.garden import FEATURE_KINDS
from azul_records.games.garden.rules.hexagons import COLORS, HEXAGONS, TRAITS
from azul_records.games.garden.rules.record import GardenRecord, Round, Rules, spaced
from azul_records.games.garden.rules.wheel import SECTORS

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


class _Handwriting(Handwriting):
    def is_heap(self, word: str) -> bool:
        return word.upper() in HEXAGONS.names

    def objection(self, key: str, value: object, seats: int) -> tuple[str, str] | None:
        if key == "wheel" and not _has_keys_among(_wheel(value), list(TRAITS), SECTORS):
            return "The wheel is three different colors or patterns, each with its points.", "Wheel: B 1, 3 2, yellow 2"
        if key == "jokers" and not _has_keys_among(_jokers(value), FEATURE_KINDS, None):
            return f"Jokers are given by name: {listed(FEATURE_KINDS)}.", "Jokers: fountain 1, statue 2"
        if key == "piles" and isinstance(value, list) and len(re.findall(r"\d", "".join(value[:1]))) >= 2 * PILE_SIZE:
            return "The piles need commas between them.", "Piles: B1 B2 B3 B4, Y1 Y1 G2 L3"
        return None


def _has_keys_among(value: object, known: Sequence[str], count: int | None) -> bool:
    return isinstance(value, dict) and value.keys() <= set(known) and count in (None, len(value))


class _Notation(Notation):
    @cached_property
    def handwriting(self) -> Handwriting:
        return _Handwriting(self.spelling)

    def from_document(self, document: Document) -> Record:
        self._check_variant(("variant",), document.get("variant"))
        for part in ("rules", "setup"):
            if isinstance(holder := document.get(part), dict):
                for key in _VARIANT_KEYS:
                    self._check_variant((part, key), holder.get(key))
        return super().from_document(document)

    def _check_variant(self, path: tuple[str, ...], value: object) -> None:
        if values.word(value) in _NO_VARIANT or (isinstance(value, str) and games.meant_by(value)):
            return
        message = (
            f"The record names a variant ({quoted(value)}). Only the standard game of {self.title.title} is "
            "supported, and not the one on the back of the scoring board."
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
