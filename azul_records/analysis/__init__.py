"""What an engine and a diagnosis find in any game, and how it reads."""
