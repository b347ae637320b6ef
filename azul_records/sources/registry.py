"""The formats known, told apart by content. Other packages add theirs through an entry point."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple

from azul_records import games
from azul_records.core.errors import UsageError
from azul_records.core.words import did_you_mean, quoted
from azul_records.sources.game_starts import FORMAT_STEMS
from azul_records.sources.importing import Formats
from azul_records.sources.log import Log

ENTRY_POINT = "azul_records.importers"
JSON_FORMATS = ("azul-record", "faience")  # streams of JSON, where each game names its own format
_SHEETS = {"score-sheet": f"{__package__}.sheets.score_sheet", "move-list": f"{__package__}.sheets.move_list"}
_JSON_GAMES = re.compile(rf'"format"\s*:\s*"\s*(azul-rec|{FORMAT_STEMS})', re.IGNORECASE)
_JSON_START = re.compile(r"(\s|//.*\n|#.*\n|/\*[^*]*\*/)*+(\{|\[\s*([\[{\]]|\Z))")


class Importer(NamedTuple):
    recognizes: Callable[[str], bool]
    read: Callable[[Log], Iterable[object]]


@cache
def _formats() -> list[Formats]:
    """A sequel's logs look like the base game's, so they come first."""
    return [title.formats for title in reversed(games.TITLES) if title.formats]


def as_record(document: object) -> object:
    """Returns a JSON value as a record's document, where it is another program's game; or else the value itself."""
    for formats in _formats():
        document = formats.translated(document)
    return document


def hint_for(head: bytes) -> str:
    """Returns a sentence, after a space, on a file that starts so and that nothing recognizes; or nothing."""
    return "".join(formats.hint(head) for formats in _formats())


@cache
def _modules() -> dict[str, str]:
    """Returns, by each built-in format's name, its module."""
    of_games = {name: module for formats in _formats() for name, module in formats.importers.items()}
    return of_games | _SHEETS  # last, since they have the plainest signs


def _built_in(name: str) -> Importer:
    module = import_module(_modules()[name])
    return Importer(module.recognizes, module.read)


@cache
def _plugins() -> tuple[dict[str, Importer], list[str]]:
    """Returns the importers of other packages, and a remark on each that failed to load."""
    from importlib.metadata import entry_points

    importers = {}
    failures = []
    for point in sorted(entry_points(group=ENTRY_POINT), key=lambda point: point.name):
        try:
            plugin = point.load()
            importers[point.name] = Importer(plugin.recognizes, plugin.read)
        except Exception as error:
            failures.append(f"the importer {quoted(point.name)} could not be loaded: {error!r}")
    return importers, failures


def format_names() -> list[str]:
    """Returns all that `--from` takes."""
    return [*JSON_FORMATS, *sorted(_modules()), *_plugins()[0]]


def check_format(name: str | None) -> None:
    """Raises UsageError for a name that no format has."""
    if name not in (None, *JSON_FORMATS) and name not in _modules() and name not in _plugins()[0]:
        hint = did_you_mean(str(name), format_names())
        raise UsageError(f"There is no format {quoted(name)}.{hint} The formats are: {', '.join(format_names())}.")


def importer(name: str) -> Importer:
    """Returns the importer with this name. Raises KeyError for one that `check_format` refuses."""
    return _built_in(name) if name in _modules() else _plugins()[0][name]


def detect(log: Log, named: bool) -> str | None:
    """Returns the format of a log.

    A `named` file that looks like any JSON is taken for records, to say what it lacks.
    """
    head = log.head.decode("utf-8", "replace").replace("\r\n", "\n").replace("\r", "\n")
    is_json = bool(_JSON_START.match(head))
    has_games = bool(_JSON_GAMES.search(head))
    if is_json and has_games:
        return "azul-record"
    for name in _modules():
        if _built_in(name).recognizes(head):
            return name
    importers, failures = _plugins()
    for failure in failures:
        log.remark(failure)
    for name, plugin in importers.items():
        try:
            if plugin.recognizes(head):
                return name
        except Exception as error:
            log.remark(f"the importer {quoted(name)} failed: {error!r}")
    if has_games and re.search(r"\A.*\n?\s*\{", head):  # JSON Lines whose first line is broken
        return "azul-record"
    game_lines = sum(len(line) for line in head.split("\n") if line.startswith("{") and _JSON_GAMES.search(line))
    if game_lines > (0 if named else len(head) / 2):  # JSON Lines under an engine's other output
        return "azul-record"
    looks_like_games = re.search(r'"players"\s*:\s*\[', head) and re.search(r'"rounds"\s*:\s*\[', head)
    return "azul-record" if is_json and (named or looks_like_games) else None
