"""A short tour of the Python API: python examples/tour.py"""

from pathlib import Path

import azul_records as azul

games = Path(__file__).parent / "games"

game = azul.replay(azul.load(games / "two-players.json"))
print(game.status, game.scores, "won by", game.players[game.winners[0] - 1])

position = game.at(3, 4)
print(position)
try:
    position.play("9B1")
except azul.IllegalMove as refusal:
    print(refusal)

moves = azul.tables(games).moves
print(moves.groupby("round_number")[["wall_points", "floor_penalty"]].mean().round(2))
