"""The standard rules on flat arrays, compiled with numba: bulk replay and search. It words no message."""
