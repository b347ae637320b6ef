import json
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from azul_records.cli import run

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys):
    """Runs a command in this process, with one job unless told otherwise."""

    def call(command, *arguments):
        jobs = [] if "--jobs" in arguments or command == "schema" else ["--jobs", "1"]
        return Outcome(run([command, *map(str, arguments), *jobs]), *capsys.readouterr())

    return call


@pytest.fixture
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside cases and logs are not beside this checkout")
    return folder


@pytest.fixture
def saved(tmp_path):
    """Saves bytes, text, a game or a list of games (as JSON Lines), and returns the path."""

    def save(content, name="games.jsonl"):
        if isinstance(content, dict | list):
            games = content if isinstance(content, list) else [content]
            content = "".join(json.dumps(game, ensure_ascii=False) + "\n" for game in games)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking", "--disable-quic"]
        )
