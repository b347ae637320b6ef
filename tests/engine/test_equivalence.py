"""The compiled rules against the readable ones."""

import io
import json
import os
import shutil
import subprocess
import sys
from random import Random

import msgspec
import numpy as np
import pandas as pd
import pytest

import azul_records as azul
from azul_records.batch import validation
from azul_records.core.game import judge_at
from azul_records.core.schemas import schema_text
from azul_records.games.classic.engine import bulk
from azul_records.games.classic.engine.bulk import Replayed
from azul_records.games.classic.engine.cache import cache_folder
from azul_records.games.classic.engine.replay.packed import key_of
from azul_records.games.classic.engine.state import MOST_MOVES, after, legal_moves, move_code, move_of, pack
from azul_records.games.classic.rules.ruleset import QUIRKS
from azul_records.games.classic.tabulation.columns import SCHEMAS
from tests.games import changed, corrupted, cut_short, game, games, mixed, resumed, with_claims, without_deals


def corpus(seed):
    random = Random(seed)
    conceded = {**cut_short(game()), "result": {"ending": "conceded", "winners": [2]}}
    others = [
        cut_short(game()),
        cut_short(game(), 0, 0),
        conceded,
        without_deals(game()),
        game(wall="gray"),
        {**game(), "rounds": []},
        {**game(), "seed": 7, "date": "some day"},
    ]
    legal = [*mixed(24), *map(with_claims, mixed(24))]
    return [*legal, *others, *(corrupted(json.loads(json.dumps(document)), random) for document in legal * 8)]


@pytest.mark.parametrize("seed", range(3))
def test_verdicts_messages_and_tables_are_the_same_on_both_paths(cli, saved, monkeypatch, seed):
    path, found = saved(corpus(seed)), {}
    for way in ("plain", "compiled"):
        monkeypatch.setenv("AZUL_RECORDS_REPLAY", way)
        options = [
            ["--json", "--coverage"],
            ["--strict", "--allow", "line-full"],
            ["--require", "winners", "--require", "scores"],
        ][seed]
        found[way] = cli("validate", path, *options), azul.tables(path)
    (plain, plain_tables), (compiled, compiled_tables) = found.values()
    assert compiled.out == plain.out and compiled.err.endswith(plain.err) and compiled.status == plain.status == 1
    for name in SCHEMAS:
        pd.testing.assert_frame_equal(getattr(compiled_tables, name), getattr(plain_tables, name))


def with_supply_claims(document):
    for step in azul.replay(document).steps:
        if step.kind == "deal":
            supply = step.position.supply
            document["rounds"][step.round - 1] |= {
                "bag": sum(supply.bag),
                "lid": dict(zip("BYRKW", supply.lid, strict=True)),
            }
    return document


def by_other_rules():
    random = Random(0)
    documents = []
    for quirk in QUIRKS:
        for wall, players in (("standard", "greedy random"), ("gray", "greedy random greedy random")):
            quirks = (quirk, *random.sample(list(QUIRKS), random.randrange(3)))
            documents.append(with_supply_claims(game(players=players, wall=wall, quirks=quirks)))
    running_short = games(12, "greedy " * 4, quirks=("floor-tiles-vanish", "last-tiles-copied"))
    return [*documents, *map(with_supply_claims, running_short)]


def test_the_kernel_plays_every_quirk_on_both_walls_as_the_referee_does(cli, saved, monkeypatch):
    random = Random(1)
    legal = by_other_rules()
    assert Replayed(list(azul.read(legal))).accepted.all()
    assert {5, 6} <= {len(tiles) for each in legal for round_ in each["rounds"] for tiles in round_["factories"]}
    misruled = [{**each, "rules": random.choice(legal)["rules"]} for each in legal * 3]
    broken = [corrupted(json.loads(json.dumps(each)), random) for each in legal * 4]
    miscounted = [changed(each, ("rounds", 2, *where), 3) for each in legal for where in (["bag"], ["lid", "B"])]
    moved = [
        changed(each, ("rounds", 1, "columns", 0, line), column)
        for each in legal
        if each["rules"].get("wall") == "gray"
        for line, column in ((0, None), (0, 2), (4, 3))
    ]
    path = saved([*legal, *misruled, *broken, *miscounted, *moved])
    found = []
    for way in ("plain", "compiled"):
        monkeypatch.setenv("AZUL_RECORDS_REPLAY", way)
        tables = azul.tables(saved([*legal, *misruled], "some.jsonl"))
        verdicts = cli("validate", path, "--json", "--coverage", "--no-suggest")
        found.append((verdicts, azul.positions(legal), *(getattr(tables, name) for name in SCHEMAS)))
    (plain, *plain_frames), (compiled, *compiled_frames) = found
    assert compiled.out == plain.out and compiled.err.endswith(plain.err)
    for first, second in zip(plain_frames, compiled_frames, strict=True):
        pd.testing.assert_frame_equal(first, second)


