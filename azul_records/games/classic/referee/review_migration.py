"""The migration of reviews that name no position.

Those have one hash, `game` on the first move, of all the moves and of the players' names, which their reasons quote.
"""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product, takewhile

import msgspec

from azul_records.core.record import Document, entry_of
from azul_records.core.review import MoveReview, seat_marks
from azul_records.core.review_entries import moves_of, read_review, reviews_in, with_reviews
from azul_records.core.reviewed import position_hashes, reviewable
from azul_records.core.words import seat_labels
from azul_records.games.classic.notation.record import ClassicRecord
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.rules.ruleset import PLAYABLE_QUIRKS

# The words around a player's name in a reason.
_NAME_PLACES = (
    (r"\blets ", r" (?:fill|off with|score) "),
    (r"\b(?:leaves|ties up|leaving|\d to) ", r"'s "),
    (r"\b(?:spares|leaves|leaving|gives) ", r" (?:\d+|one|two|three|four|five|six|seven|eight|nine|the cost) "),
    (r"\b(?:marker|pick) to ", r" instead of "),
    (r"\b(?:marker|pick) to .{1,70}? instead of ", r"(?:, |\. |$)"),
)
_MOST_NAMES_TRIED = 5


def migrated(game: Game) -> ClassicRecord:
    """Returns a readable game's record, in which each such review that still holds names its position."""
    assert game.record
    record = game.record
    saved = reviews_in(record)
    typed = [read_review(review, record) for review in saved]
    old = list(filter(None, takewhile(lambda review: review and not review.position, typed)))
    if not old:
        return record
    names = record.names
    holding = 0
    if "game" not in (saved[0] or {}):  # a part that `find` cut out of a game
        holding = _same_moves(record, old)
    elif reviewed_names := _names_when_reviewed(reviewable(game), old, (saved[0] or {})["game"]):
        names = reviewed_names
        holding = len(old)
    reviews = [_with_seats(review or {}, seat_labels(names)) for review in saved[: len(old)]]
    for review, position in zip(reviews[:holding], position_hashes(game), strict=False):
        review.pop("game", None)
        review["position"] = position
    return with_reviews(record, reviews)


def _same_moves(record: ClassicRecord, reviews: Sequence[MoveReview]) -> int:
    """Returns how many of the first reviews begin their line with the move that they stand on."""
    for count, (move, review) in enumerate(zip(moves_of(record), reviews, strict=False)):
        if (review.played_line or review.line)[:1] != [entry_of(move).move]:
            return count
    return len(reviews)


def _names_when_reviewed(game: Game, reviews: Sequence[MoveReview], game_hash: object) -> list[str] | None:
    """Returns the names that give this hash: today's, or ones from the reasons.

    None where the game itself has changed.
    """
    quoted = Counter(name for review in reviews for name in _names_in(review.reason or ""))
    likeliest = [name for name, _ in quoted.most_common(_MOST_NAMES_TRIED)]
    all_facts = list(_facts(game, len(reviews), reviews[0].engine))
    for names in product(*([name, *likeliest] for name in game.players)):
        for facts in all_facts:
            if hashlib.sha256(msgspec.json.encode([names, *facts])).hexdigest()[:16] == game_hash:
                return list(names)
    return None


def _names_in(reason: str) -> Iterator[str]:
    for before, after in _NAME_PLACES:
        yield from re.findall(rf"{before}(?!your?\b|the marker)((?:(?!'s |\().){{1,70}}?){after}", reason)


def _facts(game: Game, moves: int, engine: str | None) -> Iterator[list[object]]:
    """Yields what the hash may have been made of, when the game had so many moves: it may have gone on since."""
    start = game.at("start")
    setup: list[object] = []
    if game.record and game.record.start is not None:
        setup.append(start.code)
    rules = start.rules
    # The first engine left the quirks out of its hash.
    is_unhashed = engine is None and set(rules.quirks) <= set(PLAYABLE_QUIRKS)
    if (rules.quirks or rules.lost_tiles) and not is_unhashed:
        setup.append([rules.quirks, rules.lost_tiles])
    steps: list[object] = []
    played = 0
    for step in game.steps:
        if step.kind == "deal":
            steps.append((step.position.opener, step.position.factories))
        elif step.played:
            steps.append(str(step.played))
            played += 1
        else:
            steps.append(None)
        if played == moves:
            yield [rules.tiles, list(steps), *setup]


def _with_seats(review: Document, names: Sequence[str]) -> Document:
    """Returns a copy of the review, with a `reason_by_seat` if its reason names a player."""
    marks = dict(zip(names, seat_marks(len(names)), strict=True))
    any_name = "|".join(map(re.escape, names))
    reason = review.get("reason") or ""
    by_seat = reason
    for before, after in _NAME_PLACES:
        by_seat = re.sub(f"({before})({any_name})(?={after})", lambda found: found[1] + marks[found[2]], by_seat)
    if by_seat == reason or "reason_by_seat" in review:
        return dict(review)
    return review | {"reason_by_seat": by_seat}
