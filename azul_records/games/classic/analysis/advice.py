"""`analyze`: the best moves in one position, for people and as JSON."""

from __future__ import annotations

from typing import Any

from msgspec import Struct

from azul_records.core.errors import UsageError
from azul_records.core.words import counted, listed
from azul_records.games.classic.analysis.lines import Outlook, as_played, loss_of, outlooks, searched_form
from azul_records.games.classic.analysis.obstacles import obstacle
from azul_records.games.classic.referee.narration import describe_take, describe_turn
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.taking import make_move


class Candidate(Struct, frozen=True):
    """A move and where it leads. `margin` and `win_chance` are the mover's; `scores` are by seat, after `line`."""

    move: str
    text: str
    margin: float
    points_lost: float
    win_chance: float
    win_chances: list[float]
    exact: bool
    line: list[str]
    scores: list[int]
    ends_game: bool
    chance_lost: float


class Advice(Struct, frozen=True):
    position: ClassicPosition
    nodes: int
    moves: list[Candidate]
    played: Candidate | None


def check_searchable(position: ClassicPosition) -> None:
    """Raises UsageError, with the reason, unless the engine can choose a move here."""
    if reason := obstacle(position.rules, position.factories is not None):
        raise UsageError(f"This position cannot be analyzed: {reason}.")
    if position.phase != "draft":
        raise UsageError(f"There is no move to analyze. {describe_turn(position)}")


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


def advice_json(advice: Advice) -> dict[str, Any]:
    """Returns the fields of `analyze --json`."""
    position = advice.position
    facts = {"code": position.code, "key": position.key, "round": position.round, "player": position.player}
    return {**facts, "players": position.names, "nodes": advice.nodes, "moves": advice.moves, "played": advice.played}


def advice_lines(advice: Advice) -> list[str]:
    """Returns the moves in words, best first."""
    position = advice.position
    lines = []
    for rank, candidate in enumerate(advice.moves, 1):
        heading = f"{rank}. {candidate.move}"
        if candidate is advice.played:
            heading += " (played)"
        lines += _described(position, heading, candidate, is_best=rank == 1)
    if advice.played and advice.played not in advice.moves:
        lines += _described(position, f"Played: {advice.played.move}", advice.played, is_best=False)
    if all(candidate.exact for candidate in advice.moves):
        lines.append("These values are proven: the game ends with this round, and the search reached its end.")
    elif advice.moves[0].exact:
        lines.append("The best move's value is proven. Where the game goes on, the values are estimates.")
    else:
        lines.append(f"These are estimates from {counted(advice.nodes, 'position')}; --nodes searches more.")
    if len(position.boards) > 2:
        lines.append("With three or four players the engine assumes that each plays for their own win.")
    return lines


def _described(position: ClassicPosition, heading: str, candidate: Candidate, *, is_best: bool) -> list[str]:
    name = position.names[position.player - 1]
    verb = "finishes" if candidate.exact else "should finish"
    value = f"{name} {verb} {_standing(candidate.margin)}"
    if not is_best and round(candidate.points_lost, 1):
        value += f", {round(candidate.points_lost, 1):g} less than with the best"
    scores = listed(f"{name} {score}" for name, score in zip(position.names, candidate.scores, strict=True))
    ending = "The game ends" if candidate.ends_game else "The round ends"
    return [
        f"{heading}  {candidate.text}",
        f"   {value}. Win chance: {_percent(candidate)}.",
        f"   Line: {' '.join(candidate.line)}. {ending} at {scores}.",
        "",
    ]


def _standing(margin: float) -> str:
    size = round(abs(margin), 1)
    if not size:
        return "level"
    points = "1 point" if size == 1 else f"{size:g} points"
    return f"{points} {'ahead' if margin > 0 else 'behind'}"


def _percent(candidate: Candidate) -> str:
    """Only a proven result is called certain."""
    if not candidate.exact and candidate.win_chance > 0.99:
        return "over 99%"
    if not candidate.exact and candidate.win_chance < 0.01:
        return "under 1%"
    return f"{candidate.win_chance:.0%}"
