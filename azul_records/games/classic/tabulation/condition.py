"""A condition on the positions table, in DuckDB's SQL."""

from __future__ import annotations

import os
import re
import threading
from functools import cache, lru_cache

import duckdb
import numpy as np
import pyarrow as pa

from azul_records.core.errors import UsageError
from azul_records.core.review import GRADES, MISTAKE_KINDS
from azul_records.core.words import listed, nearest, printable, quoted
from azul_records.games.classic.rules.tiles import COLOR_NAMES
from azul_records.games.classic.tabulation.arrays import Array
from azul_records.games.classic.tabulation.columns import POSITION_SCHEMAS
from azul_records.games.classic.tabulation.condition_syntax import clauses_of, refusal

_SCHEMA = POSITION_SCHEMAS["positions"]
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
_REVIEW_COLUMNS = {"points_lost", "best_move", "grade", "mistake_kind", "exact", "win_chance", "chance_lost"}
_OPTIONS = {"date": "--since and --until", "rating": "--min-rating and --max-rating"}
_ONE_ROW = "A condition sees one position at a time. To count, join or compare rows, use export --positions."


def check(condition: str) -> None:
    """Raises UsageError, in plain words, unless this is exactly one true-or-false condition on one row."""
    if not condition.strip():
        raise UsageError(f"The condition is empty. Write one such as {_EXAMPLE}.")
    with duckdb.connect(config=_SETTINGS) as connection:
        try:
            clauses = clauses_of(condition, connection)
            rows = connection.from_arrow(_SCHEMA.empty_table())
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
            raise UsageError(_explained(str(error))) from None


def _explained(message: str) -> str:
    first_line = printable(re.sub(r"^[\w ]+ Error: ", "", message).partition("\n")[0]).rstrip(".!")
    if found := _MISSING_COLUMN.search(message):
        return _no_such_column(found[1])
    if re.search("aggregate|window function|Table with name|file system operations", message, re.IGNORECASE):
        return _ONE_ROW
    if message.startswith("Conversion Error"):
        return f"The condition compares text with a number. {_KINDS}"
    return f"The condition does not work: {first_line}."


def _no_such_column(name: str) -> str:
    sentences = [f"There is no column {quoted(name)}."]
    longer = [column for column in _SCHEMA.names if column.startswith(f"{name.lower()}_")]
    if name.upper() in COLOR_NAMES or name.lower() in ("best", "good", "inaccuracy", "mistake", "blunder", "forced"):
        sentences.append(f"Text goes in single quotes: '{printable(name)}'.")
    elif name.lower() in _OPTIONS:
        sentences.append(f"{_OPTIONS[name.lower()]} choose games by it.")
    elif close := longer[:1] or nearest(name, _SCHEMA.names, cutoff=0.5):
        sentences.append(f"Did you mean {quoted(close[0])}?")
    else:
        sentences.append("If it is text, put it in single quotes.")
    sentences.append("find --columns lists the columns.")
    return " ".join(sentences)


def hint_for_no_hits(condition: str) -> str:
    """Returns a sentence on a likely slip in a condition that matched nothing, or an empty one."""
    texts = {text.lower() for text in re.findall(r"'([^']*)'", condition)}
    if "color" in condition.lower() and texts & {*COLOR_NAMES.values(), *map(str.lower, COLOR_NAMES)}:
        letters = listed(f"'{letter}' for {name}" for letter, name in COLOR_NAMES.items())
        return f"Colors are capital letters: {letters}."
    written = set(re.findall(r"'([^']*)'", condition))
    for column, words in (("grade", GRADES), ("mistake_kind", MISTAKE_KINDS), ("taken_from", "123456789C")):
        if column in columns_of(condition) and written and written.isdisjoint(words):
            return f"{column} is {listed(map(repr, words), 'or')}."
    if _REVIEW_COLUMNS & set(columns_of(condition)):
        return "Grades and points lost are known only in reviewed games: review -o FILE saves them."
    return ""


@lru_cache(maxsize=8)
def columns_of(condition: str) -> list[str]:
    """Returns at least the columns that a condition reads, so that the others need not be computed."""
    words = set(re.findall(r"\w+", condition.lower()))
    if "columns" in words or "#" in condition:  # DuckDB's ways to pick columns without naming them
        return list(_SCHEMA.names)
    return [name for name in _SCHEMA.names if name in words or name == "game"]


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
