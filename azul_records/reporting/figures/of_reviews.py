"""What the engine's reviews say of the players."""

from __future__ import annotations

import pandas as pd

from azul_records.core.causes import CAUSES
from azul_records.core.review import FAULTY_GRADES, MISTAKE_KINDS
from azul_records.reporting import numbers
from azul_records.reporting.figure import FEWEST_OF_A_PLAYER, figure
from azul_records.reporting.sample import Sample, at_table
from azul_records.stats import estimates
from azul_records.stats.tally import Tally, amount, mean, ratio

_WORDS = (
    "filling the floor", "helping rivals", "misjudging the marker", "missing wall points", "misjudging the ending",
    "spoiling later rounds",
)  # fmt: skip
MISTAKES = dict(zip(MISTAKE_KINDS, _WORDS, strict=True))
CAUSE_WORDS = {name: cause.habit.lower() for name, cause in CAUSES.items()}
ALL_ROUNDS = "all rounds"
_MISTAKES = f"grade in {FAULTY_GRADES}"


def reviewed_moves(sample: Sample) -> pd.DataFrame:
    """Returns the moves whose review counts, with their player's `side`, and whether each `was_free`."""
    moves = sample.moves
    moves = moves[moves["points_lost"].notna() & sample.is_reviewed]
    return moves.assign(side=sample.side.reindex(moves.index), was_free=moves["grade"] != "forced")


def lost_by_kind(sample: Sample) -> pd.DataFrame:
    """Returns the points that each player lost to each kind of mistake."""
    moves = sample.once(reviewed_moves)
    lost = {words: moves["points_lost"].where(moves["mistake_kind"] == kind, 0) for kind, words in MISTAKES.items()}
    return sample.by_seat(pd.DataFrame(lost))


def has_causes(sample: Sample) -> pd.Series:
    """Flags the rows of `players` in the games whose review counts, and gives each mistake a cause."""
    moves = sample.moves
    lacks_one = moves["grade"].isin(FAULTY_GRADES) & moves["mistake_cause"].isna()
    return sample.reviews["counts"] & (at_table(sample.by_seat(lacks_one), "sum") == 0)


def lost_by_cause(sample: Sample) -> pd.DataFrame:
    """Returns, for each move and cause, the points that it lost if it is such a mistake; else NaN."""
    moves = sample.moves
    lost = moves["points_lost"].where(sample.once(has_causes).reindex(moves.index))
    return pd.DataFrame({name: lost.where(moves["mistake_cause"] == name) for name in CAUSES})


def lost_by_habit(sample: Sample) -> pd.DataFrame:
    """Returns the points that each player lost to mistakes that show a habit, less those that show its opposite."""
    blames = sample.once(sample.reporter.blames)
    return sample.by_seat(blames.mul(sample.moves["points_lost"], axis=0))


@figure(
    "Points lost on each decision",
    "Round",
    numbers.fine,
    ids={ALL_ROUNDS: "loss"},
    is_by_side=True,
    needs="reviews",
    fewest_games=FEWEST_OF_A_PLAYER,
    where="points_lost > 0",
)
def accuracy(sample: Sample) -> Tally:
    moves = sample.once(reviewed_moves)
    lost = moves["points_lost"].rename(ALL_ROUNDS)
    in_all = ratio(lost, moves["was_free"], series=moves["side"], kind=estimates.amount)
    return in_all + ratio(lost, moves["was_free"], by=moves["round"], series=moves["side"], kind=estimates.amount)


@figure(
    "Points lost to mistakes, a game",
    "Kind",
    numbers.points,
    is_by_side=True,
    needs="reviews",
    fewest_games=1,
    where=_MISTAKES,
)
def mistake_kinds(sample: Sample) -> Tally:
    return amount(sample.once(lost_by_kind), among=sample.reviews["counts"], series=sample.side)


@figure(
    "Points lost to mistakes, a game",
    "Cause",
    numbers.points,
    ids={words: f"cause-{name}" for name, words in CAUSE_WORDS.items()},
    is_by_side=True,
    needs="reviews",
    fewest_games=1,
    is_sparse=True,
    where=_MISTAKES,
)
def mistake_causes(sample: Sample) -> Tally:
    lost = sample.by_seat(sample.once(lost_by_cause).fillna(0)).rename(columns=CAUSE_WORDS)
    return amount(lost, among=sample.once(has_causes), series=sample.side)


@figure(
    "Points lost by each habit, a game",
    "Habit",
    numbers.points,
    ids="cost",
    rows="habits",
    is_by_side=True,
    needs="reviews",
    fewest_games=FEWEST_OF_A_PLAYER,
    where=_MISTAKES,
)
def habit_costs(sample: Sample) -> Tally:
    return mean(sample.once(lost_by_habit), among=sample.reviews["counts"], series=sample.side)


@figure(
    "Points a game",
    "Worth of",
    numbers.signed,
    mark="dots",
    ids={"the deals": "luck", "the margin without them": "margin-less-luck"},
    is_by_side=True,
    needs="reviews",
    fewest_games=FEWEST_OF_A_PLAYER,
)
def luck(sample: Sample) -> Tally:
    players = sample.players
    worth = pd.DataFrame({"the deals": players["luck"], "the margin without them": players["margin"] - players["luck"]})
    return mean(worth, among=~sample.reviews["is_outdated"], series=sample.side)
