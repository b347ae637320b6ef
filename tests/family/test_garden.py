"""The rules of Queen's Garden, on positions that are laid out by hand, and on seeded random games."""

import io
import json
from collections import Counter
from itertools import pairwise, product
from random import Random

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.core.writing import to_document
from azul_records.games.garden import GAME
from azul_records.games.garden.rules.board import Board
from azul_records.games.garden.rules.garden import CELL_NAMES, FEATURES, NEIGHBORS
from azul_records.games.garden.rules.hexagons import HEXAGONS, Bag
from tests.games import EXAMPLES, changed, games_of

WHEEL = {"B": 1, "3": 2, "Y": 4}
CELLS = [area + place for area in "0123456" for place in "0123456"]


def board(store="", garden="", areas="______", score=15):
    """`garden` is like "01=B1 02=B2"."""
    hexagons = dict(entry.split("=") for entry in garden.split())
    return Board(score, False, tuple(store.split()), areas, tuple(hexagons.get(cell, "") for cell in CELLS))


def table(*boards, piles="B1B2P3Y3", faces="", **fields):
    """Round 1 with these boards, and these piles and faces, where "-" is nothing."""
    dealt = azul.Position.start(2, game="garden").deal(["B1 B2 P3 Y3"], wheel=WHEEL)
    piles = tuple(each.strip("-") for each in piles.split())
    faces = tuple(each.strip("-") for each in faces.split()) or ("",) * len(piles)
    return replace(dealt, boards=(*boards, *dealt.boards)[:2], piles=piles, faces=faces, **fields)


def refusal(position, move):
    with pytest.raises(azul.IllegalMove) as caught:
        position.play(move)
    return caught.value


def final_score(own):
    return replace(table(own), round=4, phase="deal").score_round().scores[0]


def test_the_gardens_shape():
    def around(name):
        return {CELL_NAMES[cell] for cell in NEIGHBORS[CELL_NAMES.index(name)]}

    assert around("01") == {"00", "02", "06", "14"} and around("13") == {"10", "12", "14", "26"}
    rings = {(each.kind, " ".join(sorted(CELL_NAMES[cell] for cell in each.ring))) for each in FEATURES}
    assert len(rings) == 13 and rings > {
        ("fountain", "01 02 03 04 05 06"),
        ("statue", "01 02 13 14 25 26"),
        ("statue", "05 06 51 52 63 64"),
        ("bench", "02 03 24 25 31 36"),
        ("bench", "01 06 14 15 62 63"),
        ("pavilion", "41 42 43 44 45 46"),
    }


def test_a_take_gets_one_of_each_hexagon_and_moves_the_stack_on():
    position = table(board(), piles="B1 - B1B1B2Y3", faces="- B4 -", seen_faces="B4")
    assert [move for move in position.legal_moves() if move.startswith("TB")] == ["TB B1@1", "TB B1@3"]
    after = position.play("TB B1@1 /4:G1 G2 G3 G4 /1=D6")
    assert after.boards[0].store == ("B1", "B2", "EB4")
    assert (after.piles, after.faces) == (("", "", "B1B1Y3", "G1G2G3G4"), ("D6", "", "", ""))
    assert "Add B1@1 or B1@3" in refusal(position, "TB").reason


def test_of_twins_only_the_one_that_fits_the_store_can_be_taken():
    position = table(board("EP1 EP2"), piles="- B1Y3", faces="B1 -", seen_faces="B1P1P2")
    assert [move for move in position.legal_moves() if move.startswith("TB")] == ["TB B1@2"]
    assert refusal(position, "TB B1@1").code == "storage-full"


@pytest.mark.parametrize(("paid", "code"), [
    ("P3 Y3", None), ("B1 EB5", None), ("B1 J", None), ("J J", None), ("EY3 J", None),
    ("B1 P3", "payment-illegal"), ("B3 J", "payment-illegal"), ("Y3 EY3", "payment-illegal"), ("J", "payment-illegal"),
    ("P3 Y3 J", "payment-illegal"), ("G3 J", "not-in-storage"), ("B1 B1", "not-in-storage"),
])  # fmt: skip
def test_what_pays_for_a_blue_three(paid, code):
    position = table(board("B1 B3 B3 P3 Y3 EB5 EY3 J J"))
    if code:
        assert refusal(position, f"B3:01 {paid}").code == code
    else:
        left = Counter(position.boards[0].store) - Counter(["B3", *paid.split()])
        assert Counter(position.play(f"B3:01 {paid}").boards[0].store) == left


