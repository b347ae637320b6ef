import json
import subprocess
import sys

import pytest

from tests.games import COMMAND, EXAMPLES, changed, cut_short, game, without_deals


@pytest.mark.parametrize(
    ("document", "options", "status"),
    [
        (game(), ["--strict", "--require", "scores,winners,deals"], 0),
        (cut_short(game()), [], 0),
        (cut_short(game()), ["--strict"], 1),
        (without_deals(game()), ["--strict"], 1),
        (without_deals(game()), ["--strict", "--allow", "no-deals"], 0),
        (without_deals(game()), ["--require", "deals"], 1),
        (changed(game(), ("result", "winners"), ...), ["--require", "winners"], 1),
        (game(), ["--allow", "score-mismatch"], 2),
        (game(), ["--quirk", "free-lunch"], 2),
        (game(), ["--from", "rmit"], 1),
        (game(), ["--from", "chess"], 2),
        (game(), ["missing.json"], 2),
    ],
)
def test_exit_status_of_validate(cli, saved, document, options, status):
    assert cli("validate", saved(document), *options).status == status


def test_a_problem_names_file_game_round_move_player_rule_and_board(cli):
    (line,) = cli("validate", path := EXAMPLES / "faults/color-on-wall.json", "--json").lines
    problem = line["problems"][0]
    assert list(line)[:8] == ["path", "index", "id", "status", "players", "scores", "winners", "problems"]
    assert (problem["severity"], problem["pointer"]) == ("error", f"/rounds/2/moves/{problem['move'] - 1}")
    text = cli("validate", path).out
    assert text.startswith(f"{path}:1: round 3, move {problem['move']} ({line['players'][problem['player'] - 1]}, ")
    assert all(words in text for words in (", since round ", "or the floor.", "\n    F ", "1 game: 1 invalid."))


@pytest.mark.parametrize("command", ["convert", "report", "review"])
def test_an_input_is_never_replaced(cli, saved, command):
    before = (path := saved(game(), "folder/game.json")).read_bytes()
    assert cli(command, path, "-o", path).status == cli(command, path.parent, "-o", path).status == 2
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("command", "name"),
    [("convert", "a.json"), ("report", "a.html"), ("export", "a"), ("replay", "a.html"), ("review", "a.json")],
)
def test_no_usable_game_writes_nothing(cli, saved, tmp_path, command, name):
    assert cli(command, path := saved("eggs"), "-o", tmp_path / name).status == 1
    assert list(tmp_path.iterdir()) == [path]


def test_one_game_on_standard_input_loads_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *COMMAND[1:], "validate", "-"],
        input=json.dumps(game()),
        capture_output=True,
        text=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (
        "1 valid" in done.stdout
        and "msgspec" in loaded
        and not loaded & {"numpy", "pandas", "matplotlib", "numba", "jsonschema"}
    )
