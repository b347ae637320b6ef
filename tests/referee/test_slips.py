"""A slip of the pen is named once, and its mend is offered where only one fits."""

import copy
from random import Random

import pytest

import azul_records as azul
from azul_records.core.patches import apply_patch
from azul_records.games.classic.referee.slips import find_slip, suggest
from benchmarks.slips import SLIPS
from tests.games import changed, game, games, with_claims


def mended(document):
    suggestion = suggest(azul.replay(document))
    document = copy.deepcopy(document)
    apply_patch(document, suggestion.patch)
    return document


@pytest.mark.parametrize(
    "kind", ["line", "tile left out", "move skipped", "move doubled", "moves swapped", "one score"]
)
def test_a_mend_that_is_offered_restores_the_game(kind):
    offered = 0
    random = Random(2)
    for clean in games(5):
        document = copy.deepcopy(clean)
        SLIPS[kind](document, random)
        if suggest(azul.replay(document)):
            offered += 1
            assert mended(document) == clean
    assert offered >= 2


def test_a_mend_keeps_a_moves_details():
    clean = with_claims(game())
    document = copy.deepcopy(clean)
    document["rounds"][1]["moves"][2]["move"] = "9" + clean["rounds"][1]["moves"][2]["move"][1:]
    assert mended(document) == clean


def test_a_miscount_that_is_carried_on_is_one_error():
    document = game()
    for holder in [*document["rounds"][2:], document["result"]]:
        holder["scores"][1] -= 1
    assert len(azul.replay(document).errors) == 1 and mended(document) == game()


def test_scores_of_each_round_alone_are_one_error():
    document = game()
    totals = [[0, 0]] + [round_["scores"] for round_ in document["rounds"]]
    for round_, before in zip(document["rounds"], totals, strict=False):
        round_["scores"] = [now - then for now, then in zip(round_["scores"], before, strict=True)]
    (error,) = azul.replay(document).errors
    assert "running totals" in error.message and mended(document) == game()


def test_swapped_seats_are_one_error():
    document = game()
    for holder in [*document["rounds"], document["result"]]:
        holder["scores"].reverse()
    document["result"]["winners"] = [3 - seat for seat in document["result"]["winners"]]
    (error,) = azul.replay(document).errors
    assert "seats are swapped" in error.message and mended(document)["rounds"][0]["first"] == 2


def test_bonuses_in_the_last_rounds_scores_are_one_error():
    document = game()
    document["rounds"][-1]["scores"] = list(document["result"]["scores"])
    (error,) = azul.replay(document).errors
    assert "already include the end bonuses" in error.message and mended(document) == game()
    assert azul.replay(document, quirks=["bonuses-in-last-round"]).status == "valid"


def test_the_cause_is_named_without_a_mend_where_several_fit():
    """Factory 1's blue is taken twice. With no score to go by, either take could be the stray one."""
    document = {"format": "azul-record/1", "players": ["A", "B"]}
    document["rounds"] = [{"factories": ["BBBB", "YYYY", "RRRR", "KKKK", "WWWW"], "moves": ["1B4", "2Y4", "1B5"]}]
    document["rounds"][0]["moves"] += ["3R3", "4K3"]
    slip = find_slip(azul.replay(document))
    assert slip.suggestion is None and slip.message.startswith("Round 1 seems to have a move too many. 2 different")


def test_a_factory_of_five_is_an_error_with_a_mend():
    document = game()
    tiles = document["rounds"][1]["factories"][2]
    replayed = azul.replay(changed(document, ("rounds", 1, "factories", 2), tiles + tiles[0]))
    assert (replayed.status, replayed.errors[0].code, replayed.errors[0].round) == ("invalid", "deal-size", 2)
    assert mended(document) == game()


def test_the_compiled_replay_doubts_factories_of_five_and_three(cli, saved, monkeypatch):
    monkeypatch.setenv("AZUL_RECORDS_REPLAY", "compiled")
    document = {"format": "azul-record/1", "players": ["A", "B"]}
    document["rounds"] = [{"factories": ["BBBBB", "YYY", "RRRR", "KKKK", "WWWW"], "moves": ["1B5"]}]
    assert cli("validate", saved(document), "--json").lines[0]["status"] == "invalid"


def test_slips_are_searched_only_in_small_inputs_or_when_asked(cli, saved):
    broken = changed(game(), ("rounds", 0, "moves", 0), "9" + game()["rounds"][0]["moves"][0][1:])
    assert "suggestion" in cli("validate", saved(broken), "--json").lines[0]
    assert "Did you mean" not in cli("validate", saved([broken] * 11)).out
    assert cli("validate", saved([broken] * 11), "--suggest").out.count("Did you mean") == 11


def test_outside_slips(shared, cli):
    causes = {
        "dealt-tile-missing": "YYRW for YYR",
        "last-move-illegal": "CYF for CY1",
        "last-move-missing": "write CYF as round 5, move 11",
        "miscounted": "miscounted",
        "move-doubled": "written twice",
        "move-skipped": "write 4K1 as round 2, move 3",
        "scores-by-round": "running totals",
        "seats-swapped": "seats are swapped",
        "two-moves-swapped": "4K1 3B1 for 3B1 4K1",
    }
    for name, cause in causes.items():
        text = cli("validate", shared / f"cases/slips/{name}.txt").out
        assert cause in text and text.count(f"{name}.txt:1") == 1 and text.count("Did you mean") == 1


def test_a_suggestion_is_always_a_text_to_put_at_its_pointer(cli, saved):
    document = game()
    del document["rounds"][1]["moves"][-1]
    (verdict,) = cli("validate", saved(document), "--json").lines
    assert "suggestion" not in verdict and verdict["mend"]["kind"] == "missing-move"
    apply_patch(document, verdict["mend"]["patch"])
    assert document == game()
