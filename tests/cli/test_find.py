import json
import re

import pandas as pd
import pytest

import azul_records as azul
from azul_records.games.classic.tabulation.columns import POSITION_SCHEMAS
from tests.games import HOSTILE_NAMES, cut_short, decisions, every_kind, game, games, mixed, resumed

CROWDED = "center_tiles >= 9 and lead < 0"
COLUMNS = POSITION_SCHEMAS["positions"].names


def crowded(documents):
    return [
        position.code
        for position, _ in decisions(documents)
        if len(position.center) >= 9 and position.scores[position.player - 1] < max(position.scores)
    ]


@pytest.fixture(params=["records", "export"])
def source(request, cli, saved, tmp_path, monkeypatch):
    """The same games in several chunks, as records or as an export."""
    monkeypatch.setenv("AZUL_RECORDS_CHUNK_BYTES", "1")
    saved(every_kind()[:5], "games/a.jsonl")
    saved([{"players": 1, "format": "azul-record/1"}, *every_kind()[5:]], "games/b.jsonl")
    saved([resumed(game(), "2.3"), cut_short(game(seed=2))], "games/c.jsonl")
    if request.param == "records":
        return tmp_path / "games"
    cli("export", tmp_path / "games", "-o", tmp_path / "tables", "--format", "parquet", "--positions")
    return tmp_path / "tables"


def test_hits_are_the_positions_that_meet_the_condition(cli, source, tmp_path):
    expected = crowded(tmp_path / "games")
    outcome = cli("find", source, "--where", CROWDED, "--json")
    assert len(expected) > 10 and [hit["code"] for hit in outcome.lines] == expected
    assert list(outcome.lines[0]) == COLUMNS and "1 unreadable" in outcome.err
    assert cli("find", source, "--where", CROWDED, "--json", "--jobs", "2").out == outcome.out
    limited = cli("find", source, "--where", CROWDED, "--limit", len(expected) - 1)
    assert [line.split()[-1] for line in limited.out.splitlines()] == expected[:-1] and "there are more" in limited.err
    assert "there are more" not in cli("find", source, "--where", CROWDED, "--limit", len(expected)).err
    for line in limited.out.splitlines()[::5]:
        path, index, label, code = re.match(r"(.*):(\d+) at (\S+): .* (\S+)$", line).groups()
        assert azul.replay(path, game=int(index)).at(label).code == code


def test_hits_are_written_as_a_table_as_records_and_as_a_page(cli, source, tmp_path):
    where = "move_number = 3 and round_number in (2, 3)"
    for name in ("a.csv.gz", "a.jsonl", "a.txt", "a.html"):
        assert cli("find", source, "--where", where, "-o", tmp_path / name).status == 0
    table = pd.read_csv(tmp_path / "a.csv.gz")
    assert list(table.columns) == COLUMNS and len(table) == 32
    for name in ("a.jsonl", "a.txt"):
        for hit, rest in zip(table.itertuples(), azul.validate(tmp_path / name), strict=True):
            whole = azul.replay(hit.path, game=hit.game_index)
            assert (rest.record.start, rest.status, rest.scores) == (hit.code, whole.status, whole.scores)
    page = json.loads(re.search('id="data">(.*)</script>', (tmp_path / "a.html").read_text("utf-8"))[1])
    assert [each["opensOn"] for each in page["games"]] == [f"{number}.2" for number in table.round_number]


def test_like_finds_the_position_under_other_names_and_factory_numbers_and_without_its_bag(cli, saved):
    twin = {**game(), "players": ["X", "Y"]}
    for round_ in twin["rounds"]:
        round_["factories"].reverse()
        round_["moves"] = [move.translate(str.maketrans("1245", "5421"))[0] + move[1:] for move in round_["moves"]]
    path = saved([game(), *games(3, seed=5), twin])
    code = azul.replay(game()).at(3, 2).code
    for given in (code, code.partition("/bag")[0]):
        hits = cli("find", path, "--like", given, "--json").lines
        assert [(hit["game"], hit["round_number"], hit["move_number"]) for hit in hits] == [(1, 3, 3), (5, 3, 3)]
    assert [
        hit["game"] for hit in cli("find", path, "--like", code, "--where", "name in ('X', 'Y')", "--json").lines
    ] == [5]
    bagless = {**resumed(game(), "3.2"), "start": code.partition("/bag")[0]}
    assert len(cli("find", saved(bagless, "bagless.json"), "--like", code, "--json").lines) == 1
    assert "Nobody is to move" in cli("find", path, "--like", azul.Position.start(2).code).err


