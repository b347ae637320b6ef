"""Why one move is worse than another, in words that can be checked against their two lines."""

from __future__ import annotations

from azul_records.core.words import counted, listed, spelled
from azul_records.games.classic.analysis.differences import Ending, Part, costs
from azul_records.games.classic.analysis.lines import Outlook
from azul_records.games.classic.analysis.result_reasons import result_reason
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import COLOR_NAMES, EMPTY, describe_tiles, printed_column

# In points: what is worth the reader's time.
_LEAST_CAUSE = 0.3
_LEAST_TRADE = 0.75
_LEAST_SECOND_CAUSE = 1.0
_SECOND_CAUSE_SHARE = 0.6  # of the first cause's cost
_ORDINALS = {3: "third", 4: "fourth"}


def explain(position: ClassicPosition, own: Outlook, best: Outlook) -> tuple[str, str]:
    """Returns the kind of mistake, and the reason: what follows "It", such as "drops two red on your floor"."""
    played = Ending(position, own.choice.line)
    better = Ending(position, best.choice.line)
    comparison = _Comparison(played, better, position.player)
    by_part = costs(played, better, position.player)
    ranked = sorted(by_part.items(), key=lambda entry: entry[1], reverse=True)
    causes = [(part, cost) for part, cost in ranked[:2] if cost >= _LEAST_CAUSE]
    clauses = [comparison.clause(*cause) for cause in causes]
    if result := result_reason(played, better, own, best, position.player):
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
        self._played = played
        self._best = best
        self._mover = mover

    def _who(self, seat: int | None) -> str:
        if seat is None:
            return "nobody"
        return "you" if seat == self._mover else self._played.drafted.names[seat - 1]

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
        """Returns whether this round's wall points leave most of a line's cost unexplained."""
        if self._played.ends_game or self._best.ends_game:
            return False
        swing = _points(self._best, part) - _points(self._played, part)
        if part.seat != self._mover:
            swing = -swing
        return swing / cost < 0.5

    def clause(self, part: Part, cost: float) -> str:
        """Returns what the move played does to a part; a negative cost is a gain."""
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
        holder = self._played.drafted.marker_holder
        other_holder = self._best.drafted.marker_holder
        prize = "the marker"
        if self._played.drafted.rules.marker_holder_opens and not self._played.ends_game:
            prize += " and the next round's first pick"
        if holder == self._mover:
            return f"gets you {prize}, for a slot on your floor"
        return f"leaves {prize} to {self._who(holder)} instead of {self._who(other_holder)}"

    def _floor(self, seat: int) -> str:
        dropped = self._played.dropped(seat)
        avoided = self._best.dropped(seat)
        if not dropped:
            clause = f"spares {self._who(seat)} {describe_tiles(avoided)} on the floor"
        elif len(dropped) < len(avoided):
            clause = f"lets {self._who(seat)} off with {describe_tiles(dropped)} on the floor"
        elif seat == self._mover and self._played.takes[0][1].to_floor == len(dropped):
            clause = f"drops {describe_tiles(dropped)} on your floor"
        else:
            clause = f"leaves {self._who(seat)} {describe_tiles(dropped)} for the floor"
        if dropped and avoided:
            clause += f" instead of {describe_tiles(avoided)}"
        cost = self._played.floor_cost(seat)
        other_cost = self._best.floor_cost(seat)
        if cost == other_cost or (cost > other_cost) != (len(dropped) > len(avoided)):
            return clause  # the marker or the stop at zero hides what these tiles cost
        return f"{clause} (the whole floor costs {cost}, not {other_cost})"

    def _line(self, part: Part, *, is_bad_for_owner: bool) -> str:
        held = _held(self._played, part)
        line = f"{self._whose(part.seat)} line {part.line}"
        if len(held) == part.line and part.seat == self._mover:
            return f"fills {line} with {_filling(self._played, part)}"
        if len(held) == part.line:
            return f"lets {self._who(part.seat)} fill line {part.line} with {_filling(self._played, part)}"
        if not held:
            return f"leaves {line} empty"
        if is_bad_for_owner and not _held(self._best, part):
            return f"ties up {line} with {_unfinished(held, part)}"
        return f"leaves {line} with {_unfinished(held, part)}"

    def _line_instead(self, part: Part, *, is_bad_for_owner: bool) -> str | None:
        """Returns the same line after the best move, where that needs saying."""
        held = _held(self._played, part)
        other = _held(self._best, part)
        if len(held) == part.line:
            if len(other) == part.line:
                return _filling(self._best, part)
            if not other:
                return "keeping it empty" if is_bad_for_owner else None
            if other[0] == held[0]:
                return f"ending {spelled(part.line - len(other))} short"
            return f"keeping {_unfinished(other, part)} there"
        if len(other) == part.line:
            return f"filled with {_filling(self._best, part)}"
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
    """Returns a full line's color, with its points and the bonuses that its tile reaches or nears."""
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
