"""Tips: a planted habit is named first, a clean twin gets none, and no tip goes without its match."""

import dataclasses
import gzip
import json
from functools import partial

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.games.classic.reporting import habits
from azul_records.games.classic.reporting.choices import blames
from benchmarks.advice import advice_for, trial, with_liking
from benchmarks.habit_costs import play, publish
from tests.games import EXAMPLES, games, games_of
from tests.reporting.inputs import GAMES, from_corpus
from tests.reporting.report_page import page_for, words_of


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
    moves = tables.moves.merge(tables.players.query("name == 'lookahead'")[["game", "player"]])
    gifts = moves.points_lost[moves.mistake_kind == "gift"].sum() / moves.game.nunique()
    assert [tip["points"] for tip in advice] == sorted((tip["points"] for tip in advice), reverse=True)
    assert len(advice) == 3 and (advice[0]["habit"], advice[0]["points"]) == ("ignores-rivals", round(gifts, 2))
    moves = tables.moves.set_index(["game", "round_number", "move_number"])
    lost = [moves.points_lost[each["game_index"], each["round"], each["move"]] for each in advice[0]["positions"]]
    assert lost == sorted(lost, reverse=True) and lost[-1] >= 6


def test_samples_of_six_reviewed_games_get_no_tip_that_all_of_them_do_not_bear_out(cli, saved, tmp_path):
    cli("review", saved(games(120, "greedy lookahead")), "--nodes", 300, "-o", tmp_path / "reviewed.jsonl")
    tables = azul.tables(tmp_path / "reviewed.jsonl")
    samples = [dataclasses.replace(tables, games=tables.games[start : start + 6]) for start in range(0, 120, 6)]
    tipped = {tip["habit"] for sample in samples for tip in advice_for(sample, "greedy")}
    overall = azul.figures.habit_costs(tables, player="greedy").xs("greedy", level="series")
    assert tipped and (overall.low[list(tipped)] > 0).all()
    subjects = [habits.HABITS[habit].about for habit in tipped]
    assert len(set(subjects)) == len(subjects)
    page = words_of(page_for(dataclasses.replace(tables, games=tables.games[:4]), tmp_path, player="greedy"))
    assert "4 games with 2 players cannot tell a habit from chance" in page and "In 4 reviewed games" in page


def test_a_weak_third_player_does_not_hide_a_better_rival():
    players = {"Ann": partial(with_liking, "always-line-5"), "Bo": "lookahead", "Cy": "random"}
    tables = azul.tables(azul.simulate(players, 45, seed=1).records)
    scores = tables.players.groupby("name").score.mean()
    assert (scores["Bo"] + scores["Cy"]) / 2 < scores["Ann"] < scores["Bo"]
    assert advice_for(tables, "Ann")[0]["habit"] == "always-line-5"


@pytest.mark.parametrize("game", GAMES[1:])
def test_in_a_sequel_a_strong_opponent_does_not_pass_for_a_bad_habit(game):
    documents = games_of(game, 16, "Ann=random Bo=greedy")
    tables = azul.tables(documents)
    scores = tables.players.groupby("name").score.mean()
    tips = advice_for(tables, "Ann")
    assert tips and all(1 <= tip["points"] <= scores["Bo"] - scores["Ann"] + 0.01 for tip in tips)
    assert advice_for(tables, "Bo") == []
    with_a_twin = azul.tables(documents + games_of(game, 16, "Cy=random Bo=greedy", seed=1))
    gap = azul.figures.habits(with_a_twin, player="Ann").loc["in all"]
    assert gap.low < 0 < gap.high


def test_without_a_player_the_guide_is_not_whoever_met_the_weakest_opponent():
    documents = games_of("duel", 14, "Q=greedy R=random")
    for each in games_of("duel", 30, "greedy greedy", seed=1):
        documents.append({**each, "players": ["S", "Q"] if each["result"]["winners"] == [1] else ["Q", "S"]})
    tables = azul.tables(documents)
    margins = tables.players.groupby("name").margin.mean()
    lead = azul.figures.against_the_best(tables).estimate["in all"]
    assert lead == pytest.approx(-margins["S"], abs=1e-5) and margins["Q"] > 0


def test_the_condition_of_each_habit_finds_the_mistakes_that_it_is_charged_with():
    reviewed = [each for each in from_corpus(10**6) if len(each["players"]) == 2][1:]
    sample = azul.figures.sample(azul.tables(reviewed))
    shown = blames(sample) > 0
    for name in shown:
        hits = azul.find(reviewed, f"grade in ('inaccuracy', 'mistake', 'blunder') and {habits.HABITS[name].where}")
        place = ["game", "round_number", "move_number"]
        found, charged = (set(moves[place].itertuples(index=False)) for moves in (hits, sample.moves[shown[name]]))
        assert found >= charged if name in ("spills", "never-spills", "scatters") else found == charged, name
    assert shown.any().sum() >= 9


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
