"""A position of Azul as a scene. This is the one place where the board is laid out for the eye."""

from __future__ import annotations

import math
from collections import Counter
from functools import lru_cache

from msgspec import Struct

from azul_records.core.words import counted, sentence_case
from azul_records.games.classic.rules.actions import ACTIONS, move_to_action
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.moves import CENTER, FLOOR, source_name, target_name
from azul_records.games.classic.rules.position import Position
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES, MARKER, describe_tiles, printed_color
from azul_records.view.arranging import arrangements
from azul_records.view.scene import Box, Choice, Group, Item, Label, Outline, Panel, Scene, Tile

_TILE, _PITCH, _PAD, _HEAD = 29, 32, 10, 38
_FACTORY = (94, 94)
_CENTER_ACROSS = 5
_WALL_LEFT = _PAD + 5 * _PITCH + 12
_FLOOR_TOP = _HEAD + 5 * _PITCH + 7
_BOARD = (_WALL_LEFT + 5 * _PITCH + _PAD - 3, _FLOOR_TOP + _TILE + _PAD)
Cell = tuple[int, int]


class Marks(Struct, frozen=True):
    """What to draw attention to. All but the move's source is about `seat`."""

    seat: int = 0
    move: str | None = None
    was: str | None = None  # what the move's source held before it
    to_line: int = 0
    to_floor: int = 0  # floor slots just filled, or just charged
    to_center: str = ""
    lit: tuple[Cell, ...] = ()
    placed: Cell | None = None
    points: int | None = None
    line: int | None = None  # a line at fault, or waiting for its column
    legal: tuple[str, ...] = ()  # moves to offer instead
    cells: tuple[Cell, ...] = ()  # wall cells to offer
    is_fault: bool = False
    winners: tuple[int, ...] | None = None  # of a game that stopped early, where nobody is to move any more
    factory: int | None = None  # the one being dealt


NO_MARKS = Marks()


def source_panel(source: str) -> str:
    return "center" if source == CENTER else f"factory{source}"


def board_panel(seat: int) -> str:
    return f"board{seat}"


def move_choice(move: str, seat: int) -> Choice:
    """Returns the tiles and then the line that make a move."""
    target = "floor" if move[2] == FLOOR else f"line{move[2]}"
    return Choice(str(move), (f"{source_panel(move[0])}/{move[1]}", f"{board_panel(seat)}/{target}"))


def every_choice() -> list[Choice]:
    """Returns every move of every seat. A page gets this list once, and `open_choices` refers to it."""
    return [move_choice(move, seat) for seat in range(1, 5) for move in ACTIONS]


def open_choices(position: Position) -> list[int]:
    """Returns the legal moves, as places in `every_choice`."""
    first = (position.player - 1) * len(ACTIONS)
    return [first + move_to_action(move) for move in position.legal_moves()]


def cell_choice(seat: int, row: int, column: int) -> Choice:
    """Returns the wall cell that sends a full line's tile to this column."""
    return Choice(str(column), (f"{board_panel(seat)}/cell{row}{column}",))


def _tile(x: float, y: float, art: str, style: str = "", part: str = "") -> Tile:
    return Tile(x, y, _TILE, _TILE, style, art, part)


def _slot(x: float, y: float, style: str = "", part: str = "") -> Box:
    return Box(x, y, _TILE, _TILE, f"slot {style}".strip(), part)


def _heap_parts(source: str, tiles: str) -> tuple[tuple[str, str], ...]:
    where = source_name(source)
    picks = [
        (color, f"{describe_tiles(color * tiles.count(color))} from {where}") for color in COLORS if color in tiles
    ]
    return (("plate", sentence_case(where)), *((part, sentence_case(words)) for part, words in picks))


@lru_cache(maxsize=4096)
def _factory(number: int, tiles: str, was: str, taken: str, style: str, offered: str) -> Panel:
    """`was` is what it held before the color `taken` left it; those tiles stay as ghosts."""
    items: list[Item] = [
        Box(0, 0, *_FACTORY, f"plate {style}".strip(), "plate"),
        Label(0, 0, 16, 16, "number", str(number), 13),
    ]
    corner = (_FACTORY[0] - _PITCH - _TILE) / 2
    held = was or tiles
    rows = max(2, math.ceil(len(held) / 2))  # a quirk's factory may hold more than four, which then overlap
    for place, color in enumerate(held):
        x = corner + place % 2 * _PITCH
        y = corner + place // 2 * _PITCH / (rows - 1)
        if color in tiles:
            items.append(_tile(x, y, color, "option" if color in offered else "", color))
        else:
            items.append(_tile(x, y, color, "taken" if color == taken else "gone"))
    spoken = f"Factory {number}: {describe_tiles(tiles)}"
    outline = Outline(source_panel(str(number)), *_FACTORY, "factory", _heap_parts(str(number), tiles))
    return Panel(outline, (Group(tuple(items), spoken),))


