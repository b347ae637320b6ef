"""Read a position's code. This module checks the spelling, and `setup` what the rules allow."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import BadPosition
from azul_records.core.tiles import MARKER
from azul_records.core.words import counted, did_you_mean, quoted
from azul_records.games.classic.rules import setup, specials
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.code import FIELD, GROUP, ITEM, NO_DEALS, NOTHING, SPARE, SPECIAL
from azul_records.games.classic.rules.ruleset import QUIRKS, RuleSet, rule_set
from azul_records.games.classic.rules.tiles import COLOR_NAMES, COLORS, EMPTY, printed_column, sort_tiles
from azul_records.games.classic.rules.walls import FLOORS, WALLS

if TYPE_CHECKING:
    from azul_records.games.classic.rules.position import ClassicPosition

_LONGEST = 2000
_MOST_TILES = 1000
_TURN = re.compile(r"r(\d{1,3})p(\d)(?:o(\d))?(?:m(\d))?", re.ASCII)
_LIKE_A_CODE = re.compile(r"\s*r\d+p\d", re.IGNORECASE)
_LIKE_A_WORD = re.compile(r"[a-z]{2}")
_PHASES = ("deal", "draft", "tiling", "over")
_COUNTED_WORDS = {"bag": 5, "lid": 5, "tiles": 5, "lost": 1}  # with how many numbers follow each
_PLAIN_WORDS = (*WALLS, *(f"{name}-floor" for name in FLOORS), NO_DEALS, SPECIAL, *QUIRKS)


class _Turn(NamedTuple):
    round: int
    player: int
    opener: int | None
    marker_holder: int | None


def looks_like_code(text: str) -> bool:
    """Returns whether `text` begins as a code does."""
    return bool(
        _LIKE_A_CODE.match(text) or (games.of_code(text) is not games.BASE and re.search(r"/\d/[a-z]+/\d/", text))
    )


def names_opener(code: str) -> bool:
    """Returns whether a correct code says who opened its round."""
    return "o" in code.lower().partition(FIELD)[0]


@lru_cache(maxsize=1024)
def parse_code(code: str, opening: Callable[[RuleSet, Sequence[str]], ClassicPosition]) -> ClassicPosition:
    """Returns the position, with numbered players. Raises BadPosition, saying what is wrong and where."""
    if len(code) > _LONGEST:
        raise BadPosition(f"This is {len(code):,} characters long, and no position code is that long.")
    sequel = games.of_code(code)
    if sequel is not games.BASE:
        raise BadPosition(f"This is a position of {sequel.title}, and only the base game's can be used here.")
    # A message or a terminal may have wrapped the line.
    first, *fields = "".join(code.split()).lower().split(FIELD)
    turn = _turn(first)
    if not fields:
        raise BadPosition(
            f'The code stops after {quoted(first)}. The table and the boards follow it, each after a "/".'
        )
    table, *fields = fields
    words = _words([field for field in fields if _LIKE_A_WORD.match(field)])
    rules = _rules(words)
    board_texts = [field for field in fields if not _LIKE_A_WORD.match(field)]
    boards = tuple(_board(text, seat, rules) for seat, text in enumerate(board_texts, 1))
    if not 2 <= len(boards) <= 4:
        raise BadPosition(f"The code has {counted(len(boards), 'board')}, but Azul takes 2 to 4 players.")

    position = replace(opening(rules, [""] * len(boards)), boards=boards)
    position = _with_table(position, table, has_deals=NO_DEALS not in words)
    position = _with_turn(_with_kinds(position, fields), turn)
    setup.check(position)
    return replace(position, supply=setup.supply_for(position, words.get("bag"), words.get("lid")))


def _turn(text: str) -> _Turn:
    found = _TURN.fullmatch(text)
    if not found:
        raise BadPosition(
            f'A code starts with the round and the seat to move, such as "r3p2/", but this starts with {quoted(text)}.'
        )
    opener = int(found[3]) if found[3] else None
    marker_holder = int(found[4]) if found[4] else None
    return _Turn(int(found[1]), int(found[2]), opener, marker_holder)


def _words(fields: Sequence[str]) -> dict[str, tuple[int, ...]]:
    """Returns the fields after the boards, each with its numbers."""
    words: dict[str, tuple[int, ...]] = {}
    for field in fields:
        word, _, numbers = field.replace("grey", "gray").partition(GROUP)
        if word in words:
            raise BadPosition(f"The code gives {quoted(word)} twice.")
        if word in _COUNTED_WORDS:
            words[word] = _counts(word, numbers)
        elif word == SPECIAL or (word in _PLAIN_WORDS and not numbers):
            words[word] = ()
        else:
            hint = did_you_mean(word.rstrip("0123456789."), [*_PLAIN_WORDS, *(f"{name}:" for name in _COUNTED_WORDS)])
            raise BadPosition(
                f"{quoted(field)} is not a board, which starts with its score, nor the bag, the lid or a rule.{hint}"
            )
    return words


def _counts(word: str, text: str) -> tuple[int, ...]:
    if not re.fullmatch(rf"\d{{1,4}}(\.\d{{1,4}}){{{_COUNTED_WORDS[word] - 1}}}", text, re.ASCII):
        wanted = "a number, such as lost:20"
        if word != "lost":
            wanted = f"five numbers, for blue, yellow, red, black and white, such as {word}:12.9.10.4.5"
        raise BadPosition(f'"{word}" is {quoted(text)}, but needs {wanted}.')
    counts = tuple(map(int, text.split(ITEM)))
    if max(counts) > _MOST_TILES:
        raise BadPosition(f'"{word}" has {max(counts):,} tiles, but the limit is {_MOST_TILES:,}.')
    return counts


def _rules(words: dict[str, tuple[int, ...]]) -> RuleSet:
    walls = [word for word in words if word in WALLS]
    if len(walls) > 1:
        raise BadPosition(f"The code names both the {walls[0]} and the {walls[1]} wall.")
    wall = walls[0] if walls else "standard"
    floor = next((name for name in FLOORS if f"{name}-floor" in words), None)
    tiles = dict(zip(COLORS, words.get("tiles", ()), strict=False))
    quirks = [word for word in words if word in QUIRKS]
    return rule_set(wall, tiles, quirks, sum(words.get("lost", ())), floor=floor, special_factories=SPECIAL in words)


def _with_kinds(position: ClassicPosition, fields: Sequence[str]) -> ClassicPosition:
    """Returns the position with its factories' kinds, where it has special ones."""
    if not position.rules.has_special_factories:
        return position
    if position.factories is None:
        raise BadPosition(f'Special factories need a known table, but the code says "{NO_DEALS}".')
    if position.phase != "draft":
        return position
    known = {kind.lower(): kind for kind in (*specials.KINDS, specials.GONE)} | {NOTHING: ""}
    words = next(field for field in fields if field.startswith(SPECIAL)).partition(GROUP)[2].split(ITEM)
    if len(words) != len(position.factories) or not known.keys() >= set(words):
        raise BadPosition(f'"{SPECIAL}" needs a kind or "-" for each factory, such as {SPECIAL}:spread.-.pull-K.-.-.')
    return replace(position, special=tuple(known[word] for word in words))


