"""Fit the network of three and four players to self-play: scores, win chances and the moves that search liked."""

import numba
import numpy as np

from azul_records.games.classic.engine import features as board_features
from azul_records.games.classic.engine.kernel import end_bonus, tile_board
from azul_records.games.classic.engine.layout import BOARDS, PLAYER, SCORES, SEATS, TABLE
from azul_records.games.classic.engine.multiplayer import inputs
from azul_records.games.classic.engine.multiplayer.network import LEAST_SPREAD, Network
from azul_records.games.classic.engine.state import MOST_MOVES, generate, longest_rival_row
from azul_records.games.classic.engine.tiling import Tiled
from azul_records.games.classic.engine.walls import STANDARD
from training.adam import Adam

BATCH = 512
ROUND_END_REPEATS = 3  # these are where a search ends
POLICY_WEIGHT = 2.0
SPREAD_WEIGHT = 3.0
LARGEST_PULL = 8  # in points: a wilder target pulls no harder
FACTS = inputs.TABLE_FACTS + inputs.SEAT_FACTS


def random_network(generator, first_units, second_units):
    def layer(scale, *shape):
        return generator.normal(0, scale, shape).astype(np.float32)

    return Network(
        board=layer(0.12, board_features.FEATURES, first_units),
        base=layer(0.02, first_units),
        own=layer(0.1, first_units, second_units),
        shared=layer(0.02, first_units, second_units),
        context=layer(0.05, inputs.CONTEXTS, second_units),
        heads=layer(0.02, 2, second_units),
        policy=layer(0.02, second_units, inputs.MOVE_TRAITS),
    )


@numba.njit
def _encode(states):
    """By position and seat: the board's features and the facts, ended by -1, and the score that is secured."""
    features = np.full((len(states), 4, board_features.MOST_ACTIVE + 1), -1, np.int16)
    facts = np.full((len(states), 4, FACTS + 1), -1, np.int16)
    secured = np.zeros((len(states), 4), np.float32)
    round_scores = np.zeros(4, np.int64)
    for index, state in enumerate(states):
        for seat in range(state[SEATS]):
            before = state[BOARDS + seat]
            tiled, gain = tile_board(before)
            rival_row = longest_rival_row(state, seat)
            count = board_features.features(
                STANDARD, before, Tiled(tiled, tiled, gain), rival_row, features[index, seat]
            )
            features[index, seat, count] = -1
            round_scores[seat] = state[SCORES + seat] + gain
            secured[index, seat] = max(0, round_scores[seat]) + end_bonus(tiled)
        for seat in range(state[SEATS]):
            best_rival = max([secured[index, rival] for rival in range(4) if rival != seat])
            lead = int(secured[index, seat] - best_rival)
            inputs.seat_facts(state, seat, round_scores[seat], lead, facts[index, seat])
            inputs.table_facts(state, facts[index, seat, inputs.SEAT_FACTS :])
    return features.reshape(4 * len(states), -1), facts.reshape(4 * len(states), -1), secured


@numba.njit(fastmath=True)
def _gather(matrix, picks):
    sums = np.zeros((len(picks), matrix.shape[1]), np.float32)
    for index in range(len(picks)):
        for pick in picks[index]:
            if pick < 0:
                break
            for unit in range(matrix.shape[1]):
                sums[index, unit] += matrix[pick, unit]
    return sums


@numba.njit(fastmath=True)
def _scatter(matrix, picks, pulls):
    """The gradient of `_gather`."""
    gradient = np.zeros_like(matrix)
    for index in range(len(picks)):
        for pick in picks[index]:
            if pick < 0:
                break
            for unit in range(matrix.shape[1]):
                gradient[pick, unit] += pulls[index, unit]
    return gradient


@numba.njit
def _policy_pulls(states, liked, visits, likings):
    """The gradient by `likings` of the cross-entropy with the search's visits, and its mean."""
    pulls = np.zeros_like(likings)
    moves = np.zeros(MOST_MOVES, np.int64)
    traits = np.zeros((MOST_MOVES, inputs.MOST_TRAITS), np.int16)
    lengths = np.zeros(MOST_MOVES, np.int64)
    loss = 0.0
    for index, state in enumerate(states):
        all_visits = visits[index].sum()
        if all_visits == 0:
            continue
        ratings = np.zeros(generate(state, moves, True))
        for move in range(len(ratings)):
            lengths[move] = inputs.move_traits(state, moves[move], traits[move])
            for trait in range(lengths[move]):
                ratings[move] += likings[index, traits[move, trait]]
        odds = np.exp(ratings - ratings.max())
        priors = odds / odds.sum()
        for move in range(len(ratings)):
            target = 0.0
            for rank in range(liked.shape[1]):
                if liked[index, rank] == moves[move]:
                    target += visits[index, rank] / all_visits
            if target:
                loss -= target * np.log(priors[move])
            for trait in range(lengths[move]):
                pulls[index, traits[move, trait]] += priors[move] - target
    return pulls, loss / len(states)


