"""The engine of a game whose rules tell events."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from azul_records.analysis.endings import Comparison, Entry, Finding
from azul_records.analysis.engine import Engine
from azul_records.analysis.outlook import Outlook
from azul_records.analysis.search.evaluation import AnyEvaluation
from azul_records.analysis.search.lines import LinePlayer
from azul_records.analysis.search.network import Network, network_in
from azul_records.analysis.search.tree import Node, Tree, margin_of
from azul_records.core.event_position import EventPosition
from azul_records.core.events import Step

_SURVEY_SHARE = 0.6  # of the budget, for all moves; the rest goes to the finalists
Findings = Callable[[Comparison[Any, Step]], Iterable[Finding]]


class SearchEngine(Engine[EventPosition, Step]):
    node_cost = 200
    needs_processes = True

    def __init__(self, evaluation: AnyEvaluation, findings: Findings, accounts: Mapping[str, str]):
        self.evaluation = evaluation
        self._findings = findings
        self.accounts = accounts

    @property
    def _network(self) -> Network:
        return network_in(self.evaluation.weights_file)

    def _grown(self, seen: EventPosition, moves: Iterable[str], nodes: float, seconds: float | None = None) -> Tree:
        started = time.perf_counter()
        tree = Tree(self.evaluation, self._network, seen, list(moves))
        while tree.nodes < nodes and not (seconds and time.perf_counter() - started > seconds):
            if not tree.grow():
                break
        return tree

    def choose(self, position: EventPosition, nodes: int, seconds: float | None = None) -> str:
        seen = position.as_seen()
        moves = self.evaluation.candidates(seen)
        return moves[0] if len(moves) == 1 else self._grown(seen, moves, nodes, seconds).root.best.move

    def margins(self, position: EventPosition, nodes: int) -> list[float]:
        seen = position.as_seen()
        scores = self._grown(seen, self.evaluation.candidates(seen), nodes).root.best.scores
        return [margin_of(scores, seat) for seat in range(1, len(scores) + 1)]

    def other_deals(self, before: EventPosition, dealt: EventPosition, count: int) -> list[EventPosition]:
        return [self.evaluation.dealt_again(before, dealt, seed) for seed in range(count)]

    def outlooks(
        self, position: EventPosition, nodes: int, *, ranked: int = 1, also: str | None = None
    ) -> list[Outlook]:
        player = LinePlayer(self.evaluation, self._network)
        seen = position.as_seen()
        wanted = also and position.choice(also)
        moves = [move for move in self.evaluation.candidates(seen) if player.is_open(position, move)]
        if wanted and wanted not in moves:
            moves.append(wanted)
        if not moves:
            return []
        tree = self._grown(seen, moves, _SURVEY_SHARE * nodes)
        finalists = _leaders(tree, max(2, ranked), wanted)
        while tree.nodes < nodes and (unsettled := [node for node in finalists if not node.is_settled]):
            tree.grow([min(unsettled, key=lambda node: node.visits)])
        finalists.sort(key=lambda node: node.worth, reverse=True)
        best = finalists[0]
        is_whole = all(node.is_exact for node in tree.root.children)
        found = []
        for rank, node in enumerate(finalists):
            if rank < ranked or node.move == wanted:
                first = also if also and node.move == wanted else player.finished(position, node.move)
                line, scoring = player.line(position, first, [later.move for later in node.line()[1:]])
                scores = self._trusted(node, best)
                margin = round(margin_of(scores, position.player), 2) + 0.0
                chances = self._chances(node, scores)
                is_exact = node.is_exact and is_whole
                found.append(Outlook(position.choice(first), margin, chances, line, scoring, node.is_exact, is_exact))
        return found

    def _trusted(self, node: Node, best: Node) -> list[float]:
        """Returns the final scores to expect. The best of many estimates flatters, so they are drawn closer to it."""
        if node.is_exact:
            return node.scores
        return [top + self.evaluation.trust * (own - top) for own, top in zip(node.scores, best.scores, strict=True)]

    def _chances(self, node: Node, scores: list[float]) -> list[float]:
        if not node.is_exact:
            return self._network.win_chances(scores, self.evaluation.rounds_left(node.position))
        winners = node.line()[-1].position.winners
        return [1 / len(winners) if seat in winners else 0.0 for seat in range(1, len(scores) + 1)]

    def sheet_entries(self, before: EventPosition, step: Step) -> Iterator[Entry]:
        scores = before.scores
        for event in step.events:
            scores[event.seat - 1] += event.points
            if event.account:
                is_stopped = event.points <= 0 and scores[event.seat - 1] == before.least_score
                yield Entry(event.seat, event.account, event.points, is_stopped)
        for seat in range(1, len(scores) + 1):
            yield from (Entry(seat, account, due) for account, due in self.evaluation.owed(before, seat))
            yield from (Entry(seat, account, -due) for account, due in self.evaluation.owed(step.position, seat))

    def findings(self, comparison: Comparison[EventPosition, Step]) -> Iterable[Finding]:
        return self._findings(comparison)


def _leaders(tree: Tree, count: int, wanted: str | None) -> list[Node]:
    return [node for rank, node in enumerate(tree.ranked()) if rank < count or node.move == wanted]
