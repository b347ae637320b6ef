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


@pytest.mark.parametrize(("move", "score"), [("pass:RRRR", 2), ("pass", 5)])
def test_corners_are_charged_after_the_bonuses(move, score):
    position = placing(board("M1R O1 R1 B1 Y1 G1 P1", "RRRR", 2), round=6)
    assert position.play(move).play("pass").score_round().scores[0] == score


@pytest.mark.parametrize(("side", "star", "colors", "points"), [
    ("standard", "P", "PPPPPP", 20),
    ("standard", "R", "RRRRRR", 14),
    ("standard", "M", "PGOYBR", 12),
    ("gray", "P", "YYYYYY", 16),
    ("gray", "O", "RBYOGP", 12),
])  # fmt: skip
def test_a_full_star_pays_by_its_tiles(side, star, colors, points):
    filled = " ".join(f"{star}{number}{color}" for number, color in enumerate(colors, 1))
    assert placing(board(filled), side, 6).play("pass").play("pass").score_round().scores[0] == 5 + points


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
