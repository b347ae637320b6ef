"""Positions searched a second on one core: python -m benchmarks.search_speed"""

import time

import azul_records as azul
from azul_records.analysis.review import DEFAULT_NODES
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import pack
from azul_records.play.entrants import entrants_of
from azul_records.play.match import Match

for seats in (2, 3, 4):
    games = list(map(azul.replay, Match(entrants_of(["lookahead"] * seats)).play(range(1, 4))))
    positions = [pack(step.position) for game in games for step in game.steps if step.position.phase == "draft"]
    searcher = thread_searcher(seats)
    started = time.process_time()
    nodes = sum(searcher.think(position, DEFAULT_NODES).nodes for position in positions)
    speed = nodes / (time.process_time() - started) / 1e6
    print(f"{seats} players: {speed:.2f} million nodes a second")
