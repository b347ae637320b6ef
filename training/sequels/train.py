"""Learn a sequel's network from self-play: python -m training.sequels.train GAME OUT.npz [--games 2000]

The greedy bot plays the first games. Where OUT.npz exists, its network does, and learns on.
"""

import argparse
import os
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the matrices are too small for threads, and sums stay repeatable

import numpy as np

from azul_records.analysis.search.network import network_in
from azul_records.games import BY_NAME
from training.sequels.fitting import first_network, fit, with_fitted_spread
from training.sequels.selfplay import play_game

GAMES_A_GENERATION = 100
FIRST_GAMES = 150
STEPS = 600
FITS_A_GENERATION = 3  # each carries what the games' ends tell some moves further back
RATE = 0.004
LAST_FITS = 6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("weights", type=Path)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    evaluation = BY_NAME[options.game].engine.evaluation
    generator = np.random.default_rng(options.seed)
    played = []

    def play(network, count):
        seeds = [f"{options.seed} {len(played) + number}" for number in range(count)]
        played.extend(play_game(options.game, evaluation, network, seed) for seed in seeds)
        return played[-max(options.games // 3, 3 * len(played) // 4) :]  # the first games are poorly played

    network = network_in(options.weights) if options.weights.exists() else None
    recent = play(network, FIRST_GAMES if network is None else options.games // 3)
    if network is None:
        network = fit(first_network(recent, generator), recent, STEPS, 3 * RATE, generator, trace=1)
    while len(played) < options.games:
        for _ in range(FITS_A_GENERATION):
            network = fit(network, recent, STEPS, RATE, generator)
        recent = play(network, GAMES_A_GENERATION)
        score = np.mean([np.mean(game.scores) for game in played[-GAMES_A_GENERATION:]])
        print(f"{len(played)} games: mean score {score:.1f}", flush=True)
    for _ in range(LAST_FITS):
        network = fit(network, recent, 4 * STEPS, RATE / 2, generator)
    network = with_fitted_spread(network, recent[-300:])
    np.savez_compressed(options.weights, **{name: part.astype(np.float32) for name, part in network._asdict().items()})


if __name__ == "__main__":
    main()
