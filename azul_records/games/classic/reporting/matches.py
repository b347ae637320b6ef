"""What the engine's matches say, in a report's words."""

from __future__ import annotations

from collections.abc import Mapping

from azul_records.games.classic.referee.reviewed import PLAYABLE_QUIRKS
from azul_records.games.classic.stats import habit_costs
from azul_records.games.classic.stats.group import Group
from azul_records.reporting.numbers import points
from azul_records.tabulation.columns import OFFICIAL_RULES


def matches_apply(group: Group) -> bool:
    """Returns whether a round of these games is played and scored as in the matches."""
    changes = [word for word in group.key.rules.split(", ") if word != OFFICIAL_RULES and not word.endswith(" tiles")]
    return group.key.wall == "standard" and all(change in PLAYABLE_QUIRKS for change in changes)


def tested(group: Group, habits: Mapping[str, str]) -> str:
    """Returns a sentence on what some habits cost, each given with its words. Empty where no match applies."""
    if not matches_apply(group):
        return ""
    clauses = []
    for habit, words in habits.items():
        match = habit_costs.match(habit, group.key.player_count)
        if match.low > 0:
            clauses.append(f"{words} cost it {points(match.cost)} points a game")
        elif match.high < 0:
            clauses.append(f"{words} gained it {points(-match.cost)} points a game")
        else:
            clauses.append(f"{words} made no clear difference")
    return f"When our engine played itself, {'; '.join(clauses)}."
