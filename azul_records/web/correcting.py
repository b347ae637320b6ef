"""Put right what was written down wrong, and keep the rest of the game.

These functions change a record's JSON in place. Later steps that no longer fit stay in the record, where they wait.
"""

from __future__ import annotations

from collections.abc import Sequence

from azul_records import games
from azul_records.core.game import AnyGame, Suggestion
from azul_records.core.notation import from_document
from azul_records.core.patches import apply_patch
from azul_records.core.record import Document, Record
from azul_records.core.true_scores import with_true_scores
from azul_records.core.writing import to_document
from azul_records.web import amending, branching, recording
from azul_records.web.lines import first_round_of, move_of, pop_scoring
from azul_records.web.notes import Amendment, notes_of
from azul_records.web.refusals import Refusal

_RESULT_WORDS = {"scores": "final scores", "bonuses": "bonuses", "winners": "winner"}


def correct(document: Document, game: AnyGame, at: str, move: str, *, is_added: bool) -> None:
    """Make this the move after `at`, in place of the one there or before it. Raises IllegalMove or Refusal.

    At a real table, what chance adds to it is asked for.
    """
    position = branching.own_spot(document, at).position(game)
    if not position.shows_table:
        raise Refusal("This game has no deals, so its moves cannot be corrected here.")
    if notes_of(document).mode != "record":
        move = position.written(move)
    amending.carry_on(document, game, Amendment(at, move=move, is_added=is_added))


def shift(document: Document, at: str, by: int) -> None:
    """Swap a move with the one before or after it. Raises Refusal where its round has none there."""
    spot = branching.own_spot(document, at)
    own = spot.played - 1
    other = own + by
    if not spot.is_after_move or not 0 <= other < len(spot.line):
        raise Refusal(f"This round has no move {'after' if by > 0 else 'before'} that one.")
    spot.line[own], spot.line[other] = spot.line[other], spot.line[own]
    branching.swap_side_lines(spot.line, own, other)


def remove(document: Document, game: AnyGame, at: str) -> None:
    """Take out a move that was not made. Its side lines go to the next, or else to the one before.

    Raises Refusal where there is no such move, or none to take its side lines.
    """
    spot = branching.own_spot(document, at)
    side_lines = spot.side_lines()
    del spot.line[spot.played - 1]
    if spot.played <= len(spot.line):
        spot.side_lines()[:0] = side_lines
        return
    if side_lines:
        if not spot.line:
            raise Refusal(
                "No other move of this round could keep this move's side lines. Promote or delete them first."
            )
        # They were other moves from the position after that one, so each now begins with it.
        spot.at(len(spot.line)).side_lines().extend([move_of(spot.line[-1]), *line] for line in side_lines)
    if spot.line is document["rounds"][-1]["moves"] and notes_of(document).mode == "record":
        scoring = pop_scoring(document, document["rounds"][-1])
        end = game.at("end")
        choices = games.of(end).entering.scoring_answers(end, scoring)
        recording.set_aside(document, f"{branching.round_of(at)}.end", choices)


def drop_waiting(document: Document, game: AnyGame) -> None:
    """Remove all that follows the last step that fits. Raises Refusal where all do."""
    if game.stopped_by is None:
        raise Refusal("Nothing is waiting.")
    end = game.at("end")
    rounds = document["rounds"]
    del rounds[max(0, end.round + 1 - game.first_round) :]
    document.pop("result", None)
    if end.is_mid_round and rounds:
        del rounds[-1]["moves"][sum(bool(step.played) for step in game.steps if step.round == end.round) :]
        pop_scoring(document, rounds[-1])


def claim(document: Document, round_number: int | None, scores: Sequence[int], winners: Sequence[int]) -> None:
    """Set what a round, or without one the result, says of the scores. Raises Refusal where there is no such."""
    index = (round_number or 0) - first_round_of(document)
    if len(scores) not in (0, len(document["players"])) or (round_number and not 0 <= index < len(document["rounds"])):
        raise Refusal("Each player needs a score.")
    holder = document["rounds"][index] if round_number else document.setdefault("result", {})
    for key, values in (("scores", scores), ("winners", () if round_number else winners)):
        holder.pop(key, None)
        if values:
            holder[key] = list(values)
    if not round_number and not holder:
        del document["result"]  # even an empty one says that the game has ended


