"""Play the matches, and keep their games: python -m benchmarks.habit_costs.play FOLDER

A match whose files are there is not played again.
"""

import sys
from pathlib import Path

import msgspec

import azul_records as azul
from benchmarks.habit_costs.players import NODES, PLAYERS

GAMES = {2: 1000, 4: 480, 3: 480}
PLAIN = f"engine:{NODES}"


def play(folder, name, seats):
    games = folder / f"{seats}-{name}.jsonl"
    result = games.with_suffix(".result")
    if result.exists():
        return
    players = {"habit": PLAYERS.get(name, PLAIN)} | {f"plain-{seat}": PLAIN for seat in range(1, seats)}
    standing = azul.simulate(players, GAMES[seats], path=games, seed=15, jobs=None).standings[0]
    result.write_bytes(msgspec.json.encode(standing))
    print(seats, name, standing.margin, standing.win_rate.value, flush=True)


if __name__ == "__main__":
    out = Path(sys.argv[1])
    out.mkdir(parents=True, exist_ok=True)
    for player_count in GAMES:
        for habit in ("plain", *PLAYERS):
            play(out, habit, player_count)
