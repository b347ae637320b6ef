"""Which game of a score sheet each line belongs to."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, islice

from azul_records import games
from azul_records.sources.importing import SizeGuard
from azul_records.sources.sheets.fields import ROUNDS, fields_of
from azul_records.sources.sheets.sheet_lines import OF_PLAY, Kind, Line, line_of

_GAMES_AHEAD = 200  # are read first, to see whether the sheet has headings under its games
_SEAT = re.compile(r"player\s*([1-4])\s*[:\uff1a]\s*(.+)", re.IGNORECASE)
_NUMBERED_MOVE = re.compile(r"#\d+\W*[1-9C][A-Z][1-9F]?", re.IGNORECASE)


def games_of(numbered: Iterable[tuple[int, str]], remark: Callable[[str], None]) -> Iterator[list[Line]]:
    """Yields each game's lines. Raises RecordError for a game beyond the size limit."""
    stretches = _stretches(_with_seats_joined(_lines(numbered, remark)))
    ahead = list(islice(stretches, _GAMES_AHEAD))
    if not ahead:
        return
    opening = {line.key for line in ahead[0][: _start_of(ahead[0])]}
    footers = _keys_after_play(ahead[-1]) - opening if len(ahead) < _GAMES_AHEAD else set()
    game = ahead[0]
    for stretch in chain(ahead[1:], stretches):
        kept = footers | {line.key for line in stretch[: _end_of_play(stretch)]}
        if stretch[0].number > game[-1].number + 1:
            of_rules = {line.key for line in game if line.field and line.field.holder == "rules"}
            kept |= {"comment", *of_rules} - opening
        start = _next_games_start(game, stretch[0], kept)
        yield game[:start]
        if any(line.kind is Kind.HEADING and not line.named_game for line in game[start:]):
            remark('headings just above "Players:" were read as part of that game')
        game = game[start:] + stretch
    yield game


def _lines(numbered: Iterable[tuple[int, str]], remark: Callable[[str], None]) -> Iterator[Line]:
    """Each is read as a line of the game that was named last, until another game plainly begins."""
    title = games.BASE
    has_begun = False
    for number, text in numbered:
        if _NUMBERED_MOVE.fullmatch(text):
            remark('lines such as "#1 3Y2" were read as comments. Number moves like "1. 3Y2"')
        line = line_of(number, text, title)
        if named := line.named_game:
            title = named
            has_begun = False
        elif line.key == "players" and has_begun:
            title = games.BASE
        has_begun = has_begun or line.key in ("players", "round")
        yield line


def _with_seats_joined(lines: Iterable[Line]) -> Iterator[Line]:
    """Makes one "Players:" line of "Player 1: Ann" and "Player 2: Bo", where those start a game."""
    seats: list[Line] = []
    has_names = False
    for line in lines:
        found = None if has_names or line.may_be_a_take else _SEAT.fullmatch(line.text)
        if found and int(found[1]) == len(seats) + 1:
            seats.append(line)
            continue
        yield from _joined(seats)
        seats = []
        has_names = line.key == "players" or (has_names and not line.is_play)
        yield line
    yield from _joined(seats)


def _joined(seats: list[Line]) -> list[Line]:
    if len(seats) < 2:
        return seats
    names = ['"' + line.value.strip().replace('"', '""') + '"' for line in seats]
    return [seats[0]._replace(key="players", value=", ".join(names))]


def _stretches(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Yields the lines from one game's "Players:" to the next game's. The first has what stands above it too."""
    stretch: list[Line] = []
    has_players = False
    has_rounds = False
    guard = SizeGuard()
    for line in lines:
        lacks_players = has_players and has_rounds and line.round_number == 1 and _has_ended(stretch, line)
        if lacks_players or (has_players and line.key == "players"):
            yield stretch
            stretch = []
            has_rounds = False
            guard = SizeGuard()
        has_players = has_players or line.key == "players"
        has_rounds = has_rounds or (has_players and line.key == "round")
        guard.add(line.text, line.number)
        stretch.append(line)
    if has_players:
        yield stretch


def _has_ended(stretch: list[Line], line: Line) -> bool:
    """Returns whether a second round 1 starts another game, and is not just misnumbered."""
    last = stretch[-1]
    return line.number > last.number + 1 or not last.is_play or last.key in ("result", "winners", "ending")


def _start_of(game: list[Line]) -> int:
    return next((place for place, line in enumerate(game) if line.key == "players"), 0)


def _end_of_play(game: list[Line]) -> int:
    """Returns the place after the last line that is surely this game's."""
    return 1 + max(place for place, line in enumerate(game) if line.is_play or line.key == "players")


def _keys_after_play(game: list[Line]) -> set[str]:
    return {line.key for line in game[_end_of_play(game) :] if line.kind is Kind.HEADING}


def _next_games_start(game: list[Line], first_of_next: Line, kept: Collection[str]) -> int:
    """Returns the place from which a game's lines belong to the next.

    A heading in `kept` stays, unless it is repeated.
    """
    end = _end_of_play(game)
    has_play = game[end - 1].key != "players"
    keys = {line.key for line in game[:end]}
    while end < len(game) and game[end].kind is Kind.HEADING and game[end].key in set(kept) - keys:
        keys.add(game[end].key)
        end += 1
    for place in range(end, len(game)):
        line = game[place]
        goes_on = line.field and line.field.may_continue and line.key == game[place - 1].key
        if line.kind is Kind.HEADING and line.key in keys and line.key != "comment" and not goes_on:
            return _with_its_block(game, place, end) if has_play else place
        stands_apart = (has_play or line.named_game) and line.number > game[place - 1].number + 1
        if stands_apart or line.kind in (Kind.RULE, Kind.NEW_GAME):
            return place
        keys.add(line.key)
    is_footer = first_of_next.number > game[-1].number + 1
    if is_footer or not has_play:
        return len(game)
    return next((place for place in range(end, len(game)) if not _is_afterword(game[place])), len(game))


def _is_afterword(line: Line) -> bool:
    """Returns whether a line right under a game's play is that game's: a comment, or a heading that breaks off."""
    keys = [*OF_PLAY, *(field.name for field in fields_of(line.title) if field.holder == ROUNDS)]
    return line.kind is Kind.COMMENT or any(key.startswith(line.text.lower()) for key in keys)


def _with_its_block(game: list[Line], place: int, earliest: int) -> int:
    while place > earliest and game[place - 1].number + 1 == game[place].number:
        place -= 1
    return place
