"""Sintra's referee."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core.coverage import HardRule, HardRules
from azul_records.core.event_referee import EventReferee
from azul_records.core.problems import Problem
from azul_records.core.record import Record
from azul_records.core.words import seat_labels
from azul_records.games.sintra.rules import events
from azul_records.games.sintra.rules.material import QUIRKS, is_printed_set
from azul_records.games.sintra.rules.position import SintraPosition
from azul_records.games.sintra.rules.record import SintraRecord


class _Referee(EventReferee):
    def notices(self, record: Record) -> Iterator[Problem]:
        assert isinstance(record, SintraRecord)
        yield from super().notices(record)
        for index, strips in enumerate(record.setup.strips if record.setup else ()):
            if not is_printed_set(strips):
                name = seat_labels(record.names)[index]
                message = f"{name}'s strips are none of the four sets that we know. They are judged as written."
                yield Problem("house-rules", message, pointer=f"/setup/strips/{index}", player=index + 1)


_HARD_RULES: HardRules = {
    "return": HardRule("the glazier returns", events.Returned),
    "nothing-fits": HardRule("a take fits no strip", events.Took, lambda event: event.column is None),
    "lap": HardRule("the broken glass track is lapped", events.Lapped),
    "round-color": HardRule("a strip scores for the round's color", events.MatchedColor),
    "windows-right": HardRule("windows to the right score too", events.Glazed, lambda event: bool(event.to_the_right)),
    "strip-removed": HardRule("a strip is completed a second time", events.Glazed, lambda event: event.is_second),
    "ornament-bonus": HardRule("side A's ornaments pay", events.Ornament),
    "window-bonus": HardRule("side B's finished windows pay", events.FinishedWindows),
}
REFEREE = _Referee(SintraPosition, _HARD_RULES, quirks=QUIRKS, needs_setup=True)
