"""Where everything lies on Summer Pavilion's table and boards. Angles are in degrees, clockwise from the top."""

from __future__ import annotations

import math
from functools import lru_cache

from azul_records.core.drafting import CENTER
from azul_records.core.tiles import MARKER
from azul_records.games.pavilion.rules.board import EMPTY, MIDDLE, ORNAMENT_TILES, OUTER_STARS, SIDES, SPACES, STARS
from azul_records.games.pavilion.rules.position import PavilionPosition
from azul_records.games.pavilion.rules.tiles import COLORS, SUPPLY_SIZE
from azul_records.view import pieces
from azul_records.view.marks import Taken
from azul_records.view.palette import MOTIFS, turned
from azul_records.view.pieces import CENTER_ACROSS, HEAD, PAD, PITCH, slot, tile
from azul_records.view.scene import Box, Face, Group, Item, Label, Outline, Panel, Scene, Tile

ART = "pavilion-"
_LOOKS = {
    "P": ("#8d3f9c", "#ffffff", turned(((10, 10), (8, 3.5), (12, 3.5)))),
    "G": ("#2f8a4c", "#ffffff", (((10, 10), (4, 10), (4, 4), (10, 4)), ((10, 10), (16, 10), (16, 16), (10, 16)))),
    "O": ("#ec8326", "#ffffff", turned(((4, 4), (16, 4), (14, 6), (6, 6)))),
    "Y": ("#f0c92e", "#5c4200", MOTIFS["Y"]),
    "B": ("#2a6bb5", "#ffffff", MOTIFS["B"]),
    "R": ("#c2352f", "#ffffff", MOTIFS["R"]),
}
_TILES = [Face(ART + color, name, *_LOOKS[color]) for color, name in COLORS.names.items()]
# An empty space shows its cost where a tile has its motif.
_SPACES = [Face(f"{ART}plain-{color}", name, *_LOOKS[color][:2], ()) for color, name in COLORS.names.items()]
FACES = (*_TILES, *_SPACES)

Point = tuple[float, float]
_EDGE = 36  # of a rhomb
_LENGTH = _EDGE * math.sqrt(3)
_SQUARE = round(0.92 * _LENGTH / math.sqrt(2), 1)  # what is narrowed to a rhomb, with a joint around it
_SIZE = (9 * _EDGE + 2 * PAD + 4, 402)
_BOARD_MIDDLE = (_SIZE[0] / 2, HEAD + 2.5 * _LENGTH)
_HAND_TOP = 362
_HAND_PITCH = 42
_ORNAMENT_TURNS = {"window": 0, "statue": 120, "pillar": 180}  # from the way in which their star lies
_BOARD_PARTS = (
    *((space, f"Space {space}") for space in SPACES),
    *((f"hand-{color}", f"{name.capitalize()} from the hand") for color, name in COLORS.names.items()),
    ("hand", "Hand"),
    ("pass", "Pass"),
)
_SUPPLY_PARTS = tuple((f"supply-{color}", f"Bonus: {name}") for color, name in COLORS.names.items())


def _towards(start: Point, angle: float, distance: float) -> Point:
    return start[0] + distance * math.sin(math.radians(angle)), start[1] - distance * math.cos(math.radians(angle))


def _around(middle: Point, size: float) -> tuple[float, float, float, float]:
    return round(middle[0] - size / 2, 1), round(middle[1] - size / 2, 1), size, size


def _direction(star: str) -> int:
    return 60 * OUTER_STARS.index(star) - 30


def _middle_of(star: str) -> Point:
    return _BOARD_MIDDLE if star == MIDDLE else _towards(_BOARD_MIDDLE, _direction(star), 3 * _EDGE)


@lru_cache(maxsize=8192)
def _star(side_name: str, star: str, tiles: str) -> Group:
    side = SIDES[side_name]
    middle = _middle_of(star)
    first_angle = 0 if star == MIDDLE else _direction(star) + 90
    items: list[Item] = []
    filled = []
    for place, number in enumerate(side.rings[star]):
        angle = (first_angle + 60 * place) % 360
        at = _towards(middle, angle, _LENGTH / 2)
        space = f"{star}{number}"
        color = tiles[number - 1]
        if color != EMPTY:
            items.append(Tile(*_around(at, _SQUARE), "", ART + color, space, angle))
            filled.append(f"{COLORS.names[color]} on {number}")
            continue
        items.append(Box(*_around(at, _SQUARE), "slot", space, angle))
        if side.own_color(star):
            items.append(Tile(*_around(at, _SQUARE), "faint", f"{ART}plain-{star}", rhomb=angle))
        items.append(Label(*_around(at, 20), "strong", str(side.costs[space]), 15))
    items += [Box(*_around(middle, 19), "disc"), Label(*_around(middle, 19), "number", star, 12)]
    return Group(tuple(items), f"Star {star}: {', '.join(filled) or 'empty'}")


