"""Files as version 0.1 wrote them. They must open, whole, in every later version: never write them again."""

from pathlib import Path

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