def _center_size(seats: int) -> tuple[int, int]:
    return _CENTER_ACROSS * _PITCH + 9, (seats + 2) * _PITCH + 9


@lru_cache(maxsize=4096)
def _center(seats: int, tiles: str, has_marker: bool, arrived: str, ghosts: str, style: str, offered: str) -> Panel:
    width, height = _center_size(seats)
    shown = [(MARKER, "", "")] if has_marker else []
    old = Counter(tiles) - Counter(arrived)
    for color in tiles:
        if color in offered:
            shown.append((color, "option", color))
        else:
            shown.append((color, "" if old[color] > 0 else "fresh", color))
        old[color] -= 1
    shown += [(color, "taken", "") for color in ghosts]
    top = (height - math.ceil(len(shown) / _CENTER_ACROSS) * _PITCH + 3) / 2
    left = (width - min(len(shown), _CENTER_ACROSS) * _PITCH + 3) / 2
    items: list[Item] = [Box(0, 0, width, height, f"tray {style}".strip(), "plate")]
    for place, (art, tile_style, part) in enumerate(shown):
        row, column = divmod(place, _CENTER_ACROSS)
        items.append(_tile(left + column * _PITCH, top + row * _PITCH, art, tile_style, part))
    spoken = f"Center: {describe_tiles(tiles)}{', and the marker' if has_marker else ''}"
    outline = Outline(source_panel(CENTER), width, height, "center", _heap_parts(CENTER, tiles))
    return Panel(outline, (Group(tuple(items), spoken),))


def _table(position: Position, factories: tuple[str, ...], marks: Marks) -> list[Panel]:
    source = marks.move[0] if marks.move else ""
    color = marks.move[1] if marks.move else ""

    def style_of(name: str) -> str:
        if name == str(marks.factory):
            return "source"
        if name != source:
            return ""
        is_absent = marks.is_fault and marks.legal and not any(move[:2] == source + color for move in marks.legal)
        return "wrong" if is_absent else "source"

    def offered_at(name: str) -> str:
        if not marks.legal:
            return ""
        return "".join(dict.fromkeys(move[1] for move in marks.legal if move[0] == name))

    panels = []
    for number, tiles in enumerate(factories, 1):
        name = str(number)
        was, taken = (marks.was or "", color) if name == source else ("", "")
        panels.append(_factory(number, tiles, was, taken, style_of(name), offered_at(name)))
    ghosts = color * (marks.was or "").count(color) if source == CENTER else ""
    has_marker = position.phase != "over" and position.marker_holder is None
    seats = len(position.boards)
    center = _center(seats, position.center, has_marker, marks.to_center, ghosts, style_of(CENTER), offered_at(CENTER))
    return [*panels, center]


def _target_style(target: str, marks: Marks) -> str:
    if str(marks.line) == target:
        return "wrong" if marks.is_fault else "source"
    if marks.legal and any(move[2] == target for move in marks.legal):
        return "option"
    return ""


@lru_cache(maxsize=1024)
def _line(row: int, held: str, fresh: int, style: str) -> Group:
    top = _HEAD + (row - 1) * _PITCH
    right = _PAD + 5 * _PITCH
    items: list[Item] = [Box(_PAD - 3, top - 1.5, 5 * _PITCH + 3, _PITCH, f"line {style}".strip(), f"line{row}")]
    for place in range(row):
        x = right - (place + 1) * _PITCH
        if place < len(held):
            items.append(_tile(x, top, held[place], "fresh" if place >= len(held) - fresh else ""))
        else:
            items.append(_slot(x, top))
    return Group(tuple(items), f"Line {row}: {describe_tiles(held)}")


@lru_cache(maxsize=4096)
def _wall_row(row: int, cells: str, is_printed: bool, styles: tuple[str, ...]) -> Group:
    items: list[Item] = []
    for column, cell, style in zip(LINES, cells, styles, strict=True):
        x = _WALL_LEFT + (column - 1) * _PITCH
        y = _HEAD + (row - 1) * _PITCH
        part = f"cell{row}{column}"
        if cell != EMPTY:
            items.append(_tile(x, y, cell, style, part))
        elif is_printed:
            items.append(_tile(x, y, printed_color(row, column), "faint", part))
        else:
            items.append(_slot(x, y, style, part))
    return Group(tuple(items), f"Wall row {row}: {describe_tiles(cells)}")


def _cell_styles(marks: Marks) -> list[tuple[str, ...]]:
    styles = [[""] * 5 for _ in LINES]
    for row, column in marks.cells:
        styles[row - 1][column - 1] = "option"
    for row, column in marks.lit:
        styles[row - 1][column - 1] = "lit placed" if (row, column) == marks.placed else "lit"
    return list(map(tuple, styles))


