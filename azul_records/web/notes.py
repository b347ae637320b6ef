"""What the board keeps in a record, under one key of its `meta`, so that the file stays an ordinary record."""

from __future__ import annotations

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from azul_records.core.record import AnyRecord
from azul_records.web.refusals import Refusal

KEY = "azul-board/1"
Document = dict[str, Any]
Level = Literal["beginner", "casual", "club", "strong"]


class Notes(Struct, frozen=True, omit_defaults=True):
    """`dealing` and `columns` are the steps so far of a deal, and of a gray wall's tiling, that is not yet whole."""

    mode: Literal["record", "play"] | None = None
    seat: int = 1  # the person's, in a game against the engine
    level: Level = "casual"
    dealing: Annotated[str, Meta(pattern="^[BYRKW]{0,36}$")] = ""
    columns: tuple[int, ...] = ()
    copy_of: str | None = None  # the digest of a game in a file that is not ours to write


def notes_of(game: AnyRecord | Document) -> Notes:
    """Returns the board's notes, or empty ones where there are none that can be read."""
    meta = game.meta if isinstance(game, AnyRecord) else game.get("meta")
    try:
        return msgspec.convert(meta[KEY], Notes) if isinstance(meta, dict) and KEY in meta else Notes()
    except msgspec.ValidationError:
        return Notes()


def set_notes(document: Document, **changes: Any) -> None:
    """Change some notes. A `meta` that is no object is the user's: it raises Refusal where a step needs it."""
    notes = msgspec.to_builtins(msgspec.structs.replace(notes_of(document), **changes))
    meta = document.setdefault("meta", {})
    if not isinstance(meta, dict):
        if notes.keys() - {"copy_of"}:
            raise Refusal('This record\'s "meta" is not an object, so the board cannot keep this step in it.')
        return
    meta.pop(KEY, None)
    if notes:
        meta[KEY] = notes
    if not meta:
        del document["meta"]
