"""Whether a text is exactly one SQL condition. DuckDB alone would take `lead > 0 took_marker` for a named column."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

import duckdb

from azul_records.core.errors import UsageError
from azul_records.core.record import Document
from azul_records.core.words import printable, quoted, width_of

_OPENING = "select 1 where "
_JOINTS = ("CONJUNCTION_AND", "CONJUNCTION_OR", "OPERATOR_NOT")
_CHAIN = re.compile(r"[<>=]+(?:(?!\b(?:and|or)\b)[^<>=])+?(!?[<>=])", re.IGNORECASE)


class Clause(NamedTuple):
    """What stands beside "and", "or" or "not". `sql` has its type, and `place` is its index in the condition."""

    sql: str
    place: int


def refusal(condition: str, place: int, message: str) -> UsageError:
    """Returns an error whose notes show the condition, and point at a character of it."""
    one_line = re.sub(r"\s", " ", condition)
    error = UsageError(message)
    error.add_note(f"  {printable(one_line)}")
    error.add_note("  " + " " * width_of(printable(one_line[:place])) + "^")
    return error


def clauses_of(condition: str, connection: duckdb.DuckDBPyConnection) -> list[Clause]:
    """Returns the clauses of a condition. Raises UsageError, pointing at the place, unless it is one expression."""
    # Brackets shut out the rest of a query, such as "order by". The text must also stand without, or `a) or (b` would.
    _parsed(condition, f"{_OPENING}(", "\n)", connection)
    query = _parsed(condition, _OPENING, "", connection)
    select = query["statements"][0]["node"]
    whole = select["where_clause"]
    clauses = []
    for node in _joined_in(whole):
        select["where_clause"] = node
        (sql,) = connection.execute("select json_deserialize_sql(?::json)", [json.dumps(query)]).fetchall()[0]
        clauses.append(Clause(sql[len(_OPENING) :], node["query_location"] - len(_OPENING)))
    return clauses


def _joined_in(node: Document) -> Iterator[Document]:
    if node["type"] not in _JOINTS:
        yield node
        return
    for child in node["children"]:
        yield from _joined_in(child)


def _parsed(condition: str, before: str, after: str, connection: duckdb.DuckDBPyConnection) -> Document:
    # DuckDB counts places in bytes.
    stand_in = re.sub(r"[^\0-\x7f]", lambda wide: " " if wide[0].isspace() else "_", condition)
    (text,) = connection.execute("select json_serialize_sql(?::varchar)", [before + stand_in + after]).fetchall()[0]
    query: Document = json.loads(text)
    if not query["error"]:
        return query
    if "position" in query:
        place = min(max(0, int(query["position"]) - len(before)), len(condition))
    elif chain := _CHAIN.search(condition):
        place = chain.start(1)
    else:
        place = 0
    raise refusal(condition, place, f"The condition cannot be read: {_cause(condition, place)}")


def _cause(condition: str, place: int) -> str:
    rest = condition[place:].strip()
    if not rest:
        return "it breaks off, or a bracket is still open."
    word = rest.split()[0]
    if word[0] in "<>=!" and _CHAIN.search(condition):
        return "it compares twice in a row. Write such as 0 < lead and lead < 5."
    if not condition[:place].strip():
        return f"it cannot begin with {quoted(word)}. Give only what would follow WHERE."
    if word[0] in "'\"" and rest.count(word[0]) % 2:
        return "a quote is never closed."
    if word[0] == ")":
        return 'this ")" closes no bracket, or something is missing before it.'
    return f'{quoted(word)} does not fit here. Is "and" or "or" missing? Those are the words that join conditions.'
