"""One file's games, read once and kept small enough to list and search by the ten thousand."""

from __future__ import annotations

import hashlib
import io
import os
from itertools import islice
from pathlib import Path

from msgspec import Struct

from azul_records.batch.bulk import Outcome, confirmations, confirmed_outcomes
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.game import judge
from azul_records.core.problems import Problem
from azul_records.core.record import Record
from azul_records.core.words import printable, seat_labels, sentence_case
from azul_records.core.writing import compact_json
from azul_records.games import BASE, BY_FORMAT, BY_NAME
from azul_records.sources.json_blocks import JsonBlock
from azul_records.sources.json_games import games_in
from azul_records.sources.paths import InputFile, is_leftover
from azul_records.sources.reader import entries
from azul_records.sources.repeated_keys import PARSER, overridden_values
from azul_records.web.notes import notes_of

_BATCH = 250
_LARGEST_OWN_FILE = 2**24
Stamp = tuple[int, int]


class Listing(Struct, frozen=True, gc=False):
    """A row of the list of games."""

    id: str
    place: str
    status: str
    names: tuple[str, ...] = ()
    scores: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()
    date: str | None = None
    event: str | None = None
    mode: str | None = None
    is_reviewed: bool = False
    problem: str | None = None


class ListedGame(Struct, frozen=True, gc=False):
    """`text` is the record as JSON; None where it is unreadable. `version` is None unless the file may be rewritten."""

    listing: Listing
    path: Path | None
    index: int
    text: bytes | None = None
    version: str | None = None
    digest: str = ""
    copy_of: str | None = None
    searchable: str = ""
    has_grades: bool = False  # though perhaps not for every move

    @property
    def record(self) -> Record:
        assert self.text
        return record_from(self.text)


class GameFile(Struct, frozen=True):
    stamp: Stamp
    games: list[ListedGame]
    remarks: list[str]


def record_from(text: bytes) -> Record:
    """Returns the record in this JSON. Raises RecordError unless it holds exactly one."""
    games = games_in(JsonBlock(text, 1))
    if len(games) != 1:
        raise unreadable("This is not one record.")
    if isinstance(games[0], RecordError):
        raise games[0]
    return games[0]


def digest_of(data: bytes) -> str:
    """Returns a short hash."""
    return hashlib.sha256(data).hexdigest()[:20]


def id_of(path: Path | None, index: int) -> str:
    """Returns the id by which the page names a game of a file."""
    return digest_of(os.fsencode(path or "") + f":{index}".encode())[:14]


def stamp_of(path: Path) -> Stamp | None:
    """Returns what changes when the file does; None where it is gone."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _own_bytes(path: Path, size: int) -> bytes | None:
    """Returns the content of a file that holds one record of ours and nothing else, which saving would not harm."""
    if path.suffix.lower() != ".json" or size > _LARGEST_OWN_FILE:
        return None
    try:
        data = path.read_bytes()
        document = PARSER.decode(data.decode("utf-8-sig"))
        if any(overridden_values(document)):
            return None
        is_writable = path.stat().st_mode & 0o200 and os.access(path.parent, os.W_OK)
    except (OSError, ValueError, RecursionError):
        return None
    return data if is_writable and isinstance(document, dict) and str(document.get("format")) in BY_FORMAT else None


def read_game_file(path: Path, name: str, stamp: Stamp, *, is_named: bool, most_games: int) -> GameFile:
    """Returns a file's first games. `name` is what to call it, and a file that `is_named` is never passed over."""
    remarks: list[str] = []
    own = _own_bytes(path, stamp[1])
    # The version must be that of the very bytes that were read.
    file = InputFile(str(path), is_named, is_leftover=not is_named and is_leftover(path.name))
    stream = entries(file if own is None else io.BytesIO(own), remark=remarks.append)
    games: list[ListedGame] = []
    while len(games) < most_games and (batch := [entry.game for entry in islice(stream, _BATCH)]):
        outcomes: dict[int, Outcome] = {}
        for _, found in confirmations(batch, ()):
            outcomes |= confirmed_outcomes(found, found.accepted)
        version = None if own is None else digest_of(own)
        for place, game in enumerate(batch):
            games.append(listed_game(game, path, len(games) + 1, name, version, outcomes.get(place)))
    stream.close()
    remarks = [printable(f"{name}: {remark.removeprefix(f'{path}: ')}") for remark in remarks]
    return GameFile(stamp, games, remarks)


def _in_brief(problem: Problem) -> str:
    first_line = problem.message.partition("\n")[0]
    if problem.round is None:
        return printable(first_line)
    return printable(f"{sentence_case(problem.location)}: {first_line}")


def listed_game(
    game: Record | RecordError,
    path: Path | None,
    index: int,
    name: str,
    version: str | None,
    outcome: Outcome | None = None,
) -> ListedGame:
    """Returns a game as it is kept. `outcome` is its status, scores and winners, where the kernel has found them."""
    id = id_of(path, index)
    place = printable(name if version or not path else f"{name}, game {index}")
    moves = [move for round_ in game.rounds for move in round_.moves] if isinstance(game, Record) else []
    has_grades = any(getattr(move, "review", None) for move in moves)
    is_reviewed = False
    problem = None
    if outcome is None or has_grades:
        judged = judge(game)
        outcome = judged.status, judged.scores, judged.winners
        problem = _in_brief(judged.errors[0]) if judged.errors else None
        if judged.start is None:  # there is no position to show
            outcome = "unreadable", [], []
        elif has_grades and (engine := BY_NAME[judged.start.game].engine):
            is_reviewed = engine.saved_reviews(judged).is_complete
    status, scores, winners = outcome
    if isinstance(game, RecordError) or status == "unreadable":
        return ListedGame(Listing(id, place, status, problem=problem), path, index, searchable=place.casefold())
    notes = notes_of(game)
    names = seat_labels(game.names)
    title = None if game.game == BASE.name else BY_NAME[game.game].title
    event = printable(" · ".join(filter(None, [title, game.event]))) or None
    date = game.date and game.date[:10]
    listing = Listing(
        id, place, status, names, tuple(scores), tuple(winners), date, event, notes.mode, is_reviewed, problem
    )
    text = compact_json(game)
    searchable = " ".join(filter(None, [*names, event, date, game.id, game.source, place])).casefold()
    return ListedGame(listing, path, index, text, version, digest_of(text), notes.copy_of, searchable, has_grades)
