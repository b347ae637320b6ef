"""Fit the two-player network to self-play targets, by squared error."""

import numba
import numpy as np

from azul_records.games.classic.engine import value
from azul_records.games.classic.engine.kernel import count_of, end_bonus, tile_board
from azul_records.games.classic.engine.layout import BOARDS, PLAYER, SCORES, TABLE, WIDTH
from azul_records.games.classic.engine.value import FEATURES, HEAP_SIZES, HIDDEN, OUTPUTS, POINT, SIZE_CLASS, Network
from training.adam import Adam

BATCH = 512
ROUND_END_REPEATS = 4  # these are where a search ends, and they are one position in twelve
OWN_SCORE_WEIGHT = 0.02  # margins alone would leave each player's own expected score undetermined


@numba.njit
def _encode(rows, inputs, heads, known, active):
    """For both seats of each row: the inputs, the outputs that add up to its value, and the part that is known."""
    for index in range(len(rows)):
        row = rows[index]
        for seat in range(2):
            at = 2 * index + seat
            for on in range(value.features(row[BOARDS + seat], value.longest_rival_row(row, seat), active)):
                inputs[at, active[on]] += 1
            tiled, gain = tile_board(row[BOARDS + seat])
            known[at] = max(0, row[SCORES + seat] + gain)
            if value.is_last_round(row):
                known[at] += end_bonus(tiled)
            else:
                heads[at, 0] = 1
            first = 1 if row[PLAYER] == seat else 1 + 5 * HEAP_SIZES
            for color in range(5):
                size = count_of(row[TABLE], color)
                if size:
                    heads[at, first + HEAP_SIZES * color + SIZE_CLASS[size]] = 1


def random_network(generator, leak=0.0):
    first = generator.normal(0, 0.15, (FEATURES, HIDDEN)).astype(np.float32)
    return Network(first, generator.normal(0, 0.02, (HIDDEN, OUTPUTS)).astype(np.float32), leak)


def _gradients(network, rows):
    inputs, heads = (np.zeros((2 * len(rows), width), np.float32) for width in (FEATURES, OUTPUTS))
    known = np.zeros(2 * len(rows), np.float32)
    _encode(rows, inputs, heads, known, np.zeros(value.MOST_ACTIVE, np.int16))
    sums = inputs @ network.first
    slopes = np.where(sums > 0, np.float32(1), np.float32(network.leak))
    hidden, paths = sums * slopes, heads @ network.second.T
    values = (known + (hidden * paths).sum(axis=1)).reshape(-1, 2)
    error = values[:, 0] - values[:, 1] - rows[:, WIDTH] / POINT
    pull = np.clip(error, -8, 8)[:, None] * [1, -1] + OWN_SCORE_WEIGHT * (values - rows[:, WIDTH + 1 :])
    pull = pull.reshape(-1, 1).astype(np.float32)
    return (inputs.T @ (pull * paths * slopes), (pull * hidden).T @ heads), error


def margin_error(network, rows):
    """The root mean square error, in points."""
    errors = [_gradients(network, rows[at : at + 4096])[1] for at in range(0, len(rows), 4096)]
    return float(np.sqrt(np.mean(np.concatenate(errors) ** 2)))


def fit(network, rows, steps, rate, generator):
    network = Network(network.first.copy(), network.second.copy(), network.leak)
    pool = np.repeat(np.arange(len(rows), dtype=np.int32), np.where(rows[:, TABLE] == 0, ROUND_END_REPEATS, 1))
    adam = Adam(network[:2], steps, rate)
    for _ in range(steps):
        adam.step(_gradients(network, rows[pool[generator.integers(len(pool), size=BATCH)]])[0])
    return network
