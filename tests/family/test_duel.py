"""Azul Duel's rules, with values worked out from its rule text."""

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records import games
from azul_records.games.duel.rules.board import Board
from azul_records.games.duel.rules.table import Factories, Plates
from tests.games import games_of


def grid(rows, rest="______"):
    return tuple(rows.get(row, rest) for row in range(1, 7))


def position_with(board, **fields):
    dealt = azul.replay(games_of("duel", 1)[0]).at(2, 0)
    return replace(dealt, **{"player": 1, "boards": (board, Board()), **fields})


def tiling(line, held, printed=None, dome=None, chips=()):
    lines = tuple(held if each == line else "" for each in range(1, 7))
    board = Board(0, lines, grid(printed or {}, "JJJJJJ"), grid(dome or {}), chips=chips)
    return position_with(board, phase="tiling", line=line, factories=Factories())


def test_a_tile_scores_its_runs():
    assert tiling(1, "B", dome={1: "RR_RR_", 2: "__K___"}).play("1:3").scores[0] == 5 + 2
    assert tiling(1, "B", dome={2: "_K____"}).play("1:3").scores[0] == 1
    assert tiling(1, "B", dome={1: "R__RR_"}).play("1:3").scores[0] == 3
    assert tiling(3, "BBB", dome={2: "__K___", 4: "__K___", 6: "__K___"}).play("3:3").scores[0] == 3


def test_a_special_tile_scores_its_row_and_is_not_in_the_run_that_frees_it():
    after = tiling(6, "B" * 6, {6: "JSJJJJ"}, {5: "RK____"}).play("6:1")
    assert (after.scores[0], after.boards[0].dome[5]) == (2 + 6, "BS____")


@pytest.mark.parametrize(("chips", "pays"), [
    ("B+BR+RW+K+YK", True),
    ("B+B+BK+BR", True),
    ("B+BR+RW+K", False),
    ("B+RW+K+YK+Y", False),
    ("RW+K+YK+Y+Y+W", True),
])  # fmt: skip
def test_a_missing_tile_costs_a_matching_pair_or_any_three(chips, pays):
    position = tiling(3, "B", chips=tuple(sorted(chips.split("+"))))
    assert (position.choice(f"3:1+{chips}") in position.legal_moves()) == pays
    if not pays:
        with pytest.raises(azul.IllegalMove, match="two chips that show blue, or any three"):
            position.play(f"3:1+{chips}")


@pytest.mark.parametrize(("row", "other"), [(1, 2), (2, 1), (3, 4), (4, 3), (5, 6)])
def test_a_special_tile_comes_with_the_third_tile_and_scores_its_own_row(row, other):
    printed = {row: "SJJJJJ"}
    assert tiling(other, "B" * other, printed, {row: "_R____", other: "_K____"}).play(f"{other}:1").scores[0] == 2 + row
    assert tiling(other, "B" * other, printed, {other: "_K____"}).play(f"{other}:1").scores[0] == 2


def scored(*boards, **fields):
    return position_with(Board(), phase="scoring", factories=Factories(), boards=boards, **fields).score_round()


@pytest.mark.parametrize(("floor", "cost"), [("", 0), ("B", 1), ("BB", 3), ("BBB", 6), ("BBBB", 10)])
def test_the_floor_and_the_marker(floor, cost):
    assert scored(Board(20, floor=floor), Board(20, floor=floor), marker_holder=1).scores == [18 - cost, 20 - cost]


def test_no_loss_takes_a_score_below_zero():
    assert scored(Board(1), Board(2, floor="BB"), marker_holder=1).scores == [0, 0]
    assert position_with(Board(1), plates=Plates((), ("YKSW", "KSRW"))).play("D5:YKSW/KSRW").scores[0] == 0


def test_the_floor_holds_four_tiles():
    position = position_with(Board(floor="RR"), factories=Factories(large_moon="BBBBY"))
    after = position.play("MB1")
    assert (after.boards[0].floor, after.supply.lid[0] - position.supply.lid[0]) == ("RRBB", 1)


@pytest.mark.parametrize(("row", "score", "left"), [("RRYYKK", 20 - 3, ""), ("RRYY__", 20, "BB"), ("RRYYKB", 20, "BB")])
def test_a_line_falls_once_its_row_can_never_take_it(row, score, left):
    board = Board(20, ("", "", "BB", "", "", ""), grid({3: row}))
    after = scored(board, Board(), marker_holder=2).boards[0]
    assert (after.score, after.lines[2]) == (score, left)


