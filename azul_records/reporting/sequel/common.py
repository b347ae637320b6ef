"""The questions that suit any game's score."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial

import pandas as pd

from azul_records.reporting.numbers import points, share, signed
from azul_records.reporting.plot import Reference
from azul_records.reporting.sequel import questions
from azul_records.reporting.sequel.questions import OTHERS, WINNERS, Frames, Question, Values, is_above, stands_out
from azul_records.tabulation.sequel import Account

Accounts = Mapping[str, Account]
_TURNS = ("opens", "second", "third", "fourth")
_HALFWAY = "round 3"


def gaps(frames: Frames, accounts: Accounts, ours: pd.Series, theirs: pd.Series) -> Values:
    """Returns by account, for each game with both, how much more some players gained than others."""
    found = {}
    for name, account in accounts.items():
        gained = frames.players[name] * account.counted(1)
        found[account.words] = gained.where(ours).groupby(level=0).mean() - gained.where(theirs).groupby(level=0).mean()
    return found


def _margins(accounts: Accounts, frames: Frames) -> Values:
    has_won = frames.players["win_share"] > 0
    return gaps(frames, accounts, has_won, ~has_won)


def _losses(accounts: Accounts, frames: Frames) -> Values:
    return {account.words: frames.players[name] for name, account in accounts.items() if account.kind == "loss"}


def _by_round(rounds: pd.DataFrame, values: pd.Series) -> Values:
    numbers = rounds["round_number"]
    return {f"round {number}": values.where(numbers == number) for number in range(1, numbers.max() + 1)}


def _leaders(frames: Frames) -> Values:
    rounds = frames.rounds
    return _by_round(rounds, frames.of_players(rounds, "win_share").where(rounds["lead"] > 0))


def _net(accounts: Accounts, rounds: pd.DataFrame) -> pd.Series:
    signs = {name: account.counted(1) for name, account in accounts.items() if not account.is_at_end}
    return (rounds[list(signs)] * pd.Series(signs)).sum(axis=1)


def _overturned(frames: Frames) -> Values:
    rounds = frames.rounds
    leaders = rounds[(rounds["round_number"] == rounds["round_number"].max()) & (rounds["lead"] > 0)]
    return {"all games": frames.of_players(leaders, "win_share") == 0}


def _turn_order(frames: Frames) -> Values:
    players = frames.players
    turns = enumerate(_TURNS[: frames.seats], 1)
    return {label: players["win_share"].where(players["turn_order"] == turn) for turn, label in turns}


def even_share(seats: int) -> Reference:
    """Returns the share of the wins that equal players would each have."""
    return Reference(1 / seats, "an even share")


def about_any_score(accounts: Accounts) -> list[Question]:
    """Returns the questions that open every sequel's report."""
    return [
        Question(
            name="margin",
            question="Does one part of the score decide these games?",
            measure="Points by which the winner does better than the others",
            heading="Part of the score",
            values=partial(_margins, accounts),
            style=signed,
            reading=stands_out("The winner gains most on {label}: {value} points a game."),
            can_be_negative=True,
        ),
        Question(
            name="losses",
            question="Does one kind of loss cost more than the others?",
            measure="Points that a player loses in a game",
            heading="Lost to",
            values=partial(_losses, accounts),
            style=points,
            reading=stands_out("A player loses most to {label}: {value} points a game."),
            note="These are the points really lost, which are fewer where a score could fall no further.",
        ),
        Question(
            name="round-points",
            question="Does round 5 bring more points than round 1?",
            measure="Points that a player gains in a round, less those lost",
            heading="Round",
            values=lambda frames: _by_round(frames.rounds, _net(accounts, frames.rounds)),
            style=signed,
            reading=questions.is_greater("round 5", "round 1", "Round 5 brings {} points, and round 1 {}."),
            can_be_negative=True,
        ),
        Question(
            name="leader-win-rate",
            question="Does the leader after round 3 usually win?",
            measure="Games won by the player who leads alone",
            heading="After",
            values=_leaders,
            style=share,
            reading=is_above(_HALFWAY, "The leader after round 3 wins {} of the games."),
            reference=lambda seats: Reference(0.5, "half"),
        ),
        Question(
            name="end-flip-rate",
            question="Does the final scoring change the winner in more than one game of ten?",
            measure="Games that the leader after the last round does not win",
            heading="Games",
            values=_overturned,
            style=share,
            reading=is_above("all games", "It takes the win from the leader in {} of the games."),
            reference=lambda seats: Reference(0.1, "one game of ten"),
        ),
        Question(
            name="turn-win-rate",
            question="Does the opener of round 1 win more than an even share?",
            measure="Games won",
            heading="Turn in round 1",
            values=_turn_order,
            style=share,
            reading=is_above(_TURNS[0], "The opener wins {} of the games."),
            note="This shows an advantage only where the players take turns to open.",
            reference=even_share,
        ),
    ]


def _after_marker(accounts: Accounts, frames: Frames) -> Values:
    rounds = frames.rounds.assign(net=_net(accounts, frames.rounds))
    others = (rounds.groupby(["game", "round_number"])["net"].transform("sum") - rounds["net"]) / (frames.seats - 1)
    rounds["ahead"] = rounds["net"] - others
    following = rounds.groupby(["game", "player"])["ahead"].shift(-1).where(rounds["took_marker"])
    same = rounds["ahead"].where(following.notna())
    return {"that round": same, "the next round": following, "both together": same + following}


def about_the_marker(accounts: Accounts) -> Question:
    """Returns the question for a game whose marker costs points."""
    return Question(
        name="marker",
        question="Does the taker of the marker come out ahead?",
        measure="Points by which its taker does better than the others, its cost included",
        heading="In",
        values=partial(_after_marker, accounts),
        style=signed,
        reading=is_above("both together", "Over that round and the next, its taker comes out at {} points."),
        note="A stronger player may simply take it more often. The last round is not counted.",
        can_be_negative=True,
    )


def do_winners(column: str, question: str, measure: str, sentence: str, *, fewer: bool = False) -> Question:
    """Returns the question of whether winners have more in a column of `players`, or `fewer`.

    The sentence has a place for the value that should be the greater, and then for the other.
    """
    first, second = (OTHERS, WINNERS) if fewer else (WINNERS, OTHERS)
    return Question(
        name=column.replace("_", "-"),
        question=question,
        measure=measure,
        heading="Players",
        values=lambda frames: questions.by_result(frames, frames.players[column]),
        style=points,
        reading=questions.is_greater(first, second, sentence),
        note=questions.NOT_A_CAUSE,
    )
