"""The best moves in one position, each with where it leads."""

from __future__ import annotations

from azul_records.analysis.advice import Advice, Candidate
from azul_records.games.classic.analysis.lines import Outlook, as_played, loss_of, outlooks, searched_form
from azul_records.games.classic.referee.narration import describe_take
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.taking import make_move


def advise(position: ClassicPosition, count: int, nodes: int, played: Move | None = None) -> Advice:
    """Returns the best moves, and the same for `played`. For a position that `check_searchable` passes."""
    found = outlooks(position, nodes, ranked=count, also=played)
    best = found[0]
    moves = [_candidate(position, outlook, outlook.choice.move, best) for outlook in found[:count]]
    if played is None:
        return Advice(position, nodes, moves, None)
    searched = searched_form(position, played)
    rank = [outlook.choice.move for outlook in found].index(searched)
    own = _candidate(position, found[rank], Move(played.source + searched[1:]), best)
    if rank < count:
        moves[rank] = own
    return Advice(position, nodes, moves, own)


def _candidate(position: ClassicPosition, outlook: Outlook, move: Move, best: Outlook) -> Candidate:
    line = as_played(move, outlook.choice.line)
    end = position
    for later in line:
        end = end.play(later)
    end = end.score_round()
    chances = [round(chance, 3) for chance in outlook.chances]
    loss = loss_of(outlook, best, position.player)
    return Candidate(
        move=str(move),
        text=describe_take(make_move(position, move)[1], position.names[position.player - 1]),
        margin=outlook.choice.margin,
        points_lost=loss.points,
        win_chance=chances[position.player - 1],
        win_chances=chances,
        exact=outlook.choice.exact,
        line=line,
        scores=end.scores,
        ends_game=end.phase == "over",
        chance_lost=loss.chance,
    )
