"""Which games the kernel is given, and under which rules. This is plain Python, so it does little for each game."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from azul_records.games.classic.engine.layout import Array
from azul_records.games.classic.engine.replay.fields import rule_values
from azul_records.games.classic.notation.consistency import shape_problem
from azul_records.games.classic.notation.record import ClassicRecord, RecordWithStrays
from azul_records.games.classic.notation.start import rules_of, set_position
from azul_records.games.classic.rules.ruleset import rule_set

_HEAP = r"(?:-|[BYRKW]{1,36})"
_BOARD = (
    rf"\d{{1,4}}:{_HEAP}(?:\.{_HEAP}){{4}}:[-BYRKW]{{1,5}}(?:\.[-BYRKW]{{1,5}}){{4}}"
    r":(?:-|[BYRKW1]{1,7})(?:\+[-BYRKW1])?"
)
_COUNTS = r"\d\d?(?:\.\d\d?){4}"
_WORDS = r"(?:/[a-z][-a-z\d]{1,30}){0,30}"
# A code as `position_code` writes it, of a deal that is due or of a draft. The groups have the words for its rules.
_USUAL_CODE = re.compile(
    rf"r[1-9]\d?p[1-4]o[1-4](?:m[1-4])?/(?:deal|{_HEAP}(?:\.{_HEAP}){{4,8}}:{_HEAP})(?:/{_BOARD}){{2,4}}"
    rf"(?:/bag:{_COUNTS}/lid:{_COUNTS})?({_WORDS})(?:(?<=/special):[-.a-zA-Z]+)?({_WORDS}(?:/tiles:{_COUNTS})?)",
    re.ASCII,
)
HouseRules = tuple[tuple[str, ...], tuple[str, ...]]  # the quirks in a record's `rules`, and those with its start's


class _Terms(NamedTuple):
    """What is the same for all records with the same `rules`, and the same words at the end of their start."""

    row: int
    house_rules: HouseRules | None
    adds_to_start: bool  # whether the start must be possible under more quirks than it names


class Admission:
    """`records` has None for a game that is left to the referee. `house_rules` is by the games' places."""

    def __init__(self, games: Sequence[object], quirks: Sequence[str]):
        self._quirks = quirks
        self._table = [rule_values(rule_set(quirks=quirks))]
        self._rows = np.zeros(len(games), np.intp)
        self._terms: dict[tuple[bytes, tuple[str, ...]], _Terms] = {}
        self.house_rules: dict[int, HouseRules] = {}
        self.records = [
            game if isinstance(game, ClassicRecord) and type(game) is not RecordWithStrays else None for game in games
        ]
        for index, record in enumerate(self.records):
            if record and (record.rules or record.start is not None):
                self.records[index] = self._admitted(index, record)

    def rules(self) -> Array:
        """Returns each game's rules as the kernel reads them, or one row for all."""
        table = np.array(self._table)
        return table[self._rows] if len(table) > 1 else table

    def _admitted(self, index: int, record: ClassicRecord) -> ClassicRecord | None:
        words: tuple[str, ...] = ()
        if record.start is not None:
            code = _USUAL_CODE.fullmatch(record.start)
            if code is None and (code := _respelled(record.start)):
                record = replace(record, start=code.string)
            if code is None:
                return None
            words = code.groups()
        key = (msgspec.msgpack.encode(record.rules), words)
        terms = self._terms.get(key) or self._terms_of(record)
        if terms is None:
            return None
        self._terms[key] = terms
        if terms.adds_to_start and not _respelled(record.start):
            return None
        self._rows[index] = terms.row
        if terms.house_rules:
            self.house_rules[index] = terms.house_rules
        return record

    def _terms_of(self, record: ClassicRecord) -> _Terms | None:
        """Asks the referee's readers, once for all records of a kind."""
        if shape_problem(record):
            return None
        start = set_position(record.start)
        rules = rules_of(record, self._quirks)
        if start and (rules.copies_last_tiles or not start.shows_table):
            return None
        self._table.append(rule_values(rules))
        written = tuple(record.quirks)
        declared = rules_of(record).quirks
        house_rules = (written, declared) if declared else None
        return _Terms(len(self._table) - 1, house_rules, adds_to_start=start is not None and start.rules != rules)


@lru_cache(maxsize=4096)
def _respelled(code: str) -> re.Match[str] | None:
    """Has the referee's reader check a code and write it again. That takes as long as replaying twenty games."""
    position = set_position(code)
    return _USUAL_CODE.fullmatch(position.code) if position else None
