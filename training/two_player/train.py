"""Learn a two-player network from self-play: python -m training.two_player.train OUT_FOLDER [--chosen-columns]

Each generation plays games, keeps their records in the folder, and writes generation-N.npz. The first one starts from
the shipped network, or from --start. A run that is stopped resumes from the files in the folder.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the matrices are too small for threads, and sums stay repeatable

import numpy as np

from azul_records.games.classic.engine.value import WEIGHTS_FILE, Network
from training.generations import run_parser
from training.two_player.fitting import fit
from training.two_player.samples import exported, replayed, samples_of
from training.two_player.selfplay import play_games

# Files of games, nodes a move, and steps of fitting.
GENERATIONS = [(6, 600, 4000), (10, 600, 8000)]
CHOSEN_COLUMNS_GENERATIONS = [(2, 300, 1500), (2, 300, 3000)]
GAMES_A_FILE = 4000
RATE = 0.003


def save(network, path):
    np.savez_compressed(path, **{name: layer.astype(np.float16) for name, layer in network._asdict().items()})


def samples_in(path, number, network, nodes, chooses_columns):
    """The samples of one file of games, which are played unless it is there."""
    if not path.exists():
        walls = ["gray", "crystal-1", "crystal-2"] if chooses_columns else ["standard"]
        play_games(network, nodes, walls, range(number * GAMES_A_FILE, (number + 1) * GAMES_A_FILE), path)
    return samples_of(path, replayed if chooses_columns else exported)


def main():
    parser = run_parser(__doc__)
    parser.add_argument("--chosen-columns", action="store_true", help="for the gray and crystal walls")
    parser.add_argument("--start", type=Path, default=WEIGHTS_FILE)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    generations = CHOSEN_COLUMNS_GENERATIONS if options.chosen_columns else GENERATIONS
    network = Network.load(options.start)
    played = []
    with ProcessPoolExecutor(options.jobs) as pool:
        for generation, (files, nodes, steps) in enumerate(generations, 1):
            tasks = []
            for number in range(len(played), len(played) + files):
                path = options.folder / f"games-{number}.jsonl"
                tasks.append(pool.submit(samples_in, path, number, network, nodes, options.chosen_columns))
            played += [task.result() for task in tasks]
            weights = options.folder / f"generation-{generation}.npz"
            if not weights.exists():
                save(fit(network, np.concatenate(played), steps, RATE, np.random.default_rng(generation)), weights)
            network = Network.load(weights)
            print(f"Wrote {weights}.", flush=True)


if __name__ == "__main__":
    main()
