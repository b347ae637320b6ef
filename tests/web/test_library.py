import gzip
import json
import os
import shutil
import subprocess
import sys
import threading

import pytest

import azul_records as azul
from azul_records.batch import reviewer
from azul_records.core.writing import to_document
from azul_records.web import board, importing
from azul_records.web.importing import import_games
from azul_records.web.refusals import Refusal
from tests.games import EXAMPLES, cut_short, game, games


def files_beside(path):
    return [each for each in path.parent.iterdir() if each.is_file()]


def comment(call, state, words="hello"):
    return call.change(state, "annotate", at="1.1", comment=words, mark=None)


def first_comment(path):
    return azul.load(path).rounds[0].moves[0].comment


def test_the_list_searches_filters_and_pages(client, saved):
    saved(games(45), "bots.jsonl")
    saved({**cut_short(game(players="greedy " * 3)), "event": "Spring Cup"}, "club/cup.json")
    saved((EXAMPLES / "faults/color-on-wall.json").read_bytes(), "fault.json")
    saved("milk, eggs", "shopping.txt")
    saved(json.dumps(game(seed=99)) + "\n{broken\n", "broken.jsonl")
    call = client()
    assert call("games", board.Search)["total"] == 49 and len(call("games", board.Search, offset=40)["rows"]) == 9
    for wanted in ({"text": "cup SPRING"}, {"players": 3}, {"status": "unfinished"}):
        assert [row["place"] for row in call.rows(**wanted)] == [os.path.join("club", "cup.json")]
    assert sorted(row["problem"][:7] for row in call.rows(status="invalid")) == ["Line 2:", "Round 3"]
    assert call("games", board.Search, filter={"text": "bots"}, order="oldest")["rows"][0]["scores"] == game()[
        "result"
    ]["scores"] and not call.rows(reviewed=True)
    assert "shopping.txt: skipped" in " ".join(call("games", board.Search)["remarks"])


def test_our_own_record_is_saved_in_place_with_all_that_it_held(client, saved):
    document = {**game(), "seed": 7, "meta": {"big": 10**30}}
    path = saved(document, "mine.json")
    path.chmod(0o640)
    mode = path.stat().st_mode
    call = client()
    state = comment(call, call.open())
    document["rounds"][0]["moves"][0] = {"move": document["rounds"][0]["moves"][0], "comment": "hello"}
    assert json.loads(path.read_text("utf-8")) == document and state["notice"] is None
    assert files_beside(path) == [path] and path.stat().st_mode == mode


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl", "a.json.gz", "array.json", "read-only.json"])
def test_any_other_file_is_never_overwritten(client, tmp_path, name):
    azul.write(games(2) if name == "array.json" else game(), tmp_path / name)
    if name == "read-only.json":
        (tmp_path / name).chmod(0o444)
    before = (tmp_path / name).read_bytes()
    call = client()
    count = len(call.rows())
    state = comment(call, comment(call, call.open()), "again")
    (copy,) = set(tmp_path.glob("[!.]*")) - {tmp_path / name}
    assert (tmp_path / name).read_bytes() == before and first_comment(copy) == "again"
    assert len(client().rows()) == count and "again" in client().open(state["id"])["record"]


@pytest.mark.parametrize("cause", ["disk", "tab", "removed"])
def test_a_file_that_changed_elsewhere_is_kept_and_so_is_the_change(client, saved, cause):
    path = saved(game(), "mine.json")
    call = client()
    stale = call.open()
    if cause == "tab":
        comment(call, call.open(), "the other tab")
    elif cause == "removed":
        path.unlink()
    else:
        times = path.stat()
        path.write_bytes(path.read_bytes().replace(b"Ingrid", b"Sigrid"))
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    before = path.exists() and path.read_bytes()
    state = comment(call, stale, "mine")
    assert (path.exists() and path.read_bytes()) == before and "changed elsewhere" in state["notice"]
    assert first_comment(path.with_name(state["place"])) == "mine"


def test_a_save_that_fails_leaves_the_file_whole(client, saved, monkeypatch):
    path = saved(game(), "mine.json")
    before = path.read_bytes()
    call = client()

    def full(number):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        comment(call, call.open())
    assert path.read_bytes() == before and files_beside(path) == [path]


