"""A library over the years: one entry for a game, its players, its queue, and what is removed."""

import json
import random
import re
import shutil
import threading
import time

import pytest

import azul_records as azul
from azul_records.batch import reviewer
from azul_records.core.writing import to_document
from azul_records.web import board
from azul_records.web.importing import import_games
from azul_records.web.refusals import Refusal
from tests.games import EXAMPLES, ROOT, cut_short, game, games, games_of

STORED = ROOT / "tests/stored"


@pytest.fixture(autouse=True)
def quick_reviews(monkeypatch):
    monkeypatch.setattr(reviewer, "DEFAULT_NODES", 50)


def comments_in(state):
    moves = [move for round_ in json.loads(state["record"])["rounds"] for move in round_["moves"]]
    return [move["comment"] for move in moves if "comment" in move]


def annotate(call, id, words, at="1.1"):
    return call.change(call.open(id), "annotate", at=at, comment=words, mark=None)


def review(call, **selection):
    queued = call("review", board.Selection, **selection)["queued"]
    call.finish_reviews()
    return queued


def report(call, **selection):
    name = call("report", board.Selection, **selection)["name"]
    while not call("progress", board.Watch)["reports"][0]["isDone"]:
        time.sleep(0.05)
    return call.board.reports.finished(name).page.decode()


def between(first, second, date, seed):
    """A game that `first` wins."""
    document = game(players="greedy random", seed=seed)
    assert document["result"]["winners"] == [1]
    return {**document, "players": [first, second], "date": date}


@pytest.mark.parametrize("seed", range(2))
def test_each_game_is_listed_once_with_its_notes_and_review_whatever_is_done(client, saved, tmp_path, seed):
    chance = random.Random(seed)
    documents = [{**document, "event": f"event{number}"} for number, document in enumerate(games(6))]
    saved(documents[:3], "club.jsonl")
    listed = {0, 1, 2}
    comments = {number: {} for number in range(6)}
    names = {number: document["players"] for number, document in enumerate(documents)}
    reviewed = set()
    ids = {}
    removals = {}
    call = client()
    for step in range(60):
        action = chance.choice(["import", "import", "review", "rename", "comment", "remove", "undo", "move", "restart"])
        number = chance.randrange(6)
        id = call.rows(text=f"event{number}")[0]["id"] if number in listed else None
        if action == "import":
            chosen = chance.sample(range(6), 2)
            assert call.add(*(documents[each] for each in chosen)).added == len(set(chosen) - listed)
            listed.update(chosen)
            removals = {key: each for key, each in removals.items() if each not in chosen}
        elif action == "undo" and removals:
            key, number = removals.popitem()
            call("restore", board.Keyed, key=key)
            listed.add(number)
        elif action in ("move", "restart"):
            call.board.close()
            if action == "move":
                path = chance.choice(sorted(tmp_path.glob("[!.]*.json*")))
                path.rename(path.with_stem(f"moved {step}"))
            call = client()
        elif id and action == "review":
            assert review(call, ids=[id]) == (number not in reviewed)
            reviewed.add(number)
        elif id and action == "rename":
            names[number] = [f"Ann {step}", "Ben"]
            call.change(call.open(id), "rename", at="1.1", names=names[number], date="")
        elif id and action == "comment":
            at = f"1.{chance.randint(1, 3)}"
            comments[number][at] = chance.choice([f"note {step}", ""])
            annotate(call, id, comments[number][at], at)
        elif id and action == "remove":
            removals[call("remove", board.Selection, ids=[id])["key"]] = number
            listed.remove(number)
        rows = {int(row["event"][-1]): row for row in call.rows()}
        assert (set(rows), len(call.rows())) == (listed, len(listed))
        for number, row in rows.items():
            assert ids.setdefault(number, row["id"]) == row["id"]
            assert (row["names"], row["is_reviewed"]) == (names[number], number in reviewed)
            text = call.board.library.get(row["id"]).shown.text
            assert comments_in({"record": text}) == [words for _, words in sorted(comments[number].items()) if words]
    assert f"From {len(listed)} finished games" in report(call)


