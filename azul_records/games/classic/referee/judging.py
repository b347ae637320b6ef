"""The base game's referee."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from azul_records.core.game import Slip
from azul_records.core.problems import Problem
from azul_records.core.record import Record
from azul_records.core.referee import Referee
from azul_records.core.replay import AnyReplay
from azul_records.games.classic.notation.consistency import shape_problem
from azul_records.games.classic.notation.record import ClassicRecord, MoveEntry
from azul_records.games.classic.notation.start import has_deals, starting_position
from azul_records.games.classic.referee import coverage, narration
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.miswritten import with_one_cause
from azul_records.games.classic.referee.replay import ClassicReplay
from azul_records.games.classic.referee.review_migration import migrated
from azul_records.games.classic.referee.slips import find_slip
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import QUIRKS

_CLAUSES = {name: quirk.clause for name, quirk in QUIRKS.items()}


class _ClassicReferee(Referee):
    replay = ClassicReplay
    hard_rules = coverage.RULES
    quirks = _CLAUSES
    coverage_mask = staticmethod(coverage.coverage_mask)
    miscounts = ("count-mismatch", "supply-mismatch")
    describe_move = staticmethod(narration.describe_move)
    describe_turn = staticmethod(narration.describe_turn)
    describe_outcome = staticmethod(narration.describe_outcome)
    with_migrated_reviews = staticmethod(migrated)

    def shape_problem(self, record: Record) -> Problem | None:
        return shape_problem(_own(record))

    def starting_position(self, record: Record) -> ClassicPosition:
        return starting_position(_own(record))

    def has_deals(self, record: Record) -> bool:
        return has_deals(_own(record))

    def without_counts(self, record: Record) -> ClassicRecord:
        own = _own(record)
        rounds = [
            replace(round_, bag=None, lid=None, moves=list(map(_uncounted, round_.moves))) for round_ in own.rounds
        ]
        return replace(own, rounds=rounds)

    def notices(self, record: Record) -> Iterator[Problem]:
        yield from super().notices(record)
        if not self.has_deals(record):
            message = "The record has no deals. Boards, turns, tile totals and scores are checked; the takes are not."
            yield Problem("no-deals", message, pointer="/rounds")

    def with_one_cause(self, record: Record, replay: AnyReplay) -> list[Problem]:
        return with_one_cause(replay.problems, _own(record), replay.steps)

    def find_slip(self, game: Game) -> Slip | None:
        return find_slip(game, game.quirks)


def _uncounted(move: str | MoveEntry) -> str | MoveEntry:
    return move if isinstance(move, str) else replace(move, count=None, to_floor=None)


def _own(record: Record) -> ClassicRecord:
    assert isinstance(record, ClassicRecord)
    return record


REFEREE = _ClassicReferee()
