"""Several games of the family in one input, their reports, and what a sequel does not have."""

import json
import pkgutil
import re
from statistics import fmean

import pandas as pd
import pytest

import azul_records as azul
from azul_records.games import TITLES
from tests.games import HOSTILE_NAMES, game, games, games_of

SEQUELS = [title.name for title in TITLES[1:]]


def report(source, tmp_path, **options):
    azul.report(source, tmp_path / "report.json", **options)
    return json.loads((tmp_path / "report.json").read_text("utf-8"))


def findings(found):
    return {finding["id"]: finding["estimate"] for finding in found["findings"]}


def test_games_are_never_pooled(saved, cli, tmp_path):
    alone = {"classic": games(12), **{name: games_of(name, 12) for name in SEQUELS}}
    path = saved([each for documents in zip(*alone.values(), strict=True) for each in documents])
    together = report(path, tmp_path)
    parts = {part["game"]: part for part in [together, *together["other_games"]]}
    assert cli("export", path, "-o", tmp_path / "out", "--format", "parquet").status == 0
    for name, documents in alone.items():
        assert parts[name]["findings"] == report(documents, tmp_path)["findings"] != []
        own = azul.tables(documents).moves.drop(columns="game")
        for source in (path, tmp_path / "out"):
            pd.testing.assert_frame_equal(azul.tables(source, game=name).moves.drop(columns="game"), own)
    assert azul.tables(path).game == "classic" and azul.tables(path).left_out["of Azul Duel"] == 12
    azul.report(path, tmp_path / "report.html")
    slugs = re.findall(r'<article id="([^"]+)"', (tmp_path / "report.html").read_text("utf-8"))
    assert len(set(slugs)) == len(slugs) == len(TITLES)


def test_sides_and_player_counts_are_kept_apart(tmp_path):
    source = [*games_of("sintra", 10), *games_of("sintra", 10, wall="B"), *games_of("sintra", 10, "random " * 3)]
    groups = {(each["player_count"], each["rules"]) for each in report(source, tmp_path)["findings"]}
    assert groups == {(2, "side A"), (2, "side B"), (3, "side A")}


@pytest.mark.parametrize("name", SEQUELS)
def test_figures_match_a_recount_of_the_records_however_they_are_split(name, saved, tmp_path, monkeypatch):
    documents = games_of(name, 24, "greedy greedy")
    found = findings(report(documents, tmp_path))

    def share(document, seat):
        winners = document["result"]["winners"]
        return (seat in winners) / len(winners)

    assert found["turn-win-rate-opens"] == pytest.approx(
        fmean(share(each, each["rounds"][0].get("first", 1)) for each in documents), abs=1e-6
    )
    halfway = [(each, each["rounds"][2]["scores"]) for each in documents]
    leaders = [share(each, 1 + scores.index(max(scores))) for each, scores in halfway if scores[0] != scores[1]]
    assert found["leader-win-rate-round-3"] == pytest.approx(fmean(leaders), abs=1e-6)
    fourth = [sum(each["rounds"][3]["scores"]) - sum(each["rounds"][2]["scores"]) for each in documents]
    assert found["round-points-round-4"] == pytest.approx(fmean(fourth) / 2, abs=1e-6)
    results = [each["result"] for each in documents if len(each["result"]["winners"]) == 1]
    margin = fmean(max(result["scores"]) - min(result["scores"]) for result in results)
    assert sum(value for key, value in found.items() if key.startswith("margin-")) == pytest.approx(margin, abs=1e-4)
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", "9000")
    assert findings(report(saved(documents), tmp_path, jobs=2)) == found
    assert findings(report(saved(documents * 2), tmp_path, distinct=True)) == found


