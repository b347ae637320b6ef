import json
import time

import pytest

import azul_records as azul
from azul_records.web import board, practice
from azul_records.web.refusals import Refusal
from tests.games import ROOT, games, games_of, minimax, resumed
from tests.reviews import reviewed

STORED = ROOT / "tests/stored"


def ask(call, player="Ingrid"):
    return call("puzzle", board.Pupil, player=player)


def answer(call, asked, move):
    puzzle = asked["puzzle"]
    return call("answer", board.Answer, player=asked["player"], key=puzzle["key"], turn=puzzle["turn"], move=move)


def review_of(asked):
    round_number, move = map(int, asked["puzzle"]["label"].split("."))
    return azul.load(STORED / "reviewed.json.gz").rounds[round_number - 1].moves[move - 1]


def test_a_missed_puzzle_comes_back_and_progress_outlives_the_run(client, monkeypatch):
    call = client(STORED / "reviewed.json.gz")
    worst = ask(call)
    mistakes = azul.review(STORED / "reviewed.json.gz").by_player[1].biggest_mistakes
    assert worst["puzzle"]["label"] == f"{mistakes[0].round}.{mistakes[0].move}" and not worst["isSample"]
    verdict = answer(call, worst, mistakes[0].played)
    assert not verdict["isRight"] and verdict["lines"]["The best line"]["moves"] == mistakes[0].line
    assert verdict["lines"]["The game's move"]["moves"][0] == mistakes[0].played
    for _ in range(2):
        asked = ask(call)
        assert asked["puzzle"]["key"] != worst["puzzle"]["key"]
        assert answer(call, asked, review_of(asked).review["best"])["isRight"]
    again = ask(client(STORED / "reviewed.json.gz"))
    assert (again["puzzle"]["key"], again["solved"], ask(call, "Ján")["solved"]) == (worst["puzzle"]["key"], 2, 0)
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 4 * 86_400)
    assert ask(call)["solved"] == 0


def test_any_move_within_a_point_of_the_best_is_right(client, tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "_NODES", 20_000)
    costs = set()
    for document in games(12, "greedy random"):
        review = azul.review(resumed(document, azul.replay(document).steps[-7].label), nodes=20_000, jobs=1)
        azul.write(review.record, tmp_path / "a.json")
        call = client()
        for puzzle in call.board._practice.puzzles_of(call.board.library.games()[0]):
            mistake = next(move for move in review.moves if f"{move.round}.{move.move}" == puzzle.label)
            position = azul.replay(review.record).at(mistake.round, mistake.move - 1)
            for move in position.legal_moves() if mistake.exact else ():
                cost = minimax(position, position.player) - minimax(position.play(move), position.player)
                costs.add(cost)
                verdict = call("answer", board.Answer, player=puzzle.player, key=puzzle.key, turn=0, move=str(move))
                assert verdict["isRight"] == (cost <= 1)
        if {0, 1, 2} <= costs:
            break
    assert {0, 1, 2} <= costs


def test_damaged_progress_is_named_and_left_alone(client, saved):
    path = saved("{oops", ".azul-records/practice.json")
    with pytest.raises(Refusal, match="cannot be read"):
        ask(client())
    assert path.read_text() == "{oops"


def test_stored_progress_and_a_stored_recording_open(client, saved, monkeypatch):
    saved((STORED / "practice.json").read_bytes(), ".azul-records/practice.json")
    monkeypatch.setattr(time, "time", lambda: 1_798_200_000)
    call = client(STORED / "reviewed.json.gz", STORED / "recording.json")
    assert ask(call)["solved"] == 1
    state = call.open(call.rows(text="recording")[0]["id"])
    assert state["mode"] == "record" and "14 tiles to go" in state["game"]["frames"][-1]["text"][1]


