"""Why a move of the base game is a mistake, in facts that could be seen before it.

The engine says which lines, floors or marker make the two endings differ, and by how much. Each such part leads to a
fact about the position, or to none.
"""

from __future__ import annotations

from collections.abc import Iterator

from azul_records.analysis.endings import Comparison, Ending, Finding
from azul_records.analysis.phrases import left_on_table, room_for, too_many, too_many_of, would_fill
from azul_records.core.drafting import CENTER, source_name
from azul_records.core.tiles import MARKER
from azul_records.core.words import spelled
from azul_records.games.classic.analysis.differences import Part, costs
from azul_records.games.classic.analysis.worth import tile_worth
from azul_records.games.classic.referee.steps import Step
from azul_records.games.classic.rules.board import room
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.taking import Take
from azul_records.games.classic.rules.tiles import COLOR_NAMES, EMPTY, LINES
from azul_records.games.classic.rules.tiling import legal_columns
from azul_records.view.parts import on_board, on_source, on_table

Line = Ending[ClassicPosition, Step]
_DECISIVE = 1000  # in points: when the game ends matters more than anything within the round
_INDIRECT = 0.6  # a later move's part counts for so much, since the player had to look further to see it


def findings(comparison: Comparison[ClassicPosition, Step]) -> Iterator[Finding]:
    """Yields each cause that the two lines bear out."""
    facts = _Facts(comparison)
    if comparison.played.ends_game != comparison.better.ends_game:
        yield from facts.of_ending()
    yield from facts.of_cell(-comparison.swing(comparison.mover, "floor_penalty"))
    for part, cost in costs(comparison.played.drafted, comparison.better.drafted, comparison.mover).items():
        is_own = part.seat == comparison.mover
        if part.what == "marker":
            yield from facts.of_marker(cost)
        elif part.what == "floor" and is_own:
            yield from facts.of_own_floor(cost)
        elif part.what == "floor":
            yield from facts.of_rivals_floor(part.seat, cost)
        elif is_own:
            yield from facts.of_own_line(part.line, cost)
        else:
            yield from facts.of_rivals_line(part, cost)


def _tiles(count: int, color: str) -> str:
    return f"{spelled(count)} {COLOR_NAMES[color]}"


def _on_offer(position: ClassicPosition, color: str) -> int:
    return "".join([*(position.factories or ()), position.center]).count(color)


def _most_room(position: ClassicPosition, seat: int, color: str) -> int:
    return max(room(position.boards[seat - 1], line, color) for line in LINES)


def _held(position: ClassicPosition, seat: int, line: int) -> str:
    return position.boards[seat - 1].lines[line - 1]


def _take(step: Step) -> Take:
    assert step.take
    return step.take


def _source(take: Take) -> str:
    return on_source(take.move.source, take.move.color)


def _colors_taken(ending: Line, seat: int) -> set[str]:
    return {_take(turn.step).move.color for turn in ending.turns if turn.seat == seat}


def _later_drops(ending: Line, seat: int) -> list[Take]:
    """Returns a seat's later takes that reach the floor, the worst first."""
    takes = [_take(turn.step) for turn in ending.later_turns(seat)]
    return sorted((take for take in takes if take.to_floor), key=lambda take: take.to_floor, reverse=True)


