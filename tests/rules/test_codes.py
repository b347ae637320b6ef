import re
from random import Random

import pytest

import azul_records as azul
from azul_records import Position
from tests.games import every_kind, game, resumed, without_deals

DEAL = ["BBYR", "KKWW", "YYYR", "BRKW", "RRKW"]
EMPTY = "0:-.-.-.-.-:-.-.-.-.-:-"
# Written by hand: round 3, with five yellow, seven red, eight blue, seven black and six white in sight.
MIDDLE = "r3p1o1m2/-.KKWW.-.-.RRKW:BYY/4:R.-.KK.-.BBB:KW.B.R.R.-:-/9:-.YY.-.B.-:BY.R.BW.RK.BW:1K"


def played(*moves, deal=DEAL, players=2, first=None):
    position = Position.start(players).deal(deal, first=first)
    for move in moves:
        position = position.play(move)
    return position


def test_a_code_reads_as_the_docs_say():
    assert played("3Y3", "2K2", "1B2", "CR1").code == (
        "r1p1o1m2/-.-.-.BRKW.RRKW:YWW/0:-.BB.YYY.-.-:-.-.-.-.-:-/0:R.KK.-.-.-:-.-.-.-.-:1R/bag:17.16.15.16.16/lid:0.0.0.0.0"
    )
    assert Position.start(2, wall="gray").code == f"r1p1o1/deal/{EMPTY}/{EMPTY}/bag:20.20.20.20.20/lid:0.0.0.0.0/gray"
    position = Position.parse(MIDDLE, ["Ján", "Ingrid"])
    assert (position.round, position.player, position.marker_holder, position.scores) == (3, 1, 2, [4, 9])
    assert position.boards[0].wall == ("...KW", ".B...", "....R", "R....", ".....")
    assert (position.center, position.boards[1].floor, position.names) == ("BYY", "1K", ("Ján", "Ingrid"))


def test_parse_undoes_code_in_every_phase():
    phases = set()
    for replayed in azul.validate([*every_kind(), resumed(without_deals(game()), "2.3")]):
        for position in [replayed.at("start"), *(step.position for step in replayed.steps)]:
            assert re.fullmatch(r"[A-Za-z0-9._~/:-]{50,400}", position.code)
            assert Position.parse(position.code, replayed.players) == position
            phases.add(position.phase)
    assert phases == {"deal", "draft", "tiling", "over"}


def test_other_tile_counts_are_in_the_code():
    record = {"format": "azul-record/1", "players": ["A", "B"], "rounds": [{"factories": DEAL, "moves": ["3Y2"]}]}
    position = azul.replay({**record, "rules": {"tiles": {"B": 19}, "lost_tiles": 5}}).at("end")
    assert position.code.endswith("/tiles:19.20.20.20.20/lost:5")
    assert Position.parse(position.code, "AB") == position


def test_a_copied_table_needs_no_bag_lid_opener_or_capitals():
    position = played("3Y3", first=2)
    copied = "r1p1/bbyr.kkww.-.brkw.\n  rrkw:r/0:-.-.-.-.-:-.-.-.-.-:-/0:-.-.yyy.-.-:-.-.-.-.-:-"
    assert Position.parse(copied) == position
    later = azul.replay(game()).at(3, 4)
    without_bag = re.sub("/bag:[^/]*", "", later.code)
    without_lid = re.sub("/lid:[^/]*", "", later.code)
    assert Position.parse(without_bag).code == Position.parse(without_lid).code == later.code
    neither = Position.parse(later.code.partition("/bag")[0])
    assert "bag" not in neither.code and "Bag and lid:" in str(neither) and neither.boards == later.boards


