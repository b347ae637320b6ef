"""A position laid out as plain shapes, which the SVG writer and the painter both draw."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from azul_records import palette
from azul_records.palette import CARD, INK, MOTIFS, MUTED, PAPER, PLATE, RULE, TILE_COLORS, TILE_INKS
from azul_records.rules.position import Position
from azul_records.rules.tiles import EMPTY, LINES, MARKER, printed_color
from azul_records.view.frames import Marks
from azul_records.words import fitted, printable

_TILE, _PITCH, _GAP = 24, 27, 14
_BOARD_WIDTH, _BOARD_HEIGHT, _TABLE = 11 * _PITCH + 10, 8 * _PITCH + 12, 400
_HIGHLIGHT = "#1a9850"


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    radius: float
    fill: str | None
    outline: str | None = None
    stroke: float = 1


class Shape(NamedTuple):
    corners: list[tuple[float, float]]
    fill: str


class Label(NamedTuple):
    x: float
    y: float  # of the baseline
    text: str
    size: int
    color: str = INK
    anchor: str = "start"


class Scene(NamedTuple):
    width: int
    height: int
    items: list[Box | Shape | Label]


def _faded(color: str) -> str:
    return "#" + "".join(f"{round(255 - (255 - channel) * 0.2):02x}" for channel in bytes.fromhex(color[1:]))


def _tile(scene: Scene, x: float, y: float, tile: str, *, faint: bool = False, ring: bool = False) -> None:
    if tile == MARKER:
        scene.items.extend(
            [
                Box(x, y, _TILE, _TILE, 4, palette.MARKER_COLOR, INK),
                Label(x + _TILE / 2, y + 18, "1", 16, INK, "middle"),
            ]
        )
    elif tile == EMPTY:
        scene.items.append(Box(x, y, _TILE, _TILE, 4, PAPER, RULE))
    else:
        scene.items.append(Box(x, y, _TILE, _TILE, 4, _faded(TILE_COLORS[tile]) if faint else TILE_COLORS[tile]))
        for polygon in MOTIFS[tile]:
            scene.items.append(
                Shape(
                    [(x + a * _TILE / 20, y + b * _TILE / 20) for a, b in polygon], CARD if faint else TILE_INKS[tile]
                )
            )
    if ring:
        scene.items.append(Box(x - 1.5, y - 1.5, _TILE + 3, _TILE + 3, 5, None, _HIGHLIGHT, 2.5))


def _heap(scene: Scene, x: float, y: float, tiles: str, across: int) -> None:
    rows = math.ceil(len(tiles) / across)
    for place, tile in enumerate(tiles):
        _tile(
            scene,
            x + (place % across - min(across, len(tiles)) / 2) * _PITCH + 1.5,
            y + (place // across - rows / 2) * _PITCH + 1.5,
            tile,
        )


def _table(scene: Scene, position: Position, marks: Marks, top: float) -> None:
    middle, y = _GAP + _TABLE / 2, top + _TABLE / 2
    if position.factories is None:
        scene.items.append(Label(middle, y, "The deals of this game are unknown.", 14, MUTED, "middle"))
        return
    for number, tiles in enumerate(position.factories, 1):
        angle = 2 * math.pi * (number - 1) / len(position.factories)
        at_x, at_y = middle + 154 * math.sin(angle), y - 154 * math.cos(angle)
        is_source = bool(marks.move and marks.move[0] == str(number))
        scene.items.append(Box(at_x - 45, at_y - 45, 90, 90, 45, PLATE, _HIGHLIGHT if is_source else None, 2.5))
        scene.items.append(Label(at_x, at_y - 31, str(number), 11, MUTED, "middle"))
        _heap(scene, at_x, at_y, tiles, 2)
    _heap(scene, middle, y, MARKER * (position.marker_holder is None and position.phase != "over") + position.center, 6)


def _board(scene: Scene, position: Position, seat: int, marks: Marks, left: float, top: float) -> None:
    board, marks = position.boards[seat - 1], marks if marks.seat == seat else Marks()
    is_due = position.phase == "draft" and position.player == seat
    scene.items.append(Box(left, top, _BOARD_WIDTH, _BOARD_HEIGHT, 9, CARD, INK if is_due else RULE, 1.5))
    scene.items.append(Label(left + 12, top + 24, fitted(position.names[seat - 1], 24, "…").rstrip(), 15))
    scene.items.append(Label(left + _BOARD_WIDTH - 12, top + 26, str(board.score), 20, INK, "end"))
    for row, held, cells in zip(LINES, board.lines, board.wall, strict=True):
        y, fresh = top + 10 + row * _PITCH, marks.to_line if marks.move and marks.move[2] == str(row) else 0
        for place, tile in enumerate(held.ljust(row, EMPTY)):
            _tile(scene, left + 12 + (4 - place) * _PITCH, y, tile, ring=len(held) - fresh <= place < len(held))
        for column, cell in enumerate(cells, 1):
            is_printed = cell == EMPTY and position.rules.wall == "standard"
            tile = printed_color(row, column) if is_printed else cell
            _tile(scene, left + 28 + (4 + column) * _PITCH, y, tile, faint=is_printed, ring=(row, column) in marks.lit)
    for place, (tile, cost) in enumerate(zip(board.floor.ljust(7, EMPTY), position.rules.floor_costs, strict=True)):
        x, y = left + 12 + place * _PITCH, top + 16 + 6 * _PITCH
        _tile(scene, x, y, tile, ring=len(board.floor) - marks.to_floor <= place < len(board.floor))
        scene.items.append(Label(x + _TILE / 2, y + 39, f"−{cost}", 11, MUTED, "middle"))


def lay_out(
    position: Position, marks: Marks | None = None, caption: Sequence[str] = (), caption_lines: int | None = None
) -> Scene:
    """`caption_lines` fixes the room for the caption, so that the frames of an animation are of one size."""
    seats = len(position.boards)
    across, body = 1 if seats == 2 else 2, 2 * _BOARD_HEIGHT + _GAP
    width = _TABLE + 2 * _GAP + across * (_BOARD_WIDTH + _GAP)
    lines = [part for line in caption for part in textwrap.wrap(printable(line), int(width / 7.8))]
    room = len(lines) if caption_lines is None else caption_lines
    scene = Scene(width, body + 2 * _GAP + 19 * room + 4 * bool(room), [])
    scene.items.append(Box(0, 0, scene.width, scene.height, 0, PAPER))
    _table(scene, position, marks or Marks(), _GAP + (body - _TABLE) / 2)
    for index in range(seats):
        left, top = (
            _TABLE + 2 * _GAP + index % across * (_BOARD_WIDTH + _GAP),
            _GAP + index // across * (_BOARD_HEIGHT + _GAP),
        )
        _board(scene, position, index + 1, marks or Marks(), left, top)
    scene.items.extend(Label(_GAP, body + 2 * _GAP + 10 + 19 * row, line, 13) for row, line in enumerate(lines[:room]))
    return scene
