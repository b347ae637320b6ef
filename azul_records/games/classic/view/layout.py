"""A position of Azul as a scene. This is the one place where the board is laid out for the eye."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from azul_records.core.drafting import CENTER
from azul_records.core.tiles import MARKER
from azul_records.core.words import sentence_case
from azul_records.games.classic.rules import specials
from azul_records.games.classic.rules.actions import ACTIONS, move_to_action
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.moves import FLOOR, MOVES, target_name
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS, RuleSet
from azul_records.games.classic.rules.tiles import EMPTY, LINES, TILES, describe_tiles
from azul_records.view.arranging import arrangements
from azul_records.view.marks import Taken
from azul_records.view.pieces import (
    FACTORY,
    HEAD,
    PAD,
    PITCH,
    TILE,
    board_head,
    board_panel_name,
    center_group,
    center_size,
    factory_panels,
    heap_parts,
    slot,
    source_panel_name,
    tallies,
    tile,
)
from azul_records.view.scene import Box, Choice, Group, Item, Label, Outline, Panel, Scene

_WALL_LEFT = PAD + 5 * PITCH + 12
_FLOOR_TOP = HEAD + 5 * PITCH + 7
_BOARD = (_WALL_LEFT + 5 * PITCH + PAD - 3, _FLOOR_TOP + TILE + PAD)
CORNER = (_BOARD[0] - PAD - 96, _FLOOR_TOP, 96, TILE)


def take_part(move: str) -> str:
    """Returns the tiles that a move takes, as a part."""
    return f"{source_panel_name(move[0])}/{move[1]}"


def target_part(move: str) -> str:
    """Returns the part of its board that a move's tiles go to."""
    return "floor" if move[2] == FLOOR else f"line{move[2]}"


def cell_part(row: int, column: int) -> str:
    """Returns a wall's cell as a part of its board."""
    return f"cell{row}{column}"


def move_choice(move: str, seat: int) -> Choice:
    """Returns the tiles and then the line that make a move."""
    sendings = [f"Send {TILES.names[color]} to factory {number}" for color, number in MOVES[move].spread]
    return Choice(str(move), (take_part(move), f"{board_panel_name(seat)}/{target_part(move)}", *sendings))


def every_choice() -> list[Choice]:
    """Returns every move of every seat. A page gets this list once, and `open_choices` refers to it."""
    return [move_choice(move, seat) for seat in range(1, 5) for move in ACTIONS]


def open_choices(position: ClassicPosition) -> list[int]:
    """Returns the legal moves, as places in `every_choice`."""
    first = (position.player - 1) * len(ACTIONS)
    return [first + move_to_action(move) for move in position.legal_moves()]


@lru_cache(maxsize=1024)
def _special(factory: Panel, kind: str) -> Panel:
    """Returns a factory with its kind at the foot of its plate."""
    word, _, color = kind.partition("-")
    top = FACTORY[1] - 14
    badge: list[Item] = [Box(20, top, 54, 16, "patch"), Label(20, top, 40 if color else 54, 16, "strong", word, 13)]
    if color:
        badge.append(tile(57, top + 2, color, size=12))
    (plate,) = factory.groups
    effect = "has left the ring" if kind == specials.GONE else specials.effect_of(kind)
    return Panel(factory.outline, (Group((*plate.items, *badge), f"{plate.spoken}. It {effect}"),))


def _table(position: ClassicPosition, factories: tuple[str, ...], taken: Taken) -> list[Panel]:
    panels = factory_panels(TILES, "", factories, taken)
    for index, kind in enumerate(position.special):
        if kind:
            panels[index] = _special(panels[index], kind)
    size = center_size(len(position.boards))
    has_marker = position.phase != "over" and position.marker_holder is None
    outline = Outline(source_panel_name(CENTER), *size, "center", heap_parts(TILES, CENTER, position.center))
    return [*panels, Panel(outline, (center_group(TILES, "", position.center, has_marker, size, taken),))]


