"""The command `analyze`."""

from __future__ import annotations

import os
from typing import Annotated

import msgspec
from typer import Argument, Option

from azul_records import games
from azul_records.analysis.engine import check_searchable, engine_of, game_obstacle
from azul_records.batch.run import Settings
from azul_records.cli import options
from azul_records.cli.console import console, wants_color
from azul_records.cli.replay import games_to_show
from azul_records.core.errors import NoUsableGame, UsageError
from azul_records.core.game import AnyGame, step_index
from azul_records.core.notation import any_quirks
from azul_records.core.position import Position
from azul_records.sources.choosing import game_choice
from azul_records.sources.parts import Reading
from azul_records.sources.paths import find_files


def _is_code(text: str) -> bool:
    """A mistyped code should hear what is wrong with it, not that there is no such file."""
    return not os.path.exists(text) and (games.of_code(text).position.looks_like_code(text) or text.count(":") > 3)


def _in_game(game: AnyGame, at: str | None) -> tuple[Position, str | None]:
    """Returns the position, and the move that the game went on with."""
    if at is None and game.at("end").is_playing:
        at = "end"
    elif at is None and game.record and game.record.start is not None:
        at = "start"
    elif at is None:
        raise UsageError("Say which position, such as --at 3.4 for the one after the fourth move of round 3.")
    index = step_index(game, at)
    following = game.steps[index + 1 : index + 2]
    return game.steps[index].position, following[0].played if following else None


def analyze(
    source: Annotated[str, Argument(metavar="CODE|FILE", help="A position's code, or a game.")],
    at: Annotated[
        str | None, Option(metavar="R.M", help="In a game: 3.4 after round 3's move 4, 3.0 the deal, start or end.")
    ] = None,
    game: options.Game = None,
    count: Annotated[int, Option("--moves", min=1, max=250, metavar="N", help="How many moves to show.")] = 3,
    nodes: Annotated[
        int | None,
        Option(min=1, max=10**12, metavar="N", help="Positions to search. Default: 1,000,000, or 5,000 in a sequel."),
    ] = None,
    as_json: options.Json = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
    wall: options.Wall = None,
    quirk: options.Quirks = None,
    jobs: options.UnusedJobs = None,
) -> None:
    """Show the best moves in one position."""
    from azul_records.analysis.advice import ANALYSIS_NODES, advice_json, advice_lines, advise

    with console() as out:
        if not _is_code(source):
            settings = Settings(Reading(format, encoding, wall), any_quirks(quirk))
            replayed = games_to_show(find_files([source]), game_choice(game), 1, settings, out)[0]
            if replayed.errors:
                out.remark(f"This game has a fault, which validate explains: {str(replayed.errors[0]).splitlines()[0]}")
            if reason := game_obstacle(replayed):
                raise NoUsableGame(f"This game cannot be analyzed: {reason}.")
            position, played = _in_game(replayed, at)
        elif at or game or quirk or wall:
            raise UsageError("A code is one whole position, so --at, --game, --wall and --quirk do not apply to it.")
        else:
            position = Position.parse(source)
            played = None
        engine = engine_of(position)
        if not as_json:
            title = games.of(position)
            board = title.view.text(position, color=wants_color())
            turn = title.referee.describe_turn(position)
            out.print("\n".join([turn, "", *board, "", f"Code: {position.code}", "", ""]))
        check_searchable(position)
        engine.prepare(len(position.boards), out.remark)
        advice = advise(position, count, nodes or engine.scaled(ANALYSIS_NODES), played)
        lines = [msgspec.json.encode(advice_json(advice)).decode()] if as_json else advice_lines(advice)
        out.print("".join(line + "\n" for line in lines))
