"""Where a tile or an expansion may be placed, and what may pay for it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, islice

from azul_records.core.errors import IllegalMove
from azul_records.core.words import counted, listed
from azul_records.games.garden.rules.board import Board, BoardInPlay
from azul_records.games.garden.rules.garden import (
    AREA_SIZE,
    AREAS,
    CELL_NAMES,
    COLOR,
    EMPTY_AREA,
    FACE_UP,
    FEATURES_AT,
    NEIGHBORS,
    PATTERN,
    Clash,
    Feature,
    cells_for_an_expansion,
    clash_at,
    free_cells,
    open_cells,
)
from azul_records.games.garden.rules.hexagons import (
    EXPANSIONS,
    HEXAGONS,
    JOKER,
    VALUES,
    describe,
    hexagon_of,
    in_order,
    is_expansion,
    item_name,
    trait_name,
)
from azul_records.games.garden.rules.moves import Placement

AnyBoard = Board | BoardInPlay
_MOST_LISTED = 4  # payments


def store_without(store: Sequence[str], items: Sequence[str]) -> list[str]:
    """Returns what is left of a store. Raises IllegalMove where it lacks one of the items."""
    left = list(store)
    try:
        for item in items:
            left.remove(item)
    except ValueError:
        rule = f"The store lacks {item_name(item)}."
        if item in store:
            name = "the jokers" if item == JOKER else item_name(item)
            rule = f"The move uses {items.count(item)} of {name}, but the store has {store.count(item)}."
        instead = f"It holds {' '.join(in_order(store)) or 'nothing'}."
        if item not in store and EXPANSIONS.get(item) in store:
            instead += f" The expansion is written {EXPANSIONS[item]}."
        raise IllegalMove("not-in-storage", rule, instead) from None
    return left


@lru_cache(maxsize=2**14)
def payment_fault(hexagon: str, paid: tuple[str, ...]) -> str:
    """Returns a sentence on why these items cannot pay for a hexagon; nothing where they can."""
    due = VALUES[hexagon] - 1
    if len(paid) != due:
        return f"Placing {HEXAGONS.names[hexagon]} takes {counted(due, 'more item')}, and the move pays {len(paid)}."
    hexagons = [hexagon, *(item[-2:] for item in paid if item != JOKER)]
    if len(set(hexagons)) < len(hexagons):
        twin = max(hexagons, key=hexagons.count)
        return f"{twin} is used twice, but no two of the placed and paid hexagons may be alike."
    color = hexagon[COLOR]
    pattern = hexagon[PATTERN]
    if not all(color in each for each in hexagons) and not all(pattern in each for each in hexagons):
        either = f"all be {trait_name(color)}, or all have {trait_name(pattern)}"
        return f"What pays for {HEXAGONS.names[hexagon]} must {either}, jokers aside."
    return ""


def payments(item: str, store: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """Yields each way in which a store that holds an item can pay for it, with the fewest jokers first."""
    hexagon = hexagon_of(item)
    due = VALUES[item] - 1
    others = [other for other in in_order(set(store)) if other != JOKER and hexagon_of(other) != hexagon]
    for jokers in range(min(due, store.count(JOKER)) + 1):
        if jokers == due:
            yield (JOKER,) * jokers
            continue
        for trait in hexagon:
            for paid in combinations([other for other in others if trait in hexagon_of(other)], due - jokers):
                if len(set(map(hexagon_of, paid))) == len(paid):
                    yield (*paid, *(JOKER,) * jokers)


def cells_for(item: str, board: AnyBoard) -> list[int]:
    """Returns the cells on which an item's hexagon may be placed."""
    cells = cells_for_an_expansion(board.areas) if is_expansion(item) else free_cells(board.cells, board.areas)
    return [cell for cell in cells if clash_at(board.cells, cell, hexagon_of(item)) is None]


