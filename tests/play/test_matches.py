"""A match's intervals, its stopping rules, and Python functions as players."""

import math
import os
import shlex
import signal
import subprocess
import sys
import time
from random import Random

import pytest

import azul_records as azul
from azul_records.stats.sequential import SequentialTest
from benchmarks.matches import paired_match
from tests.games import COMMAND, EXAMPLES


def first_legal(position):
    return position.legal_moves()[0]


def any_legal(position, random):
    return random.choice(position.legal_moves())


def test_the_standings_are_those_of_the_games():
    result = azul.simulate({"mine": any_legal, "theirs": "greedy", "third": first_legal}, 9, seed=3)
    players = azul.tables(result.records).players
    for standing in result.standings:
        own = players[players.name == standing.name]
        assert standing.win_rate.value == pytest.approx(own.win_share.mean(), abs=1e-5)
        assert standing.score.value == pytest.approx(own.score.mean(), abs=1e-5)
    assert (
        result.records
        == azul.simulate({"mine": any_legal, "theirs": "greedy", "third": first_legal}, 9, seed=3).records
    )


def test_elo_is_that_of_the_win_rate():
    first, second = azul.simulate(["lookahead", "greedy"], 20).standings
    odds = first.win_rate.value / (1 - first.win_rate.value)
    assert first.elo.value == -second.elo.value == pytest.approx(400 * math.log10(odds), abs=0.1)
    assert first.elo.low < first.elo.value < first.elo.high


def test_pairing_narrows_the_interval_where_the_luck_cancels():
    """One deterministic player under two names wins exactly one game of each pair."""
    players = {"a": first_legal, "b": lambda position: first_legal(position)}
    paired = azul.simulate(players, 40).standings[0].win_rate
    unpaired = azul.simulate(players, 40, paired=False).standings[0].win_rate
    assert paired.value == 0.5 and paired.high - paired.low < 0.5 * (unpaired.high - unpaired.low)


@pytest.mark.parametrize("luck", [0, 0.7])
def test_intervals_between_equals_miss_one_time_in_twenty(luck):
    random = Random(0)
    rates = [paired_match(random, 0, luck, 60).standings[0].win_rate for _ in range(300)]
    misses = sum(not rate.low <= 0.5 <= rate.high for rate in rates)
    assert 4 <= misses <= 24


@pytest.mark.parametrize(("elo", "wrong"), [(0, "H1"), (120, "H0")])
def test_the_sprt_keeps_its_error_rates(elo, wrong):
    random = Random(1)
    test = SequentialTest(0, 120, alpha=0.1, beta=0.1)
    verdicts = [paired_match(random, elo, 0.3, 2000, test).sprt.accepted for _ in range(150)]
    assert None not in verdicts and 3 <= verdicts.count(wrong) <= 21


def test_the_sprt_stops_at_the_same_game_on_any_number_of_jobs(cli, tmp_path):
    options = ("--player", "greedy", "random", "--sprt", "--elo1", "100", "--json")
    results = [cli("simulate", *options, "-o", tmp_path / f"{jobs}.jsonl", "--jobs", jobs).lines[0] for jobs in "12"]
    assert results[0] == results[1] and (results[0]["stopped"], results[0]["sprt"]["accepted"]) == ("sprt", "H1")
    assert len(list(azul.read(tmp_path / "2.jsonl"))) == results[0]["games"] < 40
    assert azul.simulate(["random", "greedy"], sprt=(0, 100)).sprt.accepted == "H0"
    assert "No answer yet" in str(azul.simulate(["random", "greedy"], 4, sprt=True))


@pytest.mark.parametrize("options", [{"sprt": (5, 5)}, {"sprt": (0, 5, 0.5, 0.1)}, {"sprt": "yes"}, {"games": 0}])
def test_a_wrong_argument_is_refused(options):
    with pytest.raises(azul.UsageError):
        azul.simulate(["random", "greedy"], **options)


def test_a_program_that_forfeits_every_game_ends_the_match(cli, tmp_path):
    program = "cmd:" + shlex.join([sys.executable, "-c", "import sys; sys.exit('no weights found')"])
    outcome = cli("simulate", "--player", program, "greedy", "--games", "500", "-o", tmp_path / "out.jsonl")
    assert outcome.status == 1 and "  | no weights found" in outcome.err
    assert len(list(azul.read(tmp_path / "out.jsonl"))) == 6


def test_a_function_that_always_fails_raises_with_its_traceback():
    with pytest.raises(azul.AzulError, match=r"(?s)Every game was forfeited.*ZeroDivisionError"):
        azul.simulate([lambda position: 1 / 0, "greedy"], 500)


def test_ctrl_c_in_python_returns_the_finished_games(tmp_path):
    def impatient(position, deals=set()):  # noqa: B006
        if position.round == 1:
            deals.add(position.supply.bag)
        if len(deals) == 3:
            raise KeyboardInterrupt
        return first_legal(position)

    result = azul.simulate([impatient, "greedy"], 100, path=tmp_path / "out.json")
    assert (result.stopped, result.games, len(list(azul.read(tmp_path / "out.json")))) == ("interrupted", 4, 4)


@pytest.mark.skipif(os.name == "nt", reason="it sends a POSIX signal")
def test_ctrl_c_keeps_the_finished_games(tmp_path):
    bot = "cmd:" + shlex.join([sys.executable, str(EXAMPLES / "bot.py")])
    options = ["--player", bot, "random", "--games", "1000000", "--jobs", "2", "-o", str(tmp_path / "out.jsonl")]
    with subprocess.Popen([*COMMAND, "simulate", *options], stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not any(path.stat().st_size for path in tmp_path.iterdir()):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        remarks = process.communicate()[1]
    statuses = [replayed.status for replayed in azul.validate(tmp_path / "out.jsonl")]
    assert process.returncode == 130 and f"Played {len(statuses):,} games" in remarks and "invalid" not in statuses


def test_two_broken_programs_end_the_match_too(cli):
    broken = f"cmd:{shlex.quote(sys.executable)} -c pass"
    outcome = cli("simulate", "--player", f"a={broken}", "--player", f"b={broken}", "--games", 40, "--json")
    assert (outcome.status, outcome.lines[0]["games"], outcome.lines[0]["stopped"]) == (1, 6, "forfeits")
