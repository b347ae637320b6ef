"""What must hold for every registered game, on each of its boards and with each number of players."""

import json
import shlex
import sys
from itertools import pairwise
from random import Random

import jsonschema
import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records import games as family
from azul_records.core.schemas import schema_text
from azul_records.core.writing import to_document
from azul_records.games import BASE, TITLES
from azul_records.view.frames import frames_of
from tests.games import EXAMPLES, changed, games_of, places, verdict

TILES = {"classic": 100, "pavilion": 132, "duel": 65, "sintra": 100, "garden": 108}
BASE_OPTIONS = [
    {},
    {"wall": "crystal-1"},
    {"wall": "crystal-2", "special_factories": True},
    {"special_factories": True},
]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    7,
    10**20,
    1.5,
    "",
    "?",
    "pass",
    "Z9",
    "B" * 30,
    [],
    [[]],
    [None],
    {},
    {"move": 3},
    ...,
]
every_game = pytest.mark.parametrize("title", TITLES, ids=lambda title: title.name)


def played(title, count=1):
    kinds = [(seats, options) for seats in (2, 4) for options in BASE_OPTIONS]
    if title is not BASE:
        position = title.position
        sides = [{"wall": side} for side in position.sides] or [{}]
        kinds = [(seats, options) for seats in position.player_counts for options in sides]
    documents = []
    for seats, options in kinds:
        for bots in (["random"] * seats, ["greedy"] * seats):
            documents += games_of(title.name, count, " ".join(bots), **options)
    return documents


def tile_total(position):
    if position.game != BASE.name:
        in_sight = sum(position.supply.colors.counts(position.tiles_in_sight()))
    else:
        owned = [heap for board in position.boards for heap in (*board.lines, *board.wall, board.floor, board.spare)]
        in_sight = sum(tile in "BYRKW" for tile in "".join([*position.factories, position.center, *owned]))
    return in_sight + sum(position.supply.bag) + sum(position.supply.lid)


@every_game
def test_play_is_valid_and_conserves_the_tiles(title):
    for replayed in azul.validate(played(title, 3)):
        assert (replayed.errors, replayed.record.format) == ([], title.format)
        assert {tile_total(step.position) for step in replayed.steps} == {TILES[title.name]}


@every_game
def test_writing_and_reading_loses_nothing(title, tmp_path):
    documents = played(title)
    documents[0] |= {"comment": "Ján's", "meta": {"seed": [1, None]}, "date": "2026-03-14"}
    first = documents[0]["rounds"][0]["moves"]
    first[0] = {"move": first[0], "comment": "=1+1", "variations": [[first[0]]]}
    for name in ("games.json", "games.jsonl.gz"):
        azul.write(documents, tmp_path / name)
        azul.write(tmp_path / name, tmp_path / "again.jsonl")
        assert list(map(json.loads, (tmp_path / "again.jsonl").read_text("utf-8").splitlines())) == documents
    schema = jsonschema.Draft202012Validator(json.loads(schema_text(title.format)))
    assert [error.message for document in documents for error in schema.iter_errors(document)] == []


@every_game
def test_a_code_resumes(title):
    for replayed in azul.validate(played(title)):
        for before, step in pairwise(replayed.steps):
            resumed = azul.Position.parse(before.position.code)
            assert resumed.code == before.position.code
            if step.played:
                assert resumed.choice(step.played) in resumed.legal_moves()
                assert resumed.play(step.played).code == step.position.code


@every_game
def test_every_legal_move_can_be_played_and_chosen_on_the_board(title):
    random = Random(0)
    for replayed in azul.validate(played(title)):
        for position in random.sample([step.position for step in replayed.steps if step.position.is_playing], 6):
            moves = position.legal_moves()
            assert len(set(moves)) == len(moves) > 0
            assert {tile_total(position.play(move)) for move in moves[:400]} == {TILES[title.name]}
            view = family.of(position).view
            choices = view.choices(position)
            assert {choice.name for choice in choices} == set(moves)
            ways = {choice.parts for choice in choices}
            assert len(ways) == len(choices)
            assert not ways & {way[:size] for way in ways for size in range(len(way))}
            panels = view.lay_out(position).panels
            drawn = {
                f"{panel.outline.name}/{getattr(item, 'part', '')}"
                for panel in panels
                for group in panel.groups
                for item in group.items
            }
            assert {part for way in ways for part in way if "/" in part} <= drawn


@every_game
def test_the_tables_add_up_to_the_scores(title):
    documents = [each for each in played(title, 2) if "scores" in each["result"]]  # a chosen wall can stall
    tables = azul.tables(documents)
    players = tables.players
    assert tables.game == title.name
    assert players["score"].tolist() == [score for each in documents for score in each["result"]["scores"]]
    if title is BASE:
        gains = ["wall_points", "floor_forgiven", "row_bonus", "column_bonus", "color_bonus"]
        losses = ["floor_penalty"]
    else:
        accounts = title.tabulation.accounts
        gains, losses = ([name for name in accounts if accounts[name].kind == kind] for kind in ("gain", "loss"))
    assert (players["start_score"] + players[gains].sum(axis=1) - players[losses].sum(axis=1) == players["score"]).all()
    by_round = [name for name in gains + losses if name in tables.rounds]
    totals = tables.rounds.groupby(["game", "player"])[by_round].sum()
    assert totals.to_numpy().tolist() == players[by_round].to_numpy().tolist()
    claims = [score for each in documents for round_ in each["rounds"] for score in round_["scores"]]
    assert tables.rounds["running_score"].tolist() == claims
    assert len(tables.moves) == sum(len(round_["moves"]) for each in documents for round_ in each["rounds"])


