import pytest

from azul_records import IllegalMove
from azul_records.games.classic.rules.board import Board, end_bonuses, receive
from azul_records.games.classic.rules.ruleset import OFFICIAL, rule_set
from azul_records.games.classic.rules.tiling import checked_columns, tile


def board(wall="", lines=(), floor="", score=0):
    rows = [*wall.split(), *["....."] * 5][:5]
    return Board(tuple([*lines, *[""] * 5][:5]), tuple(rows), floor, score)


@pytest.mark.parametrize(
    ("wall", "lines", "points"),
    [
        ("", ["B"], 1),
        ("BY...", ["R"], 3),
        ("BY... ..Y..", ["R"], 5),
        ("BYR.. ...R. ...Y.", ["K"], 7),
        ("B...W ..... ..B..", ["R"], 1),
        ("", ["Y", "BB"], 1 + 2),
    ],
)
def test_wall_points(wall, lines, points):
    assert tile(board(wall, lines), OFFICIAL).wall_points == points


@pytest.mark.parametrize(("floor", "left"), [("", 20), ("1", 19), ("BBBB1", 12), ("BBBBBBB", 6)])
def test_floor_costs(floor, left):
    assert tile(board(floor=floor, score=20), OFFICIAL).after.score == left


def test_the_marker_on_a_full_floor_costs_nothing_and_tiles_spill():
    assert receive(board(floor="BBBBBBB"), "R", 3, 1, "1") == (board(lines=["R"], floor="BBBBBBB"), 1, "RR")


def test_the_best_possible_wall_scores_240():
    played, gains = board(), []
    for colors in ("BBBBB", "YYYYW", "RRRWK", "KKWKR", "WWKRY"):
        tiling = tile(
            Board(tuple(color * n for n, color in enumerate(colors, 1)), played.wall, "", played.score), OFFICIAL
        )
        played, gains = tiling.after, [*gains, tiling.wall_points]
    assert sum(gains) + sum(bonus.points for bonus in end_bonuses(played, OFFICIAL)) == 240


@pytest.mark.parametrize(
    ("quirk", "before", "official", "quirky"),
    [
        ("negative-scores", board(floor="BB"), 0, -2),
        ("floor-before-wall", board(lines=["B"], floor="RR"), 0, 1),
        ("flat-floor", board(floor="BBBB", score=10), 4, 6),
        ("gaps-counted", board("B...W", ["R"]), 1, 3),
        ("corner-counted-once", board("BY... ..Y..", ["R"]), 5, 4),
        ("tiles-at-once", board(lines=["Y", "BB"]), 3, 4),
        ("bottom-up-tiling", board("B....", ["Y", "BB"]), 4, 5),
    ],
)
def test_scoring_quirks(quirk, before, official, quirky):
    assert (tile(before, OFFICIAL).after.score, tile(before, rule_set(quirks=[quirk])).after.score) == (
        official,
        quirky,
    )


def test_a_gray_line_with_no_cell_falls_to_the_floor():
    before, gray = board("..... BYRK. ....W", ["", "WW"], "R", 10), rule_set("gray")
    tiling = tile(before, gray, checked_columns(before, gray, [None] * 5, 1, "A"))
    assert (tiling.fallen_lines, tiling.floor, tiling.after.score) == ((2,), "RWW", 6)


@pytest.mark.parametrize("columns", [[None, 2], [1, 1], [1, 2, 3], [6, 2]])
def test_gray_columns_that_are_declined_doubled_or_spare(columns):
    before, gray = board(lines=["B", "BB"]), rule_set("gray")
    with pytest.raises(IllegalMove, match="column-illegal"):
        tile(before, gray, checked_columns(before, gray, [*columns, None, None, None][:5], 1, "A"))
