"""A condition on the positions table, in DuckDB's SQL."""

from __future__ import annotations

import os
import re
import threading
from collections.abc import Sequence
from functools import cache, lru_cache

import duckdb
import numpy as np
import pyarrow as pa

from azul_records import games
from azul_records.core.errors import UsageError
from azul_records.core.review import GRADES
from azul_records.core.words import listed, nearest, printable, quoted
from azul_records.tabulation.columns import Array
from azul_records.tabulation.condition_syntax import clauses_of, refusal
from azul_records.tabulation.reviews import REVIEW_COLUMNS, REVIEW_WORDS
from azul_records.tabulation.tabulation import tabulation_of

# A condition sees its row and nothing else: no file, no extension and no Python variable.
_SETTINGS: dict[str, str | bool | int | float | list[str]] = {
    "threads": 1,
    "enable_external_access": False,
    "python_enable_replacements": False,
    "autoinstall_known_extensions": False,
}
_MISSING_COLUMN = re.compile(r'Referenced (?:column|table) "(.*?)" (?:was )?not found')
_EXAMPLE = "\"round_number = 1 and color = 'R'\""
_HALF = f"This part is not true or false. Each part must compare something, as in {_EXAMPLE}."
_SIGN_FOR_A_WORD = re.compile(r"No function matches.*'([&|]+)\(.*BOOLEAN")
_KINDS = (
    "The mover is a seat in player and text in name; taken_from is text, such as '3' or 'C'; the floor is line is null."
)
_OPTIONS = {"date": "--since and --until", "rating": "--min-rating and --max-rating"}
_ONE_ROW = "A condition sees one position at a time. To count, join or compare rows, use export --positions."


class Misfit(UsageError):
    """A condition does not suit one game's columns. `column` is the one that it lacks, if that is the cause."""

    column: str | None = None


def with_names_quoted(condition: str) -> str:
    """Returns the condition with quotes around the name `column`, which is also a word of SQL."""
    words = r"""'[^']*'|"[^"]*"|\bcolumn\b"""
    return re.sub(words, lambda found: found[0] if found[0][0] in "'\"" else '"column"', condition, flags=re.IGNORECASE)


def misfits(condition: str, names: Sequence[str]) -> dict[str, Misfit]:
    """Returns, by name, those of these games whose positions the condition cannot be asked of.

    Raises UsageError, in plain words, where that is all of them, or it is not one true-or-false condition on one row.
    """
    if not condition.strip():
        raise UsageError(f"The condition is empty. Write one such as {_EXAMPLE}.")
    found = {}
    for name in names:
        try:
            _check(condition, name)
        except Misfit as misfit:
            found[name] = misfit
    if len(found) == len(names):
        raise found[max(names, key=lambda name: _fit(condition, found[name].column, name))]
    return found


def _fit(condition: str, missing: str | None, game: str) -> tuple[int, bool]:
    """The game that was likely meant gets furthest in the condition, or has a column much like the missing one."""
    if missing is None:
        return len(condition), True
    return condition.find(missing), bool(nearest(missing, _columns(game), cutoff=0.85))


def _columns(game: str) -> list[str]:
    return list(tabulation_of(game).schema("positions").names)


def _check(condition: str, game: str) -> None:
    with duckdb.connect(config=_SETTINGS) as connection:
        try:
            clauses = clauses_of(condition, connection)
            rows = connection.from_arrow(tabulation_of(game).schema("positions").empty_table())
            rows.select(duckdb.SQLExpression(condition))  # names a missing column as it was typed
            for clause in clauses:
                # Left to itself, DuckDB takes any number but 0 for true, as in `round_number = 1 or 2`.
                if rows.select(duckdb.SQLExpression(clause.sql)).types != ["BOOLEAN"]:
                    raise refusal(condition, clause.place, _HALF)
            rows.filter(duckdb.SQLExpression(condition)).fetchall()
        except RecursionError:
            raise UsageError("The condition is nested too deeply.") from None
        except duckdb.Error as error:
            if sign := _SIGN_FOR_A_WORD.search(str(error)):
                raise refusal(condition, condition.find(sign[1]), 'Join conditions with "and" or "or".') from None
            raise _misfit(str(error), game) from None


