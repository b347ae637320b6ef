"""Accept more than the schema does, wherever there is only one meaning."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from azul_records.core.dates import as_iso
from azul_records.core.errors import unreadable
from azul_records.core.problems import Problem
from azul_records.core.words import did_you_mean, listed, quoted
from azul_records.games.classic.notation.record import MARKS, MoveEntry, Rules, Stray
from azul_records.games.classic.notation.start import first_round
from azul_records.games.classic.rules.moves import MOVE_FORM, MOVES
from azul_records.games.classic.rules.ruleset import QUIRKS, WALLS
from azul_records.games.classic.rules.tiles import COLORS

Path = tuple[str | int, ...]
Reader = Callable[[Any, Path], Any]

_LATER = "This version covers the base game on the standard and the gray wall."


class _NotMetadata(Exception):
    """An optional value is of no use; the argument says what it should be."""


class _NotVariations(Exception):
    """Side lines that cannot be read; the argument says why."""


def pointer_to(path: Path) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


def whole_number(value: Any, path: Path = ()) -> Any:
    """12 for 12.0 or "12". Anything else comes back as it is, for the schema to explain."""
    if isinstance(value, str) and re.fullmatch(r"[+\-−]?[0-9]{1,18}([.,]0{1,2})?", value.strip()):
        return int(re.split("[.,]", value.strip().replace("−", "-"))[0])
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _letters(value: Any, path: Path) -> Any:
    return "".join(value.split()).upper() if isinstance(value, str) else value


def _word(value: Any, path: Path) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _name(value: Any, path: Path) -> Any:
    return str(value) if type(value) is int else value


def _text(value: Any, path: Path) -> str:
    if not isinstance(value := _name(value, path), str):
        raise _NotMetadata("text")
    return value


def _date(value: Any, path: Path) -> str:
    if not isinstance(value, str) or not (iso := as_iso(value)):
        raise _NotMetadata("a date with one meaning, such as 2026-03-14")
    return iso


def _number(value: Any, path: Path) -> int | float:
    if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,15}(\.[0-9]+)?\s*", value):
        value = whole_number(float(value))
    if type(value) not in (int, float) or not abs(value) < math.inf:
        raise _NotMetadata("a number")
    return value  # type: ignore[no-any-return]


def _seconds(value: Any, path: Path) -> float:
    if not 0 <= (number := _number(value, path)) < 1e300:
        raise _NotMetadata("a number of seconds, 0 or more")
    return number


def _meta(value: Any, path: Path) -> Any:
    if not isinstance(value, dict):
        raise _NotMetadata("an object")
    try:
        json.dumps(value, allow_nan=False)
    except ValueError:
        raise _NotMetadata("JSON, which has no NaN or Infinity") from None
    return value


def _mark(value: Any, path: Path) -> str:
    if not isinstance(value, str) or value.strip() not in MARKS:
        raise _NotMetadata(listed(MARKS, "or"))
    return value.strip()


def _move_text(value: Any, path: Path) -> Any:
    """A move written as a string. One with a mark, such as "3Y2!", becomes an object."""
    text = _letters(value, path)
    if isinstance(text, str) and text[:3] in MOVES and text[3:] in MARKS:
        return {"move": text[:3], "mark": text[3:]}
    return text


def _check_side_move(move: Any) -> None:
    """Raises _NotVariations unless this is a move. Its own side lines have been checked."""
    text = move.get("move") if isinstance(move, dict) else move
    if not isinstance(text, str) or text not in MOVES:
        raise _NotVariations(f"In a side line, {quoted(text)} is not a move. {MOVE_FORM}")
    for key in ("player", "count", "to_floor") if isinstance(move, dict) else ():
        try:
            msgspec.convert({"move": text, key: move.get(key)}, MoveEntry)
        except msgspec.ValidationError:
            raise _NotVariations(f"In a side line, {text} cannot have {quoted(move[key])} as its {key}.") from None


def _each(read: Reader) -> Reader:
    def read_list(value: Any, path: Path) -> Any:
        if not isinstance(value, list | tuple):
            return value
        return [read(item, (*path, index)) for index, item in enumerate(value)]

    return read_list


def _by_color(value: Any, path: Path) -> Any:
    if not isinstance(value, dict):
        return whole_number(value)
    return {(key if key.upper() in value else key.upper()): whole_number(count) for key, count in value.items()}


def _rules(value: Any, path: Path) -> Any:
    if not isinstance(value, dict):
        return value
    rules = {key: item for key, item in value.items() if item is not None}

    def refuse(key: str, what: str, word: object, known: Any) -> Exception:
        hint = did_you_mean(word, known) if isinstance(word, str) else ""
        message = f"The {what} {quoted(word)} is not supported.{hint} {_LATER}"
        return unreadable(message, "unsupported", pointer=pointer_to((*path, key)))

    for key in rules:
        if key not in Rules.__struct_fields__:
            raise refuse(key, "rule", key, Rules.__struct_fields__)
    if "lost_tiles" in rules:
        rules["lost_tiles"] = whole_number(rules["lost_tiles"])
    if "wall" in rules:
        rules["wall"] = "gray" if (wall := _word(rules["wall"], path)) == "grey" else wall
        if rules["wall"] not in WALLS:
            raise refuse("wall", "wall", rules["wall"], WALLS)
    if isinstance(rules.get("tiles"), dict):
        rules["tiles"] = _by_color(rules["tiles"], path)
        for color in sorted(rules["tiles"].keys() - set(COLORS)):
            raise refuse("tiles", "tile color", color, ())
    if isinstance(quirks := rules.get("quirks"), str | list):
        rules["quirks"] = [_word(quirk, path) for quirk in ([quirks] if isinstance(quirks, str) else quirks)]
        for quirk in rules["quirks"]:
            if not isinstance(quirk, str) or quirk not in QUIRKS:
                raise refuse("quirks", "quirk", quirk, QUIRKS)
    return rules


def normalize(document: dict[str, Any]) -> tuple[dict[str, Any], list[Stray]]:
    """The document in the schema's spelling, and what had to be set aside. Raises RecordError for a variant."""
    strays: list[Stray] = []

    def set_aside(path: Path, value: Any, code: str, message: str) -> None:
        indices = [step for step in path if isinstance(step, int)] if path[0] == "rounds" else []
        round_number = indices[0] + first_round(document.get("start")) if indices else None
        move_number = indices[1] + 1 if len(indices) > 1 else None
        strays.append(Stray(path, value, Problem(code, message, round_number, move_number, pointer_to(path))))

    def variations(value: Any, path: Path) -> Any:
        """The side lines, or None where they had to be set aside, whole."""
        earlier_strays = len(strays)
        try:
            if not isinstance(value, list) or not all(isinstance(line, list) for line in value):
                raise _NotVariations('"variations" should be a list of side lines, such as [["4B4", "1R2"], ["CRF"]].')
            lines = _each(_each(move))(value, path)
            for line in lines:
                for side_move in line:
                    _check_side_move(side_move)
        except _NotVariations as fault:
            del strays[earlier_strays:]
            set_aside(path, value, "bad-variation", f"{fault} This move's side lines are kept, but not used.")
            return None
        return lines

    def fields(readers: Mapping[str, Reader], otherwise: Reader = lambda value, path: value) -> Reader:
        def read_object(value: Any, path: Path) -> Any:
            if not isinstance(value, dict):
                return otherwise(value, path)
            known = {}
            for key, item in value.items():
                if key not in readers:
                    hint = did_you_mean(key, readers) if len(strays) < 100 else ""
                    hint = hint or ' Data of your own can go under "meta".'
                    set_aside((*path, key), item, "unknown-key", f"The key {quoted(key)} is not checked.{hint}")
                elif item is not None:
                    try:
                        known[key] = readers[key](item, (*path, key))
                    except _NotMetadata as wanted:
                        message = f"{quoted(key)} is {quoted(item)}, but should be {wanted}. It is not used."
                        set_aside((*path, key), item, "bad-metadata", message)
            return known

        return read_object

    numbers = _each(whole_number)
    claims = dict.fromkeys(("player", "count", "to_floor"), whole_number)
    notes = {"seconds": _seconds, "comment": _text, "meta": _meta, "review": _meta, "mark": _mark}
    move = fields({"move": _letters, **claims, **notes, "variations": variations}, _move_text)
    round_readers = {"first": whole_number, "factories": _each(_letters), "bag": _by_color, "lid": _by_color}
    round_ = fields(
        {**round_readers, "moves": _each(move), "columns": _each(numbers), "scores": numbers, "comment": _text}
    )
    record = fields(
        {
            **dict.fromkeys(("$schema", "id", "event", "source", "comment"), _text),
            "format": _word,
            "date": _date,
            "players": _each(fields({"name": _name, "rating": _number, "meta": _meta}, _name)),
            "rules": _rules,
            "start": lambda value, path: value,
            "rounds": _each(round_),
            "result": fields({"ending": _word, "scores": numbers, "bonuses": numbers, "winners": numbers}),
            "meta": _meta,
        }
    )
    return record(document, ()), strays
