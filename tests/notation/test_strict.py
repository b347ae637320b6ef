"""`validate --strict` against jsonschema, and keys that are given twice."""

import io
import json
import logging
from copy import deepcopy
from random import Random

import jsonschema
import pytest

import azul_records as azul
from azul_records.core.schemas import schema_text
from tests.games import EXAMPLES, changed, game, places

OF_FORM = {"schema", "limit", "unsupported", "bad-start", "unknown-key", "bad-metadata", "bad-variation"}
VALUES = [..., None, 1.0, -1, 0, 7, 1.5, True, "", "1", "x", " A", [], [1], {}, {"x": 1}, "14 March 2026"]


def example(name):
    document = json.loads((EXAMPLES / name).read_text("utf-8"))
    first = document["rounds"][0]
    detailed = {"move": first["moves"][0], "player": 1, "seconds": 2, "mark": "!", "variations": [first["moves"][:1]]}
    first = {**first, "moves": [detailed, *first["moves"][1:3]]}
    players = [{"name": "A", "rating": 1500}, "B"]
    return {**document, "id": "a", "date": "2026-03-14", "players": players, "rounds": [first]}


def respellings(value):
    if isinstance(value, str):
        return [value.lower(), value.upper(), f" {value}", f"{value}!", f"{value}\n"]
    return [str(value), float(value)] if type(value) is int else []


def changes(document):
    random = Random(0)
    for path in list(places(document))[1:]:
        value = document
        for step in path:
            value = value[step]
        for other in [*respellings(value), *random.sample(VALUES, 5)]:
            yield changed(deepcopy(document), path, other)
        if isinstance(value, dict):
            yield changed(deepcopy(document), path, {**value, "stray": 1})


@pytest.mark.parametrize("name", [
    "games/two-players.json", "games/gray-wall.json", "family/special-factories.json", "family/pavilion.json",
    "family/duel.json", "family/sintra.json",
])  # fmt: skip
def test_the_verdict_on_a_records_form_is_that_of_jsonschema(cli, saved, name):
    sound = example(name)
    schema = jsonschema.Draft202012Validator(json.loads(schema_text(sound["format"])))
    documents = list(changes(sound))
    verdicts = cli("validate", saved(documents), "--strict", "--json", "--no-suggest").lines
    lenient = azul.validate(io.StringIO("\n".join(map(json.dumps, documents))))
    only_strict_objects = 0
    for document, verdict, read in zip(documents, verdicts, lenient, strict=True):
        codes = {problem["code"] for problem in verdict["problems"]} & OF_FORM
        if not schema.is_valid(document):
            assert codes, document
            only_strict_objects += read.status != "unreadable" and verdict["status"] == "unreadable"
        elif read.record:  # what is left is the referee's, such as one score for two players
            assert codes == {problem.code for problem in read.problems} & OF_FORM, document
            assert not codes & {"unknown-key", "bad-metadata"}, document
        else:
            pytest.fail(f"The schema allows {document}, but: {read.problems[0]}")
    assert only_strict_objects > 10


@pytest.mark.parametrize("stray", [{}, {"seed": 1}])
def test_a_side_lines_deal_is_held_to_the_schema_too(cli, saved, stray):
    sound = json.loads((EXAMPLES.parent / "tests/stored/side-line-over-a-round.json").read_text("utf-8")) | stray
    loose = changed(deepcopy(sound), ("rounds", 0, "moves", 4, "variations", 0, 1, "deal", "factories", 0), "bbyr")
    path = saved([sound, loose, loose])
    for options, status in (([], "unfinished"), (["--strict"], "unreadable")):
        verdicts = cli("validate", path, "--json", *options).lines
        assert [verdict["status"] for verdict in verdicts] == ["unfinished", status, status]


def test_a_lowercase_move_fails_only_under_strict_and_is_mended_by_convert(cli, saved, tmp_path):
    move = game()["rounds"][1]["moves"][2]
    path = saved(changed(game(), ("rounds", 1, "moves", 2), move.lower()))
    strict = cli("validate", path, "--strict")
    assert strict.status == 1 and f'Move 3 of round 2 is "{move.lower()}"' in strict.out
    assert cli("validate", path).status == cli("convert", path, "-o", tmp_path / "a.json").status == 0
    assert cli("validate", tmp_path / "a.json", "--strict").status == 0


def test_an_allowed_unknown_key_hides_no_other_departure(cli, saved):
    seeded = {**game(), "seed": 1}
    path = saved([seeded, seeded, {**seeded, "id": 7}])
    outcome = cli("validate", path, "--strict", "--allow", "unknown-key", "--json")
    assert [line["status"] for line in outcome.lines] == ["valid", "valid", "unreadable"]


@pytest.mark.parametrize("name", ["games/two-players.json", "family/duel.json"])
@pytest.mark.parametrize("before", [[], [{"seed": 1}] * 2, [{"id": None}]], ids=["clean", "unknown keys", "null"])
@pytest.mark.parametrize(("key", "twice", "pointer"), [
    ('"format"', '"comment": "early", "comment": "late", "format"', "/comment"),
    ('"moves"', '"comment" : "early", "comment" : "late", "moves"', "/rounds/0/comment"),
    ('"format"', '"meta": {"a": [{"b": "early", "b": "late\\u003a"}]}, "format"', "/meta/a/0/b"),
])  # fmt: skip
def test_a_key_given_twice_is_never_dropped_in_silence(cli, saved, caplog, tmp_path, name, before, key, twice, pointer):
    document = json.loads((EXAMPLES / name).read_text("utf-8"))
    document = {key: document[key] for key in document if key not in ("comment", "meta")}
    lines = [json.dumps(document | keys) for keys in before]
    path = saved("\n".join([*lines, (lines or [json.dumps(document)])[0].replace(key, twice, 1)]))
    outcome = cli("validate", path, "--json")
    repeats = [each for line in outcome.lines for each in line["problems"] if each["code"] == "duplicate-key"]
    assert outcome.status == 0 and [each["pointer"] for each in repeats] == [pointer]
    assert cli("validate", path, "--strict", "--allow", "unknown-key").status == 1
    converted = cli("convert", path, "-o", "-")
    assert 'as "early" and as "late' in converted.err and "early" not in converted.out and "late" in converted.out
    with caplog.at_level(logging.WARNING):
        azul.write(path, tmp_path / "written.jsonl")
    assert 'as "early" and as "late' in caplog.text


def test_a_key_given_twice_with_one_value_is_no_fault(cli, saved):
    path = saved(json.dumps(game()).replace('"format"', '"event": "a", "event": "a", "format"'))
    assert cli("validate", path, "--strict").status == 0
    path = saved(json.dumps(game()).replace('"format"', '"meta": {"a": 1, "a": true}, "format"'))
    assert cli("validate", path, "--strict").status == 1


def test_two_lists_of_games_under_one_key_are_both_read():
    one = json.dumps(game())
    assert len(list(azul.read(io.StringIO(f'{{"games": [{one}], "games": [{one}, {one}]}}')))) == 3
