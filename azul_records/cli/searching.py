"""analyze and find: the commands about single positions."""

from __future__ import annotations

import os
import textwrap
from typing import TYPE_CHECKING, Annotated

import msgspec
from typer import Argument, Exit, Option

from azul_records.analysis.engine import check_searchable, engine_of, obstacle
from azul_records.batch.run import Settings
from azul_records.cli.console import Console, console, wants_color
from azul_records.cli.options import (
    Aliases,
    Encoding,
    Force,
    Format,
    GameNumber,
    Jobs,
    Json,
    MaxRating,
    MinRating,
    Opponent,
    Paths,
    Player,
    PlayerCount,
    Quirks,
    Scheduler,
    Since,
    Until,
    UnusedJobs,
)
from azul_records.cli.tabulating import selection_and_settings
from azul_records.cli.watching import games_to_show
from azul_records.core.errors import NoUsableGame, UsageError
from azul_records.core.game import step_index
from azul_records.core.words import as_argument, counted, printable
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.narration import describe_turn
from azul_records.games.classic.rules.code_reading import looks_like_code, parse_code
from azul_records.games.classic.rules.moves import Move
from azul_records.games.classic.rules.position import ClassicPosition
from azul_records.games.classic.rules.ruleset import known_quirks
from azul_records.sources.output import STDOUT
from azul_records.sources.parts import Reading
from azul_records.sources.paths import STDIN, find_files

if TYPE_CHECKING:
    from azul_records.games.classic.batch.finding import Findings


def _is_code(text: str) -> bool:
    """A mistyped code should hear what is wrong with it, not that there is no such file."""
    return not os.path.exists(text) and (looks_like_code(text) or text.count(":") > 3)


def _in_game(game: Game, at: str | None) -> tuple[ClassicPosition, Move | None]:
    """The position, and the move that the game went on with."""
    if at is None and game.at("end").phase == "draft":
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
    game: GameNumber = None,
    count: Annotated[int, Option("--moves", min=1, max=250, metavar="N", help="How many moves to show.")] = 3,
    nodes: Annotated[int, Option(min=1, max=10**12, metavar="N", help="Positions to search.")] = 1_000_000,
    as_json: Json = False,
    format: Format = None,
    encoding: Encoding = None,
    quirk: Quirks = None,
    jobs: UnusedJobs = None,
) -> None:
    """Show the best moves in one position."""
    from azul_records.analysis.advice import advice_json, advice_lines
    from azul_records.games.classic.engine.cache import prepare_search
    from azul_records.games.classic.view.text import draw_position

    with console() as out:
        if not _is_code(source):
            settings = Settings(Reading(format, encoding), known_quirks(quirk or ()))
            replayed = games_to_show(find_files([source]), game, 1, settings, out)[0]
            if replayed.errors:
                out.remark(f"This game has a fault, which validate explains: {str(replayed.errors[0]).splitlines()[0]}")
            if reason := obstacle(replayed.at("start")):
                raise NoUsableGame(f"This game cannot be analyzed: {reason}.")
            position, played = _in_game(replayed, at)
        elif at or game or quirk:
            raise UsageError("A code is one whole position, so --at, --game and --quirk do not apply to it.")
        else:
            position = parse_code(source)
            played = None
        if not as_json:
            board = draw_position(position, color=wants_color())
            out.print("\n".join([describe_turn(position), "", *board, "", f"Code: {position.code}", "", ""]))
        check_searchable(position)
        prepare_search(len(position.boards), out.remark)
        advice = engine_of(position).advise(position, count, nodes, played)
        lines = [msgspec.json.encode(advice_json(advice)).decode()] if as_json else advice_lines(advice)
        out.print("".join(line + "\n" for line in lines))


def _print_columns(wanted: bool) -> None:
    if wanted:
        from azul_records.games.classic.tabulation.columns import POSITION_SCHEMAS

        print(textwrap.fill(", ".join(POSITION_SCHEMAS["positions"].names), 80))
        raise Exit


def find(
    paths: Paths,
    where: Annotated[
        str | None, Option(metavar="SQL", help='A condition on the positions table, such as "center_tiles > 10".')
    ] = None,
    like: Annotated[str | None, Option(metavar="CODE", help="Only this position, whoever is in it.")] = None,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Stop after so many hits.")] = None,
    as_json: Json = False,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A table (.csv), records that start at the hits (.json, .jsonl, .txt), or a page (.html).",
        ),
    ] = None,
    columns: Annotated[
        bool, Option("--columns", callback=_print_columns, is_eager=True, help="List the columns, and exit.")
    ] = False,
    player: Player = None,
    opponent: Opponent = None,
    player_count: PlayerCount = None,
    since: Since = None,
    until: Until = None,
    min_rating: MinRating = None,
    max_rating: MaxRating = None,
    alias: Aliases = None,
    format: Format = None,
    encoding: Encoding = None,
    quirk: Quirks = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    force: Force = False,
) -> None:
    """Search records, or a folder exported with --positions, for positions."""
    from azul_records.batch.table_sources import table_source
    from azul_records.games.classic.batch import finding
    from azul_records.games.classic.tabulation.condition import hint_for_no_hits

    if where is None and like is None:
        raise UsageError('Say what to find: --where "center_tiles > 10", or --like CODE.')
    if as_json and output is not None:
        raise UsageError("Give --json or -o, not both. To save the lines of JSON, redirect them with >.")
    with console() as out:
        selection, settings = selection_and_settings(locals(), out)
        findings = finding.find(
            table_source(paths),
            selection,
            settings,
            where=where,
            like=like,
            limit=limit,
            output=output,
            as_json=as_json,
            show=out.print,
        )
        _tell(out, findings)
        if not findings.positions and (hint := hint_for_no_hits(where or "")):
            out.remark(hint)
        if findings.stopped_at not in (None, limit):
            out.remark(f"A page holds {findings.stopped_at} positions. A table or records take them all.")
        if output is None and not as_json:
            _suggest_a_look(out, findings)
        elif output not in (None, STDOUT):
            out.print(printable(output or "") + "\n")


def _tell(out: Console, findings: Findings) -> None:
    positions = counted(findings.positions, "position")
    if findings.stopped_at:
        told = f"Stopped after {positions}, in {counted(findings.games, 'game')}; there are more."
    elif findings.positions:
        told = f"Found {positions}, in {findings.games:,} of {counted(findings.census.used, 'game')}."
    else:
        told = f"Found no position in {counted(findings.census.used, 'game')}."
    out.remark(f"{told} {findings.census.summary()}".strip())


def _suggest_a_look(out: Console, findings: Findings) -> None:
    first = findings.first
    if first and first.path not in (None, STDIN):
        path = as_argument(first.path or "", on_windows=os.name == "nt")
        place = f"{path} --game {first.game_index} --at {first.label}"
        out.remark(f"To look at the first: azul-records replay {place}. analyze takes the same, or a code.")
