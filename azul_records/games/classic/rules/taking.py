"""A move: tiles taken from the table and put on a board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core import drafting
from azul_records.core.drafting import CENTER, FACTORY_SIZE, factory_count
from azul_records.core.tiles import MARKER, with_item
from azul_records.games.classic.rules import objections, specials
from azul_records.games.classic.rules.board import receive
from azul_records.games.classic.rules.moves import UNKNOWN, Move
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES, TILES

if TYPE_CHECKING:
    from azul_records.games.classic.rules.position import ClassicPosition

_LINE_NUMBER = {str(line): line for line in LINES}


class Take(Struct, frozen=True, gc=False):
    """What a move did. `to_floor` counts tiles that missed the line, whether or not the floor had room."""

    move: Move
    count: int
    to_line: int
    to_floor: int
    took_marker: bool
    leftovers: str


def unseen_tiles(position: ClassicPosition) -> tuple[int, ...]:
    """Returns, by color, the tiles that are neither on the table nor on a board."""
    heaps = [*(position.factories or ()), position.center]
    for board in position.boards:
        heaps += [*board.lines, *board.wall, board.floor, board.spare]
    in_sight = "".join(heaps)
    return tuple(total - in_sight.count(color) for color, total in zip(COLORS, position.rules.tiles, strict=True))


def _kind_at(position: ClassicPosition, source: str) -> str:
    return position.special[int(source) - 1] if position.special and source != CENTER else ""


def spread_endings(position: ClassicPosition, move: Move) -> list[str]:
    """Returns each way in which a move can end: where its leftovers go, or nothing at an ordinary source."""
    if _kind_at(position, move.source) != specials.SPREAD:
        return [""]
    rest = (position.factories or ())[int(move.source) - 1].replace(move.color, "")
    return specials.spreads(position.special, move.source, rest)


def _on_offer(position: ClassicPosition, move: Move, count: int | None) -> str:
    """Returns the tiles of a move's source. Where the table is unknown, those that are said to be taken."""
    source = move[0]
    if position.factories is not None:
        if source == UNKNOWN:
            raise objections.unnamed_source(position, move)
        tiles = position.center
        if source != CENTER:
            tiles = position.factories[int(source) - 1] if int(source) <= len(position.factories) else ""
        if move[1] not in tiles:
            raise drafting.not_on_offer(TILES, position.factories, position.center, source, move[1])
        return tiles
    if source.isdigit() and int(source) > factory_count(len(position.boards)):
        raise drafting.no_such_factory(source, len(position.boards))
    if count is None or count < 1 or (count > FACTORY_SIZE and source.isdigit()):
        raise objections.unlikely_count(move, count)
    return move[1] * count


def _table_after(
    position: ClassicPosition, move: Move, kind: str, rest: str
) -> tuple[tuple[str, ...] | None, str, str]:
    """Returns the factories, the center, and what has just gone there."""
    factories = position.factories
    source = move[0]
    if len(move) > 3 and kind != specials.SPREAD:
        raise objections.nothing_to_spread(move)
    if factories is None:
        return None, position.center, ""
    if source == CENTER:
        return factories, rest, ""
    if kind == specials.SPREAD:
        return specials.after_spread(factories, position.special, move, rest), position.center, ""
    keeps_all = not position.rules.leftovers_to_center and kind != specials.SPARE  # that one leaves the table
    if kind == specials.STAY or keeps_all:
        return drafting.with_tiles(factories, source, rest), position.center, ""
    return drafting.with_tiles(factories, source, ""), TILES.sort(position.center + rest), rest


def make_move(position: ClassicPosition, move: Move, count: int | None = None) -> tuple[ClassicPosition, Take]:
    """Play a move. `count` is the claimed size of the take, and its only measure where the table is unknown.

    Returns the next position and what the move did. Raises IllegalMove.
    """
    if position.phase != "draft":
        raise objections.no_more_moves(position)
    source = move[0]
    color = move[1]
    tiles = _on_offer(position, move, count)
    taken = tiles.count(color)
    if count is not None and count != taken:
        raise objections.wrong_count(move, count, taken)
    rules = position.rules
    seat = position.player
    boards = position.boards
    board = boards[seat - 1]
    line = _LINE_NUMBER.get(move[2])
    if line is not None and (color in board.wall[line - 1] or board.lines[line - 1].strip(color)):
        raise objections.barred_line(position, move, taken)

    kind = _kind_at(position, source)
    factories, center, leftovers = _table_after(position, move, kind, tiles.replace(color, ""))
    special = position.special
    if kind == specials.SPARE:
        special = drafting.with_tiles(special, source, specials.GONE)
        board = replace(board, spare=EMPTY)
    took_marker = source == CENTER and position.marker_holder is None
    marker = MARKER if took_marker and rules.marker_fills_slot(position.round) else ""
    board, to_line, spilled = receive(board, color, taken, line, marker)
    is_drafting = center or factories is None or any(factories)
    after = replace(
        position,
        boards=with_item(boards, seat, board),
        supply=position.supply.discard(spilled) if spilled and rules.keeps_floor_tiles else position.supply,
        factories=factories,
        center=center,
        phase="draft" if is_drafting else "tiling",
        player=seat % len(boards) + 1,
        marker_holder=seat if took_marker else position.marker_holder,
        special=special if is_drafting else (),
    )
    if factories is None and after.supply.is_pooled:  # a pool is whatever is out of sight
        after = replace(after, supply=replace(after.supply, bag=unseen_tiles(after)))
    return after, Take(move, taken, to_line, taken - to_line, took_marker, leftovers)
