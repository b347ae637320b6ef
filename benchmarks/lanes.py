"""What engines really write, against clean games: python -m benchmarks.lanes [--games N]

Each kind is 500 bot games, repeated under new ids. Their verdicts are compared on the compiled and the plain path.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import azul_records as azul
from benchmarks.throughput import COMMAND, medians, run

DISTINCT = 500


def as_it_is(game):
    return game


def with_seed(game):
    return {**game, "seed": 12345, "engine": "mine 1.2"}


def with_move_objects(game, key="meta"):
    for round_ in game["rounds"]:
        round_["moves"] = [{"move": move, key: {"eval": 0.25}} for move in round_["moves"]]
    return game


def with_move_keys(game):
    return with_move_objects(game, "search")


def with_supply(game):
    for step in azul.replay(game).steps:
        if step.kind == "deal":
            supply = step.position.supply
            game["rounds"][step.round - 1] |= {"bag": sum(supply.bag), "lid": sum(supply.lid)}
    return game


class Kind(NamedTuple):
    name: str
    edit: Callable = as_it_is
    quirks: str = ""
    wall: str = "standard"
    players: int = 2


# Each clean kind, with the kinds that are measured against it.
GROUPS = {
    Kind("clean"): [
        Kind("two unknown keys", with_seed),
        Kind("claims of bag and lid", with_supply),
        Kind("the gray wall", wall="gray"),
        Kind("five-rounds, no-bonuses", quirks="five-rounds no-bonuses"),
        Kind("marker-once, last-mover-opens", quirks="marker-once last-mover-opens"),
        Kind("marker-missed, bonuses-in-last-round", quirks="marker-missed bonuses-in-last-round"),
    ],
    Kind("clean, moves with meta", with_move_objects): [Kind("an unknown key in every move", with_move_keys)],
    Kind("clean, four players", players=4): [
        Kind("early-refill, tie-break-over-all", quirks="early-refill tie-break-over-all", players=4),
        Kind("floor-tiles-vanish, last-tiles-copied", quirks="floor-tiles-vanish last-tiles-copied", players=4),
    ],
}


def games_of(kind, folder):
    path = folder / "played.jsonl"
    azul.simulate(["greedy"] * kind.players, DISTINCT, path=path, seed=1, wall=kind.wall, quirks=kind.quirks.split())
    return [kind.edit(json.loads(line)) for line in path.read_bytes().splitlines()]


def write(games, count, path):
    with path.open("w", encoding="utf-8") as file:
        for number in range(count):
            print(json.dumps({**games[number % len(games)], "id": f"game-{number}"}, separators=(",", ":")), file=file)
    return path


def verdicts(path, way):
    environment = {**os.environ, "AZUL_RECORDS_REPLAY": way}
    return subprocess.run(
        [*COMMAND, "validate", path, "--json"], env=environment, capture_output=True, check=True
    ).stdout


def prepared(kind, count, folder):
    """Returns the file to time. Exits where the two paths differ."""
    games = games_of(kind, folder)
    sample = write(games, DISTINCT, folder / "sample.jsonl")
    if verdicts(sample, "plain") != verdicts(sample, "compiled"):
        raise SystemExit(f"The two paths differ on: {kind.name}")
    return write(games, count, folder / f"{kind.name}.jsonl")


def timer(path):
    return lambda: run([*COMMAND, "validate", path, "--jobs", "1"])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print("| Games with | CPU time | Over clean | Verdicts on both paths |\n|---|---|---|---|")
    for clean, others in GROUPS.items():
        with tempfile.TemporaryDirectory() as folder:
            timers = {kind.name: timer(prepared(kind, options.games, Path(folder))) for kind in (clean, *others)}
            costs = medians(options.repeats, **timers)
        for name, cost in costs.items():
            print(f"| {name} | {cost.cpu:.1f} s | {cost.cpu / costs[clean.name].cpu:.2f} | equal |", flush=True)


if __name__ == "__main__":
    main()