def with_own_keys():
    documents = [{**each, "seed": number, "id": number} for number, each in enumerate(games(30))]
    documents += [changed(with_claims(each), ("rounds", 1, "moves", 2, "eval"), {"cp": None}) for each in games(30)]
    documents += [changed(each, ("result", "reason"), "row") for each in games(25, quirks=("no-lid",))]
    documents[7]["result"]["scores"][0] += 1
    return documents + games(3)


@pytest.mark.parametrize("options", [[], ["--json"], ["--allow", "unknown-key"], ["--quirk", "no-lid", "--strict"]])
def test_unknown_keys_are_counted_without_a_replay(cli, saved, monkeypatch, options):
    documents = with_own_keys()
    if "--strict" in options:  # the schema wants text
        documents = [{**each, "id": str(each["id"])} for each in documents]
    path = saved(documents)
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", "plain")
    plain = cli("validate", path, "--no-suggest", *options)
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", "compiled")
    judged = []
    monkeypatch.setattr(validation, "judge_at", lambda *arguments: judged.append(1) or judge_at(*arguments))
    compiled = cli("validate", path, "--no-suggest", *options)
    assert (compiled.out, compiled.status) == (plain.out, 1) and "unknown-key in 85 games" in plain.out + plain.err
    assert len(judged) < 70
    if not options:
        assert plain.out.count('"seed" is not checked') == 21 and "24 more games have such warnings" in plain.out
    if options == ["--json"]:
        assert [line["id"] for line in plain.lines[:3]] == ["0", "1", "2"]
        assert [[problem["pointer"] for problem in line["problems"]] for line in plain.lines[29:31]] == [
            ["/seed"], ["/rounds/1/moves/2/eval"],
        ]  # fmt: skip


def test_records_that_are_found_keep_their_unknown_keys(cli, saved, tmp_path):
    cli(
        "find",
        saved(with_own_keys()[:6]),
        "--where",
        "round_number = 1 and move_number = 1",
        "-o",
        tmp_path / "a.jsonl",
    )
    assert [json.loads(line)["seed"] for line in (tmp_path / "a.jsonl").read_bytes().splitlines()] == list(range(6))


