"""RMIT COSC1076 (2020, semester 2) save files: a bag, two names and the turns."""

from __future__ import annotations

import re
from collections.abc import Iterator

from azul_records.core.errors import RecordError, unreadable
from azul_records.core.record import Document
from azul_records.core.words import quoted
from azul_records.games.classic.formats.common import document, split_into_rounds
from azul_records.sources.importing import SizeGuard, each_translated, numbered_lines
from azul_records.sources.log import Log

_LETTERS = str.maketrans("UL", "KW")
_BAG = re.compile(r"\s*[BYRUL]{60,}[ \t]*(\n|$)", re.IGNORECASE)
_TURN = re.compile(r"turn\s+([0-9])\s+([BYRUL])\s+([0-6])", re.IGNORECASE)
_EXTENSION = re.compile(r"#(random|myformat|newformat)\s*$", re.IGNORECASE | re.MULTILINE)


def recognizes(head: str) -> bool:
    """Returns whether a file that starts so is of this format."""
    return bool(_BAG.match(head) or _EXTENSION.match(head))


def read(log: Log) -> Iterator[Document | RecordError]:
    """Yields each game of the file, or the fault that makes it unreadable."""
    return each_translated(_saves(log), _translated)


def _saves(log: Log) -> Iterator[list[tuple[int, str]]]:
    save: list[tuple[int, str]] = []
    guard = SizeGuard()
    for number, line in numbered_lines(log.lines()):
        if len(save) >= 3 and _BAG.match(line):
            yield save
            save = []
            guard = SizeGuard()
        guard.add(line, number)
        save.append((number, line))
    yield save


def _translated(save: list[tuple[int, str]]) -> Document:
    lines = iter(save)
    number, bag = next(lines, (1, ""))
    if bag.startswith("#"):
        raise unreadable(f"{quoted(bag)} marks one team's extension of the RMIT save.", "unsupported", line=number)
    if not re.fullmatch("[BYRUL]{100}", bag := bag.upper()):
        raise unreadable(
            f"The bag must be 100 of the letters B, Y, R, U and L; it has {len(bag)} characters.", line=number
        )
    names = [next(lines, (0, ""))[1] for _ in range(2)]
    if not all(names) or any(map(_TURN.fullmatch, names)):
        raise unreadable("The bag must be followed by the two players' names, a line each.", line=number + 1)
    moves = []
    for number, line in lines:
        if not (turn := _TURN.fullmatch(line)):
            raise unreadable(f'{quoted(line)} is not a turn such as "turn 3 B 2".', line=number)
        source, color, target = turn.groups()
        moves.append({"move": source.replace("0", "C") + color.upper().translate(_LETTERS) + "F12345F"[int(target)]})
    tiles = bag.translate(_LETTERS)
    deals = [[tiles[at : at + 4] for at in range(start, start + 20, 4)] for start in range(0, 100, 20)]
    rounds = split_into_rounds(deals, moves)[0]
    plain = [{**round_, "moves": [move["move"] for move in round_["moves"]]} for round_ in rounds]
    record = document(names, [], source="rmit", rules={"quirks": ["no-bonuses", "five-rounds"]}, meta={"bag": bag})
    return {**record, "rounds": plain}
