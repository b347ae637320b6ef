"""From what a user names to the files to read."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from azul_records.errors import UsageError
from azul_records.words import did_you_mean, printable

STDIN = "-"


class InputFile(NamedTuple):
    path: str
    named: bool  # False for a file met in a folder, which may be of no known format


def find_files(paths: Iterable[str | os.PathLike[str]]) -> list[InputFile]:
    """Expand folders and globs, in a stable order. Raises UsageError for a path that matches nothing."""
    files: list[InputFile] = []
    for path in (os.fspath(named) for named in paths):
        matches = [path] if path == STDIN or os.path.exists(path) else sorted(glob.glob(path, recursive=True))
        if not matches:
            raise UsageError(f"{printable(path)}: no such file or folder.{_neighbor(path)}")
        found: dict[str, InputFile] = {}  # a recursive glob matches a folder and its files too
        for match in matches:
            for file in _walk(match) if os.path.isdir(match) else [InputFile(match, True)]:
                found.setdefault(os.path.normpath(file.path), file)
        files += found.values()
    return files


def _walk(folder: str) -> Iterator[InputFile]:
    def refuse(error: OSError) -> None:
        raise UsageError(f"{printable(str(error.filename))}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (os.path.join(parent, name) for name in sorted(names))
        yield from (InputFile(path, False) for path in paths if os.path.isfile(path) or not os.path.exists(path))


def _neighbor(path: str) -> str:
    folder, name = os.path.split(path)
    try:
        return did_you_mean(name, os.listdir(folder or ".")[:2000])
    except (OSError, ValueError):
        return ""
