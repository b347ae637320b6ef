"""Fit the two-player network to self-play targets, by squared error."""

from typing import NamedTuple

import numba
import numpy as np

from azul_records.games.classic.engine import inputs
from azul_records.games.classic.engine.inputs import FACTS, HEADS, INPUTS, MOST_FACTS, MOST_INPUTS
from azul_records.games.classic.engine.kernel import count_of
from azul_records.games.classic.engine.layout import BOARDS, LONGEST, SCORES, TABLE, WALL_KIND
from azul_records.games.classic.engine.simd import aligned, aligned_zeros, sum_rows
from azul_records.games.classic.engine.state import is_last_round, next_to_move
from azul_records.games.classic.engine.tiling import Tiler, adopt, settle, tile
from azul_records.games.classic.engine.value import JOINT, MOVING, WAITING, Network
from azul_records.games.classic.engine.walls import bonus_of
from training.adam import Adam
from training.two_player.samples import GAME_END, ROUND_END, targets_of

HIDDEN = 128
BATCH = 512
ROUND_END_REPEATS = 3  # these are where a search ends, and they are one position in fifteen
LARGEST_PULL = 8  # in points: a wilder target pulls no harder
DECAY = 0.05
STEPS_A_TARGET = 10_000  # between updates of the targets


class Sparse(NamedTuple):
    """Rows of inputs, most of which are zero."""

    picks: np.ndarray
    scales: np.ndarray
    counts: np.ndarray

    @classmethod
    def new(cls, rows, most):
        return cls(np.zeros((rows, most), np.int32), np.ones((rows, most), np.float32), np.zeros(rows, np.int64))


class Batch(NamedTuple):
    """Positions from the side of the seat to move. What is by board has all the moving ones first."""

    boards: Sparse
    facts: Sparse
    shares: np.ndarray  # by board: how much each head counts
    secured: np.ndarray  # the lead if the game ended now
    sides: np.ndarray  # 1 where seat 1 moves, else -1
    first_layer: np.ndarray
    outputs: np.ndarray
    joint_layer: np.ndarray
    tiler: Tiler

    @classmethod
    def new(cls, network):
        return cls(
            boards=Sparse.new(2 * BATCH, MOST_INPUTS),
            facts=Sparse.new(BATCH, MOST_FACTS),
            shares=aligned_zeros(2 * BATCH, HEADS),
            secured=aligned_zeros(BATCH),
            sides=aligned_zeros(BATCH),
            first_layer=aligned_zeros(2 * BATCH, network.first.shape[1]),
            outputs=aligned_zeros(2 * BATCH, HEADS + JOINT),
            joint_layer=aligned_zeros(BATCH, JOINT),
            tiler=Tiler.new(),
        )


@numba.njit
def _encode(positions, batch):
    surplus = np.zeros(5, np.float32)
    boards = batch.boards
    for index, position in enumerate(positions):
        adopt(batch.tiler, position)
        settle(batch.tiler, position)
        inputs.expect_deal(position, surplus)
        mover = next_to_move(position)
        batch.sides[index] = 1 if mover == 0 else -1
        batch.secured[index] = 0
        batch.facts.counts[index] = inputs.table_facts(position, batch.facts.picks[index])
        for role, seat, sign in ((MOVING, mover, 1), (WAITING, 1 - mover, -1)):
            at = role * BATCH + index
            board = position[BOARDS + seat]
            rival_row = count_of(position[LONGEST], 1 - seat)
            tiled = tile(batch.tiler, seat, board, rival_row == 5)
            boards.counts[at] = inputs.board_inputs(
                position, surplus, seat, board, tiled, rival_row, boards.picks[at], boards.scales[at]
            )
            score = max(0, position[SCORES + seat] + tiled.gain)
            batch.secured[index] += sign * (score + bonus_of(position[WALL_KIND], tiled.wall, tiled.board))
            shares = batch.shares[at]
            inputs.weigh_future(position, surplus, shares)
            for head in range(HEADS):
                shares[head] *= 0 if is_last_round(position) else sign
            for color in range(5):
                if count_of(position[TABLE], color):
                    shares[inputs.heap_head(color, count_of(position[TABLE], color))] = sign


@numba.njit
def _gather(matrix, rows, sums):
    for at in range(len(sums)):
        sum_rows(sums[at], matrix, rows.picks[at], rows.scales[at], rows.counts[at])


@numba.njit(fastmath=True)
def _scatter(gradient, rows, pulls):
    """The gradient of `_gather`'s matrix: for each of its rows, a sum over the pulls of those that picked it."""
    picked_by = np.empty((len(gradient), 8 * BATCH), np.int16)
    scales = np.empty((len(gradient), 8 * BATCH), np.float32)
    counts = np.zeros(len(gradient), np.int64)
    for at in range(len(pulls)):
        for term in range(rows.counts[at]):
            pick = rows.picks[at, term]
            if counts[pick] < 8 * BATCH:
                picked_by[pick, counts[pick]] = at
                scales[pick, counts[pick]] = rows.scales[at, term]
                counts[pick] += 1
    for pick in range(len(gradient)):
        sum_rows(gradient[pick], pulls, picked_by[pick], scales[pick], counts[pick])


