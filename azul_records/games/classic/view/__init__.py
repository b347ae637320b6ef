"""The base game's board, as a scene and as text."""