@pytest.mark.parametrize(("garden", "move", "code"), [
    ("01=Y2", "B1:02", "no-match"),
    ("01=Y2 03=B2", "B1:02", None),
    ("01=B1", "B1:02", "twin-in-group"),
    ("01=B1 02=B2", "B1:03", "twin-in-group"),
    ("01=B2 03=B2", "B1:02", "twin-in-group"),
    ("01=B1 02=Y1 04=Y1", "B1:05", None),
    ("01=Y1", "B1:01", "space-illegal"),
    ("", "B1:00", "space-illegal"),
    ("", "B1:14", "space-illegal"),
    ("01=Y2", "EG1:14", "no-match"),
    ("", "EG1:10", "space-illegal"),
    ("", "EG1:01", "area-taken"),
])  # fmt: skip
def test_where_a_hexagon_may_lie(garden, move, code):
    position = table(board("B1 EG1", garden))
    assert (move in position.legal_moves()) == (code is None)
    assert code is None or refusal(position, move).code == code


def test_one_hexagon_may_surround_several_features_and_jokers_that_do_not_fit_are_lost():
    garden = "02=B2 03=B3 04=B4 05=Y4 06=Y5 13=G2 14=G1 25=P2 26=L2"
    assert table(board("B1", garden, "45____")).play("B1:01").boards[0].store == ("J",) * (1 + 2)
    assert table(board("B1" + " J" * 10, garden, "45____")).play("B1:01").boards[0].store == ("J",) * 12
    assert table(board("B1", garden, "45____"), jokers=(4, 5, 0, 0)).play("B1:01").boards[0].store == ("J",) * 9


def test_a_bought_expansion_has_seven_free_cells_and_no_pavilion():
    bought = table(board("B1", score=6)).play("E:3").play("X")
    assert (bought.scores[0], bought.spare_expansions) == (0, 15) and "B1:30" in bought.legal_moves()
    assert bought.play("X").score_round().scores[0] == 0
    assert refusal(table(board(score=5)), "E:3").code == refusal(table(spare_expansions=0), "E:3").code == "cannot-buy"
    ring = "31=B2 32=B3 33=Y3 34=Y4 35=G4"
    assert table(board("B1", ring, "__B___")).play("B1:36").boards[0].store == ()
    assert table(board("B1", ring, "__1___")).play("B1:36").boards[0].store == ("J",) * 3


def test_passing_and_the_rounds_scoring():
    position = table(board("B2 Y6 EG4 J", "01=B3 02=B5 14=Y3", "4_____"), board("P6", score=4))
    assert refusal(position, "X J").code == "payment-illegal"
    passed = position.play("X B2 EG4").play("X P6")
    assert (passed.scores, passed.marker_holder) == ([15 - 6 - 1, 0], 1)
    scored = passed.score_round()
    assert scored.scores == [8 + 2 * 1 + 2 * 2 + 4 + 1, 0] and scored.boards[0].store == ("Y6", "J")
    assert (scored.spare_expansions, sum(scored.supply.lid)) == (16 + 1 + 5, 2 + 4)


@pytest.mark.parametrize(("own", "score"), [
    (board("B4 J J"), 15 + 2 - 4),
    (board("", "01=B1 02=B2 03=B3 04=B6"), 15 + 12),
    (board("", "01=B1 02=B2 03=B3 04=B4 05=B5 06=B6"), 15 + 21 + 6),
    (board("", "01=B3 02=Y3 03=G3"), 15 + 9),
    (board("", "01=B3 02=Y3 04=G3"), 15),
    (board("", "01=B4 02=B5 03=B3 04=Y3 05=G3"), 15 + 12 + 9),
    (board("B6 EY6 J", "01=B3 02=Y3 03=G3", score=2), 0 + 9),
])  # fmt: skip
def test_the_end(own, score):
    assert final_score(own) == score


