"""One game's summary, laid out in chapters."""

from __future__ import annotations

from collections.abc import Sequence

import pandas as pd

from azul_records.batch.selection import Census
from azul_records.core.words import counted, listed, sentence_case
from azul_records.reporting import scope, tips
from azul_records.reporting.group import Group
from azul_records.reporting.numbers import name_label, points, share
from azul_records.reporting.outline import Outline, ShownTip
from azul_records.reporting.questions import of_games, of_players, standings
from azul_records.reporting.questions.work_on import what_to_work_on
from azul_records.reporting.sections import Chapter, Part, TextTable
from azul_records.reporting.single_games import TOO_FEW, card_of, names_of, results_table
from azul_records.reporting.summary import Summary
from azul_records.reporting.tips import Tip
from azul_records.stats.estimates import FEWEST_GAMES

_EVIDENCE = "The evidence for the tips"
_MOST_OF_SET_GAMES = 40  # players
_ABOUT_SET_GAMES = (
    "Points are those gained from the position on, bonuses included. "
    "These are plain counts, since several games may come from one game or one position. "
    "A position may favor one seat, so compare players only where each played it from every seat."
)


def outline_of(summary: Summary, census: Census, distinct: bool) -> Outline:
    """Returns the report on a summary that has at least one game."""
    advice = tips.advice_of(summary)
    groups = summary.groups
    games = summary.count("games")
    subject = " against ".join(map(name_label, summary.focus.names))
    title = f"{summary.title} strategy report: {subject}"
    chapters = []
    if game := summary.lone_game:
        title = f"One game of {summary.title}: {listed(names_of(game))}"
        slug = summary.reporter.slug_of("game")
        parts = [Part("What happened", found) for group in groups if (found := what_to_work_on(group))]
        chapters = [Chapter(_named(summary, "the game"), slug, parts, [card_of(summary.reporter, game)])]
    elif games >= FEWEST_GAMES:
        chapters = [_chapter(summary, group, advice) for group in groups]
    elif games:
        title = f"{counted(games, 'game')} of {summary.title}: {subject}"
        chapters = [_handful(summary, _named(summary, "the games"), summary.reporter.slug_of("games"), groups, advice)]
    anchors = {section.name: chapter.slug for chapter in chapters for section in chapter.sections}
    comparable = [group for group in summary.same_rules() if group.games >= FEWEST_GAMES]
    if len(comparable) > 1:
        part = Part("", [of_games.player_counts(comparable)], _everyone_in(summary))
        chapters.append(Chapter(_named(summary, "across player counts"), summary.reporter.slug_of("all"), [part]))
    if summary.set_game_count and not summary.lone_game:
        chapters.append(_set_games(summary))
    files = scope.files_left_out(census)
    return Outline(
        title=title.removesuffix(": "),
        game=summary.title,
        subject=subject,
        scope=scope.about_the_games(summary, census),
        small_print=scope.small_print(summary, distinct),
        files_left_out=files,
        advice=[_shown(summary, tip, anchors) for tip in advice],
        no_advice="" if advice or summary.lone_game else tips.why_no_advice(summary),
        chapters=chapters,
        first_shown=max(groups, key=lambda group: group.games).slug if games >= FEWEST_GAMES else chapters[0].slug,
        names=[*_names(summary), *files, *(card.place for chapter in chapters for card in chapter.cards)],
    )


def _named(summary: Summary, words: str) -> str:
    return f"{summary.title}, {words}" if summary.reporter.is_named else sentence_case(words)


def _shown(summary: Summary, tip: Tip, chapter_of: dict[str, str]) -> ShownTip:
    evidence = tips.evidence_for(tip)
    of_game = f" of {summary.title}" if summary.reporter.is_named else ""
    worth = f"Worth about {counted(round(tip.points), 'point')} a game{of_game}, with {tip.group.title}."
    if tip.is_shared:
        worth += f" It costs {summary.focus.rivals} too."
    return ShownTip(tip.text, worth, f"{chapter_of[evidence.name]}-{evidence.name}", evidence)


def _names(summary: Summary) -> list[str]:
    names = [entry.name for group in summary.groups for entry in group.results.standings]
    names += [name for results in summary.from_set_positions().values() for name in results.index]
    if summary.lone_game:
        names += [player["name"] for player in summary.lone_game.players]
    return names


def _everyone_in(summary: Summary) -> str:
    """Returns, for a player's page, whose the figures of all seats are; for any other page nothing."""
    names = summary.focus.names
    return f"All players in the games of {listed(map(name_label, names), 'or')}" if names else ""


def _chapter(summary: Summary, group: Group, advice: Sequence[Tip]) -> Chapter:
    title = _named(summary, f"{group.title} ({counted(group.games, 'game')})")
    if group.games < FEWEST_GAMES:
        return _handful(summary, title, group.slug, [group], advice)
    tipped = [tip.habit for tip in advice]
    asked = [question.section(group, tipped) for question in group.reporter.questions]
    parts = [Part(_EVIDENCE, [tips.evidence_for(tip) for tip in advice if tip.group is group])]
    if group.focus.player is None:
        parts.append(Part("The players", [*standings.strongest(group), *of_players.about_the_players(group)]))
        parts.append(Part("How these games are won", asked))
    else:
        parts.append(Part(f"About {group.focus.subject}", of_players.about_the_player(group)))
        parts.append(Part("All the players", standings.strongest(group), "All players, in all their games"))
        parts.append(Part("How these games are won, by anyone", asked, _everyone_in(summary)))
    telling = {game.rows.game["game"]: game for game in group.telling.values()}  # one may stand out in two ways
    cards = [card_of(group.reporter, game.rows, game.title) for game in telling.values()]
    return Chapter(title, group.slug, [part for part in parts if part.sections], cards, has_contents=True)


def _handful(summary: Summary, title: str, slug: str, groups: Sequence[Group], advice: Sequence[Tip]) -> Chapter:
    games = sorted((game for group in groups for game in group.few_games), key=lambda rows: rows.game["game"])
    parts = [
        Part(_EVIDENCE, [tips.evidence_for(tip) for tip in advice if tip.group in groups]),
        Part("What happened", [section for group in groups for section in of_players.what_happened(group)]),
    ]
    cards = [
        card_of(summary.reporter, game, f"{number}. {listed(names_of(game))}") for number, game in enumerate(games, 1)
    ]
    return Chapter(title, slug, [part for part in parts if part.sections], cards, TOO_FEW, [results_table(games)])


def _set_games(summary: Summary) -> Chapter:
    tables = []
    for key, results in summary.from_set_positions().items():
        caption = f"With {summary.reporter.title_of(key)}"
        if len(results) > _MOST_OF_SET_GAMES:
            caption += f": the best {_MOST_OF_SET_GAMES} of {counted(len(results), 'player')}"
        rows = [
            [name_label(name), share(wins / games), "–" if pd.isna(gained) else points(gained), f"{games:,}"]
            for name, games, wins, gained in results.head(_MOST_OF_SET_GAMES).itertuples()
        ]
        if rows:
            tables.append(TextTable(caption, ["Player", "Wins", "Points gained", "Games"], rows))
    title = _named(summary, f"from set positions ({counted(summary.set_game_count, 'game')})")
    note = _ABOUT_SET_GAMES if tables else "None was played to a result."
    return Chapter(title, summary.reporter.slug_of("set positions"), note=note, tables=tables)
