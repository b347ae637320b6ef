"""One test for each way in which real files differ from clean ones."""

import gzip
import json
import os
import subprocess

import pandas as pd
import pytest

import azul_records as azul
from tests import logs
from tests.games import COMMAND, HOSTILE_NAMES, changed, game, games, verdict, with_claims

SAMPLES = logs.samples()
TEXT_FORMATS = [name for name in SAMPLES if not name.startswith("melbourne-20")]
CLEAN = verdict(azul.replay(game()))
RESAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


def statuses(path):
    return [replayed.status for replayed in azul.validate(path)]


@pytest.mark.parametrize("format", TEXT_FORMATS)
@pytest.mark.parametrize("way", RESAVED)
def test_byte_order_mark_utf16_crlf_blank_lines_or_no_last_newline(saved, format, way):
    assert azul.load(saved(RESAVED[way](SAMPLES[format][0].decode()), "a")) == azul.load(saved(SAMPLES[format][0], "b"))


@pytest.mark.parametrize("text", [json.dumps(game(), ensure_ascii=False), SAMPLES["score-sheet"][0].decode()])
def test_windows_1252(saved, cli, text):
    outcome = cli("validate", saved(text.encode("cp1252")), "--json")
    assert outcome.lines[0]["players"] == ["Ján", "Ingrid"] and "Windows-1252" in outcome.err


def test_locale_not_utf8_and_path_with_spaces_and_accents(saved):
    path = saved(game(), "mé hry/partie č. 1.json")
    locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    line = json.loads(
        subprocess.run(
            [*COMMAND, "validate", path.parent, "--json"], env=locale, capture_output=True, check=True
        ).stdout
    )
    assert (line["status"], line["players"], line["path"]) == ("valid", ["Ján", "Ingrid"], str(path))


def test_loose_spelling_of_moves_walls_and_scores(saved):
    clean, loose = game(wall="gray"), game(wall="gray")
    moves, scores = loose["rounds"][0]["moves"], loose["result"]["scores"]
    moves[:2], scores[:], loose["rules"]["wall"] = (
        [moves[0].lower(), " ".join(moves[1])],
        [float(scores[0]), str(scores[1])],
        "grey",
    )
    assert azul.load(saved(loose)) == azul.load(clean)


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize("between", ["", "\n"])
def test_games_run_together(saved, indent, between):
    assert statuses(saved(between.join(json.dumps(each, indent=indent) for each in games(3)))) == ["valid"] * 3


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize("name", ["game", "game.csv", "game.json.gz"])
def test_wrong_or_missing_extension(saved, format, name):
    replayed = azul.replay(saved(SAMPLES[format][0], name))
    assert (replayed.status, replayed.scores) == ("valid", SAMPLES[format][1])


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize(
    "broken", ["oops", '{"format": "azul-record/1", "rounds": [', '{"format": "azul-record/1" "players"}']
)
def test_one_broken_line_among_many(saved, place, broken):
    lines = [json.dumps(each) for each in games(4)]
    found = list(azul.validate(saved("\n".join([*lines[:place], broken, *lines[place:]]))))
    assert [each.status for each in found] == ["valid"] * place + ["unreadable"] + ["valid"] * (4 - place)
    assert found[place].problems[0].file_line == place + 1


@pytest.mark.parametrize("form", ["lines", "array", "gzip"])
def test_cut_off_inside_a_game_or_its_gzip_stream(saved, form):
    data = (json.dumps(games(20), indent=1) if form == "array" else "\n".join(map(json.dumps, games(20)))).encode()
    *before, last = azul.validate(saved((gzip.compress(data) if form == "gzip" else data)[:-400]))
    assert len(before) > 10 and {each.status for each in before} == {"valid"}
    assert last.status == "unreadable" and "cut off" in last.problems[0].message


@pytest.mark.parametrize(
    "content", [{"format": "azul-record/1", "players": ["A", "B"], "rounds": []}, "Players: A, B\n"]
)
def test_players_but_no_moves(saved, content):
    assert verdict(azul.replay(saved(content))) == ("unfinished", [0, 0], [], [])


def test_illegal_move_then_legal_ones():
    document = game()
    document["rounds"][1]["moves"].insert(2, "9B1")
    replayed = azul.replay(document)
    assert (verdict(replayed)[3], replayed.steps[-1].label) == ([("no-such-factory", 2, 3)], "2.2")


def test_score_for_scores(saved):
    (problem,) = azul.replay(saved(json.dumps(game()).replace('"scores"', '"score"', 1))).problems
    assert (problem.code, problem.round) == ("unknown-key", 1) and 'Did you mean "scores"?' in problem.message
    (problem,) = azul.replay(saved(SAMPLES["score-sheet"][0].decode().replace("Scores:", "Scorse:", 1))).problems
    assert (problem.code, problem.round) == ("unknown-key", 1) and 'Did you mean "Scores"?' in problem.message


