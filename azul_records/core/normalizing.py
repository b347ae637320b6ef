"""A document in the schema's spelling. What the format has no place for is set aside, with a warning."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from azul_records.core import values
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.problems import Problem
from azul_records.core.record import BETWEEN_MOVES, MARKS, Document, Stray
from azul_records.core.tiles import Colors
from azul_records.core.words import did_you_mean, listed, quoted

Path = tuple[str | int, ...]
Reader = Callable[[object], object]
# How to read a value: a function; a list of one shape, for a list of such values; or a dict, for an object.
Shape: TypeAlias = "Reader | Sequence[Shape] | Mapping[str, Shape]"
NO_STEP = 'An object in a side line needs a "move", or else a "scoring", a "deal" or a "result".'
_MOST_HINTS = 100
_MOST_CLAIMED = 1000


def pointer_to(path: Path) -> str:
    """Returns a path as a JSON pointer."""
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


@dataclass(frozen=True)
class Spelling:
    """What a game's records have beyond those of every game.

    `rules` has, by key, the words that are allowed, or else a function that reads the value.
    """

    move: Callable[[str], str]  # from a move as it was typed to its right spelling
    is_move: Callable[[str], object]
    move_form: str  # a sentence on how a move is written
    colors: Colors
    of_round: Mapping[str, Shape]
    of_record: Mapping[str, Shape] = field(default_factory=dict)
    of_move: Mapping[str, Shape] = field(default_factory=dict)
    rules: Mapping[str, Collection[str] | Reader] = field(default_factory=dict)
    factory_counts: tuple[int, ...] = (5, 7, 9)
    other_headings: Mapping[str, str] = field(default_factory=dict)  # by what players call a field, its key


class _NotVariations(Exception):
    """Side lines that cannot be read; the argument says why."""


def unsupported(key: str, what: str, word: object, known: Collection[str]) -> RecordError:
    """Returns the error for a value under `rules` that this version does not know."""
    hint = did_you_mean(word, known) if isinstance(word, str) else ""
    if not hint and 0 < len(known) < 10:
        hint = f" This version knows {listed(known)}."
    message = f"The {what} {quoted(word)} is not supported.{hint}"
    return unreadable(message, "unsupported", pointer=pointer_to(("rules", key)))


class Normalizer:
    """Reads one document. `first_round` is the number of the first entry of its rounds."""

    def __init__(self, spelling: Spelling, heaps_key: str, first_round: int):
        self.strays: list[Stray] = []
        self._spelling = spelling
        self._heaps_key = heaps_key
        self._first_round = first_round
        notes: dict[str, Shape] = {
            "seconds": values.seconds,
            "comment": values.text,
            "meta": values.meta,
            "review": values.meta,
            "mark": values.mark,
        }
        self._of_move: dict[str, Shape] = {
            "move": self._spelled,
            "player": values.whole_number,
            **spelling.of_move,
            **notes,
        }
        self._of_side_step: dict[str, Shape] = {**self._of_move, **dict.fromkeys(BETWEEN_MOVES, values.as_it_is)}

    def record(self, document: Document) -> Document:
        """Returns the document, normalized. Raises RecordError for rules that are not supported."""
        numbers = [values.whole_number]
        of_round: dict[str, Shape] = {
            "first": values.whole_number,
            self._heaps_key: [values.letters],
            **self._spelling.of_round,
        }
        shape: dict[str, Shape] = {
            **dict.fromkeys(("$schema", "id", "event", "source", "comment"), values.text),
            "format": values.word,
            "date": values.date,
            "players": [{"name": values.name, "rating": values.number, "meta": values.meta}],
            "rules": self._rules,
            **self._spelling.of_record,
            "start": values.as_it_is,
            "rounds": [{**of_round, "moves": [self._of_move], "scores": numbers, "comment": values.text}],
            "result": {"ending": values.word, "scores": numbers, "bonuses": numbers, "winners": numbers},
            "meta": values.meta,
        }
        return self._object(shape, document, ())

    def _read(self, shape: Shape, value: object, path: Path) -> object:
        if callable(shape):
            return shape(value)
        if isinstance(shape, Sequence):
            if not isinstance(value, list | tuple):
                return value
            return [self._read(shape[0], item, (*path, index)) for index, item in enumerate(value)]
        if isinstance(value, dict):
            return self._object(shape, value, path)
        if "move" in shape:
            return self._move_text(value)
        return values.name(value) if "name" in shape else value

    def _object(self, shape: Mapping[str, Shape], value: Document, path: Path) -> Document:
        known: Document = {}
        for key, item in value.items():
            place = (*path, key)
            if key == "variations" and "move" in shape:
                known[key] = None if item is None else self._variations(item, place)
            elif key not in shape:
                self._set_aside_unknown(place, item, [*shape, "variations"] if "move" in shape else shape)
            elif item is not None:
                try:
                    known[key] = self._read(shape[key], item, place)
                except values.NotMetadata as wanted:
                    message = f"{quoted(key)} is {quoted(item)}, but should be {wanted}. It is not used."
                    self._set_aside(place, item, "bad-metadata", message)
        return known

    def _set_aside_unknown(self, path: Path, value: object, known: Collection[str]) -> None:
        key = str(path[-1])
        hint = did_you_mean(key, known) if len(self.strays) < _MOST_HINTS else ""
        hint = hint or ' Data of your own can go under "meta".'
        self._set_aside(path, value, "unknown-key", f"The key {quoted(key)} is not checked.{hint}")

    def _set_aside(self, path: Path, value: object, code: str, message: str) -> None:
        indices = [step for step in path if isinstance(step, int)] if path[0] == "rounds" else []
        round_number = indices[0] + self._first_round if indices else None
        move_number = indices[1] + 1 if len(indices) > 1 else None
        self.strays.append(Stray(path, value, Problem(code, message, round_number, move_number, pointer_to(path))))

    def _spelled(self, value: object) -> object:
        return self._spelling.move(value) if isinstance(value, str) else value

    def _move_text(self, value: object) -> object:
        """Returns a move written as a string. One with a mark, such as "3Y2!", becomes an object."""
        text = self._spelled(value)
        if not isinstance(text, str):
            return text
        move = text.rstrip("!?")
        if text[len(move) :] in MARKS and self._spelling.is_move(move):
            return {"move": move, "mark": text[len(move) :]}
        return text

    def _variations(self, value: object, path: Path) -> object:
        """Returns the side lines, or None where they had to be set aside, whole."""
        earlier_strays = len(self.strays)
        try:
            if not isinstance(value, list) or not all(isinstance(line, list) for line in value):
                raise _NotVariations('"variations" should be a list of side lines, each a list of moves.')
            lines = [
                [self._read(self._of_side_step, step, (*path, index, place)) for place, step in enumerate(line)]
                for index, line in enumerate(value)
            ]
            for line in lines:
                for move in line:
                    self._check_side_move(move)
        except _NotVariations as fault:
            del self.strays[earlier_strays:]
            self._set_aside(path, value, "bad-variation", f"{fault} This move's side lines are kept, but not used.")
            return None
        return lines

    def _check_side_move(self, move: object) -> None:
        """Raises _NotVariations unless this is a move or a step between moves. Its own side lines have been checked."""
        details: Document = move if isinstance(move, dict) else {"move": move}
        text = details.get("move")
        for key in BETWEEN_MOVES:
            if not isinstance(details.get(key, {}), dict):
                raise _NotVariations(f"In a side line, {quoted(key)} should be an object.")
        if text is None and isinstance(move, dict):
            if not move.keys() & {*BETWEEN_MOVES, "meta"}:
                raise _NotVariations(NO_STEP)
        elif not isinstance(text, str) or not self._spelling.is_move(text):
            raise _NotVariations(f"In a side line, {quoted(text)} is not a move. {self._spelling.move_form}")
        for key, claim in details.items():
            if self._of_move.get(key) is not values.whole_number:
                continue
            if type(claim) is not int or not (claim >= 1 if key == "player" else 0 <= claim <= _MOST_CLAIMED):
                raise _NotVariations(f"In a side line, {text} cannot have {quoted(claim)} as its {key}.")

    def _rules(self, value: object) -> object:
        if not isinstance(value, dict):
            return value
        known = self._spelling.rules
        rules = {}
        for key, item in value.items():
            if item is None:
                continue
            if key not in known:
                raise unsupported(key, "rule", key, known)
            allowed = known[key]
            if callable(allowed):
                rules[key] = allowed(item)
            elif key == "quirks":
                rules[key] = _quirks(item, allowed)
            else:
                rules[key] = _one_of(key, key, item, allowed)
        return rules


def _one_of(key: str, what: str, value: object, allowed: Collection[str]) -> str:
    word = values.word(value)
    if not isinstance(word, str) or word not in allowed:
        raise unsupported(key, what, word, allowed)
    return word


def _quirks(value: object, allowed: Collection[str]) -> object:
    if not isinstance(value, str | list):
        return value
    return [_one_of("quirks", "quirk", quirk, allowed) for quirk in ([value] if isinstance(value, str) else value)]
