"""What validating each sequel costs, against a bare json.loads: python -m benchmarks.family [--games N]"""

import argparse
import subprocess
from pathlib import Path

from benchmarks.throughput import BARE, COMMAND, medians, run

KINDS = {
    "Summer Pavilion": ["--game", "pavilion"],
    "Azul Duel": ["--game", "duel"],
    "Stained Glass of Sintra": ["--game", "sintra"],
    "Queen's Garden": ["--game", "garden"],
}
DISTINCT = 2000


def corpus(folder, name, count):
    path = folder / f"{name.replace(' ', '-').lower()}-{count}.jsonl"
    if not path.exists():
        players = ["--player", "greedy", "--player", "greedy"]
        command = [*COMMAND, "simulate", *KINDS[name], *players, "--games", str(DISTINCT), "-o", "-"]
        games = subprocess.run(command, check=True, capture_output=True).stdout
        path.write_bytes(games * (count // DISTINCT))
    return path


def measure(name, path, count, repeats):
    bare, one, every = medians(
        repeats,
        bare=lambda: run([*BARE, path]),
        one=lambda: run([*COMMAND, "validate", path, "--jobs", "1"]),
        every=lambda: run([*COMMAND, "validate", path]),
    ).values()
    print(f"| {name} | {count / one.cpu:,.0f} | {one.cpu / bare.cpu:.0f} | {every.wall / bare.wall:.0f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000, help=f"a multiple of {DISTINCT}")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--folder", type=Path, default=Path("out/bench/family"))
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    print("| Game | Games a second, one core | CPU time over json.loads | Wall time on all cores, over the same |")
    print("|---" * 4 + "|")
    for name in KINDS:
        measure(name, corpus(options.folder, name, options.games), options.games, options.repeats)


if __name__ == "__main__":
    main()
