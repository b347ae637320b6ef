"""Fit and check the win chances: python -m training.calibrate [--check]

Fitting writes, for each player count and stage of a game, the softmax temperature that best predicts who wins
from the engine's expected scores. --check plays other games and compares the saved chances with their outcomes.
"""

import argparse
import json
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from random import Random

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from azul_records.analysis.lines import CALIBRATION_FILE, outlooks, win_chances
from azul_records.rules.position import Position
from azul_records.rules.tiles import factory_count

FEWEST_POSITIONS = 150


def play(job):
    """The outlook before each move of one self-play game, and the win shares."""
    seats, seed, nodes = job
    position, random, seen = Position.start(seats), Random(seed), []
    while position.phase != "over":
        if not position.supply.total or position.round == 20:
            return [], []
        position = position.deal(position.supply.draw(factory_count(seats), random))
        while position.phase == "draft":
            seen.append(outlooks(position, nodes)[0])
            position = position.play(seen[-1].choice.move)
        position = position.score_round()
    return seen, [(seat in position.winners) / len(position.winners) for seat in range(1, seats + 1)]


def temperature(samples):
    scores, shares = map(np.array, zip(*samples, strict=True))
    best = minimize_scalar(lambda heat: -(shares * log_softmax(scores / heat, axis=1)).sum(), bounds=(0.3, 40))
    return round(float(best.x), 2)


def fit(games, seats):
    by_stage = defaultdict(list)
    for seen, shares in games:
        for outlook in seen:
            if not outlook.is_settled:
                by_stage[outlook.stage].append((outlook.scores, shares))
    fitted = {}
    for longest, left in product(range(1, 6), range(3)):
        samples = by_stage[f"{seats} {longest} {left}"]
        if len(samples) < FEWEST_POSITIONS:
            samples = [sample for other in range(3) for sample in by_stage[f"{seats} {longest} {other}"]]
        fitted[f"{seats} {longest} {left}"] = temperature(samples)
    return fitted


def check(games, seats):
    """Every seat's chance at every move, by decile. The interval treats a game as one observation."""
    sums = np.zeros((len(games), 10, 3))
    for index, (seen, shares) in enumerate(games):
        for outlook in seen:
            for chance, share in zip(win_chances(outlook), shares, strict=True):
                sums[index, min(9, int(10 * chance))] += 1, chance, share
    count, predicted, won = sums.sum(axis=0).T
    gaps = (won - predicted) / count
    errors = np.sqrt(((sums[..., 2] - sums[..., 1] - gaps * sums[..., 0]) ** 2).sum(axis=0)) / count
    print(f"{seats} players, {len(games)} games")
    for decile in range(10):
        figures = predicted[decile] / count[decile], won[decile] / count[decile], 1.96 * errors[decile]
        print("  predicted {:5.1%}, won {:5.1%} ± {:.1%}".format(*figures))
    print(f"  largest gap: {100 * np.abs(gaps).max():.1f} points", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--games", type=int, default=600, help="for each player count")
    parser.add_argument("--nodes", type=int, default=2000)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4])
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for seats in options.seats:
            seeds = (f"{'check' if options.check else 'fit'} {number}" for number in range(options.games))
            games = list(pool.map(play, [(seats, seed, options.nodes) for seed in seeds], chunksize=10))
            if options.check:
                check(games, seats)
            else:
                temperatures = json.loads(CALIBRATION_FILE.read_text()) | fit(games, seats)
                CALIBRATION_FILE.write_text(json.dumps(temperatures, indent=2) + "\n")


if __name__ == "__main__":
    main()
