"""Self-play with three and four players, as training data."""

from random import Random

import numpy as np

from azul_records.core.drafting import factory_count
from azul_records.games.classic.engine.layout import FULL_WIDTH, TABLE
from azul_records.games.classic.engine.multiplayer.network import CHANCE, SCORE
from azul_records.games.classic.engine.multiplayer.searcher import MultiplayerSearcher
from azul_records.games.classic.engine.multiplayer.tree import COUNT, MOVE, VISITS, WORTH
from azul_records.games.classic.engine.state import after, move_of, pack, takes_left
from azul_records.games.classic.rules.position import ClassicPosition

EXPLORATION = 0.03  # so that the network also knows the boards that people get into
TRACE = 0.85  # a position's target blends its search value with this much of the next position's target
MOST_ROUNDS = 12
LIKED_MOVES = 12
SAMPLE = np.dtype(
    [
        ("state", np.int64, FULL_WIDTH),
        ("scores", np.float32, 4),
        ("chances", np.float32, 4),
        ("moves", np.int16, LIKED_MOVES),  # the most visited ones
        ("visits", np.float32, LIKED_MOVES),
    ]
)


def _search(searcher, packed, nodes, sample):
    """Fill in a sample from a search, and return the moves that it liked, best first."""
    tree = searcher.survey(packed, min(nodes, 16 * 4 ** takes_left(packed)))
    stats = tree.stats[1 : tree.links[0, COUNT] + 1]
    edges = 1 + np.lexsort((-stats[:, WORTH], -stats[:, VISITS]))[:LIKED_MOVES]
    sample["moves"][: len(edges)] = tree.links[edges, MOVE]
    sample["visits"][: len(edges)] = tree.stats[edges, VISITS] - 1  # every move gets one
    sample["scores"] = tree.outcomes[edges[0], SCORE]
    sample["chances"] = tree.outcomes[edges[0], CHANCE]
    return tree.links[edges, MOVE].tolist()


def play_game(searcher, seats, nodes, random):
    """The positions of one game, each with its targets."""
    position = ClassicPosition.start(seats)
    samples = np.zeros(40 * MOST_ROUNDS, SAMPLE)
    traces = []
    while position.phase != "over":
        if position.round == MOST_ROUNDS or not position.supply.total:
            return samples[:0]
        position = position.deal(position.supply.draw(factory_count(seats), random))
        packed = pack(position)
        while packed[TABLE]:
            sample = samples[len(traces)]
            sample["state"] = packed
            liked = _search(searcher, packed, nodes, sample)
            if random.random() < EXPLORATION:
                code = random.choice(liked)
                traces.append(0.0)
            else:
                code = liked[0]
                traces.append(TRACE)
            packed = after(packed, code)
            position = position.play(move_of(code))
        samples[len(traces)]["state"] = packed
        traces.append(1.0)  # a round's end is worth whatever follows it
        position = position.score_round()
    last = samples[len(traces) - 1]
    last["scores"][:seats] = position.scores
    last["chances"][:seats] = [(seat in position.winners) / len(position.winners) for seat in range(1, seats + 1)]
    for field in ("scores", "chances"):
        targets = samples[field]
        for index in reversed(range(len(traces) - 1)):
            targets[index] += traces[index] * (targets[index + 1] - targets[index])
    return samples[: len(traces) - 1]


def play_games(network, nodes, games, seed):
    """Samples from games of three and four players in turn."""
    searcher = MultiplayerSearcher(network)
    random = Random(seed)
    return np.concatenate([play_game(searcher, 3 + game % 2, nodes, random) for game in range(games)])
