"""The base game's engine's share of wins: python -m benchmarks.strength [ROW ...] [--games 400]

In the rows 2, 3 and 4, so many play: the engine, and in every other seat an earlier release's, taken from git's history
and given the same time. In a variant's row it meets `greedy`. It plays each deal from every seat, and a deal counts as
one observation.
"""

import argparse
import math
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from statistics import fmean

import azul_records as azul
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import move_of, pack
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.play.entrants import entrants_of
from azul_records.play.match import Match
from azul_records.play.outside import Outside
from benchmarks.playing import estimate, margin, play_out, shares

RELEASE = "0ca4ebc"
SECONDS = {2: 0.02, 3: 0.01, 4: 0.01}  # a move, by seats
VARIANTS = {
    "gray": {"wall": "gray"},
    "crystal-1": {"wall": "crystal-1"},
    "crystal-2": {"wall": "crystal-2"},
    "special-factories": {"special_factories": True},
}
ROWS = [*map(str, SECONDS), *VARIANTS]
VARIANT_PLAYERS = ["engine:2000", "greedy"]
COMPILING_SECONDS = 180
HERE = Path(__file__).parent


def unpack_release():
    """The release's folder. It is kept, since its compiled code is cached under the folder's name."""
    folder = Path(tempfile.gettempdir(), f"azul-records-{RELEASE}")
    folder.mkdir(exist_ok=True)
    archive = folder / "release.tar"
    subprocess.run(["git", "archive", "-o", archive, RELEASE, "azul_records", "schemas"], cwd=HERE.parent, check=True)
    with tarfile.open(archive) as files:
        files.extractall(folder, filter="data")
    return folder


@cache
def opponent(release, seats):
    """One for each worker. The outside program ends when its input does, with the worker."""
    command = [sys.executable, HERE / "release_bot.py", release, seats, SECONDS[seats]]
    return Outside(list(map(str, command)), COMPILING_SECONDS)


def timed_move(position):
    seats = len(position.boards)
    return move_of(thread_searcher(seats).think(pack(position), 2**60, seconds=SECONDS[seats]).moves[0].code)


def against_release(release, seats, deal):
    """The engine's seat and the last position, for each game on one deal."""
    for seat in range(1, seats + 1):
        players = [partial(opponent(release, seats).move, random=Random(deal))] * seats
        players[seat - 1] = timed_move
        yield seat, play_out(ClassicPosition.start(seats), players, f"strength {deal}")


def against_greedy(variant, deal):
    """The same in a variant."""
    for record in Match(entrants_of(VARIANT_PLAYERS), **VARIANTS[variant]).play([2 * deal + 1, 2 * deal + 2]):
        yield record.names.index(VARIANT_PLAYERS[0]) + 1, azul.replay(record).steps[-1].position


def play_deal(games, deal):
    """The engine's mean share of the win and mean margin."""
    results = [(shares(final)[seat - 1], margin(final, seat)) for seat, final in games(deal)]
    return [fmean(values) for values in zip(*results, strict=True)]


def share_won(won):
    """The mean and its 95% interval. Where every deal was won there is no spread, and the bound is the exact one."""
    if min(won) == 1:
        return f"100.0% ({0.025 ** (1 / len(won)):.1%} to 100.0%)"
    return estimate(won, ".1%")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=ROWS, metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"There is no row {unknown.pop()}.")
    for row in options.rows:
        seats = len(VARIANT_PLAYERS) if row in VARIANTS else int(row)
        games = partial(against_greedy, row) if row in VARIANTS else partial(against_release, unpack_release(), seats)
        with ProcessPoolExecutor(options.jobs) as pool:
            deals = list(pool.map(partial(play_deal, games), range(math.ceil(options.games / seats))))
        won, margins = zip(*deals, strict=True)
        figures = f"won {share_won(won)}, margin {estimate(margins, '+.1f')}"
        print(f"{row}: of {seats * len(deals)} games {figures}", flush=True)


if __name__ == "__main__":
    main()
