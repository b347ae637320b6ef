"""What the browser tests share."""

_MEASURE = """() => {
  const box = (each) => each.getBoundingClientRect().toJSON();
  const texts = [...document.querySelectorAll("body *")].filter((each) =>
    each.checkVisibility() && [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim()));
  return {
    panels: [...document.querySelectorAll(".panel")].map(box),
    deck: box(document.getElementById("deck")),
    smallest: Math.min(...texts.map((each) => parseFloat(getComputedStyle(each).fontSize))),
    width: document.documentElement.scrollWidth,
  };
}"""


def scores(page):
    return list(map(int, page.locator(".score").all_inner_texts()))


def assert_all_in_view(page):
    """The whole position and its caption are on the first screen, apart from each other, in text that can be read."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    found, size = page.evaluate(_MEASURE), page.viewport_size
    deck = found["deck"]
    for box in [*found["panels"], deck]:
        assert min(box["left"], box["top"]) >= 0 and box["right"] <= size["width"] and box["bottom"] <= size["height"]
    assert all(box["bottom"] <= deck["top"] or box["right"] <= deck["left"] for box in found["panels"])
    assert found["panels"] and min(box["width"] for box in found["panels"]) > 25
    assert found["smallest"] >= 11 and found["width"] <= size["width"]
