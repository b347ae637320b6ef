"""Coverage and the recorder."""

from itertools import pairwise

import pytest

import azul_records as azul
from tests.games import game, mixed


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


def test_coverage_counts_the_cases_that_real_bugs_need(cli, saved):
    """Counted here from the floors, walls and bags that the steps show."""
    documents = mixed(120)
    expected = dict.fromkeys(["marker-on-tiles", "split-factory", "second-refill", "early-bonus"], 0)
    for replayed in azul.validate(documents):
        pairs = list(pairwise(step.position for step in replayed.steps))
        refills = [old for old, new in pairs if new.round > old.round and sum(new.supply.lid) < sum(old.supply.lid)]
        walls = [board.wall for old, new in pairs if new.round > old.round for board in old.boards]
        expected["marker-on-tiles"] += any(
            new.marker_holder and not old.marker_holder and old.boards[old.player - 1].floor for old, new in pairs
        )
        expected["split-factory"] += any(sum(old.supply.bag) % 4 for old in refills)
        expected["second-refill"] += len(refills) > 1
        expected["early-bonus"] += any(
            any("." not in column for column in zip(*wall, strict=True)) or 5 in map("".join(wall).count, "BYRKW")
            for wall in walls
        )
    text = cli("validate", saved(documents), "--coverage").out
    counts = {line.split()[0]: int(line.split()[1]) for line in text.splitlines() if line.startswith("  ")}
    assert {name: counts[name] for name in expected} == expected and min(expected.values()) > 0


def test_the_recorder_names_bonuses_that_come_with_the_last_round():
    document = game(quirks=("bonuses-in-last-round",))
    assert document["rounds"][-1]["scores"] == document["result"]["scores"]
    with pytest.raises(azul.RecordError, match="already include the end bonuses"):
        feed(azul.Recorder(["A", "B"]), document)


def test_the_recorder_keeps_a_factory_of_five_as_an_error():
    recorder = azul.Recorder(["A", "B"])
    with pytest.raises(azul.RecordError, match="deal-size: Factory 2 has 5 tiles"):
        recorder.deal(["BBB", "YYYYY", "RRRR", "KKKK", "WWWW"])
    assert azul.replay(recorder.record).status == "invalid"
