import json
import re
import shutil
import subprocess
import unicodedata
from itertools import combinations

import pytest

import azul_records as azul
from tests.games import EXAMPLES, HOSTILE_NAMES, cut_short, game, games, without_deals


@pytest.fixture
def numbers(cli, tmp_path):
    def report(*arguments):
        assert cli("report", *arguments, "-o", tmp_path / "report.json").status == 0
        return json.loads((tmp_path / "report.json").read_text("utf-8"))

    return report


def test_it_says_what_it_left_out_and_counts_duplicates_on_request(numbers, saved):
    paths = (
        saved([*games(6), *games(2), cut_short(game()), game(players="greedy " * 3)]),
        EXAMPLES / "faults/deal-size.json",
    )
    report = numbers(*paths, "--player-count", "2", "--no-distinct")
    assert (report["games"], report["duplicates"], report["left_out"]) == (
        8,
        2,
        {"filtered": 1, "invalid": 1, "unfinished": 1},
    )
    assert numbers(*paths, "--player-count", "2")["findings"] == numbers(saved(games(6), "six.jsonl"))["findings"]


def test_a_forfeit_counts_as_a_loss(numbers, saved):
    finished = [{**each, "players": ["Ann", "Bo"]} for each in games(6)]
    forfeit = {"players": ["Ann", "Bo"], "result": {"ending": "forfeited", "winners": [1]}}
    forfeits = [cut_short(each) | forfeit for each in games(4)]
    wins = azul.tables(finished).players.query("name == 'Ann'").win_share.sum()
    report = numbers(saved(finished + forfeits), "--player", "Ann")
    ann = next(player for player in report["players"] if player["name"] == "Ann")
    own = next(found for found in report["findings"] if found["id"] == "player-win-rate")
    assert ann["win_rate"]["estimate"] == own["estimate"] == pytest.approx((wins + 4) / 10)
    assert (ann["rating"]["games"], ann["score"]["games"], report["games"]) == (10, 6, 6)
    distinct = numbers(saved(finished + forfeits * 3), "--player", "Ann")
    assert (distinct["players"], distinct["left_out"]) == (report["players"], {"duplicate": 8, "unfinished": 4})


def round_robin():
    pairs = list(combinations("ABCDEFG", 2))
    return [{**each, "players": list(pair)} for each, pair in zip(games(len(pairs)), pairs, strict=True)]


def test_one_players_report_has_everyones_ratings_and_counts_only_their_games(numbers, saved):
    path = saved(round_robin())
    report = numbers(path, "--player", "C")
    assert report["players"] == numbers(path)["players"]
    assert {found["games"] for found in report["findings"] if found["id"].startswith("habit-")} == {6}


def test_a_round_robin_says_why_it_cannot_compare_within_pairings(tmp_path):
    azul.report(round_robin(), tmp_path / "report.html")
    assert "It needs the same players to meet more than once" in (tmp_path / "report.html").read_text("utf-8")


def test_without_deals_no_floor_loss_is_called_forced_or_chosen(numbers, saved):
    found = {f["id"] for f in numbers(saved(list(map(without_deals, games(12)))), "--player", "Ján")["findings"]}
    assert {name for name in found if name.startswith("habit") and "floor" in name} == {"habit-floor-losses"}


def test_records_tables_and_parquet_give_one_report(numbers, cli, saved, tmp_path):
    path = saved([*games(12), without_deals(game(seed=4)), {"format": "azul-record/1"}])
    cli("export", path, "-o", tmp_path / "tables", "--format", "parquet")
    azul.report(azul.tables(path), tmp_path / "api.json", player="Ján")
    assert (
        numbers(path, "--player", "Ján")
        == numbers(tmp_path / "tables", "--player", "Ján")
        == json.loads((tmp_path / "api.json").read_bytes())
    )


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        (["--player", "Ann"], [0, 1]),
        (["--player", "Ann", "--opponent", "Cy"], [1]),
        (["--player", "Ann", "--alias", "ann=Ann"], [0, 1, 2]),
        (["--since", "2 March 2026", "--until", "2026-03-02"], [1]),
        (["--min-rating", "1500"], [2]),
    ],
)
def test_the_filters_are_shared(cli, numbers, saved, tmp_path, options, kept):
    seats = [
        ["Ann", "Bo"],
        ["Cy", {"name": "Ann", "rating": 1600}],
        [{"name": "ann", "rating": 1500}, {"name": "Bo", "rating": 1700}],
    ]
    path = saved(
        [{**each, "id": str(n), "date": f"2026-03-0{n + 1}", "players": seats[n]} for n, each in enumerate(games(3))]
    )
    cli("convert", path, "-o", tmp_path / "out.jsonl", *options)
    cli("export", path, "-o", tmp_path / "tables", "--format", "parquet", *options)
    assert (
        [int(r.id) for r in azul.read(tmp_path / "out.jsonl")]
        == list(map(int, azul.tables(tmp_path / "tables").games.id))
        == kept
    )
    assert numbers(path, *options)["games"] == len(kept)