def test_the_last_tiles_make_a_short_pile_and_then_the_stack_is_turned_up():
    position = table(supply=Bag(HEXAGONS.counts("G1"), HEXAGONS.counts("D2D3")))
    assert refusal(position, "TB /2:G1 D2").code == "deal-size"
    short = position.play("TB")
    assert short.piles == ("P3Y3", "G1D2D3")
    turned = short.play("TG")
    assert turned.piles == ("P3Y3", "D2D3", "", "", "") and list(map(bool, turned.faces)) == [0, 0, 1, 1, 1]


def record(moves, piles=("B1 B2 B3 B4",), **round_):
    first = {"wheel": WHEEL, "piles": list(piles), "moves": moves, **round_}
    return {"format": "azul-garden/1", "players": ["Ann", "Bo"], "rounds": [first]}


TWO_PILES = ("B1 B2 B3 B4", "Y1 Y1 Y1 Y2")
FOUR_PILES = (*TWO_PILES, "G1 G2 G3 G4", "D2 D3 D4 D5")


@pytest.mark.parametrize(("document", "code", "move", "words"), [
    (record(["TB"]), "deal-size", 1, "Pile 2 is dealt here"),
    (record(["TB"], TWO_PILES), "face-missing", 1, "pile 1 is turned up"),
    (record(["T1"], ["B1 B2 B3 B4", "B1 B1 B1 B2"]), "deal-impossible", 1, "3 of blue 1, but the bag held 2"),
    (record([], ["B1 B2"]), "deal-size", None, "2 tiles, but it takes 4"),
    (record([], ["B1 B2 B3 B4"] * 6), "deal-size", None, "a round has 5"),
    (record(["TB", "TY", "T1"], FOUR_PILES, faces=["D1", "", "D1"]), None, 0, ""),
    (record(["TB", "TY", "TG"], FOUR_PILES, faces=["D1", "", "D1"]), "face-impossible", 3, ""),
    (record(["X", "X"], TWO_PILES), "deal-unused", 2, "lists 2 piles, but ends after 1"),
    (record(["X", "X"], faces=["D1"]), "deal-unused", 2, "a face for pile 1"),
    (record(["T1 /2:G1 G2 G3 G4"], TWO_PILES), "deal-unused", 1, "differ on pile 2"),
    (record([], wheel={"B": 1}), "schema", None, "The wheel is three of"),
    (record([], wheel=None), "schema", None, 'Round 1 has no "wheel"'),
    (record(["B1:07"]), "schema", None, "A move is a take"),
    (record([]) | {"variant": "back"}, "unsupported", None, "back of the scoring board"),
    (record([]) | {"rules": {"side": "B"}}, "unsupported", None, "back of the scoring board"),
])  # fmt: skip
def test_what_a_record_must_tell(document, code, move, words):
    found = [(problem.code, problem.move, words in problem.message) for problem in azul.replay(document).problems]
    assert found == ([(code, move, True)] if code else [])


def test_loose_spellings_and_a_score_sheet_give_the_same_record():
    plain = record(["TB", "T2", "B3:01 B1 J", "X Y2"], [*TWO_PILES, "G1 G2 G3 G4"], faces=["D1", "", ""])
    loose = record(
        ["tb", "t 2", "b3:01b1 j", "pass y2"], ["b1,b2,b3,b4", ["Y1"] * 3 + ["Y2"], "G1G2G3G4"], faces=["d1", "", ""]
    )
    loose["rounds"][0]["wheel"] = {"blue": "1", "3": 2.0, "y": 4}
    sheet = """Game: Queen's Garden
        Players: Ann, Bo
        Round 1:
        Wheel: B 1, 3 2, Y 4
        Piles: B1 B2 B3 B4, Y1 Y1 Y1 Y2 / G1 G2 G3 G4
        Faces: D1 - -
        T blue, T2 blue 3:01 B1 J X Y2"""
    assert to_document(azul.load(loose)) == to_document(azul.load(io.StringIO(sheet))) == plain
    assert azul.replay(plain).problems == []


