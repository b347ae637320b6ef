"""How far a review covers a game, and whether a saved one still holds."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from azul_records.core.problems import Problem
from azul_records.core.review import MoveReview, is_outdated
from azul_records.core.words import counted, listed
from azul_records.games.classic.notation.record import MoveEntry, Record
from azul_records.games.classic.notation.saved_review import review_of
from azul_records.games.classic.notation.start import has_deals
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.replay import judge
from azul_records.games.classic.rules.ruleset import QUIRKS

_MISCOUNTS = ("count-mismatch", "supply-mismatch")
_CHANGED = "The game has changed since its review, whose verdicts may no longer hold. Review it again."
_OLD_ENGINE = "This review is outdated: its engine misjudged games of three or four players. Review the game again."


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


def fingerprint(game: Game) -> str:
    """Returns a hash of all that a review depends on, names included since reasons quote them."""
    game = reviewable(game)
    steps = [
        (step.position.opener, step.position.factories) if step.kind == "deal" else step.played and str(step.played)
        for step in game.steps
    ]
    start = game.at("start")
    facts: list[object] = [game.players, start.rules.tiles, steps]
    if game.record and game.record.start is not None:
        facts.append(start.code)
    if start.rules.quirks or start.rules.lost_tiles:
        facts.append([start.rules.quirks, start.rules.lost_tiles])
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:16]


def saved_reviews(record: Record) -> Iterator[MoveReview]:
    """Yields the reviews of the record's moves, up to the first move without one."""
    for round_ in record.rounds:
        for move in round_.moves:
            review = review_of(move, len(record.players))
            if review is None:
                return
            yield review


def legal_move_count(game: Game) -> int:
    """Returns the number of moves that a review covers: those before the first illegal move or deal."""
    return sum(1 for step in reviewable(game).steps if step.played)


def review_warning(game: Game) -> str | None:
    """Returns why a readable game's saved review should be made again, if it has one that should."""
    assert game.record
    first = next(saved_reviews(game.record), None)
    if first is None:
        return None
    if is_outdated(first.engine, len(game.players)):
        return _OLD_ENGINE
    return None if first.game in (None, fingerprint(game)) else _CHANGED


def is_reviewed(game: Game) -> bool:
    """Returns whether every legal move of a readable game has a review that still holds."""
    game = reviewable(game)
    assert game.record
    saved = list(saved_reviews(game.record))
    return 0 < legal_move_count(game) <= len(saved) and not review_warning(game)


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