def test_every_column_can_be_asked_about(cli, saved):
    where = " and ".join(f"({name} is null or {name.upper()} = {name})" for name in COLUMNS)
    assert len(cli("find", saved(mixed(4)), "--where", where).out.splitlines()) == len(list(decisions(mixed(4))))


@pytest.mark.parametrize(("where", "words"), [
    ("centre_tiles > 3", 'no column "centre_tiles". Did you mean "center_tiles"?'),
    ("round = 1", 'Did you mean "round_number"?'),
    ('color = "R"', "single quotes: 'R'"),
    ("lead >", "cannot be read"),
    ("lead > 1; select 1", "cannot be read"),
    ("lead", "not true or false"),
    (" ", "empty"),
    ("lead > avg(lead)", "one position at a time"),
    ("lag(lead) over () > 1", "one position at a time"),
    ("lead = (select max(lead) from positions)", "one position at a time"),
    ("taken_from = 3", "such as '3' or 'C'"),
    ("date > '2026-01-01'", "--since"),
    ("sqrt(name, 1) > 1", "does not work"),
])  # fmt: skip
def test_a_wrong_condition_is_explained_and_writes_nothing(cli, saved, tmp_path, where, words):
    outcome = cli("find", saved(game()), "--where", where, "-o", tmp_path / "a.csv")
    assert outcome.status == 2 and words in outcome.err and not (tmp_path / "a.csv").exists()


@pytest.mark.parametrize(("sound", "rest"), [
    ("lead > 0 ", "took_marker"), ("name = 'Ján' ", "took_marker"), ("lead > 0 ", "as ahead"),
    ("lead > 0", ", took_marker"), ("lead > 0 ", "order by lead"), ("lead > 0 ", "from positions"),
    ("lead > 0", ") or (true"), ("ahead", ": lead > 0"), ("0 < lead ", "< 5"), ("lead > 0 and", ""),
    ("round_number = 1 or ", "2"), ("name = 'Ján' or ", "'Ingrid'"), ("lead > 0 and not ", "to_floor"),
    ("(lead > 0) ", "& took_marker"), ("", "distinct lead > 0"),
])  # fmt: skip
def test_what_is_not_exactly_one_condition_is_refused_at_its_place(cli, saved, sound, rest):
    outcome = cli("find", saved(game()), "--where", sound + rest)
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.splitlines()[1:] == [f"  {sound}{rest}", "  " + " " * len(sound) + "^"]


def test_no_hit_is_no_failure_and_a_color_in_words_gets_a_hint(cli, saved, tmp_path):
    outcome = cli("find", saved(game()), "--where", "color = 'red'")
    assert (outcome.status, outcome.out) == (0, "") and "'R' for red" in outcome.err
    assert cli("find", saved(game()), "--where", "false", "-o", tmp_path / "a.html").status == 1
    assert not (tmp_path / "a.html").exists()
    assert "is an input" in cli("find", saved(game()), "--where", "true", "-o", saved(game())).err


def test_a_page_says_when_it_is_full_and_names_stay_text(cli, saved, tmp_path):
    path = saved([{**each, "players": HOSTILE_NAMES[::3]} for each in games(4)])
    assert "A page holds 200" in cli("find", path, "--where", "true", "-o", tmp_path / "a.html").err
    assert "\x1b" not in cli("find", path, "--where", "true", "--limit", 2).out
    cli("find", path, "--where", "true", "--limit", 1, "-o", tmp_path / "a.csv")
    assert list(pd.read_csv(tmp_path / "a.csv")["name"]) == ["'=1+1"]


def test_a_misspelled_grade_a_no_break_space_and_deep_nesting(cli, saved):
    path = saved(game())
    assert "'mistake' or 'blunder'" in cli("find", path, "--where", "grade = 'Blunder'").err
    assert cli("find", path, "--where", "lead > 0\xa0and to_floor > 0") == cli(
        "find", path, "--where", "lead > 0 and to_floor > 0"
    )
    assert cli("find", path, "--where", "lead" + " + 1" * 600 + " > 0").status == 2
