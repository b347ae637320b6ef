"""What engines really write, against clean games and a bare json.loads: python -m benchmarks.lanes [--games N]

Each kind is 500 bot games, repeated under new ids. Their verdicts are compared on the compiled and the plain path.
Where each game has a start of its own, it is one of their 27,000 positions: more than any cache holds.
"""

import argparse
import json
import os
import subprocess
import tempfile
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import azul_records as azul
from benchmarks.throughput import BARE, COMMAND, medians, run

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


def decisions(game):
    """Yields each step with a move, and the position before it."""
    for before, step in pairwise(azul.replay(game).steps):
        if step.played:
            yield before.position, step


def short_line(position, choice):
    moves = []
    while position.is_playing and len(moves) < 3:
        legal = position.legal_moves()
        moves.append(str(legal[choice % len(legal)]))
        position = position.play(moves[-1])
    return moves


def with_side_lines(game):
    """Every fourth move has a line of up to three moves, whose first has such a line too."""
    for position, step in list(decisions(game))[::4]:
        first, *rest = short_line(position, 7)
        line = [{"move": first, "variations": [short_line(position, 11)]}, *rest]
        game["rounds"][step.round - 1]["moves"][step.move - 1] = {"move": str(step.played), "variations": [line]}
    return game


def whole(game):
    return [game]


def from_each_move(game):
    """As `find -o hits.jsonl` writes them."""
    cuts = []
    for position, step in decisions(game):
        begun, *later = game["rounds"][step.round - 1 :]
        begun = {key: value for key, value in begun.items() if key not in ("factories", "special")}
        begun["moves"] = begun["moves"][step.move - 1 :]
        cuts.append({**game, "start": position.code, "rounds": [begun, *later]})
    return cuts


def from_an_opening(game):
    return from_each_move(game)[2:3]


class Kind(NamedTuple):
    name: str
    edit: Callable = as_it_is
    quirks: str = ""
    wall: str = "standard"
    players: int = 2
    special_factories: bool = False
    cut: Callable = whole


# Each clean kind, with the kinds that are measured against it.
GROUPS = {
    Kind("clean"): [
        Kind("two unknown keys", with_seed),
        Kind("claims of bag and lid", with_supply),
        Kind("the gray wall", wall="gray"),
        Kind("five-rounds, no-bonuses", quirks="five-rounds no-bonuses"),
        Kind("marker-once, last-mover-opens", quirks="marker-once last-mover-opens"),
        Kind("marker-missed, bonuses-in-last-round", quirks="marker-missed bonuses-in-last-round"),
        Kind("special factories", special_factories=True),
        Kind("Crystal Mosaic", wall="crystal-1"),
        Kind("a start, of 500 openings", cut=from_an_opening),
        Kind("a start of its own", cut=from_each_move),
        Kind("side lines", with_side_lines),
        Kind("all four", with_side_lines, wall="crystal-2", special_factories=True, cut=from_each_move),
    ],
    Kind("clean, moves with meta", with_move_objects): [Kind("an unknown key in every move", with_move_keys)],
    Kind("clean, four players", players=4): [
        Kind("early-refill, tie-break-over-all", quirks="early-refill tie-break-over-all", players=4),
        Kind("floor-tiles-vanish, last-tiles-copied", quirks="floor-tiles-vanish last-tiles-copied", players=4),
    ],
}


def games_of(kind, folder):
    path = folder / "played.jsonl"
    path.unlink(missing_ok=True)
    rules = {"wall": kind.wall, "quirks": kind.quirks.split(), "special_factories": kind.special_factories}
    azul.simulate(["greedy"] * kind.players, DISTINCT, path=path, seed=1, **rules)
    return [part for line in path.read_bytes().splitlines() for part in kind.cut(kind.edit(json.loads(line)))]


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


def timers_of(kind, path):
    return {
        kind.name: lambda: run([*COMMAND, "validate", path, "--jobs", "1"]),
        f"bare {kind.name}": lambda: run([*BARE, path]),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    print("| Games with | CPU time | Over clean | Over json.loads | Verdicts on both paths |\n|---|---|---|---|---|")
    for clean, others in GROUPS.items():
        kinds = (clean, *others)
        timers = {}
        with tempfile.TemporaryDirectory() as folder:
            for kind in kinds:
                timers |= timers_of(kind, prepared(kind, options.games, Path(folder)))
            cpu = {name: cost.cpu for name, cost in medians(options.repeats, **timers).items()}
        for name in (kind.name for kind in kinds):
            ratios = f"{cpu[name] / cpu[clean.name]:.2f} | {cpu[name] / cpu[f'bare {name}']:.2f}"
            print(f"| {name} | {cpu[name]:.1f} s | {ratios} | equal |", flush=True)


if __name__ == "__main__":
    main()
