"""A game by what its moves really score, whatever its record claims."""

from __future__ import annotations

from msgspec.structs import replace

from azul_records.games.classic.notation.record import Record
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.replay import judge

WRONG_CLAIMS = ("score-mismatch", "winner-mismatch")


def without_wrong_claims(record: Record) -> Game | None:
    """Returns the game of a copy of the record that claims no scores. None where it has errors of another kind."""
    game = judge(record)
    if any(error.code not in WRONG_CLAIMS for error in game.errors):
        return None
    result = record.result and replace(record.result, scores=None)
    if result and game.at("end").phase == "over":  # before the end, a winner is no claim: it tells of a forfeit
        result = replace(result, winners=None)
    rounds = [replace(round_, scores=None) for round_ in record.rounds]
    return judge(replace(record, rounds=rounds, result=result), to_first_error=True)
