"""The positions and deals tables, against positions that the plain rules reach one at a time."""

import re
from collections import Counter

import pandas as pd
import pytest

import azul_records as azul
from azul_records.games.classic.tabulation.columns import POSITION_SCHEMAS
from tests.games import ROOT, cut_short, decisions, every_kind, game, mixed, resumed, without_deals

NAMES = dict(zip("BYRKW", ("blue", "yellow", "red", "black", "white"), strict=True))
DEAL = ["BBYR", "KKWW", "YYYR", "BRKW", "RRKW"]


def shape(tiles):
    return "".join(sorted((str(count) for count in Counter(tiles).values()), reverse=True))


def expected_row(position, step):
    seats = len(position.boards)
    boards = [position.boards[(position.player - 1 + place) % seats] for place in range(seats)]
    row = {
        "round_number": step.round,
        "move_number": step.move,
        "player": position.player,
        "code": position.code,
        "key": position.key,
        "lead": boards[0].score - max(board.score for board in boards[1:]),
        "marker_free": position.marker_holder is None,
        "color": step.played.color,
    }
    for prefix, board in zip(("", "rival1_", "rival2_", "rival3_"), boards, strict=False):
        row |= {f"{prefix}score": board.score, f"{prefix}wall": "/".join(board.wall)}
        row[f"{prefix}floor_items"] = len(board.floor)
        row[f"{prefix}longest_row"] = max(5 - cells.count(".") for cells in board.wall)
        for line, held in enumerate(board.lines, 1):
            row |= {f"{prefix}line{line}_color": held[:1] or None, f"{prefix}line{line}_tiles": len(held)}
    row["gray_wall"] = position.rules.wall == "gray"
    row["rival1_name"] = position.names[position.player % seats]
    row["rival3_name"] = position.names[position.player - 2] if seats == 4 else None
    need = Counter()
    for board in boards[1:]:
        for line, held in enumerate(board.lines, 1):
            need[held[:1]] += line - len(held)
    row |= {f"rivals_need_{name}": need[color] for color, name in NAMES.items()}
    row["took_needed"] = need[step.played.color] > 0
    if seats == 2:
        row |= {"rival2_score": None, "rival3_wall": None, "rival2_line1_tiles": None}
    if position.factories is None:
        return row | dict.fromkeys(
            ["center_tiles", "table_red", "bag_blue", "factory_shapes", "needed_on_table", "taken_shape"]
        )
    table = "".join(position.factories) + position.center
    row |= {"center_tiles": len(position.center), "table_tiles": len(table)}
    row["needed_on_table"] = sum(need[tile] > 0 for tile in table)
    row["taken_shape"] = None if step.played.source == "C" else shape(position.factories[int(step.played.source) - 1])
    for index, (color, name) in enumerate(NAMES.items()):
        row |= {f"table_{name}": table.count(color), f"center_{name}": position.center.count(color)}
        for heap in ("bag", "lid"):
            row[f"{heap}_{name}"] = None if position.supply.is_pooled else getattr(position.supply, heap)[index]
    return row


@pytest.mark.parametrize("way", ["plain", "compiled"])
def test_each_row_is_the_position_before_its_move(monkeypatch, way):
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", way)
    copied = resumed(game(), "3.4")
    copied["start"] = copied["start"].partition("/bag")[0]
    documents = [*every_kind(), copied, resumed(without_deals(game()), "2.3"), cut_short(game())]
    table = azul.positions(documents)
    rows = table.astype(object).where(table.notna(), None).to_dict("records")
    for row, (position, step) in zip(rows, decisions(documents), strict=True):
        expected = expected_row(position, step)
        assert {name: row[name] for name in expected} == expected


def test_a_row_has_its_outcome_and_its_review():
    reviewed = azul.review(resumed(game(), "5.3"), nodes=200)
    table = azul.positions([game(), cut_short(game()), reviewed.record])
    scores = game()["result"]["scores"]
    second = table.iloc[1]
    assert (second["name"], second.final_score, second.final_margin) == ("Ingrid", scores[1], scores[1] - scores[0])
    assert second.win_share == (game()["result"]["winners"] == [2])
    assert table[table.game == 2][["final_score", "final_margin", "win_share", "grade"]].isna().all(axis=None)
    assert list(table[table.game == 3].points_lost) == [move.points_lost for move in reviewed.moves]


def test_deals_have_a_row_a_round_with_their_shape():
    opening = {
        "format": "azul-record/1",
        "players": ["A", "B"],
        "rounds": [{"first": 2, "factories": DEAL, "moves": ["3Y3"]}],
    }
    assert azul.deals(opening).values.tolist() == [[1, 1, 2, " ".join(DEAL), "31 22 211 211 1111", 3, 4, 5, 4, 4]]
    assert azul.positions(opening).factory_shapes[0] == "31 22 211 211 1111"
    documents = [*mixed(8), without_deals(game()), resumed(game(), "3.4")]
    dealt = [
        [number, step.round, step.position.opener, " ".join(tiles or "-" for tiles in step.position.factories)]
        for number, replayed in enumerate(azul.validate(documents), 1)
        for step in replayed.steps
        if step.kind == "deal" and step.position.factories
    ]
    assert azul.deals(documents)[["game", "round_number", "opener", "factories"]].values.tolist() == dealt


def test_types_do_not_depend_on_the_games():
    for make, name in ((azul.positions, "positions"), (azul.deals, "deals")):
        sources = (mixed(4), game(), without_deals(game()), {**game(), "rounds": [], "result": None}, [])
        kinds = [make(source).dtypes.to_dict() for source in sources]
        assert all(each == kinds[0] for each in kinds) and "object" not in map(str, kinds[0].values())
        assert not set(POSITION_SCHEMAS[name].names) & set(dir(pd.DataFrame))


def test_an_export_reads_back_and_takes_filters(cli, saved, tmp_path, monkeypatch):
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", "1")
    paths = [saved(mixed(8), "a.jsonl"), saved(every_kind()[4:8], "b.jsonl")]
    assert cli("export", *paths, "-o", tmp_path / "out", "--format", "parquet", "--positions").status == 0
    for make in (azul.positions, azul.deals):
        for filters in ({}, {"player_count": 3, "aliases": {"greedy": "Gerda"}}):
            pd.testing.assert_frame_equal(make(tmp_path / "out", **filters), make(paths, **filters))
    assert cli("export", tmp_path / "out", "-o", tmp_path / "csv", "--positions").status == 0
    assert list(pd.read_csv(tmp_path / "csv/positions.csv").code) == list(azul.positions(paths).code)
    assert "as CSV" in cli("report", tmp_path / "csv", "-o", tmp_path / "a.json").err


def test_positions_are_never_left_beside_newer_tables(cli, saved, tmp_path):
    options = (saved(game()), "-o", tmp_path / "out", "--format", "parquet")
    cli("export", *options)
    with pytest.raises(azul.UsageError, match="exported without positions"):
        azul.positions(tmp_path / "out")
    assert cli("export", *options, "--positions").status == 0
    assert "would not match" in cli("export", *options).err


def test_every_column_is_documented():
    text = (ROOT / "docs/find.md").read_text("utf-8")
    for name in (name for schema in POSITION_SCHEMAS.values() for name in schema.names):
        first_of_its_kind = re.sub(r"_(yellow|red|black|white)$", "_blue", re.sub(r"^rival\d_", "", name))
        assert f"`{re.sub('line[2-5]', 'line1', first_of_its_kind)}`" in text
