"""Ask the engine about a position: moves with their values, and their lines to the end of the round."""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple

from azul_records.analysis import outlook as shared
from azul_records.core.record import Document
from azul_records.games.classic.analysis.chances import stage_of, win_chances
from azul_records.games.classic.engine.columns import best_columns
from azul_records.games.classic.engine.layout import PLAYER, TABLE, Array
from azul_records.games.classic.engine.searcher import thread_searcher
from azul_records.games.classic.engine.state import after, can_end, first_twin, move_code, move_of, pack, takes_left
from azul_records.games.classic.engine.thought import Scored, Searcher
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.tiles import COLORS, EMPTY

_LINE_SHARE = 50  # each missing move of a line gets this fraction of the budget
_PROOF_FACTOR = 10  # and this many times the budget, where the line must reach a proven margin
# Where the game can end and the search was cut short, its leaders are ranked again, a win being worth so many points.
_LATE_CANDIDATES = 3
_LATE_WIN_WORTH = 50
# A game's last moves decide it and are quickly played out, so no budget is too small for them.
_ENDGAME_TAKES = 6
_ENDGAME_NODES = 100_000
_TRUST = {2: 1.0, 3: 0.8, 4: 0.8}  # by players, the share of an estimated loss that comes true when it is played out
_TRUST_WITH_CHOSEN_COLUMNS = 0.75  # of that


class Line(NamedTuple):
    """A `BestMove`, with moves that know their parts."""

    move: Move
    margin: float
    line: list[Move]
    exact: bool


class Outlook(NamedTuple):
    choice: Line
    chances: list[float]  # by seat
    is_proven: bool  # the chances are a result, not an estimate
    strengths: list[float]  # with `stage`, what the chances were made of
    stage: str

    def result(self, seat: int) -> float:
        """Returns 1 for the seat's sure win, 0 for its sure loss, and a half for an open game or a shared win."""
        if self.is_proven and self.chances[seat - 1] in (0, 1):
            return self.chances[seat - 1]
        return 0.5


def searched_form(position: ClassicPosition, move: Move) -> Move:
    """Returns the move as the search lists it: from the first of equal factories, and to the floor for a full line."""
    source = move_of(first_twin(pack(position), move_code(move))).source
    is_full = move.line and len(position.boards[position.player - 1].lines[move.line - 1]) == move.line
    return Move(source + move.color + ("F" if is_full else move[2]) + position.choice(move)[3:])


def as_played(played: Move, line: list[Move]) -> list[str]:
    """Returns the line with the factory that was really used, where the search used its twin."""
    twins = {line[0].source: played.source, played.source: line[0].source}
    return [str(played), *(twins.get(move.source, move.source) + move[1:] for move in line[1:])]


def outlooks(position: ClassicPosition, nodes: int, *, ranked: int = 1, also: Move | None = None) -> list[Outlook]:
    """Returns the best moves, best first, and then `also` unless it is among them."""
    searcher = thread_searcher(len(position.boards))
    start = pack(position)
    wanted = move_code(searched_form(position, also)) if also else -1
    is_late = can_end(start)
    thought = searcher.think(start, nodes, ranked=max(ranked, _LATE_CANDIDATES) if is_late else ranked, wanted=wanted)
    beginnings = [searcher.line(start, scored.code) for scored in thought.moves]  # before another search replaces them
    found = [
        _outlook(searcher, start, scored, beginning, nodes, is_whole=thought.is_whole)
        for scored, beginning in zip(thought.moves, beginnings, strict=True)
    ]
    if is_late and not thought.is_whole:
        found.sort(key=lambda outlook: _result_first(outlook, position.player), reverse=True)
    return [each for rank, each in enumerate(found) if rank < ranked or move_code(each.choice.move) == wanted]


def _result_first(outlook: Outlook, seat: int) -> tuple[float, float]:
    return outlook.result(seat), outlook.choice.margin + _LATE_WIN_WORTH * outlook.chances[seat - 1]


