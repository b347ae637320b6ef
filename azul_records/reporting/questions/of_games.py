"""The questions that suit any game's score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from azul_records.reporting import readings
from azul_records.reporting.figures import of_games
from azul_records.reporting.group import Group
from azul_records.reporting.numbers import points_better
from azul_records.reporting.plot import IN_ALL, Plot, Series
from azul_records.reporting.questions.question import LIKE_WITH_LIKE, NEEDS_REMATCHES, Question
from azul_records.reporting.sections import Section

WINNING_MARGIN = Question(
    "Does one part of the score decide these games?",
    of_games.winning_margin,
    readings.stands_out("The winner gains most on “{}”: {} points a game. Next is “{}”, with {}.".format),
    more=[of_games.point_sources],
)
LEAD_SAFETY = Question(
    "Does the leader after round 3 usually win?",
    of_games.leader_wins,
    readings.is_above("round 3", "Whoever leads after round 3 goes on to win {} of the time.".format),
    "A leader is often simply the stronger player.",
    more=[of_games.lead_safety],
    name="lead-safety",
)
BONUS_FLIPS = Question(
    "Does the final scoring change the winner in more than 1 game in 10?",
    of_games.bonus_flips,
    readings.is_above("all games", "It takes the win from the leader in {} of games.".format),
)
TURN_ORDER = Question(
    "Does opening the game help?",
    of_games.opener_margin,
    readings.is_above("opening the game", "A player does {} when they open.".format, points_better),
    LIKE_WITH_LIKE,
    needs="It needs the same players to meet again, with another of them opening.",
    more=[of_games.turn_order],
    name="turn-order",
)
MARKER_VALUE = Question(
    "Does whoever takes the first-player marker come out ahead?",
    of_games.marker_value,
    readings.is_above(
        "both together", "Over that round and the next, its taker does {} than the others.".format, points_better
    ),
    f"Its cost is included, and a round that may be the last is not. {LIKE_WITH_LIKE}",
    needs=NEEDS_REMATCHES,
)


def round_points(last: int) -> Question:
    """Returns the question of whether the round with this number pays more than the first."""
    reading = readings.is_greater(
        f"round {last}", "round 1", f"Round {last} brings {{}} points, and round 1 {{}}.".format
    )
    return Question(f"Does round {last} bring more points than round 1?", of_games.round_points, reading)


def by_player_count(groups: Sequence[Group]) -> Plot:
    """Returns the winner's points by source, with a series for each group."""
    plots = {f"{group.key.player_count} players": group.plot(of_games.point_sources) for group in groups}
    series = [Series(name, plot.series[0].estimates) for name, plot in plots.items()]
    first = plots[series[0].name]
    return replace(first, name="player-counts", measure="The winner's points a game", series=series, groups=groups)


def player_counts(groups: Sequence[Group]) -> Section:
    """Returns the comparison of two or more groups, which are in order of their player counts."""
    plot = by_player_count(groups)
    fewest = plot.series[0].name
    most = plot.series[-1].name
    say = f"The winner scores {{}} with {fewest}, and {{}} with {most}.".format
    answer = readings.is_greater((IN_ALL, fewest), (IN_ALL, most), say)(plot)
    question = f"Does the winner score more with {fewest} than with {most}?"
    return Section(plot.name, question, answer, [plot], "The players may differ between the tables, too.")