def test_a_library_of_an_earlier_release_opens_whole_with_each_game_once(client, tmp_path):
    shutil.copytree(STORED / "library", tmp_path, dirs_exist_ok=True)
    call = client()
    rows = call.rows()
    assert [row["event"] for row in rows] == ["twice", "untouched", "promoted", "commented"]
    assert [(row["copies"], row["is_reviewed"]) for row in rows] == [(2, True), (1, False), (2, False), (3, True)]
    assert comments_in(call.open(rows[3]["id"])) == ["first copy"]
    assert "variations" in call.open(rows[2]["id"])["record"]
    assert import_games(call.board.library, (tmp_path / "club.jsonl").read_bytes(), "a", "1").added == 0
    call("remove", board.Selection, ids=[rows[2]["id"]])
    assert [row["event"] for row in client().rows()] == ["twice", "untouched", "commented"]


def test_a_stored_catalog_keeps_its_meaning(client, saved, tmp_path):
    shutil.copytree(STORED / "library", tmp_path, dirs_exist_ok=True)
    saved((STORED / "library.json").read_bytes(), ".azul-records/library.json")
    call = client()
    call.finish_reviews()
    assert [(row["event"], row["is_reviewed"]) for row in call.rows()] == [
        ("twice", True), ("promoted", True), ("commented", True)
    ]  # fmt: skip
    assert [row["event"] for row in call.rows(added="spring", player="Jan")] == ["twice"]
    assert call.rows()[0]["names"] == ["Ingrid", "Jan"]
    call("restore", board.Keyed, key="gone")
    assert len(call.rows()) == 4


def test_a_damaged_catalog_is_named_and_left_alone(client, saved):
    path = saved("{oops", ".azul-records/library.json")
    saved(game(), "a.json")
    call = client()
    assert "library.json cannot be read" in call("games", board.Search)["remarks"][0]
    with pytest.raises(Refusal, match="cannot be read"):
        call("remove", board.Selection)
    assert path.read_text() == "{oops" and len(client().rows()) == 1


def test_a_game_added_again_brings_its_notes_and_keeps_the_librarys_names(client, tmp_path):
    call = client()
    (id,) = call.add(game()).ids
    annotate(call, id, "ours")
    theirs = to_document(azul.review(game(), nodes=50).record) | {"players": ["X", "Y"]}
    theirs["rounds"][0]["moves"][0]["comment"] = "theirs"
    imported = call.add(theirs)
    assert (imported.ids, imported.added, imported.enriched, imported.different) == ([id], 0, 1, 1)
    record = azul.load(tmp_path)
    assert (record.rounds[0].moves[0].comment, record.names) == ("ours\ntheirs", ["Ján", "Ingrid"])
    assert call.rows()[0]["is_reviewed"] and call.add(theirs).enriched == 0


def test_a_mended_file_that_is_added_again_replaces_the_wrong_claims(client):
    call = client()
    call.add({**game(), "result": {"scores": [1, 2]}})
    call.add(game())
    assert [row["status"] for row in call.rows()] == ["valid"]


@pytest.mark.parametrize("name", ["classic", "pavilion", "duel", "sintra", "garden"])
def test_a_game_is_the_same_in_every_format_and_another_deal_is_not(client, tmp_path, name):
    for suffix in ("json", "txt", "csv"):
        azul.write(games_of(name, 2), tmp_path / f"games.{suffix}")
    assert [row["copies"] for row in client().rows()] == [3, 3]


def test_a_corrected_game_keeps_its_id_and_two_new_games_are_two(client, saved):
    saved([json.loads((EXAMPLES / "faults/color-on-wall.json").read_text("utf-8"))], "club.jsonl")
    call = client()
    before = call.open()
    assert call.change(before, "mend")["id"] == before["id"]
    assert [(row["id"], row["status"]) for row in client().rows()] == [(before["id"], "valid")]
    wanted = {"mode": "record", "players": ["A", "B"]}
    assert call.create(**wanted)["id"] != call.create(**wanted)["id"] and len(client().rows()) == 3


