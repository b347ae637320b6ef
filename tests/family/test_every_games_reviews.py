"""A saved review in each game: it is kept, it holds while the game goes on, and its moves are put into words."""

import copy
import json

import jsonschema
import pytest

import azul_records as azul
from azul_records.core.cutting import from_move
from azul_records.core.reviewed import position_hashes
from azul_records.core.saved_reviews import saved_reviews
from azul_records.core.schemas import schema_text
from azul_records.core.writing import to_document
from azul_records.games import BY_NAME, TITLES
from tests.games import games_of
from tests.reviews import reviewed

every_game = pytest.mark.parametrize("name", [title.name for title in TITLES])


def a_game(name):
    return games_of(name, 1, "Ann=greedy Ben=greedy")[0]


def first_moves(document, count):
    first = document["rounds"][0]
    first["moves"] = first["moves"][:count]
    for of_the_scoring in ("scores", "tiling"):
        first.pop(of_the_scoring, None)
    document["rounds"] = [first]
    del document["result"]
    return document


@every_game
@pytest.mark.parametrize("suffix", ["json", "txt", "csv"])
def test_a_review_is_written_and_read_again(name, suffix, tmp_path):
    document = reviewed(a_game(name))
    azul.write([document], tmp_path / f"game.{suffix}")
    (game,) = azul.validate(tmp_path / f"game.{suffix}")
    assert (game.status, game.problems) == ("valid", [])
    assert to_document(game.record)["rounds"] == document["rounds"]
    assert saved_reviews(game).is_complete


@every_game
def test_a_review_fits_the_schema_and_outlives_a_cut_and_a_new_name(name):
    document = first_moves(reviewed(a_game(name)), 5)
    jsonschema.validate(document, json.loads(schema_text(BY_NAME[name].format)))
    document["players"] = ["Ann", "Cy"]
    game = azul.replay(document)
    rest = azul.replay(from_move(game.record, game.at(1, 2).code, 1, 3, "rest"))
    first, *later = saved_reviews(rest).by_move
    assert first.reason == "leaves four reds for Cy. Your floor −4, later rounds +0.5"
    assert [review.grade for review in later] == ["best", "best"]


@every_game
def test_another_move_voids_its_review(name):
    document = first_moves(reviewed(a_game(name)), 3)
    last = document["rounds"][0]["moves"][-1]
    last["move"] = last["review"]["line"][0]
    saved = saved_reviews(azul.replay(document))
    assert (saved.stale, saved.by_move[2]) == (1, None)


def test_a_duel_review_holds_when_plates_and_chips_come_to_light():
    document = first_moves(a_game("duel"), 2)
    told_less = copy.deepcopy(document)
    told_less["setup"]["plates"][5:] = []
    told_less["rounds"][0]["chips"] = [""] * 4
    hashes = position_hashes(azul.replay(document))
    assert len(hashes) == 2
    assert position_hashes(azul.replay(told_less)) == hashes


def test_a_garden_review_holds_when_its_piles_move_into_the_round():
    document = first_moves(a_game("garden"), 6)
    game = azul.replay(document)
    first = document["rounds"][0]
    first["moves"] = [game.at(1, place).after_telling(move)[1] for place, move in enumerate(first["moves"])]
    first["piles"][1:] = []
    del first["faces"]
    assert any("/" in move for move in first["moves"])
    assert position_hashes(azul.replay(document)) == position_hashes(game)


@every_game
def test_a_move_has_the_same_words_with_and_without_its_chance(name):
    describe = BY_NAME[name].referee.describe_move
    game = azul.replay(a_game(name))
    for before, step in zip(game.steps, game.steps[1:], strict=False):
        if step.played:
            position = before.position
            unaware = position.without_lookahead() if name == "garden" else position
            assert describe(unaware, position.choice(step.played)) == describe(position, step.played) != ""


def test_a_take_in_words():
    position = azul.Position.start(2, game="pavilion").deal(["BBYP"] * 5, supply="GGOOYYBBRR")
    assert BY_NAME["pavilion"].referee.describe_move(position, "1B") == "two blue and one wild purple from factory 1"
