"""Score sheets and move lists of every registered game: typed by a player, and written and read back."""

import io
import json
from copy import deepcopy
from random import Random

import openpyxl
import pytest

import azul_records as azul
from azul_records.core.writing import to_document
from azul_records.games import BASE, BY_NAME, TITLES
from tests.games import EXAMPLES, HOSTILE_NAMES, games_of

every_game = pytest.mark.parametrize("title", TITLES, ids=lambda title: title.name)
both_forms = pytest.mark.parametrize("suffix", ["txt", "csv"])

# The first two rounds of each game in examples/family.
SHEETS = {
    "pavilion": """\
Game: Azul: Summer Pavilion
Players: Ján and Ingrid
Supply: P GG O Y BBB RR

Round 1: POBR GOYR PORR OYBR GGYY
3R 1B 5G CY CO 4R 2G CR CO center yellow, CB
R1 G1 R2 G2 M1Y M4O M2B w1 M3Rw1 Y2 B1 Y1 pass Pass
Scores: 12 12

Round 2 - OBBR GGOO GGYB OOYR POOB
Supply: PGGOYBBBRR
1. 2O 2. 3B 3. 1B 4. 5O 5. 4O 6. CR 7. CY 8. CO 9. CP 10. CB
11. M2G 12. M3O 13. M1B 14. Y3w1 15. O3 16. B1 17. R2 18. B2w1 19.
pass: B
20. O1 21. P1 22. pass
Scores: Ján 18, Ingrid 23
""",
    "duel": """\
Players: Ján vs Ingrid
Game: duel
Goals: edge, corners, rows
Plates: SKBR BKWS WYKJ YKSW KSRW WRSB SYRB WKJR JBKW
RWJY RJKB WBYJ KYJR YRBJ YBSK SWBY YSRK WRJB

Round 1 - BRRW YKKW BYRW RKWW
Large factory: BYKKW
Chips: Y YW BR W
P1:WYKJ P1: BKWS
4W2/RK 1R2 / WB 3B1/RWY LW1 P2:KBRS P2:WKSR P3:KSWY MK3
2Y6/KWK MY5 MW3 MK6 MR4 X4 X3 MB4 MW3 X1 MK5 D6:RSBW X2
Tiling: 1:4 2:2 / 1:3 2:3
Scores: 7-5

Round 2
Deal: YRRK BRRK YYRK YKKW
Large: BYYRR
Chips: W, Y, RW, K
2R2/BK, 3Y2/KR, P4:KWJB, P4:WKJR, 4Y1/KKW, 1R4/KY, P3:SYRB, LB1, MY5, MK5, MB4
X2, X1, D6:WJYR, MWF, MK5, MK6, X4, MRF, MK5, X3
Tiling Ingrid: 1:2 2:1 3:1 4:1+W+W+Y
Ján's tiling: 1:1 2:5 3:5 4:5
Scores: 13 1
""",
    "sintra": """\
Game: Sintra
Players: Ján, Ingrid
Side: A
Colours: clear, yellow, clear, pink, orange, blue
Strips Ján: PPPPP/PPWWW YPPPP/BWOJJ WWWWW/WWYYY OWWWW/POOOO
Strips Ján: YYOOO/YYYYY WBBBB/BYYYY OOOOO/OOBBB BBBBB/BBPPP
Strips 2: POOOO/YPPPP BBBBB/BBPPP PPPPP/PPWWW OWWWW/PYBJJ WBBBB/BYYYY WWYYY/WWWWW OOBBB/OOOOO YYOOO/YYYYY

Round 1: YPPW OOWW BYPW BOOW BYOP
Ján: 1P1 3P1 CW3 CY3 CO4
Ingrid: 2O1 4O1 5P1=P CB2
Scores: 8 4

R2: YOOO YOOP BPPW YYOP YOPW
factory 1 orange to column 5, 3P3, 4Y5 = O, 2P3, 5Y5, C-P-3, CO7, CW3, CB8, CY6
Scores: 12 7
""",
}
SINTRA_LIST = """\
Club night
Game name;Round;Player;Move;Deal;Side;Colours;Strips;Score
Sintra;1;Ján;1p1;YPPW OOWW BYPW BOOW BYOP;a;WYWPOB;{};
;;Ingrid;2O1;;;;{};
;;Ján;3 pink 1;;;;;
"""
DUEL_LIST = """\
game_name,round,player,move,factories,large,chips,goals,plates
Azul Duel,1,Ann,P1:WYKJ,BRRW YKKW BYRW RKWW,BYKKW,Y - - W,edge corners rows,SKBR BKWS WYKJ YKSW KSRW
,1,Bo,P1:BKWS,,,,,
,1,Bo,4W2/RK,,,,,
"""
every_sheet = pytest.mark.parametrize("name", SHEETS)


