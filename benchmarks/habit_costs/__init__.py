"""What wins at Azul: the engine against itself, with one habit changed."""
