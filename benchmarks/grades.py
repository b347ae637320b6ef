"""Do mistakes cost what a review says? python -m benchmarks.grades [--games classic duel gray] [--seats 2 3 4]

Bots of different strengths play at one table, and their games are reviewed. Each move that is called a mistake or a
blunder is then played out against its better move, on the same deals, and the cost is set beside the claim.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np
from scipy.stats import t

import azul_records as azul
from azul_records import games
from azul_records.play.engine_bot import EngineBot
from azul_records.play.match_loop import BotGame
from benchmarks.playing import MOST_ROUNDS, margin

VARIANTS = {
    "gray": {"wall": "gray"},
    "crystal-1": {"wall": "crystal-1"},
    "crystal-2": {"wall": "crystal-2"},
    "special": {"special_factories": True},
}
BASE_BOTS = ["lookahead", "engine:300", "greedy", "engine:10k"]
SEQUEL_BOTS = ["greedy", "engine:1", "greedy", "engine:1"]
PLAYOUT_NODES = 3000  # of a compiled search; a sequel's then looks one move ahead
GRADES = ("mistake", "blunder")


def game_of(name, seats, seed):
    options = VARIANTS.get(name, {"game": name})
    bots = BASE_BOTS if options.get("game", "classic") == "classic" else SEQUEL_BOTS
    players = Random(seed).sample(bots[:seats], seats)
    return azul.replay(azul.simulate(players, 1, seed=seed, paired=False, **options).records[0])


def played_out(position, nodes, seed):
    """The last position. Games of one seed meet like deals, whatever is played."""
    title = games.of(position)
    table = BotGame([EngineBot(title.engine.scaled(nodes))] * len(position.boards), Random(seed))
    while position.phase != "over" and not position.is_stalled and position.round < MOST_ROUNDS:
        if position.is_playing:
            position = table.move(position)[1]
        elif position.is_mid_round:
            position = title.play.end_round(table, position)[1]
        else:
            position = position.deal(seed=f"{seed} {position.round}")
    return position


def played_out_cost(position, move, playouts):
    """The mover's mean final margin after the better move, less that after the move played."""
    gaps = []
    for playout in range(playouts):
        # The budget varies, or else every playout of the base game would finish this round alike.
        finish = partial(played_out, nodes=PLAYOUT_NODES + 100 * playout, seed=f"{position.key} {playout}")
        better, played = (finish(position.play(each)) for each in (move.line[0], move.played))
        gaps.append(margin(better, move.player) - margin(played, move.player))
    return np.mean(gaps)


def review(name, seats, playouts, seed):
    """The review's processor time, and each flagged move's claim and cost."""
    game = game_of(name, seats, seed)
    started = time.process_time()
    found = azul.review(game, jobs=1)
    seconds = time.process_time() - started
    flagged = [move for move in found.moves if move.grade in GRADES]
    costs = [played_out_cost(game.at(move.round, move.move - 1), move, playouts) for move in flagged]
    return seconds, [move.points_lost for move in flagged], costs


def describe(reviews):
    """The ratio of costs to claims. A game is one observation."""
    sums = [(seconds, len(claims), sum(claims), sum(costs)) for seconds, claims, costs in reviews]
    seconds, counts, claims, costs = np.array(sums).T
    ratio = costs.sum() / claims.sum()
    error = np.std(costs - ratio * claims, ddof=1) / np.sqrt(len(reviews)) / claims.mean()
    reach = t.ppf(0.975, len(reviews) - 1) * error
    means = f"claim {claims.sum() / counts.sum():.1f} points and cost {costs.sum() / counts.sum():.1f}"
    interval = f"{ratio:.2f} ({ratio - reach:.2f} to {ratio + reach:.2f})"
    return f"{counts.sum():.0f} moves {means}: {interval}. A review takes {np.median(seconds):.1f} s of one core."


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=[*games.BY_NAME, *VARIANTS])
    parser.add_argument("--seats", type=int, nargs="+", default=[2])
    parser.add_argument("--reviews", type=int, default=12)
    parser.add_argument("--playouts", type=int, default=4, help="pairs of them, for each flagged move")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.reviews)
    for name in options.games:
        for seats in options.seats:
            with ProcessPoolExecutor(options.jobs) as pool:
                reviews = list(pool.map(partial(review, name, seats, options.playouts), seeds))
            print(f"{name}, {seats} players: {describe(reviews)}", flush=True)


if __name__ == "__main__":
    main()
