"""The rest of a game, as a record of its own."""

from __future__ import annotations

from azul_records.core.notation import from_document
from azul_records.core.writing import to_document
from azul_records.games.classic.notation.record import Record
from azul_records.games.classic.notation.start import first_round


def from_move(record: Record, code: str, round_number: int, move_number: int, id: str) -> Record:
    """Returns the record from this move on. `code` is the position before it."""
    document = to_document(record)  # so that unknown keys move along with their rounds and moves
    begun, *later = document["rounds"][round_number - first_round(record.start) :]
    begun = {key: value for key, value in begun.items() if key not in ("first", "factories", "bag", "lid")}
    begun["moves"] = begun["moves"][move_number - 1 :]
    first_move = begun["moves"][0]
    if isinstance(first_move, dict) and isinstance(first_move.get("review"), dict):
        first_move["review"].pop("deal_luck", None)  # it tells of the deal that is cut off
    cut = from_document({**document, "id": id, "start": code, "rounds": [begun, *later]})
    assert isinstance(cut, Record)
    return cut
