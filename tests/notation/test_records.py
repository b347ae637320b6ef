import io
import json

import jsonschema
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import azul_records as azul
from azul_records.core.schemas import schema_text
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.rules.ruleset import QUIRKS
from tests.games import HOSTILE_NAMES, changed, cut_short, game, places, verdict, with_claims, without_deals

SCHEMA = json.loads(schema_text("azul-record/1"))
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


def rich_record():
    move = {
        "move": "3Y3",
        "player": 1,
        "count": 3,
        "to_floor": 0,
        "seconds": 1.5,
        "comment": "a # b",
        "meta": {"a": [None]},
        "review": {},
        "mark": "!?",
    }
    round_ = {
        "first": 1,
        "factories": ["BBYR", ""],
        "bag": {"B": 3},
        "lid": 0,
        "moves": [move, "CRF"],
        "columns": [[1, None, 2, 3, 4]],
        "scores": [1, None],
        "comment": "x",
    }
    return {
        "$schema": "s",
        "format": "azul-record/1",
        "id": "1",
        "event": 'e, "f"',
        "source": "s",
        "comment": "two\nlines",
        "meta": {"n": 10**30},
        "players": ["A", {"name": "B", "rating": 1500, "meta": {}}],
        "rules": {"wall": "gray", "tiles": {"B": 19}, "lost_tiles": 2, "quirks": ["no-lid"]},
        "rounds": [round_],
        "result": {"ending": "conceded", "scores": [1, 2], "bonuses": [0, 0], "winners": [1]},
    }


def test_the_schema_is_valid_and_describes_every_field():
    VALIDATOR.check_schema(SCHEMA)
    fields = [field for part in (SCHEMA, *SCHEMA["$defs"].values()) for field in part.get("properties", {}).values()]
    assert all("description" in field or "$ref" in field for field in fields)
    assert SCHEMA["$defs"]["rules"]["properties"]["quirks"]["items"]["enum"] == list(QUIRKS)


VALUES = [
    ...,
    None,
    1.0,
    -1,
    0,
    1,
    1001,
    1.5,
    True,
    "",
    "3Y3",
    "3y3",
    "BBYRK",
    "gray",
    "no-lid",
    [],
    [1],
    ["A"] * 5,
    {},
    {"x": 1},
    {"name": "n"},
    {"move": "CBF"},
]


def is_taken_as_written(document):
    """Whether the reader needs none of its leniency. JSON's 1.0 is 1, and a null field is one left out."""
    (replayed,) = azul.validate(io.StringIO(json.dumps(document)))
    try:
        typed = msgspec.convert(json.loads(json.dumps(document), parse_float=whole_if_it_is), ClassicRecord)
    except msgspec.ValidationError:
        return False
    return replayed.record == typed


def whole_if_it_is(text):
    return int(float(text)) if float(text).is_integer() else float(text)


@settings(max_examples=700)
@given(st.sampled_from(list(places(rich_record()))[1:]), st.sampled_from(VALUES))
def test_the_reader_agrees_with_jsonschema(path, value):
    document = changed(rich_record(), path, value)
    assert is_taken_as_written(document) == VALIDATOR.is_valid(document)


@pytest.mark.parametrize("value", [None, 1.0])
def test_the_reader_agrees_with_jsonschema_on_null_and_whole_floats_everywhere(value):
    for path in list(places(rich_record()))[1:]:
        document = changed(rich_record(), path, value)
        assert is_taken_as_written(document) == VALIDATOR.is_valid(document), path


@pytest.mark.parametrize(("date", "exists"), [
    ("2024-02-29", True), ("2000-02-29", True), ("1900-02-29", False), ("2026-02-29", False), ("2026-04-31", False),
    ("2026-12-31", True), ("2026-13-01", False), ("0000-01-01", False), ("2026-03-14T23:59:59.5+05:30", True),
    ("2026-03-14T24:00", False), ("2026-03-14 12:60", False), ("2026-03-14T12:00+24", False),
    ("2026-03-14T12:00+01:60", False), ("14 March 2026", False),
])  # fmt: skip
def test_the_reader_agrees_with_jsonschema_on_dates(date, exists):
    document = {**game(), "date": date}
    assert is_taken_as_written(document) == VALIDATOR.is_valid(document) == exists


