"""From tables to estimates with intervals. The game is the unit, and everything is a sum that merges."""
