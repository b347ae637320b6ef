"""Adam with weight decay, on a rate that warms up and then falls to zero."""

import numpy as np

DECAY = 0.02


class Adam:
    """Changes `layers` in place."""

    def __init__(self, layers, steps, rate):
        self.layers = layers
        self.steps = steps
        self.rate = rate
        self.taken = 0
        self.means = [np.zeros_like(layer) for layer in layers]
        self.squares = [np.zeros_like(layer) for layer in layers]

    def step(self, gradients):
        self.taken += 1
        pace = np.float32(self.rate * min(1, self.taken / 200) * (1 - self.taken / self.steps))
        for layer, gradient, mean, square in zip(self.layers, gradients, self.means, self.squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += max(0.002, 1 / self.taken) * (gradient * gradient - square)
            layer -= pace * (mean / (np.sqrt(square) + 1e-3) + DECAY * layer)
            mean[np.abs(mean) < 1e-20] = 0  # subnormal numbers are slow
