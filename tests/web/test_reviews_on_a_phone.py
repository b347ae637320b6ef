"""A review on a 360 by 640 phone: the longest reason is whole, the boards stay, and a line has its own figures."""

import json

import pytest

import azul_records as azul
from azul_records.view.page import viewer_html
from tests.games import games_of
from tests.pages import assert_all_in_view
from tests.reviews import reviewed

expect = pytest.importorskip("playwright.sync_api").expect
REASON = (
    "leaves Ingrid the two white that she was waiting for, and your lines have room for only one of the four yellows "
    "that remain. Your floor −4, your wall −3, Ingrid's wall −2, later rounds +0.6"
)
_IS_IN_THE_CAPTION = """(text) => {
  const room = text.closest("#caption").getBoundingClientRect();
  return [...text.getClientRects()].every((line) => line.top >= room.top && line.bottom <= room.bottom);
}"""
_PLACES = "[...document.querySelectorAll('.panel')].map((panel) => panel.getBoundingClientRect().toJSON())"


def with_a_mistake():
    document = games_of("classic", 1, "Ján=greedy Ingrid=greedy")[0]
    position = azul.replay(document).at(1, 2)
    marked = [f"center/{position.center[0]}", "nowhere/at-all"]
    fields = {"reason": REASON, "reason_by_seat": None, "marked": marked, "points_lost": 10.4, "grade": "inaccuracy"}
    return reviewed(document, ["1.3"], **fields), position


def assert_reason_is_whole(page, position=None):
    assert page.locator("#caption p", has_text=REASON).evaluate(_IS_IN_THE_CAPTION)
    assert_all_in_view(page)
    assert page.locator("#stage .meant").count() == (position.center.count(position.center[0]) if position else 0)


def places(page):
    assert_all_in_view(page)
    return page.evaluate(_PLACES)


def step_through_the_mistake(page, position):
    expect(page.locator("#caption")).to_contain_text("Round 1, move 2")
    at_first = places(page)
    page.keyboard.press("ArrowRight")
    assert_reason_is_whole(page, position)
    assert places(page) == at_first
    page.keyboard.press("ArrowRight")
    assert_reason_is_whole(page)
    assert places(page) == at_first
    page.get_by_role("button", name="Better line").click()
    expect(page.locator("#caption .badge")).to_have_text("The better line")
    page.keyboard.press("End")
    scores, chances = (graph.locator("b").all_inner_texts() for graph in page.locator(".graph").all())
    assert list(map(int, scores)) == list(map(int, page.locator(".score").all_inner_texts())) != [0, 0]
    assert int(chances[position.player - 1]) == 80
    assert places(page) == at_first


def test_the_page_the_board_and_practice(browser, server):
    document, position = with_a_mistake()
    (server.folder / "a.json").write_text(json.dumps(document))
    page = browser.new_page(viewport={"width": 360, "height": 640}, reduced_motion="reduce")
    expect.set_options(timeout=30_000)
    page.set_content(viewer_html([azul.replay(document)], ["1.2"]))
    step_through_the_mistake(page, position)

    page.goto(server.start().address + "#/practice")
    expect(page.locator(".habit")).to_contain_text("Leaving yourself tiles that you cannot place: 1 mistake, 10.4")
    at_first = places(page)
    page.get_by_role("button", name="Show the answer").click()
    assert_reason_is_whole(page, position)
    assert places(page) == at_first

    game = page.get_by_role("link", name="Open this game here").get_attribute("href")
    page.evaluate("(address) => location.hash = address", game.replace("1.3-before", "1.2"))
    step_through_the_mistake(page, position)
    page.close()
