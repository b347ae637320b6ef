import shutil

import pytest

import azul_records as azul
from azul_records.view.page import viewer_html
from tests.games import EXAMPLES, HOSTILE_NAMES, changed, cut_short, game, without_deals


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking", "--disable-quic"]
        )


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


def scores(page):
    return list(map(int, page.locator(".score").all_inner_texts()))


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
    page.click("#play")
    page.wait_for_url("**#1.4")


def test_deep_links_the_chooser_and_tile_by_tile_scoring(show):
    page = show(game(), second := game(seed=1), address="#2/3.end")
    assert scores(page) == second["rounds"][2]["scores"]
    page.evaluate("location.hash = '#2/4.t1'")
    page.wait_for_selector(".placed")
    placed = next(
        p for step in azul.replay(second).steps if step.label == "4.end" for t in step._tilings for p in t.placements
    )
    assert page.locator(".lit").count() == len(placed.across) + len(
        placed.down
    ) - 1 and f"= {placed.points}." in page.inner_text("#caption")
    page.select_option("#chooser", index=0)
    assert address(page) == "#1/1.0"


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


def test_a_review_shows_grades_and_the_better_move(show):
    page = show(azul.review(game(players="greedy random"), nodes=300).record)
    page.keyboard.press("m")
    assert "Better:" in page.inner_text("#caption") and page.locator(".board .better").count() == 1
    assert page.locator("#moves .blunder").count() and page.locator(".graph").count() == 2


def test_the_notebook_embeds_the_viewer(show):
    page = show(html=azul.replay(game())._repr_html_())
    page.frame_locator("iframe").locator("#last").click()
    assert scores(page.frame_locator("iframe")) == game()["result"]["scores"]


@pytest.mark.parametrize("size", [(360, 740), (1280, 680)])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_table_and_boards_fit_the_screen(show, size, seats):
    page = show(
        {**game(players="greedy " * seats), "players": ["W" * 50 + str(n) for n in range(seats)]},
        address="#2.t1",
        size=size,
    )
    boxes = page.evaluate(
        "[...document.querySelectorAll('.board, .factory')].map((e) => e.getBoundingClientRect().toJSON())"
    )
    caption = page.locator("#caption").bounding_box()
    assert all(box["left"] >= 0 and box["right"] <= size[0] and box["bottom"] <= caption["y"] for box in boxes)
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0] and caption["width"] > size[0] / 2