@pytest.mark.parametrize("how", ["on the board", "in the file"])
def test_puzzles_and_their_progress_follow_a_renamed_player(client, tmp_path, how):
    record = azul.load(STORED / "reviewed.json.gz")
    azul.write(record, tmp_path / "a.json")
    call = client()
    first = ask(call)
    answer(call, first, review_of(first).review["best"])
    if how == "on the board":
        assert call.change(call.open(), "rename", at="1.1", names=["Ján", "Inga"], date="")["isReviewed"]
    else:
        text = (tmp_path / "a.json").read_text("utf-8")
        (tmp_path / "a.json").write_text(text.replace('"Ingrid"', '"Inga"'), "utf-8")
    asked = ask(client(), "Inga")
    assert (asked["player"], asked["solved"], dict(asked["players"])["Inga"]) == (
        "Inga",
        1,
        dict(first["players"])["Ingrid"],
    )


def test_a_mistake_that_was_corrected_is_no_puzzle_and_the_earlier_ones_stay(client, tmp_path):
    review = azul.review(STORED / "reviewed.json.gz")
    mistakes = [move for move in review.moves if move.reason]
    corrected = mistakes[3]
    azul.write(review.record, tmp_path / "a.json")
    call = client()
    state = call.change(call.open(), "play", at=f"{corrected.round}.{corrected.move - 1}", moves=[corrected.best])
    state = call.change(state, "promote", at=state["cursor"])
    puzzles = call.board._practice.puzzles_of(call.board.library.get(state["id"]))
    assert [puzzle.label for puzzle in puzzles] == [f"{move.round}.{move.move}" for move in mistakes[:3]]


def test_an_answer_from_a_second_tab_does_not_count(client, tmp_path):
    call = client(STORED / "reviewed.json.gz")
    asked = ask(call)
    answer(call, asked, review_of(asked).review["best"])
    assert "does not count" in answer(call, asked, review_of(asked).review["best"])["frame"]["text"][-1]
    answer(call, asked, None)
    (card,) = json.loads((tmp_path / ".azul-records/practice.json").read_text("utf-8"))["players"]["Ingrid"].values()
    assert (card["streak"], card["turn"]) == (1, 1)


def test_mistakes_are_counted_by_cause_and_practice_keeps_to_one(client, saved):
    documents = [document | {"players": ["Ann", "Ben"]} for document in games(3)[::2]]
    for document in documents:
        labels = [step.label for step in azul.replay(document).steps if step.player == 2 and step.move < 3]
        reviewed(document, labels[:3], ["gift", "overflow", "overflow"])
    saved(documents)
    call = client()
    habits = call("player", board.Spelling, spelling="Ben")["habits"]
    assert [(each["cause"], each["mistakes"], each["points"]) for each in habits] == [
        ("overflow", 4, 14),
        ("gift", 2, 7),
    ]
    assert (ask(call, "Ben")["habits"], ask(call, "Ben")["total"]) == (habits, 6)
    asked = call("puzzle", board.Pupil, player="Ben", cause="gift")
    assert (asked["total"], asked["puzzle"]["label"][0]) == (2, "1")


@pytest.mark.parametrize("name", ["pavilion", "duel", "sintra", "garden"])
def test_a_sequels_puzzle_offers_its_moves_and_scores_its_lines(name, client, saved):
    document = reviewed(games_of(name, 1, "Ann=greedy Ben=greedy")[0], ["1.3"])
    position = azul.replay(document).at(1, 2)
    saved(document)
    call = client()
    asked = ask(call)
    assert {choice["name"] for choice in asked["puzzle"]["choices"]} == set(position.legal_moves())
    entry = document["rounds"][0]["moves"][2]
    missed = answer(call, asked, position.choice(entry["move"]))
    assert missed["frame"]["verdict"][0] == "Not that one: −3.5 points, −30% to win."
    for line in missed["lines"].values():
        shown = call("line", board.Preview, code=position.code, names=["Ann", "Ben"], prefix="", number=3, **line)
        assert shown["frames"][-1]["kind"] == "scoring"
    assert answer(call, asked, entry["review"]["best"])["isRight"]
