"""The base game's bots and openings."""
