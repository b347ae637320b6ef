"""Every command on every game that the registry lists, so that a game is tested by being registered."""

import json
from itertools import pairwise
from random import Random

import numpy as np
import pandas as pd
import pytest

import azul_records as azul
from azul_records.games import TITLES
from tests.games import EXAMPLES, games_of, has_factories

every_game = pytest.mark.parametrize("title", TITLES, ids=lambda title: title.name)
SHARED_COLUMNS = {
    "games": """game game_key deal_key path game_index id source date event status rules has_deals player_count
        round_count move_count opener start""",
    "players": "game player name rating turn_order score margin place win_share start_score",
    "rounds": "game round_number player opened took_marker running_score lead",
    "moves": """game round_number move_number moves_left player notation action taken_from color taken took_marker
        gained lost running_score""",
    "placements": "game round_number move_number player color points",
}


def two_games(title):
    seats = max(title.position.player_counts)
    return [*games_of(title.name, 1, "greedy random"), *games_of(title.name, 1, " ".join(["greedy"] * seats))]


def decisions(documents):
    """Each move's game number, the position before it and its step, from the referee."""
    return [
        (number, before.position, step)
        for number, game in enumerate(azul.validate(documents), 1)
        for before, step in pairwise(game.steps)
        if step.kind == "move"
    ]


def lead(position):
    others = [score for seat, score in enumerate(position.scores, 1) if seat != position.player]
    return position.scores[position.player - 1] - max(others)


@every_game
def test_every_command_works(title, cli, saved, tmp_path):
    def run(*arguments):
        done = cli(*arguments)
        assert done.status == 0, done.err
        return done

    documents = two_games(title)
    path = saved(documents)
    final_scores = [document["result"]["scores"] for document in documents]
    wanted = [(number, position) for number, position, step in decisions(documents) if step.label == "2.3"]
    where = ["--where", "round_number = 2 and move_number = 3"]

    assert "exercised each hard rule" in run("validate", path, "--coverage", "--strict").out
    assert wanted[1][1].names[0] in run("replay", path, "--game", 2, "--at", "2.2").out
    assert json.loads(run("report", path, "--json").out)["game"] == title.name

    hits = run("find", path, *where, "--json").lines
    assert [(hit["game"], hit["code"]) for hit in hits] == [(number, position.code) for number, position in wanted]
    assert [hit["game"] for hit in run("find", path, "--like", wanted[1][1].code, "--json").lines] == [2]
    run("find", path, *where, "-o", tmp_path / "rest.jsonl")
    rests = list(azul.validate(tmp_path / "rest.jsonl"))
    assert [(rest.status, rest.scores) for rest in rests] == [("valid", scores) for scores in final_scores]
    assert [rest.at("start").code for rest in rests] == [position.code for _, position in wanted]
    for name in ("hits.csv", "hits.npz", "hits.html") * 2:
        run("find", path, *where, "-o", tmp_path / name)
    assert pd.read_csv(tmp_path / "hits.csv")["code"].tolist() == [position.code for _, position in wanted]
    observations = [azul.observation(position) for _, position in wanted]
    assert np.array_equal(np.load(tmp_path / "hits.npz")["observation"], observations)

    run("export", path, "-o", tmp_path / "parts", "--positions", "--format", "parquet")
    assert run("find", tmp_path / "parts", *where, "--json").lines == hits
    run("export", path, "-o", tmp_path / "data", "--format", "npz")
    assert json.loads((tmp_path / "data/training.json").read_text())["games"] == 2

    openings = saved(wanted[0][1].code, "openings.txt")
    bots = ["--player", "greedy", "--player", "random"]
    run("simulate", *bots, "--openings", openings, "-o", tmp_path / "match.jsonl")
    assert [game.at("start").code for game in azul.validate(tmp_path / "match.jsonl")] == [wanted[0][1].code] * 2

    recorder = azul.Recorder(["Ann", "Bo"], start=wanted[0][1].code)
    recorder.move(recorder.position.legal_moves()[0])
    recorder.save(tmp_path / "recorded.json")
    assert "1 unfinished" in run("validate", tmp_path / "recorded.json").out
    start = azul.Position.start(2, game=title.name, seed=1)
    assert start.deal(seed=1).code == start.deal(seed=1).code != start.deal(seed=2).code


