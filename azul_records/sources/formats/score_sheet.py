"""The score sheet: a game as it is written at the table."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Iterator
from typing import Any

from azul_records.errors import RecordError, unreadable
from azul_records.notation.normalize import whole_number
from azul_records.notation.record import FORMAT, Record, Round
from azul_records.notation.start import first_round, set_position
from azul_records.rules.code_reading import looks_like_code
from azul_records.sources.formats.common import Document, SizeGuard, each_translated, numbered_lines
from azul_records.sources.formats.extras import apply_extras, collapsed, expanded, extras_text
from azul_records.sources.formats.sheet_moves import MoveReader, move_lines
from azul_records.sources.log import Log
from azul_records.words import printable, quoted

_PLAYERS = re.compile(r"[ \t]*players[ \t]*:", re.IGNORECASE)
# Only "Round 1" may go without its colon: "CR3" is a move.
_HEADING = re.compile(r"([a-z]{2,30}(?=\s*\d{0,4}\s*:)|round(?=\s*\d))\s*(\d{1,4})?\s*:?(.*)", re.IGNORECASE)
_BEFORE_COMMENT = re.compile(r'(?:"[^"]*"|[^#])*+')
_TEXTS = ("id", "date", "event", "source", "comment")
_RESULTS = {"result": "scores", "bonuses": "bonuses", "winners": "winners"}
_WORD = re.compile(r"[^\W\d]{2,}\b")
_NO_OPENINGS = ("", "players", "round", "first", "scores", "columns", "ending", "extra", *_RESULTS)


def recognizes(head: str) -> bool:
    lines = [line for line in head[:20_000].split("\n") if line.strip() and not line.lstrip().startswith("#")]
    return any(map(_PLAYERS.match, lines[:8]))


def read(log: Log) -> Iterator[Document | RecordError]:
    return each_translated(_games(log), lambda lines: collapsed(_parse(lines)))


def _games(log: Log) -> Iterator[list[tuple[int, str]]]:
    game: list[tuple[int, str]] = []
    has_players, guard = False, SizeGuard()
    openings: dict[str, int] = {}  # by its first word, each line's distance above the first "Players:"
    for number, line in numbered_lines(log.lines()):
        if _PLAYERS.match(line) and has_players:
            above: list[tuple[int, str]] = []
            while number - game[-1][0] == openings.get(_first_word(game[-1][1])):
                above.insert(0, game.pop())
                log.remark('lines above "Players:" were read as part of that game, as they are in the first')
            yield game
            game, guard = [(at, _as_opening(text)) for at, text in above], SizeGuard()
        elif _PLAYERS.match(line):
            has_players = True
            openings = {word: number - at for at, text in game if (word := _first_word(text)) not in _NO_OPENINGS}
        guard.add(line, number)
        game.append((number, line if has_players else _as_opening(line)))
    if has_players:
        yield game


def _first_word(line: str) -> str:
    return found[0].lower() if (found := _WORD.match(line.removeprefix("# "))) else ""


def _as_opening(line: str) -> str:
    """A line above "Players:" that is no heading is a title, and is kept as a comment."""
    return line if line.startswith("#") or _HEADING.fullmatch(line) else f"# {line}"


def _parse(lines: Iterable[tuple[int, str]]) -> Document:
    game: Document = {"format": FORMAT, "rounds": []}
    extras = []
    moves = MoveReader([])
    for number, line in lines:
        if line[:6].lower() == "extra:":
            extras.append((line[6:], number))
            continue
        code = _BEFORE_COMMENT.match(line)[0]  # type: ignore[index]
        comment = line[len(code) + 1 :].strip()
        code = code.strip()
        commented = None
        if heading := _HEADING.fullmatch(code):
            moves.finish()
            _heading(game, heading[1].lower(), heading[2], heading[3].strip(), number)
            if heading[1].lower() == "round":
                moves = MoveReader(game["rounds"][-1]["moves"])
        elif code:
            if not game["rounds"]:
                hint = " A position's code must stand on one line." if "start" in game else ""
                raise unreadable(f"{quoted(code)} comes before any {_first_heading(game)} line.{hint}", line=number)
            moves.read(code, number)
            commented = moves.last_move
        elif moves.is_in_side_line:
            commented = moves.last_move
        if commented is None:
            commented = game["rounds"][-1] if game["rounds"] else game
        if comment:
            commented["comment"] = f"{commented['comment']}\n{comment}" if "comment" in commented else comment
    moves.finish()
    for text, number in extras:
        apply_extras(game, text, number)
    return game


def _first_heading(game: Document) -> str:
    return f'"Round {first_round(game.get("start"))}:"'


def _check_round_number(game: Document, digits: str | None, number: int) -> None:
    if "start" not in game:
        reason = "rounds count from 1, without gaps"
        if not game["rounds"]:
            reason += '. To begin later, put "Start:" and the position\'s code above this line'
    elif set_position(game["start"]):
        reason = "rounds go on from the start's, without gaps"
    else:
        return  # the fault is the code's, and the referee will name it
    expected = first_round(game.get("start")) + len(game["rounds"])
    if digits is None or int(digits) != expected:
        raise unreadable(f"Round {expected} should come next: {reason}.", line=number)


def _items(text: str) -> list[Any]:
    """Words or numbers, where a dash alone stands for none."""
    return [None if word in ("-", "?") else whole_number(word) for word in re.findall(r"[^\s,;]+", text)]


def _cells(text: str, delimiter: str, number: int) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([text], skipinitialspace=True, delimiter=delimiter), [])]
    except csv.Error as error:
        raise unreadable(f"This line cannot be read: {error}.", line=number) from None


def _heading(game: Document, key: str, digits: str | None, text: str, number: int) -> None:
    rounds = game["rounds"]

    def put(holder: Document, name: str, value: Any) -> None:
        if name in holder:
            raise unreadable(
                f'"{key.capitalize()}:" is given twice for one {"round" if "moves" in holder else "game"}.', line=number
            )
        holder[name] = value

    if key in ("start", "code", "position") and looks_like_code(text):
        if rounds:
            raise unreadable('The position that a game starts from belongs above its first "Round" line.', line=number)
        put(game, "start", text)
    elif key == "round":
        _check_round_number(game, digits, number)
        factories = [str(word or "").strip('"').upper() for word in _items(text)]
        rounds.append({**({"factories": factories} if factories else {}), "moves": []})
    elif key == "players":
        put(game, key, _cells(text, ";" if "," not in text else ",", number))
    elif key == "comment" and key in game:
        game[key] += f"\n{text}"
    elif key in _TEXTS or (key == "start" and not rounds):
        put(game, key, _cells(text, ",", number)[0] if re.fullmatch('"([^"]|"")*"', text) else text)
    elif key in ("wall", "quirks"):
        put(game.setdefault("rules", {}), key, text if key == "wall" else _items(text))
    elif key in _RESULTS or key == "ending":
        numbers = _items(re.sub(r"(?<=\d)[-–:](?=\d)", " ", text))
        put(game.setdefault("result", {}), _RESULTS.get(key, key), text if key == "ending" else numbers)
    elif key in ("first", "scores", "columns") and not rounds:
        raise unreadable(f'"{key.capitalize()}:" comes before any {_first_heading(game)} line.', line=number)
    elif key == "first":
        put(
            rounds[-1],
            key,
            game["players"].index(text) + 1
            if text in game.get("players", ()) and not text.isdigit()
            else whole_number(text),
        )
    elif key == "scores":
        put(rounds[-1], key, _items(re.sub(r"(?<=\d)[-–:](?=\d)", " ", text)))
    elif key == "columns":
        put(rounds[-1], key, [_items(entries) for entries in text.split("/")])
    elif key in ("format", "rounds", "moves", "rules"):
        raise unreadable(f'"{key.capitalize()}:" is not a heading of a score sheet.', line=number)
    else:  # reported as an unknown key, with the nearest known one
        put(rounds[-1] if rounds else game, key, text)


def write(record: Record) -> str:
    """Returns the sheet of one game."""
    lines = [f"Players: {', '.join(map(_cell, record.names))}"]
    lines += [f"{key.capitalize()}: {_cell(text, '#')}" for key in _TEXTS if (text := getattr(record, key))]
    if record.rules and record.rules.wall:
        lines.append(f"Wall: {record.rules.wall}")
    if record.rules and record.rules.quirks:
        lines.append(f"Quirks: {_words(record.rules.quirks)}")
    if record.start:
        lines.append(f"Start: {_cell(' '.join(record.start.split()), '#')}")
    for number, round_ in enumerate(record.rounds, first_round(record.start)):
        lines += _round_lines(round_, number)
    if result := record.result:
        if result.ending:
            lines.append(f"Ending: {result.ending}")
        lines += [
            f"{key.capitalize()}: {_words(values)}"
            for key, name in _RESULTS.items()
            if (values := getattr(result, name))
        ]
    if extras := extras_text(_parse(numbered_lines(lines)), expanded(record)):
        lines.append(f"Extra: {extras}")
    return "\n".join(lines) + "\n"


def _round_lines(round_: Round, number: int) -> list[str]:
    lines = [f"Round {number}: {_words(tiles or None for tiles in round_.factories or ())}".rstrip()]
    if round_.comment:
        lines.append(f"# {printable(round_.comment)}")
    if round_.first:
        lines.append(f"First: {round_.first}")
    lines += move_lines(round_.moves)
    if round_.columns:
        lines.append(f"Columns: {' / '.join(map(_words, round_.columns))}")
    if round_.scores:
        lines.append(f"Scores: {_words(round_.scores)}")
    return lines


def _cell(text: str, special: str = "#,;") -> str:
    text = printable(text)
    return '"' + text.replace('"', '""') + '"' if not text or any(mark in text for mark in special + '"') else text


def _words(values: Iterable[object] | None) -> str:
    return " ".join("-" if value is None else str(value) for value in values or ())
