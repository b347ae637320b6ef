"""An output replaces what can be made again, and nothing else without --force."""

import gzip
import json

import pytest

import azul_records as azul
from azul_records.batch import reviewer
from azul_records.play.match import Match
from tests import logs
from tests.games import EXAMPLES, cut_short, game, games

WHERE = ["--where", "round_number = 5 and move_number = 2"]
SIMULATE = ["--player", "greedy", "--player", "random"]
OUTPUTS = [
    *(("report", name) for name in ("a.json", "a.html", "a.pdf")),
    *(("convert", name) for name in ("a.json", "a.jsonl.gz", "a.txt", "a.csv")),
    *(("replay", name) for name in ("a.html", "a.txt", "a.svg", "a.png", "a.gif")),
    *(("find", name) for name in ("a.csv", "a.csv.gz", "a.json", "a.html")),
    *(("review", name) for name in ("a.json", "a.html")),
    *(("simulate", name) for name in ("a.jsonl", "a.txt")),
]


@pytest.fixture
def run(cli, saved):
    def call(command, output, *options, seed=0):
        source = saved(game(seed=seed), "in/game.json")
        arguments = {
            "find": [source, *WHERE],
            "review": [source, "--nodes", 30],
            "simulate": [*SIMULATE, "--seed", seed],
            "replay": [source, "--at", "5.5"],
        }
        return cli(command, *arguments.get(command, [source]), "-o", output, *options)

    return call


@pytest.mark.parametrize(("command", "name"), OUTPUTS)
def test_games_and_other_files_are_replaced_only_by_force(run, saved, command, name):
    theirs = [json.dumps(game(seed=7)), "Round 1 is dealt. Bring biscuits.\n", '{"budget": 3}', "a,b\n1,2\n"]
    for content in theirs:
        data = gzip.compress(content.encode()) if name.endswith(".gz") else content.encode()
        path = saved(data, f"out/{name}")
        refused = run(command, path)
        assert (refused.status, path.read_bytes()) == (2, data), content
        assert "--force" in refused.err and name in refused.err and list(path.parent.iterdir()) == [path]
    assert run(command, path, "--force").status == 0 and path.read_bytes() != data
    assert run(command, path).status == 0
    holds_games = command in ("convert", "simulate") or (command in ("find", "review") and name == "a.json")
    may_hold_notes = holds_games or name == "a.txt"
    assert run(command, path, seed=1).status == (2 if may_hold_notes else 0)


@pytest.mark.parametrize("name", ["pavilion", "duel", "sintra"])
def test_a_sequels_pages_and_texts_can_be_made_again(cli, tmp_path, name):
    for command, output in (("report", "a.html"), ("replay", "b.html"), ("replay", "c.txt")) * 2:
        assert cli(command, EXAMPLES / f"family/{name}.json", "-o", tmp_path / output).status == 0


def test_force_never_replaces_an_input(cli, saved):
    before = (path := saved(game(), "a.json")).read_bytes()
    for command in ("convert", "report", "review"):
        assert cli(command, path, "-o", path, "--force").status == 2
    assert path.read_bytes() == before


def test_notes_in_the_input_folder_are_not_overwritten(cli, saved):
    saved(game(), "club/a.json")
    notes = saved("Bring the second box.\n", "club/notes.txt")
    assert "--force" in cli("convert", notes.parent, "-o", notes).err and "second box" in notes.read_text()


@pytest.mark.parametrize("name", ["all.json", "all.jsonl.gz", "all.txt", "all.csv"])
def test_a_conversion_may_grow_but_not_shrink(cli, saved, tmp_path, name):
    output = tmp_path / name
    assert cli("convert", saved([game(), cut_short(game(seed=1))]), "-o", output).status == 0
    assert cli("convert", saved([game(seed=2), game(seed=1), game()]), "-o", output).status == 0
    shrunk = cli("convert", saved([game(seed=2), game()]), "-o", output)
    assert shrunk.status == 2 and "holds game 2 (Ján and Ingrid), which would be lost" in shrunk.err
    assert len(list(azul.read(output))) == 3


@pytest.mark.parametrize("extra", ["a broken game", "a key twice", "another engine's log"])
def test_what_a_file_has_beside_its_games_is_not_dropped(cli, saved, extra):
    text = json.dumps(game())
    source = saved(text, "source.json")
    if extra == "a broken game":
        text += "\n" + text[:90]
    elif extra == "a key twice":
        text = text.replace("{", '{"players": ["Al", "Bo"], ', 1)
    else:
        text = json.dumps(logs.faience(game()))
        source = saved(text, "source.json")
    output = saved(text, "output.jsonl")
    assert cli("convert", source, "-o", output).status == 2 and output.read_text("utf-8") == text


def test_a_second_review_keeps_notes_and_games_and_refuses_before_it_searches(cli, saved, tmp_path, monkeypatch):
    source = saved([cut_short(each, 0, 4) for each in games(3)])
    output = tmp_path / "reviewed.json"
    assert cli("review", source, "--nodes", 30, "-o", output).status == 0
    assert cli("review", source, "--nodes", 60, "-o", output).status == 0
    monkeypatch.setattr(reviewer, "grade_game", None)
    assert "holds game 1 " in cli("review", source, "--nodes", 90, "--game", 2, "-o", output).err
    assert "has a review of game 1" in cli("convert", source, "-o", output).err
    reviewed = output.read_text("utf-8")
    for note in ({"comment": "why?"}, {"variations": [["1BF"]]}, {"mark": "?"}, {"review": {"mine": 1}}):
        documents = json.loads(reviewed)
        documents[1]["rounds"][0]["moves"][2] |= note
        output.write_text(json.dumps(documents), "utf-8")
        refused = cli("review", source, "--nodes", 90, "-o", output)
        assert "comments, side lines or other details of game 2" in refused.err
        assert json.loads(output.read_text("utf-8")) == documents


