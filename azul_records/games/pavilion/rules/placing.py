"""Placing a tile or passing, as far as one board goes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from azul_records.core.errors import IllegalMove
from azul_records.core.events import Event
from azul_records.core.tiles import without
from azul_records.core.words import counted, listed, sentence_case
from azul_records.games.pavilion.rules import events
from azul_records.games.pavilion.rules.board import (
    COST_POINTS,
    EMPTY,
    LEAST_SCORE,
    MIXED_STAR_POINTS,
    MOST_KEPT,
    NUMBERS,
    ORNAMENT_TILES,
    PLACES,
    SPACES,
    STAR_PLACES,
    STAR_POINTS,
    STARS,
    Board,
    Ornament,
    Side,
    star_name,
)
from azul_records.games.pavilion.rules.moves import Pass, Placement
from azul_records.games.pavilion.rules.tiles import COLORS


class NewTile(Struct, frozen=True, gc=False):
    """What its own star says of a tile. `star` is that one's place, and `spaces` are its own, with the tile.

    `ornaments` are those at its space that lack no tile of this star, each with its places on the other star.
    """

    star: int
    color: str
    cost: int
    spaces: str
    run: tuple[str, ...]
    ornaments: tuple[tuple[Ornament, tuple[tuple[int, int], ...]], ...]

    def surrounded(self, stars: Sequence[str]) -> tuple[Ornament, ...]:
        """Returns the ornaments that the tile completes, on a board with these stars."""
        found: tuple[Ornament, ...] = ()
        for ornament, others in self.ornaments:
            for star, place in others:
                if stars[star][place] == EMPTY:
                    break
            else:
                found += (ornament,)
        return found


class BoardInPlay:
    """A board that moves change in place. Its `hand` is in no order."""

    def __init__(self, board: Board):
        self.score = board.score
        self.stars = list(board.stars)
        self.hand = board.hand
        self.has_passed = board.has_passed

    def frozen(self) -> Board:
        return Board(self.score, tuple(self.stars), COLORS.sort(self.hand), self.has_passed)

    def lose(self, due: int) -> int:
        """Take so many points, as far as the score allows. Returns its change."""
        change = -min(due, self.score - LEAST_SCORE)
        self.score += change
        return change

    def place(self, move: Placement, tile: NewTile, wild: str) -> str:
        """Pay for a tile, and score it. Returns the tiles for the tower. Raises IllegalMove."""
        own = tile.cost - move.wilds
        paid = tile.color * own
        hand = self.hand.replace(tile.color, "", own)
        if move.wilds:
            if move.wilds >= tile.cost or tile.color == wild:
                raise _wrong_wilds(move, tile.color, wild, tile.cost)
            paid += wild * move.wilds
            hand = hand.replace(wild, "", move.wilds)
        if len(self.hand) - len(hand) < tile.cost:
            raise _too_dear(self.hand, move, tile.color, wild, paid)
        self.hand = hand
        self.stars[tile.star] = tile.spaces
        self.score += len(tile.run)
        return paid[1:]

    def pass_turn(self, kept: str) -> str:
        """Keep these tiles in the corners. Returns the others. Raises IllegalMove."""
        if len(kept) > MOST_KEPT:
            rule = f"The pass keeps {len(kept)} tiles, but the board has only {MOST_KEPT} corners."
            raise IllegalMove("keep-too-many", rule)
        discarded = without(self.hand, kept)
        if discarded is None:
            rule = f"The pass keeps {COLORS.describe(kept)}, but the hand holds {COLORS.describe(self.hand)}."
            raise IllegalMove("tiles-lacking", rule)
        self.hand = kept
        self.has_passed = True
        return discarded


@lru_cache(maxsize=2**14)
def new_tile(side: Side, spaces: str, space: str, named: str) -> NewTile:
    """Returns a tile on one of a star's `spaces`, of the color `named` or else the star's. Raises IllegalMove."""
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
    filled = spaces[: number - 1] + color + spaces[number:]
    own = STAR_PLACES[star]
    ornaments = []
    for ornament in side.ornaments_at[space]:
        places = [PLACES[each] for each in ornament.spaces]
        if EMPTY not in [filled[place] for which, place in places if which == own]:
            ornaments.append((ornament, tuple(each for each in places if each[0] != own)))
    return NewTile(own, color, side.costs[space], filled, side.run_through(space, spaces), tuple(ornaments))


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


def _too_dear(hand: str, move: Placement, color: str, wild: str, paid: str) -> IllegalMove:
    rule = f"The move pays {COLORS.describe(paid)} for {move.space}, but the hand holds {COLORS.describe(hand)}."
    ways = [str(Placement(move.space, move.color, wilds)) for wilds in _wild_counts(hand, color, wild, len(paid))]
    return IllegalMove("tiles-lacking", rule, f"It could pay as in {listed(ways, 'or')}." if ways else "")


def _wild_counts(hand: str, color: str, wild: str, cost: int) -> range:
    """Returns the numbers of wild tiles with which the hand can pay."""
    most = 0 if color == wild else min(cost - 1, hand.count(wild))
    return range(max(0, cost - hand.count(color)), most + 1)


def bonus_due(ornaments: Sequence[Ornament], face_up: str) -> int:
    """Returns how many tiles these ornaments bring from the supply."""
    due = 0
    for ornament in ornaments:
        due += ORNAMENT_TILES[ornament.kind]
    return min(due, len(face_up))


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
            ornaments = new_tile(side, board.star(star), space, color).surrounded(board.stars)
            bonuses = _choices(face_up, bonus_due(ornaments, face_up))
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
        loss = BoardInPlay(board).lose(len(board.hand))
        board = replace(board, score=board.score + loss)
        found.append(events.LeftInCorners(seat, loss, board))
    return board, found
