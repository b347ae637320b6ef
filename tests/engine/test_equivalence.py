"""The compiled rules against the readable ones."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
from itertools import pairwise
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
from azul_records.games.classic.engine import cache as code_cache
from azul_records.games.classic.engine.bulk import Replayed
from azul_records.games.classic.engine.cache import cache_folder
from azul_records.games.classic.engine.replay.packed import key_of
from azul_records.games.classic.engine.state import MOST_MOVES, after, legal_moves, move_code, move_of, pack
from azul_records.games.classic.notation.record import ClassicRecord, SideEntry
from azul_records.games.classic.rules.moves import SPREADING_MOVE
from azul_records.games.classic.rules.ruleset import QUIRKS
from azul_records.games.classic.tabulation.columns import SCHEMAS
from azul_records.sources import json_games
from tests.games import (
    changed,
    corrupted,
    cut_short,
    game,
    games,
    games_of,
    mixed,
    places,
    resumed,
    with_claims,
    without_deals,
)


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
    monkeypatch.setattr(validation, "judge_at", lambda *given, **named: judged.append(1) or judge_at(*given, **named))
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
    parts.append({"properties": {field.name: {} for field in msgspec.structs.fields(SideEntry)}})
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


def test_the_kept_replay_is_used(saved, tmp_path):
    Replayed([])
    path = saved(game())
    shutil.copytree(cache_folder(), tmp_path / cache_folder().name)
    assert validate_compiled(path, tmp_path) == ("0 True", False)


def test_a_damaged_replay_is_thrown_away(monkeypatch, tmp_path):
    replay_games = bulk.replay_games

    def damaged_while_kept(*arguments):
        if tmp_path.exists():
            raise EOFError
        replay_games(*arguments)

    monkeypatch.setattr(code_cache, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(bulk, "replay_games", damaged_while_kept)
    assert Replayed([azul.load(game())]).accepted.all()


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


def copy_of(document):
    return json.loads(json.dumps(document))


def variants(**rules):
    line_ups = ("greedy random", "random greedy greedy", "greedy greedy random greedy")
    return [each for players in line_ups for each in games_of("classic", 2, players, **rules)]


def special_games():
    quirks = [("leftovers-stay", "no-lid"), ("marker-missed",), ("marker-once", "floor-tiles-vanish")]
    by_quirks = [games_of("classic", 2, "random random greedy", special_factories=True, quirks=each) for each in quirks]
    documents = [*variants(special_factories=True), *variants(special_factories=True, wall="crystal-1")]
    return [*map(with_claims, documents[::2]), *documents[1::2], *(each for some in by_quirks for each in some)]


def crystal_games():
    return [*variants(wall="crystal-1"), *variants(wall="crystal-2")]


def from_steps(documents, random, count):
    """Each game, cut at so many of its deals, moves and scorings."""
    cuts = []
    for document in documents:
        steps = [step for step in azul.replay(document).steps[:-2] if step.position.phase != "tiling"]
        cuts += [resumed(document, step.label) for step in random.sample(steps, count)]
    for cut in cuts:
        if "/deal/" not in cut["start"]:
            cut["rounds"][0].pop("special", None)
    return cuts


def pooled(document):
    return {**document, "start": re.sub(r"/(bag|lid):[\d.]+", "", document["start"])}


def started_games():
    by_quirks = [game(quirks=("fixed-opener", "free-marker")), game(quirks=("marker-missed", "leftovers-stay"))]
    cuts = from_steps([*mixed(8), game(wall="gray"), *by_quirks], Random(0), 3)
    typed = [{**each, "start": each["start"].lower()} for each in cuts[:3]]
    declaring = {**cuts[-1], "rules": {"quirks": ["leftovers-stay"]}}
    return [*cuts, *map(pooled, cuts[::3]), *typed, declaring, {**cuts[0], "rounds": [], "result": None}]


def side_line(position, random, depth):
    line = []
    while position.is_playing and len(line) < 3:
        move = str(random.choice(position.legal_moves()))
        line.append(move)
        if depth and random.random() < 0.3:
            variations = [side_line(position, random, depth - 1)]
            line[-1] = {"move": move, "player": position.player, "mark": "?", "variations": variations}
        position = position.play(move)
    return line


def with_side_lines(document, random):
    replayed = azul.replay(document)
    for before, step in pairwise(replayed.steps):
        if step.played and random.random() < 0.15:
            variations = [side_line(before.position, random, 2) for _ in range(random.randint(1, 2))]
            moves = document["rounds"][step.round - replayed.first_round]["moves"]
            moves[step.move - 1] = {"move": str(step.played), "variations": variations}
    return document


def branched_games():
    return [with_side_lines(each, Random(seed)) for seed, each in enumerate([*mixed(8), game(wall="gray")])]


def games_with_everything():
    random = Random(2)
    return [with_side_lines(each, random) for each in from_steps(special_games(), random, 1)]


def with_one_sign_changed(text, random):
    """Mostly by one of its own kind, so that it is the rules that must notice it."""
    place = random.choice([found.start() for found in re.finditer(r"[-BYRKW\d]", text)] or [0])
    sign = text[place : place + 1]
    other = random.choice("0123456" if sign.isdigit() else "BYRKW")
    return text[:place] + random.choice([other, other, other, sign + other, sign * 2, "", "-", "1"]) + text[place + 1 :]


def with_other_kind(text, random):
    kinds = ["stay", "spare", "spread", "gone", "plus", "plus-K", "pull-B", "-"]
    found = random.choice(list(re.finditer(r"stay|spare|spread|gone|p[ul][ul][sl](-.)?", text)))
    return text[: found.start()] + random.choice(kinds) + text[found.end() :]


def damaged(document, random):
    """One edit to what only these kinds of games have, or else any edit."""
    document = copy_of(document)
    own = [path for path in places(document) if {"special", "columns", "variations", "start"} & set(path)]
    own += [path for path in places(document) if "moves" in path and "/" in str(value_at(document, path))[:4]]
    own = [path for path in own if not isinstance(value_at(document, path), list | dict)]
    if not own or random.random() < 0.3:
        return corrupted(document, random) if document["rounds"] else document
    path = random.choice(own)
    value = value_at(document, path)
    if "special" in path and random.random() < 0.3:
        return changed(changed(document, path, ...), (*path[:-1], random.choice(["0", "1", "6", "11"])), value)
    if "special" in path:
        return changed(document, path, with_other_kind(value, random))
    if isinstance(value, str):
        return changed(document, path, with_one_sign_changed(value, random))
    return changed(document, path, random.choice([None, 1, 2, 3, 4, 5]))


def value_at(document, path):
    for step in path:
        document = document[step]
    return document


KINDS = {
    "special": (special_games, ["--json", "--coverage"]),
    "crystal": (crystal_games, ["--json", "--coverage", "--require", "winners"]),
    "start": (started_games, ["--json", "--coverage", "--require", "scores", "--require", "deals"]),
    "start-quirk": (started_games, ["--quirk", "marker-once", "--strict"]),
    "side-lines": (branched_games, ["--strict", "--coverage"]),
    "everything": (games_with_everything, ["--json", "--coverage"]),
}


def on_both_paths(monkeypatch, work):
    results = []
    for way in ("plain", "compiled"):
        monkeypatch.setenv("AZUL_RECORDS_REPLAY", way)
        results.append(work())
    return results


@pytest.mark.parametrize("kind", KINDS)
def test_variants_starts_and_side_lines_get_the_same_verdicts_on_both_paths(cli, saved, monkeypatch, kind):
    make, options = KINDS[kind]
    random = Random(3)
    legal = make()
    path = saved([*legal, *(damaged(random.choice(legal), random) for _ in range(120))])
    plain, compiled = on_both_paths(monkeypatch, lambda: cli("validate", path, "--no-suggest", *options))
    assert compiled.out == plain.out and compiled.err.endswith(plain.err) and compiled.status == plain.status == 1


@pytest.mark.parametrize("make", dict.fromkeys(make for make, _ in KINDS.values()))
def test_the_kernel_accepts_variants_starts_and_side_lines_and_fills_the_same_tables(saved, monkeypatch, make):
    path = saved(make())
    assert Replayed(list(azul.read(path)), with_events=True).accepted.all()
    plain, compiled = on_both_paths(monkeypatch, lambda: azul.tables(path))
    for name in SCHEMAS:
        pd.testing.assert_frame_equal(getattr(compiled, name), getattr(plain, name))


@pytest.mark.parametrize("table", [azul.positions, azul.deals])
def test_starts_and_side_lines_give_the_same_positions_and_deals_on_both_paths(saved, monkeypatch, table):
    path = saved([*started_games(), *branched_games()[:3]])
    pd.testing.assert_frame_equal(*on_both_paths(monkeypatch, lambda: table(path)))


def edited_starts(random, count):
    """Records with nothing but a start, which is often impossible. Without bag and lid, tiles need not add up."""
    cuts = [*started_games(), *from_steps([*special_games(), *crystal_games()[::3]], random, 3)]
    for _ in range(count):
        cut = random.choice(cuts)
        code = random.choice([cut, pooled(cut), pooled(cut)])["start"]
        if "special:" in code and random.random() < 0.3:
            code = with_other_kind(code, random)
        elif random.random() < 0.2:
            turn, rest = code.split("/", 1)
            code = f"{with_one_sign_changed(turn, random)}/{rest}"
        else:
            code = with_one_sign_changed(code, random)
        yield {"format": cut["format"], "players": cut["players"], "start": code, "rounds": []}


def test_the_kernel_accepts_most_possible_starts_and_no_others():
    judged = list(azul.validate(edited_starts(Random(5), 3000)))
    accepted = Replayed([each.record for each in judged]).accepted
    is_possible = np.array([not each.errors for each in judged])
    assert [judged[index].record.start for index in np.flatnonzero(accepted & ~is_possible)] == []
    assert 500 < 0.9 * is_possible.sum() < accepted.sum() < 2000


EMPTY = "0:-.-.-.-.-:-.-.-.-.-:-"
BLUE = "BBBB.BBBB.BBBB.BBBB.BBBB:-"


@pytest.mark.parametrize(
    ("code", "right", "wrong"),
    [
        (f"r2p1o1/{BLUE}/{EMPTY}/0:Y.-.-.-.-:-.-.-.-.-:-", "Y", "B"),
        (f"r2p1o1/{BLUE}/{EMPTY}/0:-.-.-.-.-:-.-.-.-.-:Y", "Y", "B"),
        (f"r2p1o1/{BLUE}/{EMPTY}/{EMPTY}", "B:-", "B.-:-"),
        (f"r2p1o1/{BLUE}/{EMPTY}/{EMPTY}/special:stay.spare.-.-.-", "spare.-.", "spare."),
        (f"r5p1o1/{BLUE}/{EMPTY}/{EMPTY}/five-rounds", "r5", "r6"),
        (f"r5p1o1/deal/{EMPTY}/{EMPTY}/five-rounds", "r5", "r6"),  # possible, but over
        (f"r2p1o1m1/deal/{EMPTY}/{EMPTY}", "r2", "r1"),
        (f"r2p1o1/deal/{EMPTY}/{EMPTY}", "deal", f"deal/{EMPTY}"),
        (f"r3p1o1/deal/{EMPTY}/{EMPTY}/bag:0.0.20.20.20/lid:20.20.0.0.0", "r3", "r2"),
    ],
)
def test_the_kernel_doubts_starts_that_chance_seldom_makes(code, right, wrong):
    starts = [code, code.replace(right, wrong)]
    documents = [{**game(), "start": start, "rounds": [], "result": None} for start in starts]
    assert [each.status == "unfinished" for each in azul.validate(documents)] == [True, False]
    assert Replayed(list(azul.read(documents))).accepted.tolist() == [True, False]


def test_a_bad_move_deep_in_a_side_line_is_a_warning_on_the_compiled_path(cli, saved, monkeypatch):
    first = game()["rounds"][0]["moves"][0]
    nested = {"move": first, "variations": [[{"move": first, "variations": [[], [first, first]]}]]}
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", "compiled")
    (verdict,) = cli("validate", saved([changed(game(), ("rounds", 0, "moves", 0), nested)]), "--json").lines
    (problem,) = verdict["problems"]
    assert (verdict["status"], problem["code"]) == ("valid", "bad-variation")
    assert problem["pointer"] == "/rounds/0/moves/0/variations/0/0/variations/1/1"


def test_side_lines_that_are_too_many_or_have_other_steps_go_to_the_referee():
    first = game()["rounds"][0]["moves"][0]
    branch = {"move": first, "variations": [[first]]}
    lines = [[[branch]] * 1000, [[branch]] * 1100, [[first, {"scoring": {}}]], [[{"move": first, "deal": {}}]], [[{}]]]
    documents = [changed(game(), ("rounds", 0, "moves", 0), {"move": first, "variations": each}) for each in lines]
    records = [msgspec.convert(document, ClassicRecord) for document in documents]
    assert Replayed(records).accepted.tolist() == [True, False, False, False, False]


def test_games_that_spread_tiles_are_read_without_the_slow_parser(cli, saved, monkeypatch):
    parsed = []
    one_by_one = json_games._one_by_one
    monkeypatch.setattr(json_games, "_one_by_one", lambda *arguments: parsed.append(1) or one_by_one(*arguments))
    documents = games_with_everything()
    assert sum(bool(SPREADING_MOVE.search(json.dumps(each))) for each in documents) > 5
    assert cli("validate", saved(documents)).status == 0
    assert len(parsed) <= 1


@pytest.mark.parametrize("own_keys", [{}, {"seed": 7}])
def test_a_skimmed_game_shows_its_repeated_key_and_its_misspelled_move(cli, tmp_path, monkeypatch, own_keys):
    texts = [json.dumps({**each, **own_keys}) for each in variants(special_factories=True)]
    text = next(filter(SPREADING_MOVE.search, texts))
    spread = SPREADING_MOVE.search(text)[0]
    lines = [text, text, text.replace('"id":', '"id": "other", "id":'), text.replace(spread, spread.replace("/", "+"))]
    path = tmp_path / "games.jsonl"
    path.write_text("\n".join(lines))
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", "compiled")
    verdicts = cli("validate", path, "--json").lines
    assert [verdict["status"] for verdict in verdicts] == ["valid", "valid", "valid", "unreadable"]
    assert "duplicate-key" in [problem["code"] for problem in verdicts[2]["problems"]]


def test_diagnosis_samples_the_games_that_the_kernel_doubts(monkeypatch):
    monkeypatch.setattr("azul_records.games.classic.diagnosis.sampling.SAMPLE_SIZE", 10)
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", "compiled")
    wrong = games(1)[0]
    wrong["result"]["scores"][0] += 1
    found = azul.diagnose([*games(6) * 30, wrong])
    assert (found.games, found.sampled, found.failing) == (181, 11, 1)
