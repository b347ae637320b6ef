"""The report of a game whose score is kept by accounts. It gives those, its habits and its own questions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd

from azul_records import games
from azul_records.core.events import Account
from azul_records.core.game import judge
from azul_records.core.reviewed import is_legal
from azul_records.core.words import counted
from azul_records.reporting import numbers, readings
from azul_records.reporting.figure import Figure, figure
from azul_records.reporting.figures import of_players
from azul_records.reporting.figures.of_games import sources
from azul_records.reporting.group import Group
from azul_records.reporting.plot import IN_ALL
from azul_records.reporting.questions import of_games
from azul_records.reporting.questions.of_players import compared_with
from azul_records.reporting.questions.question import LIKE_WITH_LIKE, NEEDS_REMATCHES, Question
from azul_records.reporting.reporter import Habit, Reporter
from azul_records.reporting.sample import Sample, at_table
from azul_records.reporting.sections import TextTable
from azul_records.reporting.single_games import by_how_much, names_of
from azul_records.reporting.tips import Tip
from azul_records.stats.estimates import FEWEST_GAMES
from azul_records.stats.game_rows import GameRows, Row
from azul_records.stats.tally import Tally, amount, mean

WINNERS = "the winners"
OTHERS = "the others"
_against_each_rival = replace(of_players.against_each_rival, needs="")  # the best player is the guide


@figure("Points by which the winner does better than the others", "Part of the score", numbers.signed, ids="margin")
def margin_over_all(sample: Sample) -> Tally:
    has_won = sample.players["win_share"] > 0
    points = sample.once(sources)
    gaps = at_table(points.where(has_won), "mean") - at_table(points.where(~has_won), "mean")
    return mean(gaps, among=sample.players["player"] == 1)


@figure("Points that a player loses in a game", "Lost to", numbers.points, ids="losses")
def losses(sample: Sample) -> Tally:
    assert isinstance(sample.reporter, SequelReporter)
    costs = {name: account.words for name, account in sample.reporter.accounts.items() if account.kind == "loss"}
    return amount(sample.players[list(costs)].rename(columns=costs))


def by_result(sample: Sample, column: str) -> Tally:
    """Returns the mean of a column of `players`, for the winners and for the others."""
    has_won = sample.players["win_share"] > 0
    return amount(sample.players[column], by=has_won.map({True: WINNERS, False: OTHERS}))


def does_it_pay(text: str, effects: Figure, label: str, raw: Figure, *, is_gain: bool = True) -> Question:
    """Returns the question of whether a row of effects within pairings is a gain, or else a loss.

    `raw` shows who does the thing, whatever their strength.
    """
    reading = readings.is_above if is_gain else readings.is_below
    return Question(
        text,
        effects,
        reading(label, f"For {label}, a player ends {{}}.".format, numbers.points_better),
        f"{LIKE_WITH_LIKE} It shows what goes with a good game, which need not be its cause.",
        NEEDS_REMATCHES,
        more=[raw],
        name=raw.name.replace("_", "-"),
    )


_LOSSES = Question(
    "Does one kind of loss cost more than the others?",
    losses,
    readings.stands_out("A player loses most to {}: {} points a game.".format),
    "These are the points really lost, which are fewer where a score could fall no further.",
)


def _in_words(rows: GameRows, move: Row, choice: str) -> str:
    """Returns a choice in the position before a move. Tables without their record have only its notation."""
    if rows.record is None:
        return choice
    before = judge(rows.record).at(move["round_number"], move["move_number"] - 1)
    return games.of(before).referee.describe_move(before, choice) if is_legal(before, choice) else choice


class SequelReporter(Reporter):
    """A habit is `about` the words of an account: doing worse on that account than a better player shows it."""

    def __init__(
        self,
        game: str,
        accounts: Mapping[str, Account],
        figures: Sequence[Figure],
        questions: Sequence[Question],
        habits: Mapping[str, Habit],
        *,
        rounds: int,
        tie_break: str = "",
    ):
        self.game = game
        self.accounts = accounts
        self.figures = [_against_each_rival, margin_over_all, losses, *figures]
        common = (of_games.round_points(rounds), of_games.LEAD_SAFETY, of_games.BONUS_FLIPS, of_games.TURN_ORDER)
        self.questions = [of_games.WINNING_MARGIN, _LOSSES, *questions, *common]
        self.habits = habits
        self.sure_rounds = rounds
        self.tie_break = tie_break

    def sources(self, players: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame({each.words: players[name] * each.counted(1) for name, each in self.accounts.items()})

    def tips(self, group: Group) -> list[Tip]:
        guide = of_players.guide_of(group)
        if guide.lead.games < FEWEST_GAMES or not guide.is_better:
            return []
        gaps = of_players.habits if guide.name is None else of_players.against_the_best
        plot = group.plot(gaps)
        rivals = compared_with(group) if guide.name is None else numbers.name_label(guide.name)
        trail = f"{group.focus.subject} trails {rivals}"
        if group.focus.player is None:
            trail = f"the average opponent of {rivals}, who has the best rating, trails"
        behind = -guide.lead.value
        tips = []
        for name, habit in self.habits.items():
            gap = plot.at(habit.about).scaled(-1)
            if gap.is_clearly_positive(among=len(self.habits)):
                sentence = f"On {habit.about}, {trail} by {numbers.points(gap.value)} points a game."
                if gap.value > behind:
                    sentence += f" Other parts win some back, so the tip is worth the {numbers.points(behind)} in all."
                finding = str(gaps.id_of(habit.about))
                note = "The parts of a score trade off, so this tells where the better player gains, and is no proof."
                plots = [replace(plot.only([habit.about, IN_ALL]), mark="bars")]
                tips.append(Tip(group, name, min(gap.value, behind), finding, sentence, plots, note, cited=habit.about))
        return tips

    def example_told(self, rows: GameRows, move: Row) -> str:
        name = names_of(rows)[move["player"] - 1]
        played = _in_words(rows, move, move["notation"])
        text = f"Round {move['round_number']}, move {move['move_number']}: {name} chose {played}."
        if move["best_move"] is None:
            return text
        return f"{text} Better was {_in_words(rows, move, move['best_move'])}{by_how_much(move)}."

    def story(self, rows: GameRows) -> list[str]:
        if not rows.is_finished:
            return []
        first, second, *_ = sorted(rows.players, key=lambda player: player["place"])
        gaps = {each.words: each.counted(first[name] - second[name]) for name, each in self.accounts.items()}
        part = max(gaps, key=gaps.__getitem__)
        winner, rival = (names_of(rows)[player["player"] - 1] for player in (first, second))
        return (
            [f"{winner} gained most over {rival} on {part}: {counted(gaps[part], 'point')}."] if gaps[part] > 0 else []
        )

    def sheet(self, rows: GameRows) -> TextTable:
        sheet = [["at the start", *(str(player["start_score"]) for player in rows.players)]]
        for name, account in self.accounts.items():
            if rows.is_finished or not account.is_at_end:
                changes = (numbers.signed_whole(account.counted(player[name])) for player in rows.players)
                sheet.append([account.words, *changes])
        sheet.append(["score", *(str(player["score"]) for player in rows.players)])
        return TextTable("Score sheet: where the points came from", ["", *names_of(rows)], sheet)
