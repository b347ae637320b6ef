"""Where everything lies on Sintra's table and palaces."""

from __future__ import annotations

from functools import lru_cache

from msgspec.structs import replace

from azul_records.core.drafting import CENTER
from azul_records.core.tiles import MARKER, with_item
from azul_records.core.words import counted
from azul_records.games.sintra.rules.board import EMPTY, Column
from azul_records.games.sintra.rules.material import COLORS, COLUMNS, JOKER, STRIP_SIZE, WINDOW_POINTS
from azul_records.games.sintra.rules.position import SintraPosition
from azul_records.view import pieces
from azul_records.view.marks import Marks, Taken
from azul_records.view.palette import MOTIFS, turned
from azul_records.view.pieces import HEAD, PAD, TILE, slot, swatch, tile
from azul_records.view.scene import Box, Face, Group, Item, Label, Outline, Panel, Scene

ART = "sintra-"
NAMES = {**COLORS.names, JOKER: "joker"}
_LOOKS = {
    "B": ("#2f7fd0", "#dcecfb", MOTIFS["B"]),
    "Y": ("#f0c92e", "#7a5a00", MOTIFS["Y"]),
    "O": ("#ea7420", "#ffe9d2", turned(((10, 10), (7, 3), (13, 3)))),
    "P": ("#d6458c", "#ffe2f0", turned(((9, 9), (3.5, 8), (3.5, 3.5), (8, 3.5)))),
    "W": ("#c4dfe3", "#3f7880", (((3, 11), (11, 3), (14, 3), (3, 14)), ((8, 17), (17, 8), (17, 11), (11, 17)))),
    JOKER: ("#55585f", "#ffffff", turned(((10, 10), (8.4, 8.4), (10, 2), (11.6, 8.4)))),
}
FACES = tuple(Face(ART + art, name, *_LOOKS[art]) for art, name in NAMES.items())

_ACROSS = 39
_DOWN = 31
_STRIP_WIDTH = TILE + 6
_STRIP_TOP = HEAD + 24
_BACK_TOP = _STRIP_TOP + STRIP_SIZE * _DOWN + 7
_WINDOW_TOP = _BACK_TOP + 12
_TRACK_TOP = _WINDOW_TOP + 2 * _DOWN + 28
_INNER_WIDTH = len(COLUMNS) * _ACROSS - 4
_SIZE = (_INNER_WIDTH + 2 * PAD, _TRACK_TOP + 26 + PAD)
_BOARD_PARTS = (
    *((f"strip{number}", f"Strip {number}") for number in COLUMNS),
    *((f"{part}{number}", f"Window {number}") for part in ("window", "pane") for number in COLUMNS),
    ("glazier", "Return the glazier"),
    ("track", "Break them all, and stay"),
)


def _left_of(number: int) -> float:
    return PAD + (number - 1) * _ACROSS


def _strip(number: int, column: Column) -> list[Item]:
    left = _left_of(number)
    items: list[Item] = [Box(left, _STRIP_TOP, _STRIP_WIDTH, STRIP_SIZE * _DOWN + 4, "patch", f"strip{number}")]
    for place, (space, piece) in enumerate(zip(column.face, column.pieces, strict=True)):
        at = (left + 3, _STRIP_TOP + 3 + place * _DOWN)
        items += swatch(*at, ART + space) if piece == EMPTY else [tile(*at, ART + piece)]
    items += [
        tile(left + 7 * place, _BACK_TOP, ART + space, "printed", size=6.5) for place, space in enumerate(column.back)
    ]
    return items


@lru_cache(maxsize=8192)
def _column(number: int, column: Column) -> Group:
    items = _strip(number, column) if column.face else []
    for place in range(2):
        at = (_left_of(number) + 3, _WINDOW_TOP + 3 + place * _DOWN)
        piece = column.window[place : place + 1]
        items.append(tile(*at, ART + piece, "", f"window{number}") if piece else slot(*at, "", f"pane{number}"))
    points = str(WINDOW_POINTS[number - 1])
    items.append(Label(_left_of(number), _WINDOW_TOP + 2 * _DOWN + 2, _STRIP_WIDTH, 18, "strong", points, 14))
    wanted = [NAMES[space] for space, piece in zip(column.face, column.pieces, strict=False) if piece == EMPTY]
    strip = f"lacks {', '.join(wanted)}" if column.face else "has no strip"
    return Group(tuple(items), f"Column {number} {strip}; its window has {COLORS.describe(column.window)}")


