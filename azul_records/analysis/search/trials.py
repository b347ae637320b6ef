"""Two opinions of a move: the tree's, and that of one line played to the round's end."""

from __future__ import annotations

from statistics import fmean

from azul_records.analysis.search.tree import Node
from azul_records.analysis.standing import margin_of


class Trial:
    """`scores` are the mean of the two opinions' final scores, and `worth` the mover's margin by them."""

    def __init__(self, line: list[Node], mover: int):
        self.line = line
        self.scores = list(map(fmean, zip(line[0].scores, line[-1].scores, strict=True)))
        self.worth = margin_of(self.scores, mover)
        self._line_worth = margin_of(line[-1].scores, mover)

    def scores_beside(self, best: Trial, trust: float) -> list[float]:
        """Returns the final scores to expect.

        The best of many estimates flatters, so only a share of the gap to it is trusted, and never more than the two
        lines show.
        """
        gap = best.worth - self.worth
        if self.line[0].is_exact or not gap:
            return self.scores
        shown = max(0, best._line_worth - self._line_worth)
        share = min(trust, shown / gap)
        return [top + share * (own - top) for own, top in zip(self.scores, best.scores, strict=True)]
