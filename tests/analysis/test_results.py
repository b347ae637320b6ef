"""Winning comes before margin, and each seat plays for itself."""

from functools import cache

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.analysis.grading import grade_move
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.moves import Move
from tests.games import games

SEATS = pytest.mark.parametrize("seats", [2, 3, 4])
NOTHING = "....."


class Open(Exception):
    """The rules alone do not settle a position: the game can go on, or a seat does not mind who wins."""


def outcome(final, seat):
    rivals = final.scores[: seat - 1] + final.scores[seat:]
    own = final.scores[seat - 1]
    return (seat in final.winners) / len(final.winners), own - max(rivals), own


@cache
def solve(position):
    """Brute force: the final position if each seat wants the win, then the margin, then the score."""
    if position.phase == "tiling":
        if (final := position.score_round()).phase != "over":
            raise Open
        return final
    finals = [solve(position.play(move)) for move in position.legal_moves()]
    most = max(outcome(final, position.player) for final in finals)
    best = [final for final in finals if outcome(final, position.player) == most]
    if len(position.boards) > 2 and len({(*final.scores, *final.winners) for final in best}) > 1:
        raise Open
    return best[0]


@SEATS
def test_exact_endgames_equal_a_brute_force_solve(seats):
    compared = 0
    for document in games(14, "greedy " * seats, 5):
        steps = azul.replay(document).steps
        for before, step in zip(steps[-9:-3], steps[-8:-2], strict=True):
            position = before.position
            if not step.played or sum(len(set(tiles)) for tiles in (*position.factories, position.center)) > 6:
                continue
            try:
                best = outcome(solve(position), step.player)
            except Open:
                continue
            own = outcome(solve(step.position), step.player)
            found = grade_move(position, step.played, 10**6)
            assert (found.exact, found.points_lost) == (True, max(0, best[1] - own[1]))
            assert found.chance_lost == pytest.approx(best[0] - own[0], abs=0.001)
            assert outcome(solve(position.play(found.best)), step.player)[:2] == best[:2]
            assert azul.best_moves(position)[0].margin == best[1]
            compared += 1
    assert compared >= 25


def last_tiles(center, seats, mover, rival):
    """Seat 1 is to move. The rival has the marker, and any others have nothing."""
    start = azul.Position.start(["Ján", "Mei", "Amara", "Ingrid"][:seats])
    boards = (mover, replace(rival, floor="1"), *start.boards[2:])
    return replace(start, boards=boards, center=center, round=5, phase="draft", marker_holder=2)


def board(score, lines, rows):
    return Board((*lines, *[""] * 5)[:5], (*rows, *[NOTHING] * 5)[:5], "", score)


@SEATS
def test_one_point_that_throws_away_the_win_is_a_blunder(seats):
    # Ján ends on 40 + 5 + 2, and Mei on 31 + 5 + 7 + 4 - 1 with two full rows.
    position = last_tiles("B", seats, board(40, ["W"], ["BYRK."]), board(31, ["W", "KK"], ["BYRK.", "WBYR."]))
    found = grade_move(position, Move("CBF"), 1)
    assert (found.grade, found.points_lost, found.chance_lost, found.exact) == ("blunder", 1, 1, True)
    assert found.kind == "ending" and found.win_chances[:2] == [0, 1]
    assert found.reason == (
        "sends one blue straight to your floor. That loses the game on the tie-break. "
        "Played out, for you: your floor −1"
    )


@SEATS
def test_losing_on_the_tie_break_is_a_blunder_that_costs_no_points(seats):
    # White on line 1 scores 5 + 2 and fills a row; on line 3 it scores 4 across + 3 down. Mei ends on 41 + 5 + 2 - 1.
    mover = board(40, ["", "", "WW"], ["BYRK.", ".B...", "K.BY."])
    position = last_tiles("W", seats, mover, board(41, ["W"], ["BYRK."]))
    found = grade_move(position, Move("CW3"), 1000)
    assert (found.grade, found.best, found.points_lost, found.chance_lost) == ("blunder", "CW1", 0, 0.5)
    assert "loses the game on the tie-break" in found.reason
    assert grade_move(position, Move("CW1"), 1000).grade == "best"


@SEATS
def test_a_sure_win_by_one_point_comes_before_a_larger_expected_margin(seats):
    # Ending now gives 20 + 5 + 2 against 26. Playing on, Ján's wall is worth far more than Mei's.
    mover = board(20, ["", "", "KK", "RRR"], ["BYRK.", "WB.R.", ".WB..", ".KWB.", "Y...."])
    position = last_tiles("W", seats, mover, board(27, [], []))
    best, *others = azul.best_moves(position, 4, nodes=1000)
    assert (best.move, best.margin, best.exact) == ("CW1", 1, True)
    assert others[0].margin > 1 and not others[0].exact
    assert grade_move(position, Move("CW1"), 1000).grade == "best"
    assert grade_move(position, others[0].move, 1000).points_lost == 0


def test_a_loser_does_not_pay_to_push_the_end_out_of_sight():
    position = azul.Position.parse(
        "r5p2o2/BBYR.YYWW.BBYW.BYRW.BKKW:-/22:-.Y.-.WWW.-:BYRW.BRK.KWYR.B.YK:-"
        "/16:-.Y.BB.-.W:BRKW.WRK.Y.WB.R:-/bag:0.0.0.0.0/lid:7.9.12.13.6"
    )
    assert not azul.best_moves(position, 1, nodes=2000)[0].move.endswith("F")
    assert grade_move(position, Move("5KF"), 2000).points_lost > 1.5


def test_a_proven_line_reaches_its_margin():
    position = azul.Position.parse(
        "r5p1o1m2/-.YRKK.-.-.-:RKWW/16:Y.-.BBB.WWW.YYYYY:BRK.WYRK.KWR.R.B:-"
        "/35:-.WW.YYY.RRRR.-:YRKW.BYRK.KWB.WY.B:1/bag:0.0.0.0.0/lid:12.6.8.11.8"
    )
    for found in azul.best_moves(position, 3, nodes=2000):
        end = position
        for move in found.line:
            end = end.play(move)
        assert found.exact and found.margin == outcome(end.score_round(), 1)[1]


def test_a_loss_is_not_called_proven_where_a_choice_of_column_lets_the_game_go_on():
    position = azul.Position.parse("r5p1o1m2/-.-.-.-.-:R/10:B.BB.-.-.-:-.YRKW-.-.-.-:-/40:-.-.-.-.-:-.-.-.-.-:1/gray")
    assert position.play("CR3").score_round([[5, None, None, None, None], [None] * 5]).phase == "deal"
    assert not azul.best_moves(position, 1, nodes=1000)[0].exact
