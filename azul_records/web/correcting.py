"""Put right what was written down wrong, and keep the rest of the game. These change a record's JSON in place."""

from __future__ import annotations

from collections.abc import Sequence

from azul_records.core.game import Suggestion
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.mends import apply_patch
from azul_records.games.classic.referee.narration import describe_move
from azul_records.games.classic.referee.slips import suggest
from azul_records.games.classic.rules.scoring import written_scores
from azul_records.web import branching, recording
from azul_records.web.notes import Document, notes_of
from azul_records.web.refusals import Refusal


def correct(document: Document, game: Game, at: str, move: str) -> str:
    """Make this the move after `at`, and return the frame to show.

    Raises IllegalMove, or Refusal where a sound game would gain a fault.
    """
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


def _score_again(document: Document) -> None:
    """The scores of a recorded game were worked out here, so they follow its moves."""
    rounds = document["rounds"]
    for round_ in rounds:
        round_.pop("scores", None)
    if document.get("result", {}).keys() == {"scores", "winners"}:
        del document["result"]
    for step in recording.advance(document).steps:
        if step.kind == "scoring":
            rounds[step.round - branching.first_round_of(document)]["scores"] = written_scores(step.position)


def mend(document: Document, game: Game) -> str:
    """Make the one change that explains the fault, and return its label. Raises Refusal where there is none."""
    suggestion = suggest(game)
    if suggestion is None:
        raise Refusal("No single change mends this game.")
    apply_patch(document, suggestion.patch)
    if suggestion.kind == "scores":
        return f"{suggestion.round}.end"
    if suggestion.kind == "extra-move":
        return f"{suggestion.round}.{(suggestion.move or 1) - 1}"
    return f"{suggestion.round}.{suggestion.move or 0}"


def offer(game: Game, suggestion: Suggestion) -> str:
    """Returns the suggestion for a player, who may not read the notation."""
    if suggestion.move is None or suggestion.kind != "move":
        return suggestion.message
    meant = describe_move(game.at(suggestion.round, suggestion.move - 1), suggestion.meant)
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