def test_a_whole_import_is_removed_and_brought_back(client, saved, tmp_path):
    path = saved(games(2), "mine.jsonl")
    before = path.read_bytes()
    call = client()
    assert call.add(*games(60), request="spring").added == 58
    for _ in range(2):  # as when the reply was lost
        call("remove", board.Selection, filter={"added": "spring"}, request="once")
    assert len(client().rows()) == len(list(azul.read(tmp_path))) == 2
    call("remove", board.Selection)
    assert not client().rows() and path.read_bytes() == before
    assert call("restore", board.Keyed, key="once")["notice"] == "58 games are back."
    assert client()("games", board.Search, filter={"added": "spring"})["total"] == 58


def test_a_player_is_one_name_and_a_search_forgives(client, saved):
    pairs = [("Ann", "Bjørn"), ("Anna", "Zoë"), ("Joanne", "Ann"), ("Bjorn", "Zoë")]
    saved([between(*pair, f"2026-01-0{day}", day) for day, pair in enumerate(pairs, 1)])
    call = client()
    assert [len(call.rows(text=text)) for text in ("ann", "Bjorn", "BJØRN", "zoe")] == [3, 2, 2, 2]
    assert [row["date"] for row in call.rows(player="Ann")] == ["2026-01-03", "2026-01-01"]
    assert [name for name, _ in call("selected", board.Selection)["players"]] == [
        "Ann", "Anna", "Bjorn", "Bjørn", "Joanne", "Zoë"
    ]  # fmt: skip
    with pytest.raises(Refusal, match="played each other"):
        call("merge", board.Spelling, spelling="Joanne", name="Ann")
    call("merge", board.Spelling, spelling="Bjorn", name="Bjørn")
    assert len(client().rows(player="Bjørn")) == 2
    assert "From 2 finished games" in report(call, player="Bjørn")
    call("merge", board.Spelling, spelling="Bjorn")
    assert len(client().rows(player="Bjørn")) == 1


def test_a_rating_follows_the_results_in_the_order_of_their_dates(client, saved):
    saved([between("Ben", "Ann", "2026-02-01", 1), between("Ann", "Ben", "2026-01-01", 2), *games_of("duel", 1)])
    page = client()("player", board.Spelling, spelling="Ann")
    (standing,) = page["standings"]
    # 24 × 0.5 for the first; then she is expected to score 1 / (1 + 10^(-24/400)) = 0.534, and loses 12.8.
    assert standing["history"] == [["2026-01-01", 1512], ["2026-02-01", 1499]]
    assert (standing["wins"], page["opponents"]) == (1, [{"name": "Ben", "ahead": 1, "level": 0, "behind": 1}])


def test_the_queue_puts_the_open_game_first_outlives_a_restart_and_stops(client, saved, tmp_path, monkeypatch):
    may_go_on = threading.Event()
    graded = []
    grade_game = reviewer.grade_game

    def held(replayed, nodes, threads, on_move):
        while not may_go_on.wait(0.01):
            on_move(0)
        graded.append(replayed.record.id)
        return grade_game(replayed, nodes, threads, on_move)

    monkeypatch.setattr(reviewer, "grade_game", held)
    short = [{**cut_short(each, 0, 2), "id": f"short{number}"} for number, each in enumerate(games(3))]
    saved([*short, *games(2, quirks=("flat-floor",))])
    call = client()
    assert call("review", board.Selection)["refused"] == 2
    call("stop", board.Nothing)
    assert call("progress", board.Watch)["reviews"]["waiting"] == 0
    assert call("review", board.Selection)["queued"] == call("review", board.Selection)["queued"] == 3
    call.open(call.rows(text="short0")[0]["id"])
    call.board.close()
    time.sleep(0.1)
    assert not list(tmp_path.glob("*.json"))
    may_go_on.set()
    call = client()
    call.finish_reviews()
    assert graded == ["short0", "short2", "short1"] and len(call.rows(reviewed=True)) == 3 and len(call.rows()) == 5


