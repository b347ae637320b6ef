"""Games as people bring them: miscounted, cut off by an illegal move, or by rules that differ a little."""

import pytest

import azul_records as azul
from azul_records.batch import reviewer
from azul_records.view.frames import frames_of
from tests.games import changed, game, with_claims

NODES = 300


def test_a_miscounted_score_is_reviewed_by_the_true_ones_with_a_remark(cli, saved):
    true = azul.review(game(), nodes=NODES)
    claim = game()["rounds"][1]["scores"][0] + 1
    path = saved(changed(game(), ("rounds", 1, "scores", 0), claim))
    found = azul.review(path, nodes=NODES)
    assert found.moves == true.moves and true.remarks == []
    assert "true scores" in found.remarks[0] and "Round 2" in found.remarks[0]
    assert found.record.rounds[1].scores[0] == claim
    text = cli("review", path, "--nodes", NODES)
    assert text.status == 0 and found.remarks[0] in " ".join(text.out.split()) and "unfinished" not in text.out
    assert cli("review", path, "--nodes", NODES, "--json").lines[0]["remarks"] == found.remarks


@pytest.mark.parametrize("place", [("moves", 0, "count"), ("moves", 2, "to_floor"), ("bag",)])
def test_a_miscount_of_tiles_does_not_stop_the_review(place, cli, saved, tmp_path):
    path = saved(changed(with_claims(game()), ("rounds", 0, *place), 9))
    found = azul.review(path, nodes=NODES)
    assert found.moves == azul.review(game(), nodes=NODES).moves and "Round 1" in found.remarks[0]
    assert "unfinished" not in str(found) and azul.replay(found.record).status == "invalid"
    assert frames_of(found._game)[-1].kind == "end" and sum(bool(each.warnings) for each in frames_of(found._game)) == 1
    azul.write(found.record, tmp_path / "reviewed.json")
    assert "had been reviewed before" in cli("review", tmp_path / "reviewed.json", "-o", tmp_path / "a.html").err


def test_the_moves_before_an_illegal_one_are_reviewed_and_all_are_saved(cli, saved, tmp_path, monkeypatch):
    legal = len(game()["rounds"][0]["moves"]) + 3
    document = changed(game(), ("rounds", 1, "moves", 3), "9B1")
    output = tmp_path / "reviewed.json"
    (line,) = cli("review", saved(document), "--nodes", NODES, "--json", "-o", output).lines
    assert line["moves"] == cli("review", saved(game()), "--nodes", NODES, "--json").lines[0]["moves"][:legal]
    assert f"first {legal} of" in line["remarks"][0] and "Round 2, move 4" in line["remarks"][0]
    (record,) = azul.read(output)
    assert record.rounds[1].moves[3:] == document["rounds"][1]["moves"][3:]
    assert [round_.moves for round_ in record.rounds[2:]] == [round_["moves"] for round_ in document["rounds"][2:]]
    monkeypatch.setattr(reviewer, "grade_game", None)
    assert cli("review", output, "--json").lines[0]["moves"] == line["moves"]
    assert cli("review", output, "-o", tmp_path / "page.html").status == 0


def test_a_game_without_one_legal_move_says_so():
    with pytest.raises(azul.AzulError, match="no-such-factory"):
        azul.review(changed(game(), ("rounds", 0, "moves", 0), "9B1"))


@pytest.mark.parametrize("players", ["greedy random", "greedy random greedy"])
@pytest.mark.parametrize("quirk", ["no-lid", "fixed-opener", "stall-ends-game"])
def test_quirks_of_the_supply_and_the_opener_are_reviewed(quirk, players):
    replayed = azul.replay(game(players=players, quirks=(quirk,)))
    found = azul.review(replayed, nodes=NODES)
    assert len(found.moves) == sum(len(round_.moves) for round_ in replayed.record.rounds)
    assert found.moves[-1].win_chances[replayed.winners[0] - 1] == 1 and "official rules" in found.remarks[0]


def test_a_quirk_that_was_assumed_is_saved_with_the_review(cli, saved, tmp_path):
    cli("review", saved(game()), "--quirk", "stall-ends-game", "--nodes", NODES, "-o", tmp_path / "reviewed.json")
    assert "had been reviewed before" in cli("review", tmp_path / "reviewed.json").err


def test_under_a_fixed_opener_the_marker_is_only_a_cost():
    table = "r2p2o1/-.-.-.-.-:B/0:-.-.-.-.-:-.-.-.-.-:-/0:-.-.-.-.-:-.-.-.-.-:-"
    usual, fixed = (azul.best_moves(azul.Position.parse(table + rules))[0] for rules in ("", "/fixed-opener"))
    assert fixed.margin < usual.margin


def test_tiles_that_an_engine_lost_are_no_obstacle():
    document = {**game(), "rules": {"lost_tiles": 20}}
    assert len(azul.review(document, nodes=NODES).deals) == len(document["rounds"])
