"""The base game's referee, as the shared packages call it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from azul_records.core.game import AnyGame, Referee, Slip
from azul_records.games.classic.referee import coverage
from azul_records.games.classic.referee.replay import judge
from azul_records.games.classic.referee.saved_reviews import with_current_reviews
from azul_records.games.classic.referee.slips import find_slip


class _ClassicReferee(Referee):
    hard_rules = coverage.RULES

    def judge(self, record: Any, quirks: Iterable[str], require: Iterable[str], to_first_error: bool) -> AnyGame:
        return judge(record, quirks, require, to_first_error=to_first_error)

    def find_slip(self, game: AnyGame) -> Slip | None:
        return find_slip(game, game.quirks)

    def coverage_mask(self, game: AnyGame) -> int:
        return coverage.coverage_mask(game)

    def with_current_reviews(self, record: Any) -> Any:
        return with_current_reviews(record)


REFEREE = _ClassicReferee()
