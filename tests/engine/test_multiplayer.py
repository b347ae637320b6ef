"""The search of three and four players."""

from random import Random

import numba
import numpy as np
import pytest

import azul_records as azul
from azul_records.games.classic.engine import simd
from azul_records.games.classic.engine.multiplayer import searcher as multiplayer
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import distinct_moves, pack
from tests.games import game, games

FOUR = "greedy greedy greedy greedy"


@pytest.mark.parametrize(("seats", "least"), [(3, 9), (4, 8)])
def test_the_engine_beats_a_table_of_lookahead_bots(seats, least):
    played = azul.validate(games(12, "engine:2000" + " lookahead" * (seats - 1)))
    assert sum(each.players.index("engine:2000") + 1 in each.winners for each in played) >= least


def test_a_search_does_not_depend_on_earlier_ones_and_keeps_to_its_budget():
    positions = [pack(azul.replay(game(players=FOUR)).at(2, move)) for move in range(6)]
    fresh = [multiplayer.MultiplayerSearcher().think(position, 20_000, ranked=3) for position in positions]
    assert [thread_searcher(4).think(position, 20_000, ranked=3) for position in positions[::-1]] == fresh[::-1]
    assert all(15_000 < thought.nodes < 25_000 and len(thought.moves) == 3 for thought in fresh)


def test_any_move_can_be_asked_for_and_a_full_tree_is_still_searched(monkeypatch):
    monkeypatch.setattr(multiplayer, "_MOST_EDGES", 600)
    position = pack(azul.replay(game(players=FOUR)).at(1, 0))
    searcher = multiplayer.MultiplayerSearcher()
    for wanted in Random(0).sample(distinct_moves(position).tolist(), 5):
        thought = searcher.think(position, 5000, wanted=wanted)
        assert thought.moves[-1].code == wanted == searcher.line(position, wanted)[0] and thought.nodes > 3000


def test_vector_sums_equal_numpys():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(9, 192)).astype(np.float32)
    picks = np.array([7, 2, 2, 8], np.int16)
    scales = random.normal(size=4).astype(np.float32)
    total = np.ones(192, np.float32)

    @numba.njit
    def both(total, matrix, picks, scales):
        simd.sum_rows(total, matrix, picks, scales, 3)
        return simd.rectified_dot(total, matrix[0])

    dot = both(total, matrix, picks, scales)
    np.testing.assert_allclose(total, scales[:3] @ matrix[picks[:3]], atol=1e-5)
    assert dot == pytest.approx(np.maximum(0, total) @ matrix[0], abs=1e-4)
