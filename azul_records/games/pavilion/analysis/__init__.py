"""What the engine knows of Summer Pavilion: how to value a position, and why a move is a mistake."""
