"""Why the engine cannot work on a game. Asking does not load the engine."""

from __future__ import annotations

from typing import Any

from azul_records import games
from azul_records.core.words import listed
from azul_records.games.classic.notation.start import has_deals
from azul_records.games.classic.referee.game import Game
from azul_records.games.classic.referee.reviewed import PLAYABLE_QUIRKS, legal_move_count
from azul_records.games.classic.rules.ruleset import RuleSet


def obstacle(rules: RuleSet, has_deals: bool) -> str | None:
    """Returns why the engine cannot search such a game, if it cannot."""
    if not has_deals:
        return "it has no deals, so the other moves on offer are unknown"
    if rules.chooses_columns:
        return f"the engine does not play the {rules.print.title}"
    if rules.variants:
        return f"the engine does not play with {listed(rules.variants)}"
    if quirks := [quirk for quirk in rules.quirks if quirk not in PLAYABLE_QUIRKS]:
        return f"the engine does not play with {listed(quirks)}"
    return None


def of_sequel(thing: Any) -> str | None:
    """Returns why the engine cannot search a record or a position, if that is of a sequel."""
    title = games.BY_NAME[thing.game]
    return None if title is games.BASE else f"the engine does not play {title.title}"


def why_not(game: Game) -> str | None:
    """Returns why no part of a game can be reviewed, if none can."""
    if game.record and (reason := of_sequel(game.record)):
        return reason
    if game.record and game.status != "unreadable":
        if reason := obstacle(game.at("start").rules, has_deals(game.record)):
            return reason
        if legal_move_count(game):
            return None
    if not game.errors:
        return "it has no moves"
    first_line = str(game.errors[0]).partition("\n")[0]
    return f"it is {game.status} ({first_line})"
