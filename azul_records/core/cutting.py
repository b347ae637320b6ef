"""The rest of a game, as a record of its own."""

from __future__ import annotations

from itertools import takewhile

from msgspec.structs import fields

from azul_records import games
from azul_records.core.notation import from_document
from azul_records.core.record import Record
from azul_records.core.writing import to_document


def from_move(record: Record, code: str, round_number: int, move_number: int, id: str) -> Record:
    """Returns the record from this move on. `code` is the position before it."""
    title = games.of(record)
    first_round = title.referee.starting_position(record).first_round
    document = to_document(record)  # so that unknown keys move along with their rounds and moves
    document.pop("setup", None)
    begun, *later = document["rounds"][round_number - first_round :]
    for of_the_deal in takewhile(lambda name: name != "moves", (field.name for field in fields(title.notation.round))):
        begun.pop(of_the_deal, None)
    begun["moves"] = begun["moves"][move_number - 1 :]
    first_move = begun["moves"][0]
    if isinstance(first_move, dict) and isinstance(first_move.get("review"), dict):
        first_move["review"].pop("deal_luck", None)  # it tells of the deal that is cut off
    return from_document({**document, "id": id, "start": code, "rounds": [begun, *later]})
