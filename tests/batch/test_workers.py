"""Jobs, chunks, a real cluster, and the ways in which a run can be cut short."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import pytest

from tests.games import COMMAND, games, mixed

psutil = pytest.importorskip("psutil")
PLAIN = {**os.environ, "AZUL_RECORDS_REPLAY": "plain", "AZUL_RECORDS_CHUNK_BYTES": "1"}


@pytest.fixture
def inputs(saved):
    """Several blocks long, with what upsets a count of lines: a broken line, games on one line, a spread-out game."""
    lines = [
        json.dumps({**each, "id": str(number), "meta": {"pad": "x" * 9000}})
        for number, each in enumerate(mixed(24) * 4)
    ]
    lines[5], lines[40], lines[70] = "oops", lines[40] + lines[41], json.dumps(json.loads(lines[70]), indent=0)
    text = "\n".join(lines) + "\n"
    return [saved(text, "a.jsonl"), saved(games(3), "b.jsonl"), saved(gzip.compress(text.encode()), "c.gz")]


def everything(cli, inputs, folder, *options):
    folder.mkdir()
    results = [cli("validate", *inputs, "--json", *options).out]
    for command, name in (("export", "tables"), ("convert", "games.csv"), ("report", "report.json")):
        assert cli(command, *inputs, "-o", folder / name, *options).status == 0
    return results + [path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()]


def test_results_do_not_depend_on_jobs_or_chunk_size(cli, inputs, tmp_path, monkeypatch):
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", "plain")
    whole = everything(cli, inputs, tmp_path / "whole")
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", "1")
    assert everything(cli, inputs, tmp_path / "chunks", "--jobs", "2") == whole
    assert whole[0].count("\n") == 2 * 97 + 3


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


@contextmanager
def running(*arguments, **options):
    process = subprocess.Popen(list(map(str, arguments)), env=PLAIN, **options)
    try:
        yield process
    finally:
        process.kill()
        process.communicate()


def workers_of(process):
    return [child for child in psutil.Process(process.pid).children() if "LokyProcess" in " ".join(child.cmdline())]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")
@pytest.mark.parametrize(("victim", "number", "status", "words"), [
    ("group", signal.SIGINT, 130, "interrupted"),
    ("parent", signal.SIGTERM, 143, "interrupted"),
    ("worker", 9, 1, "A worker process died"),
])  # fmt: skip
def test_an_interrupted_run_leaves_no_output_and_no_process(saved, tmp_path, victim, number, status, words):
    path = saved(games(20) * 1000)
    with running(
        *COMMAND,
        "export",
        path,
        "-o",
        tmp_path / "out",
        "--jobs",
        "2",
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        wait_for(
            lambda: (
                len(workers_of(process)) == 2
                and any(f.stat().st_size > 1000 for f in tmp_path.glob(".out*/**/moves.csv"))
            )
        )
        workers = workers_of(process)
        os.kill({"group": -process.pid, "parent": process.pid, "worker": workers[0].pid}[victim], number)
        message = process.communicate(timeout=60)[1]
    assert (process.returncode, words in message, "Traceback" in message) == (status, True, False)
    assert list(tmp_path.iterdir()) == [path] and not any(map(is_alive, workers))


@pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")
def test_workers_end_when_their_parent_is_killed(saved):
    command = [*COMMAND, "validate", saved(games(20) * 1000), "--json", "--jobs", "2"]
    with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdout.readline()
        workers = workers_of(process)
        process.kill()
        process.wait()
        assert len(workers) == 2 and wait_for(lambda: not any(map(is_alive, workers)))


def test_a_full_disk_keeps_the_old_output(saved, tmp_path):
    resource = pytest.importorskip("resource")
    old, path = saved("old", "out.jsonl"), saved(games(20))
    done = subprocess.run(
        [*COMMAND, "convert", path, "-o", old, "--force"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, old.read_text(), len(list(tmp_path.iterdir()))) == (
        1,
        "old",
        2,
    ) and "out.jsonl: File too large" in done.stderr


def test_a_full_disk_behind_unbuffered_output_is_no_success(saved, tmp_path):
    resource, path = pytest.importorskip("resource"), saved(games(20))
    with (tmp_path / "out").open("wb") as file:
        done = subprocess.run(
            [*COMMAND, "convert", path, "-o", "-"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
            env={**os.environ, "PYTHONUNBUFFERED": "1"},
            stdout=file,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert done.returncode == 1 and "File too large" in done.stderr


def test_a_closed_pipe_ends_quietly(saved):
    with running(
        *COMMAND,
        "validate",
        saved(games(20) * 500),
        "--json",
        "--jobs",
        "2",
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (1, b"")
        process.stdout = None


def test_a_cluster_gives_the_same_output_though_a_worker_is_killed(saved, tmp_path):
    distributed = pytest.importorskip("distributed")
    path, output = saved([{**each, "meta": {"pad": "x" * 3000}} for each in mixed(24)] * 50), tmp_path / "verdicts"
    expected = subprocess.run([*COMMAND, "validate", path, "--json"], env=PLAIN, capture_output=True).stdout
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0", processes=True
    ) as cluster:
        address = cluster.scheduler_address
        worker = [
            sys.executable,
            "-m",
            "dask",
            "worker",
            address,
            "--host",
            "127.0.0.1",
            "--nthreads",
            "1",
            "--no-nanny",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        with running(*worker, cwd=tmp_path) as doomed, running(*worker, cwd=tmp_path), output.open("wb") as file:
            wait_for(lambda: len(cluster.scheduler.workers) == 2)
            with running(*COMMAND, "validate", path, "--json", "--scheduler", address, stdout=file) as client:
                wait_for(lambda: output.stat().st_size)
                doomed.kill()
                assert output.stat().st_size < len(expected) and client.wait(120) == 0
    assert output.read_bytes() == expected


UNGUARDED = """
import threading, warnings
import azul_records as azul
warnings.simplefilter("error")
threading.Thread(target=threading.Event().wait, daemon=True).start()  # so that forking is not safe
def first(position):
    return position.legal_moves()[0]
print(azul.simulate([first, "greedy"], 4, jobs=2).endings)
"""
IN_A_POOL = """
import multiprocessing, os, sys
import azul_records as azul
def count(path):
    os.environ["AZUL_RECORDS_CHUNK_BYTES"] = "1"
    return len(azul.tables([path] * 3, jobs=2).games)
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.map(count, [sys.argv[1]]))
"""


@pytest.mark.parametrize(
    ("script", "printed"), [(UNGUARDED, "{'complete': 4}"), (IN_A_POOL, "[6]")], ids=["unguarded", "pool"]
)
def test_jobs_work_without_a_main_guard_and_inside_another_pool(saved, script, printed):
    command = [sys.executable, saved(script, "script.py"), saved(games(2))]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.stdout.strip(), done.stderr) == (printed, "")


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_a_closed_output_gets_a_message(saved):
    closed = subprocess.run(["sh", "-c", '"$@" >&-', "sh", *COMMAND, "validate", saved(games(1))], capture_output=True)
    assert closed.returncode == 2 and closed.stderr.startswith(b"azul-records: standard output is closed")
    quiet = subprocess.run(["sh", "-c", '"$@" 2>&-', "sh", *COMMAND, "validate", saved(games(1))], capture_output=True)
    assert quiet.returncode == 0 and b"1 valid" in quiet.stdout