@pytest.mark.parametrize(
    ("typed", "date"),
    [("14 March 2026", "2026-03-14"), ("14.3.2026", "2026-03-14"), ("01/02/2026", None), ("2026-02-30", None)],
)
def test_unrated_or_a_date_as_people_type_it(saved, typed, date):
    replayed = azul.replay(saved({**game(), "date": typed}))
    assert (replayed.status, replayed.record.date, [p.code for p in replayed.problems]) == (
        "valid",
        date,
        [] if date else ["bad-metadata"],
    )
    unrated = azul.replay({**game(), "players": [{"name": "A", "rating": "unrated"}, "B"]})
    assert verdict(unrated) == (*CLEAN[:3], [("bad-metadata", None, None)])


def test_counts_players_from_0(saved):
    for content in (
        changed(with_claims(game()), ("rounds", 0, "moves", 0, "player"), 0),
        "round,player,from,color,line\n1,0,1,B,1\n",
    ):
        assert "count from 1, not from 0" in azul.replay(saved(content)).errors[0].message


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('"rounds": [],', "Line 4: Broken JSON at column 1: a trailing comma"),
        ("// none", "Line 3: Broken JSON at column 1: a comment"),
    ],
)
def test_trailing_comma_or_comment(saved, line, words):
    assert (
        words
        in azul.replay(saved('{"format": "azul-record/1",\n"players": ["A", "B"],\n' + line + "\n}")).errors[0].message
    )


def test_same_or_hostile_names(saved, cli, tmp_path):
    twins = cli("replay", saved({**game(), "players": ["Ann", "Ann"]}), "--at", "1.1").out
    assert "Ann (seat 1)" in twins and "Ann (seat 2)" in twins
    path = saved({**game(players="greedy " * 4), "players": HOSTILE_NAMES})
    shown = cli("replay", path, "--all").out
    assert "\x1b" not in shown and "[red]" in shown and "李明\\x1b[31m" in shown
    cli("export", path, "-o", tmp_path / "tables")
    assert list(pd.read_csv(tmp_path / "tables/players.csv")["name"]) == ["'=1+1", *HOSTILE_NAMES[1:]]


@pytest.mark.parametrize("write", [lambda events: json.dumps(logs.bga_packets(events)), logs.bga_text])
def test_board_game_arena_undo_or_end_between_take_and_placement(saved, write):
    events = list(logs.bga_events(game()))
    last_take = max(place for place, event in enumerate(events[:60]) if event[0] == "tilesSelected")
    replayed = azul.replay(saved(write(events[: last_take + 1])))
    assert replayed.status == "unfinished"
    assert replayed.steps[-1].position.boards == azul.replay(game()).at(replayed.steps[-1].label).boards


@pytest.mark.parametrize("format", SAMPLES)
@pytest.mark.parametrize("name", ["out.json", "out.txt", "out.csv"])
def test_converted_and_saved(saved, cli, tmp_path, format, name):
    path = saved(SAMPLES[format][0])
    assert cli("convert", path, "-o", tmp_path / name).status == 0
    before, after = azul.replay(path), azul.replay(tmp_path / name)
    assert verdict(after) == verdict(before)
    assert all(getattr(after.record, field) == getattr(before.record, field) for field in ("source", "rules", "result"))


@pytest.mark.parametrize("content", ["eggs\nmilk\n", ""])
def test_shopping_list_or_empty(saved, cli, content):
    path = saved(content, "folder/list.txt")
    assert "The formats known are: azul-record, faience" in azul.replay(path).errors[0].message
    saved(game(), "folder/game.json")
    outcome = cli("validate", path.parent)
    assert outcome.status == 0 and "Skipped 1 file" in outcome.err and "list.txt" in outcome.err


def test_csv_with_semicolons_title_empty_rows_case_and_color_names(saved, cli):
    colors, rows = dict(zip("BYRKW", ["Blue", "YELLOW", "red", "black", "teal"], strict=True)), []
    for round_number, round_ in enumerate(with_claims(game())["rounds"], 1):
        for move in round_["moves"]:
            (source, color, line), deal = move["move"], " ".join(round_["factories"]) * (move is round_["moves"][0])
            name = game()["players"][move["player"] - 1]
            rows += [
                f"{round_number};{name};{source.lower()};{colors[color]};{line};{deal};ok",
                ";;;;;;",
            ]
    outcome = cli(
        "validate",
        saved("\n".join(["Club night;;", "", "Round;PLAYER;From;Colour;Line;Factories;Mood", *rows])),
        "--json",
    )
    assert [outcome.lines[0][key] for key in ("status", "scores", "players")] == [*CLEAN[:2], ["Ján", "Ingrid"]]
    assert '"mood" was ignored' in outcome.err
