"""Azul Duel."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING

from azul_records.core.title import Title

if TYPE_CHECKING:
    from azul_records.analysis.diagnosis import Diagnoser
    from azul_records.analysis.engine import AnyEngine
    from azul_records.core.notation import Notation
    from azul_records.core.position import Position
    from azul_records.core.referee import Referee
    from azul_records.play.match_loop import AnyPlay
    from azul_records.reporting.reporter import Reporter
    from azul_records.tabulation.tabulation import Tabulation
    from azul_records.view.editing import Editor
    from azul_records.view.entering import Entering
    from azul_records.view.views import View


class _Duel(Title):
    name = "duel"
    title = "Azul Duel"
    format = "azul-duel/1"

    @cached_property
    def position(self) -> type[Position]:
        from azul_records.games.duel.rules.position import DuelPosition

        return DuelPosition

    @cached_property
    def notation(self) -> Notation:
        from azul_records.games.duel.notation import NOTATION

        return NOTATION

    @cached_property
    def referee(self) -> Referee:
        from azul_records.games.duel.referee import REFEREE

        return REFEREE

    @cached_property
    def view(self) -> View:
        from azul_records.games.duel.view.board_view import VIEW

        return VIEW

    @cached_property
    def entering(self) -> Entering:
        from azul_records.games.duel.entering import ENTERING

        return ENTERING

    @cached_property
    def editor(self) -> Editor:
        from azul_records.games.duel.editing import EDITOR

        return EDITOR

    @cached_property
    def tabulation(self) -> Tabulation:
        from azul_records.games.duel.tabulation import TABULATION

        return TABULATION

    @cached_property
    def reporter(self) -> Reporter:
        from azul_records.games.duel.reporting import REPORTER

        return REPORTER

    @cached_property
    def play(self) -> AnyPlay:
        from azul_records.games.duel.play import PLAY

        return PLAY

    @cached_property
    def engine(self) -> AnyEngine:
        from azul_records.analysis.search.engine import SearchEngine
        from azul_records.games.duel.analysis.causes import ACCOUNT_NAMES, findings
        from azul_records.games.duel.analysis.evaluation import DuelEvaluation

        return SearchEngine(DuelEvaluation(), findings, ACCOUNT_NAMES)

    @cached_property
    def diagnoser(self) -> Diagnoser:
        from azul_records.analysis.by_accounts.inquiry import AccountInquiry
        from azul_records.games.duel.tabulation import ACCOUNTS

        return partial(AccountInquiry, ACCOUNTS)


GAME = _Duel()
