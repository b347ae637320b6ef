"""Tips: a planted habit is named first, a clean twin gets none, and no tip goes without its match."""

import gzip
import json
from functools import partial

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.games.classic.reporting import habits
from benchmarks.advice import advice_for, trial, with_liking
from benchmarks.habit_costs import play, publish
from tests.games import EXAMPLES, games
from tests.reporting.recount import Recount


@pytest.mark.parametrize("habit", ["spills", "always-marker", "edges-first", "never-line-5", "scatters", "short-lines"])
def test_a_planted_habit_is_the_first_tip(habit):
    planted, _, _ = trial(habit, 2, seed=1, games=40)
    assert planted[0]["habit"] == habit and 1 <= len(planted) <= 3


def test_a_clean_twin_gets_a_tip_in_at_most_one_report_of_ten():
    twins = games(300)
    reports = [advice_for(azul.tables(twins[start : start + 30]), "Ján") for start in range(0, 300, 30)]
    assert sum(map(bool, reports)) <= 1


@pytest.fixture(scope="module")
def spilling():
    return azul.simulate({"Ann": partial(with_liking, "spills"), "Bo": "lookahead"}, 30, seed=2).records


def test_a_tip_names_its_finding_and_moves_that_show_it(spilling, tmp_path):
    azul.report(spilling, tmp_path / "report.json", player="Ann")
    report = json.loads((tmp_path / "report.json").read_bytes())
    tip = report["advice"][0]
    assert (tip["player_count"], tip["finding"]) == (2, "player-choice-spills") and "Drop fewer tiles" in tip["text"]
    assert tip["finding"] in {finding["id"] for finding in report["findings"]}
    tables = azul.tables(spilling)
    scores = tables.players.groupby("name").score.mean()
    assert 0.5 < tip["points"] / (scores["Bo"] - scores["Ann"]) < 2
    moves = tables.moves.merge(tables.players[["game", "player", "name"]]).set_index(
        ["game", "round_number", "move_number"]
    )
    shown = moves.loc[[(each["game_index"], each["round"], each["move"]) for each in tip["positions"]]]
    assert list(shown.name) == ["Ann"] * 3 and (shown.to_floor > shown.least_to_floor).all()


def test_the_better_player_is_not_told_to_copy_the_worse(spilling):
    assert advice_for(azul.tables(spilling), "Bo") == []


def test_without_a_match_that_agrees_there_is_no_tip(spilling, monkeypatch):
    real = habits.match
    monkeypatch.setattr(habits, "match", lambda habit, seats: replace(real(habit, seats), low=-0.1))
    assert advice_for(azul.tables(spilling), "Ann") == []


def test_no_match_vouches_for_other_rules(tmp_path):
    azul.report(games(12, "greedy random", wall="gray"), tmp_path / "report.html", player="random")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "No tips" in page and "our engine played itself" not in page


def test_reviews_give_the_tips_and_their_worst_mistakes():
    with gzip.open(EXAMPLES / "corpus.jsonl.gz") as file:
        tables = azul.tables([json.loads(line) for line in file if b'"review"' in line], player_count=2)
    advice = advice_for(tables, "lookahead")
    own_games = tables.games[tables.games.game.isin(tables.players.game[tables.players.name == "lookahead"])]
    costs = Recount(tables, own_games).side(["lookahead"], "player-")
    assert [tip["points"] for tip in advice] == sorted((tip["points"] for tip in advice), reverse=True)
    assert len(advice) == 3 and all(tip["points"] == pytest.approx(costs[tip["finding"]], abs=0.01) for tip in advice)
    moves = tables.moves.set_index(["game", "round_number", "move_number"])
    lost = [moves.points_lost[each["game_index"], each["round"], each["move"]] for each in advice[0]["positions"]]
    assert lost == sorted(lost, reverse=True) and lost[-1] >= 6


def test_a_review_keeps_a_planted_habit_first_and_lets_go_of_one_that_was_dropped(cli, tmp_path):
    for name, player, seed in (("then", partial(with_liking, "always-line-5"), 1), ("now", "lookahead", 2)):
        azul.simulate({"Ann": player, "Bo": "lookahead"}, 10, seed=seed, path=tmp_path / "games.jsonl", force=True)
        cli("review", tmp_path / "games.jsonl", "--nodes", 300, "--jobs", 1, "-o", tmp_path / f"{name}.jsonl")
    (first, *_) = advice_for(tmp_path / "then.jsonl", "Ann")
    assert first["finding"] == "player-cost-always-line-5"
    later = {
        tip["habit"]: tip["points"] for tip in advice_for([tmp_path / "then.jsonl", tmp_path / "now.jsonl"], "Ann")
    }
    assert later.get("always-line-5", 0) < first["points"] / 3


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_each_match_moved_its_habits_choice_the_way_that_the_tip_assumes(seats):
    plain = habits.match("plain", seats).choices
    for name, habit in habits.HABITS.items():
        if habit.about in plain:
            change = habits.match(name, seats).choices[habit.about] - plain[habit.about]
            assert change < -0.05 if name.startswith("never") else change > 0.05


def test_the_docs_quote_every_match_as_the_reports_do():
    matches = json.loads(publish.DATA.read_bytes())
    page = publish.PAGE.read_text("utf-8")
    assert publish.with_figures(page, matches) == page
    assert {row[2] for row in publish.ROW.finditer(page)} == set(matches["2"])


def test_the_script_of_the_matches_measures_what_a_habit_costs(tmp_path, monkeypatch):
    monkeypatch.setitem(play.GAMES, 2, 20)
    play.play(tmp_path, "never-spills", 2)
    players = azul.tables(tmp_path / "2-never-spills.jsonl").players
    scores = players.groupby("name", observed=True)["score"].mean()
    match = publish.measured(tmp_path, "never-spills", 2)
    assert match["games"] == 20
    assert match["cost"] == pytest.approx(scores["plain-1"] - scores["habit"])
    assert match["choices"]["spills"] == 0
