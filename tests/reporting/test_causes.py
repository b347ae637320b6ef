"""Mistakes by cause: in the tables, for `find`, and as what a report tells each player to work on."""

import json

import pytest

import azul_records as azul
from tests.games import games_of
from tests.reporting.inputs import GAMES
from tests.reporting.report_page import words_of
from tests.reviews import reviewed


def with_causes(game, count, **options):
    """In each game Ann leaves two gifts, and Bo takes too much once. Each costs 3.5 points, and 1 more in game 2."""
    documents = games_of(game, count, "Ann=greedy Bo=greedy", **options)
    for number, document in enumerate(documents, 1):
        causes = {"Ann": ["gift", "gift"], "Bo": ["overflow"]}
        chosen = {}
        for step in azul.replay(document).steps:
            if step.played and causes[name := document["players"][step.player - 1]]:
                chosen[step.label] = causes[name].pop()
        reviewed(document, chosen, chosen.values(), points_lost=4.5 if number == 2 else 3.5)
    return documents


@pytest.mark.parametrize("game", GAMES)
def test_the_tables_have_the_reviews_that_hold_and_find_asks_for_a_cause(game, cli, saved):
    (document,) = with_causes(game, 1)
    tables = azul.tables(document)
    assert tables.moves.mistake_cause.value_counts()[["gift", "overflow"]].tolist() == [2, 1]
    assert (tables.moves.points_lost.sum(), tables.games.review_engine[0]) == (10.5, "azul-engine/2")
    assert list(tables.players.luck) == [0.5 * len(document["rounds"]), -0.5 * len(document["rounds"])]
    (hit,) = cli("find", saved(document), "--where", "mistake_cause = 'overflow'").out.splitlines()
    assert ": Bo, " in hit and "(mistake)" in hit
    document["rounds"][0]["moves"][0]["review"]["position"] = "of another game"
    assert list(azul.tables(document).moves.grade.isna()[:2]) == [True, False]


@pytest.mark.parametrize(("game", "options"), [("duel", {}), ("classic", {"wall": "gray"})])
def test_causes_give_tips_where_no_match_does(game, options, tmp_path):
    documents = with_causes(game, 5, **options)
    azul.report(documents, tmp_path / "report.json", player="Ann")
    report = json.loads((tmp_path / "report.json").read_bytes())
    (tip,) = report["advice"]
    assert (tip["habit"], tip["points"], tip["finding"]) == ("cause-gift", 7.4, "player-cause-gift")
    assert tip["finding"] in [finding["id"] for finding in report["findings"]]
    (cause,) = report["causes"]
    assert [cause[key] for key in ("name", "cause", "mistakes", "points", "games")] == ["Ann", "gift", 10, 37, 5]
    assert cause["position"]["game_index"] == tip["positions"][0]["game_index"] == 2


def test_the_page_tells_each_player_what_to_work_on(tmp_path):
    azul.report(with_causes("pavilion", 2), tmp_path / "report.html")
    page = words_of((tmp_path / "report.html").read_text("utf-8"))
    assert "Ann, leaving an opponent what they need: 4 mistakes in 2 games, for 16.0 points. Before you move" in page
    assert "Bo, taking more than fits: 2 mistakes in 2 games, for 8.0 points. Count the free spaces" in page
    assert "from factory" in page.partition("Bo chose ")[2].partition(".")[0]
