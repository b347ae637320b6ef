"""The command `replay`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from azul_records.batch.run import Settings
from azul_records.cli import options
from azul_records.cli.console import Console, console, wants_color
from azul_records.core.errors import NoUsableGame, UsageError
from azul_records.core.game import AnyGame, judge_at
from azul_records.core.notation import any_quirks
from azul_records.core.words import printable
from azul_records.sources.choosing import GameChoice, chosen_entries, game_choice
from azul_records.sources.output import refuse_to_replace, suffix_of, whole_file
from azul_records.sources.parts import Reading
from azul_records.sources.paths import InputFile, find_files
from azul_records.sources.reader import entries
from azul_records.sources.replacing import check_dispensable
from azul_records.view.saving import MOST_GAMES_A_PAGE


def games_to_show(
    files: list[InputFile], choice: GameChoice, limit: int, settings: Settings, out: Console
) -> list[AnyGame]:
    """Returns the first few of the chosen games that can be read. Raises NoUsableGame or UsageError for none."""
    games: list[AnyGame] = []
    for entry in chosen_entries(entries(files, settings.reading, out.remark), choice):
        if len(games) == limit:
            shown = f"the first {limit}" if limit > 1 else "the first"
            out.remark(f"There are more games: showing {shown}. Choose one with --game N.")
            break
        game = judge_at(entry.path, entry.index, entry.game, settings.quirks)
        if game.start is None:
            out.remark(f"{entry.place}: {game.problems[0]}")
        else:
            games.append(game)
    if not games:
        raise NoUsableGame("There is no game to show.")
    return games


def replay(
    path: Annotated[str, Argument(metavar="PATH", help="A file, folder or glob, or - for standard input.")],
    game: options.Game = None,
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
    format: options.Format = None,
    encoding: options.Encoding = None,
    wall: options.Wall = None,
    quirk: options.Quirks = None,
    jobs: options.UnusedJobs = None,
    force: options.Force = False,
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
            game_choice(game),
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
