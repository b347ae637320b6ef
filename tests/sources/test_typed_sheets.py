"""Score sheets and move lists as people type them."""

import io
import re

import pytest

import azul_records as azul
from tests.games import game, with_claims

PLAYED = {key: value for key, value in game().items() if key not in ("id", "source")}
NAMES = PLAYED["players"]
FINAL = PLAYED["result"]["scores"]


def sheet(head="Players: Ján, Ingrid", start="Round {}: {}", moves=" ".join, scores="Scores: {} {}", end=None):
    lines = [head]
    for number, round_ in enumerate(PLAYED["rounds"], 1):
        lines += [
            start.format(number, " ".join(round_["factories"])),
            moves(round_["moves"]),
            scores.format(*round_["scores"]),
        ]
    winner = PLAYED["result"]["winners"][0]
    return (
        "\n".join([*lines, (end or "Result: {0} {1}\nWinners: {2}").format(*FINAL, winner, NAMES[winner - 1])]) + "\n"
    )


def records(text):
    return list(azul.read(io.StringIO(text)))


def message(text):
    (problem,) = azul.replay(io.StringIO(text)).errors
    assert problem.pointer is None
    return problem.message


def in_pairs(moves):
    return "\n".join(f"{place // 2 + 1}) {' | '.join(moves[place : place + 2])}" for place in range(0, len(moves), 2))


@pytest.mark.parametrize("way", [
    *({"head": f"players: Ján{between}Ingrid"} for between in (" and ", " & ", " vs. ", " - ", "; ", " ")),
    *({"start": start} for start in ("Round {} - {}", "ROUND {}. {}", "R{}: {}", "---\nRound {}\nDeal: {}")),
    {"moves": lambda moves: " ".join(f"{number}. {move}" for number, move in enumerate(moves, 1))},
    {"moves": lambda moves: "\n".join(f"- {'-'.join(move)}" for move in moves)},
    {"moves": lambda moves: "Moves: " + ", ".join(moves) + "."},
    {"moves": in_pairs},
    *({"scores": scores} for scores in ("Score: {} - {}", "Scores: {}:{}", "Scores: ingrid {1}, Ján: {0}")),
    {"end": "Final score: {0} – {1}\nWinner: {3}\n=========="},
])  # fmt: skip
def test_a_sheet_reads_as_the_clean_one(way):
    assert records(sheet(**way)) == [azul.load(PLAYED)]


@pytest.mark.parametrize("is_by_seat", [True, False])
def test_a_line_for_each_player(is_by_seat):
    lines = ["Players: Ján, Ingrid"]
    for number, round_ in enumerate(with_claims(game())["rounds"], 1):
        lines.append(f"Round {number}: {' '.join(round_['factories'])}")
        for seat in (1, 2) if is_by_seat or round_["moves"][0]["player"] == 1 else (2, 1):
            lines.append(f"{NAMES[seat - 1]}: " + " ".join(m["move"] for m in round_["moves"] if m["player"] == seat))
    assert [round_.moves for round_ in records("\n".join(lines))[0].rounds] == [
        each["moves"] for each in PLAYED["rounds"]
    ]
    assert "Line 3: These lines do not add up" in message("\n".join([*lines[:3], lines[3][:11]]))


def test_a_name_before_a_move_is_a_claim():
    first, second, *_ = PLAYED["rounds"][0]["moves"]
    head = f"Players: Ján, Ingrid#7\nRound 1: {' '.join(PLAYED['rounds'][0]['factories'])}\n"
    assert azul.replay(io.StringIO(f"{head}1. Ingrid#7 {first} Ján {second} # well")).record.rounds[0].first == 2
    assert azul.replay(io.StringIO(f"{head}Ján: {first}\nJán: {second}")).errors[0].code == "wrong-player"


