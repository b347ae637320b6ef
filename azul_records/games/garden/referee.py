"""The referee of Queen's Garden."""

from azul_records.core.coverage import HardRule, HardRules
from azul_records.core.event_referee import EventReferee
from azul_records.games.garden.rules import events
from azul_records.games.garden.rules.hexagons import is_expansion
from azul_records.games.garden.rules.position import GardenPosition

_HARD_RULES: HardRules = {
    "twin-choice": HardRule("a take chooses among twins", events.Took, lambda event: event.had_a_choice),
    "expansion-paid": HardRule("an expansion is paid", events.Placed, lambda event: any(map(is_expansion, event.paid))),
    "both-groups": HardRule("a hexagon joins a color and a pattern", events.Placed, lambda event: event.joins == 2),
    "two-features": HardRule("one hexagon surrounds several", events.Surrounded, lambda event: len(event.features) > 1),
    "jokers-lost": HardRule("jokers do not fit the store", events.Surrounded, lambda event: event.stored < event.due),
    "purchase": HardRule("an expansion is bought", events.Bought),
    "discard": HardRule("a pass discards something", events.Passed, lambda event: bool(event.discarded)),
    "stop-at-zero": HardRule(
        "the store takes a score to zero", events.LeftInStore, lambda event: not event.board.score
    ),
    "full-group": HardRule("a group has six", events.GroupScored, lambda event: len(event.cells) == events.FULL_GROUP),
}
REFEREE = EventReferee(GardenPosition, _HARD_RULES, deal_keys=("wheel", "piles"), optional_keys=("faces",))
