"""Summer Pavilion's referee."""

from azul_records.core.coverage import HardRule, HardRules
from azul_records.core.event_referee import EventReferee
from azul_records.games.pavilion.rules import events
from azul_records.games.pavilion.rules.position import PavilionPosition

_HARD_RULES: HardRules = {
    "wild-alone": HardRule("a wild tile is taken by itself", events.Took, lambda event: not event.tiles),
    "wilds-paid": HardRule("wild tiles pay for a space", events.Placed, lambda event: event.wilds > 0),
    "stop-at-one": HardRule("a score stops at one", events.TookMarker, lambda event: event.due > -event.points),
    "ornament": HardRule("a pillar, statue or window is surrounded", events.Surrounded),
    "two-ornaments": HardRule("one tile surrounds several", events.Surrounded, lambda event: len(event.ornaments) > 1),
    "discard": HardRule("a pass discards tiles", events.Passed, lambda event: bool(event.discarded)),
    "star-bonus": HardRule("a star is full", events.FullStar),
    "cost-bonus": HardRule("all the spaces of one cost are filled", events.FullCost),
    "corner-tiles": HardRule("tiles are left in the corners at the end", events.LeftInCorners),
}
REFEREE = EventReferee(PavilionPosition, _HARD_RULES, first_keys=("supply",))
