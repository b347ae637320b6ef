"""The bulk replay, compiled. It accepts a game or doubts it, and a doubted one goes to the referee."""
