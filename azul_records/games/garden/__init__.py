"""Azul: Queen's Garden."""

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


class _Garden(Title):
    name = "garden"
    title = "Queen's Garden"
    format = "azul-garden/1"

    @cached_property
    def position(self) -> type[Position]:
        from azul_records.games.garden.rules.position import GardenPosition

        return GardenPosition

    @cached_property
    def notation(self) -> Notation:
        from azul_records.games.garden.notation import NOTATION

        return NOTATION

    @cached_property
    def referee(self) -> Referee:
        from azul_records.games.garden.referee import REFEREE

        return REFEREE

    @cached_property
    def view(self) -> View:
        from azul_records.games.garden.view.board_view import VIEW

        return VIEW

    @cached_property
    def entering(self) -> Entering:
        from azul_records.games.garden.entering import ENTERING

        return ENTERING

    @cached_property
    def editor(self) -> Editor:
        from azul_records.games.garden.editing import EDITOR

        return EDITOR

    @cached_property
    def tabulation(self) -> Tabulation:
        from azul_records.games.garden.tabulation import TABULATION

        return TABULATION

    @cached_property
    def reporter(self) -> Reporter:
        from azul_records.games.garden.reporting import REPORTER

        return REPORTER

    @cached_property
    def play(self) -> AnyPlay:
        from azul_records.games.garden.play import PLAY

        return PLAY

    @cached_property
    def engine(self) -> AnyEngine:
        from azul_records.analysis.search.engine import SearchEngine
        from azul_records.games.garden.analysis.causes import ACCOUNT_NAMES, findings
        from azul_records.games.garden.analysis.evaluation import GardenEvaluation

        return SearchEngine(GardenEvaluation(), findings, ACCOUNT_NAMES)

    @cached_property
    def diagnoser(self) -> Diagnoser:
        from azul_records.analysis.by_accounts.inquiry import AccountInquiry
        from azul_records.games.garden.tabulation import ACCOUNTS

        return partial(AccountInquiry, ACCOUNTS)


GAME = _Garden()
