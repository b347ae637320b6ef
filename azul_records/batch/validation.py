"""The task of `validate`: a chunk's verdicts as text, and its tally."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

import msgspec
from msgspec import Struct, field

from azul_records.batch import compiled
from azul_records.batch.chunks import Loaded
from azul_records.notation.record import Record
from azul_records.referee.coverage import coverage_mask
from azul_records.referee.game import CHECKS, Game
from azul_records.referee.replay import judge_at
from azul_records.referee.slips import find_slip
from azul_records.view.verdict import Verdict, verdict_json, verdict_text

# Unless asked for, slips are searched only in an input this small, with this few invalid games.
SUGGEST_GAMES, SUGGEST_INVALID = 1000, 10


class Tally(Struct):
    statuses: Counter[str] = field(default_factory=Counter)
    first_errors: Counter[str] = field(default_factory=Counter)  # invalid games, by code
    warnings: Counter[str] = field(default_factory=Counter)  # games, by code
    checked: Counter[str] = field(default_factory=Counter)
    coverage: Counter[int] = field(default_factory=Counter)  # games, by mask

    def add(self, other: Tally) -> None:
        for name in self.__struct_fields__:
            getattr(self, name).update(getattr(other, name))


class Validation(Struct, frozen=True):
    quirks: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
    allow: tuple[str, ...] = ()
    as_json: bool = False
    strict: bool = False
    coverage: bool = False
    suggest: bool | None = None
    color: bool = False

    def __call__(self, loaded: Loaded) -> tuple[str, Tally]:
        tally, places = Tally(), loaded.places()
        texts: dict[int, str] = {}
        open_games: Sequence[int] = range(len(loaded.games))
        if found := compiled.replay(loaded.games, self.quirks):
            settled = found.settled(() if self.as_json else self.allow, self.require)
            if self.strict and not self.as_json:  # an unfinished game fails, so it is named
                settled[settled] = found.is_finished(settled)
            finished = int(found.is_finished(settled).sum())
            tally.statuses.update(valid=finished, unfinished=int(settled.sum()) - finished)
            tally.checked.update(dict(zip(CHECKS, found.checked(settled), strict=True)))
            tally.warnings.update(found.warnings(settled))
            tally.coverage.update(found.coverage(settled) if self.coverage else {})
            open_games = (~settled).nonzero()[0].tolist()
            if self.as_json:
                for index, (status, scores, winners) in zip(
                    settled.nonzero()[0].tolist(), found.outcomes(settled), strict=True
                ):
                    record: Record = loaded.games[index]  # type: ignore[assignment]
                    verdict = Verdict(*places[index], record.id, status, record.names, scores, winners, [])
                    texts[index] = msgspec.json.encode(verdict).decode() + "\n"
        may_suggest = self.suggest or (self.suggest is None and loaded.is_whole_input and len(places) <= SUGGEST_GAMES)
        invalid: dict[int, Game] = {}
        for index in open_games:
            game = judge_at(*places[index], loaded.games[index], self.quirks, self.require)
            self._count(tally, game)
            texts[index] = self._show(game, bool(self.suggest))
            if may_suggest and not self.suggest and game.status == "invalid" and len(invalid) <= SUGGEST_INVALID:
                invalid[index] = game
        if len(invalid) <= SUGGEST_INVALID:
            texts |= {index: self._show(game, True) for index, game in invalid.items()}
        return "".join([texts[index] for index in sorted(texts)]), tally

    def _count(self, tally: Tally, game: Game) -> None:
        tally.statuses[game.status] += 1
        tally.checked.update(dict(zip(CHECKS, game._checked, strict=True)))
        tally.warnings.update({problem.code for problem in game.problems if problem.severity == "warning"})
        if game.status == "invalid":
            tally.first_errors[game.errors[0].code] += 1
        if self.coverage and game.status != "unreadable":
            tally.coverage[coverage_mask(game)] += 1

    def _show(self, game: Game, with_suggestion: bool) -> str:
        slip = find_slip(game, self.quirks) if with_suggestion and game.status == "invalid" else None
        if self.as_json:
            return verdict_json(game, slip)
        return verdict_text(game, slip, allow=self.allow, strict=self.strict, color=self.color)
