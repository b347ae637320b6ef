"""From a seat's measures to its expected final score, and from those scores to win chances."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_LEAST_ROUNDS_LEFT = 0.05  # so that no estimate is taken for a certainty


class Network(NamedTuple):
    """One hidden layer, beside a direct path. The inputs are first brought to a common scale."""

    means: Array
    scales: Array
    hidden: Array
    hidden_bias: Array
    output: Array
    direct: Array
    bias: Array
    spread: Array  # the softmax temperature of the win chances, in points, with one round left

    def final_scores(self, inputs: Array) -> Array:
        """Returns a score for each row of inputs, whose first is the score so far."""
        scaled = (inputs - self.means) / self.scales
        levels = np.maximum(0, scaled @ self.hidden + self.hidden_bias)
        scores: Array = inputs[..., 0] + levels @ self.output + scaled @ self.direct + self.bias
        return scores

    def win_chances(self, scores: Sequence[float], rounds_left: float) -> list[float]:
        """Returns by seat the chance to win, given the expected final scores."""
        temperature = float(self.spread) * math.sqrt(max(_LEAST_ROUNDS_LEFT, rounds_left))
        odds = [math.exp((score - max(scores)) / temperature) for score in scores]
        return [odd / sum(odds) for odd in odds]


@cache
def network_in(path: Path) -> Network:
    """Returns the network whose weights are in this file."""
    with np.load(path) as saved:
        return Network(*(saved[name].astype(np.float64) for name in Network._fields))
