"""simulate."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from azul_records.batch.run import Settings
from azul_records.cli.console import console
from azul_records.cli.options import Jobs, Quirks, Scheduler, chosen
from azul_records.rules.ruleset import WALLS, known_quirks
from azul_records.sources.output import STDOUT, refuse_to_replace
from azul_records.sources.paths import find_files
from azul_records.words import counted, listed, printable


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
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="Where the records go, as for convert.")],
    more_players: Annotated[list[str] | None, Argument(hidden=True, metavar="[BOT...]")] = None,  # --player a b
    games: Annotated[
        int | None, Option(min=1, metavar="N", help="How many games. Default: 1, or each opening from every seat.")
    ] = None,
    openings: Annotated[
        str | None, Option(metavar="FILE", help="Start from these position codes, one a line, each from every seat.")
    ] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same games.")] = 0,
    wall: Annotated[str | None, Option(metavar="standard|gray", help="The side of the board.")] = None,
    paired: Annotated[bool, Option(help="Play each set of deals once from every seat.")] = True,
    move_seconds: Annotated[
        float, Option(min=0.001, max=86_400, metavar="S", help="How long an outside program may think.")
    ] = 10,
    quirk: Quirks = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Play games between bots or outside programs, and record them."""
    from azul_records.batch import simulating
    from azul_records.play.entrants import entrants_of
    from azul_records.play.match import Match
    from azul_records.play.openings import read_openings

    entrants = entrants_of([*player, *(more_players or ())])
    if wall is not None:
        wall = chosen("--wall", [wall.lower().replace("grey", "gray")], WALLS)[0]
    starts = []
    if openings is not None:
        refuse_to_replace([output], find_files([openings]))
        starts = read_openings(openings, entrants, wall, known_quirks(quirk))
    codes = tuple(position.code for position in starts)
    match = Match(entrants, seed, wall or "standard", known_quirks(quirk or ()), paired, move_seconds, codes)
    one_pass = len(codes) * len(entrants)
    games = games or one_pass or 1
    with console() as out:
        if len({position.rules for position in starts}) > 1:
            out.remark("The openings have different walls or rules. The results below pool them; a report does not.")
        if codes and games % one_pass:
            out.remark(
                f"Playing each opening from every seat takes {one_pass:,} games. "
                f"With {games:,}, some openings or seats come up less often than others."
            )
        standings = simulating.simulate(match, games, output, Settings(jobs=jobs, scheduler=scheduler, listener=out))
        endings = listed(f"{count:,} {ending}" for ending, count in standings.endings.items())
        out.remark(f"Played {counted(games, 'game')}: {endings}.")
        for entrant in match.entrants:
            score = (
                f", mean score {standings.points[entrant.name] / complete:.1f}"
                if (complete := standings.endings["complete"])
                else ""
            )
            out.remark(f"  {entrant.name}: wins {standings.wins.get(entrant.name, 0) / games:.1%}{score}")
        if standings.first_forfeit:
            out.remark(f"The first forfeit is {standings.first_forfeit}")
        out.print("" if output == STDOUT else printable(output) + "\n")
