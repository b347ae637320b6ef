"""The base game's engine, as the shared packages call for it. The search is imported only when it is needed."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from azul_records.analysis.advice import Advice, BestMove
from azul_records.core.review import MoveReview
from azul_records.core.words import listed
from azul_records.games.classic.engine.cache import is_search_compiled, prepare_search
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import PLAYABLE_QUIRKS


class ClassicEngine:
    is_compiled = staticmethod(is_search_compiled)
    prepare = staticmethod(prepare_search)

    def obstacle(self, position: ClassicPosition) -> str | None:
        rules = position.rules
        if rules.chooses_columns:
            return f"the engine does not play the {rules.print.title}"
        if rules.variants:
            return f"the engine does not play with {listed(rules.variants)}"
        if quirks := [quirk for quirk in rules.quirks if quirk not in PLAYABLE_QUIRKS]:
            return f"the engine does not play with {listed(quirks)}"
        return None

    def best_moves(self, position: ClassicPosition, count: int, nodes: int) -> list[BestMove]:
        from azul_records.games.classic.analysis.lines import best_moves

        return best_moves(position, count, nodes)

    def advise(self, position: ClassicPosition, count: int, nodes: int, played: str | None = None) -> Advice:
        from azul_records.games.classic.analysis.advice import advise

        return advise(position, count, nodes, Move(played) if played else None)

    def grade(
        self, game: Game, nodes: int, threads: ThreadPoolExecutor, on_move: Callable[[float], None]
    ) -> list[MoveReview]:
        from azul_records.games.classic.analysis.grading import grade_game

        return grade_game(game, nodes, threads, on_move)
