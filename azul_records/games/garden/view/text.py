"""Queen's Garden in a terminal."""

from __future__ import annotations

from collections.abc import Iterable

from azul_records.games.garden.rules import garden
from azul_records.games.garden.rules.board import Board
from azul_records.games.garden.rules.dealing import STACK_SIZES
from azul_records.games.garden.rules.garden import AREA_SIZE, CELL_NAMES, FEATURES, SPOTS
from azul_records.games.garden.rules.hexagons import EXPANSIONS, JOKER, hexagon_of, hexagons_in, is_expansion
from azul_records.games.garden.rules.position import GardenPosition
from azul_records.view.text import padded, styled

BOARD_WIDTH = 36
_REACH = 4  # cells from the fountain to the garden's edge
_SIGNS = {"fountain": "~~", "pavilion": "/\\", "statue": "st", "bench": "be"}
_PILES_ACROSS = 4


def _items(items: Iterable[str], color: bool) -> str:
    return " ".join(styled(item, hexagon_of(item)[0], color) for item in items)


def table_lines(position: GardenPosition, color: bool) -> list[str]:
    """Returns the wheel and the counts of expansions, and then the piles."""
    wheel = "  ".join(
        f"{styled(each.trait, each.trait, color and each.trait.isalpha())}={each.points}" for each in position.wheel
    )
    piles = []
    for number, (tiles, face) in enumerate(zip(position.piles, position.faces, strict=True), 1):
        shown = [EXPANSIONS[face]] if face else hexagons_in(tiles)
        piles.append(padded(f"{number}: {_items(shown, color) or '-'}", 17))
    starts = range(0, STACK_SIZES[len(position.boards)], _PILES_ACROSS)
    rows = ["".join(piles[start : start + _PILES_ACROSS]).rstrip() for start in starts]
    return [f"Wheel: {wheel or '-'}   Stack: {position.stack}   Supply: {position.spare_expansions}", *rows]


def _cell(board: Board, cell: int, color: bool) -> str:
    if board.cells[cell]:
        return _items([board.cells[cell]], color)
    area = cell // AREA_SIZE
    if cell in garden.open_cells(board.areas):
        return styled(CELL_NAMES[cell], "dim", color)
    if area and board.areas[area - 1] == garden.EMPTY_AREA:
        return styled(". ", "dim", color)
    return _SIGNS["pavilion" if area else "fountain"]


def board_lines(position: GardenPosition, seat: int, color: bool) -> list[str]:
    """Returns the store, which a low terminal must not cut off, and the garden, with its columns half a cell apart."""
    board = position.boards[seat - 1]
    shown = {feature.spot: styled(_SIGNS[feature.kind], "dim", color) for feature in FEATURES}
    shown |= {spot: _cell(board, cell, color) for cell, spot in enumerate(SPOTS)}
    by_place = {(2 * down + across, across): text for (across, down), text in shown.items()}
    columns = range(-_REACH, _REACH + 1)
    lines = [
        "  ".join(by_place.get((row, column), "  ") for column in columns).rstrip()
        for row in range(-2 * _REACH, 2 * _REACH + 1)
    ]
    tiles = [item for item in board.store if item != JOKER and not is_expansion(item)]
    others = " ".join([_items(filter(is_expansion, board.store), color), f"{board.store.count(JOKER)}J"]).strip()
    notes = {"passed": board.has_passed and position.is_mid_round, "marker": position.marker_holder == seat}
    return [_items(tiles, color), "  ".join([others, *(note for note, holds in notes.items() if holds)]), *lines]
