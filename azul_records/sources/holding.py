"""Whether one record has all that another has, so that the other may go."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from azul_records.core.record import Record, entry_of
from azul_records.core.review import MoveReview
from azul_records.core.words import counted, listed, printable
from azul_records.core.writing import to_document

_OF_A_REVIEW = (*MoveReview.__struct_fields__, "game")


def holds(new: Record, old: Record, *, reviews_anew: bool = False) -> bool:
    """Returns whether the new record has all that the old one has; with `reviews_anew`, all but its reviews."""
    return new == old or _has_all(to_document(new), to_document(old), reviews_anew)


def _has_all(new: object, old: object, reviews_anew: bool) -> bool:
    if isinstance(old, list) and isinstance(new, list):
        pairs = zip(new, old, strict=False)
        return len(new) >= len(old) and all(_has_all(*pair, reviews_anew) for pair in pairs)
    if isinstance(old, str) and isinstance(new, dict):  # a move or a player that has gained details
        return old in (new.get("move"), new.get("name"))
    if not isinstance(old, dict):
        return old is None or bool(new == old)
    if isinstance(new, str):
        new = {"move": new, "name": new}
    if not isinstance(new, dict):
        return False
    if reviews_anew and "move" in old and isinstance(old.get("review"), dict):
        added = {key: value for key, value in old["review"].items() if key not in _OF_A_REVIEW}
        old = {**old, "review": added or None}
    return all(_has_all(new.get(key), value, reviews_anew) for key, value in old.items())


def _moves(record: Record) -> tuple[str, ...]:
    return tuple(entry_of(move).move for round_ in record.rounds for move in round_.moves)


def not_held(olds: Sequence[Record], new_games: Iterable[Record], *, reviews_anew: bool) -> list[int]:
    """Returns, in order, the indices of the old records that no new one holds."""
    by_moves: dict[tuple[str, ...], list[int]] = {}
    for index, old in enumerate(olds):
        by_moves.setdefault(_moves(old), []).append(index)
    lengths = set(map(len, by_moves))
    for new in new_games:
        moves = _moves(new)
        for beginning in {moves[:length] for length in lengths} & by_moves.keys():  # a game may have gone on
            waiting = by_moves[beginning]
            waiting[:] = [index for index in waiting if not holds(new, olds[index], reviews_anew=reviews_anew)]
    return sorted(index for waiting in by_moves.values() for index in waiting)


def describe_loss(old: Record, number: int, new_games: Iterable[Record]) -> str:
    """Returns what a file with this game would lose, as the words after the file's name."""
    game = f"game {number} ({printable(listed(old.names))})"
    alike = (new for new in new_games if _first_deal(new) == _first_deal(old))
    likest = max(alike, key=lambda new: (_moves_in_common(new, old), new.names == old.names), default=None)
    common = _moves_in_common(likest, old) if likest else 0
    if likest is None or not common:
        return f"holds {game}, which would be lost"
    if common < len(_moves(old)):
        return f"holds {game}, and the new one has only its first {counted(common, 'move')}"
    if likest.names != old.names:
        return f"holds {game}, whose players would become {printable(listed(likest.names))}"
    if holds(likest, old, reviews_anew=True):
        return f"has a review of {game}, which would be lost"
    return f"has comments, side lines or other details of {game} that would be lost"


def _first_deal(record: Record) -> object:
    return record.rounds[0].heaps if record.rounds else None


def _moves_in_common(one: Record, other: Record) -> int:
    common = 0
    for move, other_move in zip(_moves(one), _moves(other), strict=False):
        if move != other_move:
            break
        common += 1
    return common
