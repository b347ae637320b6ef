"""Checks one reason from end to end."""

import re

from azul_records import games
from tests.analysis.facts import classic, duel, garden, pavilion, sintra, sums
from tests.analysis.facts.reading import check_grammar

GAMES = {"classic": classic, "duel": duel, "garden": garden, "pavilion": pavilion, "sintra": sintra}
LONGEST = 190
NO_CAUSE = "has no single fault, but does worse in play"
_SENTENCES = re.compile(r"(?P<lead>[^.]+)(?:\. That (?P<result>[^.]+))?(?:\. Played out, for you: (?P<sum>.+))?")


def _drawn_parts(position):
    panels = games.of(position).view.lay_out(position).panels
    items = [(panel, item) for panel in panels for group in panel.groups for item in group.items]
    return {f"{panel.outline.name}/{item.part}" for panel, item in items if getattr(item, "part", "")}


def check_reason(case):
    """Asserts all that a reason says and marks. Returns the pattern of its lead, or None if that names no cause."""
    game = GAMES[case.position.game]
    names = case.position.names
    assert case.review["reason"] == re.sub(r"\{(\d)\}", lambda mark: names[int(mark[1]) - 1], case.text)
    assert len(case.text) <= LONGEST
    check_grammar(case.text)
    said = _SENTENCES.fullmatch(case.text)
    assert said
    sums.check_parts(case, game.ACCOUNTS)
    sums.check_sum(case, said["sum"].split(", ") if said["sum"] else [], game.ACCOUNTS)
    if said["result"]:
        sums.check_result(case, said["result"])

    lead = said["lead"]
    marked = set(case.review.get("marked", []))
    assert (case.review["cause"] == "other") == (lead == NO_CAUSE)
    if sums.RESULT.fullmatch(lead):
        sums.check_result(case, lead)
    elif lead != NO_CAUSE:
        pattern, spoken_of = game.READER.check(case, lead)
        assert marked
        assert marked <= spoken_of
        assert marked <= _drawn_parts(case.position)
        return pattern
    assert not marked
    return None
