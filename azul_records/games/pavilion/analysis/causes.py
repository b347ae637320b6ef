"""Why a move of Summer Pavilion is a mistake, in facts that could be seen before it."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.analysis.endings import Comparison, Finding
from azul_records.analysis.phrases import so_many
from azul_records.core.drafting import CENTER, source_name, sources
from azul_records.core.events import Step, of_kind
from azul_records.core.words import counted, listed, spelled
from azul_records.games.pavilion.rules.board import COST_POINTS, EMPTY, MOST_KEPT, SIDES, SPACES, STARS
from azul_records.games.pavilion.rules.events import Passed, Placed, Took, TookMarker
from azul_records.games.pavilion.rules.position import PavilionPosition
from azul_records.games.pavilion.rules.tiles import COLORS
from azul_records.view.parts import on_board, on_source

Pair = Comparison[PavilionPosition, Step]
ACCOUNT_NAMES = {
    "star_points": "placed tiles",
    "marker_cost": "marker",
    "discard_cost": "discards",
    "star_bonus": "full stars",
    "cost_bonus": "full sets",
    "corner_cost": "leftover tiles",
}
# About what each is worth, in points.
_A_TILE = 1.2
_A_WILD = 0.8  # beyond any other tile
_A_SMALL_THING = 0.5
_NEARLY_FULL = 3  # empty spaces


def findings(pair: Pair) -> Iterator[Finding]:
    """Yields each cause that the two lines bear out."""
    played = pair.played.first.events[0]
    better = pair.better.first.events[0]
    yield from _lost_bonuses(pair)
    if isinstance(played, Took) and isinstance(better, Took):
        yield from _of_take(pair, played, better)
        yield from _gift(pair)
    elif isinstance(played, Passed):
        yield from _of_pass(pair, played)
    elif isinstance(played, Placed):
        yield from _of_placement(pair, played)


def _size(take: Took) -> int:
    return len(take.tiles + take.wild)


def _tiles_of(take: Took) -> str:
    return on_source(take.source, (take.tiles or take.wild)[0])


def _in_hand(pair: Pair, color: str) -> str:
    return on_board(pair.mover, f"hand-{color}")


def _of_take(pair: Pair, take: Took, better: Took) -> Iterator[Finding]:
    marker = of_kind(pair.played.first.events, TookMarker)
    if marker and marker[0].points:
        price = -marker[0].points
        clause = f"takes the marker with {so_many(_size(take), 'tile')}, which costs {counted(price, 'point')}"
        yield Finding("marker", min(price, -pair.swing(pair.mover, "marker_cost")), clause, [_tiles_of(take)])
    offer = f"{source_name(better.source)} offers {COLORS.describe(better.tiles + better.wild)}"
    if _size(better) > _size(take):
        clause = f"takes {so_many(_size(take), 'tile')}, when {offer}"
        yield Finding("haul", _A_TILE * (_size(better) - _size(take)), clause, [_tiles_of(take), _tiles_of(better)])
    elif better.wild and not take.wild:
        yield Finding("haul", _A_WILD, f"takes no wild tile, when {offer}", [_tiles_of(better)])
    if better.tiles and better.tiles[:1] != take.tiles[:1]:
        yield from _needed(pair, better)


def _placements(pair: Pair) -> list[Placed]:
    """Returns the mover's placements in the better line, on spaces that the line played never fills."""
    events = [event for turn in pair.better.turns if turn.seat == pair.mover for event in turn.step.events]
    board = pair.played.drafted.boards[pair.mover - 1]
    return [placed for placed in of_kind(events, Placed) if board.at(placed.space) == EMPTY]


def _needed(pair: Pair, better: Took) -> Iterator[Finding]:
    """The better move's color pays for a space that the hand alone cannot."""
    color = better.tiles[0]
    hand = pair.position.boards[pair.mover - 1].hand
    held = f"{spelled(hand.count(color))} {COLORS.names[color]}"
    wilds = hand.count(pair.position.wild)
    if wilds and color in hand:
        held += f" and {spelled(wilds)} wild"
    tiles = f"{COLORS.describe(better.tiles)} in {source_name(better.source)}"
    for placed in _placements(pair):
        if placed.color == color and not _can_pay(pair.position, pair.mover, color, placed.cost):
            clause = f"passes up {tiles}: {placed.space} costs {placed.cost}, and you hold {held}"
            weight = max(_A_SMALL_THING, min(placed.points, -pair.swing(pair.mover, "star_points")))
            yield Finding("missed", weight, clause, [_tiles_of(better), on_board(pair.mover, placed.space)])


def _gift(pair: Pair) -> Iterator[Finding]:
    replies = [ending.turns[1].step.events[0] for ending in (pair.played, pair.better) if len(ending.turns) > 1]
    takes = of_kind(replies, Took)
    if len(takes) == 2 and _size(takes[0]) > _size(takes[1]):
        reply = takes[0]
        tiles = COLORS.describe(reply.tiles + reply.wild)
        clause = f"lets {pair.name(reply.seat)} take {tiles} at once from {source_name(reply.source)}"
        first = pair.played.first.events[0]
        assert isinstance(first, Took)
        color = (reply.tiles or reply.wild)[0]
        origins = {reply.source, first.source} if reply.source == CENTER else {reply.source}
        offers = sources(pair.position.factories, pair.position.center)
        marked = [on_source(source, color) for source in sorted(origins) if color in offers[source]]
        yield Finding("gift", _A_TILE * (_size(reply) - _size(takes[1])), clause, marked)


