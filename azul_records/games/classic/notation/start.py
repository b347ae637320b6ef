"""Where a record begins: with an empty board, or at the position in its `start`."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from azul_records.core.errors import BadPosition
from azul_records.core.words import listed, seat_labels
from azul_records.games.classic.notation.record import ClassicRecord, Round, Rules
from azul_records.games.classic.rules import setup
from azul_records.games.classic.rules.code_reading import names_opener
from azul_records.games.classic.rules.position import ClassicPosition, opening
from azul_records.games.classic.rules.ruleset import OFFICIAL, RuleSet, rule_set, with_more_quirks

_NO_RULES = Rules()


def set_position(start: object) -> ClassicPosition | None:
    """Returns the position of a `start` value, or None where there is none or its code is wrong."""
    if not isinstance(start, str):
        return None
    try:
        return ClassicPosition.from_code(start)
    except BadPosition:
        return None


def first_round(start: object) -> int:
    """Returns the number of the first entry of `rounds`, for a record with this `start`."""
    position = set_position(start)
    return position.first_round if position else 1


def is_mid_round(position: ClassicPosition | None) -> bool:
    """Returns whether a record that starts here finds its first round dealt already."""
    return position is not None and position.is_mid_round


def round_at(record: ClassicRecord, number: int) -> Round | None:
    """Returns the entry of the round with this number, where the record has one."""
    index = number - first_round(record.start)
    if 0 <= index < len(record.rounds):
        return record.rounds[index]
    return None


def has_deals(record: ClassicRecord) -> bool:
    """Returns whether the tiles on the table are known."""
    position = set_position(record.start)
    if position and (is_mid_round(position) or not record.rounds):
        return position.factories is not None
    return not record.rounds or record.rounds[0].factories is not None


def rules_of(record: ClassicRecord, quirks: Iterable[str] = ()) -> RuleSet:
    """Returns the rules of the record's start, or else of its `rules`, with the quirks of both and these."""
    declared = record.rules or _NO_RULES
    quirks = (*(declared.quirks or ()), *quirks)
    if position := set_position(record.start):
        return with_more_quirks(position.rules, quirks)
    if declared is _NO_RULES and not quirks:
        return OFFICIAL
    return rule_set(
        declared.wall or "standard",
        declared.tiles,
        quirks,
        declared.lost_tiles or 0,
        floor=declared.floor,
        special_factories=bool(declared.special_factories),
    )


def starting_position(record: ClassicRecord, quirks: Iterable[str] = ()) -> ClassicPosition:
    """Returns the position before anything that the record tells. For a record without a `shape_problem`.

    Raises BadPosition where a quirk that is not in the start's code makes the start impossible.
    """
    rules = rules_of(record, quirks)
    position = set_position(record.start)
    if position is None:
        return opening(rules, record.names)
    position = replace(with_rules(position, rules), names=seat_labels(record.names))
    # Once the marker is taken the table no longer shows who opened, so a code without it holds only a guess.
    is_guess = is_mid_round(position) and position.marker_holder and not names_opener(record.start or "")
    first = record.rounds[0].first if record.rounds else None
    if is_guess and first and first <= len(position.boards):
        return replace(position, opener=first)
    return position


def with_rules(position: ClassicPosition, rules: RuleSet) -> ClassicPosition:
    """Returns a set position under these rules. Raises BadPosition where they make it impossible."""
    if rules == position.rules:
        return position
    position = replace(position, rules=rules)
    try:
        setup.check(position)
    except BadPosition as error:
        raise BadPosition(f"With {listed(rules.quirks)} this position cannot be. {error}") from None
    return position
