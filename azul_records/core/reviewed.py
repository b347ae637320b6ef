"""How far a review covers a game, and what it judges."""

from __future__ import annotations

import hashlib

from msgspec.structs import replace

from azul_records import games
from azul_records.core.errors import IllegalMove, UsageError
from azul_records.core.game import AnyGame, judge
from azul_records.core.position import Position
from azul_records.core.problems import Problem
from azul_records.core.words import counted, listed


def reviewable(game: AnyGame) -> AnyGame:
    """Returns the game as a review follows it: past a wrong count of tiles, since the deals give the true one."""
    miscount = game.stopped_by
    if miscount is None or game.record is None:
        return game
    referee = games.of(game.record).referee
    if miscount.code not in referee.miscounts or not referee.has_deals(game.record):
        return game
    followed = judge(referee.without_counts(game.record), game.quirks)
    return replace(followed, status=game.status, problems=[miscount, *followed.problems], record=game.record)


def is_passed_over(game: AnyGame, problem: Problem) -> bool:
    """Returns whether this is the wrong count that `reviewable` went past to make this game."""
    return problem.code in games.of(game.at("start")).referee.miscounts and problem is not game.stopped_by


def position_hashes(game: AnyGame) -> tuple[str, ...]:
    """Returns, for each move that a review covers, a hash of that move and the position before it. No name counts."""
    game = reviewable(game)
    before = game.at("start")
    referee = games.of(before).referee
    hashes = []
    for step in game.steps:
        if step.played:
            decision = referee.decision_text(before, str(step.played))
            hashes.append(hashlib.sha256(decision.encode()).hexdigest()[:16])
        before = step.position
    return tuple(hashes)


def is_legal(position: Position, move: str) -> bool:
    """Returns whether a move of a saved review, which anyone may have edited, can be played here."""
    try:
        position.play(move)
    except (IllegalMove, UsageError):
        return False
    return True


def remarks_on(game: AnyGame) -> list[str]:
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
        reviewed = sum(1 for step in game.steps if step.played)
        written = sum(len(round_.moves) for round_ in game.record.rounds)
        if reviewed < written:
            remarks.append(f"Only the first {reviewed} of {counted(written, 'move')} could be reviewed. {_told(stop)}")
        else:
            remarks.append(f"Every move is reviewed, but the record then has an error. {_told(stop)}")
    if game.quirks:
        clauses = games.of(game.record).referee.quirks
        rules = listed(clauses[quirk] for quirk in game.quirks)
        remarks.append(f"In this game {rules}. The engine expects the official rules, so small losses are less sure.")
    return remarks


def _told(error: Problem) -> str:
    first_line = error.message.partition("\n")[0]
    if error.round is None:
        return first_line
    if error.move is None:
        return f"Round {error.round}: {first_line}"
    return f"Round {error.round}, move {error.move}: {first_line}"
