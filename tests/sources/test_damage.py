"""A fault in one game changes no other, and every game is counted."""

import io
import json
from random import Random

import pytest

import azul_records as azul
from azul_records.sources import json_blocks
from azul_records.sources.writer import Form
from tests.games import games

COUNT = 7
HEADER = b"game,round,player,player_name,from,color,line,count,factories,score,extra\n"


def documents():
    return [{"comment": "né {x}", "meta": {"run": {"id": number}}, **each} for number, each in enumerate(games(COUNT))]


def as_json(**options):
    return [json.dumps(each, ensure_ascii=False, **options).encode() for each in documents()]


def as_text(kind):
    encoded = Form(kind).encode(list(azul.read(games(COUNT))), range(1, COUNT + 1))
    return [game.removeprefix(HEADER) for game in encoded]


# Each form: its games' bytes, and how a file is made of them.
FORMS = {
    "lines": (as_json, b"\n".join),
    "run together": (as_json, b"".join),
    "array": (as_json, lambda parts: b"[" + b", ".join(parts) + b"]"),
    "sorted array": (lambda: as_json(sort_keys=True), lambda parts: b"[" + b",".join(parts) + b"]"),
    "indented array": (lambda: as_json(indent=2), lambda parts: b"[\n" + b",\n".join(parts) + b"\n]\n"),
    "wrapped": (as_json, lambda parts: b'{"engine": "x", "games": [' + b", ".join(parts) + b"]}"),
    "sheets": (lambda: as_text("sheet"), b"".join),
    "move list": (lambda: as_text("csv"), lambda parts: HEADER + b"".join(parts)),
}


def damaged(data, random, is_text):
    """The first line of a text game is spared, since it says that a game starts. So are a move list's game numbers."""
    place = random.randrange(data.index(b"\n") + 1 if is_text else 1, len(data) - 3)
    while is_text and b"\n" in data[place - 2 : place + 2]:
        place = random.randrange(data.index(b"\n") + 1, len(data) - 3)
    kind = random.choice(["cut", "drop", "add", "encoding"])
    if kind == "encoding":
        return data.decode().encode("cp1252")
    if kind == "cut":
        return data[:place] + (b"\n" if is_text else b"")
    added = random.choice([b'"', b"}", b"]", b"{", b",", b"\xff", b"\x00", b"\xc3"]) if kind == "add" else b""
    return data[:place] + added + data[place + (kind == "drop") :]


def read(data):
    return [each.record for each in azul.validate(io.BytesIO(data))]


@pytest.mark.parametrize("form", FORMS)
def test_damage_to_one_game_leaves_the_others_as_they_were(form):
    parts_of, joined = FORMS[form]
    parts = parts_of()
    clean = read(joined(parts))
    assert len(clean) == COUNT and None not in clean
    random = Random(form)
    for _ in range(60):
        victim = random.randrange(COUNT)
        broken = damaged(parts[victim], random, form in ("sheets", "move list"))
        found = read(joined([*parts[:victim], broken, *parts[victim + 1 :]]))
        assert found[:victim] + found[victim + 1 :] == clean[:victim] + clean[victim + 1 :], (victim, broken)


@pytest.mark.parametrize("form", ["sorted array", "wrapped"])
def test_a_long_array_is_cut_between_games_whatever_key_they_start_with(form, monkeypatch):
    monkeypatch.setattr(json_blocks, "_PATIENCE_BYTES", 2**17)
    monkeypatch.setattr(json_blocks.limits, "GAME_BYTES", 2**20)
    parts_of, joined = FORMS[form]
    parts = parts_of() * 220
    parts[3] = parts[3][:400]
    faults = []
    assert len(list(azul.read(io.BytesIO(joined(parts)), on_error=faults.append))) == len(parts) - 1
    assert len(faults) == 1


def test_the_game_after_a_thousand_broken_lines_is_read():
    first, second, *_ = as_json()
    found = list(azul.validate(io.BytesIO(first + b"\n" + b'{"oops\n' * 1500 + second)))
    assert (found[0].status, found[-1].status) == ("valid", "valid")
    assert "Line 1002: From here to line 1501 nothing is a game" in found[-2].problems[0].message
