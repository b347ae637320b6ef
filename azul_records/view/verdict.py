"""A game's problems, for people and as JSON."""

from __future__ import annotations

from collections.abc import Collection

import msgspec

from azul_records import games
from azul_records.core.game import AnyGame, Slip, entry_at
from azul_records.core.problems import Problem
from azul_records.core.words import counted, printable, shorten
from azul_records.view.text import styled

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
    problems: list[dict[str, object]]
    suggestion: dict[str, object] | None = None
    cause: str | None = None
    mend: dict[str, object] | None = None


def problem_json(problem: Problem) -> dict[str, object]:
    """Returns a problem as `validate --json` has it."""
    fields = {"code": problem.code, "severity": problem.severity, "round": problem.round, "move": problem.move}
    optional = {
        name: value for name in ("player", "line", "file_line") if (value := getattr(problem, name)) is not None
    }
    return {**fields, "pointer": problem.pointer, **optional, "message": problem.message}


def verdict_json(game: AnyGame, slip: Slip | None = None) -> str:
    """Returns a line of `validate --json`."""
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


def heading(game: AnyGame, problem: Problem) -> str:
    """Returns where a problem is: "round 3, move 4 (Ingrid, 2R1)"."""
    about = [game.start.names[problem.player - 1]] if problem.player and game.start else []
    if problem.round and problem.move and game.record and game.status != "unreadable":
        about.append(entry_at(game, problem.round, problem.move).move)
    place = "" if problem.code in ("house-rules", "no-deals", "stalled") and not problem.round else problem.location
    return printable(shorten(place, 100)) + (f" ({', '.join(about)})" if about else "")


def verdict_text(
    game: AnyGame,
    slip: Slip | None = None,
    *,
    allow: Collection[str] = (),
    strict: bool = False,
    color: bool = False,
) -> str:
    """Returns each problem with its place, its message and the board. Empty for a clean game.

    Where a slip explains the errors, only the first is shown.
    """
    place = printable(f"{game.path or 'game'}:{game.index}")
    lines = []
    knock_on = [error for error in game.errors if error.code != "claim-missing"][1:] if slip else []
    for problem in game.problems:
        if problem.code in allow or problem in knock_on:
            continue
        name = f"{problem.code} (warning)" if problem.severity == "warning" else problem.code
        code = styled(name, problem.severity, color)
        lines.append(": ".join(filter(None, [styled(place, "bold", color), heading(game, problem), code])))
        lines += [f"  {line}" for line in problem.message.split("\n")]
        if (
            game.start
            and problem.severity == "error"
            and (picture := games.of(game.start).view.picture_of(game, problem, color))
        ):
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
