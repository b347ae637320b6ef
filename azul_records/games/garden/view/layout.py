"""Where everything lies on the table and the boards of Queen's Garden."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from azul_records.core.tiles import MARKER
from azul_records.core.words import counted, sentence_case
from azul_records.games.garden.rules import garden
from azul_records.games.garden.rules.board import EXPANSION_SPACES, TILE_SPACES
from azul_records.games.garden.rules.dealing import STACK_SIZES
from azul_records.games.garden.rules.garden import AREA_SIZE, CELL_NAMES, FACE_UP, FEATURES, SPOTS, Spot
from azul_records.games.garden.rules.hexagons import (
    EXPANSIONS,
    HEXAGONS,
    ITEMS,
    describe,
    hexagons_in,
    is_expansion,
    item_name,
)
from azul_records.games.garden.rules.position import GardenPosition
from azul_records.games.garden.rules.wheel import Wheel, describe_wheel
from azul_records.games.garden.view.artwork import ART, BACK, LAWN, PLOT, ROOM
from azul_records.view import pieces
from azul_records.view.arranging import above, arrangement, beside, grid_of
from azul_records.view.marks import Taken
from azul_records.view.pieces import HEAD, PAD
from azul_records.view.scene import Arrangement, Box, Group, Item, Label, Outline, Panel, Scene, Tallies, Tile

Point = tuple[float, float]
SUPPLY = "supply/plate"
_RADIUS = 19  # of a hexagon, to its corners
_HEIGHT = math.sqrt(3) * _RADIUS
_STORE_TOP = HEAD + 9 * _HEIGHT + 6
_BOARD = (14 * _RADIUS + 2 * PAD, round(_STORE_TOP + 2 * _HEIGHT + 12))
_STORE_PITCH = 33
_PANEL = (104, 104)  # of each pile, of the wheel and of the supply
_MIDDLE = (_PANEL[0] / 2, _PANEL[1] / 2)
_ON_A_PILE = ((0, -1), (-1, 0), (1, 0), (0, 1))
_BOARD_PARTS = (
    *((name, f"Area {name[0]}" if name[1] == "0" else f"Cell {name}") for name in CELL_NAMES),
    *((item, pieces.pictured(sentence_case(item_name(item)), "", [ART + item])) for item in ITEMS),
    ("store", "Store"),
    ("pass", "Pass"),
)


def pile_name(number: int) -> str:
    """Returns the name of a pile's panel."""
    return f"pile{number}"


def _square(middle: Point, radius: float) -> tuple[float, float, float, float]:
    return round(middle[0] - radius, 1), round(middle[1] - radius, 1), 2 * radius, 2 * radius


def _hexagon(middle: Point, art: str, part: str = "", style: str = "", radius: float = _RADIUS) -> Tile:
    return Tile(*_square(middle, radius), f"round {style}".strip(), art, part)


def _in_garden(spot: Spot) -> Point:
    across, down = spot
    return _BOARD[0] / 2 + 1.5 * _RADIUS * across, HEAD + _HEIGHT * (4.5 + down + across / 2)


@lru_cache(maxsize=8192)
def _area(area: int, kind: str, hexagons: tuple[str, ...]) -> Group:
    """`kind` is empty for the fountain's."""
    items: list[Item] = []
    filled = []
    for cell, hexagon in zip(garden.cells_of(area), hexagons, strict=True):
        at = _in_garden(SPOTS[cell])
        name = CELL_NAMES[cell]
        is_center = cell % AREA_SIZE == 0
        if hexagon:
            items.append(_hexagon(at, ART + hexagon, name))
            filled.append(f"{HEXAGONS.names[hexagon]} on {name}")
        elif is_center and (not area or kind in FACE_UP):
            (feature,) = (each for each in FEATURES if each.spot == SPOTS[cell])
            items.append(_hexagon(at, ART + feature.kind, feature.part))
        else:
            is_plot = kind == garden.EMPTY_AREA
            items.append(_hexagon(at, PLOT if is_plot else LAWN, style="faint"))
            items.append(Box(*_square(at, _RADIUS - 2), "line round", name))
            if is_center and is_plot:
                items.append(Label(*_square(at, 12), "number", str(area), 17))
            elif not is_plot:
                items.append(Label(*_square(at, 10), "cost", name, 11))
    return Group(tuple(items), f"Area {area}: {', '.join(filled)}" if filled else "")


