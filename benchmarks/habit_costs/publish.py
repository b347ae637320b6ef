"""Turn the matches into what the reports and the docs quote: python -m benchmarks.habit_costs.publish FOLDER"""

import json
import re
import sys
from pathlib import Path

import azul_records as azul
from benchmarks.habit_costs.play import GAMES
from benchmarks.habit_costs.players import PLAYERS

ROOT = Path(__file__).parents[2]
DATA = ROOT / "azul_records/games/classic/reporting/habit_costs.json"
PAGE = ROOT / "docs/what-wins.md"
ROW = re.compile(r"^(\| [^|]+ \| `([a-z0-9-]+)` \|).*$", re.MULTILINE)


def measured(folder, name, seats):
    games = folder / f"{seats}-{name}.jsonl"
    standing = json.loads(games.with_suffix(".result").read_bytes())
    player = None if name == "plain" else "habit"
    tables = azul.tables(games)
    choices = azul.figures.choices(tables, player=player, distinct=False).xs(player or "these players", level="series")
    margin = standing["margin"]
    return {
        "games": len(tables.games),
        "cost": round(-margin["value"], 2),
        "low": round(-margin["high"], 2),
        "high": round(-margin["low"], 2),
        "win_rate": round(standing["win_rate"]["value"], 3),
        "choices": choices["estimate"].round(4).to_dict(),
    }


def cell(match):
    cost = round(match["cost"], 1) + 0.0  # adding 0.0 turns -0.0 into 0.0
    return f"{cost:.1f} ± {(match['high'] - match['low']) / 2:.1f}; {match['win_rate']:.0%}".replace("-", "−")


def with_figures(page, matches):
    """Returns the page with each habit's row filled in."""
    return ROW.sub(lambda row: f"{row[1]} {' | '.join(cell(table[row[2]]) for table in matches.values())} |", page)


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    found = {seats: {name: measured(folder, name, seats) for name in ("plain", *PLAYERS)} for seats in sorted(GAMES)}
    tables = []
    for seats, table in found.items():
        rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(match)}" for name, match in table.items())
        tables.append(f'"{seats}": {{\n{rows}\n}}')
    DATA.write_text("{" + ",\n".join(tables) + "}\n", "utf-8")
    PAGE.write_text(with_figures(PAGE.read_text("utf-8"), found), "utf-8")
