import pytest

import azul_records as azul
from azul_records.view.page import viewer_html
from tests.games import EXAMPLES, HOSTILE_NAMES, ROOT, changed, cut_short, game, without_deals
from tests.pages import assert_all_in_view, scores


@pytest.fixture
def show(browser, saved):
    """Opens games in the viewer. Any console message, dialog or request beyond the page fails the test."""
    pages, trouble = [], []

    def open_page(*documents, address="", size=(1366, 700), html=None):
        url = saved(html or viewer_html([azul.replay(each) for each in documents]), f"page{len(pages)}.html").as_uri()
        pages.append(page := browser.new_page(viewport={"width": size[0], "height": size[1]}))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, trouble.append)
        page.on("request", lambda request: request.url.startswith((url, "data:")) or trouble.append(request.url))
        page.goto(url + address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert trouble == []


def address(page):
    return page.evaluate("location.hash")


def test_every_step_shows_the_referees_scores(show):
    page = show(document := game(players="greedy " * 3))
    shown = page.evaluate("""() => Object.fromEntries(Array.from({length: Number(document.querySelector("input").max)},
    () => {
        document.getElementById("next").click();
        return [location.hash.slice(1), [...document.querySelectorAll(".score")].map((e) => Number(e.textContent))];
    }))""")
    steps = azul.replay(document).steps[1:]
    assert {step.label: shown[step.label] for step in steps} == {step.label: step.position.scores for step in steps}


def test_keys_list_scrubber_and_autoplay(show):
    page = show(game())
    for key, label in (
        ("ArrowRight", "1.1"),
        ("ArrowDown", "2.0"),
        ("ArrowLeft", "1.end"),
        ("End", "end"),
        ("Home", "1.0"),
    ):
        page.keyboard.press(key)
        assert address(page) == f"#{label}"
    page.click('[data-frame="3.4"]')
    assert page.get_by_role("status").inner_text() == str(
        next(s for s in azul.replay(game()).steps if s.label == "3.4")
    )
    page.locator("input[type=range]").fill("2")
    assert address(page) == "#1.2" and page.locator(".taken").count() and page.locator(".board .fresh").count()
    page.click('[data-frame="2.1"]')
    page.keyboard.press("Space")
    page.wait_for_url("**#2.3")
    page.keyboard.press("Space")
    assert address(page) == "#2.3" and page.inner_text("#play") == "Play"


def test_deep_links_the_chooser_and_tile_by_tile_scoring(show):
    page = show(game(), second := game(seed=1), address="#2/3.end")
    assert scores(page) == second["rounds"][2]["scores"]
    page.evaluate("location.hash = '#2/4.t1'")
    page.wait_for_selector(".placed")
    placed = next(
        p for step in azul.replay(second).steps if step.label == "4.end" for t in step.tilings for p in t.placements
    )
    assert page.locator(".lit").count() == len(placed.across) + len(
        placed.down
    ) - 1 and f"= {placed.points}." in page.inner_text("#caption")
    page.focus("#chooser")
    page.keyboard.press("ArrowUp")
    assert address(page) == "#1/1.0" and page.evaluate("document.activeElement.id") == "chooser"
    page.keyboard.press("ArrowRight")
    assert address(page) == "#1/1.1"
    assert "2 games, and no game 9" in show(game(), second, address="#9/3.4").inner_text("#caption")


def test_hostile_names_and_comments_stay_text(show):
    document = {
        **game(players="greedy " * 4),
        "players": HOSTILE_NAMES,
        "comment": "<!--<script>{{ data }}",
        "event": "<b>x</b>",
    }
    page = show(
        changed(
            document,
            ("rounds", 0, "moves", 0),
            {"move": document["rounds"][0]["moves"][0], "comment": HOSTILE_NAMES[1]},
        )
    )
    assert page.locator(".name").all_text_contents()[:3] == HOSTILE_NAMES[:3] and not page.locator("img").count()
    assert page.inner_text("#moves .comment") == HOSTILE_NAMES[1] and len(page.content().encode()) < 400_000


def test_a_fault_is_shown_on_the_board_with_the_alternatives(show):
    page = show(EXAMPLES / "faults/color-on-wall.json")
    assert "color-on-wall" in page.inner_text("#caption") and "Legal instead" in page.inner_text("#caption")
    assert page.locator(".line.wrong").count() == 1 and page.locator(".floor.option").count() == 1
    assert "Did you mean 4Y2" in page.inner_text("#caption")
    assert "Legal instead" not in show(EXAMPLES / "faults/count-mismatch.json").inner_text("#caption")


def test_a_gray_wall_fault_is_drawn_with_the_tile_that_it_clashes_with(show):
    round_ = {
        "factories": ["YBBB", "YYRR", "KKKK", "WWWW", "RRRR"],
        "moves": ["1Y1", "3K4", "2Y2", "4W5", "5RF", "CB3", "CRF"],
        "columns": [[3, 3, None, None, None], [None, None, 1, 2, None]],
    }
    document = {"format": "azul-record/1", "players": ["A", "B"], "rules": {"wall": "gray"}, "rounds": [round_]}
    page = show(document)
    assert "already has yellow" in page.inner_text("#caption")
    assert page.locator('.art-Y[data-part="board1/cell13"]').count() == 1
    assert page.locator(".slot.option").count() == 4


def test_the_mover_is_highlighted_and_a_conceded_game_has_nobody_to_move(show):
    page = show({**cut_short(game(), 2, 3), "result": {"ending": "conceded", "winners": [2]}}, address="#1.1")
    assert page.locator(".board.active .name").inner_text() == "Ján"
    assert page.locator(".seat-2 .note").inner_text() == "to move"
    page.keyboard.press("End")
    assert page.locator(".note").all_inner_texts() == page.locator(".seat-2 .note").all_inner_texts() == ["wins"]


def test_warnings_games_left_out_and_each_end_sum_are_on_the_page(show, cli, saved, tmp_path):
    noted = changed(game(players="greedy " * 3), ("rounds", 1, "tempo"), 1)
    cli("replay", saved([noted, {"format": "azul-record/1"}]), "-o", tmp_path / "a.html")
    page = show(html=(tmp_path / "a.html").read_text("utf-8"), address="#2.0")
    assert '"tempo" is not checked' in page.inner_text("#caption") and page.locator("#moves .warned").count() == 1
    page.click("#notices summary")
    assert "games.jsonl:2" in page.inner_text("#notices")
    page.keyboard.press("End")
    assert page.locator("#caption p").count() == 4


def test_side_lines_can_be_walked(show):
    page = show(ROOT / "tests/stored/started.txt")
    page.click('[data-frame="3.1~1.2~1.1"]')
    assert "Ingrid takes three black from the center" in page.inner_text("#caption")
    for key, label in (("ArrowLeft", "3.1~1.1"), ("ArrowRight", "3.1~1.2"), ("Escape", "3.1")):
        page.keyboard.press(key)
        assert address(page) == f"#{label}"


def test_every_kind_of_record_plays_to_its_end(show):
    faults = [path for path in sorted((EXAMPLES / "faults").iterdir()) if azul.replay(path).status == "invalid"]
    documents = [
        cut_short(game()),
        game(wall="gray"),
        without_deals(game()),
        {**cut_short(game()), "rounds": []},
        *faults,
    ]
    page = show(*documents)
    for number, document in enumerate(documents):
        page.select_option("#chooser", index=number)
        page.keyboard.press("End")
        assert scores(page) == azul.replay(document).scores


def test_a_review_shows_the_better_move_before_the_mistake_and_its_line_to_the_scoring(show):
    review = azul.review(game(players="greedy random"), nodes=300)
    worst = review.by_player[1].biggest_mistakes[0]
    before = azul.replay(review.record).at(worst.round, worst.move - 1)
    page = show(review.record)
    assert page.locator("#moves .blunder").count() and page.locator(".graph").count() == 2
    page.get_by_role("tab", name="Review").click()
    assert f"Lost {review.by_player[1].points_lost:g} points" in page.inner_text(".player.seat-2")
    page.locator(".player.seat-2 .worst").first.click()
    assert page.locator(".factory .tile, .center .tile:not(.art-1)").count() == len(
        "".join(before.factories) + before.center
    )
    assert "Better: " in page.inner_text("#caption") and page.locator(".arrow.better, .arrow.played").count() == 2
    page.get_by_text("Better line").click()
    page.keyboard.press("End")
    for move in worst.line:
        before = before.play(move)
    assert scores(page) == before.score_round().scores
    page.locator(".player.seat-2 .worst").first.click()
    page.keyboard.press("ArrowRight")
    assert worst.reason in page.inner_text("#caption")
    page.get_by_text("Show why").click()
    page.keyboard.press("End")
    end = azul.replay(review.record).at(worst.round, worst.move - 1)
    for move in worst.played_line:
        end = end.play(move)
    assert scores(page) == end.score_round().scores
    page.get_by_role("tab", name="Key").click()
    assert "A blunder" in page.inner_text(".key")


def test_the_notebook_embeds_the_viewer(show):
    page = show(html=azul.replay(game())._repr_html_())
    page.frame_locator("iframe").locator("#last").click()
    assert scores(page.frame_locator("iframe")) == game()["result"]["scores"]


@pytest.mark.parametrize("size", [(360, 740), (390, 720), (720, 390), (1280, 680)])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_table_and_boards_fit_the_screen(show, size, seats):
    names = ["W" * 50 + str(number) for number in range(seats)]
    page = show({**game(players="greedy " * seats), "players": names}, address="#2.3", size=size)
    assert_all_in_view(page)
    page.keyboard.press("End")
    assert_all_in_view(page)


def test_duel_fills_an_upright_phone_and_a_page_has_no_pass_button(show):
    page = show(EXAMPLES / "family/duel.json", address="#2.1", size=(390, 844))
    assert_all_in_view(page)
    assert page.locator('[data-part="board1/slot1"]').bounding_box()["width"] > 38
    placing = next(
        step for step in azul.replay(EXAMPLES / "family/pavilion.json").steps if step.position.phase == "place"
    )
    button = show(EXAMPLES / "family/pavilion.json", address=f"#{placing.label}").locator('[data-part$="/pass"]')
    button.wait_for(state="attached")
    assert not button.is_visible()
