from collections import Counter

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


def first_legal(position):
    return position.legal_moves()[0]


def last_legal(position):
    return position.legal_moves()[-1]


def test_a_match_that_only_repeats_itself_counts_each_game_once_and_stops():
    opening = azul.replay(game()).steps[-9].position
    players = {"first": first_legal, "last": last_legal}
    result = azul.simulate(players, openings=[opening], sprt=True)
    distinct = {(*record.names, str(record.rounds)) for record in result.records}
    assert (len(distinct), result.counted, result.repeats) == (2, 2, result.games - 2)
    assert (result.stopped, result.sprt.accepted) == ("repeats", None) and result.games < 30
    assert result.standings == azul.simulate(players, 2, openings=[opening]).standings
    assert "only repeat their games" in str(result) and "figures are from 2" in str(result)
    assert azul.simulate(players, 5, openings=[opening]).standings == result.standings


def test_games_from_one_opening_that_differ_all_count():
    result = azul.simulate(["random", "greedy"], 30, openings=[azul.replay(game()).at(2, 0)])
    assert (result.games, result.counted, result.repeats, result.stopped) == (30, 30, 0, None)


def test_each_new_game_counts_that_has_a_new_one_from_the_other_seat():
    result = azul.simulate(["random", "greedy"], 400, openings=[azul.replay(game()).steps[-6].position])
    distinct = Counter(names for names, _ in {(tuple(record.names), str(record.rounds)) for record in result.records})
    assert result.repeats == result.games - distinct.total() > 0
    assert result.counted == 2 * min(distinct.values()) > 4
