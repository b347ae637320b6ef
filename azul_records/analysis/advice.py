"""`analyze`: the best moves in one position, for people and as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from azul_records.analysis.endings import Ending
from azul_records.analysis.engine import engine_of
from azul_records.analysis.outlook import Outlook, loss_of
from azul_records.core.game import AnyStep
from azul_records.core.position import Position
from azul_records.core.record import Document
from azul_records.core.words import counted, listed

ANALYSIS_NODES = 1_000_000


class BestMove(NamedTuple):
    """`margin` is the mover's expected final margin over the best opponent; `line` is best play to the round's end."""

    move: str
    margin: float
    line: Sequence[str]
    exact: bool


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
    scoring: Document | None  # the round's choices after `line`, where it has any
    is_guessed: bool  # whether `line` rests on a guess at something that an unfinished record omits


class Advice(Struct, frozen=True):
    position: Position
    nodes: int
    moves: list[Candidate]
    played: Candidate | None


def best_moves(position: Position, count: int, nodes: int) -> list[BestMove]:
    """Returns up to `count` moves, best first. For a position that `check_searchable` passes."""
    found = engine_of(position).outlooks(position, nodes, ranked=count)
    return [BestMove(each.move, each.margin, each.known_line(position).moves, each.is_exact) for each in found]


def advise(position: Position, count: int, nodes: int, played: str | None = None) -> Advice:
    """Returns the best moves, and the same for `played`. For a position that `check_searchable` passes."""
    found = engine_of(position).outlooks(position, nodes, ranked=count, also=played)
    candidates = [_candidate(position, outlook, found[0]) for outlook in found]
    wanted = played and position.choice(played)
    return Advice(position, nodes, candidates[:count], next((each for each in candidates if each.move == wanted), None))


def _candidate(position: Position, outlook: Outlook, best: Outlook) -> Candidate:
    ending: Ending[Any, Any] = Ending(position, outlook, engine_of(position).sheet_entries)
    chances = [round(chance, 3) for chance in outlook.chances]
    loss = loss_of(outlook, best, position.player)
    return Candidate(
        move=str(outlook.move),
        text=_sentence(ending.first),
        margin=outlook.margin,
        points_lost=loss.points,
        win_chance=chances[position.player - 1],
        win_chances=chances,
        exact=outlook.is_exact,
        line=list(map(str, outlook.line)),
        scores=ending.scored.scores,
        ends_game=ending.ends_game,
        chance_lost=loss.chance,
        scoring=outlook.scoring,
        is_guessed=outlook.supposed is not None,
    )


def _sentence(step: AnyStep) -> str:
    """Returns what a move does, without its number and without what chance adds."""
    return step.describe()[0].partition("): ")[2]


def advice_json(advice: Advice) -> Document:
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
    if any(candidate.is_guessed for candidate in advice.moves):
        lines.append("The record does not tell all that lies face down, so these lines are played with a guess.")
    if len(position.boards) > 2:
        lines.append("With three or four players the engine assumes that each plays for their own win.")
    return lines


def _described(position: Position, heading: str, candidate: Candidate, *, is_best: bool) -> list[str]:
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
