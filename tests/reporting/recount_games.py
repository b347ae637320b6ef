"""The figures of whole games that every game of the family has."""

import pandas as pd

from tests.reporting.recount import IN_ALL, banded, by_series, round_labels, slope

FEWEST_ROUNDS = {"classic": 5, "pavilion": 6, "duel": 5, "sintra": 6, "garden": 4}


def scores(games):
    seats = games.seats
    return {"a player": seats.score.mean(), "the winner": games.of_winners(seats.score)}


def game_length(games):
    return {"all games": games.games.round_count.mean()}


def point_sources(games):
    sources = games.sources.assign(**{IN_ALL: games.seats.score})
    return by_series({"winners": games.of_winners(sources), "the others": games.of_the_others(sources)})


def winning_margin(games):
    seats = games.seats
    sources = games.sources.assign(**{IN_ALL: seats.score})
    next_place = seats.place.where(seats.win_share == 0).groupby(seats.game).transform("min")
    winners = sources[seats.win_share > 0].groupby("g").mean()
    runners_up = sources[seats.place == next_place].groupby("g").mean()
    return (winners - runners_up).fillna(0).mean()


def round_points(games):
    numbers = range(1, games.games.round_count.max() + 1)
    changes = pd.concat({number: games.score_after(number) - games.score_after(number - 1) for number in numbers})
    return changes.groupby(round_labels(changes.index.get_level_values(0))).mean()


def _leaders(games):
    rounds = games.rounds
    leaders = rounds[(rounds.lead > 0) & (rounds.round_number <= FEWEST_ROUNDS[games.tables.game])]
    return leaders.merge(games.seats[["game", "player", "win_share"]])


def leader_wins(games):
    leaders = _leaders(games)
    return leaders.win_share.groupby(round_labels(leaders.round_number)).mean()


def lead_safety(games):
    leaders = _leaders(games)
    leads = banded(leaders.lead, {"lead of 1–3": 1, "lead of 4–7": 4, "lead of 8+": 8})
    return leaders.win_share.groupby([round_labels(leaders.round_number), leads]).mean()


def bonus_flips(games):
    rounds = games.rounds
    lead = games.by_seat(rounds[rounds.round_number == rounds.game.map(games.games.round_count)], "lead")
    flipped = (lead > 0) & (games.seats.win_share == 0)
    bands = {"lead of 1–2": 1, "lead of 3–5": 3, "lead of 6–10": 6, "lead of 11–15": 11, "lead of 16+": 16}
    return {"all games": flipped.sum() / len(games.games), **flipped.groupby(banded(lead, bands)).mean()}


def turn_order(games):
    turns = games.seats.turn_order.map({1: "opens", 2: "second", 3: "third", 4: "fourth"})
    return games.seats.win_share.groupby(turns).mean()


def opener_margin(games):
    return {"opening the game": games.within_pairings(games.seats.turn_order == 1)}


def marker_value(games):
    numbers = range(1, FEWEST_ROUNDS[games.tables.game])
    took = pd.concat(games.relative(games.in_round(number, "took_marker")) for number in numbers)
    levels = pd.concat(games.pairings + str(number) for number in numbers)

    def change(first, last):
        gains = (games.score_after(number + last) - games.score_after(number + first - 1) for number in numbers)
        return slope(pd.concat(map(games.relative, gains)), took, levels)

    return {"that round": change(0, 0), "the next round": change(1, 1), "both together": change(0, 1)}
