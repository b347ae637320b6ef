import duckdb
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import azul_records as azul
from azul_records.games.classic.tabulation.columns import SCHEMAS
from tests.games import EXAMPLES, ROOT, cut_short, game, games, mixed, with_claims, without_deals

DEAL = ["BBYR", "KKWW", "YYYR", "BRKW", "RRKW"]


@settings(max_examples=15)
@given(st.integers(0, 999), st.integers(2, 4), st.sampled_from(["standard", "gray"]))
def test_the_identities_hold(seed, seats, wall):
    tables = azul.tables(games(3, "greedy " + "random " * (seats - 1), seed, wall))
    finished = tables.games.game[tables.games.status == "valid"]
    players = tables.players[tables.players.game.isin(finished)].set_index(["game", "player"])

    def total(frame, column):
        return frame.groupby(["game", "player"])[column].sum().reindex(players.index, fill_value=0)

    bonuses = players.row_bonus + players.column_bonus + players.color_bonus
    assert (players.score == players.wall_points - players.floor_penalty + players.floor_forgiven + bonuses).all()
    assert (total(tables.moves, "wall_points") == players.wall_points).all() and (
        total(tables.placements, "points") == players.wall_points
    ).all()
    assert (
        total(tables.moves, "floor_penalty") + total(tables.rounds, "tiling_penalty") == players.floor_penalty
    ).all()
    assert (players.groupby("game").win_share.sum().round(9) == 1).all() and (
        tables.moves.least_to_floor <= tables.moves.to_floor
    ).all()
    if wall == "standard":
        assert (total(tables.moves, "projected_gain") == players.wall_points - players.floor_penalty).all()


def test_a_few_moves_worked_out_on_paper():
    record = {
        "format": "azul-record/1",
        "players": ["A", "B"],
        "rounds": [{"factories": DEAL, "moves": ["3Y2", "2K3", "CRF"]}],
    }
    moves = azul.tables(record).moves
    columns = [
        "taken",
        "to_line",
        "to_floor",
        "least_to_floor",
        "took_marker",
        "legal_moves",
        "floor_penalty",
        "marker_penalty",
        "projected_gain",
    ]
    assert moves[columns].to_numpy().tolist() == [
        [3, 2, 1, 0, False, 84, 1, 0, 0],
        [2, 2, 0, 0, False, 78, 0, 0, 0],
        [1, 0, 1, 0, True, 60, 3, 1, -3],
    ]
    assert moves.wall_points.isna().tolist() == [True, False, False] and moves.moves_left.isna().all()


def test_types_do_not_depend_on_the_games_and_what_is_unknown_is_null():
    full, blind, empty = azul.tables(game()), azul.tables(without_deals(game())), azul.tables([])
    for name in SCHEMAS:
        assert (
            getattr(full, name).dtypes.to_dict()
            == getattr(blind, name).dtypes.to_dict()
            == getattr(empty, name).dtypes.to_dict()
        )
        assert "object" not in map(str, getattr(full, name).dtypes) and not set(SCHEMAS[name].names) & set(
            dir(pd.DataFrame)
        )
    assert blind.moves[["legal_moves", "least_to_floor"]].isna().all(axis=None)
    assert azul.tables(game(wall="gray")).moves.projected_gain.isna().all()


def test_bad_games_are_counted_and_keep_their_numbers():
    tables = azul.tables(
        [EXAMPLES / "faults/schema.json", game(), EXAMPLES / "faults/deal-size.json", cut_short(game())]
    )
    assert (list(tables.games.game), list(tables.games.status), tables.left_out) == (
        [2, 4],
        ["valid", "unfinished"],
        {"unreadable": 1, "invalid": 1},
    )


def test_the_key_depends_on_deals_and_moves_alone_and_never_changes():
    keys = azul.tables([game(), {**with_claims(game()), "players": ["x", "y"]}, game(seed=1)]).games.game_key
    assert keys[0] == keys[1] != keys[2]
    fixed = {"format": "azul-record/1", "players": ["A", "B"], "rounds": [{"factories": DEAL, "moves": ["3Y2"]}]}
    assert azul.tables(fixed).games.game_key[0] == "183b78cad3233879"


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_exports_read_back(cli, saved, tmp_path, monkeypatch, format):
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", "1")
    paths = [
        saved(mixed(8), "a.jsonl"),
        saved({**without_deals(game()), "date": "2026-03-14T10:00:00+02:00"}, "b.json"),
    ]
    assert cli("export", *paths, "-o", tmp_path / "out", "--format", format).status == 0
    tables = azul.tables(paths)
    files = f"{tmp_path}/out/moves.csv" if format == "csv" else f"{tmp_path}/out/moves/*.parquet"
    assert duckdb.sql(f"select sum(wall_points) from '{files}'").fetchall()[0][0] == tables.moves.wall_points.sum()
    if format == "parquet":
        assert pd.read_parquet(tmp_path / "out/games").date.max() == pd.Timestamp("2026-03-14 08:00")
        for name in SCHEMAS:
            pd.testing.assert_frame_equal(getattr(azul.tables(tmp_path / "out"), name), getattr(tables, name))


def test_every_column_is_documented():
    text = (ROOT / "docs/tables.md").read_text("utf-8")
    assert [name for schema in SCHEMAS.values() for name in schema.names if f"`{name}`" not in text] == []