@lru_cache(maxsize=2)
def _palace(side: str) -> Group:
    """On side A, two windows share a frame, as they share an ornament."""
    together = 2 if side == "A" else 1
    width = _STRIP_WIDTH + (together - 1) * _ACROSS
    return Group(
        tuple(Box(_left_of(first), _WINDOW_TOP, width, 2 * _DOWN + 22, "patch") for first in COLUMNS[::together])
    )


@lru_cache(maxsize=16)
def _glazier(column: int) -> Group:
    items: list[Item] = []
    for number in COLUMNS:
        at = (_left_of(number), HEAD, _STRIP_WIDTH, 21)
        if number == column:
            items += [Box(*at, "patch", "glazier"), Label(*at, "strong", f"▼{number}", 13)]
        else:
            items.append(Label(*at, "number", str(number), 13))
    return Group(tuple(items), f"The glazier is at column {column}")


@lru_cache(maxsize=256)
def _track(track: tuple[int, ...], steps: int, has_marker: bool) -> Group:
    width = _INNER_WIDTH - TILE
    pitch = width / len(track)
    items: list[Item] = [Box(PAD, _TRACK_TOP, width, 26, "patch", "track")]
    for place, cost in enumerate(track):
        at = (round(PAD + place * pitch, 1), _TRACK_TOP + 2, round(pitch, 1), 22)
        words = f"−{cost}" if cost and place == steps else str(cost)  # a phone has no room for every sign
        if place == steps:
            items += [Box(*at, "slot"), Label(*at, "strong", words, 12)]
        else:
            items.append(Label(*at, "cost", words, 11))
    spoken = f"{counted(steps, 'step')} of broken glass, which cost {track[steps]}"
    if has_marker:
        items.append(tile(PAD + width + 4, _TRACK_TOP, MARKER, size=25))
        spoken += ". Has the marker"
    return Group(tuple(items), spoken)


def board_of(position: SintraPosition, seat: int) -> Panel:
    """Returns a player's palace."""
    board = position.boards[seat - 1]
    columns = [_column(*each) for each in enumerate(board.columns, 1)]
    track = _track(position.rules.track, board.steps, position.marker_holder == seat)
    groups = [_palace(position.rules.side), _glazier(board.glazier), *columns, track]
    return pieces.board_panel(seat, position.names[seat - 1], board.score, _SIZE, _BOARD_PARTS, groups)


@lru_cache(maxsize=256)
def _round_colors(colors: str, to_come: int, width: float, top: float) -> Group:
    items: list[Item] = [
        Label(0, top, width, 20, "cost", f"This round: {NAMES[colors[-to_come]]}" if to_come else "", 13)
    ]
    first = len(colors) - to_come
    for place, color in enumerate(colors):
        style = ""
        if place < first:
            style = "gone"
        elif place == first:
            style = "lit"
        items.append(tile(4 + place * 27.5, top + 22, ART + color, style, size=23))
    return Group(tuple(items), f"Colors of the rounds left: {', '.join(map(NAMES.__getitem__, colors[first:]))}")


def _center(position: SintraPosition, taken: Taken) -> Panel:
    width, height = pieces.center_size(len(position.boards))
    has_marker = position.is_playing and position.marker_holder is None
    tray = pieces.center_group(COLORS, ART, position.center, has_marker, (width, height), taken)
    outline = Outline(
        "center",
        width,
        height + 50 + pieces.CLEAR_OF_THE_RING,
        "center",
        pieces.heap_parts(COLORS, CENTER, position.center),
    )
    return Panel(outline, (tray, _round_colors(position.rules.colors, len(position.colors_to_come), width, height + 2)))


def _before_turning(position: SintraPosition, marks: Marks) -> SintraPosition:
    """Returns the position after a take, but with the strip that it has completed still lying there, full."""
    if not isinstance(marks.was, SintraPosition):
        return position
    board = position.boards[marks.seat - 1]
    earlier = marks.was.boards[marks.seat - 1].columns[board.glazier - 1]
    window = board.columns[board.glazier - 1].window
    if window == earlier.window:
        return position
    tiles = marks.taken.tiles
    full = replace(earlier, pieces=earlier.pieces_with(tiles[0], len(tiles)), window=window)
    board = replace(board, columns=with_item(board.columns, board.glazier, full))
    return replace(position, boards=position.with_board(marks.seat, board))


def scene_of(position: SintraPosition, marks: Marks) -> Scene:
    """Returns the factories, the center with the rounds' colors, and the boards."""
    shown = _before_turning(position, marks)
    boards = [board_of(shown, seat) for seat in range(1, len(position.boards) + 1)]
    factories = pieces.factory_panels(COLORS, ART, position.factories, marks.taken)
    return pieces.drafting_scene(factories, _center(position, marks.taken), boards, position.supply)
