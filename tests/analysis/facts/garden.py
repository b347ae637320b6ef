"""The clauses of Queen's Garden."""

import re
from collections import Counter

from tests.analysis.facts.reading import Reader, in_list, number

COLORS = {"blue": "B", "dark purple": "P", "lilac": "L", "yellow": "Y", "light green": "G", "dark green": "D"}
ACCOUNTS = {
    "wheel": ["wheel_points"],
    "pavilions": ["pavilion_points"],
    "first pass": ["marker_cost"],
    "discards": ["discard_cost"],
    "purchases": ["purchase_cost"],
    "jokers": ["joker_bonus"],
    "leftovers": ["store_cost"],
    "groups": ["color_group_bonus", "pattern_group_bonus"],
}
_COLOR = "|".join(COLORS)
_ITEM = f"(?:{_COLOR}) [1-6]|the (?:{_COLOR}) [1-6] expansion"
_PAID = rf"(?:{_ITEM}|a joker|\d jokers)"
_GAIN = r"(?:a group of \w+|\w+ jokers?|\d+ points? on the wheel)"
# A hexagon and the six around it, clockwise from the top. The three coordinates of each add up to 0.
AROUND = ((0, 0, 0), (0, -1, 1), (1, -1, 0), (1, 0, -1), (0, 1, -1), (-1, 1, 0), (-1, 0, 1))


def _item(words):
    color, pattern = re.search(f"({_COLOR}) ([1-6])", words).groups()
    return ("E" if words.endswith("expansion") else "") + COLORS[color] + pattern


def _items(words):
    items = []
    for each in in_list(words):
        if "joker" in each:
            items += ["J"] * int(each.replace("a ", "1 ")[0])
        else:
            items.append(_item(each))
    return items


READER = Reader(
    COLORS,
    item=(_ITEM, _item),
    items=(f"{_PAID}(?:(?:, | and ){_PAID})*", _items),
    trait=(f"{_COLOR}|pattern [1-6]", lambda words: COLORS.get(words, words[-1])),
    cell=("[0-6][0-6]", str),
    gains=(f"{_GAIN}(?:(?:, | and ){_GAIN})*", in_list),
    verb=("passes up|puts off", str),
)
says = READER.says


def placement(move):
    """Returns the item, the cell and the payment."""
    head, *paid = move.split()
    item, cell = head.split(":")
    return item, cell, paid


def hexagons(board):
    return {f"{index // 7}{index % 7}": hexagon for index, hexagon in enumerate(board.cells) if hexagon}


def touch(one, other):
    area, place, other_area, other_place = (AROUND[int(digit)] for digit in one + other)
    gaps = [3 * (area[axis] - other_area[axis]) + place[axis] - other_place[axis] for axis in range(3)]
    return max(map(abs, gaps)) == 1


def largest_group(board, cell):
    garden = hexagons(board)
    sizes = []
    for trait in garden[cell]:
        group = {cell}
        alike = {other for other in garden if trait in garden[other]}
        while joining := {other for other in alike - group if any(touch(other, member) for member in group)}:
            group |= joining
        sizes.append(len(group))
    return max(sizes)


def can_pay(store, item):
    """An item counts towards its own price. The others share its color or its pattern, and no two are twins."""
    others = {each[-2:] for each in store if each != "J"} - {item[-2:]}
    most_alike = max(sum(trait in other for other in others) for trait in item[-2:])
    return item in store and 1 + most_alike + store.count("J") >= int(item[-1])


def taken(case, line):
    store = line.after.boards[case.mover - 1].store
    assert line.move[0] == "T"
    return list((Counter(store) - Counter(case.board.store)).elements())


def on_display(case, items):
    piles = enumerate(zip(case.position.piles, case.position.faces, strict=True), 1)
    shown = {pile: [*re.findall("..", tiles), f"E{face}"] for pile, (tiles, face) in piles}
    return {f"pile{pile}/{item}" for pile in shown for item in items if item in shown[pile]}


def brought(case, line):
    """Returns the size of a placement's largest group, and the jokers that it adds to the store."""
    _, cell, paid = placement(line.move)
    board = line.after.boards[case.mover - 1]
    return largest_group(board, cell), board.store.count("J") - case.board.store.count("J") + paid.count("J")


