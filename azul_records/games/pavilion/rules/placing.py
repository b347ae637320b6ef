"""Placing a tile or passing, as far as one board goes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.events import Event
from azul_records.core.tiles import with_item, without
from azul_records.core.words import counted, listed, sentence_case
from azul_records.games.pavilion.rules import events
from azul_records.games.pavilion.rules.board import (
    COST_POINTS,
    EMPTY,
    MIXED_STAR_POINTS,
    MOST_KEPT,
    NUMBERS,
    ORNAMENT_TILES,
    SPACES,
    STAR_NUMBERS,
    STAR_POINTS,
    STARS,
    Board,
    Ornament,
    Side,
    star_name,
)
from azul_records.games.pavilion.rules.moves import Pass, Placement
from azul_records.games.pavilion.rules.tiles import COLORS


def place(board: Board, side: Side, wild: str, move: Placement, seat: int) -> tuple[Board, events.Placed, str]:
    """Returns the board before any bonus, the event, and the tiles for the tower. Raises IllegalMove."""
    space = move.space
    star = STAR_NUMBERS[space[0]]
    spaces, color, run = _with_tile(side, board.stars[star - 1], space, move.color)
    cost = side.costs[space]
    if move.wilds and (move.wilds >= cost or color == wild):
        raise _wrong_wilds(move, color, wild, cost)
    paid = color * (cost - move.wilds)
    hand = board.hand.replace(color, "", len(paid))
    if move.wilds:
        paid += wild * move.wilds
        hand = hand.replace(wild, "", move.wilds)
    if len(board.hand) - len(hand) < cost:
        raise _too_dear(board, move, color, wild, paid)
    after = Board(board.score + len(run), with_item(board.stars, star, spaces), hand)
    return after, events.Placed(seat, len(run), space, color, cost, move.wilds, run), paid[1:]


@lru_cache(maxsize=2**14)
def _with_tile(side: Side, spaces: str, space: str, named: str) -> tuple[str, str, tuple[str, ...]]:
    """A star's spaces with a tile on one of them, the tile's color, and its run. Raises IllegalMove."""
    star = space[0]
    number = int(space[1])
    if spaces[number - 1] != EMPTY:
        free = listed(f"{star}{other}" for other in NUMBERS if spaces[other - 1] == EMPTY)
        instead = f"Empty on that star: {free}." if free else "That star is full."
        rule = f"{space} is filled already, with {COLORS.names[spaces[number - 1]]}."
        raise IllegalMove("space-taken", rule, instead)
    color = named or side.own_color(star)
    if not color or color not in side.open_colors(star, spaces):
        raise _wrong_color(side, space, spaces, color)
    return spaces[: number - 1] + color + spaces[number:], color, side.run_through(space, spaces)


def _wrong_color(side: Side, space: str, spaces: str, color: str | None) -> IllegalMove:
    star = space[0]
    allowed = side.open_colors(star, spaces)
    instead = f"It takes {listed((COLORS.names[each] for each in allowed), 'or')}."
    name = sentence_case(star_name(star))
    if color is None:
        rule = f"{name} has no color of its own, so the move must name the tile's, as in {space}{allowed[0]}."
    elif side.own_color(star):
        rule = f"{name} is not for {COLORS.names[color]} tiles."
    elif side.has_colors:
        rule = f"{name} has {COLORS.names[color]} already, and its six colors must differ."
    else:
        held = COLORS.describe(spaces.replace(EMPTY, ""))
        rule = f"{name} holds {held}, and a star is either all of one color or all different."
    return IllegalMove("star-color", rule, instead)


def _wrong_wilds(move: Placement, color: str, wild: str, cost: int) -> IllegalMove:
    name = COLORS.names[color]
    if color == wild:
        rule = f"{name.capitalize()} is this round's wild color, and is paid in {name} alone."
        return IllegalMove("wild-payment", rule, f'Leave out the "w{move.wilds}".')
    rule = f"{move.space} costs {cost}, and the move pays {counted(move.wilds, 'wild tile')}."
    return IllegalMove("wild-payment", rule, f"At least one tile must be {name}.")


def _too_dear(board: Board, move: Placement, color: str, wild: str, paid: str) -> IllegalMove:
    rule = f"The move pays {COLORS.describe(paid)} for {move.space}, but the hand holds {COLORS.describe(board.hand)}."
    ways = [str(Placement(move.space, move.color, wilds)) for wilds in _wild_counts(board.hand, color, wild, len(paid))]
    return IllegalMove("tiles-lacking", rule, f"It could pay as in {listed(ways, 'or')}." if ways else "")


def _wild_counts(hand: str, color: str, wild: str, cost: int) -> range:
    """The numbers of wild tiles with which the hand can pay."""
    most = 0 if color == wild else min(cost - 1, hand.count(wild))
    return range(max(0, cost - hand.count(color)), most + 1)


def bonus_due(ornaments: Sequence[Ornament], face_up: str) -> int:
    """Returns how many tiles these ornaments bring from the supply."""
    return min(len(face_up), sum([ORNAMENT_TILES[ornament.kind] for ornament in ornaments]))


def after_bonus(move: Placement, ornaments: Sequence[Ornament], face_up: str) -> str:
    """Returns the supply without a move's bonus tiles. Raises IllegalMove."""
    due = bonus_due(ornaments, face_up)
    left = without(face_up, move.bonus)
    if len(move.bonus) == due and left is not None:
        return left
    holds = f"The supply holds {COLORS.describe(face_up)}."
    if len(move.bonus) != due:
        taken = f"but the move takes {counted(len(move.bonus), 'bonus tile')}"
        if not ornaments:
            raise IllegalMove("bonus-count", f"{move.space} completes no pillar, statue or window, {taken}.")
        kinds = listed(f"the {ornament.kind} at {' '.join(ornament.spaces)}" for ornament in ornaments)
        raise IllegalMove("bonus-count", f"{move.space} completes {kinds}, for {counted(due, 'tile')}, {taken}.", holds)
    rule = f"The move takes {COLORS.describe(move.bonus)} from the supply, which does not have them."
    raise IllegalMove("bonus-absent", rule, holds)


