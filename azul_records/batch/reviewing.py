"""`review` over many games, with saving and resuming."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from azul_records.analysis.engine import why_not
from azul_records.analysis.review import Review
from azul_records.batch.chunks import can_read_again, file_size
from azul_records.batch.reviewer import Reviewer
from azul_records.batch.run import Settings
from azul_records.batch.workers import job_total
from azul_records.core.errors import NoUsableGame
from azul_records.core.game import AnyGame, judge, judge_at
from azul_records.core.notation import with_quirks
from azul_records.core.record import Record, repeated_keys_of
from azul_records.core.words import counted
from azul_records.core.writing import compact_json
from azul_records.sources.choosing import GameChoice, chosen_entries
from azul_records.sources.output import STDOUT, whole_file
from azul_records.sources.parts import Reading
from azul_records.sources.paths import InputFile
from azul_records.sources.reader import entries
from azul_records.sources.replacing import (
    apart_from_output,
    check_dispensable,
    check_games_are_kept,
    keeps_every_game,
    refusal,
)
from azul_records.sources.writer import Form, record_file
from azul_records.view.page import viewer_html
from azul_records.view.saving import MOST_GAMES_A_PAGE

_GUARD = partial(keeps_every_game, reviews_anew=True)
_COUNTED_BYTES = 2**25  # a larger input is not counted first, so its progress has no end


def _journal_of(output: str | None) -> Path | None:
    """Each new review is added here at once, since the output itself appears only when it is whole."""
    if output is None or output == STDOUT or (Path(output).exists() and not Path(output).is_file()):
        return None
    return Path(output).with_name(f"{Path(output).name}.resume")


def _is_journal(path: Path) -> bool:
    with open(path, "rb") as file:
        return b"\n{".startswith(file.read(2))


def _total(files: list[InputFile], choice: GameChoice, reading: Reading) -> int | None:
    if not can_read_again(files) or sum(file_size(file) or 0 for file in files) > _COUNTED_BYTES:
        return None
    return sum(1 for _ in chosen_entries(entries(files, reading), choice))


def _check_output(output: str, is_page: bool, files: list[InputFile], choice: GameChoice, settings: Settings) -> None:
    """Raises UsageError now, and not after the search, where saving would lose something."""

    def to_be_saved() -> Iterator[Record]:
        for entry in chosen_entries(entries(files, settings.reading), choice):
            if isinstance(entry.game, Record):
                yield with_quirks(entry.game, settings.quirks)

    journal = _journal_of(output)
    if journal and journal.is_file() and not _is_journal(journal):
        raise refusal(journal, "has the name under which a review keeps its progress, and would be lost")
    if is_page:
        check_dispensable(output)
    elif can_read_again(files):
        check_games_are_kept(output, Form.of(output).format, to_be_saved, reviews_anew=True)


def review_all(
    files: list[InputFile], choice: GameChoice, nodes: int | None, output: str | None, settings: Settings
) -> Generator[tuple[AnyGame, Review | None, str | None], None, None]:
    """Yields each game with its review, or with the reason why it has none. Such a game is saved unchanged."""
    with apart_from_output(files, output, settings.force) as (others, force):
        yield from _review_all(others, choice, nodes, output, settings._replace(force=force))


def _review_all(
    files: list[InputFile], choice: GameChoice, nodes: int | None, output: str | None, settings: Settings
) -> Iterator[tuple[AnyGame, Review | None, str | None]]:
    listener = settings.listener
    journal = _journal_of(output)
    is_page = (output or "").lower().endswith((".html", ".htm"))
    files = [file for file in files if not journal or Path(file.path).resolve() != journal.resolve()]
    if output and not settings.force:
        _check_output(output, is_page, files, choice, settings)
    total = 1 if choice.number else _total(files, choice, settings.reading)
    reviewed = 0
    page_games: list[AnyGame] = []
    notices: list[str] = []

    def progress(done: int, fraction: float) -> None:
        listener.progress(done, (done + fraction) / total if total else None)

    with ExitStack() as stack:
        reviewer = stack.enter_context(closing(Reviewer(nodes, job_total(settings.jobs), listener.remark)))
        page = stack.enter_context(whole_file(output)) if output and is_page else None
        records = (
            stack.enter_context(record_file(output, force=settings.force, guard=_GUARD))
            if output and not is_page
            else None
        )
        earlier = [
            InputFile(str(path), False) for path in (output, journal) if journal and path and Path(path).is_file()
        ]
        for entry in entries(earlier):
            if not why_not(saved := judge(entry.game)):
                reviewer.remember(saved)
        for done, entry in enumerate(chosen_entries(entries(files, settings.reading, listener.remark), choice)):
            game = judge_at(entry.path, entry.index, entry.game, settings.quirks)
            computed = reviewer.computed
            review = None if (reason := why_not(game)) else reviewer.review(game, partial(progress, done))
            if review and journal and reviewer.computed > computed:
                with open(journal, "ab") as file:
                    file.write(b"\n" + compact_json(review.record) + b"\n")
            if review:
                reviewed += 1
            shown = review._game if review else game
            if records and shown.record:
                records.add_record(shown.record)
                for warning in repeated_keys_of(shown.record):
                    listener.remark(f"{entry.place}: {warning}")
            elif page and shown.status != "unreadable" and len(page_games) < MOST_GAMES_A_PAGE:
                page_games.append(shown)
                if len(page_games) == MOST_GAMES_A_PAGE:
                    notices.append(f"A page holds {MOST_GAMES_A_PAGE} games; any later ones are not in it.")
                    listener.remark(notices[-1])
            if page and reason and len(notices) < MOST_GAMES_A_PAGE:
                notices.append(f"{entry.place}: not reviewed: {reason}.")
            yield game, review, reason
        if not reviewed:
            raise NoUsableGame("No game could be reviewed.")
        if page:
            page.write(viewer_html(page_games, notices=notices).encode())
    if journal:
        journal.unlink(missing_ok=True)
    if reviewed > reviewer.computed:
        listener.remark(f"{counted(reviewed - reviewer.computed, 'game')} had been reviewed before.")