def check_gains(case, item, gains):
    group, jokers = brought(case, case.better)
    wheel = sum(sector.points for sector in case.position.wheel if sector.trait in item[-2:])
    for gain in gains:
        words = gain.split()
        if "group" in words:
            assert number(words[-1]) == group > 1
        else:
            assert number(words[0]) == (wheel if "wheel" in words else jokers) > 0


@says("pays 6 points for an expansion, with <count> free cells? in your garden")
def buys(case, count):
    assert case.board.score - case.board_after.score == 6
    cells = 6 + sum({"_": 0, "B": 7}.get(area, 6) for area in case.board.areas)
    assert cells - len(hexagons(case.board)) == count
    return case.own(case.played.move.removeprefix("E:") + "0")


@says("discards <count> items?, which costs <points> points?")
def discards(case, count, points):
    head, *items = case.played.move.split()
    assert (head, len(items)) == ("X", count)
    assert min(case.board.score, sum(int(item[-1]) for item in items)) == points
    return case.own(*items)


@says(
    "takes <item>, which your store cannot pay for yet",
    "takes <item>, which your store cannot pay for yet, and which costs <points> points? if it is left",
)
def too_dear(case, item, points=None):
    assert item in taken(case, case.played)
    assert not can_pay(case.board_after.store, item)
    assert points == (int(item[-1]) if case.position.round == 4 else None)
    return on_display(case, [item])


@says("pays <count> jokers?, where <paid_items> would do")
def overpays(case, count, paid_items):
    item, _, paid = placement(case.played.move)
    better_item, _, better_paid = placement(case.better.move)
    assert (item, sorted(paid_items)) == (better_item, sorted(better_paid))
    assert paid.count("J") == count > paid_items.count("J")
    return case.own("J", *paid_items)


@says("spends <count> jokers? on <item>")
def spends_jokers(case, count, item):
    placed, _, paid = placement(case.played.move)
    assert (placed, paid.count("J")) == (item, count)
    return case.own("J", item)


@says("pays with <item>, which could go into the garden instead")
def pays_with(case, item):
    assert item in placement(case.played.move)[2]
    assert item not in case.board_after.store
    assert any(move.startswith(f"{item}:") for move in case.better.moves_of(case.mover))
    return case.own(item)


@says("puts <item> on cell <own_cell>, when cell <cell> would bring <gains>")
def other_cell(case, item, own_cell, cell, gains):
    assert placement(case.played.move)[:2] == (item, own_cell)
    assert placement(case.better.move)[:2] == (item, cell)
    check_gains(case, item, gains)
    assert any(own < other for own, other in zip(brought(case, case.played), brought(case, case.better), strict=True))
    return case.own(item, own_cell, cell)


@says("<verb> placing <item>, which would bring <gains>", "<verb> placing <item>, which you can pay for")
def not_placed(case, verb, item, gains=()):
    better_item, cell, _ = placement(case.better.move)
    assert item == better_item and not case.played.move.startswith(f"{item}:")
    assert can_pay(case.board.store, item)
    check_gains(case, item, gains)
    in_the_end = hexagons(case.played.positions[-1].boards[case.mover - 1])
    assert (verb == "puts off") == (in_the_end.get(cell) == item[-2:])
    return case.own(item, cell)


def _other_take(case, trait):
    assert case.better.move[:2] == f"T{trait}" != case.played.move[:2]
    return on_display(case, taken(case, case.better))


@says(
    "takes <own_count> items?, when <trait> would bring <count>",
    "passes up taking <trait>, which would bring <count> items?",
)
def haul(case, trait, count, own_count=0):
    assert len(taken(case, case.better)) == count > own_count
    assert own_count == (len(taken(case, case.played)) if case.played.move[0] == "T" else 0)
    return _other_take(case, trait)


@says("passes up taking <trait>, which would bring <items>")
def named_haul(case, trait, items):
    assert sorted(taken(case, case.better)) == sorted(items)
    return haul(case, trait, len(items))


@says("passes up taking <trait>, after which you could pay for <item>")
def could_pay(case, trait, item):
    assert item[-1] != "1", "it needs no payment"
    assert can_pay(case.better.after.boards[case.mover - 1].store, item)
    assert not can_pay(case.board.store, item) and not can_pay(case.board_after.store, item)
    return _other_take(case, trait)
