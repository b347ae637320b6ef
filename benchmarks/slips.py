"""How often "did you mean" finds a planted slip: python -m benchmarks.slips [GAMES]"""

import sys
from collections import Counter
from functools import partial
from random import Random

import azul_records as azul
from azul_records.core.patches import apply_patch
from azul_records.core.writing import to_document
from azul_records.games.classic.referee.slips import find_slip
from azul_records.play.entrants import entrants_of
from azul_records.play.match import Match


def miswrite(field, place, marks, document, random):
    items = random.choice(document["rounds"])[field]
    index = random.randrange(len(items))
    text = items[index]
    if not text:
        return
    at = random.randrange(len(text)) if place is None else place
    items[index] = text[:at] + random.choice(marks.replace(text[at], "")) + text[at + 1 :]


def drop_tile(document, random):
    factories = random.choice(document["rounds"])["factories"]
    index = random.randrange(len(factories))
    factories[index] = factories[index][:-1]


def skip_move(document, random):
    moves = random.choice(document["rounds"])["moves"]
    del moves[random.randrange(len(moves))]


def double_move(document, random):
    moves = random.choice(document["rounds"])["moves"]
    index = random.randrange(len(moves))
    moves.insert(index, moves[index])


def swap_moves(document, random):
    moves = random.choice(document["rounds"])["moves"]
    index = random.randrange(len(moves) - 1)
    moves.insert(index + 1, moves.pop(index))


def miscount(document, random, *, is_carried):
    lists = [round_["scores"] for round_ in document["rounds"]] + [document["result"]["scores"]]
    first = random.randrange(len(lists))
    seat = random.randrange(len(document["players"]))
    error = random.choice([-2, -1, 1, 2, 3])
    for scores in lists[first:] if is_carried else [lists[first]]:
        scores[seat] += error


SLIPS = {
    "source": partial(miswrite, "moves", 0, "12345C"),
    "color": partial(miswrite, "moves", 1, "BYRKW"),
    "line": partial(miswrite, "moves", 2, "12345F"),
    "dealt tile": partial(miswrite, "factories", None, "BYRKW"),
    "tile left out": drop_tile,
    "move skipped": skip_move,
    "move doubled": double_move,
    "moves swapped": swap_moves,
    "one score": partial(miscount, is_carried=False),
    "score carried on": partial(miscount, is_carried=True),
}


def outcome(record, document):
    game = azul.replay(document)
    if not game.errors:
        return "unnoticed"
    slip = find_slip(game)
    if slip is None:
        return "no offer"
    if slip.suggestion is None:
        return "cause only"
    apply_patch(document, slip.suggestion.patch)
    return "right" if document == to_document(record) else "wrong"


def main(count):
    random = Random(0)
    records = list(Match(entrants_of(["greedy", "lookahead"])).play(range(1, count + 1)))
    for kind, plant in SLIPS.items():
        outcomes = Counter()
        for record in records:
            document = to_document(record)
            plant(document, random)
            outcomes[outcome(record, document)] += 1
        print(f"{kind}: {dict(outcomes)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100)
