import pytest

import azul_records as azul
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import distinct_moves, pack
from tests.games import game


@pytest.mark.parametrize("seats", [2, 4])
def test_a_search_among_some_moves_plays_the_best_of_them(seats):
    position = pack(azul.replay(game(players="greedy " * seats)).at(2, 1))
    searcher = thread_searcher(seats)
    best = searcher.think(position, 20_000).moves[0].code
    to_the_floor = [code for code in distinct_moves(position).tolist() if code & 7 == 5 and code != best]
    assert searcher.think(position, 20_000, among=to_the_floor).moves[0].code in to_the_floor
    assert searcher.think(position, 20_000, among=[*to_the_floor, best]).moves[0].code == best
