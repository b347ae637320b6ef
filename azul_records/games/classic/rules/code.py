"""Write a position as one line. docs/positions.md has the grammar, and `code_reading` the way back.

Users store codes, so what a code means must not change. The positions table joins these same pieces in bulk.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.ruleset import OFFICIAL, RuleSet
from azul_records.games.classic.rules.tiles import EMPTY

if TYPE_CHECKING:
    from azul_records.games.classic.rules.position import ClassicPosition

# The separators, from the widest to the narrowest.
FIELD = "/"
GROUP = ":"
ITEM = "."
NOTHING = "-"
NO_DEALS = "no-deals"
SPECIAL = "special"
SPARE = "+"  # between a floor and its spare slot


def position_code(position: ClassicPosition) -> str:
    """Returns the code of any position, unchecked."""
    fields = [turn_text(round_of(position), position.player, position.opener, position.marker_holder)]
    if position.phase == "draft" and position.factories is not None:
        fields.append(ITEM.join(map(tiles_text, position.factories)) + GROUP + tiles_text(position.center))
    else:
        fields.append(position.phase)
    fields += [_board_text(board, position.rules.wall) for board in position.boards]
    if not position.supply.is_pooled:
        fields.append(counts_text("bag", position.supply.bag))
        fields.append(counts_text("lid", position.supply.lid))
    fields += rule_words(position.rules, has_deals=position.factories is not None)
    if position.special:
        fields[fields.index(SPECIAL)] += GROUP + ITEM.join(map(tiles_text, position.special))
    return FIELD.join(fields)


def round_of(position: ClassicPosition) -> int:
    """Returns the round that is in play, or is about to be dealt."""
    if position.phase == "deal":
        return position.round + 1
    return position.round


def turn_text(round_number: int, player: int, opener: int, marker_holder: int | None) -> str:
    """Returns a code's first field, such as "r3p1o2m1"."""
    text = f"r{round_number}p{player}o{opener}"
    if marker_holder:
        text += f"m{marker_holder}"
    return text


def tiles_text(tiles: str) -> str:
    """Returns a heap as a code has it."""
    return tiles or NOTHING


def row_text(cells: str, wall: str) -> str:
    """Returns a wall row's colors. Only the standard wall shows their places by itself."""
    tiles = cells.replace(EMPTY, "")
    if wall != "standard" and tiles:
        return cells.replace(EMPTY, NOTHING)
    return tiles_text(tiles)


def counts_text(name: str, counts: Iterable[int]) -> str:
    """Returns a field such as "bag:7.10.6.8.9"."""
    return name + GROUP + ITEM.join(map(str, counts))


def rule_words(rules: RuleSet, *, has_deals: bool) -> list[str]:
    """Returns the fields that end a code: none for the official rules."""
    if rules is OFFICIAL and has_deals:
        return []
    words = []
    if rules.wall != OFFICIAL.wall:
        words.append(rules.wall)
    if rules.floor != rules.print.floor:
        words.append(f"{rules.floor}-floor")
    if rules.has_special_factories:
        words.append(SPECIAL)
    words += rules.quirks
    if rules.tiles != OFFICIAL.tiles:
        words.append(counts_text("tiles", rules.tiles))
    if rules.lost_tiles:
        words.append(counts_text("lost", [rules.lost_tiles]))
    if not has_deals:
        words.append(NO_DEALS)
    return words


def _board_text(board: Board, wall: str) -> str:
    lines = ITEM.join(map(tiles_text, board.lines))
    rows = ITEM.join(row_text(cells, wall) for cells in board.wall)
    floor = tiles_text(board.floor)
    if board.spare:
        floor += SPARE + tiles_text(board.spare.strip(EMPTY))
    return GROUP.join([str(board.score), lines, rows, floor])
