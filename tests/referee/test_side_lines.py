import json

import jsonschema
import pytest

import azul_records as azul
from azul_records.core.schemas import schema_text
from azul_records.core.writing import to_document
from tests.games import changed, game

DEAL = ["BBYR", "KKWW", "YYYR", "BRKW", "RRKW"]
SHEET = """Players: Ján, Ingrid
Round 1: BBYR KKWW YYYR BRKW RRKW
3Y3! 2K2? (1B2 2W2 (CR1!? # the marker
4B1) 5R4)(2W2) # slow
1B2x2 !!
"""
MOVES = [
    {"move": "3Y3", "mark": "!"},
    {
        "move": "2K2",
        "comment": "slow",
        "mark": "?",
        "variations": [
            [
                "1B2",
                {"move": "2W2", "variations": [[{"move": "CR1", "comment": "the marker", "mark": "!?"}, "4B1"]]},
                "5R4",
            ],
            ["2W2"],
        ],
    },
    {"move": "1B2", "count": 2, "mark": "!!"},
]


def record(moves, deal=DEAL):
    return {"format": "azul-record/1", "players": ["Ján", "Ingrid"], "rounds": [{"factories": deal, "moves": moves}]}


def test_a_sheet_has_side_lines_in_brackets_and_takes_marks(saved):
    assert azul.load(saved(SHEET)) == azul.load(record(MOVES))
    assert azul.replay(record(MOVES)).problems == []
    jsonschema.validate(record(MOVES), json.loads(schema_text("azul-record/1")))
    assert azul.load(record(["3y3!"])) == azul.load(record(MOVES[:1]))


def test_a_mark_is_not_confused_with_an_unknown_source(saved):
    moves = azul.load(saved("Players: A, B\nRound 1:\n?B2x2? ?Y1x1 ? R3x2 ?")).rounds[0].moves
    assert [(move.move, move.mark) for move in moves] == [("?B2", "?"), ("?Y1", None), ("?R3", "?")]


FAULTS = [
    ([["9B1"]], "/0/0", "cannot start with 9B1. There is no factory 9"),
    ([["1B2"], ["1B2", "1Y1"]], "/1/1", "cannot go on with 1Y1 after 1B2. Factory 1 is empty"),
    ([["1B2", {"move": "2K2", "variations": [["2W1", "2K1"]]}]], "/0/1/variations/0/1", "2K1 after 1B2 2W1"),
    ([[{"move": "1B2", "count": 3}]], "/0/0", "3 tiles were taken"),
    ([["1G2"]], "", '"1G2" is not a move'),
    ([[{"move": "1B2", "player": 0, "x": 1}]], "", "cannot have 0 as its player"),
    ([[{"move": "1B2", "variations": [[7]]}]], "/0/0/variations", "7 is not a move"),
    (["1B2"], "", "a list of side lines"),
    ("see notes", "", "a list of side lines"),
]


@pytest.mark.parametrize(("variations", "pointer", "words"), FAULTS)
def test_a_fault_in_a_side_line_is_one_warning_at_its_place(variations, pointer, words):
    (problem,) = azul.replay(record(["3Y3", {"move": "2K2", "variations": variations}])).problems
    assert (problem.code, problem.severity, problem.round, problem.move) == ("bad-variation", "warning", 1, 2)
    assert problem.pointer == f"/rounds/0/moves/1/variations{pointer}" and words in problem.message


def test_a_side_line_needs_a_deal_after_its_round_and_the_game_stays_valid(cli, saved):
    document = game()
    last = document["rounds"][0]["moves"][-1]
    changed(document, ("rounds", 0, "moves", -1), {"move": last, "variations": [[last], [last, "1B1"]]})
    replayed = azul.replay(document)
    assert (replayed.status, replayed.scores) == ("valid", document["result"]["scores"])
    assert ["The round is over" in problem.message for problem in replayed.problems] == [True]
    assert (cli("validate", saved(document)).status, cli("validate", saved(document), "--strict").status) == (0, 1)