def _outlook(
    searcher: Searcher, start: Array, scored: Scored, beginning: list[int], nodes: int, *, is_whole: bool
) -> Outlook:
    margin = scored.margins[start[PLAYER]]
    is_proven = scored.shares is not None
    line, end = _played_out(searcher, start, beginning, nodes // _LINE_SHARE + 1)
    if is_proven and round(searcher.margin(end, start[PLAYER])) != margin:  # the search forgot a part of its proof
        line, end = _played_out(searcher, start, beginning[:1], _PROOF_FACTOR * nodes)
    stage = stage_of(start, end)
    choice = Line(line[0], round(margin, 2), line, is_proven and is_whole)
    return Outlook(choice, scored.shares or win_chances(scored.strengths, stage), is_proven, scored.strengths, stage)


def _played_out(searcher: Searcher, state: Array, beginning: list[int], nodes: int) -> tuple[list[Move], Array]:
    codes = list(beginning)
    for code in beginning:
        state = after(state, code)
    while state[TABLE]:
        codes.append(searcher.think(state, nodes).moves[0].code)
        state = after(state, codes[-1])
    return list(map(move_of, codes)), state


def scoring_of(drafted: ClassicPosition) -> Document | None:
    """Returns the fields of a round that follow its moves, where the players have a choice."""
    return {"columns": best_columns(drafted)} if drafted.rules.chooses_columns else None


def shared_outlooks(position: ClassicPosition, nodes: int, ranked: int, also: Move | None) -> list[shared.Outlook]:
    """Returns the `outlooks` in the form that all games have, with `also` as it was played."""
    found = outlooks(position, nodes, ranked=ranked, also=also)
    top = found[0].choice.margin
    trust = 1 if any(outlook.is_proven for outlook in found) else _trust(position)
    converted = []
    for outlook in found:
        move, margin, searched_line, is_exact = outlook.choice
        if also and move == searched_form(position, also):
            move = also
        line = as_played(move, searched_line)
        drafted = reduce(ClassicPosition.play, line, position)
        margin = round(top - trust * (top - margin), 2)
        is_sure = not _loser_may_play_on(position, outlook.chances)
        converted.append(
            shared.Outlook(
                move=position.choice(line[0]),
                margin=margin,
                chances=outlook.chances,
                line=line,
                scoring=scoring_of(drafted),
                is_proven=outlook.is_proven and is_sure,
                is_exact=is_exact and is_sure,
            )
        )
    return converted


def _trust(position: ClassicPosition) -> float:
    trust = _TRUST[len(position.boards)]
    return _TRUST_WITH_CHOSEN_COLUMNS * trust if position.rules.chooses_columns else trust


def _loser_may_play_on(position: ClassicPosition, chances: list[float]) -> bool:
    """Returns whether a loser could shut a row's last cell with a tile from a line above. The search fills the row."""
    if not position.rules.chooses_columns:
        return False
    for board, chance in zip(position.boards, chances, strict=True):
        for row, cells in enumerate(board.wall):
            if chance < 1 and cells.count(EMPTY) == 1:
                color = next(color for color in COLORS if color not in cells)
                if any(color not in above and above[cells.index(EMPTY)] == EMPTY for above in board.wall[:row]):
                    return True
    return False


def best_move(position: ClassicPosition, nodes: int, seconds: float | None) -> Move:
    """Returns the best move that is found within both budgets."""
    searcher = thread_searcher(len(position.boards))
    return move_of(searcher.think(pack(position), nodes, seconds=seconds).moves[0].code)


def margins(position: ClassicPosition, nodes: int) -> list[float]:
    """Returns by seat the final margin to expect."""
    return thread_searcher(len(position.boards)).think(pack(position), nodes).moves[0].margins


def budget_for(position: ClassicPosition, nodes: int) -> int:
    """Returns what a review with this budget spends on a position."""
    state = pack(position)
    return max(nodes, _ENDGAME_NODES) if can_end(state) and takes_left(state) <= _ENDGAME_TAKES else nodes
