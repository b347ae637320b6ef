"""Learn the two-player network from self-play: python -m training.two_player.train OUT_FOLDER [--jobs 2]

Writes generation-N.npz for each generation, and linear.npz, a linear model fitted to the last one's data.
A run that is stopped resumes from the games already in the folder.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the matrices are too small for threads, and sums stay repeatable

import numpy as np

from azul_records.games.classic.engine.value import Network
from training.generations import games_of, recent, run_options
from training.two_player.fitting import fit, margin_error, random_network
from training.two_player.selfplay import play_games

# Games, nodes a move, and steps of fitting.
GENERATIONS = [(2000, 150, 4000)] * 3 + [(6000, 300, 10_000)] * 3 + [(10_000, 1000, 20_000)] * 4
GAMES_A_TASK = 500


def save(network, path):
    np.savez_compressed(
        path, first=network.first.astype(np.float16), second=network.second.astype(np.float16), leak=network.leak
    )


def main():
    options = run_options(__doc__)
    player, learner, window = Network.blank(), random_network(np.random.default_rng(0)), []
    with ProcessPoolExecutor(options.jobs) as pool:
        for number, (games, nodes, steps) in enumerate(GENERATIONS, 1):
            play = partial(play_games, player, nodes, GAMES_A_TASK)
            window.append(games_of(number, options.folder, pool, play, games // GAMES_A_TASK))
            window = recent(window, number)
            weights = options.folder / f"generation-{number}.npz"
            if not weights.exists():
                unseen = margin_error(player, window[-1][::7].copy())
                save(fit(learner, np.concatenate(window), steps, 0.004, np.random.default_rng(number)), weights)
                score = window[-1][:, -2:].mean()
                print(f"generation {number}: mean score {score:.1f}, error on unseen games {unseen:.2f}", flush=True)
            player = learner = Network.load(weights)
    generator = np.random.default_rng(0)
    save(
        fit(random_network(generator, leak=1.0), np.concatenate(window), 20_000, 0.002, generator),
        options.folder / "linear.npz",
    )


if __name__ == "__main__":
    main()
