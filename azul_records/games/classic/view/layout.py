"""A position of Azul as a scene. This is the one place where the board is laid out for the eye."""

from __future__ import annotations

from collections import Counter
from functools import lru_cache

from msgspec import Struct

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
from azul_records.view.palette import FACES
from azul_records.view.pieces import (
    FACTORY,
    HEAD,
    PAD,
    PITCH,
    TILE,
    board_head,
    board_panel_name,
    center_size,
    heap_parts,
    in_tray,
    note_at,
    on_plate,
    slot,
    source_panel_name,
    tallies,
    tile,
)
from azul_records.view.scene import Box, Choice, Group, Item, Label, Outline, Panel, Scene

_WALL_LEFT = PAD + 5 * PITCH + 12
_FLOOR_TOP = HEAD + 5 * PITCH + 7
_BOARD = (_WALL_LEFT + 5 * PITCH + PAD - 3, _FLOOR_TOP + TILE + PAD)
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


def move_choice(move: str, seat: int) -> Choice:
    """Returns the tiles and then the line that make a move."""
    target = "floor" if move[2] == FLOOR else f"line{move[2]}"
    sendings = [f"Send {TILES.names[color]} to factory {number}" for color, number in MOVES[move].spread]
    return Choice(
        str(move), (f"{source_panel_name(move[0])}/{move[1]}", f"{board_panel_name(seat)}/{target}", *sendings)
    )


def every_choice() -> list[Choice]:
    """Returns every move of every seat. A page gets this list once, and `open_choices` refers to it."""
    return [move_choice(move, seat) for seat in range(1, 5) for move in ACTIONS]


def open_choices(position: ClassicPosition) -> list[int]:
    """Returns the legal moves, as places in `every_choice`."""
    first = (position.player - 1) * len(ACTIONS)
    return [first + move_to_action(move) for move in position.legal_moves()]


def cell_choice(seat: int, row: int, column: int) -> Choice:
    """Returns the wall cell that sends a full line's tile to this column."""
    return Choice(str(column), (f"{board_panel_name(seat)}/cell{row}{column}",))


def _badge(kind: str) -> list[Item]:
    """A special factory's kind, at the foot of its plate."""
    word, _, color = kind.partition("-")
    top = FACTORY[1] - 14
    badge: list[Item] = [Box(20, top, 54, 16, "patch"), Label(20, top, 40 if color else 54, 16, "strong", word, 13)]
    return [*badge, tile(57, top + 2, color, size=12)] if color else badge


@lru_cache(maxsize=4096)
def _factory(number: int, tiles: str, was: str, taken: str, style: str, offered: str, kind: str) -> Panel:
    """`was` is what it held before the color `taken` left it; those tiles stay as ghosts."""
    items: list[Item] = [
        Box(0, 0, *FACTORY, f"plate {style}".strip(), "plate"),
        Label(0, 0, 16, 16, "number", str(number), 13),
    ]
    held = was or tiles
    for color, (x, y) in zip(held, on_plate(len(held)), strict=True):
        if color in tiles:
            items.append(tile(x, y, color, "option" if color in offered else "", color))
        else:
            items.append(tile(x, y, color, "taken" if color == taken else "gone"))
    spoken = f"Factory {number}: {describe_tiles(tiles)}"
    if kind:
        items += _badge(kind)
        spoken += f". It {'has left the ring' if kind == specials.GONE else specials.effect_of(kind)}"
    outline = Outline(source_panel_name(str(number)), *FACTORY, "factory", heap_parts(TILES, str(number), tiles))
    return Panel(outline, (Group(tuple(items), spoken),))


@lru_cache(maxsize=4096)
def _center(seats: int, tiles: str, has_marker: bool, arrived: str, ghosts: str, style: str, offered: str) -> Panel:
    width, height = center_size(seats)
    shown = [(MARKER, "", "")] if has_marker else []
    old = Counter(tiles) - Counter(arrived)
    for color in tiles:
        if color in offered:
            shown.append((color, "option", color))
        else:
            shown.append((color, "" if old[color] > 0 else "fresh", color))
        old[color] -= 1
    shown += [(color, "taken", "") for color in ghosts]
    items: list[Item] = [Box(0, 0, width, height, f"tray {style}".strip(), "plate")]
    for (art, tile_style, part), (x, y) in zip(shown, in_tray(len(shown), (width, height)), strict=True):
        items.append(tile(x, y, art, tile_style, part))
    spoken = f"Center: {describe_tiles(tiles)}{', and the marker' if has_marker else ''}"
    outline = Outline(source_panel_name(CENTER), width, height, "center", heap_parts(TILES, CENTER, tiles))
    return Panel(outline, (Group(tuple(items), spoken),))


