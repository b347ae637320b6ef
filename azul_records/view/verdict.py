"""A game's problems, for people and as JSON."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import msgspec

from azul_records.notation.start import round_at
from azul_records.problems import Problem
from azul_records.referee.game import Game
from azul_records.referee.half_tiled import Pause, first_pause
from azul_records.referee.slips import Suggestion
from azul_records.rules.position import Position
from azul_records.view.notes import entry_at
from azul_records.view.text import draw_board, draw_position, styled
from azul_records.words import printable, shorten

_ABOUT_THE_TABLE = ("no-such-factory", "color-absent", "count-mismatch", "round-incomplete", "move-after-round")


class Verdict(msgspec.Struct, omit_defaults=True):
    """A line of `validate --json`."""

    path: str | None
    index: int
    id: str | None
    status: str
    players: list[str]
    scores: list[int]
    winners: list[int]
    problems: list[dict[str, Any]]
    suggestion: dict[str, Any] | None = None


def problem_json(problem: Problem) -> dict[str, Any]:
    fields = {"code": problem.code, "severity": problem.severity, "round": problem.round, "move": problem.move}
    optional = {
        name: value for name in ("player", "line", "file_line") if (value := getattr(problem, name)) is not None
    }
    return {**fields, "pointer": problem.pointer, **optional, "message": problem.message}


def verdict_json(game: Game, suggestion: Suggestion | None = None) -> str:
    offer = {**msgspec.structs.asdict(suggestion), "message": suggestion.message} if suggestion else None
    facts = (game.record.id if game.record else None, game.status, game.players, game.scores, game.winners)
    return (
        msgspec.json.encode(
            Verdict(game.path, game.index, *facts, list(map(problem_json, game.problems)), offer)
        ).decode()
        + "\n"
    )


def heading(game: Game, problem: Problem) -> str:
    """Where a problem is: "round 3, move 4 (Ingrid, 2R1)"."""
    about = [game._start.names[problem.player - 1]] if problem.player and game._start else []
    if problem.round and problem.move and game.record and game.status != "unreadable":
        about.append(entry_at(game, problem.round, problem.move).move)
    place = "" if problem.code in ("house-rules", "no-deals", "stalled") and not problem.round else problem.location
    return printable(shorten(place, 100)) + (f" ({', '.join(about)})" if about else "")


def pause_at(game: Game, problem: Problem) -> Pause | None:
    """Returns, for a wrong column, the walls as they stood when it was due."""
    if problem.code != "column-illegal" or not game.record or not problem.round:
        return None
    round_ = round_at(game.record, problem.round)
    return first_pause(game.at("end"), round_.columns) if round_ and game.at("end").rules.wall == "gray" else None


def position_of(game: Game, problem: Problem) -> Position | None:
    """The position in which a problem arose."""
    if problem.code == "score-mismatch" and problem.round:
        return game.at(problem.round, "end")
    if pause := pause_at(game, problem):
        return pause.position
    return game.steps[-1].position if game.steps else None


def _picture(game: Game, problem: Problem, color: bool) -> list[str]:
    if problem.severity == "warning" or not (position := position_of(game, problem)):
        return []
    if problem.code in _ABOUT_THE_TABLE:
        return draw_position(position, color=color)
    return (
        draw_board(position, problem.player, color=color) if problem.player and problem.code != "wrong-player" else []
    )


def verdict_text(
    game: Game,
    suggestion: Suggestion | None = None,
    *,
    allow: Collection[str] = (),
    strict: bool = False,
    color: bool = False,
) -> str:
    """Each problem with its place, its message and the board. Empty for a clean game."""
    place, lines = printable(f"{game.path or 'game'}:{game.index}"), []
    for problem in game.problems:
        if problem.code in allow:
            continue
        code = styled(problem.code + " (warning)" * (problem.severity == "warning"), problem.severity, color)
        lines.append(": ".join(filter(None, [styled(place, "bold", color), heading(game, problem), code])))
        lines += [f"  {line}" for line in problem.message.split("\n")]
        if picture := _picture(game, problem, color):
            lines += ["", *(f"    {line}".rstrip() for line in picture), ""]
    if suggestion:
        lines += [f"  {suggestion.message}", ""]
    if strict and game.status == "unfinished":
        lines.append(
            f"{styled(place, 'bold', color)}: unfinished: the game is legal as far as it goes, but has no end."
        )
    return "".join(line + "\n" for line in lines)
