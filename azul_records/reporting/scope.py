"""What a report's games are, and what it left out."""

from __future__ import annotations

from collections import Counter, defaultdict

from azul_records.batch.selection import Census
from azul_records.core.words import counted, listed
from azul_records.reporting.figures.of_players import head_to_head
from azul_records.reporting.numbers import name_label
from azul_records.reporting.outline import file_name
from azul_records.reporting.plot import IN_ALL
from azul_records.reporting.reporter import FROM_SET_POSITION
from azul_records.reporting.summary import Summary
from azul_records.stats.estimates import FEWEST_GAMES

_MOST_NAMED = 4
_MOST_FILES = 50


def _who(summary: Summary) -> str:
    if summary.focus.names:
        return f"of {listed(map(name_label, summary.focus.names), 'or')}"
    results = [group.results for group in summary.groups]
    names = list(dict.fromkeys(entry.name for each in results for entry in each.standings))
    if len(names) <= _MOST_NAMED:
        return f"of {listed(map(name_label, names))}"
    is_complete = all(len(each.standings) == each.player_count for each in results)
    return f"among {'' if is_complete else 'more than '}{len(names):,} players"


def about_the_games(summary: Summary, census: Census) -> list[str]:
    """Returns the sentences under the title."""
    sentences = []
    groups = summary.groups
    of_game = f"{summary.title} " if summary.reporter.is_named else ""
    if groups:
        games = f"From {counted(summary.count('games'), f'finished {of_game}game')} {_who(summary)}"
        sizes = "; ".join(f"{group.games:,} with {group.title}" for group in groups)
        sentences.append(f"{games}: {sizes}." if len(groups) > 1 else f"{games}, with {groups[0].title}.")
    elif not summary.set_game_count:
        sentences.append(f"The {of_game}game is unfinished.")
    if summary.focus.versus is not None:
        met = sum(group.estimate(head_to_head, IN_ALL).games for group in groups)
        sentences.append(f"They meet in {met:,} of them." if met else "They never meet.")
    if reviewed := summary.count("reviewed"):
        sentences.append(f"The engine has reviewed {reviewed:,}.")
    if summary.set_game_count:
        starts = counted(summary.set_game_count, "game starts", "games start")
        sentences.append(f"{starts} from a set position, and such games are kept out of the whole-game figures.")
    missed = +census.left_out - Counter(filtered=census.of_other_players)
    del missed[FROM_SET_POSITION]
    if missed:
        sentences.append(f"Left out: {listed(f'{count:,} {reason}' for reason, count in sorted(missed.items()))}.")
    if claims := census.about_wrong_claims():
        sentences.append(claims)
    return sentences


def small_print(summary: Summary, distinct: bool) -> list[str]:
    """Returns what else a careful reader should know of the games."""
    sentences = []
    if decided := sum(group.counts["early winner"] for group in summary.groups if group.games >= FEWEST_GAMES):
        sentences.append(
            f"Ratings and win rates also count {counted(decided, 'game')} with an early winner, as by forfeit."
        )
    if outdated := summary.count("outdated"):
        sentences.append(
            f"{counted(outdated, 'game has an outdated review', 'games have outdated reviews')}, which the accuracy "
            "figures leave out: the game has changed since, or an earlier engine misjudged three and four players. "
            "The review command makes new ones."
        )
    if summary.duplicates and not distinct:
        repeats = counted(summary.duplicates, "game is a duplicate", "games are duplicates")
        sentences.append(f"{repeats} of an earlier one, which makes the figures look too sure.")
    return sentences


def files_left_out(census: Census) -> list[str]:
    """Returns a line for each file that was skipped, or that has games with a fault."""
    reasons = defaultdict(list)
    for (path, status), count in census.faults.items():
        reasons[path].append(counted(count, f"{status} game"))
    lines = [f"{file_name(path)}: {listed(found)}" for path, found in reasons.items()]
    lines += [f"{file_name(path)}: not a game record of a known format" for path in census.skipped]
    if len(lines) > _MOST_FILES:
        return [*lines[:_MOST_FILES], "There are more; the validate command lists them all."]
    return lines