@numba.njit(fastmath=True)
def _forward(network, batch):
    """Seat 1's margin in each position."""
    first_layer = batch.first_layer
    _gather(network.first, batch.boards, first_layer)
    np.maximum(first_layer, np.float32(0), first_layer)
    np.dot(first_layer[:BATCH], network.second[MOVING], batch.outputs[:BATCH])
    np.dot(first_layer[BATCH:], network.second[WAITING], batch.outputs[BATCH:])
    _gather(network.table, batch.facts, batch.joint_layer)
    leads = batch.secured.copy()
    for index in range(BATCH):
        moving = batch.outputs[index]
        waiting = batch.outputs[BATCH + index]
        joint = batch.joint_layer[index]
        lead = np.float32(0)
        for head in range(HEADS):
            lead += moving[head] * batch.shares[index, head] + waiting[head] * batch.shares[BATCH + index, head]
        for unit in range(JOINT):
            joint[unit] = max(np.float32(0), joint[unit] + moving[HEADS + unit] + waiting[HEADS + unit])
            lead += joint[unit] * network.joint[unit]
        leads[index] += lead
    return leads * batch.sides


@numba.njit(fastmath=True)
def _backward(network, batch, errors, gradients):
    """Write the gradients. The batch's layers are overwritten by the pulls on them."""
    pulls = np.clip(errors, -LARGEST_PULL, LARGEST_PULL) * batch.sides
    np.dot(pulls, batch.joint_layer, gradients.joint)
    for index in range(BATCH):
        joint = batch.joint_layer[index]
        for unit in range(JOINT):
            joint[unit] = pulls[index] * network.joint[unit] if joint[unit] > 0 else np.float32(0)
        for at in (index, BATCH + index):
            for head in range(HEADS):
                batch.outputs[at, head] = pulls[index] * batch.shares[at, head]
            for unit in range(JOINT):
                batch.outputs[at, HEADS + unit] = joint[unit]
    _scatter(gradients.table, batch.facts, batch.joint_layer)
    for role in (MOVING, WAITING):
        levels = batch.first_layer[role * BATCH : (role + 1) * BATCH]
        output_pulls = batch.outputs[role * BATCH : (role + 1) * BATCH]
        np.dot(levels.T, output_pulls, gradients.second[role])
        level_pulls = output_pulls @ network.second[role].T
        for index in range(BATCH):
            for unit in range(levels.shape[1]):
                levels[index, unit] = level_pulls[index, unit] if levels[index, unit] > 0 else np.float32(0)
    _scatter(gradients.first, batch.boards, batch.first_layer)


def random_network(generator):
    """One whose inputs from the walls with chosen columns are silent until they are learned."""
    first = generator.normal(0, 0.05, (INPUTS, HIDDEN))
    first[inputs.FEATURES :] = 0
    second = generator.normal(0, 0.05, (2, HIDDEN, HEADS + JOINT))
    second[:, :, :HEADS] = generator.normal(0, 0.02, (HIDDEN, HEADS))
    layers = first, second, generator.normal(0, 0.1, (FACTS, JOINT)), generator.normal(0, 0.1, JOINT)
    return Network(*map(aligned, layers))


def predict(network, positions):
    """Seat 1's expected margin in each position."""
    batch = Batch.new(network)
    margins = []
    for start in range(0, len(positions), BATCH):
        _encode(positions[start : start + BATCH].copy(), batch)
        margins.append(_forward(network, batch))
    return np.concatenate(margins)[: len(positions)]


def fresh_targets(network, samples):
    """The samples' targets. Without a network, they rest on the values that were found in play."""
    end_values = samples["margin"].copy()
    if network is not None:
        is_end = samples["next"] == ROUND_END
        end_values[is_end] = predict(network, samples["position"][is_end])
    return targets_of(samples, end_values)


def fit(start, samples, steps, rate, generator):
    """A network that has learned on from `start`, or from nothing."""
    network = Network(*map(aligned, start or random_network(generator)))
    gradients = Network(*map(aligned, network))
    repeats = np.select([samples["next"] == GAME_END, samples["next"] == ROUND_END], [0, ROUND_END_REPEATS], 1)
    pool = np.repeat(np.arange(len(samples), dtype=np.int32), repeats)
    adam = Adam(network, steps, rate, DECAY)
    batch = Batch.new(network)
    for step in range(steps):
        if step % STEPS_A_TARGET == 0:
            targets = fresh_targets(network if step else start, samples)
        chosen = pool[generator.integers(len(pool), size=BATCH)]
        _encode(samples["position"][chosen], batch)
        _backward(network, batch, _forward(network, batch) - targets[chosen], gradients)
        adam.step(gradients)
    return network
