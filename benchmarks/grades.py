"""Are reviews right? python -m benchmarks.grades [--seats 3 4]

Bots of different strengths play at one table. Their `loss_per_decision` is set beside their results. Then each
flagged mistake is played out against its better move, on the same deals, and the cost is set beside the claim.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from scipy.stats import t

import azul_records as azul
from azul_records.core.review import FAULTY_GRADES
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.play.entrants import entrants_of
from azul_records.play.match import Match
from benchmarks.playing import estimate, margin, play_out, searching, shares

BOTS = ["engine:10k", "engine:300", "lookahead", "greedy"]
PLAYOUT_NODES = 3000


def play(seats, number):
    (record,) = Match(entrants_of(BOTS[:seats]), seed=1).play([number])
    return azul.replay(record)


def results(seats, number):
    game = play(seats, number)
    final = game.at("end")
    return {name: (shares(final)[seat - 1], margin(final, seat)) for seat, name in enumerate(game.players, 1)}


def played_out_cost(position, move, playouts):
    """The mover's mean final margin after the better move, less that after the move played."""
    seats = len(position.boards)
    gaps = []
    for playout in range(playouts):
        # The budget varies, or else every playout would finish this round alike.
        players = [searching(thread_searcher(seats), PLAYOUT_NODES + 100 * playout)] * seats
        deals = f"{position.key} {playout}"
        better, played = (play_out(position.play(each), players, deals) for each in (move.best, move.played))
        gaps.append(margin(better, move.player) - margin(played, move.player))
    return np.mean(gaps)


def review(seats, playouts, number):
    """Each bot's loss a decision, and for each flagged move its grade, claim and cost."""
    game = play(seats, number)
    found = azul.review(game, jobs=1)
    flagged = [
        (move.grade, move.points_lost, played_out_cost(game.at(move.round, move.move - 1), move, playouts))
        for move in found.moves
        if move.grade in FAULTY_GRADES
    ]
    return {player.name: player.loss_per_decision for player in found.by_player}, flagged


def describe_costs(games, grades):
    """The ratio of costs to claims over the flagged moves with these grades. A game is one observation."""
    sums = np.zeros((len(games), 3))
    for index, flagged in enumerate(games):
        for grade, claim, cost in flagged:
            if grade in grades:
                sums[index] += 1, claim, cost
    counts, claims, costs = sums.T
    ratio = costs.sum() / claims.sum()
    error = np.std(costs - ratio * claims, ddof=1) / np.sqrt(len(games)) / claims.mean()
    reach = t.ppf(0.975, len(games) - 1) * error
    means = f"claim {claims.sum() / counts.sum():.1f} points and cost {costs.sum() / counts.sum():.1f}"
    return f"{counts.sum():.0f} {means}: {ratio:.2f} ({ratio - reach:.2f} to {ratio + reach:.2f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", default=[3, 4])
    parser.add_argument("--deals", type=int, default=60, help="for the results; each is played from every seat")
    parser.add_argument("--reviews", type=int, default=24)
    parser.add_argument("--playouts", type=int, default=8, help="pairs of them, for each flagged move")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for seats in options.seats:
        with ProcessPoolExecutor(options.jobs) as pool:
            played = list(pool.map(partial(results, seats), range(1, seats * options.deals + 1), chunksize=10))
            reviews = list(pool.map(partial(review, seats, options.playouts), range(1, options.reviews + 1)))
        print(f"{seats} players")
        for bot in BOTS[:seats]:
            won, margins = np.array([game[bot] for game in played]).reshape(-1, seats, 2).mean(axis=1).T  # by deal
            loss = estimate([losses[bot] for losses, _ in reviews], ".2f")
            print(f"  {bot}: won {estimate(won, '.0%')}, margin {estimate(margins, '+.1f')}, lost a decision {loss}")
        for grades in (FAULTY_GRADES, FAULTY_GRADES[:1], FAULTY_GRADES[1:]):
            print(f"  {' or '.join(grades)}: {describe_costs([flagged for _, flagged in reviews], grades)}", flush=True)


if __name__ == "__main__":
    main()
