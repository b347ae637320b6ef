"""Follow a log wherever it goes: by its own openers, deals and players, and past what the mechanics forbid."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from azul_records.core.drafting import CENTER
from azul_records.core.tiles import MARKER
from azul_records.games.classic.diagnosis.mechanics import Mechanics
from azul_records.games.classic.diagnosis.traces import Case, Fault, RoundTrace, SeatRound, Trace
from azul_records.games.classic.notation.record import MoveEntry, Round, as_entry
from azul_records.games.classic.notation.start import first_round, has_deals, is_mid_round
from azul_records.games.classic.rules.board import Board
from azul_records.games.classic.rules.moves import FLOOR
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import RuleSet
from azul_records.games.classic.rules.tiles import EMPTY, LINES, printed_column
from azul_records.games.classic.rules.tiling import legal_columns, may_fall, tile

NextOpener = Callable[[RoundTrace], int]


def follow(case: Case, mechanics: Mechanics, next_opener: NextOpener) -> Trace:
    """Returns the game's trace. `next_opener` says who is due where the log does not."""
    record = case.record
    result = record.result
    claims_end = result is not None and result.ending in (None, "complete", "stalled")
    rounds: list[RoundTrace] = []
    play: _Round | None = None
    for index, written in enumerate(record.rounds):
        is_over = claims_end or index + 1 < len(record.rounds) or written.scores is not None
        attempts = []
        for opener in _openers(case.start, written, mechanics, next_opener(rounds[-1]) if rounds else None):
            attempt = _Round(case, mechanics, first_round(record.start) + index, written, opener, play)
            attempt.play(is_over)
            attempts.append(attempt)
        play = min(attempts, key=_Round.misfit) if len(attempts) > 1 else attempts[0]
        rounds.append(play.trace)
    return Trace(case, rounds, result)


def _openers(start: ClassicPosition, written: Round, mechanics: Mechanics, due: int | None) -> list[int]:
    """Returns the seats that may have opened, the likeliest first."""
    seats = range(1, len(start.boards) + 1)
    if due is None and is_mid_round(start):
        return [start.opener]
    named = written.first or (written.moves and as_entry(written.moves[0]).player)
    if named and named in seats:
        return [named]
    due = due or start.player
    if mechanics.guesses_openers:
        return [due, *(seat for seat in seats if seat != due)]
    return [due]


