"""Summer Pavilion's clauses."""

import re
from collections import Counter
from random import Random

from msgspec.structs import replace

import azul_records as azul
from tests.analysis.facts import table
from tests.analysis.facts.cases import record_from
from tests.analysis.facts.reading import NUMBERS, Reader, in_list, number

COLORS = {"purple": "P", "green": "G", "orange": "O", "yellow": "Y", "blue": "B", "red": "R"}
ACCOUNTS = {
    "placed tiles": ["star_points"],
    "marker": ["marker_cost"],
    "discards": ["discard_cost"],
    "full stars": ["star_bonus"],
    "full sets": ["cost_bonus"],
    "leftover tiles": ["corner_cost"],
}
WILDS = "PGOYBR"
STARS = "MORBYGP"
SPACES = [f"{star}{place}" for star in STARS for place in range(1, 7)]
_SPACE = "[MORBYGP][1-6]"
_TILES = rf"(?:{'|'.join(NUMBERS)}|\d+) (?:{'|'.join(COLORS)})"


def _tiles(words):
    return Counter({COLORS[color]: number(count) for count, color in map(str.split, in_list(words))})


READER = Reader(
    COLORS,
    space=(_SPACE, str),
    spaces=(f"{_SPACE}(?:(?:, | and ){_SPACE})*", in_list),
    tiles=(f"{_TILES}(?:(?:, | and ){_TILES})*", _tiles),
    star=("star [ORBYGP]|the middle star", lambda words: "M" if "middle" in words else words[-1]),
    cost=("[1-6]", int),
    ornaments=("a [a-z ]+", lambda words: set(in_list(words))),
)
says = READER.says


def wild_of(position):
    return WILDS[position.round - 1]


def cost_of(position, space):
    return 3 if position.side == "gray" and space[0] == "M" else int(space[1])


def tile_on(board, space):
    return board.stars[STARS.index(space[0])][int(space[1]) - 1]


def hand_change(before, after):
    """Returns what the player to move gains, or with negative counts gives up."""
    change = Counter(after.boards[before.player - 1].hand)
    change.subtract(before.boards[before.player - 1].hand)
    return change


def gained(case, line):
    return +hand_change(case.position, line.after)


def paid(case):
    """Returns the tiles that the placement played uses."""
    bonus = re.search(r"\+(\w+)", case.played.move)
    change = hand_change(case.position, case.played.after)
    change.subtract(bonus[1] if bonus else "")
    return -change


def points_of(case, move):
    return case.position.play(move).scores[case.mover - 1] - case.board.score


def ways_to_fill(position, seat, space):
    return [move for move in replace(position, player=seat).legal_moves() if move.startswith(space)]


def in_hand(case, colors):
    return case.own(*(f"hand-{color}" for color in colors))


@says("takes the marker with <count> tiles?, which costs <points> points?")
def takes_marker(case, count, points):
    assert table.takes_marker(case)
    assert gained(case, case.played).total() == count
    assert min(count, case.board.score - 1) == points
    return table.taken_part(case)


def _offer(case, source, tiles):
    assert case.better.move[0] == source
    assert gained(case, case.better) == tiles
    return {table.part(source, color) for color in tiles}


@says("takes <count> tiles?, when <source> offers <tiles>")
def haul(case, count, source, tiles):
    assert gained(case, case.played).total() == count < tiles.total()
    return table.taken_part(case) | _offer(case, source, tiles)


@says("takes no wild tile, when <source> offers <tiles>")
def no_wild(case, source, tiles):
    assert wild_of(case.position) in tiles
    assert wild_of(case.position) not in gained(case, case.played)
    return _offer(case, source, tiles)


