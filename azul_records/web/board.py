"""What the board does for each request, apart from HTTP. A method takes a typed request and returns JSON."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from azul_records import games as family
from azul_records.core.game import judge
from azul_records.core.position import Position
from azul_records.core.record import Document
from azul_records.core.review import BestPlay
from azul_records.core.words import counted
from azul_records.games import TITLES
from azul_records.view.packing import Json
from azul_records.view.page import viewer_html
from azul_records.view.prompts import Waiting
from azul_records.web import correcting, players, removing, showing
from azul_records.web.changing import Change, Changes
from azul_records.web.edits import Label, Line, Name
from azul_records.web.engine import STAGES, Thinker
from azul_records.web.history import Outcome
from azul_records.web.identity import new_id
from azul_records.web.library import Library
from azul_records.web.listed_games import ListedGame
from azul_records.web.new_games import NewGame, new_game, offer_of
from azul_records.web.practice import Practice
from azul_records.web.reports import Reports
from azul_records.web.reviews import Reviews
from azul_records.web.searching import Filter, Order, in_order, matching, row_of

PAGE_SIZE = 40
Code = Annotated[str, Meta(max_length=2000)]
Names = Annotated[list[Name], Meta(max_length=4)]


class Nothing(Struct):
    pass


class Search(Struct, frozen=True):
    filter: Filter = Filter()
    order: Order = "newest"
    offset: Annotated[int, Meta(ge=0)] = 0


class Selection(Struct, frozen=True):
    """The games with these ids, or without any, all that pass the filter."""

    ids: list[Name] = []
    filter: Filter = Filter()
    player: Name | None = None
    is_urgent: bool = False
    request: Name = ""


class Keyed(Struct, frozen=True):
    """One removal, or one report."""

    key: Name


class Spelling(Struct, frozen=True):
    spelling: Name
    name: Name | None = None


class Watch(Struct, frozen=True):
    id: Name | None = None


class OneGame(Struct, frozen=True):
    id: Name


class Step(Struct, frozen=True):
    id: Name
    at: Label


class Question(Struct, frozen=True):
    code: Code
    stage: Annotated[int, Meta(ge=0, lt=len(STAGES))] = 0


class Preview(Struct, frozen=True):
    code: Code
    names: Names
    moves: Line
    prefix: Label
    number: Annotated[int, Meta(ge=1, le=2000)]
    scoring: Document | None = None


class Pupil(Struct, frozen=True):
    player: Name | None = None
    cause: Name | None = None


class Answer(Struct, frozen=True):
    player: Name
    key: Name
    move: Name | None
    turn: int


class Board:
    """Every method may raise an AzulError, whose words the page shows."""

    def __init__(self, paths: Sequence[Path], folder: Path):
        self.library = Library(paths, folder)
        self.library.rescan()
        self.reports = Reports()
        self._thinker = Thinker()
        self._reviews = Reviews(self.library, self._thinker)
        self._practice = Practice(self.library, self._thinker)
        self._changes = Changes(self.library, self._reviews, self._thinker.choose_move)

    def close(self) -> None:
        """Stop the work in the background."""
        self._reviews.close()
        self.reports.close()

    def hello(self, request: Nothing) -> Json:
        self.library.is_loaded.wait(0.5)
        is_empty = self.library.is_loaded.is_set() and not self.library.games()
        kinds = {title.name: offer_of(title) for title in TITLES}
        return {"games": kinds, "folder": str(self.library.folder), "isEmpty": is_empty}

    def games(self, request: Search) -> Json:
        self.library.rescan()
        # In this order, so that a scan which ends meanwhile leaves the page asking once more.
        is_scanning = self.library.is_scanning
        is_loading = not self.library.is_loaded.is_set()
        catalog = self.library.catalog.read()
        everything = self.library.games()
        games = everything
        if is_scanning and (request.filter.needs_verdicts or request.order == "score"):
            games = [game for game in everything if game.shown.is_judged]
            is_loading = is_loading or len(games) < len(everything)
        games = in_order(matching(games, request.filter, catalog), request.order, catalog)
        listed = {game.id for game in everything}
        return {
            "rows": [row_of(game, catalog) for game in games[request.offset : request.offset + PAGE_SIZE]],
            "total": len(games),
            "pageSize": PAGE_SIZE,
            "players": players.game_counts(everything, catalog),
            "imports": [
                {"key": key, "name": each.name, "day": each.day}
                for key, each in reversed(catalog.imports.items())
                if not listed.isdisjoint(each.games)
            ],
            "removals": [
                {"key": key, "words": each.words, "day": each.day} for key, each in reversed(catalog.removals.items())
            ],
            "isLoading": is_loading,
            "isScanning": is_scanning,
            "remarks": self.library.remarks()[:100],
        }

    def open(self, request: OneGame) -> Json:
        self._reviews.hurry(request.id)
        return self._changes.state(Outcome(request.id))

    def create(self, request: NewGame) -> Json:
        try:
            return {"id": self._changes.create(request.request, lambda: new_game(request))}
        except Waiting as waiting:
            return {"text": waiting.prompt.text, "choices": waiting.prompt.choices}

    def change(self, request: Change) -> Json:
        return self._changes.change(request)

    def entries(self, request: Step) -> Json:
        return showing.entries_of(judge(self.library.get(request.id).shown.record), request.at)

    def remove(self, request: Selection) -> Json:
        key = request.request or new_id()
        added = self.library.catalog.read().imports.get(request.filter.added)
        removal = removing.remove(self.library, self._selected(request), key, added.name if added else "")
        return {"key": key, "notice": f"Removed: {removal.words}."}

    def restore(self, request: Keyed) -> Json:
        return {"notice": f"{counted(removing.restore(self.library, request.key), 'game is', 'games are')} back."}

    def mend(self, request: OneGame) -> Json:
        return {"message": correcting.offer(judge(self.library.get(request.id).shown.record))}

    def page(self, request: OneGame) -> Json:
        return {"html": viewer_html([judge(self.library.get(request.id).shown.record)])}

    def think(self, request: Question) -> Json:
        return self._thinker.best_moves(Position.parse(request.code), request.stage)

    def line(self, request: Preview) -> Json:
        position = Position.parse(request.code, request.names)
        return showing.line_of(position, BestPlay(request.moves, request.scoring), request.prefix, request.number)

    def choices(self, request: Question) -> Json:
        position = Position.parse(request.code)
        return {"choices": family.of(position).view.choices(position)}

    def _selected(self, request: Selection) -> list[ListedGame]:
        self.library.is_loaded.wait()
        if request.ids:
            return list(filter(None, map(self.library.knows, dict.fromkeys(request.ids))))
        catalog = self.library.catalog.read()
        return in_order(matching(self.library.games(), request.filter, catalog), "newest", catalog)

    def selected(self, request: Selection) -> Json:
        games = self._selected(request)
        verdicts = [game.shown.verdict for game in games]
        return {
            "games": len(games),
            "toReview": sum(not verdict.is_reviewed and not verdict.no_review for verdict in verdicts),
            "players": players.game_counts(games, self.library.catalog.read()),
        }

    def review(self, request: Selection) -> Json:
        ids = []
        refusals = []
        for game in self._selected(request):
            verdict = game.shown.verdict
            if verdict.no_review:
                refusals.append(f"{game.shown.place} cannot be reviewed: {verdict.no_review}.")
            elif not verdict.is_reviewed:
                ids.append(game.id)
        self._reviews.add(ids, is_urgent=request.is_urgent)
        return {"queued": len(ids), "refused": len(refusals), "reason": next(iter(refusals), None)}

    def stop(self, request: Nothing) -> Json:
        self._reviews.stop()
        return {}

    def progress(self, request: Watch) -> Json:
        return {"reviews": self._reviews.progress(request.id), "reports": self.reports.progress()}

    def report(self, request: Selection) -> Json:
        return {"name": self.reports.start(self._selected(request), request.player, self.library.catalog.read())}

    def discard(self, request: Keyed) -> Json:
        self.reports.discard(request.key)
        return {}

    def players(self, request: Nothing) -> Json:
        self.library.is_loaded.wait()
        return {"players": players.roster(self.library)}

    def player(self, request: Spelling) -> Json:
        self.library.is_loaded.wait()
        habits = self._practice.habits_of(request.spelling)
        return players.profile(self.library, request.spelling) | {"habits": habits}

    def merge(self, request: Spelling) -> Json:
        players.merge(self.library, request.spelling, request.name)
        return {}

    def puzzle(self, request: Pupil) -> Json:
        self.library.is_loaded.wait(20)
        return self._practice.next_for(request.player, request.cause)

    def answer(self, request: Answer) -> Json:
        return self._practice.answer(request.player, request.key, request.move, request.turn)
