import csv
import gzip
import io
import json
import os
import pickle
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import azul_records as azul
from azul_records.games.classic.formats.melbourne import Dealer
from tests import logs
from tests.games import COMMAND, EXAMPLES, ROOT, changed, game, games, verdict

SAMPLES = logs.samples()


@pytest.mark.parametrize("format", SAMPLES)
@given(st.randoms(use_true_random=True))
def test_cut_and_corrupted_files_always_get_a_verdict(format, random):
    data = bytearray(SAMPLES[format][0])
    for _ in range(random.randint(1, 3)):
        place, length = random.randrange(len(data) + 1), random.choice([1, 1, 3, 40, len(data)])
        data[place : place + length] = random.choice(
            [b"", random.randbytes(1), b"0", b"9", b"null", b"\n", b'"', data[:20]]
        )
    found = list(azul.validate(io.BytesIO(data), format=random.choice([None, format])))
    assert found and not any("importer failed" in problem.message for each in found for problem in each.problems)


class Runs:
    def __reduce__(self):
        return os.mkdir, ("ran",)


HOSTILE = {
    "global": (lambda: pickle.dumps({"player_num": Runs()}), "mkdir"),
    "huge bytes": (lambda: b"\x80\x04\x8e" + (2**40).to_bytes(8, "little"), "damaged"),
    "huge memo": (lambda: b"\x80\x04Nr\xff\xff\xff\x7f.", "no Azul replay"),
    "hash bomb": (lambda: b"\x80\x04})" + b"q\x00h\x00\x86" * 200 + b"Ns.", "damaged"),
    "long pickle": (lambda: b"\x80\x04" + b"N" * 10**7, "limit"),
    "gzip bomb": (
        lambda: gzip.compress(b'{"format":"azul-record/1","comment":"') + gzip.compress(b"a" * 2**24) * 500,
        "16 MB",
    ),
    "zipped pickle": (lambda: gzip.compress(b"\x80\x04") + gzip.compress(b"N" * 2**24) * 500, "16 MB"),
    "nesting": (lambda: b"[" * 10**6, "64 levels"),
    "nested meta": (
        lambda: json.dumps({**game(), "meta": {"a": json.loads("[" * 70 + "]" * 70)}}).encode(),
        "64 levels",
    ),
}


@pytest.mark.parametrize("name", HOSTILE)
def test_hostile_files_are_refused_under_a_cap(saved, tmp_path, name):
    resource = pytest.importorskip("resource")

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    make, words = HOSTILE[name]
    done = subprocess.run(
        [*COMMAND, "validate", saved(make())], cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True
    )
    assert done.returncode == 1 and words in done.stdout and not (tmp_path / "ran").exists()


def test_the_games_after_an_oversized_one_are_judged(saved):
    found = azul.validate(saved([game(), {**game(), "comment": "x" * 17 * 2**20}, game()]))
    assert [each.errors[0].code if each.errors else "valid" for each in found] == ["valid", "limit", "valid"]


@pytest.mark.parametrize(
    "write", [json.dumps, lambda found: json.dumps(found, indent=2), lambda found: "".join(map(json.dumps, found))]
)
def test_long_arrays_and_runs_are_read_whole_across_blocks(saved, write):
    many = [{**each, "id": str(number)} for number, each in enumerate(games(20) * 40)]
    assert [record.id for record in azul.read(saved(write(many)))] == [each["id"] for each in many]


@pytest.mark.parametrize("format", ["melbourne-text", "bga-text", "rmit", "score-sheet"])
def test_color_codes_and_hard_spaces_from_a_screen_are_ignored(saved, format):
    lines = SAMPLES[format][0].decode().splitlines()
    lines[4:] = [f"\x1b[32m{line.replace(' ', chr(0xA0))}\x1b[0m" for line in lines[4:]]
    assert azul.load(saved("\n".join(lines), "a")) == azul.load(saved(SAMPLES[format][0], "b"))


@pytest.mark.parametrize("heading", ["Round {}:", "round {}", "ROUND{} :"])
def test_a_score_sheet_with_a_move_a_line(saved, heading):
    lines = ["# Club night", "players: Ján, Ingrid", "Comment: close"]
    for number, round_ in enumerate(game()["rounds"], 1):
        lines += [f"{heading.format(number)} {' '.join(round_['factories'])}", *round_["moves"]]
    replayed = azul.replay(saved("\n".join(lines)))
    assert verdict(replayed) == verdict(azul.replay(game())) and replayed.record.comment == "Club night\nclose"


def test_a_written_score_sheet_needs_no_extras_for_comments_and_columns(tmp_path):
    azul.write(EXAMPLES / "games/gray-wall.json", tmp_path / "sheet.txt")
    assert "Extra:" not in (tmp_path / "sheet.txt").read_text("utf-8")


def test_the_melbourne_shuffle_matches_its_test_vector():
    dealer = Dealer(7, 2)
    assert (dealer.seeds[:2], "".join(dealer.deal())[:8], dealer.random.randrange(2)) == (
        [4942859575, 2795742288],
        "KKWYRKWY",
        0,
    )


def test_claims_of_other_formats_are_carried_over(saved):
    wrong_bag = changed(logs.faience(game()), ("deals", 1, "bag"), [0] * 5)
    wrong_wall = re.sub(rb"gains (\d) point", rb"gains 9\1 point", SAMPLES["bga-text"][0], count=1)
    wrong_running = SAMPLES["melbourne-text"][0].replace(b".0\nPlayer", b"7.0\nPlayer")
    assert [azul.replay(saved(content)).errors[0].code for content in (wrong_bag, wrong_wall, wrong_running)] == [
        "supply-mismatch",
        "score-mismatch",
        "score-mismatch",
    ]


