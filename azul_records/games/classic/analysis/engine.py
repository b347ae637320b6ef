"""The base game's engine, as the shared packages call for it. The search is imported only when it is needed."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from random import Random

from msgspec.structs import replace

from azul_records.analysis.endings import Comparison, Entry, Finding
from azul_records.analysis.engine import Engine
from azul_records.analysis.outlook import Outlook
from azul_records.core.words import listed
from azul_records.games.classic.engine.cache import is_search_compiled, prepare_search
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.board import end_bonuses
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import PLAYABLE_QUIRKS
from azul_records.games.classic.rules.supply import Supply

_ACCOUNTS = {
    "wall_points": "wall",
    "floor_penalty": "floor",
    "row_bonus": "row bonus",
    "column_bonus": "column bonus",
    "color_bonus": "color bonus",
}


class ClassicEngine(Engine[ClassicPosition, Step]):
    accounts = _ACCOUNTS
    is_compiled = staticmethod(is_search_compiled)
    prepare = staticmethod(prepare_search)

    def obstacle(self, position: ClassicPosition) -> str | None:
        rules = position.rules
        if quirks := [quirk for quirk in rules.quirks if quirk not in PLAYABLE_QUIRKS]:
            return f"the engine does not play with {listed(quirks)}"
        return None

    def choose(self, position: ClassicPosition, nodes: int, seconds: float | None = None) -> str:
        from azul_records.games.classic.analysis.lines import best_move

        return best_move(position, nodes, seconds)

    def outlooks(
        self, position: ClassicPosition, nodes: int, *, ranked: int = 1, also: str | None = None
    ) -> list[Outlook]:
        from azul_records.games.classic.analysis.lines import shared_outlooks

        return shared_outlooks(position, nodes, ranked, Move(also) if also else None)

    def margins(self, position: ClassicPosition, nodes: int) -> list[float]:
        from azul_records.games.classic.analysis.lines import margins

        return margins(position, nodes)

    def budget_for(self, position: ClassicPosition, nodes: int) -> int:
        from azul_records.games.classic.analysis.lines import budget_for

        return budget_for(position, nodes)

    def is_forced(self, position: ClassicPosition) -> bool:
        from azul_records.games.classic.analysis.lines import searched_form

        return len({searched_form(position, move) for move in position.legal_moves()}) == 1

    def findings(self, comparison: Comparison[ClassicPosition, Step]) -> Iterable[Finding]:
        from azul_records.games.classic.analysis.causes import findings

        return findings(comparison)

    def other_deals(self, before: ClassicPosition, dealt: ClassicPosition, count: int) -> list[ClassicPosition]:
        assert dealt.factories
        if before.supply.lost:  # then nobody knows what the lid holds
            before = replace(before, supply=before.supply.refilled())
        random = Random(f"{dealt.round} {dealt.factories}")
        if dealt.rules.has_special_factories:
            return [before.deal(seed=random.getrandbits(32), first=dealt.opener) for _ in range(count)]
        deals = []
        for _ in range(count):
            drawn = before.supply.draw(len(dealt.factories), random, dealt.rules)
            factories = tuple(tiles[: len(real)] for tiles, real in zip(drawn, dealt.factories, strict=True))
            deals.append(replace(dealt, factories=factories, supply=_after_deal(before, dealt, factories)))
        return deals

    def sheet_entries(self, before: ClassicPosition, step: Step) -> Iterator[Entry]:
        for seat, tiling in enumerate(step.tilings, 1):
            yield Entry(seat, "wall_points", tiling.wall_points)
            yield Entry(seat, "floor_penalty", tiling.forgiven - tiling.floor_penalty, tiling.forgiven > 0)
        if step.kind == "end":
            for seat, board in enumerate(step.position.boards, 1):
                for bonus in end_bonuses(board, step.position.rules):
                    yield Entry(seat, f"{bonus.kind}_bonus", bonus.points)


def _after_deal(before: ClassicPosition, dealt: ClassicPosition, factories: tuple[str, ...]) -> Supply:
    """Returns what another deal leaves in the bag. Where that runs out, the real deal's supply is near enough."""
    return before.supply.from_bag("".join(factories)) or dealt.supply
