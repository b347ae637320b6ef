"""One design against another, on paired deals: python -m training.duel FIRST SECOND [--seats 4]

A design is a file of weights. With three or four players, changes of `Tuning` may follow: new.npz,exploration=6
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from statistics import fmean

from azul_records.games.classic.engine import value
from azul_records.games.classic.engine.deepening import TwoPlayerSearcher
from azul_records.games.classic.engine.multiplayer import network
from azul_records.games.classic.engine.multiplayer.searcher import MultiplayerSearcher
from azul_records.games.classic.engine.multiplayer.tree import Tuning
from azul_records.games.classic.rules.position import ClassicPosition
from benchmarks.playing import estimate, play_out, searching, shares


@cache
def searcher_of(design, seats):
    path, *changes = design.split(",")
    if seats == 2:
        return TwoPlayerSearcher(value.Network.load(Path(path)))
    tuning = Tuning(**{name: float(number) for name, number in (change.split("=") for change in changes)})
    return MultiplayerSearcher(network.Network.load(Path(path)), tuning)


def play_pair(options, deal):
    """The first design's share of two games in which the designs swap seats, and its lead in mean score."""
    seats = options.seats
    players = [searching(searcher_of(design, seats), options.nodes) for design in options.designs]
    won = []
    leads = []
    for swap in range(2):
        sides = [(seat + swap) % 2 for seat in range(seats)]
        final = play_out(ClassicPosition.start(seats), [players[side] for side in sides], f"duel {deal}")
        won.append(sum(share for share, side in zip(shares(final), sides, strict=True) if side == 0))
        first, second = ([score for score, side in zip(final.scores, sides, strict=True) if side == n] for n in (0, 1))
        leads.append(fmean(first) - fmean(second))
    return fmean(won), fmean(leads)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("designs", nargs=2)
    parser.add_argument("--seats", type=int, default=2)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=5000)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as pool:
        won, leads = zip(*pool.map(partial(play_pair, options), range(options.games // 2), chunksize=5), strict=True)
    print(f"{options.designs[0]} won {estimate(won, '.1%')}, and led by {estimate(leads, '+.1f')} points.")


if __name__ == "__main__":
    main()