def example(name, rounds=2):
    document = json.loads((EXAMPLES / f"family/{name}.json").read_text("utf-8"))
    kept = {key: value for key, value in document.items() if key not in ("id", "source", "result")}
    return {**kept, "rounds": document["rounds"][:rounds]}


def documents(source):
    return [to_document(record) for record in azul.read(io.StringIO(source) if isinstance(source, str) else source)]


def message(text):
    (problem,) = azul.replay(io.StringIO(text)).errors
    return problem.message


def written(games, path):
    azul.write(games, path, force=True)
    return path.read_text("utf-8")


def played(title):
    sides = getattr(title.position, "sides", ("standard", "gray")) or ("standard",)
    counts = title.position.player_counts
    return [
        *games_of(title.name, 1, "greedy random", wall=sides[0]),
        *games_of(title.name, 1, " ".join(["random"] * max(counts)), wall=sides[-1]),
    ]


@every_sheet
@pytest.mark.parametrize("case", [str, str.lower, str.upper])
def test_a_typed_sheet_is_the_game_that_was_played(name, case):
    wanted = example(name) | {"players": [case("Ján"), case("Ingrid")]}
    assert documents(case(SHEETS[name])) == [wanted]
    assert azul.replay(io.StringIO(case(SHEETS[name]))).problems == []


@pytest.mark.parametrize(("name", "usual", "other"), [
    ("duel", "RWJY RJKB", "Plates: RWJY RJKB"),
    ("duel", "Tiling: 1:4 2:2 / 1:3 2:3", "Tiling:\nIngrid: 1:3, 2:3\nJán: 1:4, 2:2"),
    ("duel", "Tiling: 1:4 2:2 / 1:3 2:3", "Tiling: 1:4 2:2\nTiling: 1:3 2:3"),
    ("duel", "Tiling: 1:4 2:2 / 1:3 2:3", "Tiling: Ján 1:4 2:2, Ingrid 1:3 2:3"),
    ("sintra", "Strips Ján: PPPPP", "Strips:\nJán: PPPPP"),
    ("sintra", "Strips 2:", "Ingrid:"),
])  # fmt: skip
def test_a_long_field_may_be_laid_out_in_other_ways(name, usual, other):
    assert usual in SHEETS[name] and documents(SHEETS[name].replace(usual, other)) == [example(name)]


@pytest.mark.parametrize("gap", ["", "\n", "-----\n"])
def test_typed_sheets_of_several_games_share_a_file(gap):
    base = EXAMPLES / "games/score-sheet.txt"
    sheets = [*SHEETS.values(), base.read_text("utf-8").rstrip() + "\n"]
    assert documents(gap.join(sheets * 2)) == [*map(example, SHEETS), *documents(base)] * 2


@every_sheet
def test_a_sheet_may_be_spread_over_a_workbooks_cells(name):
    book = openpyxl.Workbook()
    for line in SHEETS[name].splitlines():
        is_heading = line.startswith(("Game", "Side", "Goals", "Chips", "Large", "Colours", "Tiling:"))
        book.active.append(line.split(": ", 1) if is_heading else [line])
    book.save(data := io.BytesIO())
    assert documents(io.BytesIO(data.getvalue())) == [example(name)]


