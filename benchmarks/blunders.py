"""Do blunders stay mistakes at ten times the budget? python -m benchmarks.blunders [GAMES]"""

import sys
from concurrent.futures import ThreadPoolExecutor

import azul_records as azul
from azul_records.analysis.grading import grade_move
from azul_records.analysis.review import DEFAULT_NODES
from azul_records.play.entrants import entrants_of
from azul_records.play.match import Match
from azul_records.rules.moves import Move

count, blunders = int(sys.argv[1]) if sys.argv[1:] else 10, []
for record in Match(entrants_of(["engine:200", "lookahead"])).play(range(1, count + 1)):
    game = azul.replay(record)
    blunders += [
        (game.at(move.round, move.move - 1), Move(move.played))
        for move in azul.review(record).moves
        if move.grade == "blunder"
    ]
with ThreadPoolExecutor(2) as threads:
    grades = list(threads.map(lambda blunder: grade_move(*blunder, 10 * DEFAULT_NODES).grade, blunders))
print(
    f"{sum(grade in ('mistake', 'blunder') for grade in grades)} of {len(grades)} blunders are still a mistake or worse"
)