def test_the_play_tells_how_many_names_there_are():
    assert records(sheet(head="Players: Ann, Tom and Jerry"))[0].names == ["Ann", "Tom and Jerry"]
    assert records("Players: Ann, Bo and Cy\nRound 1: " + "BYRK " * 7)[0].names == ["Ann", "Bo", "Cy"]
    assert records("Players: Ann, Ingrid#1234 # a guest\nEvent: Night #3")[0] == azul.load(
        {
            "format": "azul-record/1",
            "players": ["Ann", "Ingrid#1234"],
            "rounds": [],
            "event": "Night #3",
            "comment": "a guest",
        }
    )


@pytest.mark.parametrize(("between", "events"), [
    ("Event: b\n", [None, "b"]),
    ("\nEvent: b\n\n", [None, "b"]),
    ("Event: a\n\n", ["a", None]),
    ("Event: a\n-----\nEvent: b\n", ["a", "b"]),
    ("Event: a\n\nGame 2\nEvent: b\n", ["a", "b"]),
    ("The rematch\nEvent: b\n", [None, "b"]),
])  # fmt: skip
def test_a_heading_between_two_games_goes_to_the_one_that_it_stands_with(between, events):
    found = records(sheet() + between + sheet())
    assert [record.event for record in found] == events and found[0].rounds == found[1].rounds


@pytest.mark.parametrize(("way", "words"), [
    ({"head": "Players: Ján"},
     'Line 1: A game has 2 to 4 players, but this line names 1. Write it like "Players: Ann, Bo"'),
    ({"start": "Round {}: BBXB {}"}, 'Line 2: "BBXB" is not a factory'),
    ({"scores": "Scores: {} lots"}, 'Line 4: "lots" is not a whole number. Write it like "Scores: 12 9"'),
    ({"scores": "Scores: {} {} 3"}, "Line 4: This line has 3 numbers for 2 players"),
    ({"end": "Winner: Bob"}, '"Bob" is not a seat, nor the name of just one player'),
    ({"end": "Ending: tired"}, "The ending is complete, conceded"),
    ({"start": "Round {}:"}, "Line 2: Round 1 has no factories, so move 1 needs the tiles taken, as in ?B2x3"),
    ({"head": "Players: Ján, Ingrid\nWall: green"}, 'Line 2: The wall "green" is not supported'),
])  # fmt: skip
def test_a_line_that_is_not_understood_is_told_in_a_sheets_words(way, words):
    assert words in message(sheet(**way))


def test_a_mistyped_last_move_is_not_taken_for_the_next_games_title():
    first, second = azul.validate(io.StringIO("Players: A, B\nRound 1: " + "BYRK " * 5 + "\n1X1\n" + sheet()))
    assert (first.status, second.record.comment) == ("unreadable", None)


def move_list(header="round,player,from,color,line,factories,score", words=()):
    rows = [header]
    for number, round_ in enumerate(with_claims(game())["rounds"], 1):
        for place, move in enumerate(round_["moves"]):
            cells = [dict(words).get(letter, letter) for letter in move["move"]]
            if "move" in header.lower():
                cells = [move["move"]]
            deal = "" if place else " ".join(round_["factories"])
            rows.append(",".join([str(number), NAMES[move["player"] - 1], *cells, deal, ""]))
    return "\n".join(rows) + "\n"


@pytest.mark.parametrize("text", [
    move_list("Round #,Name,Factory,Tile Colour,Pattern line,Deal,Score"),
    move_list("Rnd,Seat,Source,Tile,To,Factories,Running score"),
    move_list("Round,Player,Move,Factories,Score"),
    move_list(words={"C": "the middle", "Y": "Orange", "F": "Floor line"}),
    move_list().replace("\n3,Ján", "\n3,JÁN") + "Total,,,,,,60\n,Ján,Final score,,,,60\n",
], ids=range(5))  # fmt: skip
def test_a_move_list_reads_as_the_clean_one(text):
    assert records(text) == records(move_list()) and azul.replay(io.StringIO(text)).scores == FINAL


def test_our_own_column_names_come_before_near_ones():
    text = re.sub(r"(?m)^(?=\d)", "9,", move_list("row,round,player,from,color,line,factories,score"))
    assert records(text) == records(move_list())
