"""Do win chances come true as often as they say? python -m benchmarks.win_chances [--fit]

The engine plays itself quickly, and at random moves thinks for as long as a review does. Those moves' chances are
compared with who won. --fit saves new temperatures, and judges each game by ones that were fitted without it.
"""

import argparse
import json
import math
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax

from azul_records.analysis.review import DEFAULT_NODES
from azul_records.games.classic.analysis.chances import CALIBRATION_FILE
from azul_records.games.classic.analysis.lines import outlooks
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import can_end, move_of, pack
from azul_records.games.classic.rules.position import ClassicPosition
from benchmarks.playing import estimate, play_out, shares

QUICK_NODES = 3000
LATE_NODES = 12_000  # where the game can end, since a slip there is not made good
SAMPLE_RATES = {2: 0.06, 3: 0.015, 4: 0.012}
# With more than two players a clear but not yet safe leader is rare, and the upper deciles need such positions.
CLEAR_LEAD = (0.55, 0.92)
CLEAR_LEAD_RATES = {3: 0.12, 4: 0.2}
JUMP = 0.2
JUMP_RATE = 0.002  # of all moves are searched together with the next, to see how far the chances move
GAMES = {2: 1400, 3: 2200, 4: 3000}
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
        state = pack(position)
        quick = thread_searcher(seats).think(state, LATE_NODES if can_end(state) else QUICK_NODES).moves[0]
        rate = SAMPLE_RATES[seats]
        if seats > 2 and CLEAR_LEAD[0] < math.exp(max(quick.strengths)) < CLEAR_LEAD[1]:
            rate = CLEAR_LEAD_RATES[seats]
        is_sampled = random.random() < rate
        is_paired = random.random() < JUMP_RATE
        if not (is_sampled or is_paired):
            return move_of(quick.code)
        outlook = outlooks(position, DEFAULT_NODES)[0]
        if is_sampled:
            sampled.append(outlook)
        following = position.play(outlook.choice.move)
        if is_paired and following.phase == "draft":
            pairs.append((outlook, outlooks(following, DEFAULT_NODES)[0]))
        return outlook.choice.move

    return sampled, shares(play_out(ClassicPosition.start(seats), [move] * seats, seed)), pairs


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
    parser.add_argument("--games", type=int, help="for each player count")
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if options.fit and options.games and options.games < FEWEST_GAMES:
        parser.error(f"Fitting needs {FEWEST_GAMES} games or more.")
    for seats in options.seats:
        seeds = [f"{'fit' if options.fit else 'check'} {number}" for number in range(options.games or GAMES[seats])]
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
