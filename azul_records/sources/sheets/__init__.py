"""The score sheet and the move list, of any game."""
