"""The quirks of real engines, on positions whose answers are worked out here."""

from random import Random

import pytest

import azul_records as azul
from azul_records.games.classic.rules.ruleset import rule_set
from azul_records.games.classic.rules.supply import Supply

DEAL = ["BBBB", "YYYY", "RRRR", "KKKK", "WWWB"]
# Seat 1 drops three tiles, and later takes the marker; seat 2 would be next after the last move.
MOVES = ["1B1", "5W3", "CB2", "2Y4", "3R4", "4K5"]


def drafted(*quirks):
    position = azul.Position.start(2, quirks=quirks).deal(DEAL)
    for move in MOVES:
        position = position.play(move)
    return position


@pytest.mark.parametrize(("quirks", "opener"), [((), 1), (("last-mover-opens",), 2), (("marker-missed",), 2)])
def test_who_opens(quirks, opener):
    assert drafted(*quirks).score_round().player == opener


def test_the_marker_once_costs_nothing_in_round_2():
    position = drafted("marker-once")
    assert position.boards[0].floor == "BBB1"
    assert position.score_round().deal(DEAL).play("5W5").play("CB1").boards[1].floor == ""


def test_floor_tiles_vanish_and_spare_ones_do_not():
    assert drafted().score_round().supply.lid == (3, 3, 3, 0, 2)
    assert drafted("floor-tiles-vanish").score_round().supply.lid == (0, 3, 3, 0, 2)


def test_an_early_refill_may_keep_back_only_what_cannot_fill_a_factory():
    supply = Supply((6, 0, 0, 0, 0), (0, 20, 0, 0, 0))
    rules = rule_set(quirks=["early-refill"])
    assert supply.after_deal("B" * 4 + "Y" * 16, 5, rules).bag == (2, 4, 0, 0, 0)
    for tiles, each in (("B" * 3 + "Y" * 17, rules), ("B" * 4 + "Y" * 16, rule_set())):
        with pytest.raises(azul.IllegalMove):
            supply.after_deal(tiles, 5, each)


def test_the_last_tiles_are_copied_and_stay_in_the_bag():
    supply = Supply((8, 2, 1, 1, 1))
    rules = rule_set(quirks=["last-tiles-copied"])
    assert supply.after_factories(["BBBB", "BBBB", "YYRKW", "RKW", "RKW"], rules).bag == (0, 0, 1, 1, 1)
    with pytest.raises(azul.IllegalMove):
        supply.after_factories(["BBBB", "BBBB", "YYRK", "W", ""], rules)
    assert list(map(len, supply.draw(5, Random(0), rules))) == [4, 4, 5, 3, 3]


def test_a_tie_break_over_all_can_give_the_win_to_a_third_player():
    empty = "30:-.-.-.-.-:-.-.-.-.-:-"
    code = f"r5p1/over/{empty}/{empty}/12:-.-.-.-.-:BYRKW.-.-.-.-:-"
    assert azul.Position.parse(code).winners == [1, 2]
    assert azul.Position.parse(code + "/tie-break-over-all").winners == [3]
