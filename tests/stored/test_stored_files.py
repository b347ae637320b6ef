"""Files as releases wrote them. They must open, whole, in every later version: never write them again."""

import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import azul_records as azul
from azul_records.batch import reviewer
from azul_records.view.frames import frames_of
from azul_records.view.tree import tree_of

HERE = Path(__file__).parent


def test_a_reviewed_record_opens_and_is_not_reviewed_again(monkeypatch):
    monkeypatch.setattr(reviewer, "grade_game", None)
    replayed = azul.replay(HERE / "reviewed.json.gz")
    assert (replayed.status, replayed.scores, replayed.problems) == ("valid", [60, 54], [])
    assert [player.points_lost for player in azul.review(replayed).by_player] == [47.8, 55.6]


def test_exported_tables_open_and_match_their_record():
    stored, fresh = azul.tables(HERE / "tables"), azul.tables(HERE / "reviewed.json.gz")
    assert list(stored.games.game_key) == list(fresh.games.game_key)
    assert all(
        getattr(stored, name).equals(getattr(fresh, name)) for name in ("players", "rounds", "moves", "placements")
    )


def test_codes_keep_their_meaning_and_their_keys():
    for line in (HERE / "codes.txt").read_text().splitlines():
        code, key = line.split()
        position = azul.Position.parse(code)
        assert (position.code, position.key) == (code, key)


def test_a_record_with_a_start_and_side_lines_opens_with_its_positions_and_training_data(cli, tmp_path):
    replayed = azul.replay(HERE / "started.txt")
    assert (replayed.status, replayed.problems) == ("unfinished", [])
    assert replayed.record.rounds[0].moves[0].variations[1] == ["5K1"]
    for make in (azul.positions, azul.deals):
        stored, fresh = make(HERE / "positions"), make(replayed)
        pd.testing.assert_frame_equal(
            stored.drop(columns="path", errors="ignore"), fresh[stored.columns.drop("path", errors="ignore")]
        )
    assert list(azul.tables(HERE / "positions").games.game_key) == list(azul.tables(replayed).games.game_key)
    cli("export", HERE / "started.txt", "-o", tmp_path, "--format", "npz")
    stored, fresh = np.load(HERE / "training.npz"), np.load(tmp_path / "part-0000001.npz")
    for name in stored:
        np.testing.assert_array_equal(fresh[name], stored[name], strict=True)


OUTDATED = HERE / "reviewed-three.json.gz"