def test_a_match_replaces_only_games_that_it_plays_again(cli, tmp_path, monkeypatch):
    output = tmp_path / "club.jsonl"
    for count in (4, 6):
        assert cli("simulate", *SIMULATE, "--games", count, "-o", output).status == 0
    before = output.read_bytes()
    changed_bot = ["--player", "greedy=lookahead", "--player", "random", "--games", 6]
    assert cli("simulate", *changed_bot, "-o", output).status == 2
    monkeypatch.setattr(Match, "play_one", None)
    assert cli("simulate", *SIMULATE, "-o", output).status == 2
    assert cli("simulate", *SIMULATE, "--games", 9, "--seed", 1, "-o", output).status == 2
    assert output.read_bytes() == before and list(tmp_path.iterdir()) == [output]


@pytest.mark.parametrize("format", ["png", "svg"])
def test_figures_replace_only_figures(cli, saved, tmp_path, format):
    command = ["report", saved(game()), "-o", tmp_path / "a.json", "--figures", tmp_path / "figures"]
    command += ["--figure-format", format]
    assert cli(*command).status == cli(*command).status == 0
    figure = next((tmp_path / "figures").iterdir())
    figure.write_bytes(b"my own")
    assert "--force" in cli(*command).err and figure.read_bytes() == b"my own"
    assert cli(*command, "--force").status == 0 and figure.read_bytes() != b"my own"


@pytest.mark.parametrize(("format", "name"), [
    ("csv", "moves.csv"), ("parquet", "moves/mine.txt"), ("parquet", "moves/part-1.parquet"), ("parquet", "moves"),
    ("npz", "training.json"), ("npz", "part-0000001.npz"),
])  # fmt: skip
def test_an_export_replaces_other_files_only_by_force(cli, saved, tmp_path, format, name):
    mine = saved('{"parts": []}', f"out/{name}")
    command = ["export", saved(game()), "-o", tmp_path / "out", "--format", format]
    assert "--force" in cli(*command).err and mine.read_text() == '{"parts": []}'
    assert cli(*command, "--force").status == cli(*command).status == 0


def test_the_functions_refuse_as_the_commands_do(saved):
    club = saved(games(3), "club.json")
    notes = saved("Bring biscuits.", "notes.txt")
    for call in (
        lambda **force: azul.report(game(), club, **force),
        lambda **force: azul.simulate(["greedy", "random"], path=club, **force),
        lambda **force: azul.write(saved(game()), club, **force),
        lambda **force: azul.write(azul.read(saved(game())), club, **force),
        lambda **force: azul.Recorder(["Al", "Bo"]).save(club, **force),
    ):
        before = saved(games(3), "club.json").read_bytes()
        with pytest.raises(azul.UsageError, match="force"):
            call()
        assert club.read_bytes() == before
        call(force=True)
        assert club.read_bytes() != before
    with pytest.raises(azul.UsageError, match="force"):
        azul.write(game(), notes)
    azul.write(game(seed=5), club)
    assert azul.load(club) == azul.load(game(seed=5))


@pytest.mark.parametrize("command", [["convert"], ["review", "--nodes", 30]])
def test_an_output_in_the_input_folder_is_not_read_again_and_never_forced(cli, saved, command):
    club = saved(cut_short(game(), 0, 3), "club/a.json").parent
    output = club / "all.jsonl"
    assert cli(*command, club, "-o", output).status == 0
    added = saved(cut_short(game(seed=1), 0, 3), "club/b.json")
    assert cli(*command, club, "-o", output).status == 0 and len(list(azul.read(output))) == 2
    added.unlink()
    refused = cli(*command, club, "-o", output, "--force")
    assert "holds game 2" in refused.err and "another folder" in refused.err and len(list(azul.read(output))) == 2


def test_a_refusal_says_how_the_game_would_change(cli, saved):
    output = saved(game(), "out.json")
    renamed = cli("convert", saved(game()), "-o", output, "--alias", "Ingrid=Inga")
    assert "whose players would become Ján and Inga" in renamed.err
    assert "has only its first 3 moves" in cli("convert", saved(cut_short(game(), 0, 3)), "-o", output).err


def test_a_review_leaves_another_file_with_its_journals_name(cli, saved, tmp_path):
    theirs = saved(games(2), "out.json.resume")
    assert cli("review", saved(game()), "--nodes", 30, "-o", tmp_path / "out.json").status == 2 and theirs.exists()


def test_tables_exported_into_the_input_folder_are_no_games(cli, saved):
    club = saved([game(), *azul_family()], "club/games.jsonl").parent
    for _ in range(2):
        assert cli("export", club, "-o", club / "tables").status == 0
    assert cli("export", club / "games.jsonl", "-o", club / "more", "--positions").status == 0
    assert "4 games: 4 valid" in cli("validate", club).out


def azul_family():
    return [json.loads((EXAMPLES / f"family/{name}.json").read_bytes()) for name in ("pavilion", "duel", "sintra")]
