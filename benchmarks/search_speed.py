"""Positions searched a second on one core, and the time that a review takes: python -m benchmarks.search_speed"""

import time
from statistics import fmean

import azul_records as azul
from azul_records.analysis.review import DEFAULT_NODES
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import pack
from azul_records.play.entrants import entrants_of
from azul_records.play.match import Match


def review_seconds(game):
    started = time.perf_counter()
    azul.review(game, jobs=2)
    return time.perf_counter() - started


for seats in (2, 3, 4):
    games = list(map(azul.replay, Match(entrants_of(["lookahead"] * seats)).play(range(1, 4))))
    positions = [pack(step.position) for game in games for step in game.steps if step.position.phase == "draft"]
    searcher = thread_searcher(seats)
    started = time.process_time()
    nodes = sum(searcher.think(position, DEFAULT_NODES).nodes for position in positions)
    speed = f"{nodes / (time.process_time() - started) / 1e6:.2f} million nodes a second"
    print(f"{seats} players: {speed}; a review takes {fmean(map(review_seconds, games)):.1f} s on two cores")
