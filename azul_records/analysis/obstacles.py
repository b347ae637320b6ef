"""Why the engine cannot work on a game. Asking does not load the engine."""

from __future__ import annotations

from azul_records.notation.start import has_deals
from azul_records.referee.game import Game
from azul_records.rules.ruleset import RuleSet
from azul_records.words import listed


def obstacle(rules: RuleSet, has_deals: bool) -> str | None:
    """Returns why the engine cannot search such a game, if it cannot."""
    if not has_deals:
        return "it has no deals, so the other moves on offer are unknown"
    if rules.lost_tiles:
        return "some tiles of unknown colors are out of play, so other deals cannot be drawn"
    if rules.wall != "standard":
        return "the engine does not play the gray wall"
    return f"the engine does not play with {listed(rules.quirks)}" if rules.quirks else None


def why_not(game: Game) -> str | None:
    """Returns why a game cannot be reviewed, if it cannot."""
    if game.errors or not game.record:
        first_line = str(game.errors[0]).partition("\n")[0]
        return f"it is {game.status} ({first_line})"
    if reason := obstacle(game.at("start").rules, has_deals(game.record)):
        return reason
    return None if any(step.played for step in game.steps) else "it has no moves"
