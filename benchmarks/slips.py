"""How often "did you mean" finds a planted slip: python -m benchmarks.slips [GAMES]"""

import sys
from collections import Counter
from random import Random

import azul_records as azul
from azul_records.notation.writing import to_document
from azul_records.play.entrants import entrants_of
from azul_records.play.match import Match
from azul_records.referee.slips import suggest

KINDS = {
    "source": ("moves", 0, "12345C"),
    "color": ("moves", 1, "BYRKW"),
    "line": ("moves", 2, "12345F"),
    "dealt tile": ("factories", 0, "BYRKW"),
}

random, count = Random(0), int(sys.argv[1]) if sys.argv[1:] else 100
records = list(Match(entrants_of(["greedy", "lookahead"])).play(range(1, count + 1)))
for kind, (field, place, marks) in KINDS.items():
    outcomes = Counter()
    for document in map(to_document, records):
        items = random.choice(document["rounds"])[field]
        meant = items[index := random.randrange(len(items))]
        at = random.randrange(4) if field == "factories" else place
        items[index] = meant[:at] + random.choice(marks.replace(meant[at], "")) + meant[at + 1 :]
        if (game := azul.replay(document)).errors:
            offer = suggest(game)
            outcomes[
                "no offer"
                if not offer
                else "right"
                if offer.meant == meant and offer.written == items[index]
                else "wrong"
            ] += 1
    print(f"{kind}: {outcomes.total()} slips broke the record: {dict(outcomes)}", flush=True)
