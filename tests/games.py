"""Seeded games for the tests, as JSON documents, and ways to change them."""

import json
import sys
from functools import cache
from itertools import pairwise
from pathlib import Path

import azul_records as azul
from azul_records.core.writing import compact_json
from azul_records.play.entrants import entrants_of
from azul_records.play.match import Match

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "azul_records"]
HOSTILE_NAMES = ["=1+1", "</script><img src=x onerror=alert(1)>", "$x$ [red] $\\frac$", "李明\x1b[31m"]


@cache
def _played(players, count, seed, wall, quirks):
    return [
        compact_json(record)
        for record in Match(entrants_of(players.split()), seed, wall, quirks).play(range(1, count + 1))
    ]


def games(count, players="Ján=greedy Ingrid=greedy", seed=0, wall="standard", quirks=()):
    return [json.loads(line) for line in _played(players, count, seed, wall, quirks)]


def game(**options):
    return games(1, **options)[0]


@cache
def _simulated(name, count, players, seed, options):
    result = azul.simulate(players.split(), count, game=name, seed=seed, paired=False, **dict(options))
    return list(map(compact_json, result.records))


def games_of(name, count, players="greedy random", seed=0, **options):
    """Of any game of the family."""
    return [json.loads(line) for line in _simulated(name, count, players, seed, tuple(options.items()))]


def mixed(count):
    """Two to four players, good and bad, so that floors overflow and bags run out."""
    line_ups = ("greedy random", "greedy greedy", "random greedy random", "greedy random random random")
    return [each for players in line_ups for each in games(count // 4, players)]


def undeclared(documents):
    return [{key: value for key, value in document.items() if key != "rules"} for document in documents]


def with_claims(document):
    """Every move as an object, with its player and count."""
    for step in azul.replay(document).steps:
        if step.played:
            claims = {"player": step.player, "count": step.take.count, "to_floor": step.take.to_floor}
            document["rounds"][step.round - 1]["moves"][step.move - 1] = {"move": str(step.played), **claims}
    return document


def without_deals(document):
    for round_ in with_claims(document)["rounds"]:
        del round_["factories"]
        for move in round_["moves"]:
            move["move"] = move["move"] if move["move"][0] == "C" else "?" + move["move"][1:]
    return document


def cut_short(document, rounds=2, moves=4):
    last = document["rounds"][rounds]
    document["rounds"][rounds:] = [{"factories": last["factories"], "moves": last["moves"][:moves]}]
    del document["result"]
    return document


def resumed(document, label):
    """The rest of a game from a step on, cut by the rule in the docs."""
    step = next(step for step in azul.replay(document).steps if step.label == label)
    rounds = document["rounds"][step.round :]
    if step.kind in ("deal", "move"):
        begun = {key: value for key, value in document["rounds"][step.round - 1].items() if key != "factories"}
        rounds = [{**begun, "moves": begun["moves"][step.move or 0 :]}, *rounds]
    rest = {**document, "start": step.position.code, "rounds": rounds}
    rest.pop("rules", None)
    return json.loads(json.dumps(rest))


def every_kind():
    """Games of each size, wall and manner of recording, some by other rules."""
    quirks = [("fixed-opener", "free-marker"), ("five-rounds", "negative-scores"), ("no-lid", "leftovers-stay")]
    quirks += [("last-mover-opens", "marker-once", "bonuses-in-last-round")]
    of_four = [("floor-tiles-vanish", "early-refill"), ("no-lid", "last-tiles-copied", "marker-missed")]
    return [
        *mixed(4),
        game(wall="gray"),
        game(players="greedy random random", wall="gray"),
        without_deals(game()),
        without_deals(game(players="greedy random random random")),
        *(game(players="greedy random", quirks=each) for each in quirks),
        *(game(players="greedy greedy greedy greedy", quirks=each) for each in of_four),
    ]


def decisions(documents):
    """Each position in which a move was made, with that step."""
    for replayed in azul.validate(documents):
        for before, step in pairwise(replayed.steps):
            if step.played:
                yield before.position, step


def minimax(position, seat):
    """A seat's margin with best play, in the last round of two players."""
    if position.phase == "tiling":
        scores = position.score_round().scores
        return scores[seat - 1] - scores[2 - seat]
    values = [minimax(position.play(move), seat) for move in position.legal_moves()]
    return max(values) if position.player == seat else min(values)


def verdict(replayed):
    return replayed.status, replayed.scores, replayed.winners, [(p.code, p.round, p.move) for p in replayed.problems]


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


def changed(document, path, value):
    """Sets the value at a path; ... deletes it."""
    parent = document
    for step in path[:-1]:
        parent = parent[step]
    if value is ...:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return document


def corrupted(document, random):
    """One edit that keeps the types, mostly, so that it is the rules that must notice it."""
    part = random.choice(["rounds", "rounds", "rounds", "result"])
    if random.random() < 0.15:
        round_ = random.choice(document["rounds"])
        holder, key, value = random.choice(
            [
                (round_, "first", random.randint(1, 5)),
                (round_, "columns", [[1, None, None, None, None]] * len(document["players"])),
                (round_, "comment", "a remark"),
                (round_, "bag", random.choice([80, 60])),
                (document["result"], "ending", random.choice(["complete", "conceded", "stalled"])),
                (document["result"], "bonuses", [2] * len(document["players"])),
                (document, "rules", random.choice([{}, {"wall": "standard"}, {"wall": "gray"}, {"tiles": {"B": 19}}])),
                (document, "meta", {"big": 10**30, "list": [1.5, None, "x" * 300, {"a": -70000}] * 9}),
            ]
        )
        holder[key] = value
        return document
    path = random.choice(list(places(document[part], (part,))))
    value = document
    for step in path:
        value = value[step]
    if isinstance(value, int):
        value = random.choice([value + 1, value - 1, 300])
    elif isinstance(value, str) and value:
        place = random.randrange(len(value))
        marks = "BYRKW" if value[place] in "BYRKW" else "12345F" if place else "123456789C?"
        value = value[:place] + random.choice(marks) + value[place + 1 :]
    elif isinstance(value, list):
        value = random.choice([value[:-1], value + value[-1:], value[::-1]])
    return changed(document, path, ... if random.random() < 0.1 else value)


def has_factories(title):
    return title.notation.round.heaps_key == "factories"
