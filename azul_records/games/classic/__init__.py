"""Azul, the base game, with its variants."""
