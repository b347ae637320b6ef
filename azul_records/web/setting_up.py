"""Set up a position by hand. A setup may be impossible on the way; its code says whether it is."""

from __future__ import annotations

import math
import re
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from azul_records.core.drafting import FACTORY_SIZE, factory_count
from azul_records.core.errors import BadPosition
from azul_records.core.position import Position
from azul_records.core.tiles import MARKER
from azul_records.games.classic.rules import code
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.code_reading import opener_before, parse_code
from azul_records.games.classic.rules.position import ClassicPosition, opening
from azul_records.games.classic.rules.ruleset import FLOOR_SLOTS, QUIRKS, rule_set
from azul_records.games.classic.rules.tiles import COLORS, EMPTY, LINES, printed_color, sort_tiles
from azul_records.view.packing import Json, Packer
from azul_records.view.views import view_of
from azul_records.web.refusals import Refusal

_PART = re.compile(r"(?:factory([1-9])|center|board([1-4]))/(plate|[BYRKW]|line[1-5]|cell[1-5]{2}|floor)")
Tiles = Annotated[str, Meta(pattern="^[BYRKW]{0,30}$")]
Five = Meta(min_length=5, max_length=5)


class Seat(Struct):
    lines: Annotated[list[Tiles], Five]
    wall: Annotated[list[Annotated[str, Meta(pattern=r"^[BYRKW.]{5}$")]], Five]
    floor: Annotated[str, Meta(pattern="^[BYRKW1]{0,7}$")] = ""
    score: Annotated[int, Meta(ge=-9999, le=9999)] = 0


class Setup(Struct):
    """`boards` and `factories` are cut or filled up to suit `seats`."""

    seats: Annotated[int, Meta(ge=2, le=4)] = 2
    wall: Literal["standard", "gray"] = "standard"
    quirks: list[str] = []
    round: Annotated[int, Meta(ge=1, le=200)] = 1
    player: Annotated[int, Meta(ge=1, le=4)] = 1
    factories: Annotated[list[Tiles], Meta(max_length=9)] = []
    center: Tiles = ""
    boards: Annotated[list[Seat], Meta(max_length=4)] = []


class Request(Struct, frozen=True):
    """A code to read, or else a setup, perhaps with a touch of the `brush` (a tile, or "" to erase) on a `part`."""

    code: Annotated[str, Meta(max_length=2000)] | None = None
    setup: Setup | None = None
    part: Annotated[str, Meta(max_length=30)] | None = None
    brush: Annotated[str, Meta(pattern="^[BYRKW1]?$")] = ""


def respond(request: Request) -> Json:
    """Returns the setup with its scene, its code and what is wrong with it. Raises an AzulError for a wrong code."""
    if request.code is not None:
        position = parse_code(request.code)
        if variants := position.rules.variants:
            raise Refusal(f"The editor cannot set up this variant: {variants[0]}.")
        setup = _setup_of(position)
    else:
        setup = request.setup or Setup()
        _fit(setup)
        if request.part:
            _paint(setup, request.part, request.brush)
        position = _position_of(setup)
    problem = None
    try:
        Position.parse(position.code)
    except BadPosition as error:
        problem = str(error)
    packer = Packer()
    scene = packer.scene(view_of(position).lay_out(position))
    return {"setup": setup, "code": position.code, "problem": problem, "scene": scene, "pools": packer.pools()}


def _setup_of(position: ClassicPosition) -> Setup:
    if position.factories is None:
        raise Refusal("This position is from a game without deals, so its table is unknown.")
    return Setup(
        seats=len(position.boards),
        wall="gray" if position.rules.wall == "gray" else "standard",
        quirks=list(position.rules.quirks),
        round=code.round_of(position),
        player=position.player,
        factories=list(position.factories),
        center=position.center,
        boards=[Seat(list(board.lines), list(board.wall), board.floor, board.score) for board in position.boards],
    )


