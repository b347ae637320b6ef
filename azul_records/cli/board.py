"""The command `board`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from azul_records.cli import options
from azul_records.cli.console import say
from azul_records.core.errors import UsageError
from azul_records.core.words import printable
from azul_records.sources.paths import STDIN, find_files

_USUAL_LIBRARY = "azul-games"  # in the user's home


def _existing(paths: list[str]) -> list[Path]:
    """Folders as they are, and globs as their files."""
    found = []
    for path in paths:
        if path == STDIN:
            raise UsageError("The board does not read standard input. Paste the games into its page instead.")
        if Path(path).is_dir():
            found.append(Path(path))
            continue
        for file in find_files([path]):
            if file.member:
                raise UsageError(f"The board opens a whole archive. Give it {printable(file.path)}.")
            if not file.is_leftover:
                found.append(Path(file.path))
    return found


def board(
    paths: Annotated[list[str] | None, Argument(metavar="[PATH...]", help="Folders or files of games to list.")] = None,
    library: Annotated[
        Path | None,
        Option(
            metavar="DIR", help=f"Where new games are saved. Default: the first folder given, else ~/{_USUAL_LIBRARY}."
        ),
    ] = None,
    browser: Annotated[bool, Option(help="Open the address in a browser.")] = True,
    port: Annotated[int | None, Option(min=0, max=65535, metavar="N", help="Default: 8642, or any free one.")] = None,
    host: Annotated[str, Option(metavar="ADDRESS", help="0.0.0.0 lets a phone on your network join.")] = "127.0.0.1",
    jobs: options.UnusedJobs = None,
) -> None:
    """Open the analysis board: browse, analyze, record and practice games in your browser."""
    from azul_records.web.serving import serve

    found = _existing(paths or [])
    folder = library or next((path for path in found if path.is_dir()), Path.home() / _USUAL_LIBRARY)
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{printable(str(folder))} is a file, but the library must be a folder.")
    serve(found, folder.resolve(), host, port, browser, say)
