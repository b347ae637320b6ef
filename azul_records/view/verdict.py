"""A game's problems, for people and as JSON."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import msgspec

from azul_records.core.problems import Problem
from azul_records.core.words import counted, printable, shorten
from azul_records.games.classic.notation.start import round_at
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.half_tiled import Pause, first_pause
from azul_records.games.classic.referee.miswritten import is_miswritten
from azul_records.games.classic.referee.slips import Slip
from azul_records.games.classic.rules.position import Position
from azul_records.view.notes import entry_at
from azul_records.view.text import draw_board, draw_position, styled

_ABOUT_THE_TABLE = ("no-such-factory", "color-absent", "count-mismatch", "round-incomplete", "move-after-round")
_MEND_FIELDS = ("kind", "round", "move", "patch")
_SUGGESTION_FIELDS = ("round", "move", "pointer", "written", "meant")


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
    cause: str | None = None
    mend: dict[str, Any] | None = None


def problem_json(problem: Problem) -> dict[str, Any]:
    fields = {"code": problem.code, "severity": problem.severity, "round": problem.round, "move": problem.move}
    optional = {
        name: value for name in ("player", "line", "file_line") if (value := getattr(problem, name)) is not None
    }
    return {**fields, "pointer": problem.pointer, **optional, "message": problem.message}


def verdict_json(game: Game, slip: Slip | None = None) -> str:
    verdict = Verdict(
        path=game.path,
        index=game.index,
        id=game.record.id if game.record else None,
        status=game.status,
        players=game.players,
        scores=game.scores,
        winners=game.winners,
        problems=list(map(problem_json, game.problems)),
        cause=slip.message if slip else None,
    )
    if slip and (mend := slip.suggestion):
        verdict.mend = {name: getattr(mend, name) for name in _MEND_FIELDS}
        if mend.kind in ("move", "deal"):  # programs put its `meant` at its `pointer`, which mends no other kind
            verdict.suggestion = {name: getattr(mend, name) for name in _SUGGESTION_FIELDS}
    return msgspec.json.encode(verdict).decode() + "\n"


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
    if problem.severity == "warning" or is_miswritten(problem) or not (position := position_of(game, problem)):
        return []
    if problem.code in _ABOUT_THE_TABLE:
        return draw_position(position, color=color)
    return (
        draw_board(position, problem.player, color=color) if problem.player and problem.code != "wrong-player" else []
    )


def verdict_text(
    game: Game,
    slip: Slip | None = None,
    *,
    allow: Collection[str] = (),
    strict: bool = False,
    color: bool = False,
) -> str:
    """Each problem with its place, its message and the board. Empty for a clean game.

    Where a slip explains the errors, only the first is shown.
    """
    place = printable(f"{game.path or 'game'}:{game.index}")
    lines = []
    knock_on = [error for error in game.errors if error.code != "claim-missing"][1:] if slip else []
    for problem in game.problems:
        if problem.code in allow or problem in knock_on:
            continue
        code = styled(problem.code + " (warning)" * (problem.severity == "warning"), problem.severity, color)
        lines.append(": ".join(filter(None, [styled(place, "bold", color), heading(game, problem), code])))
        lines += [f"  {line}" for line in problem.message.split("\n")]
        if picture := _picture(game, problem, color):
            lines += ["", *(f"    {line}".rstrip() for line in picture), ""]
    if slip:
        lines.append(f"  {slip.message}")
        if knock_on:
            lines.append(f"  That also explains {counted(len(knock_on), 'later error')}, which --no-suggest shows.")
        lines.append("")
    if strict and game.status == "unfinished":
        lines.append(
            f"{styled(place, 'bold', color)}: unfinished: the game is legal as far as it goes, but has no end."
        )
    return "".join(line + "\n" for line in lines)
