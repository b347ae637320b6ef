"""Do win chances come true as often as they say? python -m benchmarks.win_chances [--fit]

The engine plays itself quickly, and at random moves thinks for as long as a review does. Those moves' chances are
compared with who won. --fit saves new temperatures, and judges each game by ones that were fitted without it.
"""

import argparse
import json
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax

from azul_records.analysis.chances import CALIBRATION_FILE
from azul_records.analysis.lines import outlooks
from azul_records.analysis.review import DEFAULT_NODES
from azul_records.engine.searcher import thread_searcher
from azul_records.engine.state import can_end, pack
from azul_records.rules.position import Position
from benchmarks.playing import estimate, play_out, searching, shares

QUICK_NODES = 3000
LATE_NODES = 12_000  # where the game can end, since a slip there is not made good
SAMPLES_A_MOVE = {2: 0.08, 3: 0.06, 4: 0.05}
JUMP = 0.2
JUMP_SHARE = 0.08  # of the samples are followed by another, to see how far the chances move
FOLDS = 5
FEWEST_GAMES = 300
BORROWED = (
    1000  # a stage is fitted as if it also had so many positions of those that differ only in the table's fullness
)


def play(seats, seed):
    """The sampled outlooks of one game, its shares of the win, and the pairs of outlooks that follow each other."""
    random = Random(seed)
    sampled = []
    pairs = []

    def move(position):
        if random.random() >= SAMPLES_A_MOVE[seats]:
            nodes = LATE_NODES if can_end(pack(position)) else QUICK_NODES
            return searching(thread_searcher(seats), nodes)(position)
        outlook = outlooks(position, DEFAULT_NODES)[0]
        sampled.append(outlook)
        following = position.play(outlook.choice.move)
        if following.phase == "draft" and random.random() < JUMP_SHARE:
            pairs.append((outlook, outlooks(following, DEFAULT_NODES)[0]))
        return outlook.choice.move

    return sampled, shares(play_out(Position.start(seats), [move] * seats, seed)), pairs


def surprise(samples, heat):
    strengths, won = samples
    return -(won * log_softmax(strengths / heat, axis=1)).sum()


def temperature(own, related):
    parts = [(1, own), (BORROWED / len(related), related)]
    arrays = [(weight, [np.array(column) for column in zip(*part, strict=True)]) for weight, part in parts if part]
    best = minimize_scalar(lambda heat: sum(weight * surprise(part, heat) for weight, part in arrays), bounds=(0.3, 40))
    return round(float(best.x), 2)


def fit(games, stages):
    """A temperature for each stage."""
    samples = defaultdict(list)
    for sampled, won, _ in games:
        for outlook in sampled:
            if not outlook.is_proven:
                samples[outlook.stage].append((outlook.strengths, won))
                samples[outlook.stage[:-1]].append((outlook.strengths, won))
    return {stage: temperature(samples[stage], samples[stage[:-1]]) for stage in stages}


def chances(outlook, temperatures):
    return outlook.chances if outlook.is_proven else softmax(np.array(outlook.strengths) / temperatures[outlook.stage])


def check(games, folds):
    """Every seat's chance by decile; a game is one observation. `folds` are the temperatures, for the games in turn."""
    sums = np.zeros((len(games), 10, 3))
    jumps = []
    for index, (sampled, won, pairs) in enumerate(games):
        temperatures = folds[index % len(folds)]
        for outlook in sampled:
            for chance, share in zip(chances(outlook, temperatures), won, strict=True):
                sums[index, min(9, int(10 * chance))] += 1, chance, share
        for pair in pairs:
            before, after = (np.array(chances(outlook, temperatures)) for outlook in pair)
            jumps.append(float(np.abs(after - before).max() > JUMP))
    count, predicted, won = sums.sum(axis=0).T
    gaps = (won - predicted) / count
    errors = np.sqrt(((sums[..., 2] - sums[..., 1] - gaps * sums[..., 0]) ** 2).sum(axis=0)) / count
    for decile in range(10):
        figures = predicted[decile] / count[decile], won[decile] / count[decile], 1.96 * errors[decile]
        print("  predicted {:5.1%}, won {:5.1%} ± {:.1%}".format(*figures))
    worst = np.abs(gaps).argmax()
    print(f"  worst decile: {100 * gaps[worst]:+.1f} ± {196 * errors[worst]:.1f} points")
    print(f"  of {len(jumps)} best moves, {estimate(jumps, '.1%')} move a chance by over {JUMP:.0%}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--games", type=int, default=1600, help="for each player count")
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if options.fit and options.games < FEWEST_GAMES:
        parser.error(f"Fitting needs {FEWEST_GAMES} games or more.")
    for seats in options.seats:
        seeds = [f"{'fit' if options.fit else 'check'} {number}" for number in range(options.games)]
        with ProcessPoolExecutor(options.jobs) as pool:
            games = list(pool.map(partial(play, seats), seeds, chunksize=10))
        saved = json.loads(CALIBRATION_FILE.read_text())
        folds = [saved]
        if options.fit:
            stages = [stage for stage in saved if stage.startswith(str(seats))]
            folds = [fit([game for n, game in enumerate(games) if n % FOLDS != fold], stages) for fold in range(FOLDS)]
            CALIBRATION_FILE.write_text(json.dumps(saved | fit(games, stages), indent=2) + "\n")
        print(f"{seats} players, {len(games)} games, {sum(len(game[0]) for game in games)} positions")
        check(games, folds)


if __name__ == "__main__":
    main()
