"""The command `review`."""

from __future__ import annotations

from contextlib import closing
from typing import Annotated

import msgspec
from typer import Option

from azul_records.batch.run import Settings
from azul_records.cli import options
from azul_records.cli.console import console
from azul_records.core.notation import any_quirks
from azul_records.core.words import counted, printable
from azul_records.sources.choosing import game_choice
from azul_records.sources.parts import Reading
from azul_records.sources.paths import find_files


def review(
    paths: options.Paths,
    nodes: Annotated[
        int | None,
        Option(
            min=1,
            max=10**12,
            metavar="N",
            help="Positions to search for each move. Default: 200,000, or 1,000 in a sequel, or a saved review's.",
        ),
    ] = None,
    as_json: options.Json = False,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Save the reviewed records, as for convert, or a page (.html)."),
    ] = None,
    game: options.Game = None,
    everything: Annotated[bool, Option("--all", help="List every move, not only the biggest mistakes.")] = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
    wall: options.Wall = None,
    quirk: options.Quirks = None,
    jobs: options.Jobs = None,
    force: options.Force = False,
) -> None:
    """Grade every move: what it cost, what was better, and how much was luck."""
    from azul_records.analysis.review import review_json, review_lines
    from azul_records.batch.reviewing import review_all

    reviewed = 0
    with console() as out:
        settings = Settings(Reading(format, encoding, wall), any_quirks(quirk), jobs, None, out, force)
        with closing(review_all(find_files(paths), game_choice(game), nodes, output, settings)) as results:
            for replayed, found, reason in results:
                place = printable(f"{replayed.path}:{replayed.index}")
                if found:
                    reviewed += 1
                if as_json:
                    out.print(msgspec.json.encode(review_json(replayed, found, reason)).decode() + "\n")
                elif found and output != "-":
                    out.print(f"{place}: " + "\n".join(review_lines(found, everything)) + "\n\n")
                if reason:
                    out.remark(f"{place}: not reviewed: {reason}.")
        saved = "" if output in (None, "-") else f" Saved as {output}."
        out.remark(f"Reviewed {counted(reviewed, 'game')}.{saved}")
