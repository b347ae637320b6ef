"""Reviews that are made up from legal moves, for any game. No engine runs, so a test knows what each one says."""

from itertools import cycle
from random import Random

import azul_records as azul
from azul_records.core.reviewed import position_hashes

REASON = "leaves four reds for {2}. Your floor −4, later rounds +0.5"


def line_from(position, move):
    """Returns first legal moves to the round's end, after this one, and the fields of the scoring that follows."""
    line = []
    while True:
        line.append(position.written(move, Random(0)))
        position = position.play(line[-1])
        if not position.is_playing:
            break
        move = position.main_moves()[0]
    decisions = []
    while position.phase == "tiling" and position.game == "duel":
        decisions.append((position.player, position.legal_moves()[0]))
        position = position.play(decisions[-1][1])
    return line, position.tiling_fields(decisions) if decisions else None


def reviewed(document, mistakes=("1.3",), causes=("stuck",), **of_a_mistake):
    """Returns the document with a review on each move. The `mistakes` lose 3.5 points, by the causes in turn."""
    game = azul.replay(document)
    seats = len(game.players)
    hashes = iter(position_hashes(game))
    causes = cycle(causes)
    before = game.at("start")
    for step in game.steps:
        if step.played:
            played = str(step.played)
            review = {"best": before.choice(played), "points_lost": 0, "chance_lost": 0, "exact": False}
            review |= {"grade": "best", "line": [played], "win_chances": [round(1 / seats, 3)] * seats}
            review |= {"nodes": 10**6, "engine": "azul-engine/2", "position": next(hashes)}
            if step.move == 1:
                review["deal_luck"] = [0.5, *[-0.5] * (seats - 1)]
            if step.label in mistakes:
                review |= _mistake(before, played, next(causes)) | of_a_mistake
            moves = document["rounds"][step.round - game.first_round]["moves"]
            moves[step.move - 1] = {"move": played, "review": review}
        before = step.position
    return document


def _mistake(before, played, cause):
    best = next(move for move in before.main_moves() if move != before.choice(played))
    line, scoring = line_from(before, best)
    played_line, played_scoring = line_from(before, played)
    chances = [0.8 if seat == before.player else 0.2 / (len(before.names) - 1) for seat in range(1, 5)]
    found = {"best": best, "points_lost": 3.5, "chance_lost": 0.3, "grade": "mistake", "kind": "floor", "cause": cause}
    found |= {"reason": REASON.replace("{2}", before.names[1]), "reason_by_seat": REASON}
    found |= {"line": line, "played_line": played_line, "scoring": scoring, "played_scoring": played_scoring}
    found["best_win_chances"] = chances[: len(before.names)]
    return {key: value for key, value in found.items() if value is not None}