def corrupted(document, random):
    path = random.choice(list(places(document))[1:])
    value = document
    for step in path:
        value = value[step]
    if isinstance(value, str) and value and random.random() < 0.8:
        place = random.randrange(len(value))
        value = value[:place] + random.choice([*"BYRKWPGOJSMLXFC123456789/+:=w", ""]) + value[place + 1 :]
    elif isinstance(value, list) and random.random() < 0.8:
        value = random.choice([value[:-1], value[1:], value + value[-1:], value[::-1]])
    else:
        value = random.choice(ODD_VALUES)
    return changed(document, path, value)


@every_game
def test_a_corrupted_record_gets_a_verdict_and_never_a_traceback(title, cli, saved, tmp_path):
    random = Random(1)
    texts = list(map(json.dumps, played(title)))
    documents = [corrupted(json.loads(random.choice(texts)), random) for _ in range(250)]
    path = saved(documents)
    schema = jsonschema.Draft202012Validator(json.loads(schema_text(title.format)))
    judged = list(azul.validate(path))
    assert {"valid", "invalid", "unreadable"} <= {replayed.status for replayed in judged}
    for document, replayed in zip(documents, judged, strict=True):
        if replayed.record and not replayed.problems and not schema.is_valid(document):  # it was spelled loosely
            azul.write(replayed, tmp_path / "one.json")
            schema.validate(json.loads((tmp_path / "one.json").read_text("utf-8")))
    for replayed in [each for each in judged if each.steps][:25]:
        view = family.of(replayed.start).view
        assert all(view.lay_out(frame.position, frame.marks).panels for frame in frames_of(replayed)[-3:])
    assert cli("validate", path).status == 1
    assert cli("report", path, "-o", tmp_path / "report.json").status == 0


@every_game
def test_a_corrupted_code_is_refused_or_can_be_played_on(title):
    random = Random(2)
    codes = [step.position.code for replayed in azul.validate(played(title)) for step in replayed.steps]
    refused = 0
    for code in random.choices(codes, k=600):
        place = random.randrange(len(code))
        try:
            position = azul.Position.parse(code[:place] + random.choice([*"BYRP0129_-,.:/", ""]) + code[place + 1 :])
        except azul.AzulError:
            refused += 1
            continue
        view = family.of(position).view
        assert str(position) and view.lay_out(position).panels
        assert all(position.play(move) != position for move in position.legal_moves()[:5])
    assert 0 < refused < 600


@every_game
def test_a_game_is_drawn_within_the_terminal_and_its_panels(title):
    for replayed in azul.validate(played(title)):
        frames = frames_of(replayed)
        assert len({frame.label for frame in frames}) == len(frames) > len(replayed.steps)
        view = family.of(replayed.start).view
        for frame in frames[::9]:
            position = replace(frame.position, names=("W" * 50,) * len(replayed.players))
            assert max(map(len, view.text(position))) <= 80
            scene = view.lay_out(position, frame.marks)
            arts = {face.art for face in scene.faces} | {"1"}
            for panel in scene.panels:
                for item in (item for group in panel.groups for item in group.items):
                    assert getattr(item, "art", "1") in arts
                    assert -4 <= item.x <= panel.outline.width - item.width + 4
                    assert -4 <= item.y <= panel.outline.height - item.height + 4


@every_game
def test_an_outside_program_plays(title, cli, tmp_path):
    bot = "cmd:" + shlex.join([sys.executable, str(EXAMPLES / "bot.py")])
    out = tmp_path / "games.jsonl"
    done = cli("simulate", "--game", title.name, "--player", bot, "--player", "random", "--games", "2", "-o", out)
    assert done.status == 0 and [verdict(each)[0] for each in azul.validate(out)] == ["valid", "valid"]


def rest_of(replayed, step):
    """The document of a game from the position after this step on."""
    document = to_document(replayed.record)
    document.pop("setup", None)
    position = step.position
    rounds = document["rounds"][position.round :]
    if position.is_mid_round:
        begun = document["rounds"][position.round - 1]
        told = {key: begun[key] for key in ("columns", "tiling", "scores") if key in begun}
        rounds.insert(0, {"moves": begun["moves"][step.move or 0 :], **told})
    return {**document, "start": position.code, "rounds": rounds}


