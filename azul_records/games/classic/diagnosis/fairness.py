"""Whether deals that a bag allows are as random as it would make them."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np

from azul_records.games.classic.diagnosis.bags import Deal
from azul_records.games.classic.rules.tiles import COLOR_NAMES, tile_counts

_FEWEST_DEALS = 30
_CLEAR = 5.0  # standard errors: a fair bag goes past this in one test of over a million


def unfairness(deals: Sequence[Deal]) -> str | None:
    """Returns how these independent deals are unlike a fair bag's, if they are."""
    first_bag = [deal for deal in deals if deal.is_from_first_bag]
    refilled = [deal for deal in deals if not deal.is_from_first_bag]
    if sentence := _of_totals(first_bag):
        return sentence
    if sentence := _clumping(first_bag):
        return f"{sentence} Is the bag shuffled?"
    if sentence := _of_totals(refilled) or _clumping(refilled):
        return f"{sentence} That shows once the bag is refilled. Is the lid shuffled when it is poured in?"
    return _of_totals(deals) or _clumping(deals)


def _of_totals(deals: Sequence[Deal]) -> str | None:
    deals = [deal for deal in deals if deal.drawn and 0 < sum(deal.drawn) < sum(deal.heap)]
    if len(deals) < _FEWEST_DEALS:
        return None
    drawn = np.array([deal.drawn for deal in deals], float)
    heaps = np.array([deal.heap for deal in deals], float)
    sizes = drawn.sum(axis=1, keepdims=True)
    totals = heaps.sum(axis=1, keepdims=True)
    shares = heaps / totals
    scale = sizes * (totals - sizes) / (totals - 1)  # of the variances, when drawing without putting back
    excess = drawn - sizes * shares

    biases = excess.sum(axis=0) / np.sqrt(1 + (scale * shares * (1 - shares)).sum(axis=0))
    color = int(np.abs(biases).argmax())
    if abs(biases[color]) > _CLEAR:
        dealt = int(drawn[:, color].sum())
        name = list(COLOR_NAMES.values())[color]
        due = dealt - excess[:, color].sum()
        return f"{dealt:,} {name} tiles are drawn where a fair bag would give about {due:,.0f}."

    rarity = np.where(heaps > 0, 1 / (heaps > 0).sum(axis=1, keepdims=True) - shares, 0)
    rarity -= (shares * rarity).sum(axis=1, keepdims=True)
    if (excess * rarity).sum() > _CLEAR * math.sqrt((scale * shares * rarity**2).sum() + 1e-9):
        return "Colors that the bag is short of come too often, as if a color were drawn at random, and not a tile."

    scatter = (excess**2 / np.maximum(scale * shares, 1e-9)).sum()
    freedom = ((heaps > 0).sum(axis=1) - 1).sum()
    if freedom and abs(math.sqrt(2 * scatter) - math.sqrt(2 * freedom)) > _CLEAR:
        way = "more" if scatter > freedom else "less"
        return f"The deals' colors vary {way} than a fair bag's would: {scatter / freedom:.2f} times as much."
    return None


def _clumping(deals: Sequence[Deal]) -> str | None:
    """Compare the pairs of one color within factories with those of the same tiles spread at random."""
    deals = [deal for deal in deals if deal.round.written.factories and sum(deal.tiles) > 1]
    if len(deals) < _FEWEST_DEALS:
        return None
    found = []
    expected = []
    for deal in deals:
        factories = deal.round.written.factories or ()
        alike = sum(math.comb(count, 2) for count in deal.tiles) / math.comb(sum(deal.tiles), 2)
        found.append(sum(math.comb(count, 2) for tiles in factories for count in tile_counts(tiles)))
        expected.append(alike * sum(math.comb(len(tiles), 2) for tiles in factories))
    # The variance of such a count is a little below its mean, so this errs toward silence.
    if abs(sum(found) - sum(expected)) <= _CLEAR * math.sqrt(sum(expected) + 1):
        return None
    return (
        f"Tiles of one color share a factory {sum(found) / sum(expected):.2f} times as often as chance would have it."
    )
