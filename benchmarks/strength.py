"""The engine's share of wins at 50 ms a move: python -m benchmarks.strength [--seats 2 3 4] [--games 240]

With three or four players it meets `lookahead` bots; with two, the first release's engine, taken from git's history.
It plays each deal from every seat, and a deal counts as one observation.
"""

import argparse
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import fmean

from azul_records.games.classic.play.bots import lookahead_merit
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.play.bots import Choosy
from azul_records.play.engine_bot import EngineBot
from azul_records.play.outside import Outside
from benchmarks.playing import estimate, margin, play_out, shares

RELEASE = "ba58fe5"
SECONDS = 0.05
COMPILING_SECONDS = 120
HERE = Path(__file__).parent


def unpack_release(folder):
    archive = folder / "release.tar"
    subprocess.run(["git", "archive", "-o", archive, RELEASE, "azul_records", "schemas"], cwd=HERE.parent, check=True)
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")


@cache
def opponent(seats, release):
    """One for each worker. The outside program ends when its input does, with the worker."""
    if seats > 2:
        return Choosy(lookahead_merit)
    return Outside([sys.executable, str(HERE / "release_bot.py"), release, str(SECONDS)], COMPILING_SECONDS)


def play_deal(seats, release, deal):
    """The engine's mean share of the win and mean margin."""
    random = Random(deal)
    results = []
    for seat in range(1, seats + 1):
        players = [partial(opponent(seats, release).move, random=random)] * seats
        players[seat - 1] = partial(EngineBot(2**60, SECONDS).move, random=random)
        final = play_out(ClassicPosition.start(seats), players, f"strength {deal}")
        results.append((shares(final)[seat - 1], margin(final, seat)))
    return [fmean(values) for values in zip(*results, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as release:
        if 2 in options.seats:
            unpack_release(Path(release))
        for seats in options.seats:
            with ProcessPoolExecutor(options.jobs) as pool:
                deals = list(pool.map(partial(play_deal, seats, release), range(options.games // seats)))
            won, margins = zip(*deals, strict=True)
            print(f"{seats} players: won {estimate(won, '.1%')}, margin {estimate(margins, '+.1f')}", flush=True)


if __name__ == "__main__":
    main()
