"""Tell whether a game is still the one that was reviewed."""

from __future__ import annotations

import hashlib

import msgspec

from azul_records.notation.review import review_of
from azul_records.referee.game import Game


def fingerprint(game: Game) -> str:
    """Returns a hash of all that a review depends on, names included since reasons quote them."""
    steps = [
        (step.position.opener, step.position.factories) if step.kind == "deal" else step.played and str(step.played)
        for step in game.steps
    ]
    start = game.at("start")
    facts: list[object] = [game.players, start.rules.tiles, steps]
    if game.record and game.record.start is not None:
        facts.append(start.code)
    return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:16]


def has_outdated_review(game: Game) -> bool:
    """Returns whether a readable game holds a review that was made before some change to it."""
    assert game.record
    first_move = next((move for round_ in game.record.rounds for move in round_.moves), None)
    review = review_of(first_move, len(game.players)) if first_move else None
    return review is not None and review.game is not None and review.game != fingerprint(game)
