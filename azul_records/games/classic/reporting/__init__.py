"""The base game's questions and tips."""
