"""A game's moves as people write them, on a score sheet or in a move list."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from azul_records.core.drafting import CENTER, FACTORY_SIZE
from azul_records.core.normalizing import Spelling
from azul_records.core.record import Document, Record

WORD = re.compile(r"[^\s,;|#()]+")
_NEXT_WORD = re.compile(rf"\s*({WORD.pattern})")
_NOTES = re.compile(r"([!?]{1,2})?(?:@([0-9]{1,4}))?\s?([!?]{1,2})?\.?$")
_FILLERS = ("factory", "from", "to", "the", "line", "row", "column")
_MOST_WORDS = 24  # of one move
_FIRST_WORDS = 4  # of a line, which tell what it is
_LONGEST_NOTES = 11  # characters


class Found(NamedTuple):
    """A move object, and the place in the text after it."""

    move: Document
    end: int


class MovePart(NamedTuple):
    """A column of a move list that holds a part of each move: the letter for each word, and what is wanted there."""

    letters: Mapping[str, str]
    wanted: str


class Handwriting:
    """It suits any game as it is, since it asks the game's spelling what a move is."""

    # Whether turns always go round the table, and the first take from the center opens the next round.
    # If not, the rules are asked whose turn it is.
    has_plain_turns = False
    move_parts: Mapping[str, MovePart] = {}  # by column; without them a move has one cell
    has_field_columns = True  # whether a move list has a column for each of the game's own fields
    has_loose_headings = True  # whether those fields' headings may lack a colon, name a player, or come again
    without_heading: tuple[str, ...] = ()  # fields that a score sheet leaves to its extra data

    def __init__(self, spelling: Spelling):
        self.spelling = spelling
        self._spelled = lru_cache(maxsize=4096)(self._spell)
        self._letters = {name: letter for letter, name in spelling.colors.names.items()}
        self._letters |= {"center": CENTER, "centre": CENTER, "floor": "F", **dict.fromkeys(_FILLERS, "")}
        self._vocabulary = {word for words in self._letters for word in words.split()}
        words = "|".join(sorted(self._letters, key=len, reverse=True))
        self._words = re.compile(rf"(?<![a-z])(?:{words})(?![a-z])", re.IGNORECASE | re.ASCII)

    def lettered(self, text: str) -> str:
        """Returns text with letters in place of words: "3 Y" for "3 yellow"."""
        return self._words.sub(lambda found: self._letters[found[0].lower()], text)

    def move_at(self, text: str, place: int, is_name: Callable[[int], object] = lambda place: False) -> Found | None:
        """Returns the move that starts at this place, if one does. `is_name` tells the place of a player's name.

        It takes as many words as make a move, as in "pass: RRG", but none that begins the next.
        """
        longest = None
        for word in self._words_from(text, place):
            if longest and (is_name(word.start(1)) or self._begins_move(text, word.start(1))):
                break
            if move := self._move(text[place : word.end()]):
                longest = Found(move, word.end())
        return longest

    def _words_from(self, text: str, place: int) -> Iterator[re.Match[str]]:
        """Yields the words from this place on that only spaces part, as far as a move may reach."""
        start = place
        for _ in range(_MOST_WORDS):
            word = _NEXT_WORD.match(text, place)
            if word is None:
                return
            yield word
            place = word.end()
            is_long = len(word[1]) > 2 and word[1].isalnum() and word[1].lower() not in self._vocabulary
            if is_long and not self._move(text[start:place]):
                return

    def _begins_move(self, text: str, place: int) -> bool:
        return any(self._move(text[place : word.end()]) for word in self._words_from(text, place))

    def _move(self, text: str) -> Document | None:
        """A move's own text may end like a note, so the whole is tried first."""
        if spelled := self._spelled(text):
            return {"move": spelled}
        notes = _NOTES.search(text[-_LONGEST_NOTES:]) if "@" in text or text.endswith(("!", "?", ".")) else None
        if not notes or not (spelled := self._spelled(text.removesuffix(notes[0]))):
            return None
        early_mark, player, mark = notes.groups("")
        move: Document = {"move": spelled}
        if player:
            move["player"] = int(player)
        if early_mark or mark:
            move["mark"] = early_mark + mark
        return move

    def _spell(self, text: str) -> str | None:
        spelled = self.spelling.move(re.sub("[-–>]", " ", self.lettered(text)))
        return spelled if self.spelling.is_move(spelled) else None

    def is_heap(self, word: str) -> bool:
        """Returns whether a word is the tiles of a full factory."""
        return len(word) == FACTORY_SIZE and not word.upper().strip(self.spelling.colors.letters)

    def starts_like_play(self, text: str) -> bool:
        """Returns whether text begins with what seems to be a move or a deal."""
        word = WORD.match(text)
        return bool(word and self.is_heap(word[0])) or self._begins_move(text, 0)

    def has_play(self, text: str) -> bool:
        """Returns whether text has what seems to be a move or a deal."""
        first_words = islice(WORD.finditer(text), _FIRST_WORDS)
        return any(self.starts_like_play(text[word.start() :]) for word in first_words)

    def tries_a_move(self, text: str) -> bool:
        """Returns whether text after a player's name is meant as a move, right or wrong."""
        return self.has_play(text) or bool(re.search(r"(?<!\w)(\d\s*[^\W\d]|[^\W\d]\d)", text))

    def is_like_a_code(self, text: str) -> bool:
        """Returns whether text is meant as a position's code, right or wrong."""
        return bool(re.search(r"/\d/[a-z]+/\d/", text))

    def objection(self, key: str, value: object, seats: int) -> tuple[str, str] | None:
        """Returns a fault of a typed field and an example, where the game has better words than its schema."""
        return None

    def plain_movers(self, record: Record) -> list[list[int]]:
        """Returns whose turn each move was, by round. Only a game with plain turns needs it."""
        raise NotImplementedError