@lru_cache(maxsize=4096)
def _floor(floor: str, costs: tuple[int, ...], fresh: int, style: str) -> Group:
    zone = Box(_PAD - 3, _FLOOR_TOP - 3, FLOOR_SLOTS * _PITCH + 3, _TILE + 6, f"floor {style}".strip(), "floor")
    items: list[Item] = [zone]
    for place, cost in enumerate(costs):
        x = _PAD + place * _PITCH
        if place < len(floor):
            items.append(_tile(x, _FLOOR_TOP, floor[place], "fresh" if place >= len(floor) - fresh else ""))
        else:
            items += [_slot(x, _FLOOR_TOP), Label(x, _FLOOR_TOP, _TILE, _TILE, "cost", f"−{cost}", 13)]
    return Group(tuple(items), f"Floor: {describe_tiles(floor)}{', and the marker' if MARKER in floor else ''}")


@lru_cache(maxsize=4096)
def _head(name: str, score: int) -> Group:
    width, height = _BOARD
    items = (
        Box(0, 0, width, height, "card"),
        Label(_PAD, 4, width - 90, 30, "name", name, 19, "start"),
        Label(width - _PAD - 66, 4, 66, 30, "score", str(score), 26, "end"),
    )
    return Group(items, f"{name}, {counted(score, 'point')}")


@lru_cache(maxsize=256)
def _corner(points: int | None, note: str) -> Group:
    place = (_BOARD[0] - _PAD - 96, _FLOOR_TOP, 96, _TILE)
    if points is not None:
        return Group((Label(*place, "gain", f"{points:+}".replace("-", "−"), 24, "end"),))
    return Group((Label(*place, "note", note, 16, "end"),) if note else (), note)


_BOARD_PARTS = (
    *((f"line{row}", sentence_case(target_name(str(row)))) for row in LINES),
    ("floor", "Floor"),
    *((f"cell{row}{column}", f"Row {row}, column {column}") for row in LINES for column in LINES),
)


@lru_cache(maxsize=16)
def _board_outline(seat: int, style: str) -> Outline:
    return Outline(board_panel(seat), *_BOARD, f"board seat-{seat} {style}".strip(), _BOARD_PARTS)


@lru_cache(maxsize=4096)
def _board(
    seat: int, name: str, board: Board, wall: str, costs: tuple[int, ...], marks: Marks, note: str, style: str
) -> Panel:
    groups = [_head(name, board.score)]
    for row, held, cells, cell_styles in zip(LINES, board.lines, board.wall, _cell_styles(marks), strict=True):
        fresh = marks.to_line if marks.move and marks.move[2] == str(row) else 0
        groups.append(_line(row, held, fresh, _target_style(str(row), marks)))
        groups.append(_wall_row(row, cells, wall == "standard", cell_styles))
    groups.append(_floor(board.floor, costs, marks.to_floor, _target_style(FLOOR, marks)))
    groups.append(_corner(marks.points, note))
    return Panel(_board_outline(seat, style), tuple(groups))


def _boards(position: Position, marks: Marks) -> list[Panel]:
    winners = position.winners if marks.winners is None else marks.winners
    due = position.player if position.phase == "draft" and marks.winners is None else 0
    panels = []
    for seat, (name, board) in enumerate(zip(position.names, position.boards, strict=True), 1):
        own = marks if marks.seat == seat else NO_MARKS
        note = ""
        if seat in winners:
            note = "wins"
        elif seat == due:
            note = "to move"
        style = ""
        if own.is_fault:
            style = "faulty"
        elif seat in winners or (not winners and seat == (marks.seat or due)):
            style = "active"
        panels.append(_board(seat, name, board, position.rules.wall, position.rules.floor_costs, own, note, style))
    return panels


def _tallies(position: Position) -> tuple[tuple[str, tuple[int, ...]], ...]:
    supply = position.supply
    if position.factories is None or supply.lost:
        return ()
    if supply.is_pooled:
        return (("Bag and lid", supply.bag),)
    return ("Bag", supply.bag), ("Lid", supply.lid)


def lay_out(position: Position, marks: Marks = NO_MARKS) -> Scene:
    """Returns the scene of any position, possible or not. A game without deals shows only its boards."""
    seats = len(position.boards)
    boards = _boards(position, marks)
    if position.factories is None:
        return Scene(tuple(boards), arrangements(0, _FACTORY, None, seats, _BOARD))
    ways = arrangements(len(position.factories), _FACTORY, _center_size(seats), seats, _BOARD)
    return Scene((*_table(position, position.factories, marks), *boards), ways, _tallies(position))