def test_a_report_takes_mixed_games_and_wrong_scores_and_says_what_it_leaves_out(client, saved):
    saved([*games(2), {**game(seed=9), "result": {"scores": [1, 2]}}, *games_of("duel", 1)])
    saved((EXAMPLES / "faults/color-on-wall.json").read_bytes(), "fault.json")
    call = client()
    page = report(call)
    assert "From 3 finished games" in page and "Azul Duel" in page
    assert call("progress", board.Watch)["reports"][0]["title"] == "Everyone, 4 games (without 1 with a fault)"
    with pytest.raises(Refusal, match="Open one to mend it"):
        call("report", board.Selection, filter={"text": "fault"})


def test_messages_speak_of_the_board(client, tmp_path):
    shutil.copytree(EXAMPLES / "faults", tmp_path, dirs_exist_ok=True)
    call = client()
    link = import_games(call.board.library, b"https://en.boardgamearena.com/table?table=1\n", "Pasted text", "1")
    assert "copy the log from its chat window" in link.remarks[0]
    sheet = (EXAMPLES / "games/score-sheet.txt").read_text("utf-8").replace("Players: ", "Players: Zoë Müller-")
    said = import_games(call.board.library, sheet.encode("cp1252"), "a.txt", "2").remarks
    assert "not UTF-8" in said[0]
    for row in call.rows(status="invalid"):
        said.append(row["problem"])
        if row["status"] == "invalid":
            said += [frame["text"][0] for frame in call.open(row["id"])["game"]["frames"] if frame["kind"] == "fault"]
    assert len(said) > 20 and not [words for words in said if re.search(r" --[a-z]|: [a-z]+(-[a-z]+)+$", words)]


def noted(**notes):
    document = game()
    document["rounds"][0]["moves"][0] = {"move": document["rounds"][0]["moves"][0], **notes}
    return document


def continued(call, id, place):
    state = call.open(id)
    move = azul.replay(json.loads(state["record"])).at("end").legal_moves()[place]
    return call.change(state, "play", at=state["game"]["frames"][-1]["id"], moves=[str(move)])


def test_two_copies_on_disk_show_all_their_notes_and_one_that_is_deleted_stays_away(client, saved):
    first, second = (str(move) for move in azul.replay(game()).at(1, 0).legal_moves()[:2])
    ours = noted(comment="good", variations=[[first]]) | {"comment": "ours", "meta": {"a": 1}}
    theirs = noted(comment="not good", mark="?", variations=[[second]]) | {"comment": "theirs", "meta": {"b": 2}}
    theirs |= {"event": "Cup", "players": [{"name": "X", "rating": 7}, "Y"], "rules": {"wall": "standard"}}
    theirs["rounds"][1]["comment"] = "a round"
    saved(ours, "ours.json")
    saved([theirs, noted(variations=5)], "theirs.jsonl")
    call = client()
    (row,) = call.rows()
    shown = json.loads(call.open()["record"])
    move = shown["rounds"][0]["moves"][0]
    assert (move["comment"], move["mark"], move["variations"]) == ("good\nnot good", "?", [[first], [second]])
    assert (shown["comment"], shown["event"], shown["meta"]) == ("ours\ntheirs", "Cup", {"a": 1, "b": 2})
    assert (shown["players"][0], shown["rounds"][1]["comment"]) == ({"name": "Ján", "rating": 7}, "a round")
    annotate(call, row["id"], "")
    assert comments_in(client().open()) == []