@pytest.mark.parametrize("name", [title.name for title in TITLES if title is not BASE])
def test_a_line_for_each_player_is_put_in_the_turns_of_the_rules(name, tmp_path):
    document = played(BY_NAME[name])[1]
    steps = [step for step in azul.replay(document).steps if step.move]
    lines = []
    for line in written(document, tmp_path / "a.txt").splitlines():
        if line.startswith("Round"):
            own = [step for step in steps if line.startswith(f"Round {step.round}:")]
            seats = sorted({step.player for step in own}) if own[0].round > 1 else dict.fromkeys(s.player for s in own)
            lines.append(line)
            for seat in seats:
                moves = " ".join(str(step.played) for step in own if step.player == seat)
                lines.append(f"{azul.load(document).names[seat - 1]}: {moves}")
        elif line.partition(":")[0].rstrip(" 1234").isalpha() and line[0].isupper() and line[1].islower():
            lines.append(line)
    assert documents("\n".join(lines)) == [document]


@pytest.mark.parametrize(("name", "right", "wrong", "words"), [
    ("pavilion", "5G CY", "5K CY", 'Line 6: "5K" is not a move. A move is a take (source and color'),
    ("pavilion", "POBR", "POBK", 'Line 5: "POBK" is not a factory: its tiles are the letters P, G, O, Y, B and R'),
    ("pavilion", "BBB RR", "BBB RK", 'Line 3: "supply" of round 1 is "PGGOYBBBRK"'),
    ("pavilion", "Supply: P GG", "Side: green\nSupply: P GG", 'Line 3: The wall "green" is not supported'),
    ("pavilion", "Players", "Game: Sintra\nPlayers", 'Line 2: "Game:" is given twice'),
    ("pavilion", "Azul: Summer Pavilion", "Queen's Garden", "Line 5: Queen's Garden has no factories"),
    ("duel", "corners", "cornres", 'Line 3: Entry 2 of "goals" is "cornres", but must be'),
    ("duel", "SKBR BKWS", "SKBR BKW", 'Line 4: Entry 2 of "plates" is "BKW". A plate is its four cells'),
    ("duel", "JBKW", "JBKW\0", 'Line 4: Entry 9 of "plates"'),
    ("duel", "RJKB", "RJK", 'Line 5: Entry 11 of "plates"'),
    ("duel", "RJKB", "RJKB " * 500, 'Line 5: "Plates:" is longer than the limit'),
    ("duel", "Goals:", "Gaols:", 'Line 1: A game of Azul Duel needs a line "Goals:". Is "Gaols" meant to be it?'),
    ("duel", "Large: BYYRR\n", "", 'Line 16: Round 2 has no "Large:" line.'),
    ("duel", " / 1:3 2:3", "", 'Line 13: "tiling" needs one entry for each of the 2 players'),
    ("duel", "3:1 4:1+W", "3-1 4:1+W", 'Line 22: Entry 3 of entry 2 of "tiling" of round 2 is "3-1"'),
    ("duel", "vs Ingrid", ", Ingrid, Cy", "Line 1: A game has 2 players, but this line names 3"),
    ("sintra", "Side: A", "Side: C", 'Line 3: "side" is "C", but must be "A" or "B"'),
    ("sintra", "Side: A", "Side: A\nSide: B", 'Line 4: "Side:" is given twice'),
    ("sintra", "YPPPP/BWOJJ", "YPPP/BWOJJ", 'Line 5: Entry 2 of entry 1 of "strips" is "YPPP/BWOJJ". A strip is'),
    ("sintra", " 5P1=P CB2", "", "Line 10: These lines do not add up to turns"),
])  # fmt: skip
def test_a_slip_is_told_with_its_line_and_its_cause(name, right, wrong, words):
    assert words in message(SHEETS[name].replace(right, wrong, 1))


@every_sheet
def test_a_sheet_that_does_not_name_its_game_is_told_to(name):
    unnamed = "\n".join(line for line in SHEETS[name].splitlines() if not line.startswith("Game"))
    assert f'add the line "Game: {BY_NAME[name].title}"' in message(unnamed)


