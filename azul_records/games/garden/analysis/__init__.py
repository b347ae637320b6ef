"""What the engine knows of Queen's Garden: how to value a position, and why a move is a mistake."""
