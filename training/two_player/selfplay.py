"""Two-player self-play, as training data for the value network."""

from random import Random

import numpy as np

from azul_records.games.classic.engine.deepening import TwoPlayerSearcher
from azul_records.games.classic.engine.layout import TABLE, WIDTH
from azul_records.games.classic.engine.state import after, distinct_moves, move_of, pack
from azul_records.games.classic.engine.value import POINT
from azul_records.games.classic.rules.position import ClassicPosition

EXPLORATION = 0.05
TRACE = 0.85  # a position's target blends its search value with this much of the next position's target
MOST_ROUNDS = 12


def play_game(searcher, nodes, random):
    """The positions of one game, each with seat 1's target margin and both final scores."""
    position, trail = ClassicPosition.start(2), []
    while position.phase != "over":
        if position.round == MOST_ROUNDS:
            return []
        position = position.deal(position.supply.draw(5, random))
        packed = pack(position)
        while packed[TABLE]:
            best = searcher.think(packed, nodes).moves[0]
            explores = random.random() < EXPLORATION
            trail.append((packed, best.margins[0], 0.0 if explores else TRACE))
            code = int(random.choice(distinct_moves(packed))) if explores else best.code
            packed, position = after(packed, code), position.play(move_of(code))
        trail.append((packed, 0.0, 1.0))  # a round's end is worth whatever follows it
        position = position.score_round()
    target, samples = position.scores[0] - position.scores[1], []
    for packed, value, trace in reversed(trail[:-1]):
        target = (1 - trace) * value + trace * target
        samples.append([*packed, round(target * POINT), *position.scores])
    return samples


def play_games(network, nodes, games, seed):
    """Rows of a packed position, the target margin in hundredths, and the two final scores."""
    searcher, random = TwoPlayerSearcher(network), Random(seed)
    played = [np.array(play_game(searcher, nodes, random), np.int64).reshape(-1, WIDTH + 3) for _ in range(games)]
    return np.concatenate(played)