def _of_pass(pair: Pair, passed: Passed) -> Iterator[Finding]:
    better = pair.better.first.events[0]
    discarded = [_in_hand(pair, color) for color in dict.fromkeys(passed.discarded)]
    if isinstance(better, Placed):
        clause = f"passes, though you can pay for {better.space} ({counted(better.points, 'point')})"
        marked = [on_board(pair.mover, better.space), _in_hand(pair, better.color)]
        yield Finding("missed", better.points + len(passed.discarded), clause, marked)
    elif isinstance(better, Passed) and len(passed.kept) < len(better.kept):
        clause = f"keeps {so_many(len(passed.kept), 'tile')}, though the corners hold {spelled(MOST_KEPT)}"
        yield Finding("waste", _A_TILE, clause, discarded)
    elif passed.discarded and passed.kept:
        clause = f"discards {COLORS.describe(passed.discarded)}, when other tiles could go instead"
        yield Finding("waste", _A_SMALL_THING, clause, discarded)


def _of_placement(pair: Pair, placed: Placed) -> Iterator[Finding]:
    own = on_board(pair.mover, placed.space)
    next_wild = COLORS.letters[pair.position.round :][:1]
    if placed.color == next_wild and placed.color in pair.better.drafted.boards[pair.mover - 1].hand:
        clause = f"spends {COLORS.names[next_wild]}, which is wild in the next round"
        yield Finding("waste", _A_WILD * (placed.cost - placed.wilds), clause, [own, _in_hand(pair, next_wild)])
    for other in _placements(pair):
        yield from _instead(pair, placed, other)
    better = pair.better.first.events[0]
    if isinstance(better, Passed) and better.kept and next_wild:
        spends = f"spends {so_many(placed.cost, 'tile')} for {counted(placed.points, 'point')}"
        clause = f"{spends}, when you could pass and keep {COLORS.describe(better.kept)}"
        yield Finding("waste", _A_SMALL_THING, clause, [own])
    elif isinstance(better, Placed) and better.points > placed.points:
        clause = f"scores {placed.points} on {placed.space}, when {better.space} would score {better.points}"
        yield Finding("placement", _A_SMALL_THING, clause, [own, on_board(pair.mover, better.space)])


def _instead(pair: Pair, placed: Placed, other: Placed) -> Iterator[Finding]:
    """The move uses up tiles that the hand would need for another space, in whatever color that takes."""
    side = SIDES[pair.position.side]
    board = pair.position.boards[pair.mover - 1]
    star = other.space[0]
    if not _can_pay(pair.position, pair.mover, other.color, other.cost):
        return
    for color in side.open_colors(star, board.star(star)):
        if _can_pay(pair.played.after_first, pair.mover, color, other.cost):
            return
    paid = COLORS.describe(placed.color * (placed.cost - placed.wilds) + pair.position.wild * placed.wilds)
    clause = f"spends {paid} on {placed.space}, so you cannot pay for {other.space}"
    ornaments = side.ornaments_at[other.space]
    kinds = [each.kind for each in ornaments if [board.at(space) for space in each.spaces].count(EMPTY) == 1]
    if kinds:
        clause += f", which would surround a {listed(dict.fromkeys(kinds), 'and a')}"
    marked = [on_board(pair.mover, placed.space), on_board(pair.mover, other.space)]
    yield Finding("waste" if placed.wilds else "placement", other.points + 2 * _A_TILE * len(kinds), clause, marked)


def _can_pay(position: PavilionPosition, seat: int, color: str, cost: int) -> bool:
    hand = position.boards[seat - 1].hand
    return color in hand and sum(map(hand.count, {color, position.wild})) >= cost


def _lost_bonuses(pair: Pair) -> Iterator[Finding]:
    """A star or a set of one cost that the better line fills, and the line played does not."""
    side = SIDES[pair.position.side]
    groups = {f"star {star}": tuple(space for space in SPACES if space[0] == star) for star in STARS[1:]}
    groups["the middle star"] = SPACES[:6]
    groups |= {f"the set of {cost}s": side.spaces_of_cost[cost] for cost in COST_POINTS}
    before, played, better = (
        position.boards[pair.mover - 1] for position in (pair.position, pair.played.drafted, pair.better.drafted)
    )
    lost = -pair.swing(pair.mover, "star_bonus", "cost_bonus")
    for name, spaces in groups.items():
        empty = [space for space in spaces if before.at(space) == EMPTY]
        if better.is_filled(spaces) and not played.is_filled(spaces) and len(empty) <= _NEARLY_FULL:
            clause = f"puts {name} at risk, with only {listed(empty)} left to fill"
            yield Finding("missed", max(lost, 2 * _A_TILE), clause, [on_board(pair.mover, space) for space in empty])