def _fit(setup: Setup) -> None:
    setup.factories = [*setup.factories, *[""] * 9][: factory_count(setup.seats)]
    setup.boards = [*setup.boards, *(Seat([""] * 5, [EMPTY * 5] * 5) for _ in range(4))][: setup.seats]
    setup.player = min(setup.player, setup.seats)
    setup.quirks = [quirk for quirk in QUIRKS if quirk in setup.quirks]
    if setup.wall == "gray":
        return
    for board in setup.boards:
        for row, cells in enumerate(board.wall, 1):
            printed = (printed_color(row, column) for column in LINES)
            board.wall[row - 1] = "".join(color if color in cells else EMPTY for color in printed)


def _painted_heap(tiles: str, part: str, brush: str, most: int) -> str:
    if not brush:
        return tiles.replace(part, "", 1) if part in COLORS else tiles[:-1]
    if brush == MARKER or len(tiles) >= most:
        return tiles
    return sort_tiles(tiles + brush)


def _paint(setup: Setup, name: str, brush: str) -> None:
    found = _PART.fullmatch(name)
    if not found or int(found[1] or 0) > len(setup.factories) or int(found[2] or 0) > setup.seats:
        raise Refusal("There is no such place on the table.")
    factory, seat, part = found.groups()
    if brush == MARKER:
        for board in setup.boards:
            board.floor = board.floor.replace(MARKER, "")
    if factory:
        index = int(factory) - 1
        setup.factories[index] = _painted_heap(setup.factories[index], part, brush, FACTORY_SIZE)
    elif not seat:
        setup.center = _painted_heap(setup.center, part, brush, (FACTORY_SIZE - 1) * len(setup.factories))
    else:
        _paint_board(setup.boards[int(seat) - 1], part, brush, setup.wall)


def _paint_board(board: Seat, part: str, brush: str, wall: str) -> None:
    if part == "floor":
        board.floor = (board.floor + brush)[:FLOOR_SLOTS] if brush else board.floor[:-1]
    elif brush == MARKER:
        return
    elif part.startswith("line"):
        line = int(part[-1])
        held = board.lines[line - 1]
        board.lines[line - 1] = brush * min(line, held.count(brush) + 1) if brush else held[:-1]
    elif part.startswith("cell"):
        row = int(part[-2])
        column = int(part[-1])
        cells = list(board.wall[row - 1])
        color = brush if wall == "gray" else printed_color(row, column)
        cells[column - 1] = color if brush and cells[column - 1] != color else EMPTY
        board.wall[row - 1] = "".join(cells)


def _position_of(setup: Setup) -> ClassicPosition:
    """Unchecked. The round is raised to the earliest in which so many tiles can be out."""
    boards = tuple(Board(tuple(seat.lines), tuple(seat.wall), seat.floor, seat.score) for seat in setup.boards)
    heaps = [
        *setup.factories,
        setup.center,
        *(tiles for board in boards for tiles in (*board.lines, *board.wall, board.floor)),
    ]
    in_sight = sum(tile in COLORS for tiles in heaps for tile in tiles)
    longest_row = max(5 - cells.count(EMPTY) for board in boards for cells in board.wall)
    has_table = any(setup.factories) or bool(setup.center)
    deals_made = math.ceil(in_sight / (FACTORY_SIZE * len(setup.factories)))
    setup.round = max(setup.round, longest_row + 1, deals_made if has_table else deals_made + 1)
    holder = next((seat for seat, board in enumerate(boards, 1) if MARKER in board.floor), None)
    empty = opening(rule_set(setup.wall, None, setup.quirks), [""] * setup.seats)
    return replace(
        empty,
        boards=boards,
        supply=replace(empty.supply, is_pooled=True),
        factories=tuple(setup.factories),
        center=setup.center,
        round=setup.round if has_table else setup.round - 1,
        phase="draft" if has_table else "deal",
        player=setup.player,
        opener=setup.player if holder or not has_table else opener_before(setup.player, setup.factories, setup.seats),
        marker_holder=holder,
    )