@pytest.mark.parametrize(("old", "new", "words"), [
    ("r3p1o1m2", "hello", 'starts with "hello"'),
    ("r3", "r0", "rounds count from 1"),
    ("r3", "r2", "round 3 or later"),
    ("p1", "p3", "seat to move is 3"),
    ("m2", "m1", "marker is on Player 2's floor"),
    (":1K", ":K", "floor does not show it"),
    (":1K", ":1K1", "only one"),
    (":1K", ":1KKKKKKK", "8 items"),
    ("KKWW", "KKWG", '"G" is no tile'),
    ("KKWW", "KKW", "Factory 2 has 3 tiles"),
    ("-.KKWW", "- KKWW", 'with "." before the next'),
    ("KKWW", "KKWWW", "Factory 2 has 5 tiles"),
    ("-.KKWW", "KKWW", "4 factories, but 2 players use 5"),
    (":BYY", ":BYYYYYYYYY", "at most 9"),
    (":BYY", "", "the center"),
    ("4:R.", "4:RR.", "has room for 1"),
    ("4:R.", "4:K.", "black is already on the wall in row 1"),
    ("4:R.-.KK", "4:R.-.KY", "a line takes one color"),
    ("4:R.-.KK", "4:R.KK", "4 pattern lines"),
    ("/4:", "/-4:", "stops at zero"),
    ("KW.B.R", "KK.B.R", "black twice"),
    ("KW.B.R", "KW---.B.R", "/gray"),
    (":1K", ":1K/gray", "five cells"),
    (":1K", ":1K/grya", 'Did you mean "gray"'),
    (":1K", ":1K/bag:1.2.3", "five numbers"),
    (":1K", ":1K/bag:13.0.0.0.0", "leave only 11"),
    (":1K", ":1K/bag:5.5.5.5.5/lid:5.5.5.5.5", "blue tiles add up to 19, not 20"),
    (":1K", ":1K/tiles:5.20.20.20.20", "9 blue tiles, but there are only 5"),
    (":1K", ":1K/bag:1.1.1.1.1", "still has at least 40"),
    ("-.KKWW.-.-.RRKW:BYY", "deal", "between rounds"),
])  # fmt: skip
def test_a_wrong_code_is_told_what_is_wrong(old, new, words):
    with pytest.raises(azul.UsageError, match=re.escape(words)):
        Position.parse(MIDDLE.replace(old, new, 1))


def test_round_one_must_show_all_its_tiles():
    with pytest.raises(azul.UsageError, match="only 12"):
        Position.parse(f"r1p1/BBYR.-.-.BRKW.RRKW:-/{EMPTY}/{EMPTY}")


def test_a_gray_wall_takes_a_color_once_in_a_column():
    with pytest.raises(azul.UsageError, match="column 2 has blue twice"):
        Position.parse(f"r2p1/deal/2:-.-.-.-.-:-B---.-B---.-.-.-:-/{EMPTY}/gray")


def test_a_corrupted_code_gives_a_message_or_a_position_that_holds_all_its_tiles():
    random = Random(0)
    codes = [step.position.code for replayed in azul.validate(every_kind()[:6]) for step in replayed.steps]
    refused = 0
    for _ in range(6000):
        code = random.choice(codes)
        place = random.randrange(len(code))
        wrong = code[:place] + random.choice([*"BYRKW0159.:/-_~rpmé²", "", ""]) + code[place + random.randint(0, 2) :]
        try:
            position = Position.parse(wrong)
        except azul.UsageError as error:
            assert str(error).endswith((".", "?"))
            refused += 1
            continue
        heaps = [*position.factories, position.center]
        heaps += [tiles for board in position.boards for tiles in (*board.lines, *board.wall, board.floor)]
        for color, bag, lid in zip("BYRKW", position.supply.bag, position.supply.lid, strict=True):
            assert "".join(heaps).count(color) + bag + lid == 20
        assert Position.parse(position.code) == position
    assert refused > 5000


def test_positions_that_play_alike_share_a_key():
    key = played("3Y3", "2K2").key
    assert played("3Y3", "4K2", deal=DEAL[::-1], players=["Ján", "Ingrid"]).key == key
    assert played("3Y3", "2K2", first=2).key == key
    assert played("3YF", "2K2", "1BF").key == played("1BF", "2K2", "3YF").key
    assert played("3Y4", "2K2").key != key


def test_all_that_bears_on_play_changes_the_key():
    edits = [("p1", "p2"), ("/4:", "/5:"), ("RRKW:BYY", "BRKW:RYY"), ("KK.-.BBB", "-.KK.BBB"), ("KW.B", "YW.B")]
    edits += [(":1K", ":1"), (":1K", ":1K/no-bonuses"), (":1K", ":1K/lid:1.0.0.0.0"), (":1K", ":1K/lid:0.1.0.0.0")]
    keys = [Position.parse(MIDDLE.replace(old, new)).key for old, new in [("", ""), *edits]]
    assert len(set(keys)) == len(keys)
    assert keys[0][:12] == keys[-1][:12]