@pytest.mark.parametrize(("path", "value", "subject"), [
    (("rounds", 2, "moves", 5), "1Z9", "Move 6 of round 3"),
    (("rounds", 3, "moves", 1), {"move": "1B1", "player": 0}, '"player" of move 2 of round 4'),
    (("rounds", 1, "factories", 4), "BBBX", "Factory 5 of round 2"),
    (("rounds", 4), 7, "Round 5"),
])  # fmt: skip
def test_a_schema_fault_is_named_at_its_own_round_and_move(path, value, subject):
    (problem,) = azul.replay(changed(game(), path, value)).problems
    assert problem.pointer.startswith("/" + "/".join(map(str, path))) and problem.message.startswith(subject)


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.json.gz", "a.txt", "a.csv"])
@settings(max_examples=12)
@given(
    seed=st.integers(0, 999),
    names=st.lists(st.text(max_size=8) | st.sampled_from(HOSTILE_NAMES), min_size=2, max_size=2),
)
def test_write_then_read_loses_nothing(tmp_path, name, seed, names):
    strays = {
        **game(seed=seed),
        "Score": 1,
        "date": "some day",
        "players": [{"name": names[0], "rating": "unrated"}, names[1]],
    }
    documents = [
        game(seed=seed, wall="gray"),
        without_deals(game(seed=seed)),
        cut_short(game(seed=seed)),
        strays,
        changed(game(seed=seed), ("rounds", 0, "scores", 0), 2**64 - 1),
        game(seed=seed, quirks=("fixed-opener",)),
        rich_record(),
    ]
    records = [azul.load(document) for document in documents]
    azul.write(records, tmp_path / name)
    read = list(azul.read(tmp_path / name))
    assert [verdict(azul.replay(record)) for record in read] == [verdict(azul.replay(record)) for record in records]
    assert read == records


def test_written_json_fits_the_schema_and_is_laid_out_for_people(tmp_path):
    azul.write(game(), tmp_path / "a.json")
    text = (tmp_path / "a.json").read_text("utf-8")
    assert json.loads(text) == game() and text.count("\n") < 9 + 6 * len(game()["rounds"])
    azul.write([with_claims(game()), rich_record()], tmp_path / "b.json")
    assert all(map(VALIDATOR.is_valid, json.loads((tmp_path / "b.json").read_text("utf-8"))))


@pytest.mark.parametrize(
    ("path", "value", "code", "pointer", "words"),
    [
        (("format",), "azul-record/2", "unsupported", "/format", "azul-record/2"),
        (("start",), {}, "schema", "/start", "must be text"),
        (("rules",), {"jokers": True}, "unsupported", "/rules/jokers", "jokers"),
        (("rules",), {"quirks": ["free-markers"]}, "unsupported", "/rules/quirks", '"free-marker"?'),
        (("players",), ["A"], "schema", "/players", "Two to four"),
        (("rounds", 1, "moves", 2), "3G2", "schema", "/rounds/1/moves/2", 'Move 3 of round 2 is "3G2"'),
        (("rounds", 1, "moves", 2), "?B2", "schema", "/rounds/1/moves/2", "without deals"),
        (("rounds", 1, "factories"), ..., "schema", "/rounds/1", "every round or of none"),
        (("result", "scores"), [1], "schema", "/result/scores", "each of the 2 players"),
        (("rounds",), [{"moves": []}] * 201, "limit", "/rounds", "200"),
    ],
)
def test_what_is_no_record_is_refused_with_its_place(path, value, code, pointer, words):
    replayed = azul.replay(changed(game(), path, value))
    assert (replayed.status, replayed.problems[0].code, replayed.problems[0].pointer) == ("unreadable", code, pointer)
    assert words in replayed.problems[0].message