NEXT_DEAL = {"factories": ["BBYR", "KKWW", "YYYR", "BRKW", "RRKW"]}
STEP_FAULTS = [
    ([{"deal": NEXT_DEAL}, "1B5", "1Y1"], 3, "1Y1 after its deal of round 2 and 1B5. Factory 1 is empty"),
    ([{"scoring": {}}, {"deal": NEXT_DEAL}, {"deal": NEXT_DEAL}], 3, "still on the table"),
    ([{"scoring": {"scores": [9, 1]}}], 1, "a scoring after 5W3"),
    ([{"scoring": {"scores": [1]}}], 1, "one entry for each of the 2 players"),
    ([{"scoring": {}}, {"scoring": {}}], 2, "scored already"),
    ([{"scoring": NEXT_DEAL}], 1, "no field of a scoring"),
    ([{"deal": {}}], 1, 'no "factories"'),
    ([{"deal": {"factories": ["BBBB"] * 5}}], 1, "the bag held only 16"),
    ([{"deal": {"factories": 7}}], 1, '"factories" is 7'),
    ([{"deal": {**NEXT_DEAL, "why": 1}}, "1B5"], 1, '"why" is not checked'),
    ([{"move": "1B5", "deal": NEXT_DEAL}], 1, "an object each"),
    ([{"result": {"scores": [1, 1]}}], 1, "no wall has a full row"),
    ([{"comment": "and then?"}], 1, 'needs a "move"'),
]


@pytest.mark.parametrize(("steps", "place", "words"), STEP_FAULTS)
def test_a_fault_after_a_side_lines_round_is_one_warning_at_its_place(saved, steps, place, words):
    moves = ["1B5", "2Y5", "3R4", "4K4", {"move": "5WF", "variations": [["5W3", *steps]]}]
    document = {**record([]), "rounds": [{"factories": ["BBBB", "YYYY", "RRRR", "KKKK", "WWWW"], "moves": moves}]}
    replayed = azul.replay(saved(document))
    (problem,) = [problem for problem in replayed.problems if problem.code != "marker-untaken"]
    assert (problem.code, problem.pointer) == ("bad-variation", f"/rounds/0/moves/4/variations/0/{place}")
    assert words in problem.message and to_document(replayed.record) == document


@pytest.mark.parametrize("name", ["a.json", "a.jsonl.gz", "a.txt", "a.csv"])
def test_side_lines_survive_every_form_even_faulty_ones(tmp_path, name):
    detailed = [[{"move": "1B2", "comment": "two\nlines ) #", "seconds": 2.0, "why": [1]}, {"move": "2K2"}], []]
    lines = [detailed, [], *(variations for variations, _, _ in FAULTS)]
    documents = [record(MOVES), *(record([{"move": "3Y3", "mark": 5, "variations": each}]) for each in lines)]
    records = list(azul.read(documents))
    azul.write(records, tmp_path / name)
    assert list(map(to_document, azul.read(tmp_path / name))) == documents


def test_a_sheet_is_written_with_brackets_and_a_review_and_a_replay_keep_them(cli, saved, tmp_path):
    azul.write(record(MOVES), tmp_path / "a.txt")
    sheet = (tmp_path / "a.txt").read_text("utf-8")
    assert "(1B2 2W2 (CR1!?   # the marker\n4B1) 5R4) (2W2) 1B2x2!!" in sheet and "Extra" not in sheet
    reviewed = azul.review(record(MOVES), nodes=100).record
    assert reviewed.rounds[0].moves[1].variations == azul.load(record(MOVES)).rounds[0].moves[1].variations
    assert 'Instead: 1B2 2W2 (CR1!? "the marker" 4B1) 5R4' in cli("replay", saved(SHEET), "--at", "1.2").out


@pytest.mark.parametrize(("moves", "status", "words"), [
    ("3Y3 (1B2 2K2\nScores: 0 0", "unreadable", 'Line 3: A side line opens with "("'),
    ("3Y3 (1B2", "unreadable", 'Line 3: A side line opens with "("'),
    ("3Y3\n1B2)", "unreadable", 'Line 4: This ")" closes no side line'),
    ("(1B2) 3Y3", "unreadable", "must follow the move"),
    ("3Y3" + " (1B2" * 500, "unreadable", "nested deeper"),
    ("3Y3 (1B2 oops) 2K2", "unfinished", '"OOPS" is not a move'),
])  # fmt: skip
def test_brackets_that_go_wrong_are_named(saved, moves, status, words):
    replayed = azul.replay(saved(f"Players: A, B\nRound 1: {' '.join(DEAL)}\n{moves}\n"))
    assert replayed.status == status and words in replayed.problems[0].message


def test_the_deepest_sheet_that_is_read_can_be_saved_as_json(saved, tmp_path):
    deepest = azul.load(saved(f"Players: A, B\nRound 1: {' '.join(DEAL)}\n3Y3" + " (1B2" * 20 + ")" * 20))
    for name in ("a.json", "a.txt"):
        azul.write(deepest, tmp_path / name)
        assert azul.load(tmp_path / name) == deepest
