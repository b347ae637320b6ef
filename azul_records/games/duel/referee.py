"""Azul Duel's referee."""

from __future__ import annotations

from msgspec.structs import replace

from azul_records.core.coverage import HardRule, HardRules
from azul_records.core.event_position import EventPosition
from azul_records.core.event_referee import EventReferee
from azul_records.games.duel.rules import events
from azul_records.games.duel.rules.material import UNKNOWN_CHIP, UNKNOWN_PLATE
from azul_records.games.duel.rules.position import DuelPosition


class _Referee(EventReferee):
    def decision_text(self, position: EventPosition, move: str) -> str:
        assert isinstance(position, DuelPosition)
        return super().decision_text(_face_down(position), move)


def _face_down(position: DuelPosition) -> DuelPosition:
    """Returns the position without the plates and chips that have yet to be turned up."""
    factories = position.factories
    chips = [chip if factories.is_bare(number) else UNKNOWN_CHIP for number, chip in enumerate(factories.chips, 1)]
    return replace(
        position,
        undealt_chips=(),
        plates=replace(position.plates, stack=(UNKNOWN_PLATE,) * len(position.plates.stack)),
        factories=replace(factories, chips=tuple(chips)),
    )


_HARD_RULES: HardRules = {
    "plate-drawn": HardRule("a plate is drawn from the stack", events.Laid, lambda event: event.drawn > 0),
    "deep-draw": HardRule("several plates are drawn at once", events.Laid, lambda event: event.drawn > 1),
    "chips-spent": HardRule("chips complete a line", events.Tiled, lambda event: bool(event.decision.chips)),
    "both-ways": HardRule("a tile scores both ways", events.Tiled, lambda event: min(event.across, event.down) > 1),
    "special-tile": HardRule("a special tile is placed", events.Special),
    "line-falls": HardRule("a line without a cell falls to the floor", events.Fell),
    "goal-penalty": HardRule("a goal costs points", events.GoalPaid, lambda event: event.points < 0),
    "stop-at-zero": HardRule("a final score stops at zero", events.RaisedToZero),
}
REFEREE = _Referee(
    DuelPosition, _HARD_RULES, deal_keys=("large", "factories", "chips"), by_seat=("tiling",), needs_setup=True
)
