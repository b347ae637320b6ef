"""Summer Pavilion's rules, with values worked out from the rulebook, and its logs from Board Game Arena."""

import json

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.games.pavilion.rules.board import STARS, Board
from azul_records.games.pavilion.rules.events import Passed, Placed, Refilled, Surrounded, Took
from tests.games import games_of, verdict
from tests.logs import bga_packets

TYPES = {color: number for number, color in enumerate("PGOYBR", 1)}


def board(filled="", hand="", score=5):
    """A space is written "B4", or with its color "M1R"."""
    tiles = {space[:2]: space[2:] or space[0] for space in filled.split()}
    return Board(score, tuple("".join(tiles.get(f"{star}{n}", "_") for n in range(1, 7)) for star in STARS), hand)


def placing(own, side="standard", round=1):
    dealt = azul.replay(games_of("pavilion", 1)[0]).at(1, 0)
    table = {"factories": ("",) * 5, "face_up": "PPGGOOYYBR", "marker_holder": 1}
    return replace(dealt, phase="place", player=1, round=round, side=side, boards=(own, board()), **table)


@pytest.mark.parametrize(("side", "filled", "move", "points"), [
    ("standard", "", "B1", 1),
    ("standard", "B6 B2", "B1", 3),
    ("standard", "B3", "B1", 1),
    ("gray", "B6 B2", "B1B", 2),
    ("gray", "B4 B2", "B1B", 3),
    ("standard", "G1 G2 G3 G5 G6", "G4", 6),
])  # fmt: skip
def test_a_tile_scores_its_run_on_the_ring(side, filled, move, points):
    position = placing(board(filled, "GGGGB"), side)
    legal = next(each for each in position.legal_moves() if each.startswith(move))
    assert position.play(legal).scores[0] == 5 + points


ORNAMENTS = {
    ("standard", 1): "O2 O3 M6 M1, R2 R3 M1 M2, B2 B3 M2 M3, Y2 Y3 M3 M4, G2 G3 M4 M5, P2 P3 M5 M6",
    ("standard", 2): "O1 O2 R3 R4, R1 R2 B3 B4, B1 B2 Y3 Y4, Y1 Y2 G3 G4, G1 G2 P3 P4, P1 P2 O3 O4",
    ("standard", 3): "O5 O6, R5 R6, B5 B6, Y5 Y6, G5 G6, P5 P6",
    ("gray", 1): "O2 O1 M6 M1, R2 R1 M1 M2, B2 B1 M2 M3, Y2 Y1 M3 M4, G2 G1 M4 M5, P2 P1 M5 M6",
    ("gray", 2): "O3 O2 R1 R4, R3 R2 B1 B4, B3 B2 Y1 Y4, Y3 Y2 G1 G4, G3 G2 P1 P4, P3 P2 O1 O4",
    ("gray", 3): "O5 O6, R5 R6, B5 B6, Y5 Y6, G5 G6, P5 P6",
}


@pytest.mark.parametrize(("side", "due"), ORNAMENTS)
def test_an_ornament_brings_its_tiles_with_its_last_space(side, due):
    for last, *others in map(str.split, ORNAMENTS[side, due].split(",")):
        filled = [space + "PGOYBR"[int(space[1]) - 1] if space[0] == "M" else space for space in others]
        hand = last[0] * int(last[1])
        move = last + last[0]
        after = placing(board(" ".join(filled), hand), side).play(f"{move}+{'PPG'[:due]}")
        assert after.boards[0].hand == "PPG"[:due]
        for lacking in filled:
            assert placing(board(" ".join(set(filled) - {lacking}), hand), side).play(move).boards[0].hand == ""


def test_two_ornaments_at_once_bring_three_tiles():
    position = placing(board("R1 R3 B3 B4 M1G M2Y", "RR"))
    after = position.play("R2+PPG")
    assert (after.scores[0], after.boards[0].hand, len(after.face_up)) == (8, "PPG", 10)
    with pytest.raises(azul.IllegalMove, match="for 3 tiles, but the move takes 2"):
        position.play("R2+PP")


@pytest.mark.parametrize(("side", "filled", "move", "code"), [
    ("standard", "B2", "B2", "space-taken"),
    ("standard", "", "B2R", "star-color"),
    ("standard", "M1B", "M2B", "star-color"),
    ("gray", "O1B O2R", "O3B", "star-color"),
    ("gray", "O1B O2B", "O3R", "star-color"),
    ("standard", "", "B2w2", "wild-payment"),
    ("standard", "", "P2w1", "wild-payment"),
    ("standard", "", "B6w2", "tiles-lacking"),
    ("gray", "", "M1G", "tiles-lacking"),
    ("standard", "", "pass:BBBRR", "keep-too-many"),
    ("standard", "B5", "B6w3+RRR", "tiles-lacking"),
    ("standard", "", "B1+R", "bonus-count"),
    ("standard", "", "1B", "wrong-phase"),
])  # fmt: skip
def test_illegal_turns(side, filled, move, code):
    with pytest.raises(azul.IllegalMove) as raised:
        placing(board(filled, "PPGBBBRRR"), side).play(move)
    assert raised.value.code == code


