"""The docs' examples run. A block marked `console` is run; what it shows of the output must be there."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import azul_records as azul
from azul_records.core.problems import UNREADABLE_CODES, WARNING_CODES
from azul_records.games.classic.rules.ruleset import QUIRKS
from azul_records.reporting.catalog import every_figure
from docs import make_reference
from tests.games import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run_and_links_lead_somewhere(page, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "examples", copy_function=shutil.copyfile)  # Wine 8 cannot run copy2
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "MPLBACKEND": "agg",
        "PYTHONPATH": str(ROOT),
        "PYTHONUTF8": "1",
    }
    options = {
        "cwd": tmp_path,
        "env": environment,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.STDOUT,
        "encoding": "utf-8",
    }
    for command, *shown in (
        entry.splitlines() for block in blocks(page, "console") for entry in ("\n" + block).split("\n$ ")[1:]
    ):
        if not shutil.which("azul-records", path=environment["PATH"]):  # a checkout that is not installed
            command = command.replace("azul-records", f'"{sys.executable}" -m azul_records', 1)
        done = subprocess.run(command, shell=True, stdin=subprocess.DEVNULL, **options)
        assert done.returncode == ("faults/" in command), done.stdout
        printed = done.stdout.replace(os.sep, "/")
        assert [line for line in shown if line != "..." and line.strip() not in printed] == [], printed
    if code := "\n".join(blocks(page, "python")):
        done = subprocess.run([sys.executable, "-c", code], **options)
        assert done.returncode == 0, done.stdout
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_records_shown_are_legal(saved):
    shown = [
        block for page in PAGES for kind in ("json record", "text record", "csv record") for block in blocks(page, kind)
    ]
    assert len(shown) >= 3 and [azul.replay(saved(text)).problems for text in shown] == [[]] * len(shown)


def test_every_code_quirk_and_public_name_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    names = [
        *WARNING_CODES,
        *UNREADABLE_CODES,
        *QUIRKS,
        *(path.stem for path in (EXAMPLES / "faults").iterdir()),
        *azul.__all__,
        *azul.charts.__all__,
        *every_figure(),
    ]
    assert [name for name in names if f"`{name}" not in text] == []


@pytest.mark.parametrize("name", make_reference.PAGES)
def test_the_reference_is_current(name):
    written = (ROOT / "docs" / name).read_text("utf-8")
    assert written == make_reference.PAGES[name](), "run: python -m docs.make_reference"


def test_every_option_has_help_and_every_function_a_docstring():
    assert not re.search(r"\|  \|$", make_reference.commands_page(), re.MULTILINE)
    assert "\nNone\n" not in make_reference.functions_page()
