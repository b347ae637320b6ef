"""The questions about how the base game is won, each answered from all the players of one group."""

from __future__ import annotations

from dataclasses import replace

from azul_records.games.classic.reporting import figures
from azul_records.reporting.figures.of_games import point_sources
from azul_records.reporting.numbers import lost, points_better
from azul_records.reporting.questions import of_games
from azul_records.reporting.questions.question import LIKE_WITH_LIKE, NEEDS_REMATCHES, Question
from azul_records.reporting.readings import is_above, is_below, is_greater

_FLOOR_HABITS = ("spills", "never-spills")


def _as_often(change: float) -> str:
    games = round(100 * change)
    return f"{abs(games)} {'more' if games > 0 else 'fewer'} games in 100 than" if games else "as often as"


def _chase(kind: str) -> Question:
    say = f"For each {kind} with three tiles after round 3, a player does {{}} from then on.".format
    return Question(
        f"Do players with a {kind} well begun finish better?",
        figures.chases,
        is_above(f"a {kind}", say, points_better),
        LIKE_WITH_LIKE,
        NEEDS_REMATCHES,
        more=[figures.follow_rates, figures.bonus_rates],
        habits=[f"leans-to-{kind}s", "leans-to-rows"],
        name=f"{kind}-chase",
    )


QUESTIONS = (
    replace(of_games.WINNING_MARGIN, note="The wall's points are those of the rounds, without the bonuses.", more=()),
    Question(
        "Do winners lose less on the floor?",
        point_sources,
        is_greater(
            ("floor", "winners"),
            ("floor", "the others"),
            "Winners lose {} points there, and the others {}.".format,
            lost,
        ),
        "These are the points really lost: a score cannot fall below zero, so some of the floor is never charged.",
        more=[figures.floor_margin],
        habits=_FLOOR_HABITS,
    ),
    Question(
        "Are more points dropped by choice than with no way out?",
        figures.floor_causes,
        is_greater(
            figures.CHOSEN, figures.FORCED, "A player drops {} points a game by choice, and {} with no way out.".format
        ),
        "By choice: another move would have dropped fewer tiles. That is often a fair price for a good take.",
        needs="Only games with their deals show why a tile fell.",
        more=[figures.floor_losses],
        name="floor-losses",
    ),
    Question(
        "Is a player's last turn of a round where most of the damage is done?",
        figures.last_turn,
        is_above("last turn of a round", "That turn brings {} of the floor's cost, the marker aside.".format),
        picture=figures.floor_timing,
        name="floor-timing",
    ),
    replace(of_games.MARKER_VALUE, habits=["always-marker", "never-marker"]),
    of_games.TURN_ORDER,
    Question(
        "Do players who fill more lines in round 1 do better?",
        figures.first_round,
        is_above("each line filled", "For each line filled in round 1, a player ends {}.".format, points_better),
        f"Each row is taken alone, so dropped tiles get the credit of the big takes behind them. {LIKE_WITH_LIKE}",
        NEEDS_REMATCHES,
    ),
    Question(
        "Do players who start in the middle of the wall do better?",
        figures.middle_columns,
        is_above(
            figures.MIDDLE_TILE,
            "For each early tile in columns 2 to 4 instead of at an edge, a player ends {}.".format,
            points_better,
        ),
        f"Early is rounds 1 and 2. {LIKE_WITH_LIKE}",
        NEEDS_REMATCHES,
        picture=figures.wall_heat_map,
        habits=["edges-first", "middle-first"],
        name="wall-heat-map",
    ),
    Question(
        "Does a move make more in round 5 than in round 1?",
        figures.points_per_move,
        is_greater("round 5", "round 1", "A move makes {} points in round 5, and {} in round 1.".format),
    ),
    Question(
        "Does a tile earn more on line 1 than on line 5?",
        figures.tile_points,
        is_greater("line 1", "line 5", "A tile earns {} points on line 1, and {} on line 5.".format),
        "Bonuses are left out, and columns and colors need the long lines.",
        more=[figures.line_points],
        habits=["short-lines"],
        name="line-points",
    ),
    Question(
        "Does line 5 waste more tiles than line 4?",
        figures.stranded_tiles,
        is_greater("line 5", "line 4", "Of the tiles put on line 5, {} never score; on line 4, {}.".format),
        habits=["always-line-5", "never-line-5"],
    ),
    of_games.LEAD_SAFETY,
    Question(
        "Do players who end the game while behind win less?",
        figures.ending_early,
        is_below(
            "when behind", "Those who end it in round 5 while behind win {} those who let it go on.".format, _as_often
        ),
        "Only players who had the choice count: a row of theirs lacked one tile, and nobody else finished one. "
        f"Some who let it go on just failed to get the tiles. {LIKE_WITH_LIKE}",
        "It needs a player who is behind, and who alone can end the game in round 5, "
        "to do so in some games and not in others.",
        more=[figures.early_finish],
        habits=["always-ends", "never-ends"],
        name="early-finish",
    ),
    of_games.BONUS_FLIPS,
    _chase("column"),
    _chase("color"),
)
