"""The text that the Melbourne engines print (2019, 2020, 2023). It has no deals."""

from __future__ import annotations

import re
from collections.abc import Iterator

from azul_records.core.drafting import FACTORY_SIZE, factory_count
from azul_records.core.errors import RecordError, unreadable
from azul_records.core.record import Document
from azul_records.core.words import quoted
from azul_records.games.classic.formats.common import document
from azul_records.sources.importing import SizeGuard, each_translated, numbered_lines
from azul_records.sources.log import Log

_WHO = r"(Player|Agent) ([0-4])"
_CHOSEN = re.compile(rf"^[^\S\n]*{_WHO} has chosen the following move:", re.MULTILINE)
_TAKE = re.compile(rf"{_WHO} takes (\d{{1,3}}) \w+ \(([BYRKW])\) tiles? from (?:factory ([1-9])|cent(?:re|er))")
_PLACE = re.compile(r"(\d{1,3}) ([BYRKW]) placed in (?:pattern line ([1-5])|floor line)")
_SCORE = r"(-?\d{1,6})(?:\.0+)?"
_RUNNING = re.compile(rf"{_WHO} score {_SCORE}")
_FINAL = re.compile(rf"(?:Score for )?{_WHO}(?::| score is) {_SCORE}")
_FAILS = re.compile(rf"{_WHO} fails\b.*")
_MUST_PARSE = re.compile(r"(Player|Agent) \S+ (takes|score)\b|.* placed in |Score for ")


def recognizes(head: str) -> bool:
    """Returns whether a file that starts so is of this format."""
    return bool(_CHOSEN.search(head))


class _Game:
    def __init__(self) -> None:
        self.rounds: list[Document] = []
        self.running: dict[int, dict[int, int]] = {}  # by round's index, then seat
        self.final: dict[int, int] = {}
        self.word = "Player"
        self.seats = 0
        self.stated_seats: int | None = None
        self.round_is_over = True
        self.has_ended = False
        self.offender: int | None = None
        self.actor = 0
        self.fault: RecordError | None = None
        self.unplaced: tuple[int, int] | None = None  # tiles of the last take still to be placed, and its line

    def read(self, line: str, number: int) -> None:
        if found := _PLACE.fullmatch(line):
            self._place(int(found[1]), found[2], found[3], number)
            return
        self.check_placed()
        if found := _CHOSEN.match(line):
            self.word = found[1]
            self.actor = int(found[2])
        elif found := _TAKE.fullmatch(line):
            if self.round_is_over:
                self.rounds.append({"moves": []})
            self.round_is_over = False
            seat = int(found[2]) + 1
            count = int(found[3])
            move = {"move": f"{found[5] or 'C'}{found[4]}F", "player": seat, "count": count, "to_floor": 0}
            self.rounds[-1]["moves"].append(move)
            self.seats = max(self.seats, seat)
            self.unplaced = (count, number)
        elif found := _RUNNING.fullmatch(line):
            # The 2023 engine labels a board with the mover, but prints the previous seat's.
            seat = int(found[2]) + 1 if found[1] == "Player" else int(found[2]) or self.stated_seats or 0
            if len(self.rounds) > 1 and not self.round_is_over:
                self.running.setdefault(len(self.rounds) - 2, {}).setdefault(seat, int(found[3]))
        elif found := _FINAL.fullmatch(line):
            self.final[int(found[2]) + 1] = int(found[3])
        elif found := _FAILS.fullmatch(line):
            self.offender = int(found[2]) + 1
        elif line == "Unknown Action":
            self.round_is_over = True
            self.stated_seats = self.actor
        elif line == "ROUND HAS ENDED":
            self.round_is_over = True
        elif line.endswith("GAME HAS ENDED"):
            self.has_ended = True
        elif _MUST_PARSE.match(line):
            raise unreadable(
                f"{quoted(line)} is not a take, a placement or a score as the engine prints them.", line=number
            )

    def _place(self, count: int, color: str, line: str | None, number: int) -> None:
        move = self.rounds[-1]["moves"][-1] if self.unplaced else None
        if not self.unplaced or not move or move["move"][1] != color or (line and move["move"][2] != "F"):
            raise unreadable("This placement does not belong to the take before it.", line=number)
        move.update({"move": move["move"][:2] + line} if line else {"to_floor": count})
        self.unplaced = (self.unplaced[0] - count, self.unplaced[1])

    def check_placed(self) -> None:
        if self.unplaced and self.unplaced[0]:
            raise unreadable(
                "The tiles placed do not add up to the tiles taken: is the log cut off?", line=self.unplaced[1]
            )
        self.unplaced = None

    def document(self) -> Document:
        if self.fault:
            raise self.fault
        self.check_placed()
        seats = range(1, (self.stated_seats or max(2, self.seats, self.offender or 0, *self.final)) + 1)
        for index, scores in self.running.items():
            self.rounds[index]["scores"] = [scores.get(seat) for seat in seats]
        scores_known = [self.final[seat] for seat in seats if seat in self.final]
        offender = self.offender or next((seat for seat, score in self.final.items() if score == -1), None)
        result: Document | None = None
        if offender and (self.offender or sorted(scores_known)[1:] == [0] * (len(seats) - 1)):
            result = {"ending": "forfeited", "winners": [seat for seat in seats if seat != offender]}
        elif 0 < len(scores_known) < len(seats):
            raise unreadable(f"Only {len(scores_known)} of {len(seats)} final scores are given: is the log cut off?")
        elif self.has_ended or self.final:
            result = {"ending": "complete", "scores": scores_known or None}
        if self.rounds and self.round_is_over and not (result and result["ending"] == "complete"):
            self.rounds[-1].setdefault("scores", [None] * len(seats))  # says that the round is over
        # The 2023 engine loses one whole deal at setup, and does not print which tiles.
        rules = {"lost_tiles": FACTORY_SIZE * factory_count(len(seats))} if self.word == "Agent" else None
        names = [f"{self.word} {seat - 1}" for seat in seats]
        return document(names, self.rounds, source="melbourne-text", rules=rules, result=result)


def read(log: Log) -> Iterator[Document | RecordError]:
    """Yields each game of the file, or the fault that makes it unreadable."""
    return each_translated(_games(log), _Game.document)


def _games(log: Log) -> Iterator[_Game]:
    game = _Game()
    guard = SizeGuard()
    for number, line in numbered_lines(log.lines()):
        if (game.has_ended or game.final or game.offender) and _CHOSEN.match(line):
            yield game
            game = _Game()
            guard = SizeGuard()
        guard.add(line, number)
        try:
            game.read(line, number)
        except RecordError as error:
            game.fault = game.fault or error
            game.unplaced = None
    if game.fault or game.rounds or game.offender or game.stated_seats:
        yield game