@every_game
def test_a_record_may_start_from_any_position(title, cli, saved, tmp_path):
    random = Random(3)
    schema = jsonschema.Draft202012Validator(json.loads(schema_text(title.format)))
    parts = []
    for whole in azul.validate([each for each in played(title) if "scores" in each["result"]]):
        steps = [step for step in whole.steps[:-1] if step.position.is_playing or step.kind == "scoring"]
        for step in [*random.sample(steps, 3), *[step for step in steps if step.kind == "scoring"][:1]]:
            parts.append(rest_of(whole, step))
            schema.validate(parts[-1])
            part = azul.replay(parts[-1])
            later = whole.steps[whole.steps.index(step) :]
            assert (part.errors, part.status, part.scores) == ([], whole.status, whole.scores)
            assert [each.position.code for each in part.steps] == [each.position.code for each in later]
    path = saved(parts)
    assert cli("replay", path, "-o", tmp_path / "a.html").status == 0
    assert "starts from a set position" in cli("replay", path, "--all").out
    assert list(azul.tables(path).games.start) == [part["start"] for part in parts]
    cli("report", saved([*parts, *played(title)]), "-o", tmp_path / "a.json")
    assert json.loads((tmp_path / "a.json").read_bytes())["games"] <= len(played(title))


@every_game
def test_a_start_that_does_not_fit_its_record_is_named(title):
    whole = azul.replay(games_of(title.name, 1)[0])
    part = rest_of(whole, whole.steps[3])
    dealt_again = {**part, "rounds": to_document(whole.record)["rounds"]}
    assert "dealt already" in azul.replay(dealt_again).errors[0].message
    assert azul.replay({**part, "start": part["start"][:-9]}).errors[0].code == "bad-start"
    other = next(each for each in TITLES if each is not title)
    foreign = azul.replay({**part, "start": azul.Position.start(2, game=other.name).code}).errors[0]
    assert foreign.code == "bad-start" and other.title in foreign.message
    part["rounds"][1]["scores"][0] += 1
    (wrong,) = [error for error in azul.replay(part).errors if error.round == 2]
    assert (wrong.code, wrong.pointer) == ("score-mismatch", "/rounds/1/scores/0")


@every_game
def test_a_match_may_start_from_openings(title, cli, saved, tmp_path):
    whole = azul.replay(games_of(title.name, 1)[0])
    codes = [whole.at(2, 3).code, whole.at(3, "end").code]
    players = ["--player", "greedy", "--player", "random"]
    assert cli("simulate", *players, "--openings", saved("\n".join(codes)), "-o", tmp_path / "a.jsonl").status == 0
    games = list(azul.validate(tmp_path / "a.jsonl"))
    assert [(each.status, each.record.start) for each in games] == [("valid", code) for code in codes for _ in "12"]
    with pytest.raises(azul.UsageError, match="The game is over"):
        azul.simulate(["greedy", "random"], openings=[whole.at("end")])


def recorded(document, name):
    rules = document.get("rules", {})
    recorder = azul.Recorder(document["players"], game=name, setup=document.get("setup"), **rules)
    for round_ in document["rounds"]:
        choices = {key: round_[key] for key in ("columns", "tiling") if key in round_}
        recorder.deal(**{key: round_[key] for key in round_.keys() - {"moves", "scores", *choices}})
        for move in round_["moves"]:
            recorder.legal_moves(recorder.position.legal_moves())
            recorder.move(move)
        recorder.scores(round_["scores"], **choices)
    recorder.result(**document["result"])
    return recorder


@every_game
def test_a_recorder_writes_the_game_that_it_is_told_and_stops_at_a_wrong_score(title):
    for document in played(title)[:4]:
        assert to_document(recorded(document, title.name).record) == {
            key: value for key, value in document.items() if key not in ("id", "source", "comment")
        }
    document = games_of(title.name, 1)[0]
    document["rounds"][1]["scores"][0] += 1
    with pytest.raises(azul.RecordError, match="round 2: score-mismatch"):
        recorded(document, title.name)


@every_game
def test_a_seed_decides_a_deal(title):
    start = azul.Position.start(2, game=title.name, seed=1)
    assert isinstance(start, azul.Position)
    assert start.deal(seed=2) == start.deal(seed=2) != start.deal(seed=3) and start.deal().legal_moves()


@every_game
def test_coverage_counts_each_games_own_hard_rules(title, cli, saved):
    def counts(documents):
        lines = cli("validate", saved(documents), "--coverage").out.splitlines()
        return {line.split()[0]: int(line.split()[1]) for line in lines if line.startswith("  ") and "-" in line[:18]}

    whole = games_of(
        title.name, 4, "greedy greedy greedy greedy" if 4 in title.position.player_counts else "greedy greedy"
    )
    assert counts(whole)["lid-refill"] == 4
    assert set(counts([{**each, "rounds": [], "result": None} for each in whole]).values()) == {0}


@every_game
def test_a_recorder_takes_each_field_only_in_its_place(title):
    recorder = azul.Recorder(["Ann", "Bo"], start=azul.Position.start(2, game=title.name, seed=1).deal(seed=1).code)
    with pytest.raises(azul.UsageError, match='"bag" is no field of a scoring'):
        recorder.scores([0, 0], bag=3)
    with pytest.raises(azul.UsageError, match='"moves" is no field of a deal'):
        recorder.deal([], moves=["1B4"])
