"""What a report says, before it has a file format."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from azul_records.batch.selection import Census
from azul_records.charts import drawing
from azul_records.reporting import one_game, people, questions, set_games
from azul_records.reporting.people import shown
from azul_records.reporting.sections import Section, Table, cell, points, said, share
from azul_records.stats.portion import Telling
from azul_records.stats.set_games import LEFT_OUT
from azul_records.stats.summary import MOST_LINE_UPS, Group, Summary
from azul_records.words import counted, listed, printable, seat_labels

METHOD = (
    "Brackets hold the 95% interval and the number of games. "
    "A game counts once, however many seats and moves it has, and "
    "different player counts or rules are never pooled. About one clear result in twenty can be chance."
)


class Chapter(NamedTuple):
    title: str
    slug: str
    sections: list[Section]
    group: Group | None = None


class Story(NamedTuple):
    title: str
    text: str
    game: Telling


@dataclass
class Outline:
    title: str
    scope: list[str]
    chapters: list[Chapter]
    stories: list[Story]
    summary: Summary
    census: Census

    @property
    def is_one_game(self) -> bool:
        return self.summary.lone_game is not None

    @property
    def names(self) -> list[str]:
        """The players' names that a chart or a page may show."""
        lone = [player["name"] for player in (self.summary.lone_game or {}).get("players", ())]
        told = [name for story in self.stories for name in (*story.game.names, story.game.path or "")]
        told += [player.name for games in self.summary.set_games.values() for player in games.results()]
        return [*lone, *told, *(entry.name for group in self.summary.groups for entry in group.standings)]


def outline(summary: Summary, census: Census, distinct: bool) -> Outline:
    stories = (
        []
        if not summary.groups
        else _stories(max(summary.groups, key=lambda group: group.games), bool(summary.lone_game))
    )
    scope = _scope(summary, census, distinct)
    if game := summary.lone_game:
        sections = one_game.score_sheet(game)
        for group in summary.groups:
            sections += [ask(group) for ask in questions.ABOUT_ONE_GAME]
            sections += people.accuracy(group) if group.focus.player else one_game.accuracy(group, game)
        title = listed(seat_labels(shown(player["name"]) for player in game["players"]))
        return Outline(
            f"One game of Azul: {title}",
            scope,
            [Chapter("The game", "game", sections, *summary.groups)],
            stories,
            summary,
            census,
        )
    chapters = [_chapter(group) for group in summary.groups]
    if len(same_rules := summary.same_rules()) > 1:
        chapters.append(Chapter("Across player counts", "all", [_player_counts(same_rules)]))
    if summary.set_game_count:
        title = f"From set positions ({counted(summary.set_game_count, 'game')})"
        chapters.append(Chapter(title, "set-positions", [set_games.results(summary)]))
    subject = " against ".join(map(shown, summary.focus.names))
    return Outline(f"Azul strategy report{': ' * bool(subject)}{subject}", scope, chapters, stories, summary, census)


def _chapter(group: Group) -> Chapter:
    sections = [*people.habits(group), people.ratings(group), *people.trend(group), *people.accuracy(group)]
    sections += [ask(group) for ask in questions.ABOUT_MANY_GAMES]
    slug = "-".join(str(group.key).replace(",", "").split())
    return Chapter(f"{group.key} ({counted(group.games, 'game')})", slug, sections, group)


def _scope(summary: Summary, census: Census, distinct: bool) -> list[str]:
    left_out = +census.left_out
    set_count = left_out.pop(LEFT_OUT, 0)
    reasons = listed(f"{count:,} {reason}" for reason, count in sorted(left_out.items()))
    lines = []
    if summary.games:
        lines.append(f"From {counted(summary.games, 'finished game')}.")
    elif not set_count:
        lines.append("The game is unfinished.")
    if set_count:
        starts = counted(set_count, "game starts", "games start")
        lines.append(f"{starts} from a set position, and such games are kept out of the whole-game figures.")
    if left_out:
        lines.append(f"Left out: {reasons}.")
    elif not set_count:
        lines.append("No game was left out.")
    if decided := sum(group.decided_early for group in summary.groups):
        lines.append(
            f"Ratings and win rates also count {counted(decided, 'game')} with an early winner, as by forfeit."
        )
    if outdated := summary.outdated_reviews:
        lines.append(
            f"{counted(outdated, 'game has an outdated review', 'games have outdated reviews')}, which the accuracy "
            "figures leave out: an earlier engine misjudged three and four players. The review command makes new ones."
        )
    if summary.left_out["filtered"]:
        lines.append("Ratings and the comparison with others also use the other players' games.")
    if summary.duplicates and not distinct:
        repeats = f"{counted(summary.duplicates, 'game is a duplicate', 'games are duplicates')} of an earlier one"
        lines.append(f"{repeats}, which makes the intervals too narrow; --distinct drops them.")
    elif summary.games > 1 and not summary.duplicates:
        lines.append("There are no duplicates.")
    if beyond := sum(group.games_beyond_line_ups for group in summary.groups):
        lines.append(
            f"Comparisons within pairings follow the first {MOST_LINE_UPS:,} pairings, "
            f"which omits {counted(beyond, 'game')}."
        )
    return lines


def _player_counts(groups: Sequence[Group]) -> Section:
    answer = " ".join(
        f"With {group.key.player_count} players the winner scores {said(group.one('winning-score'), points, 'points')}."
        for group in groups
    )
    figures = {
        "winning score": ("winning-score", points),
        "winning margin": ("winning-margin", points),
        "rounds": ("rounds", points),
        "floor cost a player": ("floor-cost", points),
        "opener's win rate": ("turn-win-rate", share),
        "bonuses change the winner": ("bonus-flip-rate", share),
    }
    rows = [[label, *(cell(group.one(name), style) for group in groups)] for label, (name, style) in figures.items()]
    numbers = Table(
        ["", *(str(group.key) for group in groups)], [*rows, ["games", *(f"{group.games:,}" for group in groups)]]
    )
    note = "The players may differ between the counts, too."
    return Section(
        "How do two, three and four players differ?",
        answer,
        drawing.player_counts,
        groups,
        [numbers],
        headline=answer,
        note=note,
    )


def _stories(group: Group, is_one_game: bool) -> list[Story]:
    stories = []
    for kind, game in sorted(group.telling.items()):
        who, figure = shown(game.player), counted(game.figure, "point")
        title, text = {
            "closest": ("The closest game", f"{who} wins by {figure}" if game.figure else "Level on points"),
            "comeback": ("The biggest comeback", f"{who} wins from {figure} behind"),
            "floor": ("The worst floor", f"{who} is charged {figure} on the floor"),
        }[kind]
        scores = ", ".join(f"{shown(name)} {score}" for name, score in zip(game.names, game.scores, strict=True))
        place = printable(f"game {game.game_index}" + (f" of {game.path}" if game.path else ""))
        if is_one_game:
            return [Story("The game, move by move", f"{scores}; {place}.", game)]
        stories.append(Story(title, f"{text} ({scores}); {place}.", game))
    return stories
