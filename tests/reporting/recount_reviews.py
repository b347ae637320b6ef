"""The figures from reviews, and a player's figures by period."""

import pandas as pd

from azul_records.core.causes import CAUSES
from tests.reporting.recount import SEAT, by_series, round_labels
from tests.reporting.recount_choices import marked_moves

KINDS = {
    "floor": "filling the floor",
    "gift": "helping rivals",
    "marker": "misjudging the marker",
    "wall": "missing wall points",
    "ending": "misjudging the ending",
    "later": "spoiling later rounds",
}


def _reviewed(games):
    """The moves of games with a review that is not outdated."""
    moves = (marked_moves(games) if games.is_classic else games.moves).dropna(subset="points_lost")
    return moves if games.size == 2 else moves[moves.game.map(games.games.review_engine).notna()]


def _loss(moves):
    return moves.points_lost.sum() / (moves.grade != "forced").sum()


def _mistakes(moves):
    """The mistakes, and a function from a choice of them to the points that those cost a player in a game."""
    mistakes = moves[moves.grade.isin(["inaccuracy", "mistake", "blunder"])]
    seat_count = moves.groupby(SEAT).ngroups
    return mistakes, lambda chosen: mistakes.points_lost[chosen].sum() / seat_count


def _kinds(moves):
    mistakes, cost = _mistakes(moves)
    return {label: cost(mistakes.mistake_kind == kind) for kind, label in KINDS.items()}


def _habit_costs(moves):
    bad, cost = _mistakes(moves)

    def net(among, played, best):
        return cost(among & played & ~best) - cost(among & best & ~played)

    both_to_lines = (bad.target > 0) & (bad.best_target > 0)
    spills = cost((bad.mistake_kind == "floor") & (bad.spilled > 0)) - cost((bad.target > 0) & (bad.best_target == 0))
    line_5 = net(True, bad.target == 5, bad.best_target == 5)
    marker = net(bad.may_pass, bad.center, bad.best_center)
    return {
        "spills": spills,
        "never-spills": -spills,
        "unfinished-lines": cost((bad.mistake_kind == "wall") & (bad.target > 0) & (bad.wall_points == 0)),
        "scatters": cost((bad.mistake_kind == "wall") & (bad.wall_points == 1)),
        "short-lines": net(bad.first_turns & both_to_lines, bad.target <= 2, bad.best_target <= 2),
        "always-line-5": line_5,
        "never-line-5": -line_5,
        "edges-first": net(bad.early & both_to_lines, bad.edge, bad.best_edge),
        "always-marker": marker,
        "never-marker": -marker,
        "ignores-rivals": cost(bad.mistake_kind == "gift"),
    }


def _by_side(games, count):
    return games.by_side(_reviewed(games), count)


def accuracy(games):
    def losses(moves):
        by_round = moves.groupby(round_labels(moves.round_number))
        return {"all rounds": _loss(moves)} | {label: _loss(own) for label, own in by_round}

    return _by_side(games, losses)


def mistake_kinds(games):
    return _by_side(games, _kinds)


def mistake_causes(games):
    def causes(moves):
        mistakes, cost = _mistakes(moves)
        return {cause.habit.lower(): cost(mistakes.mistake_cause == name) for name, cause in CAUSES.items()}

    moves = _reviewed(games)
    mistakes = _mistakes(moves)[0]
    return games.by_side(moves[~moves.game.isin(mistakes.game[mistakes.mistake_cause.isna()])], causes)


def habit_costs(games):
    return _by_side(games, _habit_costs) if games.is_classic else {}


def luck(games):
    def worth(moves):
        seats = games.seats[games.by_seat(moves) > 0]
        return {"the deals": seats.luck.mean(), "the margin without them": (seats.margin - seats.luck).mean()}

    return _by_side(games, worth)


def _by_period(games, rows):
    """The player's rows, in a period for each ten games but two to five, cut between days as evenly as can be."""
    rows = rows[rows.name == games.player]
    moments = games.games.date[rows.game.unique()].dt.strftime("%Y-%m-%d")
    total, prefix = len(moments), ""
    if total < 2:
        return {}
    if moments.isna().any() or moments.nunique() == 1:
        moments, prefix = pd.Series(range(1, total + 1), moments.index), "games "
    count = min(5, max(2, total // 10))
    cuts = {
        min(sorted(set(moments))[:-1], key=lambda cut: abs((moments <= cut).sum() - total * part / count))
        for part in range(1, count)
    }
    periods = moments.groupby(moments.map(lambda moment: sum(moment > cut for cut in cuts)))
    return {f"{prefix}{each.min()} to {each.max()}": rows[rows.game.isin(each.index)] for _, each in periods}


def _over_time(games, count):
    periods = _by_period(games, _reviewed(games))
    return {period: count(moves) for period, moves in periods.items()}


def wins_over_time(games):
    return {period: seats.win_share.mean() for period, seats in _by_period(games, games.seats).items()}


def accuracy_over_time(games):
    return _over_time(games, _loss)


def mistakes_over_time(games):
    return by_series(_over_time(games, _kinds))


def habit_costs_over_time(games):
    return by_series(_over_time(games, _habit_costs)) if games.is_classic else {}