@pytest.mark.parametrize("wall", ["gray", "crystal-1"])
def test_the_full_lines_of_a_player_who_left_board_game_arena_fall_to_the_floor(cli, saved, wall):
    document = game(wall=wall)
    first = document["rounds"][0]
    first["columns"][1] = [None] * 5
    del first["scores"]
    played = {"format": "azul-record/1", "players": document["players"], "rounds": [first]}
    played["rules"] = {"wall": wall, "floor": "standard", "quirks": ["cells-declined"]}
    events = list(logs.bga_events(played))
    assert any(args.get("fromHand") is False for _, args, _ in events)
    leaving = ("skipTurnOfPlayer", {"player_id": 102, "zombie": 1}, "")
    (line,) = cli("validate", saved(json.dumps(logs.bga_packets([*events, leaving]))), "--json", "--wall", wall).lines
    assert [problem["code"] for problem in line["problems"]] == ["house-rules"] and "mend" not in line
    assert line["scores"] == [game(wall=wall)["rounds"][0]["scores"][0], 0]
    assert azul.replay(saved(json.dumps(logs.bga_packets(events)))).errors[0].code == "column-illegal"


@pytest.mark.parametrize("order", [list, reversed])
@pytest.mark.parametrize("first_line", [0, 1])
def test_a_board_game_arena_log_without_its_pictures_says_how_to_copy_it(cli, saved, order, first_line):
    text = re.sub(r"\d (Black|Cyan|Blue|Yellow|Red)", "", SAMPLES["bga-text"][0].decode())
    outcome = cli("validate", saved("\n".join(order(text.splitlines()[first_line:]))))
    assert "1 game: 1 unreadable" in outcome.out and "no known format" not in outcome.out
    assert all(words in outcome.out for words in ("pictures", "chat window", "BGA Assistant"))


def test_each_bot_of_faience_has_a_name_of_its_own(saved):
    bots = {
        "net": {},
        "net run4/ckpt-1": {"net": {"run": "run4", "checkpoint": "ckpt-1", "backend": "wasm"}, "think_time_s": 0},
        "net run4/ckpt-2": {"net": {"run": "run4", "checkpoint": "ckpt-2", "elo": 2361}},
        "net run4/ckpt-2 3s": {"net": {"run": "run4", "checkpoint": "ckpt-2"}, "think_time_s": 3.0},
        "net 1800": {"net": {"run": None, "elo": 1800}},
    }
    records = azul.read(saved([logs.faience(game()) | bot for bot in bots.values()]))
    assert [record.names for record in records] == [["human", name] for name in bots]


def test_board_game_arena_containers_gray_wall_and_concession(saved):
    packets = logs.bga_packets(logs.bga_events(gray := game(wall="gray")))
    page = "<html><script>g_gamelogs = " + json.dumps({"data": {"data": dict(enumerate(packets))}}) + ";</script>"
    for text in (json.dumps(packets), json.dumps({"packets": packets}), page):
        assert verdict(azul.replay(saved(text))) == verdict(azul.replay(gray))
    conceded = packets[:12] + logs.bga_packets([("playerConcedeGame", {"player_name": "Ján"}, "")])
    assert verdict(azul.replay(saved(json.dumps(conceded))))[::2] == ("unfinished", [2])


def test_the_documented_importer_is_found_through_its_entry_point(saved, tmp_path):
    code = re.search(r"```python plugin\n(.*?)```", (ROOT / "docs/formats.md").read_text("utf-8"), re.DOTALL)[1]
    saved(code, "club_log.py")
    saved("Name: club-log\nVersion: 1\n", "club_log-1.dist-info/METADATA")
    saved("[azul_records.importers]\nclub = club_log\n", "club_log-1.dist-info/entry_points.txt")
    log = saved(
        "CLUB LOG Ann Bo\n"
        + "".join(f"{' '.join(r['factories'])} | {' '.join(r['moves'])}\n" for r in game()["rounds"])
    )
    done = subprocess.run(
        [sys.executable, *COMMAND[1:], "validate", log, "--json"],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
    )
    assert json.loads(done.stdout)["scores"] == game()["result"]["scores"]


@pytest.mark.parametrize(
    "folder", ["bga", "faience", "melbourne-2020", "melbourne-2023", "melbourne-text", "rmit-2020"]
)
def test_outside_logs_give_their_expected_verdicts_also_once_converted(shared, tmp_path, folder):
    folder = shared / "logs" / folder
    deals = json.loads(path.read_text()) if (path := folder / "expected_deals.json").exists() else {}
    for row in csv.DictReader((folder / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"):
        replayed = azul.replay(folder / row["file"], game=int(row["index"]))
        assert replayed.status == row["status"] and row["scores"] in ("", ",".join(map(str, replayed.scores))), row
        if winners := re.search(r"winners ([\d,]+)", row["note"]):
            assert ",".join(map(str, replayed.winners)) == winners[1]
        if replayed.record:
            azul.write(replayed.record, tmp_path / "converted.json")
            assert verdict(azul.replay(tmp_path / "converted.json")) == verdict(replayed)
            if row["file"] in deals:
                assert [round_.factories for round_ in replayed.record.rounds] == deals[row["file"]]["deals"]