def test_a_backup_is_listed_apart_and_outlives_the_games_removal(client, saved):
    saved([cut_short(game(), 0, 2)], "club.jsonl")
    call = client()
    id = call.rows()[0]["id"]
    backup = continued(call, id, 0)["record"]
    newest = continued(call, id, 0)["record"]
    saved(json.dumps(json.loads(backup) | {"event": "backup"}), "backup.json")
    call = client()
    assert len(call.rows()) == 2 and call.open(id)["record"] == newest
    call("remove", board.Selection, ids=[id])
    assert [row["event"] for row in client().rows()] == ["backup"]


def test_a_recorded_game_that_comes_back_as_a_score_sheet_is_the_same(client, saved, tmp_path):
    saved(game() | {"meta": {"azul-board/1": {"game": "0" * 20}}}, "recorded.json")
    azul.write(game(), tmp_path / "sheet.txt")
    assert [(row["id"], row["copies"]) for row in client().rows()] == [("0" * 20, 2)]


def test_an_edit_waits_until_the_library_is_read(client, saved, tmp_path):
    saved(games(300), "a.jsonl")
    saved(cut_short(game(), 0, 2), "z.json")
    call = client()
    state = call.open(call.rows(text="z.json")[0]["id"])
    call.board = board.Board([], tmp_path)
    changed = call.change(state, "annotate", at="1.1", comment="hello", mark=None)
    assert (changed["id"], changed["notice"]) == (state["id"], None)


def test_a_correction_under_way_outlives_its_original_being_added_again(client):
    call = client()
    (id,) = call.add(game()).ids
    other = next(
        move for move in azul.replay(game()).at(1, 0).legal_moves() if move[0] != game()["rounds"][0]["moves"][0][0]
    )
    before = call.change(call.open(), "correct", at="1.0", move=str(other))
    assert before["game"]["status"] == "invalid" and call.add(game()).different == 1
    assert call.open(id)["record"] == before["record"]


def test_no_file_is_moved_where_the_removal_cannot_be_noted(client, saved, monkeypatch):
    path = saved(game(), "a.json")
    call = client()

    def full(path):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("azul_records.web.catalog.whole_file", full)
    with pytest.raises(OSError, match="No space"):
        call("remove", board.Selection)
    assert path.exists()


def test_an_unclear_date_is_refused_and_the_old_one_stays(opened):
    call, state = opened(game() | {"date": "2026-03-01"})
    with pytest.raises(Refusal, match="year first"):
        call.change(state, "rename", at="1.1", names=["A", "B"], date="3/4/2026")
    assert call.open()["date"] == "2026-03-01"
    assert call.change(state, "rename", at="1.1", names=["A", "B"], date="14 March 2026")["date"] == "2026-03-14"


def test_undated_games_keep_their_order_when_they_are_removed_and_added_again(client):
    call = client()
    first, second = games(2)
    ids = call.add(first, request="1").ids + call.add(second, request="2").ids
    call("remove", board.Selection, ids=ids[:1])
    call.add(first, request="3")
    assert [row["id"] for row in call.rows()] == ids[::-1]


@pytest.mark.parametrize("slip", ["winner", "no bonuses", "two miscounts"])
def test_the_true_scores_mend_a_slip_and_the_claim_stays_as_a_note(opened, slip):
    document = game()
    truth = game()["result"]
    if slip == "winner":
        document["result"]["winners"] = [3 - truth["winners"][0]]
        claim = f"winner: {document['players'][2 - truth['winners'][0]]}."
    elif slip == "no bonuses":
        document["result"] = {"scores": document["rounds"][-1]["scores"]}
        claim = "final scores: {} – {}.".format(*document["result"]["scores"])
    else:
        document["rounds"][1]["scores"] = [98, 1]
        document["rounds"][3]["scores"] = [2, 99]
        claim = "round 2: 98 – 1; round 4: 2 – 99."
    call, state = opened(document)
    assert state["canRescore"]
    shown = call.change(state, "rescore")["game"]
    assert shown["comment"].endswith(claim)
    assert [(row["status"], row["scores"]) for row in call.rows()] == [("valid", truth["scores"])]