class _Round:
    """One round in play. `earlier` is the round before, and None for a record's first."""

    def __init__(
        self, case: Case, mechanics: Mechanics, number: int, written: Round, opener: int, earlier: _Round | None
    ):
        start = case.start
        self._mechanics = mechanics
        self._rules: RuleSet = start.rules
        self._has_deals = has_deals(case.record)
        self._player = opener
        self._table = {str(place): tiles for place, tiles in enumerate(written.factories or (), 1)}
        self._table[CENTER] = ""
        self._lines: list[list[str]]
        self._scores: list[int | None]
        if earlier:
            self._lines = [list(lines) for lines in earlier._lines]
            self._scores = [seat.claim for seat in earlier.trace.seats]
            walls = [seat.wall for seat in earlier.trace.seats]
            if mechanics.round_end == "center kept":
                self._table[CENTER] = earlier._table[CENTER]
        else:
            self._lines = [list(board.lines) for board in start.boards]
            self._scores = list(start.scores)
            walls = [board.wall for board in start.boards]
        self.trace: RoundTrace = RoundTrace(number, written, [SeatRound(wall, wall) for wall in walls], opener)
        if earlier is None and is_mid_round(start):
            self._resume(start)

    def _resume(self, start: ClassicPosition) -> None:
        self._table = {str(place): tiles for place, tiles in enumerate(start.factories or (), 1)}
        self._table[CENTER] = start.center
        self._player = start.player
        self.trace.holder = start.marker_holder
        self.trace.last_mover = (start.player - 2) % len(start.boards) + 1
        for number, (seat, board) in enumerate(zip(self.trace.seats, start.boards, strict=True), 1):
            seat.floor = board.floor.replace(MARKER, "")
            if number == start.marker_holder:
                seat.marker_at = board.floor.index(MARKER) if MARKER in board.floor else len(board.floor)
                seat.center_takes = 1

    def play(self, is_over: bool) -> None:
        for number, move in enumerate(self.trace.written.moves, 1):
            self._move(number, as_entry(move))
        if not is_over:
            return
        if self._has_tiles_to_take():
            self.trace.faults.append(Fault("round-incomplete", None))
        if self._mechanics.round_end == "center discarded":
            self.trace.stray_tiles += self._table[CENTER]
        has_full_row = False
        for index, seat in enumerate(self.trace.seats):
            seat.claim = self.trace.written.scores[index] if self.trace.written.scores else None
            if has_full_row and self._mechanics.stops_at_full_row:
                seat.floor = ""
                seat.marker_at = None
                seat.overflow = seat.center_takes = 0
                continue
            self._tile_wall(index)
            has_full_row = has_full_row or any(EMPTY not in row for row in seat.wall)
        self.trace.is_scored = True

    def _has_tiles_to_take(self) -> bool:
        if self._mechanics.round_end == "empty table":
            return any(self._table.values())
        return any(tiles for source, tiles in self._table.items() if source != CENTER)

    def misfit(self) -> tuple[int, int]:
        """Returns the round's faults, and by how much its claimed scores miss those of the declared rules."""
        missed = 0
        for before, seat in zip(self._scores, self.trace.seats, strict=True):
            if before is None or seat.claim is None or self._rules.wall != "standard":
                continue
            lines = [""] * len(LINES)
            for row, column in seat.placed:
                lines[row - 1] = seat.wall[row - 1][column - 1] * row
            floor = seat.floor if seat.marker_at is None else seat.floor + MARKER
            scored = tile(Board(tuple(lines), seat.wall_before, floor, before), self._rules)
            missed += abs(scored.after.score - seat.claim)
        return len(self.trace.faults), missed

    def _move(self, number: int, entry: MoveEntry) -> None:
        trace = self.trace
        if entry.player not in (None, self._player):
            trace.faults.append(Fault("wrong-player", number))
            self._player = min(entry.player or 1, len(self._lines))
        if self._has_deals and not self._has_tiles_to_take():
            trace.faults.append(Fault("move-after-round", number))
            return
        source = entry.move[0]
        color = entry.move[1]
        target = entry.move[2]
        seat = trace.seats[self._player - 1]
        count = self._take(number, entry)
        trace.taken += color * count
        takes_marker = source == CENTER and trace.holder is None
        if takes_marker:
            trace.holder = self._player
            seat.marker_at = len(seat.floor)
        if source == CENTER:
            trace.last_center_taker = self._player
            seat.center_takes += 1
        fallen = count if target == FLOOR else self._put_on_line(number, int(target), color, count)
        if entry.to_floor not in (None, fallen):
            trace.faults.append(Fault("to-floor", number))
        seat.floor += color * fallen
        if target != FLOOR:
            seat.overflow += fallen
        trace.last_mover = self._player
        self._pass_turn(source, takes_marker, fills_line=fallen < count and not self._room(int(target)))

    def _pass_turn(self, source: str, takes_marker: bool, *, fills_line: bool) -> None:
        turns = self._mechanics.turns
        moves_again = {"marker again": takes_marker, "center again": source == CENTER, "full line again": fills_line}
        if moves_again.get(turns):
            return
        step = -1 if turns == "reversed" else 1
        self._player = (self._player - 1 + step) % len(self._lines) + 1

    def _take(self, number: int, entry: MoveEntry) -> int:
        """Take the move's tiles off the table, and return their number."""
        if not self._has_deals:
            return entry.count or 0
        source = entry.move[0]
        color = entry.move[1]
        target = entry.move[2]
        tiles = self._table.get(source, "")
        count = tiles.count(color)
        if not count:
            self.trace.faults.append(Fault("color-absent", number))
            return entry.count or 0
        rule = self._mechanics.take
        if rule == "one" or (rule == "one from center" and source == CENTER):
            count = 1
        elif rule == "fitting" and target != FLOOR and self._room(int(target)):
            count = min(count, self._room(int(target)))
        if entry.count not in (None, count):
            self.trace.faults.append(Fault("count-mismatch", number))
        rest = tiles.replace(color, "", count)
        self._table[source] = ""
        if source == CENTER or self._mechanics.leftovers == "stay":
            self._table[source] = rest
        elif self._mechanics.leftovers == "lid":
            self.trace.stray_tiles += rest
        else:
            self._table[CENTER] += rest
        return count

    def _room(self, line: int) -> int:
        return max(0, self._mechanics.line_sizes[line - 1] - len(self._lines[self._player - 1][line - 1]))

    def _put_on_line(self, number: int, line: int, color: str, count: int) -> int:
        """Returns how many of the tiles fall to the floor."""
        mechanics = self._mechanics
        lines = self._lines[self._player - 1]
        wall = self.trace.seats[self._player - 1].wall
        held = lines[line - 1]
        if color in wall[line - 1] and mechanics.color_on_wall in ("barred", "floor"):
            if mechanics.color_on_wall == "barred":
                self.trace.faults.append(Fault("color-on-wall", number))
            return count
        if held and held[0] != color:
            if mechanics.other_color == "barred":
                self.trace.faults.append(Fault("line-other-color", number))
            if mechanics.other_color in ("barred", "floor"):
                return count
            if mechanics.other_color == "recolors":
                lines[line - 1] = color * len(held)
            elif mechanics.other_color == "replaces":
                self.trace.stray_tiles += held
                lines[line - 1] = ""
        room = self._room(line)
        if room and mechanics.overflow == "as if empty":
            room = mechanics.line_sizes[line - 1]
        fitting = min(count, room)
        lines[line - 1] += color * fitting
        fallen = count - fitting
        if fallen and mechanics.overflow == "next line" and line < len(LINES):
            is_open = color not in wall[line] and not lines[line].strip(color)
            return self._put_on_line(number, line + 1, color, fallen) if is_open else fallen
        return fallen

    def _tile_wall(self, index: int) -> None:
        trace = self.trace
        seat = trace.seats[index]
        lines = self._lines[index]
        unfinished = self._mechanics.unfinished_lines
        wall = list(seat.wall)
        for row, held in zip(LINES, lines, strict=True):
            lacking = self._mechanics.line_sizes[row - 1] - len(held)
            goes_to_wall = lacking <= 0 or unfinished == "tiled" or (unfinished == "one short" and lacking == 1)
            if not held or (not goes_to_wall and unfinished in ("kept", "one short")):
                continue
            lines[row - 1] = ""
            is_wasted = held[0] in wall[row - 1] and self._mechanics.color_on_wall == "wasted"
            if is_wasted or (not goes_to_wall and unfinished == "cleared"):
                trace.stray_tiles += held
            elif goes_to_wall and (column := self._column(index, wall, row, held[0])):
                trace.stray_tiles += wall[row - 1][column - 1].strip(EMPTY)
                wall[row - 1] = wall[row - 1][: column - 1] + held[0] + wall[row - 1][column:]
                seat.placed.append((row, column))
                trace.walled_tiles += held[0]
                trace.spare_tiles += held[1:]
            else:
                seat.floor += held
        seat.wall = tuple(wall)
        trace.tiles_on_boards += len("".join([*lines, *wall]).replace(EMPTY, ""))

    def _column(self, index: int, wall: Sequence[str], row: int, color: str) -> int | None:
        """Returns where a line's tile goes. None sends the line to the floor."""
        if self._rules.wall == "standard":
            return printed_column(row, color)
        columns = self.trace.written.columns
        column = columns[index][row - 1] if columns else None
        legal = legal_columns(wall, row, color, self._rules)
        if column not in legal and not (column is None and may_fall(legal, self._rules)):
            self.trace.faults.append(Fault("column-illegal", None))
        return column if column in LINES else None
