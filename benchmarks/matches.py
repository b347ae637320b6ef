"""Whether `simulate` keeps its stated error rates: python -m benchmarks.matches [bots] [model]"""

import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

import azul_records as azul
from azul_records.games.classic.play.bots import greedy_merit
from azul_records.play.bots import Choosy
from azul_records.play.tally import Outcome, Tally
from azul_records.stats.sequential import SequentialTest

MATCHES = 400
GAMES = 60
WIDE_TEST = (0, 100)  # bounds that real games settle quickly


def paired_match(random, elo, luck, games, test=None):
    """Returns a match of made-up results. In a share `luck` of the pairs the deals decide, and each side wins once."""
    expected = 1 / (1 + 10 ** (-elo / 400))
    by_skill = (expected - luck / 2) / (1 - luck)
    tally = Tally(["a", "b"], test)
    while tally.games < games and not tally.reason_to_stop():
        wins = [True, False] if random.random() < luck else [random.random() < by_skill for _ in range(2)]
        for won in wins:
            tally.add(Outcome("complete", [won, not won], None, None, ""))
    return tally.result(None, [])


def twin(position, random):
    """Plays as `greedy` does. Under another name, it gets paired deals against it."""
    return Choosy(greedy_merit).move(position, random)


def between_twins(job):
    seed, seats = job
    result = azul.simulate([twin, *["greedy"] * (seats - 1)], GAMES, seed=seed)
    standing = result.standings[0]
    return [
        not standing.win_rate.low <= 1 / seats <= standing.win_rate.high,
        not standing.elo.low <= 0 <= standing.elo.high,
        not standing.margin.low <= 0 <= standing.margin.high,
        "is stronger than" in str(result),
    ]


def tested_twins(seed):
    result = azul.simulate([twin, "greedy"], sprt=WIDE_TEST, seed=seed)
    return result.sprt.accepted == "H1", result.games


def tested_model(job):
    seed, elo, luck = job
    result = paired_match(Random(seed), elo, luck, 10**6, SequentialTest())
    return result.sprt.accepted == ("H0" if elo else "H1"), result.games


def show_test(label, results):
    wrong = sum(is_wrong for is_wrong, _ in results)
    games = sum(games for _, games in results) / len(results)
    print(f"{label}: wrong in {wrong} of {len(results)}, after {games:,.0f} games on average", flush=True)


def bots(pool):
    for seats, count in ((2, MATCHES), (4, MATCHES // 2)):
        misses = list(pool.map(between_twins, [(seed, seats) for seed in range(count)]))
        names = ("win rate", "Elo", "margin", "verdict")
        counts = {name: sum(column) for name, column in zip(names, zip(*misses, strict=True), strict=True)}
        print(f"{seats} equal bots, {count} matches of {GAMES} games, misses: {counts}", flush=True)
    show_test(f"equal bots, SPRT {WIDE_TEST}", list(pool.map(tested_twins, range(MATCHES))))


def model(pool):
    for elo in (0, 20):
        for luck in (0, 0.5):
            jobs = [(seed, elo, luck) for seed in range(1000)]
            show_test(f"made-up results at {elo} Elo, luck {luck}", list(pool.map(tested_model, jobs, chunksize=20)))


if __name__ == "__main__":
    with ProcessPoolExecutor() as workers:
        for part in sys.argv[1:] or ["bots", "model"]:
            {"bots": bots, "model": model}[part](workers)
