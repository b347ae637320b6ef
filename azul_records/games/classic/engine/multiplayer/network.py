"""What a position is worth to each of three or four players, and which moves deserve a look.

A first layer reads one board, and is cached. A second, run for each seat, joins that seat's board, the sum of all the
boards, the tiles on offer and the order of turns. From it come the seat's expected final score, how uncertain the
scores still are, and for the seat to move a liking for each trait of a move.
"""

from __future__ import annotations

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from azul_records.games.classic.engine.features import features
from azul_records.games.classic.engine.jit import entry, helper, subroutine
from azul_records.games.classic.engine.layout import BOARDS, PLAYER, SCORES, SEATS, WALL_KIND, Array
from azul_records.games.classic.engine.multiplayer.inputs import (
    MOST_TRAITS,
    MOVE_TRAITS,
    SEAT_FACTS,
    TABLE_FACTS,
    move_traits,
    seat_facts,
    table_facts,
)
from azul_records.games.classic.engine.simd import aligned, rectified_dot, sum_rows
from azul_records.games.classic.engine.state import BOARD_BITS, is_over, longest_rival_row, mix
from azul_records.games.classic.engine.tiling import Tiler, adopt, settle, tile
from azul_records.games.classic.engine.walls import bonus_of, full_rows

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
# The rows of an outcome, whose columns are seats. Scores are right up to a constant; a margin is over the best rival.
SCORE, MARGIN, CHANCE = range(3)
OUTCOME = (3, 4)
LEAST_SPREAD = 0.3  # in points
_SLOTS = 2**11  # boards cached for each seat
_KEY, _GAIN, _BONUS, _FULL_ROWS = range(4)
_MOST_TERMS = 256


class Network(NamedTuple):
    board: Array  # a board's features to the first layer
    base: Array  # the first layer straight to the score
    own: Array  # the first layer to the second, for the seat's own board
    shared: Array  # the same for every board at the table
    context: Array  # the facts of `inputs` to the second layer
    heads: Array  # the second layer to the score and to the logarithm of the spread
    policy: Array  # the second layer to the traits of moves

    @classmethod
    def load(cls, path: Path) -> Network:
        with np.load(path) as saved:
            return cls(*(saved[name].astype(np.float32) for name in cls._fields))


@cache
def shipped_network() -> Network:
    """Returns the network whose weights come with the package."""
    return Network.load(WEIGHTS_FILE)


class Evaluator(NamedTuple):
    """A network with its cache and scratch space, for one thread."""

    weights: Network
    tiler: Tiler
    rows: Array  # the terms of the second layer: `context`, then two for each cached board, then the table's sum
    boards: Array  # by slot: the key, and what is certain about the board
    bases: Array  # by slot
    slots: Array  # by seat
    first_layer: Array
    second_layer: Array  # by seat
    likings: Array
    picks: Array
    scales: Array
    ones: Array
    traits: Array

    @classmethod
    def of(cls, network: Network) -> Evaluator:
        first_units, second_units = network.own.shape
        board_rows = np.zeros((2 * 4 * _SLOTS + 1, second_units), np.float32)
        return cls(
            weights=Network(*map(aligned, network)),
            tiler=Tiler.new(),
            rows=aligned(np.concatenate([network.context, board_rows])),
            boards=np.full((4 * _SLOTS, 4), -1, np.int64),
            bases=np.zeros(4 * _SLOTS, np.float32),
            slots=np.zeros(4, np.int64),
            first_layer=np.zeros(first_units, np.float32),
            second_layer=np.zeros((4, second_units), np.float32),
            likings=np.zeros(MOVE_TRAITS, np.float32),
            picks=np.zeros(_MOST_TERMS, np.int16),
            scales=np.zeros(_MOST_TERMS, np.float32),
            ones=np.ones(_MOST_TERMS, np.float32),
            traits=np.zeros(MOST_TRAITS, np.int16),
        )


@entry
def prepare(net: Evaluator, position: Array) -> None:
    """Get ready to value the positions of this one's round."""
    if adopt(net.tiler, position):
        for slot in range(len(net.boards)):
            net.boards[slot, _KEY] = -1


@helper
def _pick_firing(net: Evaluator, layer: Array) -> int:
    """List the units above zero with their levels, and return their number."""
    firing = 0
    for unit in range(len(layer)):
        net.picks[firing] = unit
        net.scales[firing] = layer[unit]
        firing += layer[unit] > 0  # a branch here would be mispredicted half of the time
    return firing


@helper
def _own_row(net: Evaluator, slot: int) -> int:
    return len(net.weights.context) + 2 * slot


