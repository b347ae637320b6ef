"""The questions about how games are won, each answered from all the players of one group."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.games.classic.plots import of_games
from azul_records.games.classic.reporting.matches import tested
from azul_records.games.classic.stats.group import Group
from azul_records.games.classic.stats.measures import SOURCES
from azul_records.reporting.numbers import fine, points, share
from azul_records.reporting.sections import Answer, Section, Verdict
from azul_records.reporting.verdicts import (
    TRIFLE_A_MOVE,
    TRIFLE_OF_POINTS,
    TRIFLE_OF_SHARE,
    answered,
    better,
    is_above,
    is_below,
    is_greater,
    row_is_greater,
    tops,
)

_LIKE_WITH_LIKE = "Each player is set against their own other games with the same opponents."


def _like_with_like(group: Group, answer: Answer) -> Answer:
    if group.repeats_line_ups:
        return answer
    return Answer(Verdict.TOO_FEW, "It needs the same players to meet more than once, and here they never do.")


def winning_margin(group: Group) -> Section:
    """Returns the section on whether the wall decides more than anything else."""
    plot = of_games.winning_margin(group)
    wall = plot.at("wall")
    others = [plot.at(source) for source in SOURCES[1:] if source in plot.labels]
    next_most = max((label for label in plot.labels[1:] if label in SOURCES), key=lambda label: plot.at(label).value)
    sentence = (
        f"Of the winner's {points(plot.at('in all').value)} points over the runner-up, "
        f"the wall brings {points(wall.value)}. Of the other sources, “{next_most}” brings most: "
        f"{points(plot.at(next_most).value)}."
    )
    answer = answered(tops(wall, others, TRIFLE_A_MOVE), sentence, ["wall", next_most])
    note = "The wall's points are those of the rounds, without the bonuses."
    return Section(plot.name, "Does the wall decide more than the floor or any bonus?", answer, plot, note)


def point_sources(group: Group) -> Section:
    """Returns the section on whether winners lose less on the floor."""
    plot = of_games.point_sources(group)
    answer = is_greater(
        plot.at("floor"),
        plot.at("floor", series=1),
        ["floor"],
        TRIFLE_OF_POINTS,
        lambda winners, others: f"Winners lose {points(-winners)} points there, and the others {points(-others)}.",
    )
    note = ""
    if "floor not charged" in plot.labels:
        note = "A score cannot fall below zero, so some of the floor is never charged."
    return Section(plot.name, "Do winners lose less on the floor?", answer, plot, note)


def lead_safety(group: Group) -> Section:
    """Returns the section on whether the leader after round 3 mostly wins."""
    plot = of_games.leader_wins(group)
    answer = is_above(
        plot, "after round 3", 0, lambda rate: f"Whoever leads after round 3 goes on to win {share(rate)} of the time."
    )
    note = "A leader is often simply the stronger player."
    question = "Does the leader after round 3 usually win?"
    return Section("lead-safety", question, answer, plot, note, more=[of_games.lead_safety(group)])


def bonus_flips(group: Group) -> Section:
    """Returns the section on whether the bonuses often change the winner."""
    plot = of_games.bonus_flips(group)
    answer = is_above(
        plot, "all games", 0, lambda rate: f"They take the win from the leader in {share(rate)} of games."
    )
    return Section(plot.name, "Do the bonuses change the winner in more than 1 game in 10?", answer, plot)


def floor_losses(group: Group) -> Section:
    """Returns the section on whether the floor costs more by choice than by force."""
    plot = of_games.floor_causes(group)
    total = points(plot.at("in all").value)
    answer = row_is_greater(
        plot,
        "by choice",
        "no way out",
        TRIFLE_A_MOVE,
        lambda chosen, forced: (
            f"The floor costs a player {total} points a game: {points(chosen)} by choice, "
            f"and {points(forced)} with no way out."
        ),
    )
    if "by choice" not in plot.labels:
        sentence = f"The floor costs a player {total} points a game. Only games with their deals can show why."
        answer = Answer(Verdict.TOO_FEW, sentence, ["in all"])
    return Section(
        "floor-losses",
        "Are more points dropped by choice than with no way out?",
        answer,
        plot,
        "By choice: another move would have dropped fewer tiles. That is often a fair price for a good take.",
        tested(
            group, {"spills": "dropping extra tiles on one turn in four", "never-spills": "never dropping by choice"}
        ),
        more=[of_games.floor_losses(group)],
    )


def floor_timing(group: Group) -> Section:
    """Returns the section on whether a round's last turn brings most of the floor's cost."""
    plot = of_games.last_turn(group)
    answer = is_above(
        plot, plot.labels[0], 0, lambda part: f"That turn brings {share(part)} of the floor's cost, the marker aside."
    )
    question = "Is a player's last turn of a round where most of the damage is done?"
    return Section("floor-timing", question, answer, plot, more=[of_games.floor_timing(group)])


def marker_value(group: Group) -> Section:
    """Returns the section on whether the marker pays."""
    plot = of_games.marker_value(group)
    answer = is_above(
        plot,
        "both together",
        TRIFLE_OF_POINTS,
        lambda gain: f"Over that round and the next, its taker does {better(gain)} than the others.",
    )
    return Section(
        plot.name,
        "Does whoever takes the first-player marker come out ahead?",
        _like_with_like(group, answer),
        plot,
        f"Rounds 1 to 4. {_LIKE_WITH_LIKE}",
        tested(group, {"always-marker": "always grabbing the marker", "never-marker": "always leaving it"}),
    )


def turn_order(group: Group) -> Section:
    """Returns the section on whether opening the game helps."""
    plot = of_games.opener_margin(group)
    answer = is_above(
        plot, plot.labels[0], TRIFLE_OF_POINTS, lambda gain: f"A player does {better(gain)} when they open."
    )
    if not group.one("opener-margin").is_known:
        answer = Answer(Verdict.TOO_FEW, "It needs the same players to meet again, with another of them opening.")
    return Section("turn-order", "Does opening the game help?", answer, plot, _LIKE_WITH_LIKE)


def points_per_move(group: Group) -> Section:
    """Returns the section on whether late moves make more than early ones."""
    plot = of_games.points_per_move(group)
    answer = row_is_greater(
        plot,
        "round 5",
        "round 1",
        TRIFLE_A_MOVE,
        lambda late, early: f"A move makes {fine(late)} points in round 5, and {fine(early)} in round 1.",
    )
    return Section(plot.name, "Does a move make more in round 5 than in round 1?", answer, plot)


def middle_columns(group: Group) -> Section:
    """Returns the section on whether starting in the middle columns pays."""
    plot = of_games.middle_columns(group)
    answer = is_above(
        plot,
        plot.labels[0],
        TRIFLE_OF_POINTS,
        lambda gain: f"For each early tile in columns 2 to 4 instead of at an edge, a player ends {better(gain)}.",
    )
    return Section(
        "wall-heat-map",
        "Do players who start in the middle of the wall do better?",
        _like_with_like(group, answer),
        plot,
        f"Early is rounds 1 and 2. {_LIKE_WITH_LIKE}",
        tested(group, {"edges-first": "always starting at the edges", "middle-first": "always starting in the middle"}),
        more=[of_games.wall_heat_map(group)],
    )


def line_points(group: Group) -> Section:
    """Returns the section on whether a tile on line 1 makes more than one on line 5."""
    plot = of_games.tile_points(group)
    answer = row_is_greater(
        plot,
        "line 1",
        "line 5",
        TRIFLE_A_MOVE,
        lambda short, long: f"A tile earns {fine(short)} points on line 1, and {fine(long)} on line 5.",
    )
    return Section(
        "line-points",
        "Does a tile earn more on line 1 than on line 5?",
        answer,
        plot,
        "Bonuses are left out, and columns and colors need the long lines.",
        tested(group, {"short-lines": "always putting lines 1 and 2 first"}),
        more=[of_games.line_points(group)],
    )


def stranded_tiles(group: Group) -> Section:
    """Returns the section on whether line 5 wastes more tiles than line 4."""
    plot = of_games.stranded_tiles(group)
    answer = row_is_greater(
        plot,
        "line 5",
        "line 4",
        TRIFLE_OF_SHARE,
        lambda five, four: f"Of the tiles put on line 5, {share(five)} never score; on line 4, {share(four)}.",
    )
    habits = {"always-line-5": "using line 5 whenever it could", "never-line-5": "never using it"}
    return Section(plot.name, "Does line 5 waste more tiles than line 4?", answer, plot, tested=tested(group, habits))


def first_round(group: Group) -> Section:
    """Returns the section on whether filling lines in round 1 pays."""
    plot = of_games.first_round(group)
    answer = is_above(
        plot,
        "each line filled",
        TRIFLE_OF_POINTS,
        lambda gain: f"For each line filled in round 1, a player ends {better(gain)}.",
    )
    question = "Do players who fill more lines in round 1 do better?"
    note = f"Each row is taken alone, so dropped tiles get the credit of the big takes behind them. {_LIKE_WITH_LIKE}"
    return Section(plot.name, question, _like_with_like(group, answer), plot, note)


def _as_often(change: float) -> str:
    if not round(change):
        return "as often as"
    return f"{abs(round(change))} {'more' if change > 0 else 'fewer'} games in 100 than"


def early_finish(group: Group) -> Section:
    """Returns the section on whether ending the game from behind costs wins."""
    plot = of_games.ending_early(group)
    answer = is_below(
        plot,
        "when behind",
        100 * TRIFLE_OF_SHARE,
        lambda change: f"Those who finish a row in round 5 while behind win {_as_often(change)} those who hold back.",
    )
    return Section(
        "early-finish",
        "Do players who end the game while behind win less?",
        _like_with_like(group, answer),
        plot,
        f"Some who seem to hold back just failed to get the tiles. {_LIKE_WITH_LIKE}",
        tested(group, {"always-ends": "ending the game whenever it could", "never-ends": "never ending it"}),
    )


def _chase(group: Group, kind: str) -> Section:
    plot = of_games.chases(group, kind)
    answer = is_above(
        plot,
        plot.labels[0],
        TRIFLE_OF_POINTS,
        lambda gain: f"For each {kind} with three tiles after round 3, a player does {better(gain)} from then on.",
    )
    habits = {
        f"leans-to-{kind}s": f"always favoring its fullest {kind}",
        "leans-to-rows": "favoring its fullest row",
    }
    return Section(
        plot.name,
        f"Do players with a {kind} well begun finish better?",
        _like_with_like(group, answer),
        plot,
        _LIKE_WITH_LIKE,
        tested(group, habits),
        more=[of_games.bonus_rates(group)] if kind == "column" else [],
    )


def about_the_games(group: Group) -> list[Section]:
    """Returns every question of this module that one group answers."""
    asked = (
        winning_margin, point_sources, floor_losses, floor_timing, marker_value, turn_order, first_round,
        middle_columns, points_per_move, line_points, stranded_tiles, lead_safety, early_finish, bonus_flips,
    )  # fmt: skip
    return [*(ask(group) for ask in asked), _chase(group, "column"), _chase(group, "color")]


def player_counts(groups: Sequence[Group]) -> Section:
    """Returns the comparison of two or more groups, which are in order of their player counts."""
    plot = of_games.winning_scores(groups)
    fewest = plot.labels[0]
    most = plot.labels[-1]
    answer = row_is_greater(
        plot,
        fewest,
        most,
        TRIFLE_OF_POINTS,
        lambda small, large: f"The winner scores {points(small)} with {fewest}, and {points(large)} with {most}.",
    )
    question = f"Does the winner score more with {fewest} than with {most}?"
    note = "The players may differ between the tables, too."
    return Section("player-counts", question, answer, plot, note, more=[of_games.player_counts(groups)])
