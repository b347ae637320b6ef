"""How far a review covers a game, and what it judges."""

from __future__ import annotations

import hashlib

from msgspec.structs import replace

from azul_records.core.game import judge
from azul_records.core.problems import Problem
from azul_records.core.words import counted, listed
from azul_records.games.classic.notation.record import MoveEntry
from azul_records.games.classic.notation.start import has_deals
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.rules.ruleset import QUIRKS

# The engine can review games with these, which leave a round's moves and scoring alone.
PLAYABLE_QUIRKS = (
    "fixed-opener", "no-lid", "stall-ends-game", "early-refill", "floor-tiles-vanish", "bonuses-in-last-round",
)  # fmt: skip
_MISCOUNTS = ("count-mismatch", "supply-mismatch")


def reviewable(game: Game) -> Game:
    """Returns the game as a review follows it: past a wrong count of tiles, since the deals give the true one."""
    miscount = game.stopped_by
    if not (miscount and miscount.code in _MISCOUNTS and game.record and has_deals(game.record)):
        return game
    rounds = [
        replace(round_, bag=None, lid=None, moves=list(map(_without_counts, round_.moves)))
        for round_ in game.record.rounds
    ]
    followed = judge(replace(game.record, rounds=rounds), game.at("start").rules.quirks)
    return replace(followed, status=game.status, problems=[miscount, *followed.problems], record=game.record)


def is_passed_over(game: Game, problem: Problem) -> bool:
    """Returns whether this is the wrong count that `reviewable` went past to make this game."""
    return problem.code in _MISCOUNTS and problem is not game.stopped_by


def _without_counts(move: str | MoveEntry) -> str | MoveEntry:
    return move if isinstance(move, str) else replace(move, count=None, to_floor=None)


def position_hashes(game: Game) -> tuple[str, ...]:
    """Returns, for each move that a review covers, a hash of that move and the position before it. No name counts."""
    game = reviewable(game)
    before = game.at("start")
    hashes = []
    for step in game.steps:
        if step.played:
            hashes.append(hashlib.sha256(f"{before.code} {step.played}".encode()).hexdigest()[:16])
        before = step.position
    return tuple(hashes)


def legal_move_count(game: Game) -> int:
    """Returns the number of moves that a review covers: those before the first illegal move or deal."""
    return sum(1 for step in reviewable(game).steps if step.played)


def remarks_on(game: Game) -> list[str]:
    """Returns what the reader of a game's review must know about the record."""
    game = reviewable(game)
    assert game.record
    remarks = []
    claims = [error for error in game.errors if error is not game.stopped_by]
    if claims:
        remarks.append(f"The review goes by the true scores and counts, not the record's. {_told(claims[0])}")
    if len(claims) > 1:
        remarks[-1] += f" It is the first of {len(claims)} such errors."
    if stop := game.stopped_by:
        reviewed = legal_move_count(game)
        written = sum(len(round_.moves) for round_ in game.record.rounds)
        if reviewed < written:
            remarks.append(f"Only the first {reviewed} of {counted(written, 'move')} could be reviewed. {_told(stop)}")
        else:
            remarks.append(f"Every move is reviewed, but the record then has an error. {_told(stop)}")
    if quirks := game.at("start").rules.quirks:
        rules = listed(QUIRKS[quirk].clause for quirk in quirks)
        remarks.append(f"In this game {rules}. The engine expects the official rules, so small losses are less sure.")
    return remarks


def _told(error: Problem) -> str:
    first_line = error.message.partition("\n")[0]
    if error.round is None:
        return first_line
    if error.move is None:
        return f"Round {error.round}: {first_line}"
    return f"Round {error.round}, move {error.move}: {first_line}"
