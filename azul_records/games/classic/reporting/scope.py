"""What a report's games are, and what it left out."""

from __future__ import annotations

from azul_records.batch.selection import Census
from azul_records.core.words import counted, listed
from azul_records.games.classic.stats.associations import MOST_LINE_UPS
from azul_records.games.classic.stats.summary import Summary
from azul_records.reporting.numbers import name_label
from azul_records.reporting.outline import about_duplicates, about_left_out
from azul_records.reporting.reporter import FROM_SET_POSITION
from azul_records.stats.estimates import FEWEST_GAMES

_MOST_NAMED = 4


def _who(summary: Summary) -> str:
    if summary.focus.names:
        return f"of {listed(map(name_label, summary.focus.names), 'or')}"
    names = list(dict.fromkeys(entry.name for group in summary.groups for entry in group.standings))
    if len(names) <= _MOST_NAMED:
        return f"of {listed(map(name_label, names))}"
    is_complete = all(len(group.standings) == group.roster.player_count() for group in summary.groups)
    return f"among {'' if is_complete else 'more than '}{len(names):,} players"


def about_the_games(summary: Summary, census: Census) -> list[str]:
    """Returns the sentences under the title."""
    sentences = []
    if summary.games:
        games = f"From {counted(summary.games, 'finished game')} {_who(summary)}"
        if len(summary.groups) > 1:
            games += ": " + "; ".join(f"{group.games:,} with {group.key}" for group in summary.groups)
        else:
            games += f", with {summary.groups[0].key}"
        sentences.append(f"{games}.")
    elif not summary.set_game_count:
        sentences.append("The game is unfinished.")
    if summary.focus.versus is not None:
        met = sum(group.one("parts-head-to-head").games for group in summary.groups)
        sentences.append(f"They meet in {met:,} of them." if met else "They never meet.")
    if reviewed := sum(group.one("loss").games for group in summary.groups):
        sentences.append(f"The engine has reviewed {reviewed:,}.")
    if summary.set_game_count:
        starts = counted(summary.set_game_count, "game starts", "games start")
        sentences.append(f"{starts} from a set position, and such games are kept out of the whole-game figures.")
    return sentences + about_left_out(census, told_apart=FROM_SET_POSITION)


def small_print(summary: Summary, distinct: bool) -> list[str]:
    """Returns what else a careful reader should know of the games."""
    sentences = []
    if decided := sum(group.decided_early for group in summary.groups if group.games >= FEWEST_GAMES):
        games = counted(decided, "game")
        sentences.append(f"Ratings and win rates also count {games} with an early winner, as by forfeit.")
    if outdated := summary.outdated_reviews:
        sentences.append(
            f"{counted(outdated, 'game has an outdated review', 'games have outdated reviews')}, which the accuracy "
            "figures leave out: the game has changed since, or an earlier engine misjudged three and four players. "
            "The review command makes new ones."
        )
    if not distinct:
        sentences += about_duplicates(summary.duplicates)
    if beyond := sum(group.games_beyond_line_ups for group in summary.groups):
        sentences.append(
            f"Players are set against their own other games in the first {MOST_LINE_UPS:,} line-ups only, "
            f"which omits {counted(beyond, 'game')}."
        )
    return sentences
