"""Whole-command cost against a bare json.loads of each line: python -m benchmarks.throughput [--games N]"""

import argparse
import compileall
import os
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "azul_records"]
BARE = [sys.executable, "-c", "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"]


EMPTY_BOARD = "0:-.-.-.-.-:-.-.-.-.-:-"
OPENING = f"r1p1/BBYR.KKWW.YYYR.BRKW.RRKW:-/{EMPTY_BOARD}/{EMPTY_BOARD}"


def works(folder):
    return {
        "validate": ["validate"],
        "export": ["export", "-o", folder / "tables", "--format", "parquet"],
        "report": ["report", "-o", folder / "report.html"],
        "find --where": ["find", "--where", "center_tiles >= 12 and lead < -10 and took_needed"],
        "find --like": ["find", "--like", OPENING],
        "export --format npz": ["export", "-o", folder / "tables", "--format", "npz"],
    }


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float


def run(arguments, expected=0, **environment):
    started = time.perf_counter()
    process = subprocess.Popen(
        arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env={**os.environ, **environment}
    )
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != expected:
        raise SystemExit(f"This did not exit with {expected}: {' '.join(map(str, arguments))}")
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024)


def run_twice_at_once(arguments):
    with ThreadPoolExecutor(2) as threads:
        return max(threads.map(run, [arguments] * 2), key=lambda cost: cost.wall)


def medians(repeats, **runs):
    """The runs take turns, so that a change in the machine's speed touches them alike."""
    costs = [{name: measure() for name, measure in runs.items()} for _ in range(repeats)]
    return {name: Cost(*map(statistics.median, zip(*(each[name] for each in costs), strict=True))) for name in runs}


def measure(folder, form, work, repeats):
    def command(kind, jobs):
        shutil.rmtree(folder / "tables", ignore_errors=True)
        name, *options = works(folder)[work]
        arguments = [*COMMAND, name, folder / f"{form}{kind}.jsonl", "--jobs", str(jobs), *options]
        return run(arguments, int(work == "validate" and kind == "-faulty"))

    bare, clean, faulty, tenth, two, both = medians(
        repeats,
        bare=lambda: run([*BARE, folder / f"{form}.jsonl"]),
        clean=lambda: command("", 1),
        faulty=lambda: command("-faulty", 1),
        tenth=lambda: command("-tenth", 1),
        two=lambda: command("", 2),
        both=lambda: run_twice_at_once([*BARE, folder / f"{form}.jsonl"]),
    ).values()
    ratios = (clean.cpu / bare.cpu, faulty.cpu / clean.cpu, clean.megabytes / tenth.megabytes, two.wall / clean.wall)
    row = "| `{}` | {} | {:.1f} s | {:.1f} s | {:.2f} | {:.2f} | {:.0f} MB | {:.2f} | {:.2f} | {:.2f} |"
    floor = both.wall / 2 / bare.wall  # what this machine's second core gives to work that splits perfectly
    print(row.format(work, form, bare.cpu, clean.cpu, *ratios[:2], clean.megabytes, *ratios[2:], floor), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300_000)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--folder", type=Path, default=Path("out/bench"))
    parser.add_argument("--only", choices=list(works(Path())), action="append")
    options = parser.parse_args()
    folder = options.folder / str(options.games)
    if not (folder / "one.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        # In a process of its own: a child's peak memory starts from its parent's.
        script = (
            "from benchmarks.corpus import write_corpus; import pathlib; "
            f"write_corpus(pathlib.Path({str(folder)!r}), {options.games})"
        )
        subprocess.run([sys.executable, "-c", script], check=True)
        with (folder / "strings.jsonl").open() as games:
            (folder / "one.json").write_text(games.readline())
    compileall.compile_dir("azul_records", quiet=1)  # as an install does
    run([*COMMAND, "validate", folder / "one.json"], AZUL_RECORDS_REPLAY="compiled")

    one = medians(9, one=lambda: run([*COMMAND, "validate", folder / "one.json"]))["one"]
    print(f"validate of one game: {one.wall:.2f} s")
    tenth = folder / "strings-tenth.jsonl"
    plain = [*COMMAND, "validate", tenth, "--jobs", "1"]
    costs = medians(1, bare=lambda: run([*BARE, tenth]), plain=lambda: run(plain, AZUL_RECORDS_REPLAY="plain"))
    print(
        f"plain Python validate of {options.games // 10:,} games: "
        f"{costs['plain'].cpu / costs['bare'].cpu:.0f} times json.loads\n"
    )
    print(
        "| Command | Moves as | json.loads | CPU time | Ratio | With 1% "
        "invalid | Peak memory | Over a tenth's | 2 jobs over 1 | The same for json.loads |"
    )
    print("|---" * 10 + "|")
    for work in options.only or works(folder):
        for form in ("strings", "objects"):
            measure(folder, form, work, options.repeats)


if __name__ == "__main__":
    main()
