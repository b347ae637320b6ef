"""What `validate` says of a game: the same code for a fault in every game, and the same with or without its steps."""

from random import Random

import pytest
from msgspec.structs import replace

import azul_records as azul
from azul_records.core.game import judge_at
from azul_records.core.notation import from_document
from azul_records.games import BASE, TITLES
from azul_records.view.verdict import verdict_text
from tests.games import changed, decisions, games_of, has_factories

NAMES = [title.name for title in TITLES]
SEQUELS = [name for name in NAMES if name != BASE.name]


@pytest.mark.parametrize("name", [title.name for title in TITLES if has_factories(title)])
@pytest.mark.parametrize(("path", "value", "code"), [
    (("rounds", 1, "bag"), 3, "supply-mismatch"),
    (("rounds", 1, "factories"), ..., "schema"),
    (("rounds", 1, "factories", 0), ..., "factory-count"),
    (("rounds", 1, "factories", 0), "B", "deal-size"),
    (("rounds", 1, "factories", 0), "BBBBB", "deal-size"),
])  # fmt: skip
def test_a_fault_of_the_factories_has_one_code_in_every_game(name, path, value, code):
    (judged,) = azul.validate([changed(games_of(name, 1)[0], path, value)])
    assert judged.errors[0].code == code


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize(("path", "value", "code"), [
    (("rounds", 0, "first"), 9, "wrong-player"),
    (("rounds", 1, "moves", -1), ..., "round-incomplete"),
    (("rounds", 1, "scores"), [1], "schema"),
    (("rounds", -1), ..., "game-not-over"),
    (("result", "bonuses"), [99, 99], "score-mismatch"),
    (("result", "winners"), [7], "winner-mismatch"),
    (("result", "ending"), "conceded", "ending-mismatch"),
])  # fmt: skip
def test_a_fault_has_one_code_in_every_game(name, path, value, code):
    (judged,) = azul.validate([changed(games_of(name, 1)[0], path, value)])
    assert judged.errors[0].code == code


@pytest.mark.parametrize(("name", "key"), [("pavilion", "supply"), ("duel", "large"), ("duel", "chips")])
def test_a_deal_that_lacks_a_part_is_misshapen(name, key):
    document = games_of(name, 1)[0]
    (judged,) = azul.validate([changed(games_of(name, 1)[0], ("rounds", 0, key), ...)])
    assert (judged.status, judged.errors[0].code) == ("unreadable", "schema")
    fields = {field: value for field, value in document["rounds"][0].items() if field not in (key, "moves")}
    with pytest.raises(azul.UsageError, match=key):
        azul.replay(document).at("start").deal(**fields)


def edited(document, random):
    round_ = random.choice(document["rounds"])
    moves = round_["moves"]
    place = random.randrange(len(moves))
    match random.randrange(5):
        case 0:
            moves[place] = random.choice(moves)
        case 1:
            moves[place] = {"move": moves[place], "player": random.randint(1, 2)}
        case 2:
            moves[place] = {"move": moves[place], "variations": [[random.choice(moves)]]}
        case 3:
            round_["scores"][0] += 1
        case 4:
            del moves[place:], round_["scores"], document["result"]
            del document["rounds"][document["rounds"].index(round_) + 1 :]
            round_.pop("tiling", None)
    return document


@pytest.mark.parametrize("name", SEQUELS)
def test_a_verdict_is_the_same_without_the_steps(name):
    random = Random(0)
    documents = games_of(name, 3) + [edited(each, random) for _ in range(20) for each in games_of(name, 3)]
    statuses = set()
    for record in map(from_document, documents):
        whole = judge_at(None, 1, record)
        brief = judge_at(None, 1, record, needs_steps=False)
        assert replace(brief, steps=[]) == replace(whole, steps=[])
        assert (brief.at("end"), brief.steps[-1].label) == (whole.at("end"), whole.steps[-1].label)
        assert verdict_text(brief, strict=True) == verdict_text(whole, strict=True)
        statuses.add(whole.status)
    assert statuses == {"valid", "unfinished", "invalid"}


def problems_of(cli, saved, document):
    (verdict,) = cli("validate", saved(document), "--json").lines
    return [(problem["code"], problem["round"], problem["move"]) for problem in verdict["problems"]]


def test_a_full_line_is_warned_of_in_a_whole_game(cli, saved):
    def floor_moves_beside_a_full_line():
        for document in games_of("duel", 12, "random random"):
            for before, step in decisions([document]):
                lines = before.boards[step.player - 1].lines
                for line, held in enumerate(lines, 1):
                    if step.played[2:3] == "F" and held == step.played[1] * line:
                        yield document, step, line

    document, step, line = next(floor_moves_beside_a_full_line())
    changed(document, ("rounds", step.round - 1, "moves", step.move - 1), step.played.replace("F", str(line)))
    assert ("line-full", step.round, step.move) in problems_of(cli, saved, document)


def test_an_untaken_marker_is_warned_of_in_an_earlier_round(cli, saved):
    factories = ["GGGG", "RRRR", "BBBB", "OOOO", "YYYY"]
    first = {"supply": "P" * 10, "factories": factories, "moves": ["1G", "2R", "3B", "4O", "5Y", "pass", "pass"]}
    rounds = [first, {"factories": factories, "moves": []}]
    document = {"format": "azul-pavilion/1", "players": ["Ann", "Bo"], "rounds": rounds}
    assert problems_of(cli, saved, document) == [("marker-untaken", 1, None)]