def legal_placements(board: Board) -> Iterator[Placement]:
    """Yields each placement, with each payment."""
    for item in dict.fromkeys(board.store):
        if item != JOKER and (ways := list(payments(item, board.store))):
            yield from (Placement(item, cell, paid) for cell in cells_for(item, board) for paid in ways)


def wrong_payment(move: Placement, store: Sequence[str]) -> IllegalMove:
    """Returns the error for a payment that has a fault."""
    ways = [" ".join(paid) or "nothing" for paid in islice(payments(move.item, store), _MOST_LISTED + 1)]
    if len(ways) > _MOST_LISTED:
        ways[-1] = "in other ways"
    instead = f"The store could pay {listed(ways, 'or')}." if ways else "The store cannot pay for it."
    return IllegalMove("payment-illegal", payment_fault(hexagon_of(move.item), move.paid), instead)


def check_area(area: int, areas: str) -> None:
    """Raises IllegalMove unless an expansion can go there."""
    if area == 0 or areas[area - 1] != EMPTY_AREA:
        rule = f"Area {area} has an expansion already." if area else "Area 0 is the fountain's."
        empty = [number for number in AREAS if areas[number - 1] == EMPTY_AREA]
        instead = f"An expansion can go to area {listed(empty, 'or')}." if empty else "The garden has all six."
        raise IllegalMove("area-taken", rule, instead)


def check_cell(move: Placement, board: AnyBoard) -> None:
    """Raises IllegalMove unless the hexagon may lie there."""
    item = move.item
    cell = move.cell
    hexagon = item[-2:]
    if item != hexagon:
        check_area(cell // AREA_SIZE, board.areas)
        if cell % AREA_SIZE == 0:
            rule = f"Cell {CELL_NAMES[cell]} is the expansion's center, where its pavilion stands."
            raise IllegalMove("space-illegal", rule, _cells_instead(item, board))
    elif board.cells[cell] or cell not in open_cells(board.areas):
        raise IllegalMove("space-illegal", _why_not_free(cell, board), _cells_instead(item, board))
    if (clash := clash_at(board.cells, cell, hexagon)) is not None:
        raise _clashing(move, clash, board)


def _cells_instead(item: str, board: AnyBoard) -> str:
    names = [CELL_NAMES[cell] for cell in cells_for(item, board)]
    return f"{item} could go on {listed(names, 'or')}." if names else f"No cell can take {item}."


def _why_not_free(cell: int, board: AnyBoard) -> str:
    name = CELL_NAMES[cell]
    area = cell // AREA_SIZE
    if board.cells[cell]:
        return f"Cell {name} holds {HEXAGONS.names[board.cells[cell]]} already."
    if area and board.areas[area - 1] == EMPTY_AREA:
        return f"Cell {name} lies in area {area}, which has no expansion yet."
    return f"Cell {name} is a pavilion." if area else f"Cell {name} is the fountain."


def _clashing(move: Placement, clash: Clash, board: AnyBoard) -> IllegalMove:
    there = f"On {CELL_NAMES[move.cell]}, {HEXAGONS.names[hexagon_of(move.item)]}"
    instead = _cells_instead(move.item, board)
    if clash.twin:
        group = f"a group of {trait_name(clash.trait)} that has {HEXAGONS.names[clash.twin]} twice"
        return IllegalMove("twin-in-group", f"{there} would make {group}.", instead)
    touching = describe(filter(None, (board.cells[cell] for cell in NEIGHBORS[move.cell])))
    rule = f"{there} would touch {touching}, but it must share its color or pattern with a neighbor."
    return IllegalMove("no-match", rule, instead)


def surrounded_by(cell: int, board: AnyBoard) -> tuple[Feature, ...]:
    """Returns the features whose ring is full, now that this cell is."""
    cells = board.cells
    found = []
    for feature in FEATURES_AT[cell]:
        for member in feature.ring:
            if not cells[member]:
                break
        else:
            if not feature.area or board.areas[feature.area - 1] in FACE_UP:
                found.append(feature)
    return tuple(found)
