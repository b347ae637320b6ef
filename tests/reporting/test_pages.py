"""What a report's page says, and to whom."""

import dataclasses
import re
from functools import partial

import pandas as pd
import pytest

import azul_records as azul
from azul_records.reporting.readings import exceeds
from azul_records.reporting.sections import Verdict
from azul_records.stats.estimates import Estimate
from tests.games import EXAMPLES, games, games_of, without_deals
from tests.reporting.report_page import number, page_for, questions_of, words_of


@pytest.fixture
def page_of(tmp_path):
    return partial(page_for, folder=tmp_path)


@pytest.fixture(scope="module")
def corpus():
    return azul.tables(EXAMPLES / "corpus.jsonl.gz")


@pytest.fixture(scope="module")
def of_two_players(corpus, tmp_path_factory):
    return questions_of(page_for(corpus, tmp_path_factory.mktemp("page"), player_count=2))


@pytest.mark.parametrize(("first", "second", "verdict"), [
    ((2, 1, 3, 30), (0, 0, 0, 30), "Yes"),
    ((2, 1, 3, 9), (0, 0, 0, 30), "Cannot tell"),
    ((1, -1, 3, 30), (0, 0, 0, 30), "Too close to call"),
    ((-2, -3, -1, 30), (0, 0, 0, 30), "No"),
    ((0.2, 0.1, 0.3, 10**6), (0, 0, 0, 10**6), "No"),
    ((5, 4, 6, 30), (3.5, 2.5, 4.5, 30), "Too close to call"),
])  # fmt: skip
def test_a_verdict(first, second, verdict):
    assert exceeds(Estimate(*first), Estimate(*second), trifle=0.5) is Verdict(verdict)


@pytest.mark.parametrize("player", [None, "quick"])
def test_every_question_has_a_verdict_and_quotes_only_its_own_numbers(corpus, page_of, player):
    page = page_of(corpus, player=player)
    questions = questions_of(page)
    assert len(questions) > 50 and {found.verdict for found in questions.values()} == {each.value for each in Verdict}
    for name, found in questions.items():
        cells = [cell for table in found.tables for row in table for cell in row] + found.texts("value")
        shown = {text.split()[0].lstrip("+−") for text in cells}
        quoted = re.findall(r"\d+\.\d+%?|\d+%", re.sub(r", where .*|\S+ for our engine", "", found.answer))
        assert set(quoted) <= shown or not found.marks("value"), name
        assert len(found.texts("value")) != 1, name
    assert not re.search(r"within pairings|stop at zero|[Tt]oo few games|\bnan\b", words_of(page))


# By question: the two rows that it compares, or a row and the value that it must exceed.
COMPARED = {
    "floor-losses": ("by choice", "no way out"),
    "marker-value": ("both together", 0),
    "first-round": ("each line filled", 0),
    "points-per-move": ("round 5", "round 1"),
    "line-points": ("line 1", "line 5"),
    "stranded-tiles": ("line 5", "line 4"),
    "lead-safety": ("round 3", 50),
    "bonus-flips": ("all games", 10),
    "winning-margin": ("wall", "floor"),
}


@pytest.mark.parametrize("name", COMPARED)
def test_a_verdict_and_its_sentence_go_the_way_of_the_chart(of_two_players, name):
    found = of_two_players[f"2-players-{name}"]
    first, second = (side if isinstance(side, int) else number(found.chart[side][0]) for side in COMPARED[name])
    assert found.verdict == ("Yes" if first > second else "No")
    texts = [found.chart[side][0].lstrip("+−") for side in COMPARED[name] if isinstance(side, str)]
    assert re.search(".*".join(map(re.escape, texts)), found.answer)
    assert ("better" if first < second else "worse") not in found.answer


def test_an_unbeaten_player_is_the_strongest(page_of):
    assert questions_of(page_of(games(20, "lookahead random")))["2-players-ratings"].verdict == "Yes"


def test_the_floors_figures_follow_the_tables(corpus, of_two_players):
    found = of_two_players
    assert found["2-players-point-sources"].verdict == "Yes"
    floor = {label: number(texts[0]) for label, texts in found["2-players-floor-losses"].chart.items()}
    of_two = corpus.players[corpus.players.game.isin(corpus.games.game[corpus.games.player_count == 2])]
    del floor["of that, never charged"]
    assert floor.pop("in all") == round(of_two.floor_penalty.mean(), 1) == pytest.approx(sum(floor.values()), abs=0.15)
    winners, _ = map(number, found["2-players-point-sources"].chart["floor"])
    charged = of_two.floor_penalty - of_two.floor_forgiven
    assert winners == pytest.approx(-charged[of_two.win_share > 0].mean(), abs=0.1)
    assert re.fullmatch(r"only \d games", found["2-players-points-per-move"].chart["round 7+"][0])