def test_a_base_game_stays_one_with_slips_or_with_a_label():
    sheet = (EXAMPLES / "games/score-sheet.txt").read_text("utf-8")
    assert "Game:" not in message(sheet.replace("Scores:", "3Y CB G\nScores:", 1))
    for label in ("duel", "friendly"):
        assert documents(f"Game: {label}\n{sheet}") == [documents(sheet)[0] | {"game": label}]
    assert documents(f"Game: Azul\n{sheet}") == documents(sheet)


def test_a_typed_move_list_has_each_players_own_strips():
    wanted = example("sintra", 1)
    text = SINTRA_LIST.format(*map(" ".join, wanted["setup"]["strips"]))
    moves = [{"move": "1P1", "player": 1}, {"move": "2O1", "player": 2}, {"move": "3P1", "player": 1}]
    assert documents(text) == [wanted | {"rounds": [{"factories": wanted["rounds"][0]["factories"], "moves": moves}]}]


def test_who_lays_duels_first_plate_is_not_its_opener():
    replayed = azul.replay(io.StringIO(DUEL_LIST))
    assert (replayed.problems, replayed.record.names, replayed.record.rounds[0].first) == ([], ["Ann", "Bo"], 2)
    assert documents(DUEL_LIST.replace("game_name", "game"))[0]["setup"] == documents(DUEL_LIST)[0]["setup"]


@pytest.mark.parametrize(("right", "wrong", "words"), [
    ("Azul Duel", "", 'add a column "game_name" with "Azul Duel"'),
    ("Azul Duel", "Dual", 'write "Azul Duel" in the column "game_name"'),
    ("4W2/RK", "4W9", 'Line 4: The "move" cell is "4W9". A move is a take'),
    ("Y - - W", "Y - - Q", 'Line 2: Entry 4 of "chips" of round 1 is "Q"'),
    ("edge corners rows", "", 'Line 2: A game of Azul Duel begins on this row, and needs a "goals" cell'),
    ("RK,,,", "RK,,BBBBY,", 'Line 4: The "large" cell differs from that on line 2'),
])  # fmt: skip
def test_a_wrong_cell_is_told_with_its_line_and_its_cause(right, wrong, words):
    assert words in message(DUEL_LIST.replace(right, wrong))


@every_game
def test_a_played_game_is_written_under_plain_headings(title, tmp_path):
    games = played(title)
    assert "Extra:" not in written(games, tmp_path / "a.txt") and documents(tmp_path / "a.txt") == games


@every_game
def test_a_move_list_needs_no_extra_column_to_be_judged(title, tmp_path):
    for document in played(title)[: 1 if title is BASE else 2]:  # the base game's has no column for its wall
        header, first, *rows = written(document, tmp_path / "a.csv").splitlines()
        replayed = azul.replay(io.StringIO("\n".join([header, first.partition('"{')[0], *rows])))
        assert (replayed.status, replayed.scores) == ("valid", document["result"]["scores"])


def test_special_factories_have_headings(tmp_path):
    sheet = "Players: A, B\nSpecial factories: yes\nRound 1: YRKK BBWW BYYW RRRK BYRW\nSpecial: 1 spread, 4 plus-W\n"
    (document,) = documents(sheet.lower())
    assert document["rules"] == {"special_factories": True}
    assert document["rounds"][0]["special"] == {"1": "spread", "4": "plus-W"}
    assert written(document | {"players": ["A", "B"]}, tmp_path / "a.txt") == f"{sheet}\n"


def annotated(document):
    """With all that a record may hold beside its play."""
    document = deepcopy(document)
    first, second, *_ = document["rounds"]
    moves = list(first["moves"])
    deal = {key: value for key, value in second.items() if key in ("factories", "large", "chips", "piles", "wheel")}
    inner = {"move": moves[2], "mark": "!", "comment": "or (else)", "variations": [[moves[2]]]}
    lines = [[moves[1], inner], [*moves[1:], {"deal": deal}, second["moves"][0]], []]
    first["moves"][1] = {"move": moves[1], "mark": "?!", "comment": "né # ,\n", "variations": lines, "clock": [1]}
    first["moves"][2] = {"move": moves[2], "player": 1, "seconds": 1.5, "meta": {"a/b": None}}
    first |= {"comment": "Round 2: no", "weather": {"rain": 0}, "bag": 0, "first": 1}
    names = zip(HOSTILE_NAMES, document["players"], strict=False)
    players = [{"name": name, "rating": 1500} for name, _ in names]
    return document | {"players": players, "comment": "Game: Sintra", "date": "2026-03-14", "game": "3", "meta": {}}