def test_anything_that_we_read_can_be_added_once_and_faults_show_their_line(client, tmp_path):
    library = client().board.library
    sheet = (EXAMPLES / "games/score-sheet.txt").read_bytes()
    assert import_games(library, gzip.compress(sheet), "a", "1").added == 1
    imported = import_games(library, sheet + b"Players: A, B\nRound 1: BBBB\n3G2 1B1\n", "a", "1")
    assert (imported.added, imported.known, imported.faults[0].excerpt) == (0, 1, "3G2 1B1")
    assert [each.status for each in azul.validate(tmp_path)] == ["valid"]


def test_a_review_joins_the_edits_made_during_and_after_it(client, saved, monkeypatch):
    begun, edited, grade_game = threading.Event(), threading.Event(), reviewer.grade_game
    monkeypatch.setattr(reviewer, "grade_game", lambda *given: begun.set() or (edited.wait(60) and grade_game(*given)))
    path = saved(cut_short(game(), 0, 4), "mine.json")
    call = client()
    state = call.open()
    call("review", board.Selection, ids=[state["id"]])
    assert begun.wait(120)
    state = comment(call, state, "during")
    edited.set()
    call.finish_reviews()
    state = call.change(state, "annotate", at="1.2", comment="after", mark="!")
    moves = azul.load(path).rounds[0].moves
    assert [move.comment for move in moves[:2]] == ["during", "after"] and all(move.review for move in moves)
    assert state["isReviewed"] and files_beside(path) == [path]


def test_a_mend_is_offered_and_applied(client, tmp_path):
    shutil.copy(EXAMPLES / "faults/color-on-wall.json", tmp_path)
    call = client()
    state = call.open()
    assert "three yellow from factory 4 to line 2" in call("mend", board.OneGame, id=state["id"])["message"]
    assert call.change(state, "mend")["cursor"] == "3.4" and azul.replay(tmp_path).status == "valid"


def test_a_copy_stands_for_the_game_that_was_edited_even_after_its_file_changed_or_an_undo(client, saved):
    saved([{**game(), "id": "edited"}], "many.jsonl")
    call = client()
    opened = call.open()
    saved([{**game(seed=1), "id": "other"}, {**game(), "id": "edited"}], "many.jsonl")
    call.open()
    state = comment(call, opened)
    state = call.change(state, "undo")
    assert "hello" not in state["record"] and (len(call.rows(text="edited")), len(call.rows(text="other"))) == (1, 1)


def test_a_review_of_other_moves_is_not_taken_as_current(client, saved):
    document = to_document(azul.review(cut_short(game(), 0, 2), nodes=100).record)
    last = document["rounds"][0]["moves"][1]
    last["move"] = next(move for move in azul.replay(game()).at(1, 1).legal_moves() if move[:2] != last["move"][:2])
    saved(document, "a.json")
    state = client().open()
    frames = state["game"]["frames"]
    assert not state["isReviewed"] and "review" not in frames[-1] and "has changed" in frames[0]["warnings"][0]


def test_an_upload_is_bounded_once_unpacked_and_white_space_does_not_stall_it(client, monkeypatch):
    library = client().board.library
    padded = json.dumps(game()).encode() + b" " * 2**21
    assert import_games(library, padded, "a", "1").added == 1
    monkeypatch.setattr(importing, "_MOST_BYTES", 2**20)
    with pytest.raises(Refusal, match="too much"):
        import_games(library, gzip.compress(gzip.compress(padded)), "a", "1")


def test_a_list_made_during_a_scan_says_so_even_if_the_scan_then_ends(client, monkeypatch):
    call = client()
    library = call.board.library
    library._scanning.acquire()
    monkeypatch.setattr(library, "games", lambda: (library.is_scanning and library._scanning.release()) or [])
    assert call("games", board.Search)["isScanning"]


def test_numpy_and_numba_are_imported_before_the_first_thread_starts(tmp_path):
    program = """
import pathlib, sys, threading
from azul_records.web.board import Board
threading.Thread.start = lambda thread: sys.exit(not {"numpy", "numba"} <= sys.modules.keys())
Board([], pathlib.Path(sys.argv[1]))
sys.exit("no thread was started")
"""
    assert subprocess.run([sys.executable, "-c", program, tmp_path]).returncode == 0
