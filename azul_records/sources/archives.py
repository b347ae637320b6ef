"""The files inside a zip or a tar, streamed. Nothing is unpacked to disk."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator
from typing import IO, TYPE_CHECKING, NamedTuple

from azul_records.errors import RecordError, unreadable
from azul_records.sources.compression import BlockStream
from azul_records.sources.log import Log
from azul_records.words import printable, shorten

if TYPE_CHECKING:
    from zipfile import ZipFile

Read = Callable[[int], bytes]
MOST_NESTED = 3
_FREE_BYTES = 2**28
_MOST_GROWTH = 200  # records shrink to a tenth or a twentieth
_FILE_BYTES = 2**12  # what each file counts for, however small
_MOST_HELD = 2**28  # of a zip that is no file of its own, and so must be held in memory


class Inner(NamedTuple):
    name: str
    read: Read


class TooMuch(RecordError):
    """An archive unpacks to far more than games would. Nothing more of it is read."""


class Allowance:
    """What one archive may unpack to, with all that is nested in it: an amount in step with its own size."""

    def __init__(self) -> None:
        self._left = _FREE_BYTES

    def earn(self, packed: int) -> None:
        self._left += _MOST_GROWTH * packed

    def spend(self, unpacked: int) -> None:
        """Raises TooMuch once it is used up."""
        self._left -= unpacked
        if self._left < 0:
            message = f"The archive unpacks to over {_MOST_GROWTH} times its size, which is the limit."
            raise TooMuch(unreadable(f"{message} The rest is not read.", "limit").problem)


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar"


def _damaged(error: Exception) -> RecordError:
    return unreadable(f"The archive is damaged or cut off ({printable(shorten(str(error), 100))}).")


def _guarded(read: Read, allowance: Allowance) -> Read:
    allowance.spend(_FILE_BYTES)

    def guarded(size: int) -> bytes:
        try:
            data = read(size)
        except RecordError:
            raise
        except Exception as error:  # each method of compression has errors of its own
            raise _damaged(error) from None
        allowance.spend(len(data))
        return data

    return guarded


def open_zip(log: Log, file: IO[bytes] | None) -> ZipFile:
    """Returns the zip in a log, read from its `file` where it is one. Raises RecordError."""
    from zipfile import ZipFile

    if file is None or log.offset != 0 or not file.seekable():
        file = io.BytesIO()
        for block in log.blocks:
            if file.tell() + file.write(block) > _MOST_HELD:
                message = f"A zip in a stream or in another archive may have {_MOST_HELD >> 20} MB. Give it as a file."
                raise unreadable(message, "limit")
    try:
        return ZipFile(file)
    except Exception as error:
        raise log.damage or _damaged(error) from None


def _refusing(error: RecordError) -> Read:
    def refuse(size: int) -> bytes:
        raise error

    return refuse


def zipped_files(archive: ZipFile, allowance: Allowance) -> Iterator[Inner]:
    """Yields the files by name. Reading one raises RecordError where it is damaged or needs a password."""
    for member in sorted(archive.infolist(), key=lambda member: member.filename):
        if member.filename.endswith("/"):
            continue
        try:
            content = archive.open(member)
        except Exception as error:
            needs_password = member.flag_bits & 1
            fault = unreadable("The file needs a password. Unpack it first.") if needs_password else _damaged(error)
            yield Inner(member.filename, _refusing(fault))
            continue
        with content:
            yield Inner(member.filename, _guarded(content.read, allowance))


def tarred_files(log: Log, allowance: Allowance) -> Iterator[Inner]:
    """Yields the plain files in their order. Raises RecordError where the archive is damaged."""
    import tarfile

    stream = io.BufferedReader(BlockStream(log.blocks))  # type: ignore[type-var]
    try:
        with tarfile.open(fileobj=stream, mode="r|") as archive:
            while member := archive.next():
                archive.members.clear()  # type: ignore[attr-defined]  # or it would keep every header
                if member.isfile() and (content := archive.extractfile(member)):
                    yield Inner(member.name.removeprefix("./"), _guarded(content.read, allowance))
    except (tarfile.TarError, ValueError, RecursionError) as error:
        raise log.damage or _damaged(error) from None
    if log.damage:
        raise log.damage
