"""What bears on a player's final score in Summer Pavilion."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from azul_records.analysis.search.evaluation import Evaluation, Measures
from azul_records.core.drafting import FACTORY_SIZE, Factories
from azul_records.games.pavilion.rules.board import (
    COST_POINTS,
    EMPTY,
    MIXED_STAR_POINTS,
    MOST_KEPT,
    NUMBERS,
    ORNAMENT_TILES,
    SIDES,
    SPACES,
    STAR_POINTS,
    STARS,
    Board,
    Side,
)
from azul_records.games.pavilion.rules.moves import Pass, Placement, parsed
from azul_records.games.pavilion.rules.placing import finish
from azul_records.games.pavilion.rules.position import PavilionPosition
from azul_records.games.pavilion.rules.tiles import COLORS, SUPPLY_SIZE

_WILDS = COLORS.letters + "--"  # by round, and for two after the last
_MOST_PASSES = 15  # with a larger hand, what to keep matters less than not to pass
_FULL_HAND = 12  # about what a round brings
_STAR_COST = sum(NUMBERS)
_NEAR = (4, 8, 12, 16)  # tiles that a bonus may lack


class _Plan(NamedTuple):
    """The most that some tiles of one color can do on a star."""

    points: int
    spent: int


class _Goal(NamedTuple):
    """A bonus, with the tiles that it lacks. `color` is theirs, where they are all of one."""

    points: int
    lacking: int
    color: str


class _Stars(NamedTuple):
    measures: Measures
    bonuses: int
    plans: dict[str, Sequence[_Plan]]  # by color, and then by the number of tiles
    goals: list[_Goal]
    ornaments: list[_Goal]  # those that lack one space; their `points` are bonus tiles
    mixed_spaces: list[tuple[str, int]]  # for each star of mixed colors, the colors that it takes and its least cost


@lru_cache(maxsize=2**12)
def _plans(side: Side, star: str, spaces: str) -> Sequence[_Plan]:
    """Returns by the number of tiles, from 0 on, the best use of them."""
    empty = [f"{star}{number}" for number in NUMBERS if spaces[number - 1] == EMPTY]
    best = [_Plan(0, 0)] * (_STAR_COST + 1)
    for size in range(1, len(empty) + 1):
        for chosen in combinations(empty, size):
            plan = _Plan(_points_for(side, chosen, spaces), sum(side.costs[space] for space in chosen))
            best[plan.spent :] = [max(plan, other) for other in best[plan.spent :]]
    return best


def _points_for(side: Side, chosen: Sequence[str], spaces: str) -> int:
    """Returns what these spaces score, if the one that scores most is always filled next."""
    waiting = list(chosen)
    points = 0
    while waiting:
        run, space = max((len(side.run_through(space, spaces)), space) for space in waiting)
        points += run
        waiting.remove(space)
        spaces = spaces[: int(space[1]) - 1] + "X" + spaces[int(space[1]) :]
    return points


def _color_of(side: Side, star: str, spaces: str) -> str:
    """Returns the one color that a star has or may come to have; nothing for an empty or a mixed one."""
    if side.has_colors:
        return side.own_color(star) or ""
    colors = set(spaces) - {EMPTY}
    return colors.pop() if len(colors) == 1 else ""


@lru_cache(maxsize=2**12)
def _stars(side: Side, stars: tuple[str, ...]) -> _Stars:
    board = Board(0, stars)
    empty = {space for space, tile in zip(SPACES, "".join(stars), strict=True) if tile == EMPTY}
    colors = {star: _color_of(side, star, spaces) for star, spaces in zip(STARS, stars, strict=True)}
    plans = {}
    goals = []
    mixed_spaces = []
    for star, spaces in zip(STARS, stars, strict=True):
        costs = [side.costs[f"{star}{number}"] for number in NUMBERS if spaces[number - 1] == EMPTY]
        if not costs:
            continue
        goals.append(_Goal(STAR_POINTS.get(colors[star], MIXED_STAR_POINTS), sum(costs), colors[star]))
        if colors[star]:
            plans[colors[star]] = _plans(side, star, "".join(EMPTY if tile == EMPTY else "X" for tile in spaces))
        else:
            mixed_spaces.append((side.open_colors(star, spaces), min(costs)))
    lacking_by_cost = [len(empty.intersection(side.spaces_of_cost[cost])) for cost in NUMBERS]
    for cost, points in COST_POINTS.items():
        if lacking_by_cost[cost - 1]:
            goals.append(_Goal(points, cost * lacking_by_cost[cost - 1], ""))
    ornaments = []
    tiles_by_lacking = [0] * 5  # the bonus tiles of the ornaments that lack so many spaces
    tiles_for_cost = 0.0
    for ornament in side.ornaments:
        lacking = [space for space in ornament.spaces if space in empty]
        tiles_by_lacking[len(lacking)] += ORNAMENT_TILES[ornament.kind]
        if lacking:
            tiles_for_cost += ORNAMENT_TILES[ornament.kind] / sum(side.costs[space] for space in lacking)
        if len(lacking) == 1:
            ornaments.append(_Goal(ORNAMENT_TILES[ornament.kind], side.costs[lacking[0]], colors[lacking[0][0]]))
    next_runs = [len(side.run_through(space, board.star(space[0]))) - 1 for space in empty]
    measures = (
        *lacking_by_cost,
        *tiles_by_lacking[1:3],
        tiles_for_cost,
        sum(next_runs),
        len(plans),
        stars[0].count(EMPTY),
        side.has_colors,
    )
    return _Stars(measures, finish(board, side, 1)[0].score, plans, goals, ornaments, mixed_spaces)


@lru_cache(maxsize=2**14)
def _holdings(side: Side, stars: tuple[str, ...], hand: str, wild: str, next_wild: str) -> Measures:
    """Returns the bonuses so far, and what a hand can do on these stars."""
    built = _stars(side, stars)
    wilds = hand.count(wild)
    points = 0
    spent = 0
    gain_by_wilds = 0
    for color, plans in built.plans.items():
        if count := hand.count(color):
            plan = plans[min(count, _STAR_COST)]
            if color != wild:
                points += plan.points
                spent += plan.spent
                gain_by_wilds = max(gain_by_wilds, plans[min(count + wilds, _STAR_COST)].points - plan.points)
            else:
                gain_by_wilds = max(gain_by_wilds, plan.points)
    in_hand = {color: hand.count(color) for color in COLORS.letters if color != wild}
    bonus_by_nearness = [0] * (len(_NEAR) + 1)  # first what the hand pays for
    closeness = 0.0
    for goal in built.goals:
        lacking = goal.lacking - in_hand.get(goal.color, 0)
        closeness += goal.points / (max(0, lacking) + 3)
        if goal.color and goal.color in hand and lacking <= wilds:
            bonus_by_nearness[0] += goal.points
        elif lacking <= _NEAR[-1]:
            bonus_by_nearness[max(1, (lacking + 3) // 4)] += goal.points
    most_of_a_color = max(in_hand.values())
    bonus_tiles = 0
    for ornament in built.ornaments:
        if ornament.lacking <= in_hand.get(ornament.color, most_of_a_color) + wilds:
            bonus_tiles += ornament.points
    fits_mixed = [cost for colors, cost in built.mixed_spaces if max(map(hand.count, colors)) + wilds >= cost]
    unused = len(hand) - wilds - spent
    return (
        built.bonuses,
        *built.measures,
        len(hand),
        wilds,
        hand.count(next_wild),
        most_of_a_color,
        len(set(hand)),
        points,
        gain_by_wilds,
        unused,
        max(0, unused - MOST_KEPT),
        sum(count for color, count in in_hand.items() if color not in built.plans),
        bonus_tiles,
        len(fits_mixed),
        closeness,
        *bonus_by_nearness,
    )


class _Table(NamedTuple):
    tiles: int
    takes: int
    largest_take: int
    wilds: int


@lru_cache(maxsize=2**12)
def _table(factories: Factories, center: str, wild: str) -> _Table:
    tiles = "".join(factories) + center
    largest = 0
    for heap in (*factories, center):
        take = max(map(heap.replace(wild, "").count, COLORS.letters))
        largest = max(largest, take + 1 if wild in heap else take)
    takes = len(factories) - factories.count("") + len(set(tiles) - {wild})
    return _Table(len(tiles), takes, largest, tiles.count(wild))


class PavilionEvaluation(Evaluation[PavilionPosition]):
    weights_file = Path(__file__).with_name("weights.npz")

    def round_left(self, position: PavilionPosition) -> float:
        """The draft counts as one half."""
        if position.phase == "draft":
            on_table = _table(position.factories, position.center, position.wild).tiles
            return 0.5 + 0.5 * on_table / (FACTORY_SIZE * len(position.factories))
        in_hands = sum(len(board.hand) for board in position.boards if not board.has_passed)
        return 0.5 * min(1, in_hands / (_FULL_HAND * len(position.boards)))

    def measures(self, position: PavilionPosition, seat: int) -> Measures:
        board = position.boards[seat - 1]
        # Whoever has passed plays their hand in the next round.
        round_number = position.round + 1 if board.has_passed else position.round
        wild = _WILDS[round_number - 1]
        next_wild = _WILDS[round_number]
        bonuses, *holdings = _holdings(SIDES[position.side], board.stars, board.hand, wild, next_wild)
        secured = board.score + bonuses
        if round_number > position.last_round:
            secured -= len(board.hand)
            holdings = [0] * len(holdings)
        table = _table(position.factories, position.center, position.wild)
        seats = len(position.boards)
        turns_left = (table.takes - (seat - position.player) % seats + seats - 1) // seats
        rounds_to_play = position.last_round + 1 - round_number
        return (
            secured,
            *holdings,
            board.has_passed,
            rounds_to_play,
            rounds_to_play == 0,
            rounds_to_play == 1,
            table.tiles / seats,
            table.wilds / seats,
            table.largest_take if seat == position.player else 0,
            table.largest_take,
            turns_left,
        )

    def candidates(self, position: PavilionPosition) -> Sequence[str]:
        moves = position.legal_moves()
        if position.phase == "draft":
            return moves
        most_kept = min(MOST_KEPT, len(position.boards[position.player - 1].hand))
        passes = [move for move in moves if isinstance(found := parsed(move), Pass) and len(found.kept) == most_kept]
        placements = [move for move in moves if isinstance(parsed(move), Placement)]
        return placements + passes[:_MOST_PASSES] if placements else passes

    def draws_tiles(self, position: PavilionPosition, move: str) -> bool:
        return "+" in move or len(position.face_up) < SUPPLY_SIZE

    def is_whole(self, position: PavilionPosition, moves: Sequence[str]) -> bool:
        """In the last round a tile that is kept costs as much as one that is discarded, so all passes are alike."""
        return not any(self.draws_tiles(position, move) for move in moves)
