"""Fit a sequel's network to self-play, by temporal differences."""

import numpy as np

from azul_records.analysis.search.network import Network
from training.adam import Adam

HIDDEN = 48
BATCH = 256
TRACE = 0.85  # a position's target blends the next one's estimate with this much of the next one's target
LARGEST_PULL = 8  # in points
SMOOTHING = 20  # holds the hidden layer back, whose noise a search would take for differences between moves
SPREADS = np.arange(1, 12, 0.1)


def first_network(games, generator):
    """A network that adds the mean gain to every score, and knows the scale of these games' inputs."""
    inputs = np.concatenate([game.inputs.reshape(-1, game.inputs.shape[-1]) for game in games]).astype(float)
    width = inputs.shape[1]
    return Network(
        means=inputs.mean(axis=0),
        scales=np.maximum(inputs.std(axis=0), 0.4),
        hidden=generator.normal(0, 1 / np.sqrt(width), (width, HIDDEN)),
        hidden_bias=np.zeros(HIDDEN),
        output=generator.normal(0, 0.1, HIDDEN),
        direct=np.zeros(width),
        bias=np.array([np.mean([np.mean(game.scores) for game in games]) - inputs[:, 0].mean()]),
        spread=np.array(5.0),
    )


def samples(network, games, trace):
    """The inputs and target score of each seat, in each position whose move was the best."""
    inputs = []
    targets = []
    for game in games:
        estimates = network.final_scores(game.inputs)
        wanted = np.empty_like(estimates)
        following = np.array(game.scores, float)
        for turn in reversed(range(len(estimates))):
            wanted[turn] = estimates[turn] if game.explored[turn] else following
            following = (1 - trace) * estimates[turn] + trace * wanted[turn]
        inputs.append(game.inputs[~game.explored].reshape(-1, game.inputs.shape[-1]))
        targets.append(wanted[~game.explored].ravel())
    return np.concatenate(inputs), np.concatenate(targets)


def fit(network, games, steps, rate, generator, trace=TRACE):
    inputs, targets = samples(network, games, trace)
    network = Network(*map(np.copy, network))
    adam = Adam([network.hidden, network.hidden_bias, network.output, network.direct, network.bias], steps, rate)
    for _ in range(steps):
        chosen = generator.integers(len(targets), size=BATCH)
        scaled = (inputs[chosen] - network.means) / network.scales
        levels = np.maximum(0, scaled @ network.hidden + network.hidden_bias)
        scores = inputs[chosen, 0] + levels @ network.output + scaled @ network.direct + network.bias
        pull = np.clip(scores - targets[chosen], -LARGEST_PULL, LARGEST_PULL)
        back = np.outer(pull, network.output) * (levels > 0)
        of_hidden = scaled.T @ back + SMOOTHING * network.hidden
        of_output = pull @ levels + SMOOTHING * network.output
        adam.step([of_hidden, back.sum(axis=0), of_output, pull @ scaled, pull.sum(keepdims=True)])
    return network


def with_fitted_spread(network, games):
    """The network with the temperature under which these games' winners were likeliest.

    Exploring makes self-play less sure than best play is, and so is a game between people.
    """
    surprises = np.zeros(len(SPREADS))
    for game in games:
        positions = list(zip(network.final_scores(game.inputs).tolist(), game.rounds_left, strict=True))[::9]
        for index, spread in enumerate(SPREADS):
            trial = network._replace(spread=spread)
            chances = [trial.win_chances(scores, left)[game.winners[0] - 1] for scores, left in positions]
            surprises[index] -= np.log(np.maximum(chances, 1e-4)).sum()
    return network._replace(spread=np.array(SPREADS[surprises.argmin()]))