def _value_pulls(scores, log_spreads, seated, samples):
    """The gradients by scores and by log spread, and the two losses. Only differences of scores count."""
    seats = seated.sum(axis=1, keepdims=True)
    errors = (scores - samples["scores"]) * seated
    errors = (errors - errors.sum(axis=1, keepdims=True) / seats) * seated
    growth = np.exp(np.minimum(4, (log_spreads * seated).sum(axis=1, keepdims=True) / seats))
    spread = LEAST_SPREAD + growth
    logits = (scores - np.where(seated, scores, -np.inf).max(axis=1, keepdims=True)) * seated / spread
    odds = np.exp(logits) * seated
    all_odds = odds.sum(axis=1, keepdims=True)
    targets = samples["chances"] * seated
    by_spread = -((odds / all_odds - targets) * logits).sum(axis=1, keepdims=True) * growth / spread
    spread_pulls = SPREAD_WEIGHT * np.clip(by_spread, -5, 5) * seated / seats
    losses = (errors**2).sum() / seats.sum(), -(targets * (logits - np.log(all_odds))).sum() / len(scores)
    return np.clip(errors, -LARGEST_PULL, LARGEST_PULL), spread_pulls, losses


def _gradients(net, samples):
    """A `Network` of gradients, and the losses: squared points, and cross-entropies of the winner and the move."""
    states = np.ascontiguousarray(samples["state"])
    count = len(states)
    features, facts, secured = _encode(states)
    seated = np.arange(4) < states[:, SEATS, None]
    movers = 4 * np.arange(count) + states[:, PLAYER]

    first = np.maximum(0, _gather(net.board, features))
    all_boards = first.reshape(count, 4, -1).sum(axis=1)
    second = first @ net.own + _gather(net.context, facts)
    second.reshape(count, 4, -1)[:] += (all_boards @ net.shared)[:, None]
    second = np.maximum(0, second)
    to_come, log_spreads = (net.heads @ second.T).reshape(2, count, 4)
    scores = secured + to_come + (first @ net.base).reshape(count, 4)

    score_pulls, spread_pulls, losses = _value_pulls(scores, log_spreads, seated, samples)
    head_pulls = np.stack([score_pulls.ravel(), spread_pulls.ravel()]).astype(np.float32)
    liked = np.ascontiguousarray(samples["moves"])
    visits = np.ascontiguousarray(samples["visits"])
    policy_pulls, policy_loss = _policy_pulls(states, liked, visits, second[movers] @ net.policy)
    policy_pulls *= POLICY_WEIGHT

    second_pulls = head_pulls.T @ net.heads
    second_pulls[movers] += policy_pulls @ net.policy.T
    second_pulls *= second > 0
    shared_pulls = second_pulls.reshape(count, 4, -1).sum(axis=1)
    first_pulls = second_pulls @ net.own.T + np.outer(head_pulls[0], net.base)
    first_pulls.reshape(count, 4, -1)[:] += (shared_pulls @ net.shared.T)[:, None]
    first_pulls *= first > 0
    gradients = Network(
        board=_scatter(net.board, features, first_pulls),
        base=head_pulls[0] @ first,
        own=first.T @ second_pulls,
        shared=all_boards.T @ shared_pulls,
        context=_scatter(net.context, facts, second_pulls),
        heads=head_pulls @ second,
        policy=second[movers].T @ policy_pulls,
    )
    return gradients, (*losses, policy_loss)


def losses(network, samples):
    """The root mean square error in points, and the cross-entropies of the winner and of the move."""
    batches = [_gradients(network, samples[at : at + 4096])[1] for at in range(0, len(samples), 4096)]
    squared, winner, move = np.mean(batches, axis=0)
    return np.sqrt(squared), winner, move


def fit(network, samples, steps, rate, generator):
    """A copy of the network after so many steps."""
    network = Network(*(layer.copy() for layer in network))
    repeats = np.where(samples["state"][:, TABLE] == 0, ROUND_END_REPEATS, 1)
    pool = np.repeat(np.arange(len(samples), dtype=np.int32), repeats)
    adam = Adam(network, steps, rate)
    for _ in range(steps):
        adam.step(_gradients(network, samples[pool[generator.integers(len(pool), size=BATCH)]])[0])
    return network