def _tiles(text: str, place: str, allowed: str = COLORS) -> str:
    if text == NOTHING:
        return ""
    tiles = text.upper()
    for letter in tiles:
        if letter == NOTHING and letter not in allowed:
            raise BadPosition(
                f'{place} is {quoted(tiles)}. Write only its tiles, or "-" alone for none, with "." before the next.'
            )
        if letter not in allowed:
            raise BadPosition(
                f"{place} is {quoted(tiles)}, and {quoted(letter)} is no tile. "
                'Tiles are B, Y, R, K (black) and W, and "-" stands for none.'
            )
    return tiles


def _with_table(position: ClassicPosition, text: str, *, has_deals: bool) -> ClassicPosition:
    if text in _PHASES:
        if text == "draft" and has_deals:
            raise BadPosition(f'"draft" stands for an unknown table, and needs "/{NO_DEALS}" at the end of the code.')
        return replace(position, phase=text, factories=position.factories if has_deals else None)
    if text.count(GROUP) != 1:
        raise BadPosition(
            f'The table is {quoted(text.upper())}, but should be the factories, a ":" and the center, such as '
            f"BBYR.KKWW.-.BRKW.RRKW:Y, or else deal, tiling or over.{did_you_mean(text, _PHASES)}"
        )
    if not has_deals:
        raise BadPosition(f'The code shows the table, and yet says "{NO_DEALS}".')
    factory_texts, center_text = text.split(GROUP)
    factories = tuple(
        sort_tiles(_tiles(tiles, f"Factory {number}")) for number, tiles in enumerate(factory_texts.split(ITEM), 1)
    )
    if MARKER in center_text:
        raise BadPosition('The center lists the marker. Leave it out: it lies there until a floor has it, as "1".')
    center = sort_tiles(_tiles(center_text, "The center"))
    phase = "draft" if center or any(factories) else "tiling"
    return replace(position, factories=factories, center=center, phase=phase)


