"""Small inputs on which a report of each game has something to say."""

import gzip
import json
from functools import cache

from azul_records.games import TITLES
from tests.games import EXAMPLES, games_of

GAMES = [title.name for title in TITLES]


@cache
def _corpus_lines():
    with gzip.open(EXAMPLES / "corpus.jsonl.gz") as file:
        return list(file)


def from_corpus(step):
    """Returns the reviewed games of the example corpus, and each so many of the others."""
    return [json.loads(line) for place, line in enumerate(_corpus_lines()) if b'"review"' in line or place % step == 0]


def mixed_strengths(game):
    """Returns dated two-player games, and a player of them who has a better rival."""
    if game == "classic":
        documents = [each for each in from_corpus(20) if len(each["players"]) == 2]
        player = "lookahead"
    else:
        documents = games_of(game, 14, "Ann=random Bo=greedy") + games_of(game, 12, "Cy=greedy Bo=greedy", seed=1)
        player = "Ann"
    return [{**each, "date": f"2026-03-{1 + place % 28:02}"} for place, each in enumerate(documents)], player