def test_the_marker_costs_each_tile_taken_down_to_one_point():
    position = replace(placing(board(score=3)), phase="draft", center="PPGRRR", marker_holder=None)
    after = position.play("CR")
    assert (after.scores[0], after.boards[0].hand, after.center) == (1, "PRRR", "PG")
    assert position.legal_moves() == ["CG", "CR"]


def test_only_the_first_take_from_the_center_costs_points():
    position = replace(placing(board(score=9)), phase="draft", center="PPGRRR", marker_holder=None)
    after = position.play("CR").play("CG")
    assert (after.scores, after.marker_holder) == ([9 - 4, 5], 1)


@pytest.mark.parametrize(("score", "move", "left"), [(9, "pass:BRRR", 7), (9, "pass", 3), (4, "pass", 1)])
def test_a_pass_costs_each_discarded_tile_down_to_one_point(score, move, left):
    assert placing(board(hand="GBBRRR", score=score)).play(move).scores[0] == left


def at_end(*boards, side="standard"):
    return replace(placing(board(), side, 6), phase="scoring", boards=boards).score_round()


@pytest.mark.parametrize(("move", "score"), [("pass:RRRR", 2), ("pass", 5)])
def test_corners_are_charged_after_the_bonuses(move, score):
    position = placing(board("M1R O1 R1 B1 Y1 G1 P1", "RRRR", 2), round=6)
    assert position.play(move).play("pass").score_round().scores[0] == score


def test_corners_cost_a_point_each_down_to_one_point():
    assert at_end(board(hand="BRR", score=9), board(hand="BRR", score=3)).scores == [6, 1]


@pytest.mark.parametrize(("side", "star", "colors", "points"), [
    ("standard", "P", "PPPPPP", 20),
    ("standard", "G", "GGGGGG", 18),
    ("standard", "O", "OOOOOO", 17),
    ("standard", "Y", "YYYYYY", 16),
    ("standard", "B", "BBBBBB", 15),
    ("standard", "R", "RRRRRR", 14),
    ("standard", "M", "PGOYBR", 12),
    ("standard", "R", "RRRRR_", 0),
    ("gray", "P", "YYYYYY", 16),
    ("gray", "M", "GGGGGG", 18),
    ("gray", "O", "RBYOGP", 12),
])  # fmt: skip
def test_a_full_star_pays_by_its_tiles(side, star, colors, points):
    filled = " ".join(f"{star}{number}{color}" for number, color in enumerate(colors, 1))
    assert at_end(board(filled), board(), side=side).scores == [5 + points, 5]


@pytest.mark.parametrize(("side", "number", "middle", "points"), [
    ("standard", 1, "M1R", 4),
    ("standard", 2, "M2R", 8),
    ("standard", 3, "M3R", 12),
    ("standard", 4, "M4R", 16),
    ("standard", 5, "M5R", 0),
    ("standard", 6, "M6R", 0),
    ("standard", 4, "", 0),
    ("gray", 1, "", 4),
    ("gray", 2, "", 8),
    ("gray", 4, "", 16),
    ("gray", 3, "M3R", 0),
    ("gray", 3, "M1P M2G M3O M4Y M5B M6R", 12 + 12),
])  # fmt: skip
def test_all_the_spaces_of_a_cost_pay(side, number, middle, points):
    outer = " ".join(f"{star}{number}" for star in "ORBYGP")
    assert at_end(board(), board(f"{outer} {middle}"), side=side).scores == [5, 5 + points]


def test_the_highest_final_score_wins_and_a_tie_is_shared():
    red_star = board("R1 R2 R3 R4 R5 R6", score=6)
    assert at_end(board(score=19), red_star).winners == [2]
    assert at_end(board(score=21), red_star).winners == [1]
    assert at_end(board(score=20), board(score=19), red_star).winners == [1, 3]


def test_the_claimed_bonuses_leave_out_the_corners():
    start = azul.replay(games_of("pavilion", 1, "random random")[0]).at(6, 0)
    while start.is_playing:
        start = start.play(next(move for move in start.legal_moves() if start.phase == "draft" or "pass" in move))
    start = replace(start, boards=tuple(replace(each, score=20) for each in start.boards))
    assert start.score_round().scores == [20 - 4, 20 - 4]
    document = {"format": "azul-pavilion/1", "players": ["Ann", "Bo"], "start": start.code, "rounds": [{"moves": []}]}
    assert azul.replay({**document, "result": {"bonuses": [0, 0]}}).status == "valid"
    assert azul.replay({**document, "result": {"bonuses": [0, -4]}}).errors[0].code == "score-mismatch"


def tiles(heap):
    return [{"type": TYPES[color], "star": 0} for color in heap]


