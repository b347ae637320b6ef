"""Whether a planted habit comes out as the first tip: python -m benchmarks.advice [FIRST_SEED]

These are not the players of the matches: each is the `lookahead` bot, with a liking added to a move's merit.
"""

import json
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import azul_records as azul
from azul_records.games.classic.play.bots import lookahead_merit
from benchmarks.habit_costs.players import has_neighbor, takes_of

GAMES = 60
TRIALS = 5
_LIKINGS = {
    "spills": lambda position, take: 1.5 * min(take.dropped, 2),
    "never-spills": lambda position, take: -9 * take.dropped,
    "small-takes": lambda position, take: 3 if take.tiles == 1 and not take.dropped else 0,
    "unfinished-lines": lambda position, take: -3 if take.fills_line else 0,
    "short-lines": lambda position, take: 3 if take.move.line in (1, 2) else 0,
    "always-line-5": lambda position, take: 4 if take.move.line == 5 else 0,
    "never-line-5": lambda position, take: -9 if take.move.line == 5 else 0,
    "scatters": lambda position, take: 4 if take.move.line and not has_neighbor(position, take) else 0,
    "edges-first": lambda position, take: 3 if position.round <= 2 and take.column in (1, 5) else 0,
    "always-marker": lambda position, take: 9 if position.marker_holder is None and take.move.source == "C" else 0,
    "never-marker": lambda position, take: -9 if position.marker_holder is None and take.move.source == "C" else 0,
}


def with_liking(habit, position, random):
    takes = takes_of(position)
    random.shuffle(takes)
    return max(takes, key=lambda take: lookahead_merit(position, take.move) + _LIKINGS[habit](position, take)).move


def advice_for(tables, player):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        azul.report(tables, path, player=player)
        return json.loads(path.read_bytes())["advice"]


def trial(habit, seats, seed, games=GAMES):
    """Returns the tips of the planted bot and of a clean twin at its table, and what the habit really cost."""
    players = {"planted": partial(with_liking, habit) if habit else "lookahead"}
    players |= {f"twin-{seat}": "lookahead" for seat in range(1, seats)}
    result = azul.simulate(players, games, seed=seed, paired=False)
    tables = azul.tables(result.records)
    return advice_for(tables, "planted"), advice_for(tables, "twin-1"), -result.standings[0].margin.value


if __name__ == "__main__":
    first_seed = int(sys.argv[1]) if sys.argv[1:] else 0
    with ProcessPoolExecutor() as pool:
        for seats in (2, 4):
            for habit in (None, *_LIKINGS):
                count = TRIALS if habit else 4 * TRIALS
                trials = list(pool.map(partial(trial, habit, seats), range(first_seed, first_seed + count)))
                firsts = [tips[0] for tips, _, _ in trials if tips]
                worths = [tip["points"] for tip in firsts if tip["habit"] == habit]
                others = [tip["habit"] for tip in firsts if tip["habit"] != habit]
                print(
                    f"{seats} players, {habit or 'no habit'}: first in {len(worths)} of {count}; others {others}; "
                    f"twin gets a tip in {sum(bool(tips) for _, tips, _ in trials)}; "
                    f"said {median(worths or [0]):.1f} points, cost {median(cost for *_, cost in trials):.1f}",
                    flush=True,
                )
