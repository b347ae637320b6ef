"""The habits that tips advise against, and what each cost the engine against itself.

docs/what-wins.md describes the matches, after which the habits are named.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from azul_records.games.classic.reporting.choices import TILES_IN_LINE
from azul_records.games.classic.rules.ruleset import PLAYABLE_QUIRKS
from azul_records.reporting.numbers import points
from azul_records.reporting.reporter import STANDARD_WALL, GroupKey, Habit
from azul_records.tabulation.columns import OFFICIAL_RULES

PLAIN = "plain"  # the engine without a habit
# Each is about the choice that shows it, but for the last, which only reviews show.
HABITS = {
    "spills": Habit(
        "spills", "dropping tiles that need not fall", "Drop fewer tiles: count what fits on the line before you take."
    ),
    "never-spills": Habit(
        "spills",
        "avoiding the floor when dropping is best",
        "Do not fear the floor: a dropped tile can buy a good take, keep a line free or deny a rival.",
    ),
    "small-takes": Habit(
        "single-tiles", "taking single tiles", "Take fewer single tiles: go for groups of two or more that fit."
    ),
    "unfinished-lines": Habit(
        "open-lines",
        "leaving lines unfinished",
        "Choose takes that fill a line, rather than leaving another half done.",
    ),
    "short-lines": Habit(
        "short-lines",
        "feeding lines 1 and 2 first",
        "Spend a round's first turns on the longer lines, and keep lines 1 and 2 for later.",
    ),
    "always-line-5": Habit("line-5", "overusing line 5", "Use line 5 less: start it when you can see how to fill it."),
    "never-line-5": Habit(
        "line-5", "shunning line 5", "Use line 5 more: it holds big takes, and columns and colors need it."
    ),
    "scatters": Habit(
        "lone-tiles",
        "placing tiles with no neighbor",
        "Build outward: fill lines whose tile will land next to tiles on your wall.",
    ),
    "edges-first": Habit(
        "edges",
        "starting at the wall's edges",
        "In rounds 1 and 2, aim for the wall's three middle columns, not its edges.",
    ),
    "always-marker": Habit(
        "marker", "grabbing the marker", "Leave the first-player marker until the center has tiles that you want."
    ),
    "never-marker": Habit(
        "marker",
        "shunning the marker",
        "Do not shy from the first-player marker: take from the center when its tiles suit you.",
    ),
    "ignores-rivals": Habit(
        "rivals",
        "helping rivals",
        "Look at your rivals' lines before you take, and do not leave them the tiles they need.",
    ),
}
_BEST_LINE = "best_move[3]"
_IS_EDGE = "mod(instr('BYRKW', {0}[2]) + try_cast({0}[3] as int), 5) in (1, 2)"
_MAY_PASS = "marker_free and move_number between 2 and 2 * player_count + 1"
# The positions table shows no forced drops and no neighbors, so three of these find a few more.
_MISTAKES = {
    "spills": "mistake_kind = 'floor' and to_floor > 0",
    "never-spills": f"line is not null and {_BEST_LINE} = 'F'",
    "unfinished-lines": f"mistake_kind = 'wall' and {TILES_IN_LINE} < line",
    "short-lines": f"line <= 2 and move_number <= 2 * player_count and {_BEST_LINE} in ('3', '4', '5')",
    "always-line-5": f"line = 5 and {_BEST_LINE} != '5'",
    "never-line-5": f"line is distinct from 5 and {_BEST_LINE} = '5'",
    "scatters": f"mistake_kind = 'wall' and {TILES_IN_LINE} = line",
    "edges-first": f"round_number <= 2 and {_IS_EDGE.format('notation')} and not {_IS_EDGE.format('best_move')}",
    "always-marker": f"{_MAY_PASS} and took_marker and best_move[1] != 'C'",
    "never-marker": f"{_MAY_PASS} and not took_marker and best_move[1] = 'C'",
    "ignores-rivals": "mistake_kind = 'gift'",
}
HABITS |= {name: HABITS[name]._replace(where=where) for name, where in _MISTAKES.items()}
_IN_MATCH = {
    "spills": "dropping extra tiles on one turn in four",
    "never-spills": "never dropping a tile by choice",
    "small-takes": "taking a single tile on every other turn",
    "unfinished-lines": "leaving a line unfinished on every other turn",
    "short-lines": "always putting lines 1 and 2 first",
    "always-line-5": "using line 5 whenever it could",
    "never-line-5": "never using line 5",
    "scatters": "placing tiles apart whenever it could",
    "edges-first": "always starting at the edges",
    "middle-first": "always starting in the middle",
    "always-marker": "always grabbing the marker",
    "never-marker": "always leaving the marker",
    "always-ends": "ending the game whenever it could",
    "never-ends": "never ending it",
    "leans-to-columns": "favoring its fullest column",
    "leans-to-colors": "favoring its fullest color",
    "leans-to-rows": "favoring its fullest row",
}


class Match(Struct, frozen=True):
    """`cost` is in points of margin a game, with its 95% interval. `choices` are the rates of the habit's player."""

    games: int
    cost: float
    low: float
    high: float
    win_rate: float
    choices: dict[str, float]


@cache
def _matches() -> dict[int, dict[str, Match]]:
    text = (files("azul_records.games.classic.reporting") / "habit_costs.json").read_bytes()
    return msgspec.json.decode(text, type=dict[int, dict[str, Match]])


def match(habit: str, player_count: int) -> Match:
    """Returns a habit's match at a table of this size. Raises KeyError for a habit that has none."""
    return _matches()[player_count][habit]


def matches_apply(key: GroupKey) -> bool:
    """Returns whether a round of such games is played and scored as in the matches."""
    changes = [word for word in key.rules.split(", ") if word != OFFICIAL_RULES and not word.endswith(" tiles")]
    return key.wall == STANDARD_WALL and all(change in PLAYABLE_QUIRKS for change in changes)


def tested(key: GroupKey, habits: Iterable[str]) -> str:
    """Returns a sentence on what some habits cost the engine. It is empty where no match applies."""
    clauses = []
    for habit in habits if matches_apply(key) else ():
        found = match(habit, key.player_count)
        if found.low > 0:
            clauses.append(f"{_IN_MATCH[habit]} cost it {points(found.cost)} points a game")
        elif found.high < 0:
            clauses.append(f"{_IN_MATCH[habit]} gained it {points(-found.cost)} points a game")
        else:
            clauses.append(f"{_IN_MATCH[habit]} made no clear difference")
    return f"When our engine played itself, {'; '.join(clauses)}." if clauses else ""
