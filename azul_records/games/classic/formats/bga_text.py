"""Board Game Arena's log as English text, as a player copies it. It has no deals."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise

from azul_records.core.errors import RecordError, unreadable
from azul_records.core.record import Document
from azul_records.core.words import quoted
from azul_records.games.classic.formats.bga_turns import Turns
from azul_records.games.classic.rules.board import Board, end_bonuses, receive
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.ruleset import OFFICIAL
from azul_records.games.classic.rules.tiling import tile
from azul_records.sources.importing import SizeGuard, each_translated, numbered_lines
from azul_records.sources.log import Log

_COLORS = {"Black": "K", "Cyan": "W", "Blue": "B", "Yellow": "Y", "Red": "R"}
_TILES = rf"(\d{{1,2}}) ({'|'.join(_COLORS)})"
_CLOCK = re.compile(r"\s\d\d?:\d\d(:\d\d)?( ?[AP]M)?$")
_NEW_ROUND = re.compile(r"^[^\S\n]*A new round begins ?!", re.MULTILINE)
_TAKE = re.compile(rf"(.+) takes {_TILES}( and First Player tile)?")
_WHOLE_TAKE = re.compile(rf"^.{{1,80}} takes {_TILES}", re.MULTILINE)
_PLACE = re.compile(rf"(.+) places {_TILES} on (?:line ([1-5])|floor line)")
_UNDO = re.compile(r"(.+) cancels tile (placement|selection)")
_WALL = re.compile(rf"(.+) places {_TILES} and gains (\d{{1,3}}) point(?:\(s\)|s)?")
_FLOOR = re.compile(r"(.+) loses (\d{1,3}) point(?:\(s\)|s)? with [Ff]loor line")
_BONUS = re.compile(r"(.+) gains (\d{1,3}) point(?:\(s\)|s)? with complete (line|column|color) \w+")
_CONCEDE = re.compile(r"(.+) concedes the game\W*")
_END = re.compile(r"End of game\b(?: ?: (.+) wins ?!)?.*")
_ADVICE = re.compile(r"Move \d+\b.*|.+ took First Player tile.*|.+ will complete a line.*|[\d:/ .APM-]+")
_CHAT = re.compile(r"([^:]{1,60}): .*")
_SENTENCES = (_TAKE, _PLACE, _UNDO, _WALL, _FLOOR, _BONUS, _CONCEDE, _END, _ADVICE)
_PASSED_OVER = "lines that are not about the play, such as chat, were passed over"
HOW_TO_SAVE = (
    "To save a game with its deals, download it from its table with the browser extension BGA Assistant, "
    "and give that zip."
)
# The side panel of a table shows the tiles as pictures, of which copying leaves nothing.
_WITHOUT_TILES = re.compile(
    r".+ (takes( \d{1,2})?( and( First Player tile)?)?"
    r"|places( \d{1,2})? (on line [1-5]|on floor line|and gains \d+ point\S*))"
)
_TILES_MISSING = (
    "This Board Game Arena log lacks the number and the color of the tiles in each move: the side panel of the table "
    "shows them as pictures, which are lost in copying. Copy the log from the table's chat window instead, where a "
    f'move reads like "Ann takes 2 Red". {HOW_TO_SAVE}'
)
_MUST_PARSE = re.compile(r" (takes|places|loses|gains) ")


def recognizes(head: str) -> bool:
    """Returns whether a file that starts so is of this format."""
    if _has_lost_its_tiles(head):
        return True
    return bool(_NEW_ROUND.search(head) and (_WHOLE_TAKE.search(head) or _NEW_ROUND.match(head)))


def _has_lost_its_tiles(head: str) -> bool:
    lines = map(_plain, head[:20_000].split("\n"))
    without_tiles = [line for line in lines if _WITHOUT_TILES.fullmatch(line)]
    return len(without_tiles) >= 2 and not _WHOLE_TAKE.search(head)


def may_be_translated(head: str) -> bool:
    """Returns whether a text has the shape of such a log: many sentences with a count, begun by a few names."""
    lines = [words for line in head[:20_000].split("\n") if len(words := line.split()) >= 4]
    counting = [words for words in lines if any(word in "12345" for word in words[1:])]
    by_name = Counter(words[0] for words in counting if words[0][0].isalpha()).most_common(4)
    return len(by_name) >= 2 and sum(count for _, count in by_name) >= max(16, 0.6 * len(lines))


def _is_newest_first(head: str) -> bool:
    """Each placement follows its take, in a log that is in order."""
    lines = [_plain(line) for line in head.split("\n")]
    moves = [
        found
        for line in lines
        if not _CHAT.fullmatch(line) and (found := _TAKE.fullmatch(line) or _PLACE.fullmatch(line))
    ]
    orders = Counter(first.re for first, second in pairwise(moves) if first[1] == second[1] and first.re != second.re)
    return orders[_PLACE] > orders[_TAKE]


def _plain(line: str) -> str:
    return _CLOCK.sub("", " ".join(line[:1000].split()))


class _Game:
    def __init__(self, log: Log):
        self.log = log
        self.turns = Turns()
        self.names: dict[str, None] = {}
        self.conceder: str | None = None
        self.winner: str | None = None
        self.has_ended = False
        self.bonus_lines = 0
        self.fault: RecordError | None = None

    def read(self, line: str) -> None:
        turns = self.turns
        if _NEW_ROUND.match(line):
            turns.new_round()
        elif self._is_chat(line):
            self.log.remark(_PASSED_OVER)
        elif found := _TAKE.fullmatch(line):
            self.names[found[1]] = None
            turns.take(found[1], "C" if found[4] else "?", _COLORS[found[3]], int(found[2]))
        elif found := _PLACE.fullmatch(line):
            if not found[4] and (not turns.pending or len(turns.pending["move"]) == 3):
                message = (
                    "A full line falls to the floor, so this game is on the gray wall, whose columns the text omits."
                )
                raise unreadable(f"{message} Use the JSON log.", "unsupported")
            turns.place(found[1], _COLORS[found[3]], int(found[2]), int(found[4] or 0))
        elif found := _UNDO.fullmatch(line):
            (turns.undo_placement if found[2] == "placement" else turns.undo_take)()
        elif found := _WALL.fullmatch(line):
            turns.score(found[1], int(found[4]))
        elif found := _FLOOR.fullmatch(line):
            turns.score(found[1], -int(found[2]))
        elif found := _BONUS.fullmatch(line):
            if (found[3], found[2]) == ("line", "3"):
                raise unreadable(
                    "This game is Crystal Mosaic, whose columns the text omits. Use the JSON log.", "unsupported"
                )
            turns.bonuses[found[1]] += int(found[2])
            self.bonus_lines += 1
        elif found := _CONCEDE.fullmatch(line):
            self.conceder = found[1]
            self.names[found[1]] = None
        elif found := _END.fullmatch(line):
            self.has_ended = True
            self.winner = found[1]
        elif _WITHOUT_TILES.fullmatch(line):
            raise unreadable(f"{quoted(line)} names no tiles. {_TILES_MISSING}")
        elif _MUST_PARSE.search(line) and not _ADVICE.fullmatch(line):
            raise unreadable(f"{quoted(line)} is not a sentence of the English log, with its count and color.")
        elif not _ADVICE.fullmatch(line):
            self.log.remark(_PASSED_OVER)

    def _is_chat(self, line: str) -> bool:
        found = _CHAT.fullmatch(line)
        if not found:
            return False
        return found[1] in self.names or not any(sentence.fullmatch(line) for sentence in _SENTENCES)

    def document(self) -> Document:
        if self.fault:
            raise self.fault
        names: dict[Hashable, str] = {name: str(name) for name in [*self.turns.close(), *self.names]}
        if len(names) == 1:
            names[None] = self.winner if self.winner and self.winner not in names else "Player 2"
        winners = [seat for seat, name in enumerate(names.values(), 1) if name == self.winner] or None
        result: Document | None = None
        if self.conceder:
            result = {
                "ending": "conceded",
                "winners": winners or ([2 - list(names).index(self.conceder)] if len(names) == 2 else None),
            }
        elif self.turns.bonuses and not self.has_ended and self.bonus_lines < _bonuses_due(self.turns.rounds):
            raise unreadable("The log is cut off among the game's bonuses.")
        elif self.turns.bonuses:
            result = {"ending": "complete", "bonuses": [self.turns.bonuses[name] for name in names], "winners": winners}
        elif self.has_ended:
            result = {"ending": "abandoned", "winners": winners}
        record = self.turns.document(names, bool(self.turns.bonuses), source="bga-text", result=result)
        if self.turns.bonuses and (totals := record["rounds"][-1].get("scores")):
            record["result"]["scores"] = [
                total + self.turns.bonuses[name] for name, total in zip(names, totals, strict=True)
            ]
        elif self.turns.rounds and self.turns.changes[-1] is not None:
            record["rounds"][-1]["scores"] = [None] * len(names)  # the round is over, but its points may be cut short
        return record


def _bonuses_due(rounds: list[Document]) -> int:
    """Returns how many bonus lines a whole log has. The moves are followed, not judged."""
    boards: dict[Hashable, Board] = {}
    for round_ in rounds:
        for move in round_["moves"]:
            played = Move(move["move"])
            board = boards.get(move["player"], Board())
            boards[move["player"]] = receive(board, played.color, move["count"], played.line)[0]
        boards = {player: tile(board, OFFICIAL).after for player, board in boards.items()}
    return sum(len(end_bonuses(board, OFFICIAL)) for board in boards.values())


def read(log: Log) -> Iterator[Document | RecordError]:
    """Yields each game of the file, or the fault that makes it unreadable."""
    head = log.head.decode("utf-8", "replace").replace("\r", "\n")
    if _has_lost_its_tiles(head):
        raise unreadable(_TILES_MISSING)
    if not _is_newest_first(head):
        return each_translated(_games(log, numbered_lines(log.lines())), _Game.document)
    lines = list(numbered_lines(log.text().splitlines()))
    return each_translated(reversed(list(_games(log, reversed(lines)))), _Game.document)


def _games(log: Log, lines: Iterable[tuple[int, str]]) -> Iterator[_Game]:
    game = _Game(log)
    guard = SizeGuard()
    for number, line in lines:
        if (game.has_ended or game.turns.bonuses) and _NEW_ROUND.match(line):
            yield game
            game = _Game(log)
            guard = SizeGuard()
        guard.add(line, number)
        try:
            game.read(_plain(line))
        except RecordError as error:
            game.fault = game.fault or unreadable(error.problem.message, error.code, line=number)
            game.turns.undo_take()
    if game.turns.rounds or game.fault:
        yield game
