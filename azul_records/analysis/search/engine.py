"""The engine of a game whose rules tell events."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from azul_records.analysis.endings import Comparison, Entry, Finding
from azul_records.analysis.engine import Engine
from azul_records.analysis.outlook import Outlook
from azul_records.analysis.search.evaluation import AnyEvaluation
from azul_records.analysis.search.lines import LinePlayer, is_open
from azul_records.analysis.search.network import Network, network_in
from azul_records.analysis.search.tree import Node, Tree
from azul_records.analysis.search.trials import Trial
from azul_records.analysis.standing import margin_of, win_share
from azul_records.core.errors import IllegalMove
from azul_records.core.event_position import EventPosition
from azul_records.core.events import Step

_SURVEY_SHARE = 0.6  # of the budget, for all moves; the rest goes to the finalists
_TINY = 1e-9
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

    def budget_for(self, position: EventPosition, nodes: int) -> int:
        """More players make more moves, and each position takes longer to value."""
        return max(1, 2 * nodes // len(position.boards))

    def can_afford_rechecks(self, position: EventPosition) -> bool:
        return len(position.boards) == 2

    def other_deals(self, before: EventPosition, dealt: EventPosition, count: int) -> list[EventPosition]:
        return [self.evaluation.dealt_again(before, dealt, seed) for seed in range(count)]

    def outlooks(
        self, position: EventPosition, nodes: int, *, ranked: int = 1, also: str | None = None
    ) -> list[Outlook]:
        looking = position.after_looking(also) if also else None
        if not also or not looking:
            return self._outlooks(position, nodes, ranked, also)
        # Such a move is two choices: to look, which was made blind, and what to do with what was seen.
        *others, finish = self._outlooks(looking, nodes, 1, also)
        best_finish = others[0] if others else finish
        blind = position.as_seen().after_looking(also)
        assert blind
        found = self._outlooks(position, nodes, ranked, best_finish.move, self.choose(blind, 1))
        look = next(outlook for outlook in found if outlook.move == best_finish.move)
        ranking = [_valued_as(best_finish, look, best_finish) if outlook is look else outlook for outlook in found]
        return [*ranking[:ranked], _valued_as(finish, look, best_finish)] if others else ranking

    def _outlooks(
        self, position: EventPosition, nodes: int, ranked: int, also: str | None, stand_in: str | None = None
    ) -> list[Outlook]:
        """`stand_in` is the move that is searched for `also`, where that names something hidden."""
        seen = position.as_seen()
        wanted = stand_in or (also and position.choice(also))
        moves = [move for move in self.evaluation.candidates(seen) if is_open(position, move)]
        moves = moves or list(position.main_moves())
        if wanted and wanted not in moves:
            moves.append(wanted)
        tree = self._grown(seen, moves, _SURVEY_SHARE * nodes)
        finalists = _leaders(tree, max(2, ranked), wanted)
        while tree.nodes < nodes and (unsettled := [node for node in finalists if not node.is_settled]):
            tree.grow([min(unsettled, key=lambda node: node.visits)])
        trials = [Trial(tree.play_out(node), position.player) for node in finalists]
        trials.sort(key=lambda trial: trial.worth, reverse=True)
        found = []
        for rank, trial in enumerate(trials):
            node = trial.line[0]
            if rank < ranked or node.move == wanted:
                scores = trial.scores_beside(trials[0], self.evaluation.trust)
                margin = round(margin_of(scores, position.player), 2) + 0.0
                valued = Outlook("", margin, self._chances(node, scores), [], None, node.is_exact, tree.is_exact)
                found.append(self._with_line(valued, position, trial.line, also if node.move == wanted else None))
        found[:ranked] = sorted(found[:ranked], key=lambda outlook: outlook.margin, reverse=True)
        return found

    def _with_line(self, valued: Outlook, position: EventPosition, plan: list[Node], first: str | None) -> Outlook:
        player = LinePlayer(self.evaluation, self._network)
        first = first or player.finished(position, plan[0].move)
        try:
            line, scoring = player.line(position, first, plan)
        except IllegalMove:  # the line needs something that an unfinished record omits
            supposed = (position.after_looking(first) or position).as_seen()
            line, scoring = player.line(supposed, first, plan)
            valued = valued._replace(supposed=supposed)
        return valued._replace(move=position.choice(first), line=line, scoring=scoring)

    def _chances(self, node: Node, scores: list[float]) -> list[float]:
        if not node.is_exact:
            return self._network.win_chances(scores, self.evaluation.rounds_left(node.position))
        final = node.line()[-1].position
        return [win_share(final, seat) for seat in range(1, len(scores) + 1)]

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
    """Returns the best moves and the wanted one. Those that begin with the same look at something hidden are one."""
    position = tree.root.position
    by_choice: dict[object, Node] = {}
    for node in tree.ranked():
        choice = position.after_looking(node.move) or node.move
        if choice not in by_choice or node.move == wanted:
            by_choice[choice] = node
    return [node for rank, node in enumerate(by_choice.values()) if rank < count or node.move == wanted]


def _valued_as(finish: Outlook, look: Outlook, best: Outlook) -> Outlook:
    """Returns a way to finish a move, worth what the `look` before it is, less what it loses to the `best` finish."""
    margin = round(look.margin - (best.margin - finish.margin), 2)
    odds = [
        seen * own / max(top, _TINY) for seen, own, top in zip(look.chances, finish.chances, best.chances, strict=True)
    ]
    return finish._replace(margin=margin, chances=[odd / sum(odds) for odd in odds])
