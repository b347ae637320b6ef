"""The games' JSON Schemas, and their complaints in plain words."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from azul_records.core.errors import RecordError, unreadable
from azul_records.core.normalizing import Path as Steps
from azul_records.core.normalizing import pointer_to
from azul_records.core.record import Document, Stray
from azul_records.core.words import did_you_mean, listed, nearest, quoted, sentence_case
from azul_records.core.writing import holder_of

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

_KINDS = {
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "array": "a list",
    "object": "an object",
    "boolean": "true or false",
}


def schema_text(format: str) -> str:
    """Returns the schema of a record format."""
    package = Path(__file__).parents[1]
    folder = package / "schemas"  # the wheel's copy
    if not folder.exists():
        folder = package.parent / "schemas"
    return (folder / f"{format.replace('/', '-')}.schema.json").read_text("utf-8")


@cache
def _validator(format: str) -> Draft202012Validator:
    from jsonschema import Draft202012Validator

    return Draft202012Validator(json.loads(schema_text(format)))


def explain(
    format: str,
    document: Document,
    is_round: Callable[[object], bool],
    strays: Sequence[Stray],
    first_round: int,
    fallback: Exception,
) -> RecordError:
    """Returns the first way in which `document` departs from its schema. `is_round` tells a faultless round."""
    narrow, round_index, move_index = _narrowed(document, is_round)
    error = next(_validator(format).iter_errors(narrow), None)
    if error is None:
        return unreadable(f"{fallback}.", "schema", pointer="")
    places: dict[Steps, int] = {("rounds",): round_index, ("rounds", 0, "moves"): move_index}
    return _fault(error, places, strays, first_round)


def check_spelling(format: str, document: Document, strays: Sequence[Stray], first_round: int) -> None:
    """Raises RecordError where a document that could be read departs from its schema, other than by its strays."""
    rest = deepcopy(document)
    for stray in strays:
        del holder_of(stray, rest)[str(stray.path[-1])]
    error = next(_validator(format).iter_errors(rest), None)
    if error is not None:
        problem = _fault(error, {}, (), first_round).problem
        message = f"{problem.message.rstrip()} Only --strict objects, and convert writes it as the schema has it."
        raise unreadable(message, "schema", pointer=problem.pointer)


def _fault(
    error: ValidationError, places: Mapping[Steps, int], strays: Sequence[Stray], first_round: int
) -> RecordError:
    """`places` has the true index in each list that was narrowed, by its path."""
    while error.context:  # a union: follow the branch of the value's own type
        fitting = [branch for branch in error.context if branch.validator != "type" or branch.relative_path]
        if not fitting:
            break
        error = fitting[0]
    path = tuple(error.absolute_path)
    path = tuple(places.get(path[:depth], step) for depth, step in enumerate(path))
    subject = _subject(path, first_round)
    return unreadable(_in_words(error, sentence_case(subject), path, strays), "schema", pointer=pointer_to(path))


def _narrowed(document: Document, is_round: Callable[[object], bool]) -> tuple[Document, int, int]:
    """With only its first faulty round and move, and their places: jsonschema would take long over the others."""
    if not isinstance(document.get("rounds"), list):
        return document, 0, 0
    round_index = _first_faulty(document["rounds"], is_round)
    move_index = 0
    rounds = document["rounds"][round_index : round_index + 1]
    if rounds and isinstance(rounds[0], dict) and isinstance(moves := rounds[0].get("moves"), list):
        move_index = _first_faulty(moves, lambda move: is_round({**rounds[0], "moves": [move]}))
        rounds = [{**rounds[0], "moves": moves[move_index : move_index + 1]}]
    return {**document, "rounds": rounds}, round_index, move_index


def _first_faulty(values: list[object], is_right: Callable[[object], bool]) -> int:
    return next((index for index, value in enumerate(values) if not is_right(value)), len(values))


def _subject(path: Steps, first_round_number: int) -> str:
    nouns = {"moves": "move", "players": "player", "factories": "factory", "piles": "pile"}
    parts: list[str] = []
    for before, step in zip(("", *path), path, strict=False):
        if not isinstance(step, int):
            parts.append(quoted(step))
        elif before == "rounds":
            parts[-1] = f"round {first_round_number + step}"
        elif before in nouns:
            parts[-1] = f"{nouns[str(before)]} {step + 1}"
        else:
            parts.append(f"entry {step + 1}")
    return " of ".join(reversed(parts)) or "the record"


def _in_words(error: ValidationError, subject: str, path: Steps, strays: Sequence[Stray]) -> str:
    rule = error.validator_value
    listing = [str(word) for word in (rule if isinstance(rule, list) else [rule]) if word is not None]
    found = error.instance
    about = error.schema.get("description", "") if isinstance(error.schema, Mapping) else ""
    if error.validator == "required" and isinstance(found, dict):
        missing = next(key for key in listing if key not in found)
        typed = nearest(missing, [str(stray.path[-1]) for stray in strays if stray.path[:-1] == path])
        return f"{subject} has no {quoted(missing)}." + (f" Is {quoted(typed[0])} meant to be it?" if typed else "")
    if error.validator == "minimum" and rule == 1 and found == 0:
        return f"{subject} is 0, but players count from 1, not from 0. Add 1 to every seat number."
    if error.validator in ("minimum", "maximum"):
        return (
            f"{subject} is {quoted(found)}, "
            f"but must be at {'least' if error.validator == 'minimum' else 'most'} {rule}."
        )
    if error.validator in ("minItems", "maxItems") and isinstance(found, list):
        return f"{subject} has {len(found)} {'entry' if len(found) == 1 else 'entries'}. {about}"
    if error.validator == "enum":
        hint = did_you_mean(found, listing) if isinstance(found, str) else ""
        return f"{subject} is {quoted(found)}, but must be {listed(map(quoted, listing), 'or')}.{hint}"
    if error.validator in ("type", "anyOf"):
        kinds = [str(branch.validator_value) for branch in error.context] if error.context else listing
        is_field = bool(path) and isinstance(path[-1], str)  # there null only leaves it out
        words = [_KINDS.get(kind, kind) for kind in kinds if not (is_field and kind == "null")]
        return f"{subject} is {quoted(found)}, but must be {listed(words, 'or')}."
    if error.validator == "pattern" and "0" in str(found)[:3]:
        about += " Factories and lines count from 1, not from 0."
    return f"{subject} is {quoted(found)}. {about}"
