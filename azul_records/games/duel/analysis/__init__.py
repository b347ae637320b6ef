"""What the engine knows of Azul Duel: how to value a position, and why a move is a mistake."""
