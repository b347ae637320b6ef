"""A game's own fields, of its rules, its set-up and its rounds, as text. Each one's type says how it is written."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from msgspec import inspect

from azul_records import games
from azul_records.core.handwriting import Handwriting
from azul_records.core.problems import Problem
from azul_records.core.record import Document
from azul_records.core.words import printable
from azul_records.sources.sheets.words import NOTHING, leading_name, number_in

ROUNDS = "rounds"
LONGEST = 2000  # characters of one field on a sheet
_OF_EVERY_ROUND = ("first", "factories", "moves", "scores", "comment")
_ITEM = re.compile(r'"[^"]*"|[^\s,;]+')
_PAIR = re.compile(r"([^\s,;:=/]+)[\s:=]+([^\s,;:=/]+)")
_SEAT = re.compile(r"(?:player\s*|seat\s*)?([1-4])\s*:(?!\S)", re.IGNORECASE)
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


class Form(Enum):
    ONE = auto()  # Side: A
    LIST = auto()  # Goals: edge corners rows; or Piles: G1 G6, B3 B4
    BY_SEAT = auto()  # Tiling: 1:4 2:2 / 1:3
    PAIRS = auto()  # Special: 1 spread, 4 plus-W
    OTHER = auto()  # is read as text, and written as extra data


@dataclass(frozen=True)
class Field:
    """`holder` is the record's key that it stands under, and `item` the type of each word of its value."""

    name: str
    holder: str
    form: Form
    item: inspect.Type
    is_required: bool
    follows_moves: bool
    handwriting: Handwriting

    @property
    def heading(self) -> str:
        return self.name.replace("_", " ").capitalize()

    @property
    def choices(self) -> list[str]:
        """The words, in lower case, where its value is one of a few."""
        if self.form is Form.ONE and isinstance(self.item, inspect.LiteralType):
            return [str(word).lower() for word in self.item.values]
        return []

    @property
    def has_phrases(self) -> bool:
        """Whether its items have spaces in them, so that it takes commas to part them."""
        return self.form is Form.LIST and isinstance(self.item, inspect.StrType) and " " in (self.item.pattern or "")

    @property
    def may_continue(self) -> bool:
        """Whether it may take several lines."""
        is_long = self.form is Form.BY_SEAT or (self.form is Form.LIST and self.holder == "setup")
        return is_long and self.handwriting.has_loose_headings

    def pointer(self, round_index: int) -> str:
        return f"/{ROUNDS}/{round_index}/{self.name}" if self.holder == ROUNDS else f"/{self.holder}/{self.name}"

    def may_be(self, text: str) -> bool:
        """Returns False for text that is plainly about something else."""
        return self.form is not Form.PAIRS or bool(re.search(r"\d", text))

    def goes_on_with(self, text: str, names: Sequence[str] = ()) -> bool:
        """Returns whether a line without a heading begins with one of its words, perhaps after a player's name."""
        if not (text and self.may_continue and isinstance(self.item, inspect.StrType) and self.item.pattern):
            return False
        label = _label_at(text, 0, names)
        word = _ITEM.search(text, label[1] if label else 0)
        return bool(word and re.search(self.item.pattern, word[0].upper()))

    def read(self, text: str, names: Sequence[str] = ()) -> object:
        """Returns the value. What makes no sense stays text, for the schema to explain."""
        if self.form is Form.ONE:
            return self._value(text)
        if self.has_phrases:
            return [self._value(phrase.strip(' "')) for phrase in re.split(r'[,;/|]|"\s+"', text) if phrase.strip()]
        if self.form is Form.LIST:
            return [self._value(word.strip('"')) for word in _ITEM.findall(text)]
        if self.form is Form.BY_SEAT:
            return self._by_seat(text, names)
        if self.form is Form.PAIRS and not _PAIR.sub("", text).strip(" ,;/"):
            pairs = _PAIR.findall(text)
            if len(dict(pairs)) == len(pairs):
                return {key: self._value(word) for key, word in pairs}
        return text

    def _value(self, word: str) -> object:
        if isinstance(self.item, inspect.IntType):
            return number_in(word)
        if isinstance(self.item, inspect.BoolType):
            return _FLAGS.get(word.lower(), word)
        if isinstance(self.item, inspect.StrType) and word in NOTHING:
            return ""
        if isinstance(self.item, inspect.StrType) and self.form is Form.ONE:
            return self.handwriting.lettered(word).replace(",", " ").replace(";", " ")
        return word

    def _by_seat(self, text: str, names: Sequence[str]) -> list[list[object]]:
        """Returns a list for each seat. A seat's words follow its name or number, or else the seat before it."""
        found: dict[int, list[object]] = {}
        seat = 0
        is_named = False
        for part in self._parts(text):
            seat += 1
            place = 0
            while word := _ITEM.search(part, place):
                if label := _label_at(part, word.start(), names):
                    seat, place = label
                    is_named = True
                else:
                    found.setdefault(seat, []).append(self._value(word[0].strip('"')))
                    place = word.end()
            found.setdefault(seat, [])
        seats = max([*found, len(names) if is_named else 0])
        return [[value for value in found.get(seat, []) if value != ""] for seat in range(1, seats + 1)]

    def _parts(self, text: str) -> list[str]:
        """A slash without spaces may be part of a word, but not of a number."""
        return re.split(r"[/|\n]" if isinstance(self.item, inspect.IntType) else r"[|\n]|(?<!\S)/(?!\S)", text)

    def text(self, value: object) -> str | None:
        """Returns a value as text, or None where it has no text that is read as the same."""
        if self.form is Form.OTHER or value in (None, [], {}):
            return None
        if isinstance(value, dict):
            text = ", ".join(f"{key} {_word(item)}" for key, item in value.items())
        elif isinstance(value, list) and self.has_phrases:
            text = ", ".join(phrase or "-" for phrase in value)
        elif isinstance(value, list):
            text = (" / " if self.form is Form.BY_SEAT else " ").join(map(_word, value))
        else:
            text = _word(value)
        is_plain = "#" not in text and text == printable(text) and len(text) < LONGEST // 2
        return text if is_plain and self.may_be(text) and self.read(text) == value else None

    def value_in(self, game: Document, round_: Document) -> object:
        holder = round_ if self.holder == ROUNDS else game.get(self.holder, {})
        return holder.get(self.name)

    def holder_in(self, game: Document, round_: Document) -> Document:
        """Returns the object that has this field, which it adds to the game if need be."""
        return round_ if self.holder == ROUNDS else game.setdefault(self.holder, {})


