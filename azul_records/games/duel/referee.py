"""Azul Duel's referee."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core.events import Step
from azul_records.core.replaying import SequelReferee
from azul_records.games.duel.rules.events import Took
from azul_records.games.duel.rules.position import DuelPosition


class _Referee(SequelReferee):
    def step_warnings(self, step: Step) -> Iterator[tuple[str, str]]:
        event = step.events[0]
        if isinstance(event, Took) and event.move.line and not event.to_line:
            yield "line-full", f"Line {event.move.line} is full, so every tile goes to the floor."


REFEREE = _Referee(DuelPosition, by_seat=("tiling",))
