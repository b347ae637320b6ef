"""A training run's command line, and each generation's games."""

import argparse
from pathlib import Path

import numpy as np

WINDOW = 4


def run_parser(description):
    """A parser of the command line's `folder` and `jobs`."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jobs", type=int, default=2)
    return parser


def games_of(number, folder, pool, play, tasks):
    """A generation's samples: those in the folder, or else those of `play(seed)` for so many seeds."""
    path = folder / f"games-{number}.npy"
    if not path.exists():
        seeds = range(1000 * number, 1000 * number + tasks)
        np.save(path, np.concatenate(list(pool.map(play, seeds))))
    return np.load(path)


def recent(generations, number):
    """The ones to learn from. The first are soon dropped, since their play is poor."""
    return generations[-min(WINDOW, (number + 1) // 2) :]
