"""simulate."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from azul_records.batch.run import Settings
from azul_records.cli.console import console
from azul_records.cli.options import Jobs, Quirks, Scheduler, chosen
from azul_records.rules.ruleset import WALLS, known_quirks
from azul_records.sources.output import STDOUT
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
    games: Annotated[int, Option(min=1, metavar="N", help="How many games.")] = 1,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same games.")] = 0,
    wall: Annotated[str, Option(metavar="standard|gray", help="The side of the board.")] = "standard",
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

    wall = chosen("--wall", [wall.lower().replace("grey", "gray")], WALLS)[0]
    match = Match(
        entrants_of([*player, *(more_players or ())]), seed, wall, known_quirks(quirk or ()), paired, move_seconds
    )
    with console() as out:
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