def test_own_questions_match_a_recount(tmp_path):
    documents = games_of("pavilion", 12, "greedy greedy")
    boards = [board for each in azul.validate(documents) for board in each.at("end").boards]
    found = findings(report(documents, tmp_path))
    cheap = fmean(all(star[0] != "_" for star in board.stars) for board in boards)
    assert found["set-rate-cost-1"] == pytest.approx(cheap, abs=1e-6)

    documents = games_of("sintra", 12, "greedy greedy")
    boards = [board for each in azul.validate(documents) for board in each.at("end").boards]
    finished = fmean(len(board.columns[0].window) == 2 for board in boards)
    assert findings(report(documents, tmp_path))["finished-rate-window-1"] == pytest.approx(finished, abs=1e-6)

    documents = games_of("duel", 12, "greedy greedy")
    spent = [
        sum(
            entry.count("+")
            for round_ in each["rounds"]
            for entry in round_["tiling"][each["result"]["winners"][0] - 1]
        )
        for each in documents
    ]
    assert findings(report(documents, tmp_path))["chips-spent-the-winners"] == pytest.approx(fmean(spent), abs=1e-6)


@pytest.mark.parametrize("name", SEQUELS)
def test_reports_on_one_game_a_few_and_a_player(name, tmp_path):
    documents = [{**each, "players": HOSTILE_NAMES[:2]} for each in games_of(name, 12)]
    unfinished = {**documents[0], "rounds": documents[0]["rounds"][:2], "result": None}
    cases = [
        ([unfinished], {}, "The game stops early"),
        (documents[:1], {}, "One game of"),
        (documents[:3], {}, "what happened in each"),
        (documents, {"player": HOSTILE_NAMES[1]}, "falls behind"),
    ]
    for source, options, words in cases:
        azul.report(source, tmp_path / "report.html", **options)
        page = (tmp_path / "report.html").read_text("utf-8")
        assert words in page and "<img" not in page
    azul.report(documents, tmp_path / "report.pdf")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_analyze_shows_a_sequels_best_moves_beside_the_one_played(cli, saved):
    document = games_of("duel", 1)[0]
    done = cli("analyze", saved(document), "--at", "2.1", "--nodes", "100")
    assert done.status == 0 and "Win chance" in done.out and document["rounds"][1]["moves"][1] in done.out


@pytest.mark.parametrize(("fields", "words"), [
    ({"game": "summer-pavilion"}, "azul-pavilion/1"),
    ({"game": "Queen's Garden"}, "azul-garden/1"),
    ({"format": "azul-garden/2"}, "this version reads"),
])  # fmt: skip
def test_a_record_of_another_game_is_refused(fields, words):
    (problem,) = azul.replay({**game(), **fields}).errors
    assert problem.code == "unsupported" and words in problem.message


def test_no_package_hides_a_public_name():
    assert {module.name for module in pkgutil.iter_modules(azul.__path__)} & set(azul.__all__) == {"charts", "figures"}


@pytest.mark.parametrize("fields", [{"variant": "duel"}, {"game": "Garden"}, {"game": "Azul"}])
def test_an_everyday_label_leaves_a_base_record_valid(fields):
    assert azul.replay({**game(), **fields}).status == "valid"


def test_an_export_does_not_leave_another_games_earlier_tables_beside_its_own(cli, saved, tmp_path):
    both = saved([game(), *games_of("duel", 1)])
    assert [cli("export", both, "-o", tmp_path / "out").status for _ in range(2)] == [0, 0]
    refused = cli("export", saved(game(), "one.json"), "-o", tmp_path / "out")
    assert refused.status == 2 and "Azul Duel tables of an earlier export" in refused.err


@pytest.mark.parametrize("name", SEQUELS)
def test_nothing_is_dealt_after_the_last_round(name):
    replayed = azul.replay(games_of(name, 1)[0])
    scored = replayed.steps[-2].position
    with pytest.raises(azul.IllegalMove, match="which is the last"):
        scored.deal(seed=1)
    assert scored.score_round().scores == replayed.record.result.scores


def test_the_figures_of_a_few_games_are_their_score_races(tmp_path):
    azul.report(games_of("duel", 2), tmp_path / "report.html", figures=tmp_path / "figures")
    assert len(list((tmp_path / "figures").glob("duel-games-score-race-*.png"))) == 2


def test_a_players_page_does_not_miss_other_players_games_of_any_kind(tmp_path):
    azul.report([*games(2), *games_of("duel", 3)], tmp_path / "report.html", player="Ján")
    assert "Left out" not in (tmp_path / "report.html").read_text("utf-8")


def test_another_games_quirk_is_said_to_be_passed_over(cli, saved):
    assert "Azul Duel has no no-lid" in cli("validate", saved(games_of("duel", 1)), "--quirk", "no-lid").out
