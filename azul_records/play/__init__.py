"""Playing games: bots, outside programs, and a referee for their matches."""