def _five(text: str, subject: str, noun: str) -> list[str]:
    items = text.split(ITEM)
    if len(items) != 5:
        raise BadPosition(
            f"{subject} has {counted(len(items), noun)} in {quoted(text.upper())}, but needs five, "
            'with "." between them and "-" for an empty one.'
        )
    return items


def _board(text: str, seat: int, rules: RuleSet) -> Board:
    name = f"Player {seat}"
    parts = text.split(GROUP)
    if len(parts) != 4:
        raise BadPosition(
            f"{name}'s board is {quoted(text.upper())}, but should be the score, the lines, the wall and the floor, "
            "such as 4:R.-.KK.-.BBB:KW.B.R.R.-:-."
        )
    score, line_texts, row_texts, floor = parts
    if not re.fullmatch(r"-?\d{1,4}", score, re.ASCII):
        raise BadPosition(f"{name}'s score is {quoted(score)}, but must be a whole number of up to four digits.")
    lines = [
        _tiles(tiles, f"{name}'s line {line}") for line, tiles in enumerate(_five(line_texts, name, "pattern line"), 1)
    ]
    wall = [
        _row(cells, row, f"{name}'s wall row {row}", rules)
        for row, cells in enumerate(_five(row_texts, name, "wall row"), 1)
    ]
    floor, has_spare, spare = floor.partition(SPARE)
    if has_spare:
        spare = _tiles(spare, f"{name}'s spare slot", COLORS + MARKER) or EMPTY
    return Board(tuple(lines), tuple(wall), _tiles(floor, f"{name}'s floor", COLORS + MARKER), int(score), spare)


def _row(text: str, row: int, place: str, rules: RuleSet) -> str:
    written = _tiles(text, place, COLORS + NOTHING)
    tiles = written.replace(NOTHING, "")
    for color in tiles:
        if tiles.count(color) > 1:
            raise BadPosition(f"{place} has {COLOR_NAMES[color]} twice, but a row takes each color once.")
    if not tiles:
        return EMPTY * 5
    if rules.chooses_columns:
        if len(written) != 5:
            raise BadPosition(
                f'{place} is {quoted(written)}. On the {rules.print.title} a row has five cells, such as "B--Y-".'
            )
        return written.replace(NOTHING, EMPTY)
    printed = [EMPTY] * 5
    for color in tiles:
        printed[printed_column(row, color) - 1] = color
    cells = "".join(printed)
    if NOTHING in written and written.replace(NOTHING, EMPTY) != cells:
        raise BadPosition(
            f"{place} is {quoted(written)}, but the standard wall has these colors in other cells. "
            f'Write only the colors, {tiles}, or end the code with "/gray" for the gray wall.'
        )
    return cells


def opener_before(player: int, factories: Sequence[str], seats: int) -> int:
    """Returns who opened a round whose marker is still free: until it is taken, each move empties one factory."""
    return (player - 1 - factories.count("")) % seats + 1


def _with_turn(position: ClassicPosition, turn: _Turn) -> ClassicPosition:
    seats = len(position.boards)
    if turn.round == 0:
        raise BadPosition("The round is 0, but rounds count from 1.")
    roles = {"to move": turn.player, "that opened": turn.opener, "with the marker": turn.marker_holder}
    for role, seat in roles.items():
        if seat is not None and not 1 <= seat <= seats:
            raise BadPosition(f"The seat {role} is {seat}, but the seats are 1 to {seats}.")
    on_floors = [seat for seat, board in enumerate(position.boards, 1) if MARKER in board.floor + board.spare]
    marker_holder = turn.marker_holder or min(on_floors, default=None)
    opener = turn.opener or turn.player
    if turn.opener is None and marker_holder is None and position.phase == "draft":
        opener = opener_before(turn.player, position.factories or (), seats)
    elif turn.opener is None and position.phase != "deal" and position.rules.opener == "same":
        raise BadPosition(
            'These rules keep the opener, so the code must name that seat after the mover, as in "r3p2o1".'
        )
    rounds_dealt = turn.round - 1 if position.phase == "deal" else turn.round
    return replace(position, round=rounds_dealt, player=turn.player, opener=opener, marker_holder=marker_holder)
