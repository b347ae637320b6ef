"""Which files an output may replace: those that can be made again, and games that it holds too."""

from __future__ import annotations

import filecmp
import hashlib
import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from azul_records.core.errors import RecordError, UsageError
from azul_records.core.record import AnyRecord, Document, entry_of, repeated_keys_of
from azul_records.core.words import MAKERS_MARK, listed, printable
from azul_records.core.writing import compact_json, to_document
from azul_records.sources.log import Log
from azul_records.sources.output import STDOUT, Destination
from azul_records.sources.parts import Reading
from azul_records.sources.paths import InputFile
from azul_records.sources.reader import Entry, entries

# How the text files begin that can be made again.
_PAGE = (
    rb'<!doctype html>\s<html lang="en">\s<head>\s(<meta .*\s)+<link rel="icon" href="data:,">\s'
    rb"<title>.*(Azul|games? of |strategy report)"
)
_JSON_REPORT = rb'\{\s*"format": "azul-report/1"'
_POSITIONS_TABLE = rb"game,round_number,move_number,player,player_count,gray_wall(,\w+)+,(win_share|chance_lost)\n"
_REPLAY = rb"(# .*\n\n)?(Round \d+(, move \d+ \(| is \w+\.)|The game is over\.)(?s:.*?)\n(Code: |C:|Moon )"
_NO_GAMES = rb"\s*(\[\s*\]\s*)?\Z"
_CAN_BE_MADE_AGAIN = re.compile(b"|".join([_PAGE, _JSON_REPORT, _POSITIONS_TABLE, _REPLAY, _NO_GAMES]))
_MARKED = (".png", ".gif", ".svg", ".pdf")
_MARK_WITHIN = 2**13  # bytes from the start or the end
_OWN_JSON = re.compile(rb'"format"\s*:\s*"azul-')
_GAMES_AT_ONCE = 20_000


def refusal(path: Destination, reason: str) -> UsageError:
    """Returns the error for an output that would replace something. `reason` follows the file's name."""
    return UsageError(f"{printable(os.fspath(path))} {reason}. Choose another name, or add --force to replace it.")


def _head(path: Destination) -> bytes:
    with open(path, "rb") as file:
        log = Log(file.read)
        return log.head if log.damage is None else b"damaged"


def _has_our_mark(path: Destination) -> bool:
    with open(path, "rb") as file:
        start = file.read(_MARK_WITHIN)
        file.seek(max(0, os.path.getsize(path) - _MARK_WITHIN))
        return MAKERS_MARK.encode() in start + file.read()


def is_dispensable(path: Destination) -> bool:
    """Returns whether nothing is lost with this file: there is none, it is empty, or a command can make it again."""
    if path == STDOUT or not os.path.isfile(path):
        return True
    if Path(path).suffix.lower() in _MARKED and _has_our_mark(path):
        return True
    return bool(_CAN_BE_MADE_AGAIN.match(_head(path)))


def check_dispensable(path: Destination) -> None:
    """Raises UsageError unless `is_dispensable`."""
    if is_dispensable(path):
        return
    first = next(entries(InputFile(os.fspath(path), named=False)), None)
    if first and isinstance(first.game, AnyRecord):
        raise refusal(path, "holds games, which would be lost")
    raise refusal(path, "exists, and is no page, report or picture that azul-records can make again")


def earlier_games(path: Destination, format: str) -> Generator[Entry, None, None]:
    """Yields the games that replacing this file would drop. `format` is the one that its name stands for.

    Raises UsageError on meeting anything else in it, which no new file would hold.
    """
    if is_dispensable(path):
        return
    other_content = refusal(path, "holds something other than games as azul-records writes them, which would be lost")
    if format == "azul-record" and not _OWN_JSON.search(_head(path)):
        raise other_content

    def refuse(remark: str) -> None:
        raise other_content

    for entry in entries(InputFile(os.fspath(path), named=True), Reading(format), refuse):
        if isinstance(entry.game, RecordError) or repeated_keys_of(entry.game):
            raise other_content
        yield entry


