"""Why one move is worse than another, in words that can be checked against their two lines."""

from __future__ import annotations

from azul_records.analysis.differences import Ending, Part, costs
from azul_records.analysis.lines import Outlook
from azul_records.notation.review import LEAST_LOSSES
from azul_records.rules.board import full_rows
from azul_records.rules.position import Position
from azul_records.rules.tiles import COLOR_NAMES, EMPTY, describe_tiles, printed_column
from azul_records.words import counted, listed, spelled

# In points: what is worth the reader's time.
_LEAST_CAUSE = 0.3
_LEAST_TRADE = 0.75
_LEAST_SECOND_CAUSE = 1.0
_SECOND_CAUSE_SHARE = 0.6  # of the first cause's cost
_LEAST_CHANCE_FOR_RESULT = LEAST_LOSSES["mistake"].chance  # below it, who wins one unproven line is mostly chance
_ORDINALS = {3: "third", 4: "fourth"}


def explain(position: Position, own: Outlook, best: Outlook) -> tuple[str, str]:
    """Returns the kind of mistake, and the reason: what follows "It", such as "drops two red on your floor"."""
    comparison = _Comparison(Ending(position, own.choice.line), Ending(position, best.choice.line), position.player)
    by_part = costs(comparison.played, comparison.best, position.player)
    ranked = sorted(by_part.items(), key=lambda entry: entry[1], reverse=True)
    causes = [(part, cost) for part, cost in ranked[:2] if cost >= _LEAST_CAUSE]
    clauses = [comparison.clause(*cause) for cause in causes]
    if result := comparison.result(own, best):
        kind = "ending"
        sentences = [f"{result}, assuming best play", *(f"It {clause}" for clause in clauses[:1])]
    elif causes:
        kind = comparison.kind(*causes[0])
        sentences = [f"{clauses[0]}, assuming best play"]
        if len(causes) > 1 and causes[1][1] >= max(_LEAST_SECOND_CAUSE, _SECOND_CAUSE_SHARE * causes[0][1]):
            sentences.append(f"Played out, it also {clauses[1]}")
    else:
        return "later", "holds up in the line of best play that is shown, but does worse in most others that were tried"
    if ranked and ranked[-1][1] <= -_LEAST_TRADE:
        sentences.append(f"In return it {comparison.clause(*ranked[-1])}")
    return kind, ". ".join(sentences)


