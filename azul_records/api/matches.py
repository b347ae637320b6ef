"""Matches between bots."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING

from azul_records.api.remarks import LogListener, log_remark
from azul_records.batch.run import Settings
from azul_records.core.errors import AzulError, positive
from azul_records.core.notation import any_quirks
from azul_records.core.position import Position
from azul_records.sources.output import Destination

if TYPE_CHECKING:
    from azul_records.play.entrants import Player
    from azul_records.play.results import MatchResult


def _code_of(start: Position | str) -> str:
    return start if isinstance(start, str) else start.code


def _placed_codes(openings: Iterable[Position | str] | Destination) -> list[tuple[str, str]]:
    from azul_records.play.openings import read_openings

    if isinstance(openings, os.PathLike) or (isinstance(openings, str) and os.path.exists(openings)):
        return list(read_openings(os.fspath(openings)))
    listed = [openings] if isinstance(openings, str | Position) else openings
    if "code" in getattr(openings, "columns", ()):  # a DataFrame of positions
        listed = attrgetter("code")(openings)
    return [(f"opening {number}", _code_of(start)) for number, start in enumerate(listed, 1)]


def simulate(
    players: Sequence[Player] | Mapping[str, Player],
    games: int | None = None,
    *,
    path: Destination | None = None,
    seed: int = 0,
    sprt: bool | tuple[float, ...] = False,
    openings: Iterable[Position | str] | Destination = (),
    wall: str = "standard",
    quirks: Iterable[str] = (),
    paired: bool = True,
    move_seconds: float = 10,
    jobs: int | None = 1,
    game: str | None = None,
    special_factories: bool = False,
    force: bool = False,
) -> MatchResult:
    """Play a match, and return its result. A player is a bot's name, or a function from a Position to a move.

    The games are written to `path`, or else kept in `.records`. `sprt` is True, or (elo0, elo1), or those with alpha
    and beta. After Ctrl-C the games so far are returned. Raises UsageError for a wrong argument, and AzulError where
    every game is forfeited. Only with `force` does it replace games or other files that it would not write again.
    """
    from azul_records.batch import simulating
    from azul_records.play import planning
    from azul_records.play.entrants import entrants_of
    from azul_records.play.match import Match
    from azul_records.play.openings import with_openings
    from azul_records.play.results import forfeit_text
    from azul_records.stats.sequential import sequential_test

    codes = _placed_codes(openings)
    played = planning.game_to_play(game, codes)
    side = None if wall == "standard" else wall
    match = Match(
        entrants_of(players), seed, side, any_quirks(quirks), paired, move_seconds, (), played, special_factories
    )
    match = with_openings(match, codes, log_remark)
    test = sequential_test(sprt)
    length = planning.match_length(match, None if games is None else positive("games", games), bool(test), log_remark)
    plan = simulating.Plan(match, length, test, path, keeps_records=path is None)
    result = simulating.simulate(
        plan,
        Settings(jobs=jobs, listener=LogListener(), force=force),
        lambda _: log_remark("Interrupted. The finished games are kept."),
    )
    if result.stopped == "forfeits":
        raise AzulError(f"Every game was forfeited. {forfeit_text(result)}")
    if result.first_forfeit:
        log_remark(forfeit_text(result))
    return result
