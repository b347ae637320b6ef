"""The base game's referee."""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.core import claims
from azul_records.core.game import Slip
from azul_records.core.problems import Problem
from azul_records.core.referee import Referee
from azul_records.core.replay import AnyReplay
from azul_records.games.classic.notation.consistency import shape_problem
from azul_records.games.classic.notation.record import Record
from azul_records.games.classic.notation.start import has_deals, rules_of, starting_position
from azul_records.games.classic.referee import coverage
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.miswritten import with_one_cause
from azul_records.games.classic.referee.replay import ClassicReplay
from azul_records.games.classic.referee.saved_reviews import with_current_reviews
from azul_records.games.classic.referee.slips import find_slip
from azul_records.games.classic.rules.ruleset import QUIRKS


class _ClassicReferee(Referee):
    replay = ClassicReplay
    hard_rules = coverage.RULES
    shape_problem = staticmethod(shape_problem)
    starting_position = staticmethod(starting_position)
    has_deals = staticmethod(has_deals)
    coverage_mask = staticmethod(coverage.coverage_mask)
    with_current_reviews = staticmethod(with_current_reviews)

    def notices(self, record: Record) -> Iterator[Problem]:
        written = (record.rules and record.rules.quirks) or ()
        if quirks := list(dict.fromkeys([*written, *rules_of(record).quirks])):
            clauses = [f"{QUIRKS[name].clause} ({name})" for name in quirks]
            yield claims.house_rules(clauses, "/rules/quirks" if written else "/start")
        if not has_deals(record):
            message = "The record has no deals. Boards, turns, tile totals and scores are checked; the takes are not."
            yield Problem("no-deals", message, pointer="/rounds")

    def with_one_cause(self, record: Record, replay: AnyReplay) -> list[Problem]:
        return with_one_cause(replay.problems, record, replay.steps)

    def find_slip(self, game: Game) -> Slip | None:
        return find_slip(game, game.quirks)


REFEREE = _ClassicReferee()
