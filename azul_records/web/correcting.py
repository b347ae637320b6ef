"""Put right what was written down wrong, and keep the rest of the game. These change a record's JSON in place."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records import games
from azul_records.core.game import AnyGame, Suggestion
from azul_records.core.patches import apply_patch
from azul_records.core.position import Position
from azul_records.core.record import Document
from azul_records.view.prompts import Answers, Waiting
from azul_records.web import branching, recording
from azul_records.web.lines import first_round_of
from azul_records.web.notes import notes_of
from azul_records.web.refusals import Refusal


def correct(document: Document, game: AnyGame, at: str, move: str) -> str:
    """Make this the move after `at`, and return the frame to show.

    Raises IllegalMove, or Refusal where a sound game would gain a fault.
    """
    if notes_of(document).mode == "record":
        _check_needs_no_luck(branching.spot_at(document, at).position(game), move)
    label = branching.replace_next(document, game, at, move)
    if notes_of(document).mode == "record" and not game.errors:
        _score_again(document)
    errors = recording.judged(document).errors
    if errors and not game.errors:
        raise Refusal(
            f"The rest of the game does not fit that move. {errors[0].location.capitalize()}: {errors[0].message} "
            "To enter it anew from here, play the move as a side line and promote it."
        )
    return "fault" if errors else label


def _check_needs_no_luck(position: Position, move: str) -> None:
    """What was drawn at a real table must not be made up."""
    try:
        games.of(position).entering.luck(position, position.spelled(move), Answers())
    except Waiting:
        raise Refusal(
            "That move draws tiles that the game does not have. Undo back to it and play it, or type it with those."
        ) from None


def _score_again(document: Document) -> None:
    """The scores of a recorded game were worked out here, so they follow its moves."""
    rounds = document["rounds"]
    for round_ in rounds:
        round_.pop("scores", None)
    if document.get("result", {}).keys() == {"scores", "winners"}:
        del document["result"]
    for step in recording.advance(document).steps:
        if step.kind == "scoring":
            rounds[step.round - first_round_of(document)]["scores"] = step.position.written_scores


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
    engine = games.of(game.at("start")).engine
    if suggestion.move is None or suggestion.kind != "move" or engine is None:
        return suggestion.message
    meant = engine.describe_move(game.at(suggestion.round, suggestion.move - 1), suggestion.meant)
    place = f"round {suggestion.round}, move {suggestion.move}"
    return f"Was {place} really {meant} ({suggestion.meant})? No other single change makes the whole game fit."


def rename(document: Document, names: Sequence[str], date: str) -> None:
    """Set the players' names and the date. Raises Refusal unless each player has a name."""
    names = [name.strip() for name in names]
    if len(names) != len(document["players"]) or not all(names):
        raise Refusal("Each player needs a name.")
    for seat, name in enumerate(names):
        if isinstance(document["players"][seat], dict):
            document["players"][seat]["name"] = name
        else:
            document["players"][seat] = name
    document["date"] = date.strip()
    if not document["date"]:
        del document["date"]
