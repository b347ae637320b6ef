"""Reasons in positions that are small enough to work out by hand."""

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.analysis.outlook import Outlook
from azul_records.analysis.reasons import explain
from azul_records.core.review import with_names
from azul_records.games import BY_NAME
from azul_records.games.classic.rules.board import Board

NAMES = ["Ján", "Mei", "Amara"]
BARE = (".....",) * 5


def reason(center, played, best, lost, mover=None, rival=None, third=None):
    boards = (mover or Board(score=20, floor="1"), rival or Board(score=20), *filter(None, [third]))
    position = replace(azul.Position.start(NAMES[: len(boards)]), boards=boards, center=center)
    position = replace(position, round=3, phase="draft", marker_holder=1)
    chances = [1 / len(boards)] * len(boards)
    own, better = (Outlook(line.split()[0], 0, chances, line.split()) for line in (played, best))
    found = explain(BY_NAME["classic"].engine, position, own, better, lost)
    return found._replace(text=with_names(found.text, NAMES))


def test_tiles_that_you_will_be_stuck_with_are_named_and_marked():
    mover = Board(("", "R", "R", "R", ""), ("...K.", *BARE[1:]), "1", 20)
    found = reason("BYKKKKK", "CB5 CY1 CKF", "CK5 CY1 CB1", 14, mover=mover)
    assert found.text.startswith("uses up line 5, so you have no line for the five black on the table. ")
    assert (found.cause, found.kind, found.marked) == ("stuck", "floor", ["center/K", "board1/line5"])


def test_the_parts_add_up_to_the_cost():
    # The floor costs 1 + 1 + 2 + 2 + 2 in place of 1, and either line scores 1.
    found = reason("RRRRR", "CR1", "CR5", 8.5)
    assert found.text == (
        "takes five red, and your line 1 has room for only one. Played out, for you: your floor −7, later rounds −1.5"
    )
    assert [(part.seat, part.account, part.points) for part in found.parts] == [
        (1, "floor_penalty", -7),
        (None, "later", -1.5),
    ]


def test_a_floor_costs_only_what_the_score_sheet_shows():
    # From 2 points and a tile for 1, a floor of 8 can take only 3; the marker alone takes 1.
    found = reason("RRRRR", "CR1", "CR5", 3, mover=Board(score=2, floor="1"))
    assert found.text.endswith("your floor −2 (a score stops at 0), later rounds −1")


def test_a_gift_names_the_rival_and_the_bonus():
    rival = Board(("", "", "", "", "YYYY"), ("B....", "W....", "K....", "R....", "....."), "", 20)
    found = reason("BY", "CB1 CY5", "CY1 CB2", 9, rival=rival)
    assert found.text == (
        "leaves the last yellow, and Mei needs one for line 5 (5 points and a full column). "
        "Played out, for you: Mei's wall −5, later rounds −4"
    )
    assert (found.cause, found.marked) == ("gift", ["center/Y", "board2/line5"])


def test_a_line_that_cannot_be_finished_says_how_many_are_left():
    found = reason("R", "CR5", "CR4", 1.5, mover=Board(("", "", "", "R", ""), BARE, "1", 20))
    assert found.text.startswith("leaves line 5 four red short, with none left on the table. ")


@pytest.mark.parametrize(
    ("third_score", "cost"), [(10, "Mei's wall −5, Mei's row bonus −2"), (47, "best rival's score −1")]
)
def test_at_the_end_the_cost_is_measured_against_the_best_rival(third_score, cost):
    # Ján ends the game either way. Mei has 40, or with the white 47; Amara loses 1 for the black.
    mover = Board(("W", "", "", "", ""), ("BYRK.", *BARE[1:]), "1", 50)
    rival = Board(("", "", "", "", ""), ("BYRK.", *BARE[1:]), "", 40)
    third = Board(score=third_score)
    lost = 7 if third_score == 10 else 1
    found = reason("BKW", "CB5 CW1 CKF", "CW5 CB5 CKF", lost, mover=mover, rival=rival, third=third)
    assert found.text.endswith(cost)