@lru_cache(maxsize=1024)
def _line(row: int, held: str) -> Group:
    top = HEAD + (row - 1) * PITCH
    right = PAD + 5 * PITCH
    items: list[Item] = [Box(PAD - 3, top - 1.5, 5 * PITCH + 3, PITCH, "line", f"line{row}")]
    for place in range(row):
        x = right - (place + 1) * PITCH
        items.append(tile(x, top, held[place]) if place < len(held) else slot(x, top))
    return Group(tuple(items), f"Line {row}: {describe_tiles(held)}")


@lru_cache(maxsize=4096)
def _wall_row(row: int, cells: str, printed: str, factor: int) -> Group:
    items: list[Item] = []
    for column, cell, letter in zip(LINES, cells, printed, strict=True):
        x = _WALL_LEFT + (column - 1) * PITCH
        y = HEAD + (row - 1) * PITCH
        part = cell_part(row, column)
        if cell != EMPTY:
            items.append(tile(x, y, cell, "", part))
        elif letter != EMPTY:
            items.append(tile(x, y, letter, "faint", part))
            if factor > 1:
                items.append(Label(x, y, TILE, TILE, "strong", f"×{factor}", 14))
        else:
            items.append(slot(x, y, "", part))
    return Group(tuple(items), f"Wall row {row}: {describe_tiles(cells)}")


@lru_cache(maxsize=4096)
def _floor(floor: str, costs: tuple[int, ...], spare: str) -> Group:
    items: list[Item] = [Box(PAD - 3, _FLOOR_TOP - 3, FLOOR_SLOTS * PITCH + 3, TILE + 6, "floor", "floor")]
    for place, cost in enumerate(costs):
        x = PAD + place * PITCH
        if place < len(floor):
            items.append(tile(x, _FLOOR_TOP, floor[place]))
        else:
            items += [slot(x, _FLOOR_TOP), Label(x, _FLOOR_TOP, TILE, TILE, "cost", f"−{cost}" if cost else "0", 13)]
    if spare:
        x = PAD + FLOOR_SLOTS * PITCH + 6
        free: list[Item] = [slot(x, _FLOOR_TOP), Label(x, _FLOOR_TOP, TILE, TILE, "cost", "0", 13)]
        items += free if spare == EMPTY else [tile(x, _FLOOR_TOP, spare)]
    return Group(tuple(items), f"Floor: {describe_tiles(floor)}{', and the marker' if MARKER in floor else ''}")


_BOARD_PARTS = (
    *((f"line{row}", sentence_case(target_name(str(row)))) for row in LINES),
    ("floor", "Floor"),
    *((cell_part(row, column), f"Row {row}, column {column}") for row in LINES for column in LINES),
)


@lru_cache(maxsize=4096)
def board_panel(seat: int, name: str, board: Board, rules: RuleSet) -> Panel:
    """Returns a player's board."""
    wall = rules.print
    groups = [board_head(name, board.score, _BOARD, _BOARD[0] - 90)]
    for row, held, cells in zip(LINES, board.lines, board.wall, strict=True):
        groups += [_line(row, held), _wall_row(row, cells, wall.cells[row - 1], wall.lettered_factor)]
    groups.append(_floor(board.floor, rules.floor_costs, board.spare))
    return Panel(Outline(board_panel_name(seat), *_BOARD, f"board seat-{seat}", _BOARD_PARTS), tuple(groups))


def _tallies(position: ClassicPosition) -> tuple[tuple[str, tuple[int, ...]], ...]:
    supply = position.supply
    if position.factories is None or supply.lost:
        return ()
    if supply.is_pooled:
        return (("Bag and lid", supply.bag),)
    return tallies(supply)


def scene_of(position: ClassicPosition, boards: Sequence[Panel], taken: Taken) -> Scene:
    """Returns the scene of any position, possible or not. A game without deals shows only its boards."""
    seats = len(boards)
    if position.factories is None:
        return Scene(tuple(boards), arrangements(0, FACTORY, None, seats, _BOARD))
    ways = arrangements(len(position.factories), FACTORY, center_size(seats), seats, _BOARD)
    return Scene((*_table(position, position.factories, taken), *boards), ways, _tallies(position))
