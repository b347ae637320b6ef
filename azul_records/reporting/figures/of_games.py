"""How games are won, by anyone."""

from __future__ import annotations

import pandas as pd

from azul_records.reporting import numbers
from azul_records.reporting.figure import even_share, figure, half
from azul_records.reporting.plot import IN_ALL, Reference
from azul_records.reporting.sample import Sample, against_table, at_table, banded, labelled
from azul_records.stats import estimates
from azul_records.stats.slopes import Slope, slope
from azul_records.stats.tally import Tally, amount, mean, share

FINAL_MARGIN = "Points gained on the others by the end"
_LEADER_WINS = "Games that the leader went on to win"
_LEADERS = "lead > 0 and round_number > 1 and move_number <= player_count"


def sources(sample: Sample) -> pd.DataFrame:
    """Returns each player's points by source. Losses are negative."""
    return sample.reporter.sources(sample.players)


def gains(sample: Sample) -> pd.Series:
    """Returns, for each row of `rounds`, by how much the player's score changed."""
    rounds = sample.rounds
    before = rounds["running_score"].groupby("seat", sort=False).shift()
    at_start = sample.players["start_score"].reindex(rounds.index)
    return rounds["running_score"] - before.where(before.notna(), at_start)


@figure("Points a game", "Whose", numbers.points, mark=None, ids={"a player": "score", "the winner": "winning-score"})
def scores(sample: Sample) -> Tally:
    players = sample.players
    of_winners = amount(players["score"].rename("the winner"), among=players["win_share"])
    return amount(players["score"].rename("a player")) + of_winners


@figure("Rounds a game", "Games", numbers.fine, ids={"all games": "rounds"})
def game_length(sample: Sample) -> Tally:
    return amount(sample.games["round_count"].rename("all games"))


@figure("Points a game", "Source", numbers.points)
def point_sources(sample: Sample) -> Tally:
    won = sample.players["win_share"]
    points = sample.once(sources).assign(**{IN_ALL: sample.players["score"]})
    return mean(points, among=won, series="winners") + mean(points, among=won == 0, series="the others")


@figure("The winner's points over the runner-up", "Source", numbers.signed, ids="winning-margin")
def winning_margin(sample: Sample) -> Tally:
    players = sample.players
    losers_place = players["place"].where(players["win_share"] == 0)
    is_runner_up = losers_place == at_table(losers_place, "min")
    # Where all share the win there is no runner-up, and the margin is 0.
    weights = (players["win_share"] - is_runner_up / at_table(is_runner_up, "sum")).fillna(0)
    margins = sample.once(sources).mul(weights, axis=0)
    in_all = (players["score"] * weights).rename(IN_ALL)
    return sample.per_game(margins) + sample.per_game(in_all, estimates.amount)


@figure("Points that a player gains in a round, less those lost", "Round", numbers.signed, ids="round-points")
def round_points(sample: Sample) -> Tally:
    return mean(sample.once(gains), by=sample.rounds["round"])


def _leaders(sample: Sample) -> pd.DataFrame:
    rounds = sample.rounds[["round", "round_number", "lead"]]
    leaders = rounds[(rounds["lead"] > 0) & (rounds["round_number"] <= sample.reporter.sure_rounds)]
    return leaders.assign(won=sample.players["win_share"].reindex(leaders.index))


@figure(_LEADER_WINS, "Leading alone after", numbers.share, reference=half, ids="leader-win-rate", where=_LEADERS)
def leader_wins(sample: Sample) -> Tally:
    leaders = sample.once(_leaders)
    return share(leaders["won"], by=leaders["round"])


@figure(_LEADER_WINS, "Leading alone after", numbers.share, reference=even_share, where=_LEADERS)
def lead_safety(sample: Sample) -> Tally:
    leaders = sample.once(_leaders)
    size = banded(leaders["lead"], {"lead of 1–3": 1, "lead of 4–7": 4, "lead of 8+": 8})
    return share(leaders["won"], by=leaders["round"], series=size)


@figure(
    "Games that the leader lost in the final scoring",
    "Before it",
    numbers.share,
    reference=lambda seats: Reference(0.1, "1 in 10"),
    ids={"all games": "end-flip-rate-all-games"},
)
def bonus_flips(sample: Sample) -> Tally:
    lead = sample.rounds["lead"].groupby("seat").last().reindex(sample.players.index)
    is_overtaken = (lead > 0) & (sample.players["win_share"] == 0)
    size = banded(lead, {"lead of 1–2": 1, "lead of 3–5": 3, "lead of 6–10": 6, "lead of 11–15": 11, "lead of 16+": 16})
    return sample.per_game(is_overtaken.rename("all games"), estimates.rate) + share(is_overtaken, by=size)


@figure("Games won", "Turn in round 1", numbers.share, reference=even_share, ids="turn-win-rate")
def turn_order(sample: Sample) -> Tally:
    players = sample.players
    return share(players["win_share"], by=labelled(players["turn_order"], ["opens", "second", "third", "fourth"]))


@figure(FINAL_MARGIN, "Turn", numbers.signed, mark="dots", ids={"opening the game": "opener-margin"})
def opener_margin(sample: Sample) -> Slope:
    players = sample.players
    opens = players["turn_order"] == 1
    return sample.effect(players["score"], of=opens.rename("opening the game"))


@figure(
    "Points that its taker gains on the others", "When", numbers.signed, mark="dots", ids="marker", where="took_marker"
)
def marker_value(sample: Sample) -> Slope:
    rounds = sample.rounds
    gain = sample.once(gains)
    next_gain = gain.groupby("seat", sort=False).shift(-1)
    values = pd.DataFrame({"that round": gain, "the next round": next_gain, "both together": gain + next_gain})
    values["took"] = rounds["took_marker"].astype(float)
    is_early = rounds["round_number"] < sample.reporter.sure_rounds
    values = against_table(values[is_early], sample.seats)
    number = rounds["round_number"][is_early]
    pairing_and_round = sample.pairing.reindex(values.index) + number.astype("uint64")
    return slope(values.drop(columns="took"), on=values["took"], within=pairing_and_round)
