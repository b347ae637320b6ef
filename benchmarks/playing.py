"""Games without records, for measuring and training the engine. A player is a function from a position to a move."""

import math
from random import Random
from statistics import fmean, stdev

from azul_records.core.drafting import factory_count
from azul_records.games.classic.engine.state import move_of, pack

MOST_ROUNDS = 20


def searching(searcher, nodes):
    """A player who searches so many nodes."""
    return lambda position: move_of(searcher.think(pack(position), nodes).moves[0].code)


def play_out(position, players, deal_seed):
    """The last position, with a player for each seat. Games of one seed meet like deals, whatever is played."""
    while position.phase != "over":
        if position.phase == "draft":
            position = position.play(players[position.player - 1](position))
        elif position.phase == "tiling":
            position = position.score_round()
        elif position.supply.total and position.round < MOST_ROUNDS:
            dealer = Random(f"{deal_seed} {position.round}")
            position = position.deal(position.supply.draw(factory_count(len(players)), dealer))
        else:
            break
    return position


def shares(final):
    """By seat, the share of the win. A game that did not end is shared by all."""
    winners = final.winners or range(1, len(final.boards) + 1)
    return [(seat in winners) / len(winners) for seat in range(1, len(final.boards) + 1)]


def margin(final, seat):
    """A seat's score less the best of the others'."""
    return final.scores[seat - 1] - max(score for other, score in enumerate(final.scores, 1) if other != seat)


def estimate(values, style):
    """The mean of independent values and its 95% interval, in a format such as ".1%"."""
    mean = fmean(values)
    reach = 1.96 * stdev(values) / math.sqrt(len(values))
    return f"{mean:{style}} ({mean - reach:{style}} to {mean + reach:{style}})"