class _Facts:
    """Each method yields what can be said of one part, given what that part costs the mover."""

    def __init__(self, comparison: Comparison[ClassicPosition, Step]):
        self._position, self._played, self._better = comparison
        self._mover = comparison.mover
        self._name = comparison.name
        self._take = _take(comparison.played.first)
        self._better_take = _take(comparison.better.first)

    def _all(self, color: str) -> list[str]:
        return on_table(self._position.factories or (), self._position.center, color)

    def _left(self, color: str) -> list[str]:
        """Returns the tiles of a color that the move leaves on the table, where they lie before it."""
        return [part for part in self._all(color) if part != _source(self._take)]

    def _line(self, line: int) -> str:
        return on_board(self._mover, f"line{line}")

    def _taking(self, take: Take) -> list[str]:
        target = self._line(take.move.line) if take.move.line and take.to_line else on_board(self._mover, "floor")
        return [_source(take), target]

    def _worth(self, seat: int, line: int, color: str) -> str:
        return tile_worth(self._position.boards[seat - 1], self._position.rules, line, color)

    def of_ending(self) -> Iterator[Finding]:
        ending = self._played if self._played.ends_game else self._better
        for seat, board in enumerate(ending.scored.boards, 1):
            for row in LINES:
                if EMPTY not in board.wall[row - 1]:
                    color = _held(ending.drafted, seat, row)[0]
                    whose = "your" if seat == self._mover else f"{self._name(seat)}'s"
                    verb = "lets the game end" if ending is self._played else "passes up ending the game"
                    clause = f"{verb}: {whose} row {row} lacks only {COLOR_NAMES[color]}"
                    yield Finding("ending", _DECISIVE, clause, [on_board(seat, f"line{row}"), *self._all(color)])

    def of_cell(self, floor_cost: float) -> Iterator[Finding]:
        """Where columns are chosen, a line can take a color for which its row has no cell."""
        line = self._take.move.line
        color = self._take.move.color
        wall = self._position.boards[self._mover - 1].wall
        if line and self._take.to_line and not legal_columns(wall, line, color, self._position.rules):
            clause = f"puts {COLOR_NAMES[color]} on line {line}, whose row has no open cell for it"
            yield Finding("placement", max(floor_cost, self._take.to_line), clause, self._taking(self._take))

    def of_marker(self, cost: float) -> Iterator[Finding]:
        if self._take.took_marker:
            if MARKER in self._played.after_first.boards[self._mover - 1].floor:
                clause = "takes the marker, which fills a slot of your floor"
                yield Finding("marker", cost, clause, [_source(self._take), on_board(self._mover, "floor")])
        elif self._better_take.took_marker:
            clause = "leaves the marker in the center"
            if self._position.rules.marker_holder_opens and not self._better.ends_game:
                clause += ", and with it the next round's first pick"
            yield Finding("marker", cost, clause, [on_source(CENTER, "plate")])

    def of_own_floor(self, cost: float) -> Iterator[Finding]:
        take = self._take
        later_drops = _later_drops(self._played, self._mover)
        dropped = take.to_floor + sum(later.to_floor for later in later_drops)
        if take.to_floor > self._better_take.to_floor:
            tiles = _tiles(take.count, take.move.color)
            clause = f"sends {tiles} straight to your floor"
            if take.to_line:
                clause = f"takes {tiles}, and your line {take.move.line} has {room_for(take.to_line)}"
            yield Finding("overflow", cost * take.to_floor / dropped, clause, self._taking(take))
        for later in later_drops:
            yield from self._stuck_with(later.move.color, cost * later.to_floor / dropped)

    def _stuck_with(self, color: str, cost: float) -> Iterator[Finding]:
        after = self._played.after_first
        count = _on_offer(after, color)
        most_room = _most_room(after, self._mover, color)
        leaves = f"leaves {_tiles(count, color)} on the table"
        marked = self._left(color)
        used = self._take.move.line
        if count <= most_room:
            roomy = [line for line in LINES if room(after.boards[self._mover - 1], line, color) >= count]
            if len(roomy) == 1:
                clause = f"{leaves}, and only your line {roomy[0]} can hold {'it' if count == 1 else 'so many'}"
                yield Finding("stuck", _INDIRECT * cost, clause, [*marked, self._line(roomy[0])])
        elif used and self._take.move.color != color and _most_room(self._position, self._mover, color) > most_room:
            clause = f"uses up line {used}, so you have no line for {too_many_of(most_room, count, COLOR_NAMES[color])}"
            yield Finding("stuck", cost, clause, [*marked, self._line(used)])
        else:
            yield Finding("stuck", cost, f"{leaves}, and you have no line for {too_many(most_room, count)}", marked)

    def of_rivals_floor(self, seat: int, cost: float) -> Iterator[Finding]:
        for later in _later_drops(self._better, seat):
            color = later.move.color
            most_room = _most_room(self._position, seat, color)
            left_by_better = _on_offer(self._better.after_first, color)
            if left_by_better <= most_room:
                continue
            tiles = too_many_of(most_room, _on_offer(self._position, color), COLOR_NAMES[color])
            has = f"{self._name(seat)} has no line for {tiles}"
            marked = [*self._all(color), on_board(seat, "floor")]
            if _on_offer(self._played.after_first, color) < left_by_better:
                yield Finding("rescue", cost, f"takes {COLOR_NAMES[color]}, though {has}", marked)
            else:
                yield Finding("rescue", _INDIRECT * cost, f"misses a trap: {has}", marked)

    def of_rivals_line(self, part: Part, cost: float) -> Iterator[Finding]:
        _, seat, line = part
        held = _held(self._played.drafted, seat, line)
        missing = line - len(_held(self._position, seat, line))
        if len(held) < line or not missing:
            return
        color = held[0]
        count = _on_offer(self._played.after_first, color)
        needs = f"{self._name(seat)} needs {spelled(missing)} for line {line} ({self._worth(seat, line, color)})"
        marked = [*self._left(color), on_board(seat, f"line{line}")]
        left_by_better = _on_offer(self._better.after_first, color)
        if left_by_better < missing:
            yield Finding("gift", cost, f"leaves the {_last(count, color)}, and {needs}", marked)
        elif color in _colors_taken(self._better, self._mover):
            yield Finding("gift", _INDIRECT * cost, f"leaves {_tiles(count, color)} on the table, and {needs}", marked)

    def of_own_line(self, line: int, cost: float) -> Iterator[Finding]:
        held = _held(self._played.drafted, self._mover, line)
        better_held = _held(self._better.drafted, self._mover, line)
        if self._better_take.move.line == line and self._better_take.to_line:
            yield from self._passed_up(line, cost)
        elif len(better_held) == line and held != better_held:
            yield from self._given_up(line, better_held[0], cost)
        if self._take.move.line == line and self._take.to_line and len(held) < line:
            yield from self._unfinished(line, _INDIRECT * cost if len(better_held) == line else cost)

    def _passed_up(self, line: int, cost: float) -> Iterator[Finding]:
        """The better move puts tiles on this line."""
        take = self._take
        better = self._better_take
        color = better.move.color
        would = would_fill(len(_held(self._better.after_first, self._mover, line)) == line)
        worth = self._worth(self._mover, line, color)
        is_same_color = take.move.color == color
        is_same_line = take.move.line == line
        if is_same_color and is_same_line and take.to_line >= better.to_line:
            return
        if is_same_color and take.count == better.count:
            place = "your floor"
            if take.move.line and take.to_line:
                place = f"line {take.move.line} ({self._worth(self._mover, take.move.line, color)})"
            they = "it" if take.count == 1 else "they"
            clause = f"puts {_tiles(take.count, color)} on {place}, when {they} {would} line {line} ({worth})"
            yield Finding("placement", cost, clause, [*self._taking(take), self._line(line)])
        elif is_same_line and not is_same_color:
            own = f"{COLOR_NAMES[take.move.color]} ({self._worth(self._mover, line, take.move.color)})"
            clause = f"gives line {line} to {own}, with {COLOR_NAMES[color]} ({worth}) on offer"
            yield Finding("placement", cost, clause, [*self._taking(take), _source(better)])
        else:
            is_last = _on_offer(self._position, color) == better.count
            tiles = f"the {_last(better.count, color)}" if is_last else _tiles(better.count, color)
            clause = f"passes up {tiles} in {source_name(better.move.source)}, which {would} line {line} ({worth})"
            yield Finding("missed", cost, clause, self._taking(better))

    def _given_up(self, line: int, color: str, cost: float) -> Iterator[Finding]:
        """After the better move, a later one fills this line."""
        if not room(self._position.boards[self._mover - 1], line, color):
            return
        after = self._played.after_first
        missing = room(after.boards[self._mover - 1], line, color)
        count = _on_offer(after, color)
        worth = self._worth(self._mover, line, color)
        marked = [*self._left(color), self._line(line)]
        if not missing:
            if self._take.move.color != color:
                clause = f"blocks line {line}, which {COLOR_NAMES[color]} from the table could fill ({worth})"
                yield Finding("placement", cost, clause, marked)
        elif count >= missing:
            tiles = _tiles(count, color)
            enough = spelled(missing)
            if count == missing:
                tiles = f"the {_last(count, color)}"
                enough = "it" if count == 1 else "they"
            clause = f"leaves {tiles} for others to take, when {enough} would fill your line {line} ({worth})"
            yield Finding("missed", _INDIRECT * cost, clause, marked)
        elif self._take.move.line != line:
            clause = f"uses {COLOR_NAMES[color]} that line {line} could have ({worth}), with {left_on_table(count)}"
            yield Finding("placement", cost, clause, [*self._all(color), self._line(line)])

    def _unfinished(self, line: int, cost: float) -> Iterator[Finding]:
        after = self._played.after_first
        color = self._take.move.color
        missing = line - len(_held(after, self._mover, line))
        count = _on_offer(after, color)
        clause = f"leaves line {line} {_tiles(missing, color)} short"
        marked = [*self._all(color), self._line(line)]
        if count < missing:
            yield Finding("unfinished", cost + 0.01, f"{clause}, with {left_on_table(count)}", marked)
        else:
            clause += f", and others can take the {spelled(count)} on the table"
            yield Finding("unfinished", _INDIRECT * cost, clause, marked)


def _last(count: int, color: str) -> str:
    return f"last {_tiles(count, color)}" if count > 1 else f"last {COLOR_NAMES[color]}"