def _table(position: ClassicPosition, factories: tuple[str, ...], marks: Marks) -> list[Panel]:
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
        was = (marks.was or "") if name == source else ""
        taken = color if name == source else ""
        kind = position.special[number - 1] if position.special else ""
        panels.append(_factory(number, tiles, was, taken, style_of(name), offered_at(name), kind))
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
    top = HEAD + (row - 1) * PITCH
    right = PAD + 5 * PITCH
    items: list[Item] = [Box(PAD - 3, top - 1.5, 5 * PITCH + 3, PITCH, f"line {style}".strip(), f"line{row}")]
    for place in range(row):
        x = right - (place + 1) * PITCH
        if place < len(held):
            items.append(tile(x, top, held[place], "fresh" if place >= len(held) - fresh else ""))
        else:
            items.append(slot(x, top))
    return Group(tuple(items), f"Line {row}: {describe_tiles(held)}")


@lru_cache(maxsize=4096)
def _wall_row(row: int, cells: str, printed: str, factor: int, styles: tuple[str, ...]) -> Group:
    items: list[Item] = []
    for column, cell, letter, style in zip(LINES, cells, printed, styles, strict=True):
        x = _WALL_LEFT + (column - 1) * PITCH
        y = HEAD + (row - 1) * PITCH
        part = f"cell{row}{column}"
        if cell != EMPTY:
            items.append(tile(x, y, cell, style, part))
        elif letter != EMPTY:
            items.append(tile(x, y, letter, "faint", "" if style else part))
            if style:
                items.append(Box(x, y, TILE, TILE, f"line {style}", part))
            if factor > 1:
                items.append(Label(x, y, TILE, TILE, "strong", f"×{factor}", 14))
        else:
            items.append(slot(x, y, style, part))
    return Group(tuple(items), f"Wall row {row}: {describe_tiles(cells)}")


def _cell_styles(marks: Marks) -> list[tuple[str, ...]]:
    styles = [[""] * 5 for _ in LINES]
    for row, column in marks.cells:
        styles[row - 1][column - 1] = "option"
    for row, column in marks.lit:
        styles[row - 1][column - 1] = "lit placed" if (row, column) == marks.placed else "lit"
    return list(map(tuple, styles))


@lru_cache(maxsize=4096)
def _floor(floor: str, costs: tuple[int, ...], fresh: int, style: str, spare: str) -> Group:
    zone = Box(PAD - 3, _FLOOR_TOP - 3, FLOOR_SLOTS * PITCH + 3, TILE + 6, f"floor {style}".strip(), "floor")
    items: list[Item] = [zone]
    for place, cost in enumerate(costs):
        x = PAD + place * PITCH
        if place < len(floor):
            items.append(tile(x, _FLOOR_TOP, floor[place], "fresh" if place >= len(floor) - fresh else ""))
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
    *((f"cell{row}{column}", f"Row {row}, column {column}") for row in LINES for column in LINES),
)


@lru_cache(maxsize=16)
def _board_outline(seat: int, style: str) -> Outline:
    return Outline(board_panel_name(seat), *_BOARD, f"board seat-{seat} {style}".strip(), _BOARD_PARTS)


@lru_cache(maxsize=4096)
def _board(seat: int, name: str, board: Board, rules: RuleSet, marks: Marks, note: str, style: str) -> Panel:
    wall = rules.print
    groups = [board_head(name, board.score, _BOARD, _BOARD[0] - 90)]
    for row, held, cells, cell_styles in zip(LINES, board.lines, board.wall, _cell_styles(marks), strict=True):
        fresh = marks.to_line if marks.move and marks.move[2] == str(row) else 0
        groups.append(_line(row, held, fresh, _target_style(str(row), marks)))
        groups.append(_wall_row(row, cells, wall.cells[row - 1], wall.lettered_factor, cell_styles))
    groups.append(_floor(board.floor, rules.floor_costs, marks.to_floor, _target_style(FLOOR, marks), board.spare))
    groups.append(note_at((_BOARD[0] - PAD - 96, _FLOOR_TOP, 96, TILE), marks.points, note))
    return Panel(_board_outline(seat, style), tuple(groups))


def _boards(position: ClassicPosition, marks: Marks) -> list[Panel]:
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
        panels.append(_board(seat, name, board, position.rules, own, note, style))
    return panels


def _tallies(position: ClassicPosition) -> tuple[tuple[str, tuple[int, ...]], ...]:
    supply = position.supply
    if position.factories is None or supply.lost:
        return ()
    if supply.is_pooled:
        return (("Bag and lid", supply.bag),)
    return tallies(supply)


def lay_out(position: ClassicPosition, marks: Marks = NO_MARKS) -> Scene:
    """Returns the scene of any position, possible or not. A game without deals shows only its boards."""
    seats = len(position.boards)
    boards = _boards(position, marks)
    if position.factories is None:
        return Scene(tuple(boards), arrangements(0, FACTORY, None, seats, _BOARD), faces=FACES)
    ways = arrangements(len(position.factories), FACTORY, center_size(seats), seats, _BOARD)
    return Scene((*_table(position, position.factories, marks), *boards), ways, _tallies(position), FACES)