_BETWEEN_AREAS = Group(
    tuple(
        _hexagon(_in_garden(feature.spot), ART + feature.kind, feature.part, radius=_RADIUS - 4)
        for feature in FEATURES
        if feature.spot not in SPOTS
    )
)


@lru_cache(maxsize=4096)
def _store(store: tuple[str, ...]) -> Group:
    """Two rows of six tiles, and beside them the expansions."""
    items: list[Item] = [Box(PAD - 4, _STORE_TOP - 1, _BOARD[0] - 2 * PAD + 8, 2 * _HEIGHT + 6, "patch", "store")]
    tiles = [item for item in store if not is_expansion(item)]
    expansions = [item for item in store if is_expansion(item)]
    for place in range(TILE_SPACES):
        row, column = divmod(place, TILE_SPACES // 2)
        at = (PAD + 15 + column * _STORE_PITCH, _STORE_TOP + 2 + (row + 0.5) * _HEIGHT)
        items.append(_slot(at, tiles[place : place + 1], PLOT, 17))
    for place in range(EXPANSION_SPACES):
        at = (_BOARD[0] - PAD - 48 + 29 * place, _STORE_TOP + 20 + 29 * place)
        items.append(_slot(at, expansions[place : place + 1], ROOM, 20))
    return Group(tuple(items), f"Store: {describe(store)}")


def _slot(at: Point, held: Sequence[str], empty: str, radius: float) -> Tile:
    if held:
        return _hexagon(at, ART + held[0], held[0], radius=radius)
    return _hexagon(at, empty, style="faint", radius=radius)


@lru_cache(maxsize=16)
def _corners(has_passed: bool, may_pass: bool, has_marker: bool) -> Group:
    items: list[Item] = []
    button = (_BOARD[0] - PAD - 80, _STORE_TOP - 50, 84, 44)
    if has_passed:
        items.append(Label(*button, "number", "passed", 14))
    elif may_pass:
        items += [Box(*button, "trigger", "pass"), Label(*button, "on-trigger", "Pass", 14)]
    if has_marker:
        items.append(pieces.tile(PAD, HEAD + 4, MARKER, size=25))
    facts = {"Has passed": has_passed, "Has the marker": has_marker}
    return Group(tuple(items), ". ".join(fact for fact, holds in facts.items() if holds))


def board_of(position: GardenPosition, seat: int) -> Panel:
    """Returns a player's garden, above their store."""
    board = position.boards[seat - 1]
    areas = [
        _area(area, kind, board.cells[garden.center_of(area) : garden.center_of(area + 1)])
        for area, kind in enumerate(["", *board.areas])
    ]
    is_to_move = position.is_playing and position.player == seat
    corners = _corners(board.has_passed and position.is_mid_round, is_to_move, position.marker_holder == seat)
    groups = [*areas, _BETWEEN_AREAS, _store(board.store), corners]
    return pieces.board_panel(seat, position.names[seat - 1], board.score, _BOARD, _BOARD_PARTS, groups)


def _on_pile(tiles: str, ghosts: tuple[str, ...]) -> Iterator[Tile]:
    """What has just been taken keeps its place."""
    left = list(hexagons_in(tiles))
    for (across, down), hexagon in zip(_ON_A_PILE, hexagons_in(HEXAGONS.sort(tiles + "".join(ghosts))), strict=False):
        at = (_MIDDLE[0] + 1.5 * _RADIUS * across, _MIDDLE[1] + _HEIGHT / 2 * down)
        if hexagon in left:
            left.remove(hexagon)
            yield _hexagon(at, ART + hexagon, hexagon)
        else:
            yield _hexagon(at, ART + hexagon, style="taken")


@lru_cache(maxsize=4096)
def _pile(number: int, tiles: str, face: str, is_to_come: bool, ghosts: tuple[str, ...]) -> Panel:
    radius = _PANEL[0] / 2
    items: list[Item] = [Label(0, 0, 16, 16, "number", str(number), 13)]
    spoken = f"Pile {number}: {describe(hexagons_in(tiles))}" if tiles else ""
    if tiles or face:
        items.append(_hexagon(_MIDDLE, BACK, radius=radius))
    elif is_to_come:
        items.append(_hexagon(_MIDDLE, ROOM, style="faint", radius=radius))
    items.append(Box(*_square(_MIDDLE, radius - 2), "line round", "plate"))
    if face:
        items.append(_hexagon(_MIDDLE, ART + "pavilion", EXPANSIONS[face]))
        items.append(_hexagon((_MIDDLE[0], _MIDDLE[1] - _HEIGHT + 1), ART + face, EXPANSIONS[face]))
        spoken = f"Pile {number}: {item_name(EXPANSIONS[face])}"
    elif ghosts and is_expansion(ghosts[0]):
        items.append(_hexagon(_MIDDLE, ART + ghosts[0], style="taken", radius=30))
    else:
        items += _on_pile(tiles, ghosts)
    shown = [EXPANSIONS[face]] if face else dict.fromkeys(hexagons_in(tiles))
    parts = [(item, f"{sentence_case(item_name(item))} from pile {number}") for item in shown]
    outline = Outline(pile_name(number), *_PANEL, "factory", (("plate", f"Pile {number}"), *parts))
    return Panel(outline, (Group(tuple(items), spoken),))


@lru_cache(maxsize=256)
def _wheel(wheel: Wheel) -> Panel:
    """The three sectors that score, each with its points."""
    items: list[Item] = [Box(0, 0, *_PANEL, "plate")]
    for row, sector in enumerate(wheel, -1):
        height = _MIDDLE[1] + 28 * row
        items.append(_hexagon((40, height), ART + sector.trait, radius=16))
        items.append(Label(*_square((69, height), 12), "strong", f"+{sector.points}", 16))
    if not wheel:
        items.append(Label(*_square(_MIDDLE, 30), "number", "Wheel", 14))
    spoken = f"The wheel gives {describe_wheel(wheel)}" if wheel else ""
    return Panel(Outline("wheel", *_PANEL, "factory", ()), (Group(tuple(items), spoken),))


@lru_cache(maxsize=64)
def _supply(expansions: int) -> Panel:
    items = (
        _hexagon((_MIDDLE[0], 42), BACK, "plate", radius=36),
        Label(0, 80, _PANEL[0], 20, "number", f"Supply: {expansions}", 14),
    )
    outline = Outline("supply", *_PANEL, "factory", (("plate", "Buy an expansion"),))
    return Panel(outline, (Group(items, f"Supply: {counted(expansions, 'expansion')}"),))


@lru_cache(maxsize=4)
def _arrangements(seats: int) -> tuple[Arrangement, ...]:
    count = STACK_SIZES[seats] + 2
    sizes = [*[_PANEL] * count, *[_BOARD] * seats]
    boards = [grid_of(seats, across, _BOARD) for across in dict.fromkeys((2, seats))]
    ways = [beside(grid_of(count, across, _PANEL, 2), grid) for across, grid in product((3, 2), boards)]
    for across, scale, grid in product((math.ceil(count / 2), count), (1, 1.3), boards):
        ways.append(above(grid_of(count, across, _PANEL, 2), grid, scale))
    return tuple(arrangement(way, sizes) for way in ways)


def taken_from(items: Sequence[str], piles: Sequence[int]) -> Taken:
    """Returns a take for a frame's marks: its items with spaces between them, and the digits of their piles."""
    return Taken("".join(map(str, piles)), tiles=" ".join(items))


def scene_of(position: GardenPosition, taken: Taken, tallies: Tallies) -> Scene:
    """Returns the wheel, a place for each pile of a round, the supply, and the boards."""
    seats = len(position.boards)
    sources = list(zip(map(int, taken.source), taken.tiles.split(), strict=True))
    piles = []
    for number in range(1, STACK_SIZES[seats] + 1):
        ghosts = tuple(item for pile, item in sources if pile == number)
        if number > len(position.piles):
            piles.append(_pile(number, "", "", True, ()))
        else:
            piles.append(_pile(number, position.piles[number - 1], position.faces[number - 1], False, ghosts))
    boards = [board_of(position, seat) for seat in range(1, seats + 1)]
    return Scene(
        (_wheel(position.wheel), *piles, _supply(position.spare_expansions), *boards), _arrangements(seats), tallies
    )