def test_a_players_page_says_whose_each_figure_is(corpus, page_of):
    found = questions_of(page_of(corpus, player="quick", player_count=2))
    assert "All players" in found["2-players-floor-losses"].whose and not found["2-players-habits"].whose
    chart = found["2-players-habits"].chart
    worst = max((label for label in chart if "worse" in chart[label][0]), key=lambda label: number(chart[label][0]))
    assert worst in found["2-players-habits"].answer and "better" in chart["tiles dropped with no way out"][0]


def test_wins_against_other_opponents_are_no_progress(page_of):
    documents = games(20, "Ann=greedy Bo=lookahead") + games(20, "Ann=greedy Cy=random")
    found = questions_of(page_of(documents, player="Ann"))["2-players-wins-over-time"]
    assert found.verdict == "Cannot tell" and "other opponents" in found.answer
    documents = games(20, "Ann=random Bo=greedy") + games(20, "Ann=greedy Bo=random")
    assert questions_of(page_of(documents, player="Ann"))["2-players-wins-over-time"].verdict == "Yes"


def test_where_an_answer_and_a_tip_pull_apart_the_page_says_which_to_follow(corpus, page_of):
    page = page_of(corpus, player="lookahead", player_count=2)
    floor = questions_of(page)["2-players-point-sources"]
    assert floor.verdict == "Yes" and "follow the tip: Do not fear the floor" in floor.html
    costs = {number(text) for text in re.findall(r"[Hh]elping rivals cost lookahead (?:most: )?(\S+)", words_of(page))}
    assert costs == {28.5} and re.search(r"Look at your rivals[^<]*</strong>\s*Worth about 29 points", page)


def improving(dates):
    """Forty games in which Ján's decisions lose 2 points, and then half a point."""
    tables = azul.tables([{**each, **date} for each, date in zip(games(40), dates, strict=True)])
    moves = tables.moves.copy()
    is_early = moves.game <= 20
    moves["points_lost"] = pd.array(is_early.map({True: 2.0, False: 0.5}) + moves.game % 2 / 1000, "Float64")
    moves["grade"] = pd.Categorical(is_early.map({True: "inaccuracy", False: "good"}), moves.grade.cat.categories)
    moves["mistake_kind"] = pd.Categorical(is_early.map({True: "floor", False: None}))
    moves["best_move"] = moves.notation
    return dataclasses.replace(tables, moves=moves)


def test_a_player_over_time_by_the_order_of_games(page_of):
    found = questions_of(page_of(improving([{}] * 40), player="Ján"))
    accuracy = found["2-players-accuracy-over-time"]
    assert accuracy.verdict == found["2-players-mistakes-then-and-now"].verdict == "Yes"
    assert accuracy.chart == {
        "games 1 to 10": ["2.00"], "games 11 to 20": ["2.00"], "games 21 to 30": ["0.50"], "games 31 to 40": ["0.50"],
    }  # fmt: skip


def test_a_player_over_time_by_date(page_of):
    newest_first = [{"date": f"2026-0{4 - number // 10}-1{number % 10}"} for number in range(40)]
    accuracy = questions_of(page_of(improving(newest_first), player="Ján"))["2-players-accuracy-over-time"]
    assert accuracy.verdict == "No" and accuracy.chart["2026-01-10 to 2026-01-19"] == ["0.50"]


def test_a_handful_of_games_gets_the_games_and_no_statistics(page_of):
    documents = games(4) + games(1, "greedy " * 3)
    page = page_of(documents)
    assert "5 games of Azul" in page and 'class="verdict' not in page and page.count("<iframe") == 5
    for document in documents:
        assert f"{document['players'][0]} {document['result']['scores'][0]}" in words_of(page)


def test_a_game_says_who_led_after_each_round(page_of):
    path = EXAMPLES / "games/four-players.json"
    tables = azul.tables(path)
    ((name, rounds),) = tables.rounds.query("lead > 0").merge(tables.players[["player", "name"]]).groupby("name")
    numbers = list(map(str, rounds.round_number))
    assert len(numbers) < 5 and f"{name} led after rounds {', '.join(numbers[:-1])} and {numbers[-1]}" in page_of(path)


