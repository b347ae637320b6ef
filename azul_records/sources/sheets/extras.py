"""What a score sheet or a move list has no place for travels beside it, as JSON pointers with their values."""

from __future__ import annotations

import json

from azul_records.core import limits
from azul_records.core.errors import unreadable
from azul_records.core.normalizing import Path, pointer_to
from azul_records.core.record import Document, Record
from azul_records.core.words import quoted
from azul_records.core.writing import to_document


def expanded(record: Record) -> Document:
    """Returns the record as JSON, with every move an object."""
    document = to_document(record)
    for round_ in document["rounds"]:
        round_["moves"] = [{"move": move} if isinstance(move, str) else move for move in round_["moves"]]
    return document


def collapsed(document: Document) -> Document:
    """Returns the reverse of `expanded`: a move with no details becomes a string."""
    for round_ in document["rounds"] if isinstance(document.get("rounds"), list) else []:
        if isinstance(round_, dict) and isinstance(round_.get("moves"), list):
            round_["moves"] = [m["move"] if isinstance(m, dict) and list(m) == ["move"] else m for m in round_["moves"]]
    return document


def extras_text(read_back: Document, wanted: Document, first: Document | None = None) -> str:
    """Returns what must be set in `read_back` to make it `wanted`, starting with `first`; empty where nothing."""
    for pointer, value in (first or {}).items():
        _set(read_back, pointer, value)
    changes = {**(first or {}), **_differences(read_back, wanted, ())}
    return json.dumps(changes) if changes else ""


def _differences(have: object, wanted: object, path: Path) -> Document:
    pairs: list[tuple[str | int, object, object]]
    if isinstance(have, dict) and isinstance(wanted, dict) and path[-1:] not in (("meta",), ("review",)):
        pairs = [(key, have.get(key), wanted.get(key)) for key in {**wanted, **have}]
    elif isinstance(have, list) and isinstance(wanted, list) and len(have) == len(wanted):
        pairs = [(index, have[index], wanted[index]) for index in range(len(have))]
    else:
        return {} if have == wanted else {pointer_to(path): wanted}
    return {at: value for key, old, new in pairs for at, value in _differences(old, new, (*path, key)).items()}


def start_in(text: str) -> object:
    """Returns the `start` that the extra data sets, if any. Faults are left to `apply_extras`."""
    if "/start" not in text:
        return None
    try:
        return dict(json.loads(text)).get("/start")
    except (ValueError, TypeError, RecursionError):
        return None


def apply_extras(document: Document, text: str, line: int) -> None:
    """Make the changes of an `Extra:` line in place. Raises RecordError for one that cannot be made."""
    try:
        changes = dict(json.loads(text))
    except (ValueError, TypeError, RecursionError):
        raise unreadable("The extra data is not a JSON object of pointers and values.", line=line) from None
    limits.check_parsed(changes, line)
    for pointer, value in changes.items():
        try:
            _set(document, pointer, value)
        except (LookupError, ValueError, AttributeError):
            raise unreadable(f"The extra data points at {quoted(pointer)}, which this game lacks.", line=line) from None


def _set(document: Document, pointer: str, value: object) -> None:
    """Null removes a key. On the way to it, "*" stands for every item of a list."""
    *steps, last = (step.replace("~1", "/").replace("~0", "~") for step in pointer.split("/")[1:])
    parents: list[object] = [document]
    for step in steps:
        parents = [child for parent in parents for child in _children(parent, step)]
    for parent in parents:
        if isinstance(parent, list):
            parent[int(last)] = value
        elif not isinstance(parent, dict):
            raise LookupError(last)
        elif value is None:
            parent.pop(last, None)
        else:
            parent[last] = value


def _children(parent: object, step: str) -> list[object]:
    if isinstance(parent, dict):
        return [parent[step]]
    if isinstance(parent, list):
        return parent if step == "*" else [parent[int(step)]]
    raise LookupError(step)
