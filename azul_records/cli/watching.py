"""replay and review."""

from __future__ import annotations

from contextlib import closing
from itertools import islice
from typing import Annotated

import msgspec
from typer import Argument, Option

from azul_records.batch.run import Settings
from azul_records.cli.console import Console, console, wants_color
from azul_records.cli.options import Encoding, Force, Format, GameNumber, Jobs, Json, Paths, Quirks, UnusedJobs, Wall
from azul_records.core.errors import NoUsableGame, UsageError
from azul_records.core.game import AnyGame, judge_at
from azul_records.core.notation import any_quirks
from azul_records.core.words import counted, printable
from azul_records.games.classic.rules.ruleset import known_quirks
from azul_records.sources.output import refuse_to_replace, suffix_of, whole_file
from azul_records.sources.parts import Reading
from azul_records.sources.paths import InputFile, find_files
from azul_records.sources.reader import entries
from azul_records.sources.replacing import check_dispensable
from azul_records.view.saving import MOST_GAMES_A_PAGE


def games_to_show(
    files: list[InputFile], number: int | None, limit: int, settings: Settings, out: Console
) -> list[AnyGame]:
    """The games to show: the one with that number, or the first few that can be read."""
    games: list[AnyGame] = []
    seen = 0
    for seen, entry in enumerate(islice(entries(files, settings.reading, out.remark), number), 1):
        if len(games) == limit:
            shown = f"the first {limit}" if limit > 1 else "the first"
            out.remark(f"There are more games: showing {shown}. Choose one with --game N.")
            break
        if number in (None, seen):
            game = judge_at(entry.path, entry.index, entry.game, settings.quirks)
            if game.start is None:
                out.remark(f"{entry.place}: {game.problems[0]}")
            else:
                games.append(game)
    if number and seen < number:
        raise UsageError(f"There is no game {number}: the input has {counted(seen, 'game')}.")
    if not games:
        raise NoUsableGame("There is no game to show.")
    return games


def replay(
    path: Annotated[str, Argument(metavar="PATH", help="A file, folder or glob, or - for standard input.")],
    game: GameNumber = None,
    at: Annotated[
        str | None,
        Option(
            metavar="R.M", help="One position: 3.4 after round 3's move 4, 3.0 the deal, 3.end the scoring, or end."
        ),
    ] = None,
    everything: Annotated[bool, Option("--all", help="Print every step.")] = False,
    output: Annotated[
        str | None,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A page (.html), a position (.svg, .png), an animation (.gif) or text (.txt).",
        ),
    ] = None,
    format: Format = None,
    encoding: Encoding = None,
    wall: Wall = None,
    quirk: Quirks = None,
    jobs: UnusedJobs = None,
    force: Force = False,
) -> None:
    """Step through a game: on the terminal, or as a page or picture."""
    from azul_records.view import frames, saving, story, terminal

    if at is not None and everything:
        raise UsageError("Give --at or --all, not both.")
    files = find_files([path])
    suffix = suffix_of(output, saving.SUFFIXES) if output is not None else ""
    refuse_to_replace([output] if output else [], files)
    with console() as out:
        games = games_to_show(
            files,
            game,
            MOST_GAMES_A_PAGE if suffix.startswith(".htm") else 1,
            Settings(Reading(format, encoding, wall), any_quirks(quirk)),
            out,
        )
        if output:
            content = saving.replay_file(games, suffix, at, out.remarks)
            if not force:
                check_dispensable(output, unless_it_is=content)
            with whole_file(output) as file:
                file.write(content)
            out.print(printable(output) + "\n")
        elif at is None and not everything and terminal.can_interact():
            terminal.interact(terminal.Stepper(frames.frames_of(games[0]), color=wants_color()))
        else:
            out.print("".join(line + "\n" for line in story.story(games[0], at, color=wants_color())))


def review(
    paths: Paths,
    nodes: Annotated[
        int | None,
        Option(
            min=1,
            max=10**12,
            metavar="N",
            help="Positions to search for each move. Default: 200,000, or what a saved review used.",
        ),
    ] = None,
    as_json: Json = False,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="Save the reviewed records, as for convert, or a page (.html)."),
    ] = None,
    game: GameNumber = None,
    everything: Annotated[bool, Option("--all", help="List every move, not only the biggest mistakes.")] = False,
    format: Format = None,
    encoding: Encoding = None,
    quirk: Quirks = None,
    jobs: Jobs = None,
    force: Force = False,
) -> None:
    """Grade every move: what it cost, what was better, and how much was luck."""
    from azul_records.analysis.review import review_json, review_lines
    from azul_records.batch.reviewing import review_all

    reviewed = 0
    with console() as out:
        settings = Settings(Reading(format, encoding), known_quirks(quirk or ()), jobs, None, out, force)
        with closing(review_all(find_files(paths), game, nodes, output, settings)) as results:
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
