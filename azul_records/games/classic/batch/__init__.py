"""What the commands that only the base game has do to a chunk."""