def test_a_recorder_files_what_a_move_deals_in_the_rounds_lists():
    recorder = azul.Recorder(["Ann", "Bo"], game="garden")
    recorder.deal(piles=["B1 B2 B3 B4"], wheel=WHEEL)
    recorder.move("TB /2:Y1 Y1 Y1 Y2 /1=D1")
    assert to_document(recorder.record) == record(["TB"], TWO_PILES, faces=["D1", ""])
    with pytest.raises(azul.RecordError, match="Pile 3 is dealt here"):
        recorder.move("TY")

    recorder = azul.Recorder(["Ann", "Bo"], game="garden")
    recorder.deal(piles=["B1 B2 B3 B4"], wheel=WHEEL)
    with pytest.raises(azul.RecordError, match="face-impossible"):
        recorder.move("T1 /2:Y1 Y1 Y1 Y2 /1=D1")
    assert azul.replay(recorder.record).errors[0].code == "face-impossible"


def test_a_game_has_one_key_however_its_chance_and_its_wheel_are_written():
    listed = record(["TB", "X"], TWO_PILES, faces=["D1"])
    told = record(["TB /2:Y2 Y1 Y1 Y1 /1=D1", "X"], wheel=dict(reversed(WHEEL.items())))
    other = record(["TB", "X"], TWO_PILES, faces=["D2"])
    games = azul.tables([listed, told, other]).games
    assert games.game_key[0] == games.game_key[1] != games.game_key[2] and games.deal_key.nunique() == 1


def wild_game(seed):
    """Yields the positions of a game with any legal moves, also discards, in which nobody passes early."""
    random = Random(seed)
    position = azul.Position.start(2 + seed % 3, game="garden")
    while position.phase != "over":
        yield position
        if position.is_playing:
            moves = position.legal_moves()
            others = [move for move in moves if move[0] != "X"]
            kind = random.choice(list(dict.fromkeys(move[:2] == "E:" or move[0] == "T" for move in others)) or [None])
            among = [move for move in others if (move[:2] == "E:" or move[0] == "T") == kind]
            position = position.play(random.choice(among if among and random.random() < 0.95 else moves))
        else:
            position = position.score_round() if position.is_mid_round else position.deal(seed=seed)
    yield position


@pytest.mark.parametrize("seed", range(6))
def test_no_tile_or_expansion_appears_or_vanishes(seed):
    for position in wild_game(seed):
        tiles = Counter(
            dict(zip(HEXAGONS.names, map(sum, zip(position.supply.bag, position.supply.lid, strict=True)), strict=True))
        )
        tiles.update(pile[place : place + 2] for pile in position.piles for place in range(0, len(pile), 2))
        in_a_round = {2: 5, 3: 7, 4: 8}[len(position.boards)]
        expansions = position.spare_expansions + (4 - position.round) * in_a_round
        if position.piles:
            expansions += in_a_round - list(zip(position.piles, position.faces, strict=True)).count(("", ""))
        for own in position.boards:
            printed = {f"{area}{place}" for area, place in enumerate(own.areas, 1)}
            tiles.update(tile for cell, tile in zip(CELLS, own.cells, strict=True) if tile and cell not in printed)
            tiles.update(item for item in own.store if len(item) == 2)
            expansions += sum(len(item) == 3 for item in own.store) + 6 - own.areas.count("_")
        assert (set(tiles.values()), len(tiles), expansions) == ({3}, 36, 36)
        assert azul.Position.parse(position.code).code == position.code


def attempts(position, random):
    """Yields well-formed moves, many of them nearly legal."""
    store = position.boards[position.player - 1].store
    shown = [
        f"{item[place : place + 2]}@{pile}"
        for pile, item in enumerate(map(max, position.piles, position.faces), 1)
        for place in range(0, len(item), 2)
    ]
    for trait in "BPLYGD123456":
        picks = [pick for pick in shown if trait in pick[:2]] + shown[:1]
        yield from (" ".join([f"T{trait}", *random.sample(picks, min(count, len(picks)))]) for count in (0, 1, 1, 2, 2))
    yield from (f"E:{area}" for area in range(7))
    for item, cell in product(sorted(set(store) - {"J"}), CELLS):
        akin = [other for other in store if other == "J" or set(other[-2:]) & set(item[-2:])]
        akin.remove(item)
        yield " ".join([f"{item}:{cell}", *random.sample(akin, min(int(item[-1]) - 1, len(akin)))])
    yield from (" ".join(["X", *random.choices([*store, "B1"], k=count)]) for count in range(5))


