"""A fault spoils one game, is named at its place, and loses no other."""

import json
import re

import pytest

import azul_records as azul
from tests import logs
from tests.games import game, games

SAMPLES = logs.samples()
ROUND = "Round 1: BBYR KKWW YYYR BRKW RRKW\n3Y3 2K2\n"


def judged(path):
    found = list(azul.validate(path))
    return [each.status for each in found], " ".join(each.errors[0].message for each in found if each.errors)


@pytest.mark.parametrize("format", SAMPLES)
def test_two_files_joined_give_two_games(saved, format):
    data = SAMPLES[format][0]
    assert judged(saved(data + (data.replace(b"\n1,", b"\n2,") if format == "move-list" else data)))[0] == ["valid"] * 2


@pytest.mark.parametrize(("format", "old", "new"), [
    ("bga-text", rb"takes \d", b"takes some"),
    ("rmit", rb"turn \d", b"turn x"),
    ("bga", rb'"fromFactory": \d', b'"fromFactory": 77'),
    ("melbourne-text", rb"takes \d", b"takes some"),
])  # fmt: skip
def test_a_fault_in_the_first_game_leaves_the_next(saved, format, old, new):
    data = SAMPLES[format][0]
    assert judged(saved(re.sub(old, new, data, count=1) + data))[0] == ["unreadable", "valid"]


@pytest.mark.parametrize(
    ("note", "first"),
    [('"nice move', "unreadable"), ('"two\nlines" ', "valid"), ('"' + "a, b, c, d, e\n" * 150 + '"', "valid")],
)
def test_a_quote_in_a_move_list_ends_with_its_cell_or_its_row(tmp_path, note, first):
    azul.write(games(3), path := tmp_path / "games.csv")
    lines = path.read_text().split("\n")
    lines[0], lines[6] = lines[0] + ",note", f"{lines[6]},{note}"
    path.write_text("\n".join(lines))
    statuses, message = judged(path)
    assert statuses == [first, "valid", "valid"]
    assert message == ("Line 7: Cell 12 opens a quote that is not closed." if first == "unreadable" else "")


@pytest.mark.parametrize("indent", [0, 2])
@pytest.mark.parametrize("count", [1, 3])
def test_a_missing_comma_between_rounds_is_one_fault(saved, indent, count):
    text = "\n".join(json.dumps(each, indent=indent) for each in games(count))
    comma = re.search(r"\},\s*\{", text).start() + 1
    statuses, message = judged(saved(text[:comma] + text[comma + 1 :]))
    assert statuses == ["unreadable", "valid", "valid"][:count]
    assert message.startswith(f"Line {text[:comma].count(chr(10)) + 2}:") and "','" in message


def test_an_array_on_one_line_goes_on_after_a_broken_game_or_a_null(saved):
    documents = [{"players": each["players"], **each} for each in games(3)]
    assert judged(saved(json.dumps(documents).replace('"moves":', '"moves"', 1)))[0] == ["unreadable", "valid", "valid"]
    statuses, message = judged(saved(json.dumps([documents[0], None, documents[1]])))
    assert statuses == ["valid", "unreadable", "valid"] and "A game is a JSON object" in message


def test_broken_games_with_a_stray_first_key_and_a_line_of_numbers_count_once_each(saved):
    texts = [json.dumps({"name": "x", **each}, indent=1) for each in games(3)]
    broken = [text.replace('"moves":', '"moves"', 1) for text in texts[:2]]
    assert judged(saved("\n".join([*broken, texts[2]])))[0] == ["unreadable", "unreadable", "valid"]
    assert judged(saved(f"{texts[0]}\n4, 5, 6\n{texts[1]}"))[0] == ["valid", "unreadable", "valid"]


def test_a_closing_comment_stays_with_its_score_sheet(saved):
    text = f"Comment: first\nPlayers: A, B\n{ROUND}Comment: close\n\nPlayers: C, D\n{ROUND}"
    assert [record.comment for record in azul.read(saved(text))] == ["first\nclose", None]


def test_games_under_an_engines_other_output_are_found_in_a_folder(saved):
    path = saved("Starting\nloading\nok\n" + "".join(json.dumps(each) + "\n" for each in games(2)), "logs/out")
    assert judged(path.parent)[0] == ["unreadable", "valid", "valid"]


@pytest.mark.parametrize("end", ["", "\n"])
def test_a_windows_name_at_a_lines_end_is_not_taken_for_a_cut_character(saved, end):
    assert azul.load(saved(f"Players: Lukáš, Tomáš{end}".encode("cp1252"))).names == ["Lukáš", "Tomáš"]


def test_titles_and_dates_above_each_score_sheet_belong_to_it(saved):
    text = "".join(f"Game {day}\nDate: 2026-03-0{day}\nPlayers: A, B\n{ROUND}" for day in (1, 2))
    assert [(record.comment, record.date) for record in azul.read(saved(text))] == [
        ("Game 1", "2026-03-01"),
        ("Game 2", "2026-03-02"),
    ]


def test_a_log_cut_among_its_last_points_says_so(saved):
    text = logs.bga_text(logs.bga_events(game()))
    assert "cut off" in judged(saved(text[: text.rindex("\n", 0, text.rindex("with complete"))]))[1]
    assert judged(saved(text.replace("2 point(s) with complete", "9 point(s) with complete")))[0] == ["invalid"]
    assert "cut off" in judged(saved(SAMPLES["melbourne-text"][0].rstrip().rpartition(b"\n")[0]))[1]
