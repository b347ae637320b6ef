"""How Azul Duel is shown."""
