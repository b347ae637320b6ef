"""How Sintra is shown."""