@pytest.mark.parametrize(("goal", "printed", "dome", "points"), [
    ("rows", {}, {1: "BBBBBS", 2: "BBBBB_", 6: "RRRRRR"}, 2 * 3),
    ("colors", {}, {1: "BYRKW_", 2: "BYRKSS", 3: "WWKRYB"}, 2 * 4),
    ("columns", {}, {**dict.fromkeys(range(1, 6), "BR___K"), 6: "S____K"}, 2 * 7),
    ("edge", {}, dict.fromkeys(range(1, 7), "BBBBBB"), 20),
    ("edge", {}, {1: "B_S___", 3: "_RRRRK"}, 3),
    ("diagonals", {}, {1: "B____B", 2: "_B__B_", 3: "__BB__", 4: "__SB__", 5: "_B__B_", 6: "B____B"}, 2 * 10),
    ("diagonals", {}, {1: "B____B", 2: "_B__B_", 3: "__BB__", 4: "__SB__", 5: "_B__B_", 6: "B_____"}, 10),
    ("corners", {}, {1: "BBBBBB", 2: "BSBB_B"}, 3),
    ("corners", {}, {1: "____BB", 2: "____BB"}, 3),
    ("corners", {}, {5: "BBBB__", 6: "BBBB__"}, 8),
    ("corners", {}, {5: "____BB", 6: "____BB"}, 8),
    ("jokers", {1: "JBJ___", 4: "J_____"}, {1: "R_K___", 4: "Y_____"}, 3 * 2),
    ("jokers", {1: "JBJ___", 4: "J_____"}, {1: "RBK___"}, 0),
    ("specials", {1: "SBS___", 4: "S_____"}, {1: "S_____"}, 2 * -3),
])  # fmt: skip
def test_a_goal_pays(goal, printed, dome, points):
    board = Board(20, printed=grid(printed), dome=grid(dome))
    assert scored(board, Board(20), round=5, goals=(goal,)).scores == [20 + points, 20]


@pytest.mark.parametrize(("scores", "holder", "opener", "winner"), [
    ((12, 10), 1, 2, 1),
    ((10, 12), 2, 1, 2),
    ((11, 10), 1, 1, 2),
    ((11, 12), 2, 2, 1),
    ((10, 10), None, 1, 1),
    ((10, 10), None, 2, 2),
])  # fmt: skip
def test_the_higher_score_wins_and_the_marker_breaks_a_tie(scores, holder, opener, winner):
    assert scored(*map(Board, scores), round=5, goals=(), marker_holder=holder, opener=opener).winners == [winner]


def test_the_goals_are_paid_as_one_sum_that_stops_at_zero():
    def final(score, goals, printed, dome):
        board = Board(score, printed=printed, dome=dome)
        return position_with(board, phase="scoring", round=5, goals=goals).score_round().scores[0]

    two_columns = grid({}, "BR____")
    assert final(50, ("columns", "corners", "specials"), grid({1: "JJSJSJ"}, "JJJJJJ"), two_columns) == 50 + 14 + 11 - 6
    corner = grid({1: "BR____", 2: "RB____"})
    assert final(8, ("specials", "corners", "rows"), grid({3: "SJSJJJ", 5: "SJSJJJ"}, "JJJJJJ"), corner) == 0
    assert final(1, ("specials", "edge", "rows"), grid({3: "SJSJJJ"}, "JJJJJJ"), grid({1: "BBBBBB"})) == 1 - 6 + 6 + 3
    assert final(0, ("colors", "edge", "jokers"), grid({1: "JJJBKW"}), grid({1: "YRYBKW"})) == 4 + 6 + 6


def test_the_moons_give_one_tile_a_stack_and_all_of_the_large_one():
    factories = Factories(large_moon="BBR", moons=("BB", "BR", "RB", ""))
    after = position_with(Board(), factories=factories).play("MB6")
    assert (after.boards[0].lines[5], after.factories.moons, after.marker_holder) == ("BBBB", ("B", "BR", "R", ""), 1)


def test_drawn_plates_cost_a_point_each_and_the_others_go_under_the_stack():
    position = position_with(Board(), plates=Plates((), ("YKSW", "KSRW", "SKBR", "YBSK")))
    after = position.play("D5:WKSR/SKBR/YKSW")
    assert (after.scores[0], after.plates.stack, after.boards[0].plate(5)) == (2, ("YBSK", "SKBR", "YKSW"), "WKSR")
    with pytest.raises(azul.IllegalMove, match="not mirrored"):
        position.play("D5:WSKY")


def test_a_chip_is_shown_only_once_its_factory_is_bare():
    position = position_with(Board(), factories=Factories(moons=("B", "", "", ""), chips=("YK", "RW", "", "")))
    assert "Chip 1:?      2:RW" in str(position)
    view = games.of(position).view
    spoken = " ".join(group.spoken for panel in view.lay_out(position).panels for group in panel.groups)
    assert "yellow-black" not in spoken and "red-light blue" in spoken


def opening(*moves, large="BYKKW"):
    setup = {"goals": ["edge", "corners", "rows"], "plates": ["SKBR", "BKWS", "WYKJ", "YKSW"]}
    round_ = {"large": large, "factories": ["BBBB", "BBBB", "YYYY", "RRRR"], "chips": [""] * 4, "moves": list(moves)}
    replayed = azul.replay({"format": "azul-duel/1", "players": ["Ann", "Bo"], "setup": setup, "rounds": [round_]})
    return [(problem.code, problem.move) for problem in replayed.problems]


def test_the_opening_and_its_rulings():
    assert opening(large="WWWWW") == [("large-one-color", None)]
    assert opening("1B4") == [("start-plate", 1)]
    assert opening("P1:SKBR", "D1:YKSW") == [("start-plate", 2)]
    assert opening("P1:SKBR", "P1:YKSW", "1B4", "3Y4", "2B4") == [("line-full", 5)]


def test_the_goals_column_is_the_sum_of_the_goals():
    players = azul.tables(games_of("duel", 12, "random random")).players
    assert players["goal_forgiven"].any()
    assert (players.filter(regex="^goal_(?!bonus|forgiven)").sum(axis=1) == players["goal_bonus"]).all()
