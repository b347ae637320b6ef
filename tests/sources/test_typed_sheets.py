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


def in_words(move):
    source = "center" if move[0] == "C" else f"factory {move[0]}"
    color = {"B": "blue", "Y": "yellow", "R": "red", "K": "black", "W": "white"}[move[1]]
    return f"{source} {color} to " + ("the floor" if move[2] == "F" else f"line {move[2]}")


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
    {"head": "Player 1: Ján\nPlayer 2: Ingrid"},
    {"head": "Players Ján, Ingrid", "start": "Rnd {} {}", "scores": "Scores {} {}"},
    {"end": "Result = {0} {1}\nWinner {3}!"},
    {"moves": lambda moves: "\n".join(map(in_words, moves))},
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


@pytest.mark.parametrize(
    "style", ["{}) ", "{})", "({}) ", "{}: ", "[{}] ", "{}.) ", "{}. ", "{}... ", "{} ", "{}\t", "{} - ", "\nMove {}: "]
)
def test_moves_may_be_numbered_along_a_line(style):
    def numbered(moves):
        return " ".join(style.format(number) + move for number, move in enumerate(moves, 1))

    assert records(sheet(moves=numbered)) == records(sheet())


def test_numbered_moves_may_stand_in_two_columns():
    def in_columns(moves):
        numbered = [f"{number}. {move}" for number, move in enumerate(moves, 1)]
        half = (len(numbered) + 1) // 2
        return "\n".join("    ".join(numbered[row::half]) for row in range(half))

    assert records(sheet(moves=in_columns)) == records(sheet())


def test_a_numbered_side_line_still_ends_at_its_own_bracket():
    (record,) = records("Players: A, B\nRound 1: BBYR KKWW YYYR BRKW RRKW\n1) 3Y3 (1) 1B2 2) 2 K 2) 2) 2K2")
    first, second = record.rounds[0].moves
    assert (first.move, first.variations, second) == ("3Y3", [["1B2", "2K2"]], "2K2")


@pytest.mark.parametrize("line", [0, 1, 3])
def test_any_number_of_comment_lines_are_kept(line):
    remarks = [f"remark {number}" for number in range(30_000)]
    lines = sheet().splitlines()
    lines[line:line] = [f"# {remark}" for remark in remarks]
    (record,) = records("\n".join(lines))
    assert (record.comment or record.rounds[0].comment).splitlines() == remarks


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


@pytest.mark.parametrize("gap", ["", "\n"])
def test_headings_under_every_game_stay_there(gap):
    text = gap.join(f"{sheet()}{gap}Event: {event}\n" for event in "abc")
    assert [record.event for record in records(text)] == ["a", "b", "c"]


def test_a_comment_that_stands_apart_is_about_the_game_above():
    assert [each.comment for each in records(f"{sheet()}\nComment: luck\n\n{sheet()}")] == ["luck", None]


@pytest.mark.parametrize(
    "title", ["Club night (10 March)", "Rd 2 of the cup", "Round 1 of the cup", "Winner takes all"]
)
def test_a_title_spoils_no_game(title):
    assert [each.status for each in azul.validate(io.StringIO(f"{title}\n{sheet()}\n" * 2))] == ["valid", "valid"]


def test_a_claim_without_its_colon_is_checked():
    first, second = azul.validate(io.StringIO(sheet(end="Result 1 2") + sheet()))
    assert (first.errors[0].code, second.status, second.record.comment) == ("score-mismatch", "valid", None)


@pytest.mark.parametrize("way", [
    {"head": "Players: Ján, Ingrid\nTiles: wooden\nFinal: yes\nScore: by Ann"},
    {"scores": "Scores: {0} {1}\nTotal: {0} {1}"},
    {"end": "Winners: {2}\nWinner: {3}"},
])  # fmt: skip
def test_a_near_heading_that_makes_no_sense_only_warns(way):
    found = azul.replay(io.StringIO(sheet(**way)))
    assert found.status == "valid" and {problem.code for problem in found.problems} == {"unknown-key"}


def test_a_sheet_may_claim_the_bag_and_comment_after_names():
    found = azul.replay(
        io.StringIO("Players: A, B #1 seed\nDate: 2026-01-02 #3\nRound 1: " + "BYRK " * 5 + "\nBag: 79")
    )
    assert (found.record.names, found.record.date) == (["A", "B"], "2026-01-02") and "80" in found.errors[0].message


def test_a_mistyped_move_after_a_name_is_no_heading():
    assert 'Line 3: "3" is not a move' in message("Players: Ann, Bo\nRound 1: " + "BYRK " * 5 + "\nAnn: 3 green 5")


def test_a_game_without_its_players_spoils_only_itself():
    found = list(azul.validate(io.StringIO(sheet() + sheet(head="Gus against Hal") + sheet())))
    assert [each.status for each in found] == ["valid", "unreadable", "valid"]
    assert 'A new game needs a "Players:" line' in found[1].errors[0].message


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


@pytest.mark.parametrize(("column", "cell"), [("Player #", "1"), ("match", "no"), ("taken", "12s"), ("deal", "good")])
def test_a_column_beside_our_own_is_ignored(column, cell):
    text = re.sub(r"(?m)^(?=\d)", f"{cell},", f"{column},{move_list()}")
    assert records(text) == records(move_list())


def test_a_move_list_may_have_dates_and_titles():
    dated = re.sub(r"(?m)^(?=\d)", "14 March 2026,", f"Date,{move_list()}")
    assert [record.date for record in records(f"{dated}Game 2\n{dated}")] == ["2026-03-14"] * 2


def test_a_mistyped_name_is_found_on_its_row():
    rows = move_list().splitlines()
    rows[4] = rows[4].replace("Ingrid", "Ingird")
    assert re.match('Line 5: .*Is "Ingird" mistyped', message("\n".join(rows)))
