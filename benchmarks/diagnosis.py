"""How often `diagnose` names the right areas, and how often it invents one: python -m benchmarks.diagnosis PART ...

A part is the name of a set of bugs in benchmarks/mutants, or "correct", "slips" or "speed".
"""

import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from random import Random

import azul_records as azul
from azul_records.core.writing import compact_json
from benchmarks.mutants import first_set
from benchmarks.mutants.engine import play_games
from benchmarks.slips import SLIPS

GAMES = 60
PAIRS = 40
CORRECT_SETS = 200
SLIPPED_SETS = 10  # of each kind, half with a slip in every game and half in a third of them


def judged(bugs):
    """Returns whether just the bugs' areas are named, whether each has a fitted rule, and a line for the log."""
    findings = azul.diagnose(play_games(bugs, GAMES, seed=1)).findings
    is_right = {finding.area for finding in findings} == {bug.area for bug in bugs}
    is_fitted = not any("no rule that was tried" in finding.text for finding in findings)
    lines = [f"{'ok  ' if is_right else 'MISS'} {' + '.join(f'{bug.area}: {bug.__doc__}' for bug in bugs)}"]
    lines += [f"       {finding.area}, {finding.games}: {finding.text}" for finding in findings]
    return is_right, is_right and is_fitted, "\n".join(lines)


def mutants(pool, name):
    bugs = import_module(f"benchmarks.mutants.{name}").BUGS
    random = Random(0)
    pairs = []
    while len(pairs) < PAIRS:
        first, second = random.sample(bugs, 2)
        if first.area != second.area:
            pairs.append([first, second])
    for label, engines in (("alone", [[bug] for bug in bugs]), ("in pairs", pairs)):
        results = list(pool.map(judged, engines))
        print(*(line for _, _, line in results), sep="\n", file=sys.stderr)
        right = sum(is_right for is_right, _, _ in results)
        fitted = sum(is_fitted for _, is_fitted, _ in results)
        print(f"{name}, {label}: the right areas for {right} of {len(results)}, with a rule for {fitted}", flush=True)


def invented(job):
    kind, seed = job
    documents = play_games([], GAMES, seed)
    random = Random(seed)
    if kind:
        for document in documents[:: 1 if seed % 2 else 3]:
            SLIPS[kind](document, random)
    return [f"{kind}, seed {seed}: {finding.text}" for finding in azul.diagnose(documents).findings]


def false_alarms(pool, label, jobs):
    alarms = [found for found in pool.map(invented, jobs) if found]
    print(*(line for found in alarms for line in found), sep="\n", file=sys.stderr)
    print(f"{label}: a finding in {len(alarms)} of {len(jobs)} sets of {GAMES} games", flush=True)


def timed(label, source):
    started = time.perf_counter()
    found = azul.diagnose(source)
    areas = sorted({finding.area for finding in found.findings})
    print(f"{label}: {time.perf_counter() - started:.1f} s; {found.failing:,} fail; {areas}", flush=True)


def speed():
    bugs = [next(bug for bug in first_set.BUGS if bug.area == area) for area in ("supply", "wall", "floor")]
    timed("1,000 correct games", play_games([], 1000, seed=2))
    timed("1,000 games with three bugs", play_games(bugs, 1000, seed=2))
    correct = b"".join(compact_json(record) + b"\n" for record in azul.read(play_games([], 4990, seed=3)))
    wrong = b"".join(compact_json(record) + b"\n" for record in azul.read(play_games(bugs[1:2], 10, seed=4)))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "million.jsonl"
        with open(path, "wb") as file:
            for _ in range(200):
                file.write(correct + wrong)
        timed("a million games, 2,000 of them from an engine with a bug", path)


if __name__ == "__main__":
    for part in sys.argv[1:]:
        with ProcessPoolExecutor() as pool:
            if part == "correct":
                false_alarms(pool, "correct engine", [(None, seed) for seed in range(CORRECT_SETS)])
            elif part == "slips":
                false_alarms(pool, "slips", [(kind, seed) for kind in SLIPS for seed in range(SLIPPED_SETS)])
            elif part == "speed":
                speed()
            else:
                mutants(pool, part)
