"""A game is evidence once, however many copies there are."""

import io
import json
from copy import deepcopy

import pytest
from matplotlib.figure import Figure

import azul_records as azul
from azul_records.core.writing import to_document
from tests.games import EXAMPLES, cut_short, game, games, resumed


@pytest.fixture
def report(cli, tmp_path):
    def make(*arguments):
        outcome = cli("report", *arguments, "-o", tmp_path / "out/report.json")
        return json.loads((tmp_path / "out/report.json").read_bytes()) | {"told": outcome.err}

    return make


def named(documents, *names):
    return [{**each, "players": list(names)} for each in documents]


@pytest.mark.parametrize("chunk_bytes", [3000, 10**6])
def test_five_copies_give_the_report_of_one(report, saved, cli, monkeypatch, chunk_bytes):
    path = saved(games(20), "club/games.jsonl")
    once = report(path)
    for name in ("a.json", "b.txt", "c.csv", "d.jsonl.gz"):
        cli("convert", path, "-o", path.with_name(name))
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", str(chunk_bytes))
    five = report(path.parent)
    assert (five["games"], five["duplicates"], five["left_out"]) == (20, 80, {"duplicate": 80})
    assert five["players"] == once["players"] and "80 games repeat" in five["told"]
    assert report(path.parent, "--no-distinct")["games"] == 100


def test_what_is_a_repeat_and_what_is_not(report, saved):
    three = named(games(3), "Ann", "Bo")
    assert report(saved(three + named(three, "Zoe", "Al")))["games"] == 3
    assert report(saved(three + named(three, "Bo", "Ann") * 2))["games"] == 6
    assert report(saved(three + named(three, "Zoe", "Bo")), "--player", "Zoe")["games"] == 3
    other_rules = [{**each, "rules": {"quirks": ["no-tie-break"]}} for each in three]
    assert report(saved(three + other_rules))["games"] == 6
    given_up = [
        cut_short(deepcopy(three[0])) | {"result": {"ending": "conceded", "winners": [seat]}} for seat in (1, 2, 2)
    ]
    assert report(saved(three + given_up))["duplicates"] == 1
    no_show = {"format": "azul-record/1", "rounds": [], "result": {"ending": "forfeited", "winners": [1]}}
    no_shows = [*named([no_show], "Ann", "Bo"), *named([no_show] * 2, "Ann", "Cy")]
    assert report(saved(three + no_shows))["duplicates"] == 1


def test_games_from_a_set_position_and_of_a_sequel_count_once_too(report, saved):
    assert report(saved([*games(2), *[resumed(game(), "4.2")] * 3]))["left_out"]["from a set position"] == 1
    assert report(saved([json.loads((EXAMPLES / "family/duel.json").read_bytes())] * 3))["games"] == 1


def test_the_reviewed_copy_is_the_one_that_counts(report, saved, tmp_path, caplog):
    reviewed = [to_document(azul.review(each, nodes=100).record) for each in games(4)]
    alone = report(saved(reviewed))
    both = report(saved([*games(4), *reviewed]))
    assert both["findings"] == alone["findings"] and "loss" in {finding["id"] for finding in both["findings"]}
    assert (both["games"], both["duplicates"]) == (4, 4)
    azul.report(io.BytesIO(saved([*games(4), *reviewed]).read_bytes()), tmp_path / "piped.json")
    assert "4 reviews are not used" in caplog.text


def test_a_chart_counts_a_game_once():
    titles = [azul.charts.floor_losses(azul.tables(games(12) * n), Figure().subplots()) for n in (1, 3)]
    once, thrice = (ax.get_title("left") + ax.get_title() for ax in titles)
    assert once == thrice and "12" in once


def test_a_repeat_of_one_title_leaves_the_other_titles_alone(report, saved):
    found = report(saved([game(), game(), game(seed=1)]), EXAMPLES / "family/duel.json")
    assert (found["games"], found["duplicates"], found["other_games"][0]["games"]) == (2, 1, 1)


def test_a_copy_under_other_names_is_pointed_out(report, saved):
    assert "under other names" in report(saved([game(), *named([game()], "Ján", "Inga")]))["told"]
    assert "under other names" not in report(saved([game(), game()]))["told"]
