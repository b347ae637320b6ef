"""Special factories and the crystal walls, with values worked out from their rules."""

import json
from itertools import pairwise

import pytest
from msgspec.structs import replace

import azul_records as azul
from tests import logs
from tests.games import game, games_of

FACTORIES = ["BBYR", "KKWW", "YYYR", "BRKW", "RRKB"]


def special(kinds, *moves):
    round_ = {"factories": FACTORIES, "special": kinds, "moves": list(moves)}
    rules = {"special_factories": True}
    return azul.replay({"format": "azul-record/1", "players": ["Ann", "Bo"], "rules": rules, "rounds": [round_]})


def test_pull_and_plus_act_in_the_order_of_their_numbers():
    assert special({"1": "pull-K", "3": "plus-W"}).at(1, 0).factories == ("BBYRKK", "KWW", "YYYRW", "BRKW", "BRR")
    assert special({"2": "plus-B", "3": "pull-B"}).at(1, 0).factories[1:4] == ("KKWW", "BBYYYR", "RKW")
    assert special({"3": "plus-B", "2": "pull-B"}).at(1, 0).factories[:3] == ("BYR", "BKKWW", "BYYYR")


def test_stay_spread_and_spare():
    stayed = special({"1": "stay", "2": "spare"}, "1B2").at("end")
    assert (stayed.factories[0], stayed.center) == ("YR", "")
    spread = special({"1": "spread", "3": "stay"}, "1B2/Y5R2").at("end")
    assert (spread.factories[1], spread.factories[4], spread.center) == ("RKKWW", "BYRRK", "")
    board = special({"3": "spare", "1": "stay"}, "3Y1").at("end").boards[0]
    assert (board.spare, board.floor) == ("Y", "Y")


@pytest.mark.parametrize(("kinds", "move", "code"), [
    ({"1": "stay"}, "1B2", "special-illegal"),
    ({"1": "stay", "2": "stay"}, "1B2", "special-illegal"),
    ({"1": "stay", "6": "spare"}, "1B2", "special-illegal"),
    ({"1": "spread", "2": "stay"}, "1B2", "spread-illegal"),
    ({"1": "spread", "2": "stay"}, "1B2/Y3R2", "spread-illegal"),
    ({"3": "spread", "2": "stay"}, "1B2/Y5R2", "spread-illegal"),
])  # fmt: skip
def test_illegal_special_factories(kinds, move, code):
    assert special(kinds, move).errors[0].code == code


def scored(name, column, lines=("K", "", "", "", ""), **of_board):
    dealt = azul.replay(games_of("classic", 1, wall=name)[0]).at(1, 0)
    board = replace(dealt.boards[0], lines=lines, **of_board)
    drafted = replace(dealt, phase="tiling", factories=("",) * 5, boards=(board, dealt.boards[1]))
    return drafted.score_round([[column, None, None, None, None], [None] * 5]).scores[0]


def test_crystal_cells_floor_and_bonuses():
    rest = (".....",) * 4
    assert scored("crystal-1", 4, wall=("..B..", *rest)) == 2 * 2
    assert scored("crystal-1", 2, wall=("..B..", *rest)) == 2
    assert scored("crystal-1", 1, floor="BBBBB", score=20) == 20 + 1 - (1 + 0 + 1 + 2 + 1)
    assert scored("crystal-2", 5, wall=("BYRW.", *rest)) == 5 + 3
    with pytest.raises(azul.IllegalMove):
        scored("crystal-1", 4, lines=("B", "", "", "", ""))


def test_a_conceded_log_that_does_not_show_its_wall_says_so(saved, cli):
    events = list(logs.bga_events(game(wall="crystal-2")))
    second_deal = [place for place, event in enumerate(events) if event[0] == "factoriesFilled"][1]
    path = saved(json.dumps(logs.bga_packets([*events[:second_deal], ("playerConcedeGame", {}, "")])))
    assert "does not show its board" in cli("validate", path).err
    assert "does not show" not in cli("validate", path, "--wall", "crystal-2").err
    assert azul.load(path, wall="crystal-2").rules.wall == "crystal-2"


@pytest.mark.parametrize("name", ["sheet.txt", "list.csv"])
def test_a_score_sheet_and_a_move_list_lose_nothing(name, tmp_path):
    documents = games_of("classic", 4, wall="crystal-1", special_factories=True)
    assert any("/" in move for each in documents for round_ in each["rounds"] for move in round_["moves"])
    azul.write(documents, tmp_path / name)
    assert list(azul.read(tmp_path / name)) == list(azul.read(documents))


def test_a_log_conceded_before_any_wall_tile_says_that_its_wall_is_unknown(saved, cli):
    events = [*list(logs.bga_events(game(wall="crystal-1")))[:7], ("playerConcedeGame", {}, "")]
    assert "--wall crystal-1" in cli("validate", saved(json.dumps(logs.bga_packets(events)))).err


def test_a_spare_factory_gives_up_its_tiles_under_any_quirk():
    taken = azul.replay(special({"1": "spare", "3": "stay"}, "1B2").record, quirks=["leftovers-stay"]).at("end")
    assert azul.Position.parse(taken.code).center == "YR"


def test_the_engines_matches_are_not_quoted_for_special_factories(tmp_path):
    for special_factories in (False, True):
        azul.report(games_of("classic", 12, special_factories=special_factories), tmp_path / "report.html")
        assert ("our engine" in (tmp_path / "report.html").read_text("utf-8")) != special_factories


@pytest.mark.parametrize("way", ["plain", "compiled"])
def test_a_variants_positions_can_be_found_and_played_on(way, cli, saved, tmp_path, monkeypatch):
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", way)
    kinds = [{"wall": "crystal-1"}, {}, {"special_factories": True}, {"wall": "crystal-2", "special_factories": True}]
    documents = [document for kind in kinds for document in games_of("classic", 2, "random greedy random", **kind)]
    games = list(azul.validate(documents))
    before = [earlier.position for game in games for earlier, step in pairwise(game.steps) if step.played]
    rows = azul.positions(documents)
    assert list(zip(rows.code, rows.key, strict=True)) == [(position.code, position.key) for position in before]
    assert list(rows.table_tiles) == [len("".join(position.factories) + position.center) for position in before]
    assert list(rows.floor_items) == [len(position.boards[position.player - 1].floor) for position in before]
    assert list(rows.legal_moves) == [len(position.legal_moves()) for position in before]
    assert list(azul.find(documents, like=before[-9]).code) == [before[-9].code]
    path = saved(documents)
    cli("find", path, "--where", "round_number = 3 and move_number = 4", "-o", tmp_path / "rest.jsonl")
    assert [rest.scores for rest in azul.validate(tmp_path / "rest.jsonl")] == [game.scores for game in games]
    assert "6 of a variant" in cli("export", path, "-o", tmp_path / "data", "--format", "npz").err
