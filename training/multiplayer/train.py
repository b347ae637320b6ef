"""Learn the network of three and four players from self-play: python -m training.multiplayer.train OUT_FOLDER

Writes generation-N.npz for each generation. A run that is stopped resumes from what is in the folder.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the matrices are too small for threads, and sums stay repeatable

import numpy as np

from azul_records.games.classic.engine.multiplayer.network import Network
from training.generations import games_of, recent, run_parser
from training.multiplayer.fitting import fit, losses, random_network
from training.multiplayer.selfplay import play_games

# Games, nodes a move, steps of fitting, and the second layer's units. The wider network starts afresh.
GENERATIONS = [(1500, 400, 1500, 64)] * 3 + [(3000, 800, 3000, 64)] * 3
GENERATIONS += [(6000, 1500, 9000, 128)] * 2 + [(8000, 1500, 16_000, 128)]
FIRST_UNITS = 128
GAMES_A_TASK = 250
RATE = 0.003


def save(network, path):
    np.savez_compressed(path, **{name: layer.astype(np.float16) for name, layer in network._asdict().items()})


def main():
    options = run_parser(__doc__).parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    network = random_network(np.random.default_rng(0), FIRST_UNITS, GENERATIONS[0][-1])
    window = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for number, (games, nodes, steps, units) in enumerate(GENERATIONS, 1):
            play = partial(play_games, network, nodes, GAMES_A_TASK)
            window.append(games_of(number, options.folder, pool, play, games // GAMES_A_TASK))
            window = recent(window, number)
            weights = options.folder / f"generation-{number}.npz"
            if not weights.exists():
                error, winner, move = losses(network, window[-1][::7])
                print(f"generation {number}, unseen games: {error:.2f} points, {winner:.3f}, {move:.3f}", flush=True)
                if network.own.shape[1] != units:
                    network = random_network(np.random.default_rng(0), FIRST_UNITS, units)
                save(fit(network, np.concatenate(window), steps, RATE, np.random.default_rng(number)), weights)
            network = Network.load(weights)


if __name__ == "__main__":
    main()
