"""report, export and convert: the commands that share the filters."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from azul_records.batch.run import Settings
from azul_records.batch.selection import Census, Selection, selection_of
from azul_records.cli.console import Console, console
from azul_records.cli.options import (
    Aliases,
    Encoding,
    Force,
    Format,
    GameName,
    Jobs,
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
    Wall,
    aliases_of,
    chosen,
)
from azul_records.core.notation import any_quirks
from azul_records.core.words import counted, printable
from azul_records.sources.output import STDOUT
from azul_records.sources.parts import Reading
from azul_records.sources.paths import find_files


def selection_and_settings(given: dict[str, Any], out: Console, game: str | None = None) -> tuple[Selection, Settings]:
    """Returns these, from a command's arguments."""
    filters = {
        name: given[name]
        for name in ("player", "opponent", "player_count", "since", "until", "min_rating", "max_rating")
    }
    settings = Settings(
        Reading(given["format"], given["encoding"], given.get("wall")),
        any_quirks(given["quirk"]),
        given["jobs"],
        given["scheduler"],
        out,
        given["force"],
    )
    return selection_of(aliases=aliases_of(given["alias"]), game=game, **filters), settings


def _tell(out: Console, census: Census, done: str, output: str) -> None:
    out.remark(f"{done} {counted(census.used, 'game')}. {census.summary()}".strip())
    if output != STDOUT:
        out.print(printable(output) + "\n")


def report(
    paths: Paths,
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="A name ending in .html, .pdf or .json.")],
    player: Annotated[
        str | None, Option(metavar="NAME", help="Report on this player's games, and how they differ from others.")
    ] = None,
    versus: Annotated[str | None, Option(metavar="NAME", help="Compare --player with this player.")] = None,
    figures: Annotated[str | None, Option(metavar="DIR", help="Also save each chart in this folder.")] = None,
    figure_format: Annotated[str, Option(metavar="png|svg", help="The charts' file type.")] = "png",
    distinct: Annotated[bool, Option(help="Count a game once, however many copies there are.")] = True,
    true_scores: Annotated[
        bool, Option("--true-scores", help="Use games with a wrong score or winner, by what their moves really score.")
    ] = False,
    opponent: Opponent = None,
    player_count: PlayerCount = None,
    since: Since = None,
    until: Until = None,
    min_rating: MinRating = None,
    max_rating: MaxRating = None,
    alias: Aliases = None,
    game: GameName = None,
    format: Format = None,
    encoding: Encoding = None,
    wall: Wall = None,
    quirk: Quirks = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    force: Force = False,
) -> None:
    """Write a strategy report, from records or from a folder exported as Parquet."""
    from azul_records.batch.table_sources import table_source
    from azul_records.games.classic.stats.set_games import LEFT_OUT
    from azul_records.reporting.writing import Options, write_report

    with console() as out:
        selection, settings = selection_and_settings(locals(), out, game)
        options = Options(versus, distinct, true_scores, figures, figure_format)
        census = write_report(table_source(paths), output, selection, settings, options)
        if from_set_positions := census.left_out.pop(LEFT_OUT, 0):
            census.used += from_set_positions
            starts = counted(from_set_positions, "starts", "start")
            census.notes.append(f"{starts} from a set position: those are shown apart, and in no whole-game figure.")
        _tell(out, census, "Reported on", output)


def export(
    paths: Paths,
    output: Annotated[str, Option("--output", "-o", metavar="DIR", help="The folder for the files.")],
    file_type: Annotated[
        str, Option("--format", metavar="csv|parquet|npz", help="The tables' file type, or npz for training data.")
    ] = "csv",
    positions: Annotated[bool, Option("--positions", help="Add the tables positions and deals.")] = False,
    player: Player = None,
    opponent: Opponent = None,
    player_count: PlayerCount = None,
    since: Since = None,
    until: Until = None,
    min_rating: MinRating = None,
    max_rating: MaxRating = None,
    alias: Aliases = None,
    game: GameName = None,
    format: Format = None,
    encoding: Encoding = None,
    wall: Wall = None,
    quirk: Quirks = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    force: Force = False,
) -> None:
    """Write the tables games, players, rounds, moves and placements, or training data."""
    from azul_records.batch import exporting
    from azul_records.batch.table_sources import table_source

    with console() as out:
        file_type = chosen("--format", [file_type], ("csv", "parquet", "npz"))[0]
        selection, settings = selection_and_settings(locals(), out, game)
        source = table_source(paths)
        if file_type == "npz":
            from azul_records.games.classic.batch.training_data import export_training_data

            census = export_training_data(source, Path(output), selection, settings)
        else:
            census = exporting.export(source, Path(output), file_type, selection, settings, with_positions=positions)
        _tell(out, census, "Exported", output)


def convert(
    paths: Paths,
    output: Annotated[
        str,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A name ending in .json, .jsonl, .txt or .csv, perhaps with .gz; or - to print JSON Lines.",
        ),
    ],
    player: Player = None,
    opponent: Opponent = None,
    player_count: PlayerCount = None,
    since: Since = None,
    until: Until = None,
    min_rating: MinRating = None,
    max_rating: MaxRating = None,
    alias: Aliases = None,
    game: GameName = None,
    format: Format = None,
    encoding: Encoding = None,
    wall: Wall = None,
    quirk: Quirks = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    force: Force = False,
) -> None:
    """Write any readable log as records, a score sheet or a move list."""
    from azul_records.batch import converting

    with console() as out:
        _tell(
            out,
            converting.convert(list(find_files(paths)), output, *selection_and_settings(locals(), out, game)),
            "Converted",
            output,
        )