@lru_cache(maxsize=2)
def _ornaments(side_name: str) -> Group:
    items: list[Item] = []
    for kind, star, _ in SIDES[side_name].ornaments:
        at = _around(_towards(_middle_of(star), _direction(star) + _ORNAMENT_TURNS[kind], 1.5 * _EDGE), 20)
        items += [Box(*at, "disc", f"{kind}-{star}"), Label(*at, "cost", f"+{ORNAMENT_TILES[kind]}", 11)]
    return Group(tuple(items))


@lru_cache(maxsize=4096)
def _hand(hand: str, has_passed: bool, may_pass: bool, has_marker: bool) -> Group:
    items: list[Item] = [Box(PAD - 3, _HAND_TOP, len(COLORS.letters) * _HAND_PITCH, 29, "line area", "hand")]
    for place, color in enumerate(dict.fromkeys(hand)):
        left = PAD + place * _HAND_PITCH
        items.append(tile(left, _HAND_TOP + 2, ART + color, "", f"hand-{color}", 25))
        items.append(Label(left + 25, _HAND_TOP + 8, 16, 20, "strong", str(hand.count(color)), 14))
    button = (_SIZE[0] - PAD - 66, _HAND_TOP, 66, 29)
    if has_passed:
        items.append(Label(*button, "number", "passed", 14))
    elif may_pass:
        items += [Box(*button, "trigger", "pass"), Label(*button, "on-trigger", "Pass", 14)]
    spoken = f"{'Passed, keeping' if has_passed else 'Hand:'} {COLORS.describe(hand)}"
    if has_marker:
        items.append(tile(PAD, HEAD + 4, MARKER, size=25))
        spoken += ". Has the marker"
    return Group(tuple(items), spoken)


def board_of(position: PavilionPosition, seat: int) -> Panel:
    """Returns a player's board."""
    board = position.boards[seat - 1]
    stars = [_star(position.side, *each) for each in zip(STARS, board.stars, strict=True)]
    may_pass = position.phase == "place" and position.player == seat
    hand = _hand(board.hand, board.has_passed, may_pass, position.marker_holder == seat)
    groups = [_ornaments(position.side), *stars, hand]
    return pieces.board_panel(seat, position.names[seat - 1], board.score, _SIZE, _BOARD_PARTS, groups)


@lru_cache(maxsize=4096)
def _supply(face_up: str, wild: str, top: float) -> Group:
    items: list[Item] = [
        Box(1, top, CENTER_ACROSS * PITCH + 7, 26 + 2 * PITCH, "patch", "supply"),
        Label(6, top, 50, 24, "cost", "Supply", 13),
        Label(100, top, 36, 24, "number", "Wild", 13),
        tile(141, top + 2, ART + wild, size=20),
    ]
    for place in range(SUPPLY_SIZE):
        row, column = divmod(place, CENTER_ACROSS)
        at = (6 + column * PITCH, top + 26 + row * PITCH)
        color = face_up[place : place + 1]
        items.append(tile(*at, ART + color, "", f"supply-{color}") if color else slot(*at))
    return Group(tuple(items), f"{COLORS.names[wild].capitalize()} is wild. Supply: {COLORS.describe(face_up)}")


def _center(position: PavilionPosition, taken: Taken) -> Panel:
    width, height = pieces.center_size(len(position.boards))
    has_marker = position.is_playing and position.marker_holder is None
    tray = pieces.center_group(COLORS, ART, position.center, has_marker, (width, height), taken)
    parts = (*pieces.heap_parts(COLORS, CENTER, position.center), ("supply", "Supply"), *_SUPPLY_PARTS)
    outline = Outline("center", width, height + 28 + 2 * PITCH + pieces.CLEAR_OF_THE_RING, "center", parts)
    return Panel(outline, (tray, _supply(position.face_up, position.wild, height + 2)))


def scene_of(position: PavilionPosition, taken: Taken) -> Scene:
    """Returns the factories, the center with the supply, and the boards."""
    boards = [board_of(position, seat) for seat in range(1, len(position.boards) + 1)]
    factories = pieces.factory_panels(COLORS, ART, position.factories, taken)
    return pieces.drafting_scene(factories, _center(position, taken), boards, position.supply)
