"""Are reviews right? python -m benchmarks.grades [--seats 2 3 4]

Bots of different strengths play at one table. Their `loss_per_decision` is set beside their results. Then each
flagged mistake is played out against its better move, on the same deals, and the cost is set beside the claim.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

import azul_records as azul
from azul_records.engine.searcher import thread_searcher
from azul_records.notation.review import FAULTY_GRADES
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


def cost(position, move, playouts):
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
        (move.grade, move.points_lost, cost(game.at(move.round, move.move - 1), move, playouts))
        for move in found.moves
        if move.grade in FAULTY_GRADES
    ]
    return {player.name: player.loss_per_decision for player in found.by_player}, flagged


def describe_costs(flagged):
    claims, costs = np.array([each[1:] for each in flagged]).T
    ratio = costs.sum() / claims.sum()
    reach = 1.96 * np.sqrt(((costs - ratio * claims) ** 2).sum()) / claims.sum()
    means = f"claim {claims.mean():.1f} points and cost {costs.mean():.1f}"
    return f"{len(claims)} {means}: {ratio:.2f} ({ratio - reach:.2f} to {ratio + reach:.2f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", default=[2, 3, 4])
    parser.add_argument("--games", type=int, default=240, help="for the results")
    parser.add_argument("--reviews", type=int, default=12)
    parser.add_argument("--playouts", type=int, default=5, help="pairs of them, for each flagged move")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for seats in options.seats:
        with ProcessPoolExecutor(options.jobs) as pool:
            played = list(pool.map(partial(results, seats), range(1, options.games + 1), chunksize=10))
            reviews = list(pool.map(partial(review, seats, options.playouts), range(1, options.reviews + 1)))
        print(f"{seats} players")
        for bot in BOTS[:seats]:
            won, margins = np.array([game[bot] for game in played]).reshape(-1, seats, 2).mean(axis=1).T  # by deal
            loss = estimate([losses[bot] for losses, _ in reviews], ".2f")
            print(f"  {bot}: won {estimate(won, '.0%')}, margin {estimate(margins, '+.1f')}, lost a decision {loss}")
        by_grade = defaultdict(list)
        for _, flagged in reviews:
            for each in flagged:
                by_grade["all flagged moves"].append(each)
                by_grade["inaccuracies" if each[0] == "inaccuracy" else "mistakes and blunders"].append(each)
        for name, flagged in sorted(by_grade.items()):
            print(f"  {name}: {describe_costs(flagged)}", flush=True)


if __name__ == "__main__":
    main()
