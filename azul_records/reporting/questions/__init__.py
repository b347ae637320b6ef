"""The questions that every game's report asks."""