@pytest.mark.parametrize("seed", range(3))
def test_each_listed_move_is_accepted_and_no_other(seed):
    random = Random(seed)
    outcomes = Counter()
    for position in random.sample([each for each in wild_game(seed) if each.is_playing], 20):
        legal = set(position.legal_moves())
        for move in [*attempts(position, random), *random.sample(sorted(legal), min(40, len(legal)))]:
            try:
                position.play(move)
            except azul.IllegalMove as error:
                outcomes[error.code] += 1
                assert position.choice(move) not in legal, move
            else:
                outcomes["accepted"] += 1
                assert position.choice(move) in legal, move
    assert outcomes["accepted"] > 500 and len(outcomes) >= 10


def test_a_bots_record_lists_its_piles_and_faces_and_its_moves_are_bare():
    for document in games_of("garden", 2, "greedy random greedy"):
        assert "/" not in json.dumps(document["rounds"])
        assert all(len(each["piles"]) == len(each["faces"]) > 1 for each in document["rounds"])


def test_the_observation_hides_what_is_yet_to_be_dealt():
    document = json.loads((EXAMPLES / "family/garden.json").read_text("utf-8"))
    seen = azul.replay(document).at(1, 0)
    other = azul.replay(changed(document, ("rounds", 0, "piles"), document["rounds"][0]["piles"][:1])).at(1, 0)
    assert seen.code != other.code and list(azul.observation(seen)) == list(azul.observation(other))


def test_the_players_columns_follow_the_moves_and_the_last_boards():
    documents = games_of("garden", 3, "greedy greedy")
    players = azul.tables(documents).players.itertuples()
    for replayed in azul.validate(documents):
        for seat, own in enumerate(replayed.at("end").boards, 1):
            row = next(players)
            moves = [step.played for step in replayed.steps if step.played and step.player == seat]
            assert row.jokers_spent == "".join(moves).count("J") == 3 + row.jokers_earned - own.store.count("J")
            assert row.pavilions == sum(move[0] == "E" and move[1] != ":" for move in moves)
            assert row.left_in_store == sum(item != "J" for item in own.store)
            assert row.color_groups + row.pattern_groups == sum(
                "for a group of" in event.describe() for event in replayed.steps[-1].events if event.seat == seat
            )


def test_each_pattern_has_a_shape_of_its_own_in_every_color():
    motifs = {name: {face.motif for face in GAME.view.faces if face.art.endswith(name)} for name in "123456"}
    assert all(len(shapes) == 1 for shapes in motifs.values())
    assert len(set().union(*motifs.values())) == 6


def test_a_take_leaves_its_tiles_on_their_piles_as_ghosts():
    steps = azul.replay(EXAMPLES / "family/garden.json").steps
    before, step = next(
        (one, other) for one, other in pairwise(steps) if len(set(getattr(other.events[0], "piles", ()))) > 1
    )
    scene = GAME.view.lay_out(step.position, GAME.view.move_marks(before.position, step))
    ghosts = [
        item.art for panel in scene.panels for group in panel.groups for item in group.items if "taken" in item.style
    ]
    gained = Counter(step.position.boards[step.player - 1].store) - Counter(
        before.position.boards[step.player - 1].store
    )
    assert sorted(ghosts) == sorted(f"garden-{item}" for item in gained)


@pytest.mark.parametrize(("right", "wrong", "words"), [
    ("Game: Queen's Garden", "", """add the line "Game: Queen's Garden\""""),
    ("Y 2", "B 2", "Line 4: The wheel is three different"),
    ("B4,", "B4", "Line 5: The piles need commas"),
    ("statue", "statute", "Line 2: Jokers are given by name"),
    ("ED2:", "D2:", "The expansion is written ED2"),
])  # fmt: skip
def test_a_slip_on_a_sheet_is_named(right, wrong, words):
    sheet = """Game: Queen's Garden\nJokers: statue 2\nPlayers: Ann, Bo\nWheel: B 1, 3 2, Y 2
        Piles: B1 B2 B3 B4, Y1 Y1 G2 L3, P2 P3 L3 D4\nFaces: D2\nRound 1:\nTB, T2, B3:01 B1 J, ED2:14 G2"""
    assert azul.replay(io.StringIO(sheet)).problems == []
    assert words in azul.replay(io.StringIO(sheet.replace(right, wrong, 1))).errors[0].message
