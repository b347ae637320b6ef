"""One set of weights against another, on paired deals: python -m training.duel FIRST.npz SECOND.npz [GAMES]"""

import sys
from pathlib import Path
from random import Random

from azul_records.engine.searcher import Searcher
from azul_records.engine.state import move_of, pack
from azul_records.engine.value import Network
from azul_records.rules.position import Position

NODES = 5000

searchers, games, won = [Searcher(Network.load(Path(name))) for name in sys.argv[1:3]], int([*sys.argv, 200][3]), 0
for game in range(games):
    position, dealer = Position.start(2), Random(f"duel {game // 2}")
    while position.phase != "over" and position.round < 20:
        position = position.deal(position.supply.draw(5, dealer))
        while position.phase == "draft":
            searcher = searchers[(position.player - 1 + game) % 2]
            position = position.play(move_of(searcher.think(pack(position), NODES).moves[0].code))
        position = position.score_round()
    won += (1 + game % 2 in position.winners) / len(position.winners) if position.winners else 0.5
print(f"The first won {won:g} of {games} games.")
