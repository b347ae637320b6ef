import shlex
import sys

import pytest

import azul_records as azul
from tests.games import EXAMPLES, games


def program(code):
    return "outsider=cmd:" + shlex.join([sys.executable, "-c", code])


def test_a_seed_gives_the_same_games_on_any_number_of_jobs(cli, tmp_path):
    for jobs in "12":
        cli(
            "simulate",
            "--player",
            "greedy",
            "--player",
            "random",
            "--games",
            "104",
            "--seed",
            "7",
            "-o",
            tmp_path / f"{jobs}.jsonl.gz",
            "--jobs",
            jobs,
        )
    assert (tmp_path / "1.jsonl.gz").read_bytes() == (tmp_path / "2.jsonl.gz").read_bytes()
    first, second, third, *_ = azul.read(tmp_path / "1.jsonl.gz")
    assert (
        first.names == second.names[::-1]
        and first.rounds[2].factories == second.rounds[2].factories != third.rounds[2].factories
    )


@pytest.mark.parametrize(
    ("strong", "weak"), [("greedy", "random"), ("lookahead", "greedy"), ("engine:500", "lookahead")]
)
def test_each_bot_beats_the_one_before(strong, weak):
    players = azul.tables(games(30, f"{strong} {weak}")).players
    assert players.win_share[players.name == strong].mean() > 0.6


@pytest.mark.parametrize("wall", ["standard", "gray"])
def test_an_outside_program_plays(cli, tmp_path, wall):
    bot = "cmd:" + shlex.join([sys.executable, str(EXAMPLES / "bot.py")])
    cli("simulate", "--player", bot, "--player", "greedy", "--games", "2", "--wall", wall, "-o", tmp_path / "out.jsonl")
    assert [(each.status, each.players) for each in azul.validate(tmp_path / "out.jsonl")] == [
        ("valid", ["bot.py", "greedy"]),
        ("valid", ["greedy", "bot.py"]),
    ]


@pytest.mark.parametrize(
    ("code", "seconds", "words"),
    [
        ("pass", 20, "crashed"),
        ("import time; time.sleep(600)", 0.05, "no answer"),
        ("input(); print('9B1')", 20, "There is no factory 9"),
        ("input(); print('hello')", 20, "not a move"),
    ],
)
def test_a_crash_timeout_or_illegal_move_forfeits_that_game(cli, tmp_path, code, seconds, words):
    cli(
        "simulate",
        "--player",
        program(code),
        "--player",
        "greedy",
        "--games",
        "2",
        "--move-seconds",
        seconds,
        "-o",
        tmp_path / "out.jsonl",
    )
    found = [
        (each.status, each.record.result.ending, each.players[each.winners[0] - 1], words in each.record.comment)
        for each in azul.validate(tmp_path / "out.jsonl")
    ]
    assert found == [("unfinished", "forfeited", "greedy", True)] * 2
