"""Why one move is worse than another, in words that can be checked against their two lines."""

from __future__ import annotations

from azul_records.analysis.differences import Ending, Part, costs
from azul_records.analysis.lines import Outlook
from azul_records.rules.board import full_rows
from azul_records.rules.position import Position
from azul_records.rules.tiles import COLOR_NAMES, EMPTY, MARKER, describe_tiles, printed_column
from azul_records.words import counted, listed, spelled

_LEAST_TRADE = 0.75  # points; a smaller gain is not worth the reader's time
_SECOND_CAUSE = 0.6  # of the first cause's cost, for a second one to be told too
_ORDINALS = {3: "third", 4: "fourth"}


def explain(position: Position, own: Outlook, best: Outlook) -> tuple[str, str]:
    """Returns the kind of mistake, and the reason: what follows "It", such as "drops two red on your floor"."""
    comparison = _Comparison(Ending(position, own.choice.line), Ending(position, best.choice.line), position.player)
    by_part = costs(comparison.played, comparison.best, position.player)
    ranked = sorted(by_part, key=lambda part: -by_part[part])
    causes = [part for part in ranked[:2] if 0 < by_part[part] >= _SECOND_CAUSE * by_part[ranked[0]]]
    clauses = []
    kind = "later"
    if result := comparison.result(own, best):
        clauses.append(result)
        kind = "ending"
    elif causes:
        kind = comparison.kind(causes[0], by_part[causes[0]])
    clauses += [comparison.clause(part, is_gain=False) for part in causes]
    if not clauses:
        return kind, "holds up in the best-play line shown, but gives the others stronger replies in most other lines"
    sentences = [f"{clauses[0]}, assuming best play"]
    if len(clauses) > 1:
        sentences.append(f"It {clauses[1]}" if result else f"It also {clauses[1]}")
    if ranked and by_part[ranked[-1]] <= -_LEAST_TRADE:
        sentences.append(f"In return it {comparison.clause(ranked[-1], is_gain=True)}")
    return kind, ". ".join(sentences)


