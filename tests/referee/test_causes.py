"""Diagnosis, slips, coverage and the recorder."""

from random import Random

import pytest

import azul_records as azul
from azul_records.referee.slips import suggest
from azul_records.rules.ruleset import QUIRKS
from tests.games import EXAMPLES, changed, game, games, undeclared

# The other three show only in rare games; the outside cases and test_verdicts cover them.
COMMON_QUIRKS = [name for name in QUIRKS if name not in ("no-tie-break", "five-rounds", "stall-ends-game")]


@pytest.mark.parametrize("quirks", [*((name,) for name in COMMON_QUIRKS), ("flat-floor", "gaps-counted", "no-bonuses")])
def test_diagnose_names_the_quirks(quirks):
    found = azul.diagnose(undeclared(games(8, "greedy random", quirks=quirks) + games(8, quirks=quirks)))
    assert (found.quirks, found.alternatives, found.unexplained) == (sorted(quirks), [], 0)


def test_diagnose_finds_a_rare_second_quirk_beyond_its_sample():
    found = azul.diagnose(undeclared(games(150, quirks=("free-marker", "no-tie-break"))))
    assert (found.quirks, found.unexplained) == (["free-marker", "no-tie-break"], 0)


def test_random_slips_are_no_quirk(cli, saved):
    documents, random = games(8), Random(1)
    for document in documents:
        document["result"]["scores"][0] += random.choice([-2, -1, 1, 2])
    assert cli("diagnose", saved(documents), "--json").lines == [
        {"games": 8, "failing": 8, "quirks": [], "alternatives": [], "unexplained": 8}
    ]


def test_validate_points_to_diagnose_which_answers_in_words(cli):
    assert "diagnose" in cli("validate", EXAMPLES / "buggy-engine.jsonl").out
    assert (
        "All are explained if the marker costs nothing.\n\nfree-marker. First seen:"
        in cli("diagnose", EXAMPLES / "buggy-engine.jsonl").out
    )
    assert cli("validate", EXAMPLES / "buggy-engine.jsonl", "--quirk", "free-marker", "--strict").status == 0


def test_outside_quirk_cases(shared):
    for path in sorted((shared / "cases/quirks").iterdir()):
        found = azul.diagnose(path)
        assert ("+".join(found.quirks) or "none", found.unexplained) == (path.stem, 20 * (path.stem == "none"))


def test_a_wrong_line_is_traced_back_and_never_mended():
    offered = 0
    for document in games(6):
        meant = document["rounds"][0]["moves"][0]
        written = meant[:2] + ("5" if meant[2] != "5" else "1")
        replayed = azul.replay(changed(document, ("rounds", 0, "moves", 0), written))
        if suggestion := suggest(replayed):
            offered += 1
            assert (suggestion.round, suggestion.move, suggestion.meant) == (1, 1, meant)
        assert replayed.status == "invalid" and replayed.record.rounds[0].moves[0] == written
    assert offered >= 5


def test_slips_are_searched_only_in_small_inputs_or_when_asked(cli, saved):
    broken = changed(game(), ("rounds", 0, "moves", 0), "9" + game()["rounds"][0]["moves"][0][1:])
    assert "suggestion" in cli("validate", saved(broken), "--json").lines[0]
    assert "Did you mean" not in cli("validate", saved([broken] * 11)).out
    assert cli("validate", saved([broken] * 11), "--suggest").out.count("Did you mean") == 11


def test_coverage_agrees_with_what_outside_engines_marked(shared, cli):
    text = cli("validate", path := shared / "cases/legal.jsonl", "--coverage").out
    counts = {line.split()[0]: line.split()[1] for line in text.splitlines() if line.startswith("  ")}
    for rule in ("floor-overflow", "color-bonus", "short-deal", "tie-break", "shared-win"):
        assert int(counts[rule]) == sum(rule in record.meta.get("covers", ()) for record in azul.read(path))


def feed(recorder, document):
    for round_ in document["rounds"]:
        recorder.deal(round_["factories"])
        for move in round_["moves"]:
            recorder.legal_moves(recorder.position.legal_moves())
            recorder.move(move)
        recorder.scores(round_["scores"], columns=round_.get("columns"))
    recorder.result(document["result"]["scores"], winners=document["result"]["winners"])


@pytest.mark.parametrize("wall", ["standard", "gray"])
def test_the_recorder_records_a_legal_game(tmp_path, wall):
    document = game(wall=wall)
    feed(
        recorder := azul.Recorder(document["players"], wall=wall, id=document["id"], source=document["source"]),
        document,
    )
    recorder.save(tmp_path / "game.json")
    assert azul.load(tmp_path / "game.json") == azul.load(document)


def test_the_recorder_raises_at_the_first_departure_and_keeps_it():
    recorder = azul.Recorder(["A", "B"])
    with pytest.raises(azul.RecordError) as error:
        feed(recorder, game(quirks=("flat-floor",)))
    assert error.value.code == "score-mismatch" and azul.replay(recorder.record).errors[0] == error.value.problem


def test_the_recorder_checks_a_list_of_legal_moves():
    recorder = azul.Recorder(["A", "B"])
    recorder.deal(["BBBB"] * 5)
    with pytest.raises(azul.RecordError, match="lacks 1B1 and wrongly has CBF"):
        recorder.legal_moves([*recorder.position.legal_moves()[1:], "CBF"])
