"""The command `validate`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Annotated

from typer import Exit, Option

from azul_records.batch.run import Run, Settings
from azul_records.batch.validation import MOST_ALIKE, SUGGEST_GAMES, SUGGEST_INVALID, Tally, Validation
from azul_records.cli import options
from azul_records.cli.console import console, wants_color
from azul_records.core.game import REQUIRABLE
from azul_records.core.notation import any_quirks, own_quirks
from azul_records.core.problems import WARNING_CODES
from azul_records.core.words import counted, listed
from azul_records.games import BASE, BY_NAME, TITLES
from azul_records.sources.choosing import game_choice
from azul_records.sources.parts import Reading
from azul_records.sources.paths import find_files

_STATUSES = ("valid", "unfinished", "invalid", "unreadable")


def validate(
    paths: options.Paths,
    as_json: options.Json = False,
    strict: Annotated[
        bool, Option("--strict", help="Also fail on a warning, an unfinished game, or loose spelling.")
    ] = False,
    allow: Annotated[
        list[str] | None, Option(metavar="CODE", help="Let this warning pass --strict, unprinted. Repeatable.")
    ] = None,
    require: Annotated[
        list[str] | None,
        Option(metavar="CLAIM", help="Fail a game that lacks this: scores, winners or deals. Repeatable."),
    ] = None,
    coverage: Annotated[bool, Option("--coverage", help="Count the games that exercised each hard rule.")] = False,
    suggest: Annotated[
        bool | None, Option("--suggest/--no-suggest", help="Search for a slip of the pen. Default: in small inputs.")
    ] = None,
    game: options.Game = None,
    format: options.Format = None,
    encoding: options.Encoding = None,
    wall: options.Wall = None,
    quirk: options.Quirks = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Check games against the rules, and explain each problem."""
    allowed = options.chosen("--allow", allow, WARNING_CODES)
    required = options.chosen("--require", require, REQUIRABLE)
    quirks = any_quirks(quirk)
    choice = game_choice(game)
    task = Validation(quirks, required, allowed, as_json, strict, coverage, suggest, wants_color(), choice)
    tally = Tally()
    times_shown: Counter[Hashable] = Counter()
    reading = Reading(format, encoding, wall, strict=strict)
    with console() as out:
        with Run(find_files(paths), Settings(reading, quirks, jobs, scheduler, out)) as run:
            for shown, counts in run.results(task, numbers_games=bool(choice.number)):
                tally.add(counts)
                for text, warnings in shown:
                    if warnings is None or times_shown[warnings] < MOST_ALIKE:
                        out.print(text)
                        times_shown[warnings] += 1
        if not tally.statuses.total():
            raise choice.none_among(run.games)
        lines = list(_summary(tally, task))
        if hidden := tally.only_warned["games"] - (times_shown.total() - times_shown[None]):
            lines.insert(
                0, f"{counted(hidden, 'more game has', 'more games have')} such warnings; --json lists them all."
            )
        for line in lines:
            if as_json:
                out.remark(line)
            else:
                out.print(f"{line}\n")
    has_failed = tally.statuses["invalid"] or tally.statuses["unreadable"]
    has_doubts = tally.statuses["unfinished"] or (+tally.warnings).keys() - set(allowed)
    raise Exit(1 if has_failed or (strict and has_doubts) else 0)


def _summary(tally: Tally, task: Validation) -> Iterator[str]:
    games = tally.statuses.total()
    invalid = tally.statuses["invalid"]
    judged_with = f", judged with {listed(task.quirks)}" if task.quirks else ""
    statuses = ", ".join(f"{tally.statuses[status]:,} {status}" for status in _STATUSES if tally.statuses[status])
    yield f"{counted(games, 'game')}{judged_with}: {statuses}."
    by_title = {BY_NAME[name]: count for name, count in (+tally.by_game).items()}
    if named_apart := [f"{count:,} of {title.title}" for title, count in by_title.items() if title is not BASE]:
        yield f"Among them: {listed(named_apart)}."
    for title in by_title:
        if foreign := [quirk for quirk in task.quirks if quirk not in own_quirks(title, task.quirks)]:
            yield f"{title.title} has no {listed(foreign, 'or')}, and was judged without."
    if checked := +tally.checked:
        yield f"Checked {listed(counted(count, name) for name, count in tally.checked.items() if count)}."
        if not checked["round score"] + checked["final score"] and not invalid:
            yield "No score was claimed, so the scoring of whatever wrote these games is untested."
    if warnings := +tally.warnings:
        yield f"Warnings: {listed(f'{code} in ' + counted(count, 'game') for code, count in sorted(warnings.items()))}."
    yield from _coverage(tally.coverage)
    code, alike = min(tally.first_errors.items(), key=lambda entry: (-entry[1], entry[0]), default=("", 0))
    if alike >= 3 and 3 * alike >= invalid and code != "claim-missing":
        yield (
            f"{counted(alike, 'game')} fail with {code}. "
            "`azul-records diagnose` on the same files may name the rule behind it."
        )
    elif task.suggest is None and tally.first_errors and (invalid > SUGGEST_INVALID or games > SUGGEST_GAMES):
        yield "To search the invalid games for slips of the pen, add --suggest."


def _coverage(counts: Counter[tuple[str, int]]) -> Iterator[str]:
    for title in TITLES:
        masks = {mask: games for (name, mask), games in counts.items() if name == title.name}
        if not masks:
            continue
        yield f"Games{'' if title is BASE else f' of {title.title}'} that exercised each hard rule:"
        for bit, (name, meaning) in enumerate(title.referee.hard_rules.items()):
            count = sum(games for mask, games in masks.items() if mask >> bit & 1)
            yield f"  {name:16} {count:>9,}  {meaning}{'' if count else ' (never tested)'}"
