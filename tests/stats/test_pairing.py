"""Reports take games on the same deals together."""

import json
import math

import pytest

import azul_records as azul
from tests.games import games, without_deals


def player_rows(source, tmp_path):
    azul.report(source, tmp_path / "report.json")
    return {row["name"]: row for row in json.loads((tmp_path / "report.json").read_text())["players"]}


def width(figure):
    return figure["high"] - figure["low"]


def test_games_on_the_same_deals_share_a_deal_key():
    keys = azul.tables([*games(4, "greedy random"), without_deals(games(1)[0])]).games.deal_key
    assert keys[0] == keys[1] != keys[2] == keys[3] and keys.isna().tolist() == [False] * 4 + [True]


def test_a_reports_interval_comes_from_the_pairs(tmp_path):
    documents = games(200, "lookahead greedy")
    tables = azul.tables(documents)
    players = tables.players.merge(tables.games[["game", "deal_key"]])
    by_pair = players[players.name == "greedy"].groupby("deal_key").win_share.mean()
    expected = 2 * 1.96 * by_pair.std() / math.sqrt(len(by_pair))
    assert width(player_rows(documents, tmp_path)["greedy"]["win_rate"]) == pytest.approx(expected, rel=0.03)


def test_luck_that_cancels_narrows_the_win_rate_and_the_rating_across_chunks(tmp_path, monkeypatch):
    """One deterministic player under two names wins exactly one game of each pair."""
    players = {"a": lambda position: position.legal_moves()[0], "b": lambda position: position.legal_moves()[0]}
    records = azul.simulate(players, 40).records
    paired = player_rows(records, tmp_path)["a"]
    apart = player_rows(records[::2] + records[1::2], tmp_path)["a"]
    for figure in ("win_rate", "rating"):
        assert paired[figure]["estimate"] == apart[figure]["estimate"]
        assert width(paired[figure]) < 0.5 * width(apart[figure])
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", str(3 * 2**12))
    assert player_rows(records, tmp_path)["a"] == paired