@every_game
def test_shared_columns_say_what_the_referee_saw(title):
    documents = two_games(title)
    tables = azul.tables(documents)
    for name, columns in SHARED_COLUMNS.items():
        assert set(columns.split()) <= set(getattr(tables, name).columns)
    made = decisions(documents)
    for move, (number, before, step) in zip(tables.moves.itertuples(), made, strict=True):
        score = step.position.scores[step.player - 1]
        assert (move.running_score, move.gained - move.lost) == (score, score - before.scores[step.player - 1])
        assert move.took_marker == (before.marker_holder is None and step.position.marker_holder == step.player)
        assert move.moves_left == len(documents[number - 1]["rounds"][step.round - 1]["moves"]) - step.move
        if move.action == "take" and has_factories(title):
            assert move.taken_from == step.played[0]
    for row, (number, before, _) in zip(azul.positions(documents).itertuples(), made, strict=True):
        following = before.player % len(before.boards)
        assert (row.code, row.key, row.lead) == (before.code, before.key, lead(before))
        assert (row.name, row.rival1_name) == (before.names[before.player - 1], before.names[following])
        assert (row.rival1_score, row.legal_moves) == (before.scores[following], len(before.legal_moves()))
        assert row.final_score == documents[number - 1]["result"]["scores"][before.player - 1]
    key = title.notation.round.heaps_key
    dealt = [[heap.replace(" ", "") for heap in round_[key]] for each in documents for round_ in each["rounds"]]
    listed = [text.replace("-", "").split(" ") for text in azul.deals(documents)[key]]
    assert [list(map(sorted, deal)) for deal in listed] == [list(map(sorted, deal)) for deal in dealt]


@every_game
def test_training_data_marks_each_legal_move_and_no_other(title, cli, saved, tmp_path):
    documents = two_games(title)
    assert cli("export", saved(documents), "-o", tmp_path / "data", "--format", "npz").status == 0
    part = dict(np.load(tmp_path / "data/part-0000001.npz"))
    made = decisions(documents)
    assert part["game"].tolist() == [number for number, _, _ in made]
    assert part["legal"][np.arange(len(made)), part["action"]].all()
    assert len({row.tobytes() for row in part["observation"]}) == len({before.code for _, before, _ in made})
    for row in Random(1).sample(range(len(made)), 15):
        legal = {azul.move_to_action(move, game=title.name) for move in made[row][1].legal_moves()}
        assert set(np.flatnonzero(part["legal"][row])) == legal
    actions = list(range(part["legal"].shape[1]))
    moves = [azul.action_to_move(action, game=title.name) for action in actions]
    assert [azul.move_to_action(move, game=title.name) for move in moves] == actions


def observed(position, cli, tmp_path):
    assert cli("export", EXAMPLES / f"family/{position.game}.json", "-o", tmp_path, "--format", "npz").status == 0
    labels = json.loads((tmp_path / "training.json").read_text())["observation"]
    return dict(zip(labels, azul.observation(position).tolist(), strict=True))


def test_an_observation_is_from_the_movers_side(cli, tmp_path):
    position = azul.Position.start(2, game="pavilion").deal(
        ["GGGP", "OOYY", "BBBB", "RRRR", "PYBR"], supply="PGOYBRPGOY"
    )
    numbers = observed(position.play("1G"), cli, tmp_path)
    assert (numbers["rival1_hand_green"], numbers["rival1_hand_purple"], numbers["hand_tiles"]) == (3, 1, 0)
    assert (numbers["factory1_green"], numbers["factory2_orange"], numbers["supply_blue"]) == (0, 2, 1)
    assert (numbers["bag_red"], numbers["wild"], numbers["score"], numbers["rival2_is_seated"]) == (16, 1, 5, 0)


def test_duels_observation_hides_the_stack_and_the_covered_chips():
    document = json.loads((EXAMPLES / "family/duel.json").read_text("utf-8"))
    seen = azul.replay(document).at(1, 0)
    document["setup"]["plates"][3:] = document["setup"]["plates"][:2:-1]
    document["rounds"][0]["chips"].reverse()
    shuffled = azul.replay(document).at(1, 0)
    assert seen.code != shuffled.code
    assert np.array_equal(azul.observation(seen), azul.observation(shuffled))


@pytest.fixture
def mixed(saved):
    return saved([document for title in TITLES for document in games_of(title.name, 1, "greedy random")])


def test_a_condition_is_asked_of_every_game_that_has_its_columns(cli, mixed, tmp_path):
    first_moves = "round_number = 1 and move_number = 1"
    assert len(cli("find", mixed, "--where", first_moves, "--json").lines) == len(TITLES)
    assert cli("find", mixed, "--where", first_moves, "--limit", 2).out.count("\n") == 2
    done = cli("find", mixed, "--where", f"{first_moves} and glazier = 1", "--json")
    assert [hit["game"] for hit in done.lines] == [4] and 'of Azul Duel (no column "glazier")' in done.err
    refused = cli("find", mixed, "--where", "glazer = 1")
    assert refused.status == 2 and 'Did you mean "glazier"?' in refused.err
    refused = cli("find", EXAMPLES / "family/duel.json", "--where", "glazier = 1")
    assert refused.status == 2 and 'Azul Duel has no column "glazier"' in refused.err

    assert cli("find", mixed, "--where", f"{first_moves} and column >= 1 and name != 'column'").out.count("\n") == 1