class _Comparison:
    """Words for how the ending after the move played differs from that after the best one, said to the mover."""

    def __init__(self, played: Ending, best: Ending, mover: int):
        self.played = played
        self.best = best
        self._mover = mover

    def _name(self, seat: int) -> str:
        return self.played.drafted.names[seat - 1]

    def _whose(self, seat: int) -> str:
        return "your" if seat == self._mover else f"{self._name(seat)}'s"

    def kind(self, part: Part, cost: float) -> str:
        if part.what == "marker":
            return "marker"
        if part.seat != self._mover:
            return "gift"
        if part.what == "floor":
            return "floor"
        points_now = _points(self.best, part) - _points(self.played, part)
        return "wall" if points_now >= cost / 2 else "later"

    def result(self, own: Outlook, best: Outlook) -> str | None:
        """What the move does to the game's result or its length, if anything."""
        share = own.chances[self._mover - 1]
        if share < best.chances[self._mover - 1]:
            other_way = self._other_way(best)
            if own.is_proven and share == 0:
                return f"loses the game, {self._standing(self.played)}, {other_way}"
            if own.is_proven and share < 1:
                return f"only shares the win, {self._standing(self.played)}, {other_way}"
            if best.is_proven and best.chances[self._mover - 1] == 1:
                return f"passes up a sure win, {self._standing(self.best)}"
        if self.played.ends_game and not self.best.ends_game:
            return f"lets the game end this round, {self._standing(self.played)}"
        if self.best.ends_game and not self.played.ends_game:
            return f"passes up ending the game this round, {self._standing(self.best)}"
        return None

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

    def clause(self, part: Part, *, is_gain: bool) -> str:
        if part.what == "marker":
            return self._marker()
        if part.what == "floor":
            return self._floor(part.seat)
        return self._line(part, is_bad_for_owner=is_gain != (part.seat == self._mover))

    def _marker(self) -> str:
        holder = self.played.drafted.marker_holder
        other_holder = self.best.drafted.marker_holder
        opens = self.played.drafted.rules.marker_holder_opens and not self.played.ends_game
        if holder == self._mover:
            return "gets you the marker, with its floor slot" + (" and the next round's first pick" if opens else "")
        taker = self._name(holder) if holder else "nobody"
        clause = f"leaves the marker{', and the next first pick,' if opens else ''} to {taker}"
        if other_holder == self._mover:
            return f"{clause} instead of you"
        return f"{clause} instead of {self._name(other_holder)}" if other_holder else clause

    def _floor(self, seat: int) -> str:
        dropped = _dropped(self.played, seat)
        avoided = _dropped(self.best, seat)
        who = "you" if seat == self._mover else self._name(seat)
        if len(dropped) < len(avoided):
            clause = f"spares {who} {describe_tiles(avoided)} on the floor"
            if dropped:
                clause += f", leaving {describe_tiles(dropped)}"
        elif seat == self._mover and self.played.takes[0][1].to_floor >= len(dropped):
            clause = f"drops {describe_tiles(dropped)} on your floor"
        else:
            clause = f"leaves {who} {describe_tiles(dropped)} for the floor"
        cost = self.played.floor_cost(seat)
        other_cost = self.best.floor_cost(seat)
        if (cost - other_cost) * (len(dropped) - len(avoided)) <= 0:
            return clause  # the marker or the stop at zero hides what these tiles cost
        return f"{clause} (floor cost {cost} instead of {other_cost})"

    def _line(self, part: Part, *, is_bad_for_owner: bool) -> str:
        held = _held(self.played, part)
        other = _held(self.best, part)
        line = f"{self._whose(part.seat)} line {part.line}"
        is_full = len(held) == part.line
        if is_full and part.seat == self._mover:
            clause = f"fills {line} with {_filling(self.played, part)}"
        elif is_full:
            clause = f"lets {self._name(part.seat)} fill line {part.line} with {_filling(self.played, part)}"
        elif not held:
            clause = f"leaves {line} empty"
        elif not other and is_bad_for_owner:
            clause = f"ties up {line} with {_unfinished(held, part)}"
        else:
            clause = f"leaves {line} with {_unfinished(held, part)}"
        if len(other) == part.line:
            return f"{clause} instead of {'' if is_full else 'filled with '}{_filling(self.best, part)}"
        if is_full and other[:1] == held[0]:
            return f"{clause} instead of ending {spelled(part.line - len(other))} short"
        if other and is_full:
            return f"{clause} instead of keeping {_unfinished(other, part)} there"
        if other:
            return f"{clause} instead of {'' if held else 'started with '}{_unfinished(other, part)}"
        if is_full and is_bad_for_owner:
            return f"{clause} instead of keeping it empty"
        return clause


def _held(ending: Ending, part: Part) -> str:
    return ending.drafted.boards[part.seat - 1].lines[part.line - 1]


def _dropped(ending: Ending, seat: int) -> str:
    return ending.drafted.boards[seat - 1].floor.replace(MARKER, "")


def _points(ending: Ending, part: Part) -> int:
    return sum(placed.points for placed in ending.tilings[part.seat - 1].placements if placed.row == part.line)


def _unfinished(held: str, part: Part) -> str:
    return f"{describe_tiles(held)} ({spelled(part.line - len(held))} short)"


def _filling(ending: Ending, part: Part) -> str:
    """A full line's color, with its points and the bonuses that its tile reaches or nears."""
    color = _held(ending, part)[0]
    wall = ending.scored.boards[part.seat - 1].wall
    column = printed_column(part.line, color)
    in_column = sum(row[column - 1] != EMPTY for row in wall)
    of_color = "".join(wall).count(color)
    facts = [counted(_points(ending, part), "point")]
    if in_column == 5:
        facts.append(f"the bonus for column {column}")
    elif in_column in _ORDINALS and not ending.ends_game:
        facts.append(f"a {_ORDINALS[in_column]} tile in column {column}")
    if of_color == 5:
        facts.append(f"the bonus for all five {COLOR_NAMES[color]}")
    elif of_color in _ORDINALS and not ending.ends_game:
        facts.append(f"a {_ORDINALS[of_color]} {COLOR_NAMES[color]}")
    if EMPTY not in wall[part.line - 1]:
        facts.append("a full row")
    return f"{COLOR_NAMES[color]} ({listed(facts)})"