def of_move(step, side):
    """The site's messages for one move."""
    first = step.events[0]
    who = {"playerId": 100 + step.player, "player_name": step.position.names[step.player - 1]}
    scored = {**who, "newScore": step.position.scores[step.player - 1]}
    if isinstance(first, Took):
        if len(step.events) > 1:
            yield "firstPlayerToken", scored
        heap = first.tiles + first.wild
        source = int(first.source.replace("C", "0"))
        yield "tilesSelected", {**who, "fromFactory": source, "type": TYPES[heap[0]], "selectedTiles": tiles(heap)}
    elif isinstance(first, Placed):
        number = int(first.space[1])
        if side == "gray" and first.space[0] != "M":
            number = {1: 3, 3: 1}.get(number, number)
        placed = {"type": TYPES[first.color], "star": "MPORBYG".index(first.space[0]), "space": number}
        paid = first.color * (first.cost - first.wilds - 1) + step.position.wild * first.wilds
        yield "placeTileOnWall", {**scored, "placedTile": placed, "discardedTiles": tiles(paid)}
        for event in step.events:
            if isinstance(event, Surrounded):
                yield "tilesSelected", {**who, "fromSupply": True, "selectedTiles": tiles(event.tiles)}
    elif isinstance(first, Passed):
        yield "pass", who
        yield "putToCorner", {**scored, "keptTiles": tiles(first.kept)}


def site_log(document):
    """Every move is made, undone and made again."""
    replayed = azul.replay(document)
    events = [("supplyFilled", {"newTiles": tiles(document["rounds"][0]["supply"])})]
    for step in replayed.steps:
        if step.kind == "deal":
            events.append(("factoriesFilled", {"factories": [[{"type": 0}], *map(tiles, step.position.factories)]}))
        elif step.kind == "move":
            is_take = isinstance(step.events[0], Took)
            messages = list(of_move(step, step.position.side))
            events += [*messages, ("undoTakeTiles" if is_take else "undoPlayTile", {}), *messages]
            if not is_take:
                refill = "".join(event.tiles for event in step.events if isinstance(event, Refilled))
                events.append(("supplyFilled", {"newTiles": tiles(refill)}))
    return [(kind, args, "") for kind, args in events]


@pytest.mark.parametrize("side", ["standard", "gray"])
def test_a_log_of_board_game_arena_is_the_same_game(side, saved):
    document = games_of("pavilion", 1, "greedy random greedy", wall=side)[0]
    imported = azul.replay(saved(json.dumps(bga_packets(site_log(document)))))
    assert verdict(imported) == verdict(azul.replay(document))
    assert azul.tables(imported).games["game_key"][0] == azul.tables(document).games["game_key"][0]


def test_a_log_that_does_not_show_its_side_says_so(saved, cli):
    path = saved(json.dumps(bga_packets(site_log(games_of("pavilion", 1)[0])[:10])))
    assert "--wall gray" in cli("validate", path).err
    assert "--wall gray" not in cli("validate", path, "--wall", "gray").err
    assert azul.replay(path, wall="gray").at("end").side == "gray"


def test_a_log_cut_anywhere_is_unfinished(saved):
    events = site_log(games_of("pavilion", 1, "greedy greedy")[0])
    text = "\n".join(json.dumps(bga_packets(events[:size])) for size in range(2, 120))
    assert {replayed.status for replayed in azul.validate(saved(text))} == {"unfinished"}


def test_a_refill_is_as_large_as_the_bag_and_the_tower_allow():
    position = placing(board("R5", "RRRRRRY"))
    nearly_empty = replace(position, supply=replace(position.supply, bag=(0, 0, 0, 0, 1, 0), lid=(0,) * 6))
    assert nearly_empty.play("R6+PPG/BRR").supply.bag == (0, 0, 0, 0, 0, 3)
    for move, code in {"R6+PPG/RRR": "refill-impossible", "R6+PPG/BR": "refill-size"}.items():
        with pytest.raises(azul.IllegalMove) as raised:
            nearly_empty.play(move)
        assert raised.value.code == code


def test_a_bonus_is_cut_short_by_the_supply():
    position = replace(placing(board("R5", "RRRRRR")), face_up="PG")
    assert [move for move in position.legal_moves() if move.startswith("R6")] == ["R6+PG"]


def test_the_opener_goes_on_where_nobody_takes_from_the_center():
    factories = ["GGGG", "RRRR", "BBBB", "OOOO", "YYYY"]
    moves = ["1G", "2R", "3B", "4O", "5Y", "G1", "pass", "pass"]
    round_ = {"first": 2, "supply": "P" * 10, "factories": factories, "moves": moves}
    document = {"format": "azul-pavilion/1", "players": ["Ann", "Bo"], "rounds": [round_]}
    replayed = azul.replay(document)
    assert ([each.code for each in replayed.problems], replayed.at("end").player) == (["marker-untaken"], 2)
    document["rounds"].append({"first": 1, "factories": factories[:4], "moves": []})
    assert azul.replay(document).errors[0].code == "factory-count"
    document["rounds"][1]["factories"] = factories
    assert azul.replay(document).errors[0].code == "wrong-player"
