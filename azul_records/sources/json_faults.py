"""Why some text is not JSON: line, column and cause."""

from __future__ import annotations

import json
import re

from azul_records.core import limits
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.words import quoted

_CUT_OFF = "The game is cut off before its end."


def is_cut_off(error: RecordError) -> bool:
    """Returns whether an error says that JSON ends too soon."""
    return error.problem.message.endswith(_CUT_OFF)


def explain_json(text: str, line: int = 1, column: int = 1) -> RecordError:
    """Returns the fault in `text`, which starts at that line and column of its file."""
    text = text.rstrip()
    try:
        json.loads(text)
    except RecursionError:
        return limits.too_deep(line)
    except json.JSONDecodeError as error:
        if _ends_too_soon(text, error):
            return unreadable(_CUT_OFF, line=line)
        column = error.colno + (column - 1 if error.lineno == 1 else 0)
        return unreadable(f"Broken JSON at column {column}: {_cause(text, error)}.", line=line + error.lineno - 1)
    except ValueError:
        return unreadable("A number is too long to read.", "limit", line=line)
    return unreadable(f"{quoted(text)} is not a game: a game is a JSON object.", line=line)


def _ends_too_soon(text: str, error: json.JSONDecodeError) -> bool:
    if error.msg.startswith("Unterminated string"):
        return True
    rest = text[error.pos : error.pos + 8]
    partial_word = any(word.startswith(rest) for word in ("true", "false", "null", "-", ".", "e"))
    return text.startswith(("{", "[")) and (partial_word or bool(re.fullmatch(r"\\?u[0-9a-fA-F]{0,4}", rest)))


def _cause(text: str, error: json.JSONDecodeError) -> str:
    rest = text[error.pos : error.pos + 30]
    if "trailing comma" in error.msg or (rest.startswith(("]", "}")) and text[: error.pos].rstrip().endswith(",")):
        return "a trailing comma, which JSON does not allow"
    if rest.startswith(("//", "/*", "#")):
        return 'a comment, which JSON does not allow (use a "comment" field)'
    if rest.startswith(("'", "“", "”")):
        return 'text must stand in straight double quotes (")'
    if rest.startswith(("None", "True", "False")):
        return "this is Python's spelling; JSON has null, true and false"
    if error.msg.startswith("Invalid control"):
        return "a line break or control character inside a string (is a closing quote missing?)"
    return f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}, but found {quoted(rest.partition(chr(10))[0])}"
