"""A grade counts for the position and the move that it was made for, whatever the players are called."""

import gzip
import json
import re
from copy import deepcopy
from functools import cache

import numpy as np
import pytest

import azul_records as azul
from azul_records.batch import reviewer
from azul_records.core.writing import to_document
from azul_records.view.frames import frames_of
from tests.games import ROOT, cut_short, game

STORED = ["reviewed", "reviewed-engine-2"]
KEPT = 4  # moves before the one that is changed


@cache
def _reviewed():
    return to_document(azul.review(game(players="greedy random"), nodes=300).record)


def reviewed(name="new"):
    if name == "new":
        return deepcopy(_reviewed())
    return json.loads(gzip.decompress((ROOT / f"tests/stored/{name}.json.gz").read_bytes()))


def moves_of(document):
    return [move for round_ in document["rounds"] for move in round_["moves"]]


def with_a_move_changed(document):
    """Its first round, in which one move sends its tiles to the floor. The takes after it stay legal."""
    first = {key: document["rounds"][0][key] for key in ("factories", "moves")}
    move = first["moves"][KEPT]
    assert move["move"][2] != "F"
    move["move"] = move["move"][:2] + "F"
    for each in first["moves"]:
        each.pop("to_floor", None)
    return {"format": document["format"], "players": document["players"], "rounds": [first]}


def graded(document):
    return list(azul.tables(document).moves.grade.notna())


def test_after_a_changed_move_only_the_earlier_grades_count_anywhere(cli, saved, tmp_path):
    document = with_a_move_changed(reviewed())
    path = saved(document)
    expected = [number < KEPT for number in range(len(moves_of(document)))]
    assert graded(document) == list(azul.positions(document).points_lost.notna()) == expected
    found = cli("find", path, "--where", "grade is not null", "--json")
    assert len(found.lines) == KEPT and "1 game has changed since the review" in found.err
    cli("export", path, "--format", "npz", "-o", tmp_path / "npz")
    assert list(np.load(tmp_path / "npz/part-0000001.npz")["best_action"] >= 0) == expected
    frames = frames_of(azul.replay(path))
    assert [frame.label for frame in frames if frame.review] == [f"1.{number + 1}" for number in range(KEPT)]
    assert f"{len(expected) - KEPT} grades no longer hold" in frames[0].warnings[0]
    cli("find", path, "--where", f"move_number = {KEPT + 1}", "-o", tmp_path / "cut.json")
    assert not any(graded(tmp_path / "cut.json"))
    assert all(graded(azul.review(path, nodes=100).record))


@pytest.mark.parametrize("name", ["new", *STORED])
@pytest.mark.parametrize("change", ["move", "deal", "rules"])
def test_no_grade_outlives_a_change_of_its_position(name, change):
    document = reviewed(name)
    if change == "move":
        document = with_a_move_changed(document)
    elif change == "rules":
        document["rules"] = {"quirks": ["no-bonuses"]}
        del document["result"]
    else:
        taken = {move["move"][0] for move in moves_of(document)[:2]}
        document = cut_short(document, 0, 2)
        factories = document["rounds"][0]["factories"]
        untouched = next(index for index in range(len(factories)) if str(index + 1) not in taken)
        factories[untouched] = "WWWW" if factories[untouched] != "WWWW" else "KKKK"
    assert graded(document) and not any(graded(document)[KEPT if change == "move" else 0 :])


def test_a_report_counts_no_game_that_is_graded_only_in_part(cli, saved, tmp_path):
    document = reviewed()
    last = moves_of(document)[-1]
    last["review"]["position"] = "of another"
    cli("report", saved(document), "-o", tmp_path / "report.json")
    report = json.loads((tmp_path / "report.json").read_bytes())
    assert report["outdated_reviews"] == 1 and "loss" not in {finding["id"] for finding in report["findings"]}


def test_luck_is_unknown_once_a_deal_has_lost_its_review():
    document = reviewed()
    assert azul.tables(document).players.luck.notna().all()
    document["rounds"][2]["moves"][0]["review"]["position"] = "of another"
    assert azul.tables(document).players.luck.isna().all()


def renamed(text, old, new):
    return re.sub("|".join(map(re.escape, old)), lambda name: new[old.index(name[0])], text)


@pytest.mark.parametrize("name", ["new", *STORED])
@pytest.mark.parametrize("how", ["by hand", "by alias"])
def test_a_review_outlives_new_names_and_uses_them(cli, saved, tmp_path, monkeypatch, name, how):
    document = reviewed(name)
    before = azul.review(document)
    monkeypatch.setattr(reviewer, "grade_game", None)
    old = before.record.names
    new = ["red", "{1}", "Åse"][: len(old)]
    path = tmp_path / "renamed.json"
    if how == "by hand":
        path = saved({**document, "players": new})
    else:
        aliases = [f"--alias={one}={other}" for one, other in zip(old, new, strict=True)]
        cli("convert", saved(document), "-o", path, *aliases)
        assert not any(name in path.read_text("utf-8") for name in old)
    reasons = [move.reason for move in before.moves if move.reason]
    expected = [renamed(reason, old, new) for reason in reasons]
    assert [move.reason for move in azul.review(path).moves if move.reason] == expected != reasons
    assert [frame.review.reason for frame in frames_of(azul.replay(path)) if frame.is_mistake] == expected
    assert all(graded(path))


@pytest.mark.parametrize("name", ["new", *STORED])
def test_the_rest_of_a_game_keeps_its_grades(cli, saved, tmp_path, name):
    cli("find", saved(reviewed(name)), "--where", "round_number = 2 and move_number = 3", "-o", tmp_path / "cut.json")
    assert set(graded(tmp_path / "cut.json")) == {True}


def test_an_earlier_releases_grades_hold_in_a_game_that_went_on():
    document = json.loads((ROOT / "tests/stored/reviewed-part.json").read_text("utf-8"))
    count = len(moves_of(document))
    document["rounds"][-1]["moves"].append(str(azul.replay(document).at("end").legal_moves()[0]))
    assert graded(document) == [True] * count + [False]


def test_a_quick_review_in_the_output_does_not_pass_for_a_full_one(cli, saved, tmp_path):
    source = saved(cut_short(game(), 0, 2))
    for options, nodes in ((["--nodes", 50], 50), ([], 200_000)):
        cli("review", source, "-o", tmp_path / "out.json", *options)
        assert azul.load(tmp_path / "out.json").rounds[0].moves[0].review["nodes"] == nodes
