"""A position's key: a hash of what bears on the rest of the game. Users store it, so its definition must not change.

Boards count from the seat to act, factories in any order, and a floor by its length alone. The first 12 of the 16 hex
digits cover all that is in sight, and the last four the bag.

The arithmetic takes whole numbers, or numpy arrays of uint64 for many positions at once.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from azul_records.games.classic.rules.code import rule_words
from azul_records.games.classic.rules.ruleset import RuleSet
from azul_records.games.classic.rules.tiles import EMPTY, tile_counts, tiles_number

if TYPE_CHECKING:
    from azul_records.games.classic.rules.position import ClassicPosition

Number = Any
DIGITS_IN_SIGHT = 12
PHASES = ("draft", "tiling", "deal", "over")
_ALL_BITS = 2**64 - 1
_BAG_BITS = 2**16 - 1
_TURN, _FACTORY, _BOARD, _BAG = range(1, 5)


def _hashed(kind: int, values: Iterable[Number]) -> Number:
    mixed: Number = kind
    for value in values:
        mixed = (((mixed * 0x9E3779B97F4A7C15) & _ALL_BITS) + value) & _ALL_BITS
    for factor in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
        mixed = ((mixed ^ (mixed >> 29)) * factor) & _ALL_BITS
    return mixed ^ (mixed >> 32)


def turn_term(phase: Number, round_number: Number, has_marker: Number, next_opener: Number, center: Number) -> Number:
    """`next_opener` counts from the seat to act, and `center` is five counts."""
    return _hashed(_TURN, [phase, round_number, has_marker, next_opener, *center])


def factory_term(tiles: Number) -> Number:
    """Returns what a factory adds to a key."""
    return _hashed(_FACTORY, [tiles])


def board_term(place: Number, score: Number, floor_items: Number, lines: Number, rows: Number) -> Number:
    """`place` counts from the seat to act. `lines` and `rows` are five of `tiles_number` each."""
    return _hashed(_BOARD, [place, score, floor_items, *lines, *rows])


def rules_term(rules: RuleSet, *, has_deals: bool) -> int:
    """Returns what the rules add to a key; 0 for the official ones."""
    words = rule_words(rules, has_deals=has_deals)
    return _words_term(words) if words else 0


def _special_term(position: ClassicPosition, acting: int) -> int:
    """Among special factories their order matters, and so does a spare slot that is still free."""
    seats = len(position.boards)
    free = [str((seat - acting) % seats) for seat, board in enumerate(position.boards, 1) if board.spare == EMPTY]
    return _words_term([*position.special, *(position.factories or ()), *free])


def _words_term(words: Iterable[str]) -> int:
    return int.from_bytes(hashlib.sha256(" ".join(words).encode()).digest()[:8], "big")


def bag_term(bag: Number) -> Number:
    """Returns a key's last digits, which stand for the bag."""
    return _hashed(_BAG, bag) & _BAG_BITS


def joined(terms: Number, bag: Number) -> Number:
    """Returns the key as a number, from the sum of the other terms and the bag's, which is 0 for an unknown bag."""
    return (terms & (_ALL_BITS - _BAG_BITS)) | bag


def position_key(position: ClassicPosition) -> str:
    """Returns 16 hex digits."""
    rules = position.rules
    seats = len(position.boards)
    next_opener = position.opener
    if position.phase == "deal":
        next_opener = position.player
    elif rules.opener != "same" and position.marker_holder:
        next_opener = position.marker_holder
    acting = position.player if position.phase == "draft" else next_opener
    terms = rules_term(rules, has_deals=position.factories is not None)
    terms += turn_term(
        PHASES.index(position.phase),
        position.round if rules.last_round else 0,
        position.phase == "draft" and position.marker_holder is None,
        (next_opener - acting) % seats,
        tile_counts(position.center),
    )
    terms += sum(factory_term(tiles_number(tiles)) for tiles in position.factories or () if tiles)
    if rules.has_special_factories:
        terms += _special_term(position, acting)
    for seat, board in enumerate(position.boards, 1):
        lines = map(tiles_number, board.lines)
        rows = map(tiles_number, board.wall)
        terms += board_term((seat - acting) % seats, board.score, len(board.floor), lines, rows)
    bag = 0 if position.supply.is_pooled else bag_term(position.supply.bag)
    return f"{joined(terms, bag):016x}"
