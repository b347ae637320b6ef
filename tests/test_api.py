"""The Python API with the values and slips of real callers."""

import dataclasses
import datetime
import io
from concurrent.futures import ThreadPoolExecutor

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import azul_records as azul
from azul_records.games.classic.tabulation.columns import SCHEMAS
from tests.games import cut_short, game, games, mixed, undeclared, without_deals

DEAL = ["BBBB", "YYYY", "RRRR", "KKKK", "WWWB"]
MOVES = ["1B4", "2Y4", "3R5", "4K5", "5W3", "CB1"]


def test_replayed_games_keep_their_place_and_quirks_as_a_source(saved):
    first, last = undeclared(games(2, quirks=("free-marker",)))
    path = saved([first, {"format": "x"}, last])
    assert azul.tables(path).left_out == {"unreadable": 1, "invalid": 2}
    direct = azul.tables(path, quirks=["free-marker"])
    judged = list(azul.validate(path, quirks=["free-marker"]))
    again = azul.tables(judged)
    pd.testing.assert_frame_equal(again.games, direct.games)
    assert again.left_out == direct.left_out == {"unreadable": 1}
    assert azul.tables(judged[2]).games["game_index"].tolist() == [azul.replay(judged[2]).index] == [3]


def test_dates_and_numpy_values_are_written_as_json(tmp_path):
    azul.write({**game(), "date": datetime.date(2026, 3, 14), "meta": {"seed": np.int64(3)}}, tmp_path / "a.json")
    record = azul.load(tmp_path / "a.json")
    assert (record.date, record.meta) == ("2026-03-14", {"seed": 3})
    assert "type object" in azul.replay({**game(), "meta": {"x": object()}}).errors[0].message


def test_a_source_without_games_does_not_pass(tmp_path):
    with pytest.raises(azul.NoUsableGame):
        list(azul.validate(tmp_path))
    with pytest.raises(azul.NoUsableGame):
        azul.diagnose({"format": "x"})


@pytest.mark.parametrize("call", [
    lambda: azul.charts.floor_losses("games.jsonl"),
    lambda: azul.charts.score_race(azul.tables(game()).moves),
    lambda: azul.best_moves(azul.replay(game())),
    lambda: azul.best_moves(azul.Position.start(2).deal(DEAL), nodes=0.5),
    lambda: azul.tables(game(), player=1),
    lambda: azul.write(game(), io.StringIO()),
    lambda: azul.replay(game()).at("end", 1),
    lambda: azul.review(game(), jobs=-1),
    lambda: azul.Position.start(2).deal([[0, 1, 2, 3]] * 5),
    lambda: azul.Recorder(2, date="some day"),
    lambda: azul.Recorder(2).legal_moves(["1B1"]),
])  # fmt: skip
def test_a_wrong_argument_is_a_usage_error(call):
    with pytest.raises(azul.UsageError):
        call()


def test_other_spellings_of_an_argument_mean_the_same():
    position = azul.Position.start(np.int64(2)).deal([list(tiles.lower()) for tiles in DEAL])
    assert position == azul.Position.start(2).deal(DEAL)
    assert azul.replay(game(), quirks=None).status == "valid"


def played(**options):
    recorder = azul.Recorder(["A", "B"], **options)
    recorder.deal(DEAL)
    for move in MOVES:
        recorder.move(move)
    return recorder


@pytest.mark.parametrize("fault", [lambda recorder: recorder.deal(DEAL), lambda recorder: recorder.scores()])
def test_the_recorder_keeps_a_fault_at_a_rounds_end(fault):
    early = azul.Recorder(2)
    early.deal(DEAL)
    for recorder, code in ((early, "round-incomplete"), (played(wall="gray"), "column-illegal")):
        with pytest.raises(azul.RecordError) as error:
            fault(recorder)
        assert error.value.code == code and azul.replay(recorder.record).errors == [error.value.problem]


def test_the_recorder_refuses_calls_that_a_record_has_no_place_for():
    recorder = played(quirks="free-marker", tiles={"B": 19})
    assert (recorder.record.rules.quirks, recorder.record.rules.tiles) == (["free-marker"], {"B": 19})
    with pytest.raises(azul.UsageError, match="as a list"):
        recorder.scores({1: 2, 2: 2})
    recorder.scores(np.array([2, 2]))
    with pytest.raises(azul.UsageError, match="within a round"):
        recorder.move("1B1")
    recorder.result(ending="conceded", winners=[1])
    with pytest.raises(azul.UsageError, match="has its result"):
        recorder.deal(DEAL)
    assert azul.replay(recorder.record).status == "unfinished"


def test_a_date_filter_chooses_the_same_games_from_an_export(cli, saved, tmp_path):
    path = saved({**game(), "date": "2026-03-14T23:30:00-05:00"})
    cli("export", path, "-o", tmp_path / "parts", "--format", "parquet")
    for source in (path, tmp_path / "parts"):
        assert [len(azul.tables(source, **{key: "2026-03-15"}).games) for key in ("since", "until")] == [1, 1]
        assert len(azul.tables(source, until="2026-03-14").games) == 0


def test_pandas_reads_parquet_with_the_documented_types(cli, saved, tmp_path):
    path = saved([*mixed(4), cut_short(game()), without_deals(game())])
    cli("export", path, "-o", tmp_path / "parts", "--format", "parquet")
    for name in SCHEMAS:
        read, built = pd.read_parquet(tmp_path / "parts" / name), getattr(azul.tables(path), name)
        assert read.dtypes.map(str).to_dict() == built.dtypes.map(str).to_dict()


@pytest.mark.parametrize("name", ["players", "rounds", "moves", "placements"])
def test_tables_with_part_of_a_game_are_refused(name, tmp_path):
    tables = azul.tables([*games(2), cut_short(game())])
    azul.report(tables, tmp_path / "whole.json")
    with pytest.raises(azul.UsageError, match="whole games"):
        azul.report(dataclasses.replace(tables, **{name: getattr(tables, name).iloc[1:]}), tmp_path / "part.json")


@pytest.mark.parametrize("others", [{}, {"x": "y"}])
def test_aliases_follow_chains_and_swap_in_circles(others):
    record = {**game(), "players": ["a", "b"]}
    assert azul.tables(record, aliases={"a": "b", "b": "a", **others}).players["name"].tolist() == ["b", "a"]
    assert azul.tables(record, aliases={"a": "c", "c": "d", **others}).players["name"].tolist() == ["d", "b"]


def test_charts_drawn_in_threads_leave_the_settings_alone():
    tables, before = azul.tables(games(3)), dict(matplotlib.rcParams)
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda _: azul.charts.floor_losses(tables, Figure().subplots()), range(9)))
    assert dict(matplotlib.rcParams) == before
