"""Reads a clause by patterns, in which <color> and the like stand for the words that vary."""

import re

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NUMBERS = {word: number for number, word in enumerate(_WORDS)} | {"none": 0}
_NUMBER = "|".join(NUMBERS) + r"|\d\d"
_NOUNS = "tile|piece|item|joker|strip|point|free cell"


def number(word):
    return NUMBERS[word] if word in NUMBERS else int(word)


def _source(words):
    special = {"the center": "C", "the moons": "M", "the large factory's sun": "L"}
    return special.get(words) or words.removeprefix("factory ")[0]


def in_list(words):
    """Returns the items of "a, b and c"."""
    return re.split(", | and ", words)


def check_grammar(text):
    for count, plural in re.findall(rf"\b({_NUMBER}|\d+) (?:{_NOUNS})(s?)\b", text):
        assert count == "no" or bool(plural) == (number(count) != 1)
    assert not re.search(r"\b(of the one|last one|takes no [a-z]+,|(only|than|needs|leaves) no)\b|  |-\d", text)


class Reader:
    """A game's clauses, each with a checker. That asserts what is said, and returns the parts that are spoken of.

    A slot's kind is the last word of its name, so <other_line> is read like <line>.
    """

    def __init__(self, colors, **own_kinds):
        self.colors = colors
        self.checkers = {}
        self._kinds = {
            "color": ("|".join(colors), colors.get),
            "source": (r"the center|the moons|the large factory's sun|factory \d(?:'s sun)?", _source),
            "rival": (r"\{\d\}", lambda mark: int(mark[1])),
            "they": ("it|they|them", str),
            "would": ("would fill|would go towards", str),
            **dict.fromkeys(("count", "room", "missing", "left"), (_NUMBER, number)),
            **dict.fromkeys(("line", "strip", "points"), (r"\d+", int)),
            **own_kinds,
        }

    def says(self, *patterns):
        def register(checker):
            for pattern in patterns:
                self.checkers[pattern] = checker
            return checker

        return register

    def _kind(self, slot):
        return self._kinds[slot.rpartition("_")[2]]

    def _regex(self, pattern):
        return re.sub(r"<(\w+)>", lambda slot: f"(?P<{slot[1]}>{self._kind(slot[1])[0]})", pattern)

    def check(self, case, clause):
        """Returns the one pattern that the clause matches in full, and the parts that it speaks of."""
        matches = {pattern: re.fullmatch(self._regex(pattern), clause) for pattern in self.checkers}
        matching = [pattern for pattern, match in matches.items() if match]
        assert len(matching) == 1, "a new or reworded clause needs a checker"
        pattern = matching[0]
        said = {slot: self._kind(slot)[1](words) for slot, words in matches[pattern].groupdict().items() if words}
        return pattern, self.checkers[pattern](case, **said)


def check_pronoun(they, count):
    assert they is None or (they == "it") == (count == 1)


def check_would(would, count, room):
    """So many tiles go to a line with so much room."""
    assert room > 0
    assert (would == "would fill") == (count >= room)
