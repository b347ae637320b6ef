"""Why a move of Queen's Garden is a mistake, in facts that could be seen before it."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.analysis.endings import Comparison, Finding
from azul_records.analysis.phrases import so_many
from azul_records.core.events import Step, of_kind
from azul_records.core.words import counted, listed, spelled
from azul_records.games.garden.rules.board import EXPANSION_PRICE
from azul_records.games.garden.rules.events import Bought, Passed, Placed, Surrounded, Took
from azul_records.games.garden.rules.garden import CELL_NAMES, center_of, free_cells, group_through
from azul_records.games.garden.rules.hexagons import JOKER, VALUES, describe, hexagon_of, item_name, trait_name
from azul_records.games.garden.rules.placing import payments
from azul_records.games.garden.rules.position import GardenPosition
from azul_records.games.garden.rules.scoring import SMALLEST_GROUP
from azul_records.view.parts import on_board

Pair = Comparison[GardenPosition, Step]
ACCOUNT_NAMES = {
    "wheel_points": "wheel",
    "pavilion_points": "pavilions",
    "marker_cost": "first pass",
    "discard_cost": "discards",
    "purchase_cost": "purchases",
    "joker_bonus": "jokers",
    "store_cost": "leftovers",
    "color_group_bonus": "groups",
    "pattern_group_bonus": "groups",
}
# About what each is worth, in points.
_AN_ITEM = 1.2
_A_JOKER = 1.5
_A_SMALL_THING = 0.5
_MOST_LISTED = 2  # items


def findings(pair: Pair) -> Iterator[Finding]:
    """Yields each cause that the two lines bear out."""
    played = pair.played.first.events[0]
    better = pair.better.first.events[0]
    if isinstance(played, Took):
        yield from _of_take(pair, played)
    elif isinstance(played, Placed):
        yield from _of_placement(pair, played)
    elif isinstance(played, Bought):
        board = pair.position.boards[pair.mover - 1]
        free = so_many(len(free_cells(board.cells, board.areas)), "free cell")
        clause = f"pays {EXPANSION_PRICE} points for an expansion, with {free} in your garden"
        yield Finding("waste", EXPANSION_PRICE, clause, [_cell(pair, center_of(played.area))])
    elif isinstance(played, Passed) and played.discarded:
        clause = f"discards {so_many(len(played.discarded), 'item')}, which costs {counted(-played.points, 'point')}"
        yield Finding("waste", -played.points, clause, _in_store(pair, played.discarded))
    if isinstance(better, Placed):
        yield from _missed_placement(pair, better)
    elif isinstance(better, Took):
        yield from _missed_take(pair, better)


def _cell(pair: Pair, cell: int) -> str:
    return on_board(pair.mover, CELL_NAMES[cell])


def _in_store(pair: Pair, items: tuple[str, ...]) -> list[str]:
    return [on_board(pair.mover, item) for item in dict.fromkeys(items)]


def _on_display(take: Took) -> list[str]:
    return [f"pile{pile}/{item}" for item, pile in zip(take.items, take.piles, strict=True)]


def _can_pay(position: GardenPosition, seat: int, item: str) -> bool:
    store = position.boards[seat - 1].store
    return item in store and next(payments(item, store), None) is not None


def _largest_group(after: GardenPosition, placed: Placed) -> list[int]:
    cells = after.boards[placed.seat - 1].cells
    return max((group_through(cells, placed.cell, trait) for trait in hexagon_of(placed.item)), key=len)


def _jokers(step: Step) -> int:
    return sum(event.stored for event in of_kind(step.events, Surrounded))


def _of_take(pair: Pair, take: Took) -> Iterator[Finding]:
    stranded = pair.played.drafted.boards[pair.mover - 1].store
    too_dear = [
        item for item in take.items if item in stranded and not _can_pay(pair.played.after_first, pair.mover, item)
    ]
    if not too_dear:
        return
    item = max(too_dear, key=VALUES.__getitem__)
    clause = f"takes {item_name(item)}, which your store cannot pay for yet"
    weight = _AN_ITEM
    if pair.position.round == pair.position.last_round:
        clause += f", and which costs {counted(VALUES[item], 'point')} if it is left"
        weight = max(weight, -pair.swing(pair.mover, "store_cost"))
    yield Finding("unfinished", weight, clause, [_on_display(take)[take.items.index(item)]])


def _of_placement(pair: Pair, placed: Placed) -> Iterator[Finding]:
    better = pair.better.first.events[0]
    jokers = placed.paid.count(JOKER)
    if isinstance(better, Placed) and better.item == placed.item:
        if (spared := jokers - better.paid.count(JOKER)) > 0:
            clause = f"pays {so_many(jokers, 'joker')}, where {describe(better.paid)} would do"
            yield Finding("waste", _A_JOKER * spared, clause, _in_store(pair, (JOKER, *better.paid)))
    elif jokers:
        clause = f"spends {so_many(jokers, 'joker')} on {item_name(placed.item)}"
        yield Finding("waste", _A_SMALL_THING * jokers, clause, _in_store(pair, (placed.item, JOKER)))
    for turn in pair.better.turns:
        for later in of_kind(turn.step.events, Placed) if turn.seat == pair.mover else ():
            if later.item in placed.paid and later.item not in pair.played.after_first.boards[pair.mover - 1].store:
                clause = f"pays with {item_name(later.item)}, which could go into the garden instead"
                yield Finding("waste", VALUES[later.item] / 2, clause, _in_store(pair, (later.item,)))


def _missed_placement(pair: Pair, better: Placed) -> Iterator[Finding]:
    played = pair.played.first.events[0]
    name = item_name(better.item)
    hexagon = hexagon_of(better.item)
    group = _largest_group(pair.better.after_first, better)
    marked = [*_in_store(pair, (better.item,)), _cell(pair, better.cell)]
    gains = []
    weight = 0.0
    if len(group) > 1:
        gains.append(f"a group of {spelled(len(group))}")
        weight += VALUES[hexagon] if len(group) >= SMALLEST_GROUP else _AN_ITEM
    if jokers := _jokers(pair.better.first):
        gains.append(so_many(jokers, "joker"))
        weight += _A_JOKER * jokers
    if isinstance(played, Placed) and played.item == better.item:
        is_larger = len(group) > len(_largest_group(pair.played.after_first, played))
        if is_larger or jokers > _jokers(pair.played.first):
            instead = f"cell {CELL_NAMES[better.cell]} would bring {listed(gains)}"
            clause = f"puts {name} on cell {CELL_NAMES[played.cell]}, when {instead}"
            yield Finding("placement", weight, clause, [_cell(pair, played.cell), *marked])
        return
    if wheel := sum(sector.points for sector in pair.position.wheel if sector.trait in hexagon):
        gains.append(f"{counted(wheel, 'point')} on the wheel")
        weight += wheel
    verb = "passes up"
    if pair.played.drafted.boards[pair.mover - 1].cells[better.cell] == hexagon:
        verb = "puts off"
        weight = _A_SMALL_THING
    why = f"would bring {listed(gains)}" if gains else "you can pay for"
    yield Finding("missed", max(weight, _A_SMALL_THING), f"{verb} placing {name}, which {why}", marked)


def _missed_take(pair: Pair, better: Took) -> Iterator[Finding]:
    played = pair.played.first.events[0]
    if isinstance(played, Took) and played.trait == better.trait:
        return
    taken = len(played.items) if isinstance(played, Took) else 0
    offered = len(better.items)
    if offered > taken:
        items = describe(better.items) if offered <= _MOST_LISTED else so_many(offered, "item")
        clause = f"passes up taking {trait_name(better.trait)}, which would bring {items}"
        if taken:
            clause = f"takes {so_many(taken, 'item')}, when {trait_name(better.trait)} would bring {spelled(offered)}"
        yield Finding("haul", _AN_ITEM * (offered - taken), clause, _on_display(better))
    for item in pair.better.after_first.boards[pair.mover - 1].store:
        if item == JOKER or VALUES[item] == 1 or not _can_pay(pair.better.after_first, pair.mover, item):
            continue
        if not _can_pay(pair.played.after_first, pair.mover, item) and not _can_pay(pair.position, pair.mover, item):
            clause = f"passes up taking {trait_name(better.trait)}, after which you could pay for {item_name(item)}"
            yield Finding("missed", _A_SMALL_THING * VALUES[item], clause, _on_display(better))
