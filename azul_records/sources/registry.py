"""The formats known, told apart by content. Other packages add theirs through an entry point."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from azul_records.core.errors import UsageError
from azul_records.core.words import did_you_mean, quoted
from azul_records.sources.log import Log

ENTRY_POINT = "azul_records.importers"
JSON_FORMATS = ("azul-record", "faience")  # streams of JSON, where each game names its own format
# Order matters: the formats with the plainest signs come last.
_BUILT_IN = (
    "melbourne-2023",
    "melbourne-2020",
    "bga",
    "rmit",
    "melbourne-text",
    "bga-text",
    "score-sheet",
    "move-list",
)
_JSON_GAMES = re.compile(r'"format"\s*:\s*"\s*(azul-rec|faience-game)', re.IGNORECASE)
_JSON_START = re.compile(r"(\s|//.*\n|#.*\n|/\*[^*]*\*/)*+(\{|\[\s*([\[{\]]|\Z))")


class Importer(NamedTuple):
    recognizes: Callable[[str], bool]
    read: Callable[[Log], Iterable[Any]]


def _built_in(name: str) -> Importer:
    module = import_module(f"azul_records.games.classic.formats.{name.replace('-', '_')}")
    return Importer(module.recognizes, module.read)


@cache
def _plugins() -> tuple[dict[str, Importer], list[str]]:
    """The importers of other packages, and a remark on each that failed to load."""
    from importlib.metadata import entry_points

    importers, failures = {}, []
    for point in sorted(entry_points(group=ENTRY_POINT), key=lambda point: point.name):
        try:
            plugin = point.load()
            importers[point.name] = Importer(plugin.recognizes, plugin.read)
        except Exception as error:
            failures.append(f"the importer {quoted(point.name)} could not be loaded: {error!r}")
    return importers, failures


def format_names() -> list[str]:
    return [*JSON_FORMATS, *sorted(_BUILT_IN), *_plugins()[0]]


def check_format(name: str | None) -> None:
    if name is not None and name not in (*JSON_FORMATS, *_BUILT_IN) and name not in _plugins()[0]:
        hint = did_you_mean(name, format_names())
        raise UsageError(f"There is no format {quoted(name)}.{hint} The formats are: {', '.join(format_names())}.")


def importer(name: str) -> Importer:
    return _built_in(name) if name in _BUILT_IN else _plugins()[0][name]


def detect(log: Log, named: bool) -> str | None:
    """The format of a log. A `named` file that looks like any JSON is taken for records, to say what it lacks."""
    head = log.head.decode("utf-8", "replace").replace("\r\n", "\n").replace("\r", "\n")
    is_json = bool(_JSON_START.match(head))
    has_games = bool(_JSON_GAMES.search(head))
    if is_json and has_games:
        return "azul-record"
    for name in _BUILT_IN:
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
