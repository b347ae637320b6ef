"""Adam with weight decay, on a rate that warms up and then falls to zero."""

import numba
import numpy as np

_TINY = np.float32(1e-20)  # subnormal numbers are slow


@numba.njit(fastmath=True, error_model="numpy")
def _update(layer, gradient, mean, square, pace, forgetting, decay):
    for at in range(len(layer)):
        mean[at] += np.float32(0.1) * (gradient[at] - mean[at])
        square[at] += forgetting * (gradient[at] * gradient[at] + _TINY - square[at])
        layer[at] -= pace * (mean[at] / (np.sqrt(square[at]) + np.float32(1e-3)) + decay * layer[at])
        if abs(mean[at]) < _TINY:
            mean[at] = 0


class Adam:
    """Changes `layers` in place."""

    def __init__(self, layers, steps, rate, decay=0.02):
        self.layers = layers
        self.steps = steps
        self.rate = rate
        self.decay = np.float32(decay)
        self.taken = 0
        self.means = [np.zeros_like(layer) for layer in layers]
        self.squares = [np.zeros_like(layer) for layer in layers]

    def step(self, gradients):
        self.taken += 1
        pace = np.float32(self.rate * min(1, self.taken / 200) * (1 - self.taken / self.steps))
        forgetting = np.float32(max(0.002, 1 / self.taken))
        for arrays in zip(self.layers, gradients, self.means, self.squares, strict=True):
            _update(*(array.reshape(-1) for array in arrays), pace, forgetting, self.decay)
