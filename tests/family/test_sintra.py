"""Sintra's rules, with values worked out from the rulebook."""

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.games.sintra.rules.board import Board, Column
from tests.games import games_of

FRESH = Column("WWWWW", "WWYYY")


def position_with(columns, table="YYY", *, side="A", quirks=(), round=1, **of_board):
    """`columns` are by number. The first round's color is yellow."""
    dealt = azul.replay(games_of("sintra", 1)[0]).at(1, 0)
    fields = {"score": 0, "glazier": 1, "steps": 0, "laps": 0, **of_board}
    board = Board(**fields, columns=tuple(columns.get(number, FRESH) for number in range(1, 9)))
    rules = replace(dealt.rules, side=side, colors="YBYOPW", quirks=quirks)
    factories = (table, "", "", "", "")
    return replace(dealt, player=1, round=round, rules=rules, factories=factories, boards=(board, dealt.boards[1]))


def glazed(window):
    return Column("WWWWW", "", window=window) if len(window) == 1 else Column("", "", window=window)


def at_end(columns, **fields):
    return replace(position_with(columns, "", round=6, **fields), phase="scoring").score_round()


def test_a_strip_scores_the_rounds_color_and_the_begun_windows_to_its_right():
    columns = {2: glazed("B"), 5: Column("YYOOO", "YYYYY", "__OOO"), 6: glazed("B"), 8: glazed("BB")}
    after = position_with(columns, "YY").play("1Y5=O").boards[0]
    assert after.score == 2 + (2 + 1 + 2)
    assert (after.columns[4], after.glazier) == (Column("YYYYY", "", window="O"), 5)


@pytest.mark.parametrize(("number", "points"), list(enumerate([4, 3, 3, 2, 2, 1, 1, 2], 1)))
def test_a_window_pays_for_each_of_its_two_pieces(number, points):
    for column in (Column("BBBBB", "BBPPP", "BBBB_"), Column("BBBBB", "", "BBBB_", "P")):
        assert position_with({number: column}, "B").play(f"1B{number}").scores[0] == points


@pytest.mark.parametrize(("round", "for_color"), [(1, 1), (2, 3), (3, 1), (4, 1), (5, 0)])
def test_the_rounds_color_counts_on_jokers_too(round, for_color):
    position = position_with({8: Column("BYOJJ", "", "_YOBB", "P")}, "B", round=round)
    assert position.play("1B8=O").scores[0] == 2 + for_color


def test_the_marker_is_a_step_for_the_first_to_take_from_the_center():
    position = replace(position_with({}, "B", steps=8), center="WW")
    after = position.play("CW1")
    assert (after.scores[0], after.boards[0].steps, after.marker_holder) == (-18, 0, 1)
    assert replace(position, marker_holder=2).play("CW1").boards[0].steps == 8


def test_pieces_fill_their_own_spaces_before_jokers_and_the_rest_break():
    assert position_with({1: Column("JYJOO", "YYYYY")}, "YY").play("1Y1").boards[0].columns[0].pieces == "YY___"
    assert position_with({1: Column("YOOOO", "YYYYY")}).play("1Y1").boards[0].steps == 2


@pytest.mark.parametrize(("quirks", "score"), [((), -8), (("zero-floor",), 0)])
def test_the_end_of_the_track_costs_18_and_the_steps_go_on(quirks, score):
    after = position_with({}, score=10, steps=8, quirks=quirks).play("1YF").boards[0]
    assert (after.score, after.steps, after.laps) == (score, 2, 1)


@pytest.mark.parametrize(("glazier", "move", "code"), [
    (2, "G", None),
    (1, "G", "glazier-home"),
    (1, "1Y2", "strip-gone"),
    (4, "1Y3", "strip-behind"),
    (1, "1YF", "must-place"),
    (1, "1Y1", "must-place"),
    (1, "1Y3", "keep-illegal"),
    (1, "1Y3=B", "keep-illegal"),
    (4, "1Y5", None),
])  # fmt: skip
def test_what_is_legal(glazier, move, code):
    position = position_with({2: glazed("BB"), 3: Column("YYOOO", "YYYYY", "__OOO")}, glazier=glazier)
    assert (move in position.legal_moves()) == (code is None)
    if code:
        with pytest.raises(azul.IllegalMove) as raised:
            position.play(move)
        assert raised.value.code == code


def test_the_end():
    seven = {1: Column("WWWWW", "WWYYY", "WWWW_"), 2: Column("WWWWW", "WWYYY", "WWW__")}
    assert at_end(seven).scores[0] == 2
    assert at_end({}, steps=5).scores[0] == -8
    windows = {1: glazed("OO"), 2: glazed("OB"), 3: glazed("OY"), 4: glazed("OP"), 5: glazed("B"), 6: glazed("B")}
    assert at_end({**windows, 7: glazed("W")}).scores[0] == 10 + 10 + 3
    assert at_end(windows, side="B").scores[0] == 4 * 5


@pytest.mark.parametrize(("steps", "cost"), list(enumerate([0, 1, 2, 4, 5, 8, 10, 12, 15])))
def test_the_place_on_the_track_is_paid_at_the_end(steps, cost):
    assert at_end({}, score=3, steps=steps).scores[0] == 3 - cost


@pytest.mark.parametrize(("pieces", "points"), [("WW___", 0), ("WWW__", 1)])
def test_three_pieces_left_on_strips_pay_a_point(pieces, points):
    assert at_end({4: Column("WWWWW", "WWYYY", pieces)}).scores[0] == points


@pytest.mark.parametrize(("side", "windows", "points"), [
    ("A", {1: "B"}, 0),
    ("A", {2: "B", 3: "B"}, 0),
    ("A", {3: "BY"}, 3),
    ("A", {5: "B", 6: "YO"}, 6),
    ("A", {7: "BB", 8: "YO"}, 10),
    ("B", {1: "B", 2: "B"}, 0),
    ("B", {1: "BY", 3: "W", 5: "W", 8: "W"}, 1 * 3),
    ("B", {1: "BY", 2: "OP"}, 2 * 1),
])  # fmt: skip
def test_the_palace_pays(side, windows, points):
    assert at_end({number: glazed(pieces) for number, pieces in windows.items()}, side=side).scores[0] == points


def test_with_zero_floor_the_track_is_paid_after_the_strips_and_before_the_palace():
    columns = {1: glazed("BY"), 4: Column("WWWWW", "WWYYY", "WWW__")}
    assert at_end(columns, steps=5, quirks=("zero-floor",)).scores[0] == max(0, 1 - 8) + 3


@pytest.mark.parametrize(("own", "quirks", "winners"), [
    ({}, (), [1, 2]),
    ({"score": 1, "laps": 1}, (), [1]),
    ({"score": -1}, (), [2]),
    ({"score": 4, "steps": 3}, (), [2]),
    ({"laps": 1}, (), [2]),
    ({"laps": 1}, ("last-lap-tie-break",), [1, 2]),
    ({"score": 4, "steps": 3}, ("last-lap-tie-break",), [2]),
])  # fmt: skip
def test_the_highest_score_wins_and_a_tie_goes_to_less_broken_glass(own, quirks, winners):
    assert at_end({}, quirks=quirks, **own).winners == winners


def test_an_unknown_set_of_strips_is_only_a_warning():
    document = games_of("sintra", 1)[0]
    document["setup"]["strips"][1] = ["BBBBB/BBBBB"] * 7 + ["BBBBB/BBBJJ"]
    document |= {"rounds": [], "result": None}
    assert [(each.code, each.severity) for each in azul.replay(document).problems] == [("house-rules", "warning")]