def _label_at(text: str, place: int, names: Sequence[str]) -> tuple[int, int] | None:
    if found := _SEAT.match(text, place):
        return int(found[1]), found.end()
    return None if text[place].isdigit() else leading_name(text, place, names)


def _word(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_word, value)) or "-"
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = "-" if value in (None, "") else str(value)
    return f'"{text}"' if " " in text else text


@cache
def fields_of(title: games.Title) -> list[Field]:
    """Returns a game's own fields, in the order of its record."""
    record = inspect.type_info(title.notation.record)
    assert isinstance(record, inspect.StructType)
    found: list[Field] = []
    for part in record.fields:
        kind = _given(part.type)
        holder = kind.item_type if isinstance(kind, inspect.ListType) else kind
        if isinstance(holder, inspect.StructType) and part.name != "result":
            found += _fields_in(part.name, holder, title.notation.handwriting)
    return found


def _fields_in(key: str, holder: inspect.StructType, handwriting: Handwriting) -> Iterator[Field]:
    follows_moves = False
    for field in holder.fields:
        follows_moves = follows_moves or field.name == "moves"
        if field.name not in (*_OF_EVERY_ROUND, *handwriting.without_heading):
            form, item = _form_of(_given(field.type))
            yield Field(field.name, key, form, _given(item), field.required, follows_moves, handwriting)


def _form_of(kind: inspect.Type) -> tuple[Form, inspect.Type]:
    if isinstance(kind, inspect.ListType) and isinstance(kind.item_type, inspect.ListType):
        return Form.BY_SEAT, kind.item_type.item_type
    if isinstance(kind, inspect.ListType):
        return Form.LIST, kind.item_type
    if isinstance(kind, inspect.DictType):
        return Form.PAIRS, kind.value_type
    return Form.OTHER if isinstance(kind, inspect.UnionType | inspect.StructType) else Form.ONE, kind


def _given(kind: inspect.Type) -> inspect.Type:
    """Returns the type without its None."""
    if isinstance(kind, inspect.UnionType) and kind.includes_none and len(kind.types) == 2:
        return next(other for other in kind.types if not isinstance(other, inspect.NoneType))
    return kind


@cache
def fields_by_heading(title: games.Title) -> dict[str, Field]:
    """Returns a game's own fields by each heading, in lower case, that stands for one."""
    by_name = {field.name: field for field in fields_of(title)}
    others = {heading: by_name[name] for heading, name in title.notation.spelling.other_headings.items()}
    return {field.heading.lower(): field for field in by_name.values()} | others


def missing_field(title: games.Title, game: Document) -> Field | None:
    """Returns the first field of the set-up that a game needs and lacks."""
    if "start" in game:
        return None
    needed = (field for field in fields_of(title) if field.is_required and field.holder != ROUNDS)
    return next((field for field in needed if field.name not in game.get(field.holder, ())), None)


def pointers_in(value: object, pointer: str) -> Iterator[str]:
    """Yields the pointer of each word of a field's value."""
    if not isinstance(value, list):
        yield pointer
        return
    for index, item in enumerate(value):
        yield from pointers_in(item, f"{pointer}/{index}")


def nearest_noted(problem: Problem, noted: Container[str]) -> str:
    """Returns the longest of these pointers, which include the game's own, that leads to a problem's place."""
    pointer = problem.pointer or ""
    while pointer not in noted:
        pointer = pointer.rpartition("/")[0]
    return pointer