def test_true_scores_are_offered_and_used(cli, saved, tmp_path):
    documents = games(12)
    documents[0]["result"]["scores"][0] += 30
    documents[1]["rounds"][1]["scores"][1] += 1
    documents[2]["result"]["winners"] = [3 - documents[2]["result"]["winners"][0]]
    path = saved(documents)
    outcome = cli("report", path, "-o", tmp_path / "a.html")
    assert "on 9 games" in outcome.err and "3 invalid games claim a wrong score or winner; --true-scores" in outcome.err
    cli("report", path, "-o", tmp_path / "a.json", "--true-scores")
    cli("report", saved(games(12), "right.jsonl"), "-o", tmp_path / "b.json")
    mended, right = ((tmp_path / name).read_text("utf-8") for name in ("a.json", "b.json"))
    assert re.sub(r'"path": .*', "", mended) == re.sub(r'"path": .*', "", right).replace(
        '"rescored": 0', '"rescored": 3'
    )
    documents[0]["rounds"][3]["moves"][0] = "9B1"
    assert "on 11 games" in cli("report", saved(documents), "-o", tmp_path / "a.json", "--true-scores").err


@pytest.mark.parametrize("count", [1, 4, 12])
def test_the_page_names_files_that_were_left_out_and_no_folder(saved, page_of, tmp_path, count):
    saved(games(count, "Ján=greedy random"), "private/good.jsonl")
    saved({**games(1)[0], "rounds": [{"factories": [], "moves": []}]}, "private/broken.json")
    (tmp_path / "private/notes.txt").write_text("Bring tea.")
    page = page_of(tmp_path / "private", player="random")
    assert "broken.json: 1 invalid game" in page and "notes.txt: not a game record" in page and "of good.jsonl" in page
    assert "private" not in page and tmp_path.name not in page


def test_on_a_phone_one_chapter_shows_and_its_charts_can_be_read(browser, page_of, tmp_path):
    page_of(games(30, "lookahead random") + games(12, "lookahead random greedy"), player="random")
    page = browser.new_page(viewport={"width": 320, "height": 844}, color_scheme="dark")
    page.goto((tmp_path / "report.html").as_uri())
    assert page.locator("article:visible > h2").all_inner_texts() == ["2 players (30 games)"]
    letters = page.locator("figure .label text:visible").evaluate_all(
        "all => all.map(each => parseFloat(getComputedStyle(each).fontSize) * each.getScreenCTM().a)"
    )
    assert len(letters) > 40 and min(letters) >= 12
    assert (
        page.locator("figure .label text").first.evaluate("each => getComputedStyle(each).fill") == "rgb(236, 233, 225)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 29)"
    page.get_by_role("link", name="3 players (12 games)").click()
    assert page.locator("article:visible > h2").all_inner_texts() == ["3 players (12 games)"]
    page.locator(".advice li", has_text="Drop fewer tiles").get_by_role("link").click()
    page.locator("section:target").get_by_text("See them on the board").click()
    assert "random" in page.frame_locator("section:target iframe").locator("#caption").inner_text()


def renamed(documents, **names):
    return [{**each, "players": [names.get(name, name) for name in each["players"]]} for each in documents]


@pytest.mark.parametrize("names", [("in all", "B"), (f"{'x' * 30}1{'x' * 30}", f"{'x' * 30}2{'x' * 30}")])
def test_a_name_that_reads_like_another_label_keeps_its_own_row(page_of, names):
    documents = renamed(games(12, "lookahead random"), lookahead=names[0], random=names[1])
    found = questions_of(page_of(documents))["2-players-ratings"]
    assert found.verdict == "Yes" and list(found.chart.values()) == [["100%"], ["0%"]]


def test_the_trend_is_of_the_most_active_player_whoever_began(page_of):
    days = [games(10, "X=greedy Y=greedy"), games(10, "A=greedy B=greedy", 1), games(10, "A=greedy C=greedy", 2)]
    documents = [{**each, "date": f"2026-0{month}-01"} for month, day in enumerate(days, 1) for each in day]
    assert "Is A winning more" in questions_of(page_of(documents))["2-players-trend"].html


def test_a_few_games_with_deals_do_not_speak_for_many_without(page_of):
    documents = games(12)
    found = questions_of(page_of(documents[:2] + list(map(without_deals, documents[2:]))))["2-players-floor-losses"]
    assert found.verdict == "Cannot tell"


def test_beside_a_sequels_tips_the_main_game_says_why_it_has_none(page_of):
    page = words_of(
        page_of(games(2, "Ann=greedy Bo=greedy") + games_of("duel", 12, "Ann=random Bo=greedy"), player="Ann")
    )
    assert re.search(r"(?s)Azul strategy report: Ann.*No tips for Azul: .*What to do differently.*of Azul Duel", page)
