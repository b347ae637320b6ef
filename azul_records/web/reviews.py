"""Review games in the background, one at a time, and save each review into its game."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from msgspec import Struct

from azul_records.analysis.engine import engine_of, why_not
from azul_records.analysis.reviewer import Reviewer
from azul_records.batch.workers import job_total
from azul_records.core.errors import AzulError
from azul_records.core.game import judge
from azul_records.web.engine import Thinker
from azul_records.web.library import Library
from azul_records.web.refusals import Refusal

MOST_WAITING = 200


class Progress(Struct):
    """`id` is the game that gets the review: a copy, where the one asked for is not ours to write."""

    id: str
    fraction: float = 0
    is_done: bool = False
    error: str | None = None
    notice: str | None = None


class Reviews:
    def __init__(self, library: Library, thinker: Thinker):
        self._library = library
        self._thinker = thinker
        self._queue = ThreadPoolExecutor(1)
        self.progress: dict[str, Progress] = {}
        self._reviewed_versions: dict[tuple[str, str | None], str | None] = {}

    def start(self, id: str) -> Progress:
        """Returns the review's progress, queuing it unless it is under way. Raises Refusal where it cannot be made."""
        with self._library.lock:
            if id in self.progress and not self.progress[id].is_done:
                return self.progress[id]
            if sum(not each.is_done for each in list(self.progress.values())) >= MOST_WAITING:
                raise Refusal(f"{MOST_WAITING} games are waiting for a review already.", 429)
            game = self._library.get(id)
            record = game.record
            if reason := why_not(judge(record)):
                raise Refusal(f"{game.listing.place} cannot be reviewed: {reason}.")
            progress = Progress(id)
            if not game.version:
                saved = self._library.save(id, None, record, record)
                progress = Progress(saved.game.listing.id, notice=saved.notice)
            self.progress[progress.id] = progress
        self._queue.submit(self._run, progress)
        return progress

    def is_only_reviewed_since(self, id: str, version: str | None, current: str | None) -> bool:
        """Returns whether a review is all that came between these versions, so that an edit of the older may go on."""
        return current is not None and self._reviewed_versions.get((id, version)) == current

    def _run(self, progress: Progress) -> None:
        try:
            self._thinker.is_ready.wait()
            self._review(progress)
        except (AzulError, OSError) as error:
            progress.error = f"The review was not saved: {error}"
        except Exception:
            progress.error = "The review failed."
            raise
        finally:
            progress.is_done = True

    def _review(self, progress: Progress) -> None:
        def note(fraction: float) -> None:
            progress.fraction = fraction

        # One core stays free for whoever is using the board.
        with closing(Reviewer(None, max(1, job_total(None) - 1), lambda text: None)) as reviewer:
            game = judge(self._library.get(progress.id).record)
            if reason := why_not(game):
                raise Refusal(f"{reason}.")
            reviewer.review(game, note)
            with self._library.lock:
                current = self._library.get(progress.id)  # with any side lines and comments made meanwhile
                newest = judge(current.record)
                engine = engine_of(current.record)
                if why_not(newest) or engine.position_hashes(newest) != engine.position_hashes(game):
                    raise Refusal("the game's moves changed while it ran. Ask for it again.")
                saved = self._library.save(progress.id, current.version, reviewer.review(newest).record, current.record)
                self._reviewed_versions[progress.id, current.version] = saved.game.version