@pytest.mark.parametrize("limit", [None, 3])
def test_a_table_has_the_main_games_hits_whichever_come_first(limit, cli, saved, tmp_path, caplog):
    path = saved([*games_of("duel", 1), *games_of("classic", 1)])
    limits = ["--limit", limit] if limit else []
    done = cli("find", path, "--where", "round_number = 1 and move_number <= 4", "-o", tmp_path / "hits.csv", *limits)
    assert f"lacks {limit or 4} positions of Azul Duel" in done.err
    assert pd.read_csv(tmp_path / "hits.csv")["game"].tolist() == [2] * (limit or 4)
    assert azul.find(path, "round_number = 1 and move_number <= 4", limit=limit)["game"].tolist() == [2] * (limit or 4)
    assert azul.find(path, "move_number = 1", limit=1, game="duel")["display"].notna().tolist() == [True]
    caplog.clear()
    assert "wall" in azul.find(path, "lead > 1000", limit=limit).columns and "Duel" not in caplog.text


def test_training_data_of_hits_has_one_rule_set(cli, saved, tmp_path):
    path = saved([*games_of("sintra", 1, wall="B"), *games_of("sintra", 2, wall="A")])
    where = "round_number = 1 and move_number = 1"
    assert "rules = 'side B'" in cli("find", path, "--where", where, "-o", tmp_path / "a.npz").err
    cli("find", path, "--where", f"{where} and rules = 'side B'", "-o", tmp_path / "b.npz")
    assert [np.load(tmp_path / name)["game"].tolist() for name in ("a.npz", "b.npz")] == [[2, 3], [1]]


def test_an_exported_folder_gives_the_records_that_it_can_and_is_not_written_into(cli, mixed, tmp_path):
    parts = tmp_path / "parts"
    cli("export", mixed, EXAMPLES / "family/crystal.json", "-o", parts, "--positions", "--format", "parquet")
    done = cli("find", parts, "--where", "round_number = 2 and move_number = 1", "-o", "-")
    assert len(done.lines) == 1 and "1 of a variant" in done.err and "1 of Azul Duel" in done.err
    assert azul.find(parts, "variant")["game"].unique().tolist() == [len(TITLES) + 1]
    refused = cli("export", parts, "-o", parts / "duel", "--positions", "--format", "parquet", "--game", "sintra")
    assert refused.status == 2 and azul.tables(parts, game="duel").games["game"].tolist() == [3]


def test_what_find_gives_may_open_a_match(mixed):
    openings = azul.find(mixed, "round_number = 5 and move_number = 1", game="sintra")
    assert [record.start for record in azul.simulate(["greedy", "random"], openings=openings).records] == [
        openings["code"][0]
    ] * 2


@pytest.mark.parametrize("choice", ["duel", "Azul Duel", 3])
def test_game_takes_a_name_or_a_number_in_every_command(choice, cli, mixed, tmp_path):
    def run(*arguments):
        return cli(arguments[0], mixed, "--game", choice, *arguments[1:])

    assert [line["index"] for line in run("validate", "--json").lines] == [3]
    assert {line["game"] for line in run("find", "--where", "true", "--json").lines} == {3}
    assert json.loads(run("report", "--json").out)["game"] == "duel"
    assert [line["format"] for line in run("convert", "-o", "-").lines] == ["azul-duel/1"]
    assert "lays the first plate" in run("replay", "--at", "1.0").out
    run("export", "-o", tmp_path / "out")
    assert pd.read_csv(tmp_path / "out/games.csv")["game"].tolist() == [3]
    assert "Code: duel/" in run("analyze", "--at", "1.2", "--nodes", "1").out
    if choice == 3:  # a review is slow
        assert [line["index"] for line in run("review", "--nodes", "1", "--jobs", "1", "--json").lines] == [3]
    assert [(line["game"], line["games"]) for line in run("diagnose", "--json").lines] == [("duel", 1)]
    assert azul.replay(mixed, game=choice).index == 3
    assert isinstance(azul.load(mixed, game=choice), azul.Record)
    assert [record.format for record in azul.read(mixed, game=choice)] == ["azul-duel/1"]
    assert [game.index for game in azul.validate(mixed, game=choice)] == [3]
    assert azul.positions(mixed, game=choice)["game"].unique().tolist() == [3]


@pytest.mark.parametrize("command", ["validate", "replay", "review", "diagnose", "report --json", "convert -o -"])
@pytest.mark.parametrize(("choice", "words"), [(9, "no game 9"), (0, "count from 1"), ("chess", 'no game "chess"')])
def test_a_game_that_is_not_there_is_named(command, choice, words, cli, mixed):
    done = cli(*command.split(), mixed, "--game", choice)
    assert done.status == 2 and words in done.err
    for function in (azul.tables, azul.positions, azul.load):
        with pytest.raises(azul.UsageError, match=words):
            function(mixed, game=choice)
