"""Files as releases wrote them. They must open, whole, in every later version: never write them again."""

from pathlib import Path

import numpy as np
import pandas as pd

import azul_records as azul
from azul_records.analysis import grading

HERE = Path(__file__).parent


def test_a_reviewed_record_opens_and_is_not_reviewed_again(monkeypatch):
    monkeypatch.setattr(grading, "grade_game", None)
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
