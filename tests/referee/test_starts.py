"""Records that start from a position."""

import json
import re

import pytest

import azul_records as azul
from tests.games import changed, every_kind, game, games, resumed, verdict, with_claims


@pytest.mark.parametrize("document", every_kind(), ids=range(len(every_kind())))
def test_a_game_cut_anywhere_and_resumed_ends_alike(document):
    whole = azul.replay(document)
    for index, step in list(enumerate(whole.steps))[:: 1 + len(whole.steps) // 70]:
        rest = azul.replay(resumed(document, step.label))
        assert (rest.status, rest.scores, rest.winners) == (whole.status, whole.scores, whole.winners), rest.problems
        assert [(each.round, each.position.boards) for each in rest.steps] == [
            (each.round, each.position.boards) for each in whole.steps[index:]
        ]


def test_without_bag_and_lid_the_real_deals_pass_and_an_impossible_one_does_not():
    for document in games(3, "greedy random greedy random"):
        for label in ("1.9", "2.3", "2.end", "3.0"):
            rest = resumed(document, label)
            rest["start"] = rest["start"].partition("/bag")[0]
            assert verdict(azul.replay(rest))[:3] == verdict(azul.replay(document))[:3]
    rest["rounds"][1]["factories"] = ["BBBB"] * 9
    assert [(problem.code, problem.round) for problem in azul.replay(rest).errors] == [("deal-impossible", 4)]


@pytest.mark.parametrize(("path", "value", "code", "place", "pointer", "words"), [
    (("rounds", 0, "moves", 1), "9B1", "no-such-factory", (3, 2), "/rounds/0/moves/1", "no factory 9"),
    (("rounds", 1, "scores", 0), 99, "score-mismatch", (4, None), "/rounds/1/scores/0", "99"),
    (("rounds", 1, "factories", 0), "B", "deal-size", (4, None), "/rounds/1/factories", "17 tiles"),
    (("rounds", 1, "note"), "x", "unknown-key", (4, None), "/rounds/1/note", "note"),
    (("rounds", 0, "bag"), 1, "supply-mismatch", (3, None), "/rounds/0/bag", "holds 40"),
    (("rounds", 0, "first"), 3, "wrong-player", (3, None), "/rounds/0/first", "seat 3"),
    (("rounds", 1, "moves", 0), "1G1", "schema", (None, None), "/rounds/1/moves/0", "Move 1 of round 4"),
    (("rounds", 0, "factories"), [""] * 5, "schema", (None, None), "/rounds/0/factories", "dealt already"),
    (("start",), "r3p1/x", "bad-start", (None, None), "/start", "0 boards"),
    (("players",), ["A", "B", "C"], "bad-start", (None, None), "/start", "2 boards"),
    (("rules",), {"wall": "gray"}, "bad-start", (None, None), "/start", "/gray"),
    (("rules",), {"tiles": {"B": 3}}, "bad-start", (None, None), "/start", "/tiles:3.20.20.20.20"),
])  # fmt: skip
def test_a_fault_is_placed_by_the_true_round_and_the_records_own_pointer(
    cli, saved, path, value, code, place, pointer, words
):
    document = changed(resumed(game(), "3.4"), path, value)
    problem = azul.replay(document).problems[0]
    assert (problem.code, (problem.round, problem.move), problem.pointer) == (code, place, pointer)
    assert words in problem.message and code in cli("validate", saved(document)).out
    assert code in "".join(cli("replay", saved(document))[1:])


def test_a_slip_is_mended_in_its_own_round(cli, saved):
    document = resumed(game(), "3.4")
    meant = document["rounds"][1]["moves"][0]
    document["rounds"][1]["moves"][0] = "9" + meant[1:]
    suggestion = cli("validate", saved(document), "--json").lines[0]["suggestion"]
    assert (suggestion["round"], suggestion["pointer"], suggestion["meant"]) == (4, "/rounds/1/moves/0", meant)


def starts():
    labels = ("1.0", "2.5", "2.end", "end")
    documents = [resumed(each, label) for each in every_kind()[::2] for label in labels]
    last_move = [step.label for step in azul.replay(game()).steps if step.position.phase == "tiling"][-1]
    unplayed = {"format": "azul-record/1", "players": ["A", "B"], "start": documents[1]["start"], "rounds": []}
    return [*documents, resumed(game(), last_move), resumed(with_claims(game()), "3.3"), unplayed]


@pytest.mark.parametrize("name", ["a.json", "a.txt", "a.csv"])
def test_every_form_keeps_the_start(tmp_path, name):
    records = list(azul.read([*starts(), {**resumed(game(), "3.4"), "start": "r3p1/ wrong # code"}]))
    azul.write(records, tmp_path / name)
    assert list(azul.read(tmp_path / name)) == records


def test_a_sheet_and_a_list_number_the_rounds_from_the_start(tmp_path, saved):
    document = resumed(game(), "3.4")
    azul.write(document, tmp_path / "a.txt")
    azul.write(document, tmp_path / "a.csv")
    sheet = (tmp_path / "a.txt").read_text("utf-8")
    assert f"Start: {document['start']}\nRound 3:\n" in sheet and "Extra" not in sheet
    assert (tmp_path / "a.csv").read_text("utf-8").splitlines()[1].startswith("1,3,")
    assert azul.load(saved(sheet.replace("Start:", "Code:"))).start == document["start"]
    assert '"Start:"' in azul.replay(saved(sheet.replace("Start:", "Board:"))).problems[0].message
    assert "Round 3 should come next" in azul.replay(saved(sheet.replace("Round 3", "Round 1"))).problems[0].message


def test_every_command_reads_them(cli, saved, tmp_path):
    path = saved(starts())
    assert cli("validate", path).status == cli("diagnose", path).status == 0
    assert cli("replay", path, "-o", tmp_path / "a.html").status == 0
    assert cli("export", path, "-o", tmp_path / "tables", "--positions").status == 0
    for number in (2, 3, 4, len(starts()) - 2, len(starts())):
        assert cli("replay", path, "--game", number, "--all").status == 0
        assert cli("replay", path, "--game", number, "-o", tmp_path / "a.svg").status == 0
        assert cli("report", saved(starts()[number - 1], "one.json"), "-o", tmp_path / "a.html").status == 0


def test_replay_prints_the_code_and_says_which_positions_there_are(cli, saved):
    document = resumed(game(), "3.4")
    assert f"\nCode: {document['start']}\n" in cli("replay", saved(game()), "--at", "3.4").out
    assert f"\nCode: {document['start']}\n" in cli("replay", saved(document), "--at", "3.0").out
    assert "goes from 3.0 to end" in cli("replay", saved(document), "--at", "1.1").err


def test_tables_hold_the_rest_of_the_game():
    whole = azul.tables(game())
    rest = azul.tables([resumed(game(), "3.4"), resumed(game(), "end")])
    columns = ["round_number", "player", "notation", "wall_points", "moves_left", "floor_penalty"]
    expected = whole.moves.query("round_number > 3 or (round_number == 3 and move_number > 4)")[columns]
    assert rest.moves[columns].equals(expected.reset_index(drop=True))
    assert list(rest.games.round_count) == [len(game()["rounds"]) - 2, 0] and rest.games.game_key.is_unique
    assert list(rest.players.start_score[:2]) == game()["rounds"][1]["scores"]
    gains = "wall_points - floor_penalty + floor_forgiven + row_bonus + column_bonus + color_bonus"
    assert rest.players.eval(f"score == start_score + {gains}").all()


def test_a_review_covers_the_moves_and_is_not_taken_for_another_starts(cli, saved):
    document = resumed(game(), "4.4")
    review = azul.review(document, nodes=300)
    assert (review.moves[0].round, review.moves[0].move, review.deals[0].round) == (4, 1, 5)
    assert "round 4" in str(review) and "reviewed before" in cli("review", saved_record(review, saved)).err
    handicap = json.loads(saved_record(review, saved).read_text("utf-8"))
    handicap["start"] = re.sub(r"/\d+:", "/90:", handicap["start"], count=1)
    del handicap["result"]
    for round_ in handicap["rounds"]:
        del round_["scores"]
    assert azul.review(handicap, nodes=300).moves[0].win_chances[0] > 0.99 > review.moves[0].win_chances[0]


def saved_record(review, saved):
    azul.write(review.record, path := saved("", "reviewed.json"))
    return path


def test_reports_keep_them_out_of_whole_game_figures_and_say_so(cli, saved, tmp_path):
    def report(source, name):
        outcome = cli("report", source, "-o", tmp_path / name)
        assert outcome.status == 0
        return (tmp_path / name).read_text("utf-8")

    parts = [resumed(each, "3.4") for each in games(5, seed=1)]
    both = saved([*games(12), *parts], "both.jsonl")
    cli("export", both, "-o", tmp_path / "tables", "--format", "parquet")
    alone = json.loads(report(saved(games(12)), "a.json"))
    for source in (both, tmp_path / "tables"):
        numbers = json.loads(report(source, "a.json"))
        assert [(player["games"], player["wall"]) for player in numbers.pop("set_positions")] == [(5, "standard")] * 2
        assert numbers == {**alone, "left_out": {"from a set position": 5}}
    page = report(saved(parts), "a.html")
    wins = azul.tables(games(5, seed=1)).players.query("name == 'Ján'").win_share.sum()
    assert "5 games start from a set position" in page and f">Ján</th><td>{wins / 5:.0%}" in page
    assert cli("report", saved(parts), "-o", tmp_path / "a.pdf").status == 0


def test_a_recorder_starts_from_a_code():
    document = resumed(game(), "3.4")
    recorder = azul.Recorder(document["players"], start=document["start"])
    for round_ in document["rounds"]:
        if "factories" in round_:
            recorder.deal(round_["factories"])
        for move in round_["moves"]:
            recorder.move(move)
        recorder.scores(round_["scores"])
    assert azul.replay(recorder.record).scores == game()["result"]["scores"]
    with pytest.raises(azul.UsageError, match="2 boards"):
        azul.Recorder(3, start=document["start"])


def test_an_opener_that_the_code_leaves_out_comes_from_the_record():
    step = next(
        each
        for each in azul.replay(game()).steps
        if each.position.marker_holder and each.round == 3 and each.position.player != each.position.opener
    )
    document = resumed(game(), step.label)
    document["start"] = re.sub(r"o\dm\d", "", document["start"])
    document["rounds"][0]["first"] = step.position.opener
    assert (azul.replay(document).status, azul.replay(document).at("start").opener) == ("valid", step.position.opener)
    with pytest.raises(azul.UsageError, match="must name that seat"):
        azul.Position.parse(document["start"] + "/fixed-opener")


def test_a_quirk_that_makes_the_start_impossible_is_refused(cli, saved, tmp_path):
    label = next(step.label for step in azul.replay(game()).steps if step.position.marker_holder)
    document = resumed(game(), label)
    (problem,) = azul.replay(document, quirks=["free-marker"]).problems
    assert problem.code == "bad-start" and "With free-marker" in problem.message
    options = ("--player", "greedy", "--player", "greedy", "--quirk", "free-marker", "-o", tmp_path / "a.jsonl")
    assert "line 1: With free-marker" in cli("simulate", *options, "--openings", saved(document["start"], "codes")).err