@helper
def _board_slot(net: Evaluator, state: Array, seat: int) -> int:
    """Returns the place in the cache of a seat's board, which is read if it is not there."""
    board = state[BOARDS + seat]
    rival_row = longest_rival_row(state, seat)
    key = board | rival_row << BOARD_BITS
    slot = seat * _SLOTS + (mix(key) & (_SLOTS - 1))
    if net.boards[slot, _KEY] == key:
        return slot
    kind = net.tiler.setting[WALL_KIND]
    tiled = tile(net.tiler, seat, board, rival_row == 5)
    sum_rows(
        net.first_layer, net.weights.board, net.picks, net.ones, features(kind, board, tiled, rival_row, net.picks)
    )
    firing = _pick_firing(net, net.first_layer)
    sum_rows(net.rows[_own_row(net, slot)], net.weights.own, net.picks, net.scales, firing)
    sum_rows(net.rows[_own_row(net, slot) + 1], net.weights.shared, net.picks, net.scales, firing)
    net.bases[slot] = rectified_dot(net.first_layer, net.weights.base)
    net.boards[slot, _KEY] = key
    net.boards[slot, _GAIN] = tiled.gain
    net.boards[slot, _BONUS] = bonus_of(kind, tiled.wall, tiled.board)
    net.boards[slot, _FULL_ROWS] = full_rows(tiled.wall)
    return slot


@helper
def _secured(net: Evaluator, seat: int) -> int:
    """Returns the seat's final score if the game ended now."""
    known = net.boards[net.slots[seat]]
    return max(0, net.tiler.setting[SCORES + seat] + known[_GAIN]) + known[_BONUS]  # type: ignore[no-any-return]


@helper
def _secured_lead(net: Evaluator, state: Array, seat: int) -> int:
    best_rival = 0
    for rival in range(state[SEATS]):
        if rival != seat:
            best_rival = max(best_rival, _secured(net, rival))
    return _secured(net, seat) - best_rival


@subroutine
def _run_layers(net: Evaluator, state: Array) -> None:
    settle(net.tiler, state)
    seats = state[SEATS]
    for seat in range(seats):
        net.slots[seat] = _board_slot(net, state, seat)
    table_row = len(net.rows) - 1
    table_facts(state, net.picks)
    for seat in range(seats):
        net.picks[TABLE_FACTS + seat] = _own_row(net, net.slots[seat]) + 1
    sum_rows(net.rows[table_row], net.rows, net.picks, net.ones, TABLE_FACTS + seats)
    for seat in range(seats):
        round_score = net.tiler.setting[SCORES + seat] + net.boards[net.slots[seat], _GAIN]
        seat_facts(state, seat, round_score, _secured_lead(net, state, seat), net.picks)
        net.picks[SEAT_FACTS] = table_row
        net.picks[SEAT_FACTS + 1] = _own_row(net, net.slots[seat])
        sum_rows(net.second_layer[seat], net.rows, net.picks, net.ones, SEAT_FACTS + 2)


@helper
def _final_outcome(net: Evaluator, state: Array, outcome: Array) -> None:
    seats = state[SEATS]
    most_rows = 0
    for seat in range(seats):
        outcome[SCORE, seat] = _secured(net, seat)
        outcome[MARGIN, seat] = _secured_lead(net, state, seat)
        if outcome[MARGIN, seat] >= 0:
            most_rows = max(most_rows, net.boards[net.slots[seat], _FULL_ROWS])
    winners = 0
    for seat in range(seats):
        outcome[CHANCE, seat] = 0
        if outcome[MARGIN, seat] >= 0 and net.boards[net.slots[seat], _FULL_ROWS] == most_rows:
            outcome[CHANCE, seat] = 1
            winners += 1
    for seat in range(seats):
        outcome[CHANCE, seat] /= winners


@subroutine
def evaluate(net: Evaluator, state: Array, outcome: Array) -> None:
    """Write the expected outcome, which is the true one where the game is over.

    Each final score is taken to be its expectation plus Gumbel noise. The win chances are then a softmax, and the
    expected best of the rivals' scores is their log-sum-exp.
    """
    _run_layers(net, state)
    if is_over(state):
        _final_outcome(net, state, outcome)
        return
    seats = state[SEATS]
    log_spread = 0.0
    top = -math.inf
    for seat in range(seats):
        to_come = net.bases[net.slots[seat]] + rectified_dot(net.second_layer[seat], net.weights.heads[0])
        outcome[SCORE, seat] = _secured(net, seat) + to_come
        top = max(top, outcome[SCORE, seat])
        log_spread += rectified_dot(net.second_layer[seat], net.weights.heads[1])
    spread = LEAST_SPREAD + math.exp(log_spread / seats)
    all_odds = 0.0
    for seat in range(seats):
        outcome[CHANCE, seat] = math.exp(max(-600.0, (outcome[SCORE, seat] - top) / spread))
        all_odds += outcome[CHANCE, seat]
    for seat in range(seats):
        rival_odds = 0.0
        for rival in range(seats):
            if rival != seat:
                rival_odds += outcome[CHANCE, rival]
        outcome[MARGIN, seat] = outcome[SCORE, seat] - top - spread * math.log(rival_odds)
    for seat in range(seats):
        outcome[CHANCE, seat] /= all_odds


@subroutine
def rate_moves(net: Evaluator, state: Array, moves: Array, count: int, ratings: Array) -> None:
    """Write how well the mover likes each move at first sight, as a logit."""
    _run_layers(net, state)
    firing = _pick_firing(net, net.second_layer[state[PLAYER]])
    sum_rows(net.likings, net.weights.policy, net.picks, net.scales, firing)
    for index in range(count):
        rating = np.float32(0)
        for trait in range(move_traits(state, moves[index], net.traits)):
            rating += net.likings[net.traits[trait]]
        ratings[index] = rating