@says(
    "passes up <count> <color> in <source>: <space> costs <cost>, "
    "and you hold <held_count> <held_color>( and <wild_count> wild)?"
)
def needed(case, count, color, source, space, cost, held_count, held_color, wild_count=0):
    assert tile_on(case.board, space) == "_"
    assert cost_of(case.position, space) == cost
    assert held_color == color == tile_on(case.better.positions[-1].boards[case.mover - 1], space)
    assert case.board.hand.count(color) == held_count
    if held_count:  # wild tiles alone cannot pay
        assert case.board.hand.count(wild_of(case.position)) == wild_count
        assert held_count + wild_count < cost
    return table.check_passed_up(case, count, color, source) | case.own(space)


@says("lets <rival> take <tiles> at once from <source>")
def gift(case, rival, tiles, source):
    after = case.played.after
    assert after.player == rival != case.mover
    takes = [move for move in after.legal_moves() if move[0] == source]
    assert tiles in [+hand_change(after, after.play(move)) for move in takes]
    origins = {source, case.played.move[0]} if source == "C" else {source}
    return {table.part(origin, color) for origin in origins for color in tiles}


@says(r"passes, though you can pay for <space> \(<points> points?\)")
def passes(case, space, points):
    assert case.played.move.startswith("pass")
    assert case.better.move.startswith(space)
    assert points_of(case, case.better.move) == points
    return case.own(space) | in_hand(case, tile_on(case.better.after.boards[case.mover - 1], space))


def _discarded(case):
    assert case.played.move.startswith("pass")
    return -hand_change(case.position, case.played.after)


@says("keeps <count> tiles?, though the corners hold four")
def keeps_few(case, count):
    assert len(case.board_after.hand) == count < min(4, len(case.board.hand))
    return in_hand(case, _discarded(case))


@says("discards <tiles>, when other tiles could go instead")
def discards(case, tiles):
    assert _discarded(case) == tiles
    assert len(set(case.board.hand)) > 1 and case.board_after.hand
    return in_hand(case, tiles)


@says("spends <color>, which is wild in the next round")
def spends_next_wild(case, color):
    assert WILDS[case.position.round] == color
    assert color in paid(case)
    return case.own(case.played.move[:2]) | in_hand(case, color)


@says("spends <count> tiles? for <points> points?, when you could pass and keep <tiles>")
def could_keep(case, count, points, tiles):
    assert paid(case).total() == count
    assert points_of(case, case.played.move) == points
    assert tiles <= Counter(case.board.hand) and tiles.total() <= 4
    assert case.position.round < 6, "tiles that are kept at the end only cost"
    return case.own(case.played.move[:2])


@says("scores <own_points> on <own_space>, when <space> would score <points>")
def scores_less(case, own_points, own_space, space, points):
    assert (case.played.move[:2], case.better.move[:2]) == (own_space, space)
    assert points_of(case, case.played.move) == own_points
    assert points_of(case, case.better.move) == points > own_points
    return case.own(own_space, space)


@says(
    "spends <tiles> on <own_space>, so you cannot pay for <space>",
    "spends <tiles> on <own_space>, so you cannot pay for <space>, which would surround <ornaments>",
)
def cannot_pay(case, tiles, own_space, space, ornaments=frozenset()):
    assert case.played.move[:2] == own_space != space
    assert paid(case) == tiles
    assert not ways_to_fill(case.played.after, case.mover, space)
    move = case.position.written(ways_to_fill(case.position, case.mover, space)[0], Random(0))
    told = " ".join(azul.replay(record_from(case.position, [move])).steps[-1].describe())
    assert {f"a {kind}" for kind in ("pillar", "statue", "window") if kind in told} == ornaments
    return case.own(own_space, space)


@says(
    "puts <star> at risk, with only <spaces> left to fill",
    "puts the set of <cost>s at risk, with only <spaces> left to fill",
)
def bonus_at_risk(case, spaces, star=None, cost=None):
    members = [space for space in SPACES if space[0] == star or cost_of(case.position, space) == cost]

    def empty_in(position):
        return [space for space in members if tile_on(position.boards[case.mover - 1], space) == "_"]

    assert empty_in(case.position) == spaces
    assert empty_in(case.played.positions[-1]) and not empty_in(case.better.positions[-1])
    return case.own(*spaces)
