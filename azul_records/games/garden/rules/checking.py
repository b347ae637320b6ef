"""Whether a position that was read from a code could be played on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from azul_records.core.errors import BadPosition
from azul_records.core.words import listed, quoted
from azul_records.games.garden.rules import garden
from azul_records.games.garden.rules.board import EXPANSION_SPACES, TILE_SPACES, Board, can_hold
from azul_records.games.garden.rules.dealing import EXPANSION_COUNT, PILE_SIZE
from azul_records.games.garden.rules.garden import AREAS, BOUGHT, CELL_NAMES, EMPTY_AREA, FACE_UP, FEATURE_KINDS
from azul_records.games.garden.rules.hexagons import (
    HEXAGONS,
    ITEMS,
    TRAITS,
    hexagons_in,
    in_order,
)
from azul_records.games.garden.rules.record import MOST_JOKERS
from azul_records.games.garden.rules.wheel import MOST_POINTS, SECTORS, wheel_of

if TYPE_CHECKING:
    from azul_records.games.garden.rules.position import GardenPosition


def check_position(position: GardenPosition) -> None:
    """Raises BadPosition, saying what is wrong."""
    if len(position.jokers) != len(FEATURE_KINDS) or not all(0 <= each <= MOST_JOKERS for each in position.jokers):
        raise BadPosition(f"The code needs the jokers for the {listed(FEATURE_KINDS)}, each from 0 to {MOST_JOKERS}.")
    _check_wheel(position)
    for seat, board in enumerate(position.boards, 1):
        _check_store(board, seat)
        _check_garden(board, seat)
    if position.phase == "play" and position.boards[position.player - 1].has_passed:
        raise BadPosition("A player who has passed cannot be still to move.")
    passed = [seat for seat, board in enumerate(position.boards, 1) if board.has_passed]
    is_marker_right = position.marker_holder in passed if passed else position.marker_holder is None
    if position.is_mid_round and not is_marker_right:
        raise BadPosition("The marker belongs to the first player who has passed, and until then to nobody.")
    _check_display(position)
    _check_expansions(position)


def _check_wheel(position: GardenPosition) -> None:
    if not position.wheel and not position.is_mid_round:
        return
    traits = {sector.trait for sector in position.wheel} & set(TRAITS)
    has_points = all(0 <= sector.points <= MOST_POINTS for sector in position.wheel)
    if len(traits) != SECTORS or len(position.wheel) != SECTORS or not has_points:
        raise BadPosition(
            f"The wheel needs {SECTORS} different colors or patterns, each with 0 to {MOST_POINTS} points."
        )
    if position.wheel != wheel_of({sector.trait: sector.points for sector in position.wheel}):
        raise BadPosition(f"The wheel's traits must be in the order {TRAITS}.")


def _check_store(board: Board, seat: int) -> None:
    if board.score < 0:
        raise BadPosition(f"Board {seat} has a score below 0.")
    if not set(board.store) <= set(ITEMS) or board.store != in_order(board.store):
        raise BadPosition(f"The store of board {seat} needs its tiles, then its expansions, then its jokers, in order.")
    if not can_hold(board.store):
        room = f"{TILE_SPACES} tiles or jokers, and {EXPANSION_SPACES} expansions"
        raise BadPosition(f"The store of board {seat} holds more than {room}.")


def _check_garden(board: Board, seat: int) -> None:
    cells = board.cells
    if len(board.areas) != len(AREAS) or board.areas.strip(EMPTY_AREA + FACE_UP + BOUGHT):
        raise BadPosition(
            f"Board {seat} needs six areas, each {EMPTY_AREA}, {BOUGHT}, or the place of its printed hexagon."
        )
    if len(cells) != len(CELL_NAMES) or not set(cells) <= {"", *HEXAGONS.names}:
        raise BadPosition(f"Board {seat} needs {len(CELL_NAMES)} cells, each empty or with one hexagon.")
    for cell, hexagon in enumerate(cells):
        if hexagon and cell not in garden.open_cells(board.areas):
            raise BadPosition(f"On board {seat}, cell {CELL_NAMES[cell]} cannot hold a hexagon.")
    for cell in garden.printed_cells(board.areas):
        if not cells[cell]:
            raise BadPosition(f"On board {seat}, cell {CELL_NAMES[cell]} lacks the hexagon that is printed there.")
    for group in (*garden.groups_of(cells, garden.COLOR), *garden.groups_of(cells, garden.PATTERN)):
        if len({cells[cell] for cell in group}) < len(group):
            names = listed(sorted(CELL_NAMES[cell] for cell in group))
            raise BadPosition(f"On board {seat}, the group of cells {names} has one hexagon twice.")


def _check_display(position: GardenPosition) -> None:
    for heap in (*position.piles, *position.faces, *position.hidden_piles, *position.hidden_faces, position.seen_faces):
        if heap != HEXAGONS.sort(heap):
            raise BadPosition(f"{quoted(heap)} is no heap: it needs hexagons such as B3, by color and then by pattern.")
    if len(position.piles) != len(position.faces) or position.stack < 0:
        raise BadPosition("The display has too many piles, or not as many faces as piles.")
    if bool(position.piles) != position.is_mid_round:
        raise BadPosition("The display has piles from a round's deal to its scoring, and none between rounds.")
    if any(len(hexagons_in(face)) > 1 for face in (*position.faces, *position.hidden_faces)):
        raise BadPosition("An expansion shows one hexagon.")
    for number, (tiles, face) in enumerate(zip(position.piles, position.faces, strict=True), 1):
        if len(hexagons_in(tiles)) > PILE_SIZE or (tiles and face):
            raise BadPosition(f"Pile {number} can have up to {PILE_SIZE} tiles, or else its expansion face up.")
    fewest = PILE_SIZE if any(position.supply.bag) else 1
    if position.stack and len(hexagons_in(position.piles[-1])) < fewest:
        raise BadPosition(f"Pile {len(position.piles)} lies on the stack, so it needs its {PILE_SIZE} tiles.")


def _check_expansions(position: GardenPosition) -> None:
    seen = hexagons_in(position.seen_faces)
    face_up = position.faces_in_sight()
    if len(set(seen)) < len(seen) or len(set(face_up)) < len(face_up) or not set(face_up) <= set(seen):
        raise BadPosition("Each expansion is there only once, and one that lies face up is among those that were seen.")
    total = position.spare_expansions + position.expansions_in_play()
    if total != EXPANSION_COUNT or position.spare_expansions < 0:
        raise BadPosition(f"There are {EXPANSION_COUNT} expansions, and these do not add up to that.")
    if len(seen) > EXPANSION_COUNT - position.expansions_to_come():
        raise BadPosition("More expansions are said to have been seen than can have been turned up.")
