import pytest

import azul_records as azul
from tests.games import EXAMPLES, changed, cut_short, game, verdict, without_deals

FAULTS = """color-absent color-on-wall column-illegal count-mismatch deal-impossible deal-size ending-mismatch
factory-count
game-not-over line-other-color move-after-round no-such-factory round-after-end round-incomplete schema score-mismatch
supply-mismatch unsupported winner-mismatch wrong-player"""
PLAIN_ROUND = {"factories": ["BBBB", "YYYY", "RRRR", "KKKK", "WWWW"], "moves": ["1B4", "2Y4", "3R5", "4K5", "5W1"]}


def record(*rounds, **fields):
    return {"format": "azul-record/1", "players": ["A", "B"], "rounds": list(rounds), **fields}


@pytest.mark.parametrize("code", FAULTS.split())
def test_each_fault_has_its_code(code):
    assert azul.replay(EXAMPLES / "faults" / f"{code}.json").errors[0].code == code


def test_a_score_mismatch_shows_the_arithmetic():
    (problem,) = azul.replay(record({**PLAIN_ROUND, "scores": [2, 1]})).errors
    assert (problem.round, problem.player, problem.pointer) == (1, 1, "/rounds/0/scores/0")
    assert problem.message.split("\n  ") == [
        "The record gives A 2, but the replay gives 0.",
        "white in row 1, column 5: alone = 1",
        "blue in row 4, column 4: alone = 1",
        "floor, 3 tiles: 1 + 1 + 2 = 4 lost",
        "0 before + 2 wall - 4 floor = -2, but a score stops at zero: 0",
    ]


def test_a_score_that_stays_off_is_reported_once():
    document = game()
    for holder in (*document["rounds"][1:], document["result"]):
        holder["scores"][0] += 3
    assert verdict(azul.replay(document))[3] == [("score-mismatch", 2, None)]


@pytest.mark.parametrize(("first", "opener"), [(None, 1), (2, 2)])
def test_after_an_untaken_marker_the_record_decides_who_opens(first, opener):
    replayed = azul.replay(record(PLAIN_ROUND, {**PLAIN_ROUND, "first": first, "moves": []}))
    assert (replayed.at(2, 0).player, verdict(replayed)[3]) == (opener, [("marker-untaken", 1, None)])


def test_naming_a_full_line_is_a_floor_move():
    replayed = azul.replay(record({"factories": ["BBBB"] * 5, "moves": ["1B4", "2B4", "3B4"]}))
    assert (replayed.at(1, 3).boards[0].floor, verdict(replayed)[3]) == ("BBBB", [("line-full", 1, 3)])


@pytest.mark.parametrize(("quirks", "status", "winners"), [((), "unfinished", []), (["stall-ends-game"], "valid", [1])])
def test_nothing_left_to_deal(quirks, status, winners):
    rules = {"tiles": {"B": 1, "Y": 1, "R": 0, "K": 0, "W": 0}}
    replayed = azul.replay(
        record({"factories": ["B", "Y", "", "", ""], "moves": ["1B1", "2Y5"]}, rules=rules), quirks=quirks
    )
    assert (replayed.status, replayed.winners, "stalled" in [p.code for p in replayed.problems]) == (
        status,
        winners,
        not quirks,
    )


def test_an_unfinished_game_has_the_last_rounds_scores_and_the_records_winner():
    document = {**cut_short(game()), "result": {"ending": "conceded", "winners": [2]}}
    assert verdict(azul.replay(document)) == ("unfinished", document["rounds"][1]["scores"], [2], [])


def test_a_last_gray_round_without_columns_waits_unless_something_is_claimed():
    document = game(wall="gray")
    del document["rounds"][-1]["columns"], document["rounds"][-1]["scores"]
    assert azul.replay(document).errors[0].code == "column-illegal"
    assert azul.replay(changed(document, ("result",), ...)).status == "unfinished"


def test_without_deals_boards_totals_and_scores_are_checked():
    assert verdict(azul.replay(without_deals(game()))) == (
        *verdict(azul.replay(game()))[:3],
        [("no-deals", None, None)],
    )
    document = without_deals(game())
    move = document["rounds"][0]["moves"][-1]
    move.update(count=move["count"] + 1, to_floor=None)
    assert azul.replay(document).errors[0].code == "deal-size"


@pytest.mark.parametrize(
    "name",
    [
        "legal.jsonl",
        "edge.jsonl",
        "faulty.jsonl",
        "declared.jsonl",
        "gray-wall.jsonl",
        "gray-wall-anu.json",
        "gray-wall-faulty.jsonl",
    ],
)
def test_outside_cases(shared, name):
    for replayed in azul.validate(shared / "cases" / name):
        expected = (replayed.record.meta or {}).get("expect", {})
        if "code" in expected:
            first = replayed.errors[0]
            assert (replayed.status, first.code, first.round, first.move) == (
                "invalid",
                expected["code"],
                expected["round"],
                expected["move"],
            )
        else:
            found = {
                "status": replayed.status,
                "scores": replayed.scores,
                "winners": replayed.winners,
                "warnings": sorted({p.code for p in replayed.problems}),
            }
            assert found == {**found, "status": "valid", "warnings": [], **expected}