def report(cli, source, tmp_path):
    cli("report", source, "-o", tmp_path / "report.html")
    return (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize("source", [OUTDATED, HERE / "tables-three"])
def test_the_first_engines_review_of_three_players_opens_but_does_not_count(source, cli, tmp_path):
    tables = azul.tables(source)
    assert tables.moves.points_lost.notna().all() and tables.games.review_engine.isna().all()
    page = report(cli, source, tmp_path)
    assert "Points lost a decision" not in page and "1 game has an outdated review" in page


def test_the_first_engines_review_of_three_players_is_marked_and_made_again(cli, tmp_path):
    assert "This review is outdated" in " ".join(frames_of(azul.replay(OUTDATED))[0].warnings)
    redone = cli("review", OUTDATED, "--nodes", 100, "-o", tmp_path / "new.json", "--json")
    assert redone.lines[0]["engine"] == "azul-engine/3" and "outdated" in redone.err
    assert not frames_of(azul.replay(tmp_path / "new.json"))[0].warnings
    assert list(azul.tables(tmp_path / "new.json").games.review_engine) == ["azul-engine/3"]
    page = report(cli, tmp_path / "new.json", tmp_path)
    assert "Points lost a decision" in page and "outdated" not in page


def test_a_review_that_names_its_engine_opens_and_is_not_reviewed_again(monkeypatch):
    monkeypatch.setattr(reviewer, "grade_game", None)
    found = azul.review(HERE / "reviewed-engine-2.json.gz")
    assert found.engine == "azul-engine/2" and len(found.by_player) == 3
    assert list(azul.tables(found.record).moves.chance_lost) == [move.chance_lost for move in found.moves]


@pytest.mark.parametrize(
    ("number", "move", "cause", "lost"),
    [(1, 8, "haul", 3.5), (2, 6, "placement", 3.7), (3, 9, "overflow", 2.7), (4, 2, "unfinished", 5.1)],
)
def test_a_sequels_review_opens_with_its_causes(monkeypatch, number, move, cause, lost):
    monkeypatch.setattr(reviewer, "grade_game", None)
    found = azul.review(HERE / "reviewed-sequels.jsonl.gz", game=number).moves[move - 1]
    assert (found.cause, found.points_lost) == (cause, lost)
    assert sum(part.points for part in found.parts) == pytest.approx(-lost)


FAMILY = {
    "crystal": [16, 50],
    "duel": [57, 84],
    "pavilion": [64, 60],
    "sintra": [53, 43],
    "special-factories": [33, 41],
}


def test_the_familys_records_and_codes_open():
    replayed = {name: azul.replay(HERE / "family" / f"{name}.json.gz") for name in FAMILY}
    assert {name: each.scores for name, each in replayed.items() if not each.problems} == FAMILY
    for line in (HERE / "codes-family.txt").read_text().splitlines():
        name, label, code = line.split()
        assert replayed[name.partition(".")[0]].at(label).code == azul.Position.parse(code).code == code


@pytest.mark.parametrize("game", ["classic", "pavilion", "duel", "sintra"])
def test_the_familys_tables_open_and_match_their_records(game):
    stored, fresh = (azul.tables(HERE / source, game=game) for source in ("tables-family", "family"))
    assert list(stored.games.game_key) == list(fresh.games.game_key) != []
    for name in ("players", "rounds", "moves", "placements"):
        unknown = ["took_marker"] if name == "moves" and game != "classic" else []  # those exports do not tell
        frames = [getattr(tables, name).drop(columns=unknown) for tables in (stored, fresh)]
        pd.testing.assert_frame_equal(*frames)


def test_the_first_releases_csv_tables_are_known_for_an_export(cli, tmp_path):
    shutil.copytree(HERE / "tables-csv", tmp_path / "out")
    assert cli("export", HERE / "reviewed.json.gz", "-o", tmp_path / "out").status == 0


def test_frames_are_not_migrated(tmp_path):
    tables = azul.tables(HERE / "tables")
    del tables.players["start_score"]
    with pytest.raises(azul.UsageError, match="lacks the column start_score"):
        azul.report(tables, tmp_path / "a.json")


def test_a_review_that_names_its_positions_holds_under_other_names(monkeypatch):
    monkeypatch.setattr(reviewer, "grade_game", None)
    document = json.loads((HERE / "reviewed-positions.json").read_text("utf-8"))
    found = azul.review({**document, "players": ["Ann", "Bo"]})
    written = [move["review"] for round_ in document["rounds"] for move in round_["moves"]]
    assert [move.points_lost for move in found.moves] == [review["points_lost"] for review in written]
    assert any("Bo" in move.reason or "Ann" in move.reason for move in found.moves if move.reason)


def test_a_side_line_over_a_round_opens_with_its_scoring_and_its_deal():
    replayed = azul.replay(HERE / "side-line-over-a-round.json")
    assert (replayed.status, replayed.problems) == ("unfinished", [])
    (line,) = tree_of(replayed, with_review_lines=False)[-1].branches
    shown = [(frame.label, frame.position.round, frame.position.scores) for frame in line.frames]
    assert shown == [
        ("1.5~1.1", 1, [0, 0]),
        ("1.5~1.scored2", 1, [2, 1]),
        ("1.5~1.2", 2, [2, 1]),
        ("1.5~1.3", 2, [2, 1]),
    ]


@pytest.mark.parametrize("game", ["pavilion", "duel", "sintra"])
def test_a_sequels_training_data_and_record_from_a_position_mean_what_they_did(game):
    stored = np.load(HERE / f"training-{game}.npz")
    rest = azul.replay(HERE / "started-family.jsonl", game=game)
    assert (stored["format"], rest.status, rest.scores) == (f"azul-{game}-training/1", "valid", FAMILY[game])
    assert np.array_equal(stored["observation"][0], azul.observation(rest.at("start")))
    assert stored["action"][0] == azul.move_to_action(rest.steps[1].played, game=game)


@pytest.mark.parametrize("name", ["mixed.txt", "mixed.csv"])
def test_the_familys_sheets_and_move_lists_open(name):
    found = [(game.record.game, game.problems, game.scores) for game in azul.validate(HERE / name)]
    assert found == [("pavilion", [], [12, 12]), ("duel", [], [7, 5]), ("sintra", [], [8, 4]), ("classic", [], [3, 2])]


def test_queens_gardens_record_sheet_code_tables_and_training_data_open():
    folder = HERE / "garden"
    whole, sheet, rest = (azul.replay(folder / name) for name in ("game.json.gz", "sheet.txt", "rest.json"))
    assert [(each.problems, each.scores) for each in (whole, sheet, rest)] == [([], [116, 106])] * 3
    assert rest.record.start == whole.at(4, 4).code
    stored, fresh = azul.tables(folder / "tables"), azul.tables(whole.record)
    assert list(stored.games.game_key) == list(fresh.games.game_key)
    pd.testing.assert_frame_equal(stored.moves, fresh.moves)
    training = np.load(folder / "training.npz")
    assert np.array_equal(training["observation"][0], azul.observation(rest.at("start")))
    assert training["action"][0] == azul.move_to_action(rest.steps[1].played, game="garden")