class _Comparison:
    """Words for how the ending after the move played differs from that after the best one, said to the mover."""

    def __init__(self, played: Ending, best: Ending, mover: int):
        self.played = played
        self.best = best
        self._mover = mover

    def _who(self, seat: int | None) -> str:
        if seat is None:
            return "nobody"
        return "you" if seat == self._mover else self.played.drafted.names[seat - 1]

    def _whose(self, seat: int) -> str:
        return "your" if seat == self._mover else f"{self._who(seat)}'s"

    def kind(self, part: Part, cost: float) -> str:
        if part.what == "marker":
            return "marker"
        if part.seat != self._mover:
            return "gift"
        if part.what == "floor":
            return "floor"
        return "later" if self._is_felt_later(part, cost) else "wall"

    def _is_felt_later(self, part: Part, cost: float) -> bool:
        """Whether this round's wall points leave most of a line's cost unexplained."""
        if self.played.ends_game or self.best.ends_game:
            return False
        swing = _points(self.best, part) - _points(self.played, part)
        if part.seat != self._mover:
            swing = -swing
        return swing / cost < 0.5

    def result(self, own: Outlook, best: Outlook) -> str | None:
        """What the move does to the game's result or its length, if anything."""
        share = own.chances[self._mover - 1]
        gap = best.chances[self._mover - 1] - share
        if gap > 0:
            other_way = self._other_way(best)
            if own.is_proven and share == 0:
                return f"loses the game, {self._standing(self.played)}, {other_way}"
            if own.is_proven and share < 1:
                return f"only shares the win, {self._standing(self.played)}, {other_way}"
            if (
                gap >= _LEAST_CHANCE_FOR_RESULT
                and self.played.ends_game
                and self._share(self.best) > self._share(self.played)
            ):
                outcome = "only shares the win" if self._share(self.played) else "loses the game"
                return f"probably {outcome}, {self._standing(self.played)}, {other_way}"
            if best.is_proven and best.chances[self._mover - 1] == 1:
                return f"passes up a sure win, {self._standing(self.best)}"
        if self.played.ends_game and not self.best.ends_game:
            return f"lets the game end this round, {self._standing(self.played)}"
        if self.best.ends_game and not self.played.ends_game:
            return f"passes up ending the game this round, {self._standing(self.best)}"
        return None

    def _share(self, ending: Ending) -> float:
        winners = ending.scored.winners
        return 1 / len(winners) if self._mover in winners else 0

    def _other_way(self, best: Outlook) -> str:
        if not self.best.ends_game:
            return "when it could have gone on"
        winners = self.best.scored.winners
        if self._mover not in winners:
            return "when there was still a chance"
        outcome = "wins" if len(winners) == 1 else "shares the win"
        if not best.is_proven:
            outcome = f"probably {outcome}"
        return f"where the better move {outcome}, {self._standing(self.best)}"

    def _standing(self, ending: Ending) -> str:
        boards = ending.scored.boards
        own = boards[self._mover - 1]
        rivals = [seat for seat in range(1, len(boards) + 1) if seat != self._mover]
        rival = max(rivals, key=lambda seat: (boards[seat - 1].score, full_rows(boards[seat - 1])))
        other = boards[rival - 1]
        standing = f"{own.score} to {self._whose(rival)} {other.score}"
        if own.score == other.score and full_rows(own) != full_rows(other):
            standing += f" on the tie-break ({counted(full_rows(own), 'full row')} to {full_rows(other)})"
        return standing

    def clause(self, part: Part, cost: float) -> str:
        """What the move played does to a part; a negative cost is a gain."""
        if part.what == "marker":
            return self._marker()
        if part.what == "floor":
            return self._floor(part.seat)
        is_bad_for_owner = cost > 0 if part.seat == self._mover else cost < 0
        clause = self._line(part, is_bad_for_owner=is_bad_for_owner)
        if other := self._line_instead(part, is_bad_for_owner=is_bad_for_owner):
            clause += f" instead of {other}"
        if self._is_felt_later(part, cost):
            verb = "costs" if cost > 0 else "gains"
            clause += f", which {verb} you about {counted(max(1, round(abs(cost))), 'point')} by the end"
        return clause

    def _marker(self) -> str:
        holder = self.played.drafted.marker_holder
        other_holder = self.best.drafted.marker_holder
        prize = "the marker"
        if self.played.drafted.rules.marker_holder_opens and not self.played.ends_game:
            prize += " and the next round's first pick"
        if holder == self._mover:
            return f"gets you {prize}, for a slot on your floor"
        return f"leaves {prize} to {self._who(holder)} instead of {self._who(other_holder)}"

    def _floor(self, seat: int) -> str:
        dropped = self.played.dropped(seat)
        avoided = self.best.dropped(seat)
        if not dropped:
            clause = f"spares {self._who(seat)} {describe_tiles(avoided)} on the floor"
        elif len(dropped) < len(avoided):
            clause = f"lets {self._who(seat)} off with {describe_tiles(dropped)} on the floor"
        elif seat == self._mover and self.played.takes[0][1].to_floor == len(dropped):
            clause = f"drops {describe_tiles(dropped)} on your floor"
        else:
            clause = f"leaves {self._who(seat)} {describe_tiles(dropped)} for the floor"
        if dropped and avoided:
            clause += f" instead of {describe_tiles(avoided)}"
        cost = self.played.floor_cost(seat)
        other_cost = self.best.floor_cost(seat)
        if cost == other_cost or (cost > other_cost) != (len(dropped) > len(avoided)):
            return clause  # the marker or the stop at zero hides what these tiles cost
        return f"{clause} (the whole floor costs {cost}, not {other_cost})"

    def _line(self, part: Part, *, is_bad_for_owner: bool) -> str:
        held = _held(self.played, part)
        line = f"{self._whose(part.seat)} line {part.line}"
        if len(held) == part.line and part.seat == self._mover:
            return f"fills {line} with {_filling(self.played, part)}"
        if len(held) == part.line:
            return f"lets {self._who(part.seat)} fill line {part.line} with {_filling(self.played, part)}"
        if not held:
            return f"leaves {line} empty"
        if is_bad_for_owner and not _held(self.best, part):
            return f"ties up {line} with {_unfinished(held, part)}"
        return f"leaves {line} with {_unfinished(held, part)}"

    def _line_instead(self, part: Part, *, is_bad_for_owner: bool) -> str | None:
        """The same line after the best move, where that needs saying."""
        held = _held(self.played, part)
        other = _held(self.best, part)
        if len(held) == part.line:
            if len(other) == part.line:
                return _filling(self.best, part)
            if not other:
                return "keeping it empty" if is_bad_for_owner else None
            if other[0] == held[0]:
                return f"ending {spelled(part.line - len(other))} short"
            return f"keeping {_unfinished(other, part)} there"
        if len(other) == part.line:
            return f"filled with {_filling(self.best, part)}"
        if not other:
            return None
        return _unfinished(other, part) if held else f"started with {_unfinished(other, part)}"


def _held(ending: Ending, part: Part) -> str:
    return ending.drafted.boards[part.seat - 1].lines[part.line - 1]


def _points(ending: Ending, part: Part) -> int:
    return sum(placed.points for placed in ending.tilings[part.seat - 1].placements if placed.row == part.line)


def _unfinished(held: str, part: Part) -> str:
    return f"{describe_tiles(held)} ({spelled(part.line - len(held))} short)"


def _filling(ending: Ending, part: Part) -> str:
    """A full line's color, with its points and the bonuses that its tile reaches or nears."""
    color = _held(ending, part)[0]
    column = printed_column(part.line, color)
    wall = ending.scored.boards[part.seat - 1].wall
    when_placed = (*wall[: part.line], *ending.drafted.boards[part.seat - 1].wall[part.line :])
    for_row, for_column, for_color = ending.scored.rules.bonuses
    facts = []
    if _in_column(wall, column) == 5:
        facts.append(f"{for_column} more for column {column}")
    elif not ending.ends_game and (ordinal := _ORDINALS.get(_in_column(when_placed, column))):
        facts.append(f"a {ordinal} tile in column {column}")
    points = counted(_points(ending, part), "point")
    if not facts and not ending.ends_game:
        points += " at the wall's edge" if column in (1, 5) else f" in column {column}"
    facts.insert(0, points)
    if "".join(wall).count(color) == 5:
        facts.append(f"{for_color} more for all five {COLOR_NAMES[color]}")
    elif not ending.ends_game and (ordinal := _ORDINALS.get("".join(when_placed).count(color))):
        facts.append(f"a {ordinal} {COLOR_NAMES[color]}")
    if EMPTY not in wall[part.line - 1]:
        facts.append(f"{for_row} more for the full row")
    return f"{COLOR_NAMES[color]} ({listed(facts)})"


def _in_column(wall: tuple[str, ...], column: int) -> int:
    return sum(row[column - 1] != EMPTY for row in wall)
