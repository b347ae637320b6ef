import json
import zipfile

import numpy as np
import pytest

import azul_records as azul
from tests.games import cut_short, decisions, every_kind, game, resumed, without_deals


def load(folder):
    parts = [np.load(path) for path in sorted(folder.rglob("*.npz"))]
    assert {str(part["format"]) for part in parts} == {"azul-training/1"}
    arrays = {name: np.concatenate([part[name] for part in parts]) for name in parts[0] if name != "format"}
    in_input_order = np.argsort(arrays["game"], kind="stable")
    return {name: values[in_input_order] for name, values in arrays.items()}


def documented_layout(position):
    """docs/training.md, a line at a time."""
    seats = len(position.boards)
    heaps = [*position.factories, *[""] * (9 - len(position.factories)), position.center]
    row = [tiles.count(color) for tiles in heaps for color in "BYRKW"]
    row += [*position.supply.bag, *position.supply.lid, position.supply.is_pooled, position.marker_holder is None]
    row += [position.round, seats, position.rules.wall == "gray"]
    for place in range(seats):
        seat = (position.player - 1 + place) % seats + 1
        board = position.boards[seat - 1]
        row += [held.count(color) for held in board.lines for color in "BYRKW"]
        row += [".BYRKW".index(cell) for cell in "".join(board.wall)]
        row += [len(board.floor), board.score, position.marker_holder == seat, 1]
    return row + [0] * 54 * (4 - seats)


@pytest.mark.parametrize("way", ["plain", "compiled"])
def test_each_row_has_the_position_its_legal_moves_and_the_move_played(cli, saved, tmp_path, monkeypatch, way):
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", way)
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", "1")
    paths = [saved(every_kind()[:7], "a.jsonl"), saved([*every_kind()[7:], resumed(game(), "2.2")], "b.jsonl")]
    outcome = cli("export", *paths, "-o", tmp_path / "out", "--format", "npz")
    assert outcome.status == 0 and "2 without deals" in outcome.err
    arrays = load(tmp_path / "out")
    known = [(position, step) for position, step in decisions(paths) if position.factories is not None]
    assert {len(values) for values in arrays.values()} == {len(known)}
    for row, (position, step) in enumerate(known):
        assert arrays["observation"][row].tolist() == documented_layout(position)
        assert [
            azul.action_to_move(action) for action in np.flatnonzero(arrays["legal"][row])
        ] == position.legal_moves()
        assert arrays["action"][row] == azul.move_to_action(step.played)
    for row in range(0, len(known), 37):
        assert azul.observation(known[row][0]).tolist() == documented_layout(known[row][0])
    assert zipfile.ZipFile(tmp_path / "out/part-0000001.npz").testzip() is None


def test_outcomes_are_the_movers_and_reviews_come_along(cli, saved, tmp_path):
    review = azul.review(resumed(game(), "5.3"), nodes=200)
    azul.write([game(), cut_short(game()), review.record], tmp_path / "a.jsonl")
    assert "outcome is NaN" in cli("export", tmp_path / "a.jsonl", "-o", tmp_path / "out", "--format", "npz").err
    arrays = load(tmp_path / "out")
    whole, unfinished, reviewed = (arrays["game"] == number for number in (1, 2, 3))
    assert arrays["outcome"][whole].tolist() == np.isin(arrays["player"][whole], game()["result"]["winners"]).tolist()
    assert np.isnan(arrays["outcome"][unfinished]).all() and (arrays["best_action"][~reviewed] == -1).all()
    assert list(map(azul.action_to_move, arrays["best_action"][reviewed])) == [move.best for move in review.moves]
    assert arrays["points_lost"][reviewed] == pytest.approx([move.points_lost for move in review.moves])


def test_a_move_that_names_a_full_line_is_the_floors_action(cli, saved, tmp_path):
    rounds = [{"factories": ["BYYY", "BRRR", "KKKK", "WWWW", "KKWW"], "moves": ["1B1", "3K4", "2B1"]}]
    cli("export", saved({**game(), "rounds": rounds, "result": None}), "-o", tmp_path / "out", "--format", "npz")
    arrays = load(tmp_path / "out")
    assert arrays["action"].tolist() == [0, 81, 35] and arrays["legal"][2, 35]


def test_actions_and_moves_turn_into_each_other():
    assert [azul.move_to_action(move) for move in ("1B1", "3y2", "CWF")] == [0, 67, 299]
    assert [azul.move_to_action(azul.action_to_move(action)) for action in np.arange(300)] == list(range(300))
    for call, value in ((azul.action_to_move, -1), (azul.action_to_move, 300), (azul.move_to_action, "?B1")):
        with pytest.raises(azul.UsageError):
            call(value)
    with pytest.raises(azul.UsageError, match="tiles on the table"):
        azul.observation(azul.Position.start(2))


def test_a_new_export_replaces_the_old_parts_and_no_others(cli, saved, tmp_path, monkeypatch):
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", "1")
    options = ("-o", tmp_path / "out", "--format", "npz")
    cli("export", saved(game(), "a.json"), saved(game(seed=1), "b.json"), *options)
    assert len(json.loads((tmp_path / "out/training.json").read_text())["parts"]) == 2
    cli("export", tmp_path / "a.json", *options)
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["part-0000001.npz", "training.json"]
    saved("mine", "out/part-mine.npz")
    assert "not from an earlier export" in cli("export", tmp_path / "a.json", *options).err
    assert cli("export", saved(without_deals(game())), "-o", tmp_path / "none", "--format", "npz").status == 1
    assert not (tmp_path / "none").exists()


def test_each_rule_set_gets_a_folder_of_its_own(cli, saved, tmp_path):
    others = [game(seed=seed, quirks=("no-bonuses",)) for seed in (1, 2)]
    out = tmp_path / "out"
    mixed = cli("export", saved([others[0], game(), others[1]]), "-o", out, "--format", "npz")
    assert f"The 2 games with no-bonuses went to {out / 'no-bonuses'}" in mixed.err
    for folder, rules, numbers in ((out, "official", {2}), (out / "no-bonuses", "no-bonuses", {1, 3})):
        (part,) = map(np.load, folder.glob("*.npz"))
        manifest = json.loads((folder / "training.json").read_text())
        assert set(part["game"]) == numbers
        assert (manifest["rules"], manifest["games"]) == (rules, len(numbers))
    alone = cli("export", saved(others), "-o", out, "--format", "npz")
    assert "of games with no-bonuses" in alone.err
    assert sorted(path.name for path in out.iterdir()) == ["part-0000001.npz", "training.json"]
    mine = saved("mine", "out/no-bonuses/notes.txt")
    assert cli("export", saved([game(), *others]), "-o", out, "--format", "npz").status == 2 and mine.exists()
