"""What the engine knows of Stained Glass of Sintra: how to value a position, and why a move is a mistake."""