def rescored(game: AnyGame) -> Record:
    """Returns the record with its true scores, and a comment on the wrong ones. Raises RecordError for other faults."""
    assert game.record
    written = to_document(game.record)
    claims = []
    for correction in game.corrections:
        holder = written["rounds"][correction.round - game.first_round] if correction.round else written["result"]
        values = holder[correction.key]
        if correction.key == "winners":
            values = [game.record.names[seat - 1] for seat in values]
        what = f"round {correction.round}" if correction.round else _RESULT_WORDS[correction.key]
        claims.append(f"{what}: {' – '.join('?' if value is None else str(value) for value in values)}")
    document = to_document(with_true_scores(game.record))
    if claims:
        note = f"Written down before the true scores were used: {'; '.join(claims)}."
        document["comment"] = "\n".join(filter(None, [game.record.comment, note]))
    record: Record = from_document(document)
    return record


def settle(document: Document) -> AnyGame:
    """Returns a game after a correction, with all that follows from it without a question.

    The scores of a game that was recorded here were worked out here, so they follow its moves.
    """
    if notes_of(document).mode != "record":
        game = amending.refit(document)
        return recording.advance(document) if recording.bring_back(document, game) else game
    rounds = document["rounds"]
    for round_ in rounds:
        round_.pop("scores", None)
    if document.get("result", {}).keys() == {"scores", "winners"}:
        del document["result"]
    for step in amending.refit(document).steps:
        if step.kind == "scoring":
            rounds[step.round - first_round_of(document)]["scores"] = step.position.written_scores
    return recording.judged(document) if notes_of(document).amendment else recording.advance(document)


def _suggestion(game: AnyGame) -> Suggestion | None:
    slip = games.of(game.record).referee.find_slip(game) if game.record else None
    return slip.suggestion if slip else None


def mend(document: Document, game: AnyGame) -> str:
    """Make the one change that explains the fault, and return its label. Raises Refusal where there is none."""
    suggestion = _suggestion(game)
    if suggestion is None:
        raise Refusal("No single change mends this game.")
    apply_patch(document, suggestion.patch)
    if suggestion.kind == "scores":
        return f"{suggestion.round}.end"
    if suggestion.kind == "extra-move":
        return f"{suggestion.round}.{(suggestion.move or 1) - 1}"
    return f"{suggestion.round}.{suggestion.move or 0}"


def offer(game: AnyGame) -> str | None:
    """Returns the one change that mends a game, if there is one, for a player who may not read the notation."""
    suggestion = _suggestion(game)
    if suggestion is None:
        return None
    if suggestion.move is None or suggestion.kind != "move":
        return suggestion.message
    before = game.at(suggestion.round, suggestion.move - 1)
    meant = games.of(before).referee.describe_move(before, suggestion.meant)
    place = f"round {suggestion.round}, move {suggestion.move}"
    return f"Was {place} really {meant} ({suggestion.meant})? No other single change makes the whole game fit."


def rename(document: Document, names: Sequence[str], date: str) -> None:
    """Set the players' names and the date. Raises Refusal for a missing name or an unclear date."""
    names = [name.strip() for name in names]
    if len(names) != len(document["players"]) or not all(names):
        raise Refusal("Each player needs a name.")
    set_names(document, names)
    old_date = document.get("date")
    document["date"] = date.strip()
    if not document["date"]:
        del document["date"]
    elif document["date"] != old_date and from_document(document).date is None:
        raise Refusal("That date is not clear. Write the year first, as in 2026-03-14.")


def set_names(document: Document, names: Sequence[str]) -> None:
    """Give each seat its name, and keep the players' other details."""
    for seat, name in enumerate(names):
        if isinstance(document["players"][seat], dict):
            document["players"][seat]["name"] = name
        else:
            document["players"][seat] = name
