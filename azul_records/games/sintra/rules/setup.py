"""The set-up: checking a record's, and drawing one by chance."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from azul_records.core.errors import IllegalMove
from azul_records.core.record import Document
from azul_records.core.words import counted
from azul_records.games.sintra.rules.board import Board, Column
from azul_records.games.sintra.rules.material import COLORS, COLUMNS, JOKER, PIECES_A_COLOR, STRIP_SETS, Bag


def _impossible(rule: str, *keys: str | int) -> IllegalMove:
    return IllegalMove("setup-impossible", rule).at(*keys)


def starting_bag(colors: str) -> Bag:
    """Returns the bag without the rounds' color pieces. Raises IllegalMove where those cannot have been drawn."""
    if COLORS.sort(colors[1:]) != COLORS.letters:
        rule = f"Rounds 2 to 6 have each of the five colors once, but the record has {COLORS.describe(colors[1:])}."
        raise _impossible(rule, "colors")
    return Bag(tuple(PIECES_A_COLOR - count for count in COLORS.counts(colors)), COLORS.counts(""))


@lru_cache(maxsize=1024)
def _column_with(strip: str) -> Column:
    face, _, back = strip.partition("/")
    return Column(face, back)


def starting_boards(sets: Sequence[Sequence[str]], names: Sequence[str]) -> tuple[Board, ...]:
    """Returns each seat's board. Raises IllegalMove for strips that no player can have."""
    if len(sets) != len(names):
        raise _impossible(f"There are {counted(len(sets), 'list')} of strips for {len(names)} players.", "strips")
    boards = []
    for index, (strips, name) in enumerate(zip(sets, names, strict=True)):
        columns = tuple(map(_column_with, strips))
        if len(columns) != len(COLUMNS):
            raise _impossible(f"{name} has {counted(len(columns), 'strip')}, but needs eight.", "strips", index)
        with_jokers = 0
        for number, column in enumerate(columns, 1):
            if column.back.count(JOKER) == 2:
                with_jokers += 1
            if column.face.count(JOKER) == 2:
                rule = f"{name}'s strip {number} starts with its two jokers up, but that face starts down."
                raise _impossible(rule, "strips", index, number - 1)
        if with_jokers != 1:
            rule = f"{name} has {counted(with_jokers, 'face')} with two jokers, but a set has exactly one."
            raise _impossible(rule, "strips", index)
        boards.append(Board(score=0, glazier=1, steps=0, laps=0, columns=columns))
    return tuple(boards)


def random_setup(seats: int, side: str, random: Random) -> Document:
    """Returns a record's `setup`."""
    colors = random.choice(COLORS.letters) + "".join(random.sample(COLORS.letters, len(COLORS.letters)))
    strips = []
    for own in random.sample(STRIP_SETS, seats):
        strips.append([_either_way(strip, random) for strip in random.sample(own, len(own))])
    return {"side": side, "colors": colors, "strips": strips}


def _either_way(strip: str, random: Random) -> str:
    face, _, back = strip.partition("/")
    return strip if JOKER in back else random.choice([strip, f"{back}/{face}"])
