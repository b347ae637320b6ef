"""The command `simulate`."""

from __future__ import annotations

import json
from typing import Annotated

from typer import Argument, Option

from azul_records.batch.run import Settings
from azul_records.cli import options
from azul_records.cli.console import console
from azul_records.core.errors import AzulError, UsageError
from azul_records.core.notation import any_quirks
from azul_records.core.words import listed, printable
from azul_records.games import BY_NAME
from azul_records.sources.output import STDOUT, refuse_to_replace
from azul_records.sources.paths import find_files


def simulate(
    player: Annotated[
        list[str],
        Option(
            metavar="BOT",
            help=(
                "random, greedy, lookahead, engine, engine:NODES, "
                "engine:100ms or cmd:COMMAND, perhaps after NAME=. Give 2 to 4."
            ),
        ),
    ],
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="Keep the games here, as for convert.")
    ] = None,
    more_players: Annotated[list[str] | None, Argument(hidden=True, metavar="[BOT...]")] = None,  # --player a b
    games: Annotated[
        int | None,
        Option(min=1, metavar="N", help="How many. Default: 1, each opening from every seat, or 20,000 with --sprt."),
    ] = None,
    sprt: Annotated[
        bool, Option("--sprt", help="Stop once it is clear whether the first player is --elo0 or --elo1 stronger.")
    ] = False,
    elo0: Annotated[float | None, Option(metavar="ELO", help="For --sprt. Default: 0.")] = None,
    elo1: Annotated[float | None, Option(metavar="ELO", help="For --sprt. Default: 20.")] = None,
    alpha: Annotated[
        float | None, Option(metavar="P", help="How often --sprt may wrongly pass. Default: 0.05.")
    ] = None,
    beta: Annotated[float | None, Option(metavar="P", help="How often --sprt may wrongly fail. Default: 0.05.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the result as JSON.")] = False,
    openings: Annotated[
        str | None, Option(metavar="FILE", help="Start from these position codes, one a line, each from every seat.")
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same games.")] = 0,
    game: Annotated[
        str | None, Option(metavar="NAME", help=f"What to play: {listed(BY_NAME, 'or')}. Default: classic.")
    ] = None,
    wall: Annotated[
        str | None,
        Option(
            "--wall",
            "--side",
            metavar="NAME",
            help="The side of the board: standard, gray, crystal-1 or crystal-2; in Sintra, A or B.",
        ),
    ] = None,
    special_factories: Annotated[
        bool, Option("--special-factories", help="Play with the special factories of Master Chocolatier.")
    ] = False,
    paired: Annotated[bool, Option(help="Play each set of deals once from every seat.")] = True,
    move_seconds: Annotated[
        float, Option(min=0.001, max=86_400, metavar="S", help="How long an outside program may think.")
    ] = 10,
    quirk: options.Quirks = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    force: options.Force = False,
) -> None:
    """Play games between bots or outside programs, record them, and say who is stronger."""
    from azul_records.batch import simulating
    from azul_records.play import planning
    from azul_records.play.entrants import entrants_of
    from azul_records.play.match import Match
    from azul_records.play.openings import read_openings, with_openings
    from azul_records.play.results import match_json
    from azul_records.stats.sequential import SequentialTest

    given = {"elo0": elo0, "elo1": elo1, "alpha": alpha, "beta": beta}
    bounds = {name: value for name, value in given.items() if value is not None}
    if bounds and not sprt:
        raise UsageError(f"--{next(iter(bounds))} is a setting of --sprt, which is not given.")
    if as_json and output == STDOUT:
        raise UsageError("The games and --json cannot both go to standard output. Name a file for the games.")
    entrants = entrants_of([*player, *(more_players or ())])
    if wall is not None:
        wall = wall.strip().lower().replace("grey", "gray")
    codes = [] if openings is None else read_openings(openings)
    played = planning.game_to_play(game, codes)
    match = Match(entrants, seed, wall, any_quirks(quirk), paired, move_seconds, (), played, special_factories)
    interrupts: list[BaseException] = []
    with console() as out:
        if openings is not None:
            refuse_to_replace([output] if output else [], find_files([openings]))
            match = with_openings(match, codes, out.remark)
        length = planning.match_length(match, games, sprt, out.remark)
        plan = simulating.Plan(match, length, SequentialTest(**bounds) if sprt else None, output)
        settings = Settings(jobs=jobs, scheduler=scheduler, listener=out, force=force)
        result = simulating.simulate(plan, settings, interrupts.append)
        if output is None and not as_json:
            out.print(f"{result}\n")
        else:
            for line in str(result).split("\n"):
                out.remark(line)
        if as_json:
            out.print(json.dumps(match_json(result)) + "\n")
        elif output not in (None, STDOUT):
            out.print(f"{printable(output or '')}\n")
    if interrupts:
        raise interrupts[0]
    if result.stopped == "forfeits" and result.games < length:
        raise AzulError("The match was stopped, since every game was forfeited.")
