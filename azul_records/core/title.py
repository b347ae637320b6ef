"""What a game of the family gives to the rest of the program."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    from azul_records.analysis.diagnosis import Diagnoser
    from azul_records.analysis.engine import AnyEngine
    from azul_records.batch.bulk import Bulk
    from azul_records.core.notation import Notation
    from azul_records.core.position import Position
    from azul_records.core.referee import Referee
    from azul_records.play.match_loop import AnyPlay
    from azul_records.reporting.reporter import Reporter
    from azul_records.sources.importing import Formats
    from azul_records.tabulation.tabulation import Tabulation
    from azul_records.view.editing import Editor
    from azul_records.view.entering import Entering
    from azul_records.view.views import View


class Title(Protocol):
    """The `GAME` in a game's folder. It imports each part on first use, so that a command loads only what it needs."""

    name: str  # of its folder, and the word that users give for it
    title: str
    format: str

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def position(self) -> type[Position]:
        """Its rules."""

    @property
    def notation(self) -> Notation:
        """How its records are read and written."""

    @property
    def referee(self) -> Referee:
        """What judges its records."""

    @property
    def view(self) -> View:
        """How it is drawn."""

    @property
    def entering(self) -> Entering:
        """What the board asks a person who records it."""

    @property
    def editor(self) -> Editor:
        """How its positions are set up on the board."""

    @property
    def tabulation(self) -> Tabulation:
        """Its tables."""

    @property
    def reporter(self) -> Reporter:
        """Its part of a report."""

    @property
    def play(self) -> AnyPlay:
        """Its bots."""

    @property
    def engine(self) -> AnyEngine:
        """Its search, and the causes of its mistakes."""

    @property
    def formats(self) -> Formats | None:
        """The importers of other programs' logs, if it has any."""
        return None

    @property
    def bulk(self) -> Bulk | None:
        """Its compiled replay, if it has one."""
        return None

    @property
    def diagnoser(self) -> Diagnoser | None:
        """What infers the rules of another program from its games, if it can be done."""
        return None
