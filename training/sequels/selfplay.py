"""Self-play of a sequel, one move deep, as training data for its network."""

from random import Random
from typing import NamedTuple

import numpy as np

from azul_records.analysis.search.tree import Tree
from azul_records.core.position import Position
from azul_records.games import BY_NAME

SEATS = (2, 2, 2, 2, 2, 2, 3, 4)
WILD_MOVES = 0.04  # any legal move, since a review must value bad moves too
NEAR_MOVES = 0.10  # one of the next best
NEAR = 5


class Played(NamedTuple):
    """`inputs` are by position and seat. `explored` says of each position whether its move was not the best."""

    inputs: np.ndarray
    explored: np.ndarray
    rounds_left: np.ndarray
    scores: list[int]
    winners: list[int]


def start_of(game, random):
    rules = BY_NAME[game].position
    seats = random.choice([count for count in SEATS if count in rules.player_counts])
    side = random.choice([*rules.sides[:1], *rules.sides] or ["standard"])
    return Position.start(seats, game=game, wall=side, seed=random.random())


def choose(evaluation, network, position, random):
    """A move, and whether it explores. Without a network, the greedy bot plays."""
    if random.random() < WILD_MOVES:
        return random.choice(position.main_moves()), True
    if network is None:
        return BY_NAME[position.game].play.bot("greedy").move(position, random), False
    ranked = Tree(evaluation, network, position, evaluation.candidates(position)).ranked()
    if len(ranked) > 1 and random.random() < NEAR_MOVES:
        return random.choice(ranked[1 : 1 + NEAR]).move, True
    return ranked[0].move, False


def play_game(game, evaluation, network, seed):
    random = Random(seed)
    position = start_of(game, random).deal(seed=random.random())
    inputs = []
    explored = []
    rounds_left = []
    while position.phase != "over":
        if position.phase == "scoring":
            position = position.score_round()
            continue
        inputs.append(evaluation.inputs(position))
        rounds_left.append(evaluation.rounds_left(position))
        if position.is_mid_round:
            move, explores = choose(evaluation, network, position, random)
            position = position.play(position.written(move, random))
        else:
            explores = False
            position = position.deal(seed=random.random())
        explored.append(explores)
    arrays = np.array(inputs, np.float32), np.array(explored), np.array(rounds_left)
    return Played(*arrays, position.scores, position.winners)