def started(document):
    position = azul.replay(document).at("2.3")
    second, *later = document["rounds"][1:]
    rest = {key: value for key, value in second.items() if key in ("scores", "tiling", "columns")}
    rounds = [rest | {"moves": second["moves"][3:]}, *later]
    return {key: value for key, value in document.items() if key != "setup"} | {
        "start": position.code,
        "rounds": rounds,
    }


def spoiled(document, random):
    """A record still, but hardly a legal one."""
    document = deepcopy(document)
    holder = random.choice([document, document.get("setup", document), *document["rounds"][:2] * 2])
    key = random.choice(sorted(holder))
    value = holder[key]
    ways = [value[:0], value[:1], value[1:], value[::-1], value * 2] if isinstance(value, list | str) else []
    holder[key] = random.choice([None, *ways])
    if random.random() < 0.3:
        document["players"] = random.sample(["G", "1", "pass", "-", "R1", "B", "", "Tiling", "Game", "X1"], 2)
    return document


@every_game
@both_forms
def test_nothing_is_lost(title, suffix, tmp_path):
    plain = played(title)
    whole = [*plain, *map(annotated, plain), *map(started, plain), plain[0] | {"rounds": []}]
    assert [game.status for game in azul.validate(list(map(started, plain)))] == ["valid"] * 2
    written(whole, tmp_path / f"a.{suffix}")
    assert documents(tmp_path / f"a.{suffix}") == whole


@pytest.mark.parametrize("title", [title for title in TITLES if title is not BASE], ids=lambda title: title.name)
@both_forms
def test_nothing_of_a_faulty_game_is_lost(title, suffix, tmp_path):
    random = Random(0)
    short = [each | {"rounds": each["rounds"][:2]} for each in played(title)]
    faulty = [spoiled(random.choice(short), random) for _ in range(60)]
    records = list(azul.read(faulty, on_error=lambda error: None))
    written(records, tmp_path / f"a.{suffix}")
    assert len(records) > 20 and list(azul.read(tmp_path / f"a.{suffix}")) == records


@both_forms
def test_convert_keeps_a_file_that_mixes_games(suffix, cli, saved, tmp_path):
    games = [each for title in TITLES for each in played(title)]
    games += [each | {"rounds": []} for each in games]
    Random(0).shuffle(games)
    assert cli("convert", saved(games), "-o", tmp_path / f"a.{suffix}").status == 0
    back = cli("convert", tmp_path / f"a.{suffix}", "-o", tmp_path / "back.json")
    assert json.loads((tmp_path / "back.json").read_text("utf-8")) == games
    assert "ignored" not in back.err and "headings" not in back.err


def test_games_of_one_kind_have_one_header(tmp_path):
    assert written(played(TITLES[-1]), tmp_path / "a.csv").count("player_name") == 1


@pytest.mark.parametrize("title", TITLES, ids=lambda title: title.name)
@pytest.mark.parametrize("name", ["games.txt", "games.csv"])
def test_a_game_that_has_not_begun_keeps_its_set_up_before_another(title, name, tmp_path):
    (played,) = games_of(title.name, 1)
    unbegun = {key: value for key, value in played.items() if key != "result"} | {"rounds": []}
    azul.write([unbegun, played], tmp_path / name)
    assert documents(tmp_path / name) == [unbegun, played]


def test_a_game_name_that_names_no_game_is_a_label(saved):
    header, *rows = (EXAMPLES / "games/move-list.csv").read_text("utf-8").splitlines()
    labelled = [f"{header},game_name", *(f"{row},Friday final" for row in rows)]
    assert azul.replay(saved("\n".join(labelled), "list.csv")).scores == [60, 54]


def test_a_misspelled_game_is_pointed_at():
    assert 'write "Game: Azul Duel" in line 2' in message(SHEETS["duel"].replace("Game: duel", "Game: Dule"))
