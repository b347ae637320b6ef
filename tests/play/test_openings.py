import pytest

import azul_records as azul
from tests.games import game

PLAYERS = ("--player", "greedy", "--player", "random")


def codes():
    replayed = azul.replay(game())
    copied = replayed.at(3, 4).code.partition("/bag")[0]
    return [replayed.at(1, 0).code, replayed.at(2, "end").code, copied, azul.replay(game(wall="gray")).at(2, 3).code]


def test_each_opening_is_played_from_every_seat(cli, saved, tmp_path):
    path = saved("\ufeff# openings\r\n\r\n" + "".join(f"{code}  # a note\r\n" for code in codes()), "openings.txt")
    assert cli("simulate", *PLAYERS, "--openings", path, "-o", tmp_path / "a.jsonl").status == 0
    played = list(azul.validate(tmp_path / "a.jsonl"))
    assert [(each.record.start, each.players[0], each.status) for each in played] == [
        (code, name, "valid") for code in codes() for name in ("greedy", "random")
    ]
    assert played[0].record.rounds[1].factories == played[1].record.rounds[1].factories
    assert (
        "takes 8 games" in cli("simulate", *PLAYERS, "--openings", path, "--games", 3, "-o", tmp_path / "a.jsonl").err
    )


@pytest.mark.parametrize("name", ["hits.csv", "hits.jsonl", "hits.txt"])
def test_what_find_writes_can_be_played_from(cli, saved, tmp_path, name):
    cli("find", saved(game()), "--where", "round_number = 4 and move_number = 2", "-o", tmp_path / name)
    players = ("--player", "engine:200", "--player", "random")
    assert cli("simulate", *players, "--openings", tmp_path / name, "-o", tmp_path / "a.jsonl").status == 0
    assert [record.start for record in azul.read(tmp_path / "a.jsonl")] == [azul.replay(game()).at(4, 1).code] * 2


def test_an_opening_that_cannot_be_played_is_named_by_its_line(cli, saved, tmp_path):
    cases = [
        ([codes()[0], "r1p1/deal"], [], "line 2: The code has 0 boards"),
        ([azul.Position.start(3).code], [], "line 1: This position is for 3 players, but 2"),
        ([azul.replay(game()).at("end").code], [], "line 1: The game is over"),
        (codes(), ["--wall", "standard"], "line 4: This position is on the gray wall"),
        (["# none"], [], "holds no position code"),
    ]
    for lines, options, words in cases:
        outcome = cli("simulate", *PLAYERS, *options, "--openings", saved("\n".join(lines)), "-o", tmp_path / "a.jsonl")
        assert outcome.status == 2 and words in outcome.err


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_what_find_prints_can_be_played_from(cli, saved, tmp_path, options):
    hits = cli("find", saved(game()), "--where", "round_number = 4 and move_number = 2", *options).out
    assert cli("simulate", *PLAYERS, "--openings", saved(hits, "hits"), "-o", tmp_path / "a.jsonl").status == 0
    assert azul.load(tmp_path / "a.jsonl", game=1).start == azul.replay(game()).at(4, 1).code
