"""Make the mend that a referee suggests."""

from __future__ import annotations

from azul_records.core.game import Patch
from azul_records.core.record import Document


def apply_patch(document: Document, patch: Patch) -> None:
    """Change a record's JSON in place, by a suggestion's patch."""
    for change in patch:
        value = _removed(document, change["from"]) if change["op"] == "move" else change.get("value")
        holder, key = _spot(document, change["path"])
        if change["op"] == "remove":
            _removed(document, change["path"])
        elif not isinstance(holder, list):
            holder[key] = value
        elif change["op"] == "replace":
            holder[int(key)] = value
        else:
            holder.insert(int(key), value)


def _spot(document: Document, path: str) -> tuple[Document | list[object], str]:
    """Returns the object or list that holds the value at a JSON pointer, and the value's key there."""
    *parents, key = path.split("/")[1:]
    holder: object = document
    for step in parents:
        assert isinstance(holder, dict | list)
        holder = holder[int(step)] if isinstance(holder, list) else holder[step]
    assert isinstance(holder, dict | list)
    return holder, key


def _removed(document: Document, path: str) -> object:
    holder, key = _spot(document, path)
    return holder.pop(int(key)) if isinstance(holder, list) else holder.pop(key)
