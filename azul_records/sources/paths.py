"""From what a user names to the files to read."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from azul_records.core.errors import UsageError
from azul_records.core.words import did_you_mean, printable

STDIN = "-"
_LEFTOVER = re.compile(
    r"\..*|~\$.*|#.*#|.*(~|\.(bak|orig|old|swp|tmp|part|crdownload|resume))", re.IGNORECASE | re.DOTALL
)
_HIDDEN_FOLDER = re.compile(r"\.[^.].*|__MACOSX", re.DOTALL)


class InputFile(NamedTuple):
    path: str
    named: bool  # False for a file met in a folder, which may be of no known format
    member: str | None = None  # only this file or folder inside the archive at `path`
    is_leftover: bool = False  # a backup or a hidden file, which is counted but not read


def is_leftover(path: str) -> bool:
    """Returns whether a file is hidden, a backup or half written. `path` is within a folder or an archive."""
    *folders, name = path.split("/")
    return bool(_LEFTOVER.fullmatch(name)) or any(_HIDDEN_FOLDER.fullmatch(folder) for folder in folders)


def find_files(paths: Iterable[str | os.PathLike[str]]) -> list[InputFile]:
    """Expand folders and globs, in a stable order. Raises UsageError for a path that matches nothing."""
    files: list[InputFile] = []
    for path in (os.fspath(named) for named in paths):
        matches = [path] if path == STDIN or os.path.exists(path) else sorted(glob.glob(path, recursive=True))
        if not matches and (inner := _in_archive(path)):
            files.append(inner)
            continue
        if not matches:
            raise UsageError(f"{printable(path)}: no such file or folder.{_neighbor(path)}")
        found: dict[str, InputFile] = {}  # a recursive glob matches a folder and its files too
        for match in matches:
            for file in _files_of(match, path):
                found.setdefault(os.path.normpath(file.path), file)
        files += found.values()
    return files


def _files_of(match: str, pattern: str) -> Iterable[InputFile]:
    if os.path.isdir(match):
        return _walk(match)
    is_any_name = match != pattern and not os.path.basename(pattern).strip("*")
    return [InputFile(match, True, is_leftover=is_any_name and is_leftover(os.path.basename(match)))]


def _in_archive(path: str) -> InputFile | None:
    """For a path such as class.zip/ann.json, as results name it."""
    archive = os.path.dirname(path)
    while archive and not os.path.exists(archive) and archive != os.path.dirname(archive):
        archive = os.path.dirname(archive)
    if not os.path.isfile(archive):
        return None
    return InputFile(archive, True, path[len(archive) :].replace(os.sep, "/").strip("/"))


def _walk(folder: str) -> Iterator[InputFile]:
    def refuse(error: OSError) -> None:
        raise UsageError(f"{printable(str(error.filename))}: {error.strerror}.")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = os.path.join(parent, name)
            if os.path.isfile(path) or not os.path.exists(path):
                yield InputFile(path, False, is_leftover=is_leftover(name))


def _neighbor(path: str) -> str:
    folder, name = os.path.split(path)
    try:
        return did_you_mean(name, os.listdir(folder or ".")[:2000])
    except (OSError, ValueError):
        return ""
