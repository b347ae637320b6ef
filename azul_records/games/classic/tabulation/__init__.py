"""From replays to tables."""