def test_a_damaged_search_is_compiled_again(tmp_path):
    (tmp_path / "doubling.py").write_text(
        "from azul_records.games.classic.engine.jit import entry\n@entry\ndef twice(n):\n    return 2 * n\n"
    )
    script = (
        "from azul_records.games.classic.engine.cache import load; from doubling import twice; "
        "load(lambda: twice(1)); print(twice(21), sum(twice.stats.cache_hits.values()))"
    )

    def run():
        environment = {**os.environ, "AZUL_RECORDS_CACHE": str(tmp_path / "cache")}
        return subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment, text=True).split()

    assert (run(), run()) == (["42", "0"], ["42", "1"])
    for suffix in ("nbc", "nbi"):
        (path,) = tmp_path.glob(f"cache/*/*/doubling.*.{suffix}")
        data = bytearray(path.read_bytes())
        data[len(data) // 3 : len(data) // 2] = bytes(len(data) // 2 - len(data) // 3)
        path.write_bytes(data)
        assert run() == ["42", "0"]
    assert run() == ["42", "1"]


def test_the_kernel_itself_accepts_legal_games_and_no_others():
    judged = list(azul.validate(io.StringIO("\n".join(map(json.dumps, corpus(9))))))
    accepted = Replayed([each.record for each in judged]).accepted
    assert all(ok for ok, each in zip(accepted, judged[:48], strict=False) if each.status == "valid")
    assert not any(ok and each.errors for ok, each in zip(accepted, judged, strict=True))
    assert sum(bool(each.errors) for each in judged) > 200


def test_the_kernel_tells_all_keys_and_words_apart():
    schema = json.loads(schema_text("azul-record/1"))
    parts = [schema, *(schema["$defs"][name] for name in ("rules", "round", "move", "result"))]
    choices = [
        list(filter(None, field["enum"])) for part in parts for field in part["properties"].values() if "enum" in field
    ]
    for names in [*(part["properties"] for part in parts), *choices]:
        assert len(set(map(key_of, names))) == len(names)


def test_moves_and_their_results_agree_throughout_games():
    codes = np.zeros(MOST_MOVES, np.int64)
    for document in [*mixed(8), *games(2, "random " * 3, quirks=("fixed-opener",))]:
        for position in (step.position for step in azul.replay(document).steps if step.position.phase == "draft"):
            packed = pack(position)
            assert list(map(move_of, codes[: legal_moves(packed, codes, False)])) == position.legal_moves()
            for move in position.legal_moves()[::3]:
                assert after(packed, move_code(move)).tolist() == pack(position.play(move)).tolist()


def validate_compiled(path, cache):
    script = "import sys, azul_records.cli as cli; print(cli.run(['validate', sys.argv[1]]), 'numba' in sys.modules)"
    environment = {**os.environ, "AZUL_RECORDS_REPLAY": "compiled", "AZUL_RECORDS_CACHE": str(cache)}
    done = subprocess.run([sys.executable, "-c", script, path], env=environment, capture_output=True, text=True)
    return done.stdout.splitlines()[-1], "Compiling" in done.stderr


def test_the_kept_replay_is_used_and_is_compiled_again_when_damaged(saved, tmp_path):
    Replayed([])
    path = saved(game())
    kept = shutil.copytree(cache_folder(), tmp_path / cache_folder().name)
    assert validate_compiled(path, tmp_path) == ("0 True", False)
    (code,) = kept.glob("*/*.replay_games-*.nbc")
    code.write_bytes(code.read_bytes()[:-100])
    assert validate_compiled(path, tmp_path)[0] == "0 True"


def test_positions_and_deals_are_the_same_on_both_paths(saved, monkeypatch):
    path = saved([*corpus(4)[:80], resumed(game(), "2.3"), *mixed(8)])
    found = []
    for way in ("plain", "compiled"):
        monkeypatch.setenv("AZUL_RECORDS_REPLAY", way)
        found.append((azul.positions(path), azul.deals(path)))
    for plain, compiled in zip(*found, strict=True):
        pd.testing.assert_frame_equal(compiled, plain)
    assert found[0][0].floor_items.max() == 7 and found[0][0].lid_blue.max() > 10


@pytest.mark.parametrize("where", [(), ("rounds", 0), ("rounds", 0, "moves", 0), ("result",)])
def test_the_kernel_doubts_a_key_that_it_has_not_met(monkeypatch, where):
    record = azul.load(with_claims(game()))
    documents = [msgspec.to_builtins(record), changed(msgspec.to_builtins(record), (*where, "handicap"), 50)]
    monkeypatch.setattr(bulk, "_packed", lambda records: msgspec.msgpack.encode(documents))
    assert Replayed([record, record]).accepted.tolist() == [True, False]


def test_a_head_start_and_side_lines_go_to_the_referee():
    head_start = {**game(), "start": azul.Position.start(2).code.replace("/0:", "/50:", 1)}
    first = game()["rounds"][0]["moves"][0]
    branched = changed(game(), ("rounds", 0, "moves", 0), {"move": first, "variations": [["9B1"]]})
    marked = changed(game(), ("rounds", 0, "moves", 0), {"move": first, "mark": "!"})
    assert Replayed(list(azul.read([head_start, branched, marked]))).accepted.tolist() == [False, False, True]
    assert azul.replay(head_start).status == "invalid"