def pass_turn(board: Board, move: Pass, seat: int) -> tuple[Board, events.Passed]:
    """Returns the board after a pass, and the event. Raises IllegalMove."""
    if len(move.kept) > MOST_KEPT:
        rule = f"The pass keeps {len(move.kept)} tiles, but the board has only {MOST_KEPT} corners."
        raise IllegalMove("keep-too-many", rule)
    discarded = without(board.hand, move.kept)
    if discarded is None:
        rule = f"The pass keeps {COLORS.describe(move.kept)}, but the hand holds {COLORS.describe(board.hand)}."
        raise IllegalMove("tiles-lacking", rule)
    loss = board.loss(len(discarded))
    after = Board(board.score + loss, board.stars, move.kept, has_passed=True)
    return after, events.Passed(seat, loss, move.kept, COLORS.sort(discarded))


def _choices(heap: str, size: int) -> list[str]:
    return list(dict.fromkeys(map("".join, combinations(heap, size))))


def legal_turns(board: Board, side: Side, wild: str, face_up: str) -> Iterator[Placement | Pass]:
    """Yields every placement, and then every pass, the one that keeps most first."""
    for space in SPACES:
        if board.at(space) != EMPTY:
            continue
        star = space[0]
        for color in side.open_colors(star, board.star(star)):
            wild_counts = _wild_counts(board.hand, color, wild, side.costs[space])
            if not wild_counts:
                continue
            bonuses = _choices(face_up, bonus_due(side.surrounded(board, space), face_up))
            named = "" if side.own_color(star) else color
            yield from (Placement(space, named, wilds, bonus) for wilds in wild_counts for bonus in bonuses)
    for size in range(min(MOST_KEPT, len(board.hand)), -1, -1):
        yield from map(Pass, _choices(board.hand, size))


def finish(board: Board, side: Side, seat: int) -> tuple[Board, list[Event]]:
    """Returns a board with its final score, and the events that lead to it."""
    found: list[Event] = []
    for star, spaces in zip(STARS, board.stars, strict=True):
        if EMPTY not in spaces:
            color = spaces[0] if spaces[0] == spaces[1] else None
            points = STAR_POINTS[color] if color else MIXED_STAR_POINTS
            board = replace(board, score=board.score + points)
            found.append(events.FullStar(seat, points, star, color, board))
    for cost, points in COST_POINTS.items():
        wanted = side.spaces_of_cost[cost]
        if board.is_filled(wanted):
            board = replace(board, score=board.score + points)
            found.append(events.FullCost(seat, points, cost, wanted, board))
    if board.hand:
        loss = board.loss(len(board.hand))
        board = replace(board, score=board.score + loss)
        found.append(events.LeftInCorners(seat, loss, board))
    return board, found