def test_a_mistyped_name_gets_the_nearest(cli, saved, tmp_path):
    outcome = cli("report", saved(games(2)), "-o", tmp_path / "r.html", "--player", "Ingird")
    assert outcome.status == 2 and 'Did you mean "Ingrid"?' in outcome.err and not (tmp_path / "r.html").exists()


def test_an_alias_that_meets_no_name_is_noted(cli, saved, tmp_path):
    outcome = cli("convert", saved(game()), "-o", tmp_path / "out.json", "--alias", "Ingird=Inga")
    assert outcome.status == 0 and 'Did you mean "Ingrid"?' in outcome.err


def test_a_player_is_compared_with_others_against_the_same_opponents(numbers, saved):
    path = saved(games(20, "weak=random rival=greedy") + games(20, "strong=greedy rival=greedy", 1))
    for options in ([], ["--versus", "strong"]):
        found = {f["id"]: f for f in numbers(path, "--player", "weak", *options)["findings"]}
        scores = azul.tables(path).players.groupby("name").score.mean()
        assert found["player-score-difference"]["estimate"] == pytest.approx(
            scores["weak"] - scores["strong"], abs=1e-5
        )
        assert found["habit-chosen-floor-losses"]["high"] < 0


@pytest.mark.parametrize("count", [5, 10])
def test_the_page_is_self_contained_and_names_stay_text(cli, saved, tmp_path, count):
    documents = [
        {**each, "players": HOSTILE_NAMES, "date": f"2026-03-1{n}"}
        for n, each in enumerate(games(count, "greedy " * 4))
    ]
    assert cli("report", saved(documents), "-o", tmp_path / "r.html", "--player", HOSTILE_NAMES[2]).status == 0
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "&lt;/script&gt;" in page and "<iframe" in page and "<script" not in page and "<img" not in page
    assert not re.search(r'(src|href)="(?!data:|#)|\bnan\b', re.sub(r"srcdoc='[^']*'", "", page))


@pytest.mark.parametrize("document", [game(), cut_short(game()), cut_short(game(), 0, 0)])
def test_one_game_gets_the_score_race_and_sheet(cli, saved, tmp_path, document):
    assert (
        cli(
            "report",
            saved(document),
            "-o",
            tmp_path / "r.pdf",
            "--figures",
            tmp_path / "charts",
            "--figure-format",
            "svg",
        ).status
        == 0
    )
    assert "Ingrid" in (tmp_path / "charts/game-score-race.svg").read_text("utf-8")
    if shutil.which("pdftotext"):
        assert (
            "Score sheet"
            in subprocess.run(["pdftotext", tmp_path / "r.pdf", "-"], capture_output=True, text=True).stdout
        )


def test_a_pdf_has_the_tips_the_verdicts_and_the_names(cli, saved, tmp_path):
    documents = [
        {**each, "players": [{"random": HOSTILE_NAMES[2]}.get(name, "Ján {nb}") for name in each["players"]]}
        for each in games(12, "lookahead random")
    ]
    arguments = ["--player", HOSTILE_NAMES[2], "--figures", tmp_path / "charts", "--figure-format", "svg"]
    assert cli("report", saved(documents), "-o", tmp_path / "r.pdf", *arguments).status == 0
    released = {"ratings", "habits", "lead-safety", "floor-losses", "turn-order", "wall-heat-map", "bonus-rates"}
    assert released < {path.stem.removeprefix("2-players-") for path in (tmp_path / "charts").iterdir()}
    text = "".join(pdf_pages(tmp_path / "r.pdf"))
    assert all(
        words in text
        for words in ("What to do differently", "Does opening the game help?", HOSTILE_NAMES[2], "Ján {nb}")
    )


def pdf_pages(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    return subprocess.check_output(["pdftotext", path, "-"], text=True).split("\f")


def test_in_a_pdf_hebrew_and_arabic_names_read_from_the_right(tmp_path):
    """pdftotext takes the letters as they lie on the page, and turns those of such scripts round."""
    azul.report({**game(), "players": ["דוד לוי", "سمر"]}, tmp_path / "report.pdf")
    text = unicodedata.normalize("NFKC", pdf_pages(tmp_path / "report.pdf")[0])
    assert "דוד לוי" in text and "יול" not in text
    assert "سمر" in text and "رمس" not in text


def test_in_a_pdf_a_score_sheet_stands_on_the_page_of_its_game(tmp_path):
    azul.report(games(3) + games(3, "greedy " * 4), tmp_path / "report.pdf")
    parts = [re.findall(r"^\d\. |Score sheet|^score$", page, re.M) for page in pdf_pages(tmp_path / "report.pdf")]
    kinds = ["".join("t" if part[0].isdigit() else part[0] for part in page) for page in parts]
    assert all(re.fullmatch("(tSs)*", page) for page in kinds) and "".join(kinds) == "tSs" * 6