def _misfit(message: str, game: str) -> Misfit:
    missing = _MISSING_COLUMN.search(message)
    if not missing:
        return Misfit(_explained(message))
    misfit = Misfit(_no_such_column(missing[1], game))
    misfit.column = missing[1]
    return misfit


def _explained(message: str) -> str:
    first_line = printable(re.sub(r"^[\w ]+ Error: ", "", message).partition("\n")[0]).rstrip(".!")
    if re.search("aggregate|window function|Table with name|file system operations", message, re.IGNORECASE):
        return _ONE_ROW
    if message.startswith("Conversion Error"):
        return f"The condition compares text with a number. {_KINDS}"
    return f"The condition does not work: {first_line}."


def _no_such_column(name: str, game: str) -> str:
    title = games.BY_NAME[game]
    is_usual = title is games.BASE
    columns = _columns(game)
    sentences = [f"There is no column {quoted(name)}." if is_usual else f"{title.title} has no column {quoted(name)}."]
    longer = [column for column in columns if column.startswith(f"{name.lower()}_")]
    if name.upper() in tabulation_of(game).colors.names or name.lower() in GRADES:
        sentences.append(f"Text goes in single quotes: '{printable(name)}'.")
    elif name.lower() in _OPTIONS:
        sentences.append(f"{_OPTIONS[name.lower()]} choose games by it.")
    elif close := longer[:1] or nearest(name, columns, cutoff=0.5):
        sentences.append(f"Did you mean {quoted(close[0])}?")
    else:
        sentences.append("If it is text, put it in single quotes.")
    option = "--columns" if is_usual else f"--columns --game {game}"
    sentences.append(f"find {option} lists the columns.")
    return " ".join(sentences)


def hint_for_no_hits(condition: str, game: str) -> str:
    """Returns a sentence on a likely slip in a condition that matched nothing, or an empty one."""
    tabulation = tabulation_of(game)
    colors = tabulation.colors.names
    texts = {text.lower() for text in re.findall(r"'([^']*)'", condition)}
    if "color" in condition.lower() and texts & {*colors.values(), *map(str.lower, colors)}:
        letters = listed(f"'{letter}' for {name}" for letter, name in colors.items())
        return f"Colors are capital letters: {letters}."
    written = set(re.findall(r"'([^']*)'", condition))
    for column, words in {**REVIEW_WORDS, "taken_from": tabulation.categories.get("taken_from")}.items():
        if words and column in columns_of(condition, game) and written and written.isdisjoint(words):
            return f"{column} is {listed(map(repr, words), 'or')}."
    if set(REVIEW_COLUMNS) & set(columns_of(condition, game)):
        return "Grades and points lost are known only in reviewed games: review -o FILE saves them."
    return ""


@lru_cache(maxsize=8)
def columns_of(condition: str, game: str) -> list[str]:
    """Returns at least the columns that a condition reads, so that the others need not be computed."""
    words = set(re.findall(r"\w+", condition.lower()))
    if "columns" in words or "#" in condition:  # DuckDB's ways to pick columns without naming them
        return _columns(game)
    return [name for name in _columns(game) if name in words or name == "game"]


@cache
def _connection_of(process: int, thread: int) -> duckdb.DuckDBPyConnection:
    return duckdb.connect(config=_SETTINGS)


def _relation(table: pa.Table) -> duckdb.DuckDBPyRelation:
    """Connecting takes as long as a chunk's query, so each worker does it once."""
    return _connection_of(os.getpid(), threading.get_ident()).from_arrow(table)


def matches(condition: str, table: pa.Table) -> Array:
    """Returns a flag for each row. Raises UsageError where the condition fails on a value."""
    try:
        flags = _relation(table).select(duckdb.SQLExpression(condition).alias("hit")).fetchnumpy()
    except duckdb.Error as error:
        raise UsageError(_explained(str(error))) from None
    return np.ma.filled(flags["hit"], False)


def json_lines(table: pa.Table) -> pa.ChunkedArray:
    """Returns a line of JSON for each row, with its line break."""
    lines = _relation(table).set_alias("hit").project("to_json(hit)::varchar || chr(10) as line")
    return pa.table(lines)["line"]