def check_only_games(path: Destination, format: str) -> None:
    """Raises UsageError where the file has anything that `earlier_games` does not yield."""
    for _ in earlier_games(path, format):
        pass


def loss_of(path: Destination, old: Entry, likes: Iterable[AnyRecord] = ()) -> UsageError:
    """Returns the error for a game that would be lost. `likes` are new records that begin as it does."""
    assert isinstance(old.game, AnyRecord)
    game = f"game {old.index} ({printable(listed(old.game.names))})"
    if any(_moves(new) == _moves(old.game) for new in likes):
        return refusal(path, f"has comments, side lines or other details of {game} that would be lost")
    return refusal(path, f"holds {game}, which would be lost")


def holds(new: AnyRecord, old: AnyRecord, *, will_be_reviewed: bool = False) -> bool:
    """Returns whether the new record has all that the old one has. Any review stands for any other."""
    return new == old or _has_all(to_document(new), to_document(old), will_be_reviewed)


def _has_all(new: Any, old: Any, will_be_reviewed: bool) -> bool:
    if isinstance(old, list) and isinstance(new, list):
        pairs = zip(new, old, strict=False)
        return len(new) >= len(old) and all(_has_all(*pair, will_be_reviewed) for pair in pairs)
    if isinstance(old, str) and isinstance(new, dict):  # a move or a player that has gained details
        return old in (new.get("move"), new.get("name"))
    if not isinstance(old, dict):
        return old is None or bool(new == old)
    if isinstance(new, str):
        new = {"move": new, "name": new}
    if not isinstance(new, dict):
        return False
    if _is_reviewed_move(old) and (will_be_reviewed or _is_reviewed_move(new)):
        old = {**old, "review": None}
    return all(_has_all(new.get(key), value, will_be_reviewed) for key, value in old.items())


def _is_reviewed_move(part: Document) -> bool:
    return "move" in part and isinstance(part.get("review"), dict) and "grade" in part["review"]


def _moves(record: AnyRecord) -> list[str]:
    return [entry_of(move).move for round_ in record.rounds for move in round_.moves]


def _beginning(record: AnyRecord) -> tuple[str, ...]:
    """What a record keeps when it gains notes or moves."""
    deal = record.rounds[0].factories if record.rounds else None
    return (*record.names, *(deal or ()))


def _digest(record: AnyRecord) -> bytes:
    return hashlib.sha256(compact_json(record)).digest()[:12]


def check_games_are_kept(
    path: Destination, format: str, new_games: Callable[[], Iterable[AnyRecord]], *, will_be_reviewed: bool = False
) -> None:
    """Raises UsageError unless each game of the file, with all its notes, is among the new ones."""
    if is_dispensable(path):
        return
    unchanged = set(map(_digest, new_games()))
    changed = (old for old in earlier_games(path, format) if _digest(_record(old)) not in unchanged)
    while batch := list(islice(changed, _GAMES_AT_ONCE)):
        likes: dict[tuple[str, ...], list[AnyRecord]] = {_beginning(_record(old)): [] for old in batch}
        for new in new_games():
            if _beginning(new) in likes:
                likes[_beginning(new)].append(new)
        for old in batch:
            candidates = likes[_beginning(_record(old))]
            if not any(holds(new, _record(old), will_be_reviewed=will_be_reviewed) for new in candidates):
                raise loss_of(path, old, candidates)


def _record(entry: Entry) -> AnyRecord:
    assert isinstance(entry.game, AnyRecord)
    return entry.game


def check_replacement(path: Destination, format: str, new_file: Path) -> None:
    """Raises UsageError unless a file that has been written holds all that is at `path`."""
    if is_dispensable(path) or filecmp.cmp(path, new_file, shallow=False):
        return

    def new_games() -> Iterator[AnyRecord]:
        for entry in entries(InputFile(str(new_file), named=True), Reading(format)):
            if isinstance(entry.game, AnyRecord):
                yield entry.game

    check_games_are_kept(path, format, new_games)
