"""Seconds that a review takes on two cores, in each game and variant: python -m benchmarks.review_speed

The games are the greedy bot's, whose many mistakes make a review slow. Compiling is not counted.
"""

import time

import azul_records as azul
from azul_records import games
from benchmarks.grades import VARIANTS


def review_seconds(options, seats):
    (record,) = azul.simulate(["greedy"] * seats, 1, paired=False, **options).records
    games.of(record).engine.prepare(seats, print)
    started = time.perf_counter()
    azul.review(record, jobs=2)
    return time.perf_counter() - started


def main():
    for name, options in ({name: {"game": name} for name in games.BY_NAME} | VARIANTS).items():
        counts = games.named(options.get("game")).position.player_counts
        times = [
            f"{seats} players {review_seconds(options, seats):.1f} s" for seats in sorted({min(counts), max(counts)})
        ]
        print(f"{name}: {', '.join(times)}", flush=True)


if __name__ == "__main__":
    main()
