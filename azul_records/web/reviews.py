"""The queue of games to review, one at a time in the background. It is in the catalog, so it outlives a restart."""

from __future__ import annotations

import logging
import threading
from collections.abc import Sequence
from contextlib import closing

from azul_records.analysis.engine import why_not
from azul_records.batch.reviewer import Reviewer
from azul_records.batch.workers import job_total
from azul_records.core.errors import AzulError
from azul_records.core.game import judge
from azul_records.core.reviewed import position_hashes
from azul_records.view.packing import Json
from azul_records.web.engine import Thinker
from azul_records.web.library import Library
from azul_records.web.refusals import Refusal

_MOST_SHOWN = 10


class _GivesWay(Exception):
    """The game is no longer the first in the queue."""


class Reviews:
    def __init__(self, library: Library, thinker: Thinker):
        self._library = library
        self._thinker = thinker
        self._has_news = threading.Event()
        self._is_closed = False
        self._fractions: dict[str, float] = {}
        self._failures: dict[str, str] = {}
        self._done = 0
        self._reviewed_versions: dict[tuple[str, str], str] = {}
        threading.Thread(target=self._work, daemon=True).start()

    @property
    def _queue(self) -> list[str]:
        return self._library.catalog.read().to_review

    def add(self, ids: Sequence[str], *, is_urgent: bool = False) -> None:
        """Queue these games, each once. Urgent ones go first, and the review under way gives way to them."""
        with self._library.catalog.changing() as catalog:
            queue = [*ids, *catalog.to_review] if is_urgent else [*catalog.to_review, *ids]
            catalog.to_review = list(dict.fromkeys(queue))
            for id in ids:
                self._failures.pop(id, None)
        self._has_news.set()

    def hurry(self, id: str) -> None:
        """Put a game first, if it is waiting."""
        if id in self._queue[1:]:
            self.add([id], is_urgent=True)

    def stop(self) -> None:
        """Empty the queue. The reviews that are done stay."""
        with self._library.catalog.changing() as catalog:
            catalog.to_review = []
            self._failures.clear()

    def close(self) -> None:
        """End the work, and leave the queue for the next start."""
        self._is_closed = True
        self._has_news.set()

    def progress(self, id: str | None) -> Json:
        """Returns the state of the queue, and of this game in it."""
        with self._library.lock:
            queue = self._queue
            games = filter(None, map(self._library.knows, queue[:_MOST_SHOWN]))
            return {
                "isReady": self._thinker.is_ready.is_set(),
                "waiting": len(queue),
                "done": self._done,
                "fraction": self._fractions.get(queue[0], 0) if queue else 0,
                "next": [{"id": game.id, "names": game.shown.names} for game in games],
                "failures": list(self._failures.values())[-_MOST_SHOWN:],
                "ahead": queue.index(id) if id in queue else None,
                "failure": self._failures.get(id or ""),
            }

    def is_only_reviewed_since(self, id: str, version: str, current: str) -> bool:
        """Returns whether a review is all that came between these versions, so that an edit of the older may go on."""
        return self._reviewed_versions.get((id, version)) == current

    def _work(self) -> None:
        self._library.is_loaded.wait()
        self._thinker.is_ready.wait()
        while not self._is_closed:
            self._has_news.clear()
            queue = self._queue
            if not queue or not self._take_turn(queue[0]):
                self._has_news.wait()

    def _take_turn(self, id: str) -> bool:
        """Returns whether the queue can go on."""
        try:
            self._review(id)
        except _GivesWay:
            return True
        except (AzulError, OSError) as error:
            self._fail(id, str(error))
        except Exception:
            logging.exception("A review failed")
            self._fail(id, "The board's terminal has the details.")
        try:
            with self._library.catalog.changing() as catalog:
                catalog.to_review = [other for other in catalog.to_review if other != id]
                self._done += 1
        except (AzulError, OSError) as error:
            self._fail(id, str(error))
            return False
        return True

    def _fail(self, id: str, reason: str) -> None:
        if game := self._library.knows(id):
            self._failures[id] = f"The review of {game.shown.place} was not saved. {reason}"

    def _review(self, id: str) -> None:
        def note(fraction: float) -> None:
            if self._is_closed or self._queue[:1] != [id]:
                raise _GivesWay
            self._fractions = {id: fraction}

        note(0)
        shown = self._library.get(id).shown
        if shown.verdict.no_review:
            raise Refusal(f"It cannot be reviewed: {shown.verdict.no_review}.")
        if shown.verdict.is_reviewed:
            return
        # One core stays free for whoever is using the board.
        with closing(Reviewer(None, max(1, job_total(None) - 1), lambda text: None, stays_responsive=True)) as reviewer:
            game = judge(shown.record)
            reviewer.review(game, note)
            with self._library.lock:
                if self._is_closed:
                    raise _GivesWay
                current = self._library.get(id).shown  # with any side lines and comments made meanwhile
                newest = judge(current.record)
                if why_not(newest) or position_hashes(newest) != position_hashes(game):
                    raise Refusal("The game's moves changed while it ran. Ask for it again.")
                saved = self._library.save(id, current.digest, reviewer.review(newest).record)
                self._reviewed_versions[id, current.digest] = saved.game.shown.digest
