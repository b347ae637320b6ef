"""The engine against the greedy bot in each sequel: python -m benchmarks.sequel_strength [--player engine:1]

Two players swap seats on each deal, and a deal counts as one observation.
"""

import argparse

import azul_records as azul
from azul_records.games import BY_NAME


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sequels", nargs="+", default=[name for name in BY_NAME if name != "classic"])
    parser.add_argument("--player", default="engine:1")
    parser.add_argument("--against", default="greedy")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for name in options.sequels:
        result = azul.simulate([options.player, options.against], options.games, game=name, jobs=options.jobs)
        print(f"{BY_NAME[name].title}\n{result}\n", flush=True)


if __name__ == "__main__":
    main()
