"""Which files an output may replace: those that can be made again, and games that it holds too."""

from __future__ import annotations

import filecmp
import hashlib
import os
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TypeVar

from azul_records.core.errors import RecordError, UsageError
from azul_records.core.record import Record, repeated_keys_of
from azul_records.core.words import MAKERS_MARK, counted, printable
from azul_records.core.writing import compact_json
from azul_records.sources.holding import describe_loss, not_held
from azul_records.sources.log import Log
from azul_records.sources.output import STDOUT, Destination, is_bystander, refuse_to_replace
from azul_records.sources.parts import Reading
from azul_records.sources.paths import InputFile
from azul_records.sources.reader import Entry, entries

# How the text files begin that can be made again.
_PAGE = (
    rb'<!doctype html>\s<html lang="en">\s<head>\s(<meta .*\s)+<link rel="icon" href="data:,">\s'
    rb"<title>.*(Azul|games? of |strategy report)"
)
_JSON_REPORT = rb'\{\s*"format": "azul-report/1"'
_POSITIONS_TABLE = (
    rb"game,round_number,move_number,player,player_count,(gray_wall,)?path,game_index,code,key"
    rb"(,\w+)+,(win_share|chance_lost|action|mistake_cause)\n"
)
_NO_GAMES = rb"\s*(\[\s*\]\s*)?\Z"
_CAN_BE_MADE_AGAIN = re.compile(b"|".join([_PAGE, _JSON_REPORT, _POSITIONS_TABLE, _NO_GAMES]))
_MARKED = (".png", ".gif", ".svg", ".pdf", ".npz")
_MARK_WITHIN = 2**13  # bytes from the start or the end
_OWN_JSON = re.compile(rb'"format"\s*:\s*"azul-')
T = TypeVar("T")
_GAMES_AT_ONCE = 20_000


class WouldReplace(UsageError):
    """An output would replace something of the user's. `loss` is the sentence that says what."""

    loss = ""


def refusal(path: Destination, reason: str) -> WouldReplace:
    """Returns the error for an output that would replace something. `reason` follows the file's name."""
    loss = f"{printable(os.fspath(path))} {reason}."
    error = WouldReplace(f"{loss} Choose another name, or add --force to replace it.")
    error.loss = loss
    return error


@contextmanager
def apart_from_output(
    inputs: Sequence[T], destination: Destination | None, force: bool
) -> Iterator[tuple[list[T], bool]]:
    """Yields the inputs but for an earlier output that lies in an input folder, and whether to force.

    Such a file may as well be an input, so it is never forced. Raises UsageError where the output is named as an input.
    """

    def is_output(item: T) -> bool:
        if destination is None or not isinstance(item, InputFile) or item.named:
            return False
        return os.path.exists(item.path) and os.path.samefile(item.path, destination)

    if destination is None or not os.path.isfile(destination):
        yield list(inputs), force
        return
    others = [item for item in inputs if not is_output(item)] or list(inputs)
    refuse_to_replace([destination], others)
    if len(others) == len(inputs) or all(is_bystander(item) for item in inputs if is_output(item)):
        yield others, force
        return
    try:
        yield others, False
    except WouldReplace as error:
        advice = "It is in a folder of inputs, where not even --force replaces games. Write to another folder."
        raise UsageError(f"{error.loss} {advice}") from None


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


def check_dispensable(path: Destination, unless_it_is: bytes | None = None) -> None:
    """Raises UsageError unless the file `is_dispensable`, or has just this content."""
    if is_dispensable(path):
        return
    if unless_it_is and os.path.getsize(path) == len(unless_it_is) and Path(path).read_bytes() == unless_it_is:
        return
    first = next(entries(InputFile(os.fspath(path), named=False)), None)
    if first and isinstance(first.game, Record):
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


def loss_of(path: Destination, old: Entry, new_games: Iterable[Record] = ()) -> WouldReplace:
    """Returns the error for a game that would be lost."""
    return refusal(path, describe_loss(_record(old), old.index, new_games))


def _digest(record: Record) -> bytes:
    return hashlib.sha256(compact_json(record)).digest()[:12]


def _record(entry: Entry) -> Record:
    assert isinstance(entry.game, Record)
    return entry.game


def check_games_are_kept(
    path: Destination, format: str, new_games: Callable[[], Iterable[Record]], *, reviews_anew: bool = False
) -> None:
    """Raises UsageError unless each game of the file, with all its notes, is among the new ones."""
    if is_dispensable(path):
        return
    unchanged = set(map(_digest, new_games()))
    changed = (old for old in earlier_games(path, format) if _digest(_record(old)) not in unchanged)
    while batch := list(islice(changed, _GAMES_AT_ONCE)):
        if lost := not_held(list(map(_record, batch)), new_games(), reviews_anew=reviews_anew):
            raise loss_of(path, batch[lost[0]], new_games())


def _games_in(path: Path, format: str) -> Iterator[Record]:
    for entry in entries(InputFile(str(path), named=True), Reading(format)):
        if isinstance(entry.game, Record):
            yield entry.game


# What may be asked of a new file of games, before it takes the place of `path`. Each raises UsageError.
Guard = Callable[[Destination, str, Path], None]


def keeps_every_game(path: Destination, format: str, new_file: Path, *, reviews_anew: bool = False) -> None:
    """The guard for games that were made from other input."""
    if not is_dispensable(path) and not filecmp.cmp(path, new_file, shallow=False):
        check_games_are_kept(path, format, lambda: _games_in(new_file, format), reviews_anew=reviews_anew)


def keeps_as_many_games(path: Destination, format: str, new_file: Path) -> None:
    """The guard for saving records that a program may have edited in any way."""
    before = sum(1 for _ in earlier_games(path, format))
    after = sum(1 for _ in islice(_games_in(new_file, format), before))
    if after < before:
        raise refusal(path, f"holds {counted(before, 'game')}, and only {after:,} would be left")
