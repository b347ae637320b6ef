"""Where a player's lines, dome, floor and chips lie."""

from __future__ import annotations

from functools import lru_cache

from azul_records.core.tiles import MARKER
from azul_records.core.words import listed
from azul_records.games.duel.rules.board import CELLS, EMPTY, FLOOR_COSTS, LINES, MARKER_COST, SLOTS, letters_at
from azul_records.games.duel.rules.events import cell_part, chip_words
from azul_records.games.duel.rules.material import CELL_NAMES, COLORS
from azul_records.games.duel.rules.position import DuelPosition
from azul_records.games.duel.view.artwork import ART, CELL, CHIP_SIZE, chip, empty_cell
from azul_records.view.pieces import HEAD, PAD, board_panel, slot, tile
from azul_records.view.scene import Box, Group, Item, Label, Panel

_PITCH = 28
_PLATE = 2 * _PITCH + 4
_LINES_RIGHT = PAD + len(LINES) * _PITCH
_DOME_LEFT = _LINES_RIGHT + 10
_FLOOR_TOP = HEAD + 3 * (_PLATE + 2) + 8
_SIZE = (_DOME_LEFT + 3 * (_PLATE + 2) + PAD - 2, _FLOOR_TOP + 50)
_PARTS = (
    *((f"line{line}", f"Line {line}") for line in LINES),
    *((f"slot{number}", f"Slot {number}") for number in SLOTS),
    *((cell_part((row, column)), f"Row {row}, column {column}") for row in LINES for column in LINES),
    ("floor", "Floor"),
    ("chips", "Chips"),
)


def _offset(place: int) -> float:
    """Of a row or a column, from the dome's edge."""
    plates, within = divmod(place - 1, 2)
    return plates * (_PLATE + 2) + 3 + within * _PITCH


@lru_cache(maxsize=1024)
def _line(line: int, held: str) -> Group:
    top = HEAD + _offset(line)
    items: list[Item] = []
    for place in range(1, line + 1):
        at = (_LINES_RIGHT - place * _PITCH, top)
        items.append(tile(*at, ART + held[0], size=CELL) if place <= len(held) else slot(*at, size=CELL))
    items.append(Box(_LINES_RIGHT - line * _PITCH - 1, top - 1, line * _PITCH, _PITCH, "line", f"line{line}"))
    return Group(tuple(items), f"Line {line}: {COLORS.describe(held)}")


@lru_cache(maxsize=8192)
def _slot(number: int, plate: str, tiles: str) -> Group:
    top_row, left_column = CELLS[number][0]
    box = (_DOME_LEFT + _offset(left_column) - 3, HEAD + _offset(top_row) - 3, _PLATE, _PLATE)
    if not plate:
        return Group(
            (Box(*box, "slot", f"slot{number}"), Label(*box, "number", str(number), 14)), f"Slot {number}: free"
        )
    items: list[Item] = [Box(*box, "patch", f"slot{number}")]
    spoken = []
    for cell, shown, placed in zip(CELLS[number], plate, tiles, strict=True):
        at = (_DOME_LEFT + _offset(cell[1]), HEAD + _offset(cell[0]))
        if placed == EMPTY:
            items += empty_cell(*at, shown, cell_part(cell))
            spoken.append(f"empty {CELL_NAMES[shown]}")
        else:
            items.append(tile(*at, ART + placed, "", cell_part(cell), CELL))
            spoken.append(CELL_NAMES[placed])
    return Group(tuple(items), f"Slot {number}, clockwise: {', '.join(spoken)}")


@lru_cache(maxsize=2048)
def _floor(floor: str, has_marker: bool) -> Group:
    items: list[Item] = []
    places = [(PAD + place * _PITCH, cost) for place, cost in enumerate(FLOOR_COSTS)]
    arts = [ART + color for color in floor] + [""] * (len(FLOOR_COSTS) - len(floor))
    if has_marker:
        places.append((PAD + len(FLOOR_COSTS) * _PITCH + 12, MARKER_COST))
        arts.append(MARKER)
    for (left, cost), art in zip(places, arts, strict=True):
        items.append(tile(left, _FLOOR_TOP, art, size=CELL) if art else slot(left, _FLOOR_TOP, size=CELL))
        items.append(Label(left, _FLOOR_TOP + CELL + 1, CELL, 16, "cost", f"−{cost}", 12))
    items.append(Box(PAD - 1, _FLOOR_TOP - 1, len(FLOOR_COSTS) * _PITCH, _PITCH, "floor", "floor"))
    spoken = f"Floor: {COLORS.describe(floor)}"
    return Group(tuple(items), f"{spoken}. Has the marker" if has_marker else spoken)


@lru_cache(maxsize=2048)
def _chips(chips: tuple[str, ...]) -> Group:
    width = _SIZE[0] - PAD - _DOME_LEFT
    pitch = min(CHIP_SIZE + 1, (width - CHIP_SIZE) / max(1, len(chips) - 1))
    items: list[Item] = [Box(_DOME_LEFT, _FLOOR_TOP - 2, width, CHIP_SIZE + 2, "line", "chips")]
    for place, colors in enumerate(chips):
        items += chip(round(_DOME_LEFT + place * pitch, 1), _FLOOR_TOP - 1, colors)
    return Group(tuple(items), f"Chips: {listed(map(chip_words, chips)) or 'none'}")


def player_panel(position: DuelPosition, seat: int) -> Panel:
    """Returns one player's board."""
    board = position.boards[seat - 1]
    groups = [
        *(_line(*each) for each in enumerate(board.lines, 1)),
        *(_slot(number, board.plate(number), letters_at(board.dome, CELLS[number])) for number in SLOTS),
        _floor(board.floor, position.marker_holder == seat),
        _chips(board.chips),
    ]
    return board_panel(seat, position.names[seat - 1], board.score, _SIZE, _PARTS, groups)
